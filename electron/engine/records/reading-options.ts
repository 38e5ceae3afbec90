import type { ReadingOptions } from '#shared/reading-options.ts';
import type { Reading } from '../files/formats/format.ts';
import type { StoredFile } from '../store/sources.ts';
import type { Store } from '../store/store.ts';

/** Adds to how a file is read, and queues its records and whichever seek them. */
export function setReadingOptions(
  store: Store,
  fileId: number,
  { numbering, roles }: ReadingOptions,
): void {
  const before = store.sources.optionsOf(fileId);
  store.sources.setOptions(fileId, {
    ...before,
    numbering: numbering ?? before.numbering,
    roles: { ...before.roles, ...roles },
  });
  store.dependents.queueFile(fileId);
  for (const key of store.records.presentKeys(fileId)) store.dependents.queueSeekers(key);
}

/** Says how a stored file is read again, so that it gives the same rows. */
export function storedReading(store: Store, { id }: StoredFile): Reading {
  const { encoding, sheets, hasNoHeader } = store.sources.optionsOf(id);
  return { encoding, sheets, hasNoHeader };
}

export function rememberReading(store: Store, fileId: number, reading: Reading): void {
  const { encoding, sheets, hasNoHeader } = reading;
  if (encoding === undefined && sheets === undefined && !hasNoHeader) return;
  const before = store.sources.optionsOf(fileId);
  store.sources.setOptions(fileId, { ...before, encoding, sheets, hasNoHeader });
}
