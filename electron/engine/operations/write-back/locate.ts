import { join } from 'node:path';
import type { TextRange } from '#shared/text.ts';
import { hashText } from '../../files/encoding.ts';
import { openRecordFile } from '../../files/record-file.ts';
import { isFault, type RecordText } from '../../files/record-text.ts';
import { fileBytes } from '../../files/text-stream.ts';
import type { Job } from '../../job.ts';
import { kindsOf } from '../../records/kinds.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { StoredFile } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';

export interface LocatedRecord extends TextRange {
  record: StoredRecord;
  /** This is the hash of the text that stands there. */
  hash: string;
}

/**
 * Finds each record by the text that its file should still hold, wherever that stands by now.
 * They come in the file's order.
 */
export async function locate(
  store: Store,
  { root, path: name }: StoredFile,
  records: StoredRecord[],
  job: Job,
): Promise<LocatedRecord[]> {
  const expecting = records.flatMap((record) => {
    const begun = store.journal.unfinished(record.key).map(({ hash }) => hash);
    const hashes = new Set([record.sourceHash, record.hash, ...begun]);
    return [...hashes].map((hash) => ({ hash, record }));
  });
  // The first record comes last, where it is quick to take off.
  expecting.reverse();
  const byHash = Map.groupBy(expecting, ({ hash }) => hash);
  const byPlace = new Map(
    expecting.map(({ hash, record }) => [`${hash} ${record.position}`, record]),
  );
  const found = new Map<number, LocatedRecord>();
  const firstNotFound = (hash: string): StoredRecord | undefined => {
    const waiting = byHash.get(hash) ?? [];
    while (found.has(waiting.at(-1)?.record.key ?? 0)) waiting.pop();
    return waiting.at(-1)?.record;
  };
  const claim = ({ text, offset, position }: RecordText): void => {
    const hash = hashText(text);
    // Of identical rows, a record takes the one at its own position.
    const record = byPlace.get(`${hash} ${position}`) ?? firstNotFound(hash);
    if (record && offset !== undefined)
      found.set(record.key, { record, hash, start: offset, end: offset + text.length });
  };

  const path = join(root.path, name);
  const { parts } = await openRecordFile(fileBytes(path), name, {
    path,
    isOwnRecord: kindsOf(store).isOwnRecord,
  });
  for await (const part of parts) {
    if (!isFault(part)) claim(part);
    await job.yieldAndReport();
  }
  return [...found.values()].sort((one, other) => one.start - other.start);
}
