// Says what would go with some files, and changes nothing.
import type { RemovedCounts } from '#shared/upkeep.ts';
import { Table } from './connection.ts';
import { OBJECTED_TO } from './records.ts';

const FILES = '(SELECT value FROM json_each(@files))';

/** A record's history holds text from every file that it has been in. */
export const EVER_IN_FILES = `SELECT key FROM records WHERE file_id IN ${FILES}
  UNION SELECT record_key FROM former_files WHERE file_id IN ${FILES}`;

const WITH_DOOMED = `WITH doomed AS MATERIALIZED (${EVER_IN_FILES})`;
const COUNTS = `count(*) AS records,
  count(*) FILTER (WHERE audit IN ('here', 'stale') OR key IN (SELECT record_key FROM verdicts)) AS verdicts,
  count(*) FILTER (WHERE ${OBJECTED_TO}) AS objections`;

const named = (fileIds: number[]): { files: string } => ({ files: JSON.stringify(fileIds) });

export class RemovalScope extends Table {
  counts(fileIds: number[]): RemovedCounts {
    const select = `${WITH_DOOMED} SELECT ${COUNTS} FROM records WHERE key IN doomed`;
    return this.db.get(select, named(fileIds)) ?? { records: 0, verdicts: 0, objections: 0 };
  }

  /** Counts those that have moved out of the files, for each file that they are now in. */
  moved(fileIds: number[]): (RemovedCounts & { fileId: number })[] {
    return this.db.all(
      `${WITH_DOOMED} SELECT file_id AS fileId, ${COUNTS}
      FROM records WHERE key IN doomed AND file_id NOT IN ${FILES} GROUP BY 1 ORDER BY records DESC`,
      named(fileIds),
    );
  }

  /** Gives the keys of the records that would stay, with a prompt and answer that one which goes objects to. */
  copiesOfObjected(fileIds: number[]): number[] {
    return this.db.column(
      `${WITH_DOOMED} SELECT key FROM records
      WHERE key NOT IN doomed AND NOT missing AND NOT ${OBJECTED_TO} AND pair <> '' AND pair IN (
        SELECT pair FROM records WHERE key IN doomed AND ${OBJECTED_TO}
        UNION SELECT pair FROM entries WHERE pair IS NOT NULL AND record_key IN doomed)
      ORDER BY id_order`,
      named(fileIds),
    );
  }
}
