import type { StoredRecord } from '../../store/records.ts';
import type { Store } from '../../store/store.ts';

/**
 * Takes a source text as the new base when it is Winnow's own: the latest revision, or what an
 * interrupted write-back had put there. Tells whether it was.
 */
export function adoptOwnWrite(
  store: Store,
  record: StoredRecord,
  hash: string,
  sourceId: string | null,
): boolean {
  const isOurs =
    hash === record.hash ||
    store.journal.unfinished(record.key).some((write) => write.hash === hash);
  if (!isOurs) return false;
  store.records.setSource(record.key, sourceId, hash);
  store.journal.finish(record.key);
  return true;
}
