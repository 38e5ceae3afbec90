import type { StoredRecord } from '../store/records.ts';
import type { Root } from '../store/sources.ts';
import type { Store } from '../store/store.ts';

/** The records, still in their source, that refer to a file in that role. With `kinds`, only those of them. */
export function listersOf(
  store: Store,
  root: Root,
  path: string,
  role: string,
  kinds?: string[],
): StoredRecord[] {
  return store.dependents
    .referrersInRole(root.id, path, role, kinds)
    .map((key) => store.records.get(key))
    .filter(({ missing }) => !missing);
}
