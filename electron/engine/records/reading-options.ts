import type { ReadingOptions } from '#shared/reading-options.ts';
import type { Reading } from '../files/formats/format.ts';
import type { SourceFile } from '../sources/scan.ts';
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
export function storedReading(store: Store, { id, form }: StoredFile): Reading {
  const { encoding, sheets, hasNoHeader } = store.sources.optionsOf(id);
  const positions = form.isSample ? store.records.positionsIn(id) : undefined;
  return { encoding, sheets, hasNoHeader, positions };
}

/** What is asked for now goes before what was stored. A sample adds to the rows that a file has given. */
export function readingOf(
  store: Store,
  known: StoredFile | undefined,
  source: SourceFile,
): Reading {
  const { encoding, sheets, hasNoHeader, positions: drawn } = source.reading ?? {};
  if (!known) return { encoding, sheets, hasNoHeader, positions: drawn };
  const stored = storedReading(store, known);
  const sampled = source.endsSample ? undefined : stored.positions;
  return {
    encoding: encoding ?? stored.encoding,
    sheets: sheets ?? stored.sheets,
    hasNoHeader: hasNoHeader ?? stored.hasNoHeader,
    positions: sampled && [...new Set([...sampled, ...(drawn ?? [])])].sort((a, b) => a - b),
  };
}

export function rememberReading(store: Store, fileId: number, reading: Reading): void {
  const { encoding, sheets, hasNoHeader } = reading;
  if (encoding === undefined && sheets === undefined && !hasNoHeader) return;
  const before = store.sources.optionsOf(fileId);
  store.sources.setOptions(fileId, { ...before, encoding, sheets, hasNoHeader });
}
