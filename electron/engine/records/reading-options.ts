import type { ReadingOptions } from '#shared/reading-options.ts';
import type { Store } from '../store/store.ts';

/** Adds to how a file is read, and queues its records and whichever seek them. */
export function setReadingOptions(
  store: Store,
  fileId: number,
  { numbering, roles }: ReadingOptions,
): void {
  const before = store.sources.optionsOf(fileId);
  store.sources.setOptions(fileId, {
    numbering: numbering ?? before.numbering,
    roles: { ...before.roles, ...roles },
  });
  store.dependents.queueFile(fileId);
  for (const key of store.records.presentKeys(fileId)) store.dependents.queueSeekers(key);
}
