// What the latest write-back did to each file, so that it can be undone.
import type { TextRange } from '#shared/text.ts';
import type { LastWriteBack } from '#shared/write-back.ts';
import { Table } from './connection.ts';

/** The range is where the record stands in the text of the written file. */
export interface ReplacedRecord extends TextRange {
  key: number;
  /** The file held the text of this revision before. */
  before: number;
  after: number;
  sourceIdBefore: string | null;
}

export interface WrittenFile {
  id: number;
  fileId: number;
  hashBefore: string;
  hashAfter: string;
  records: number;
}

/** The files of one write-back share these. */
export interface WriteBackRun {
  run: number;
  at: string;
}

const OF_LATEST_RUN = `FROM written_files WHERE hash_after IS NOT NULL
  AND run = (SELECT max(run) FROM written_files WHERE hash_after IS NOT NULL)`;

export class WrittenFiles extends Table {
  nextRun(): number {
    return this.db.number('SELECT max(run) FROM written_files') + 1;
  }

  /** Gives the id of the new row, which counts for nothing until it is completed. */
  begin({ run, at }: WriteBackRun, fileId: number, hashBefore: string): number {
    const insert = 'INSERT INTO written_files (run, at, file_id, hash_before) VALUES (?, ?, ?, ?)';
    return this.db.run(insert, run, at, fileId, hashBefore);
  }

  addToCopy(id: number, bytes: Buffer): void {
    this.db.run('INSERT INTO written_file_copies (written_id, bytes) VALUES (?, ?)', id, bytes);
  }

  complete(id: number, hashAfter: string, replaced: ReplacedRecord[]): void {
    const update =
      'UPDATE written_files SET hash_after = ?, records = ?, replaced = ? WHERE id = ?';
    this.db.run(update, hashAfter, replaced.length, JSON.stringify(replaced), id);
  }

  /** The file that was written last comes first. */
  ofLatestRun(): WrittenFile[] {
    return this.db.all(`SELECT id, file_id AS fileId, hash_before AS hashBefore,
      hash_after AS hashAfter, records ${OF_LATEST_RUN} ORDER BY id DESC`);
  }

  summaryOfLatestRun(): LastWriteBack | undefined {
    return this.db.get(
      `SELECT at, count(*) AS files, sum(records) AS records ${OF_LATEST_RUN} GROUP BY run`,
    );
  }

  replacedIn(id: number): ReplacedRecord[] {
    return JSON.parse(this.db.value('SELECT replaced FROM written_files WHERE id = ?', id) ?? '[]');
  }

  hasCopy(id: number): boolean {
    return this.db.hasRow('SELECT 1 FROM written_file_copies WHERE written_id = ? LIMIT 1', id);
  }

  *copyOf(id: number): Generator<Buffer> {
    const parts = 'SELECT id FROM written_file_copies WHERE written_id = ? ORDER BY id';
    for (const part of this.db.column<number>(parts, id))
      yield* this.db.column<Buffer>('SELECT bytes FROM written_file_copies WHERE id = ?', part);
  }

  forget(id: number): void {
    this.#forgetWhere('id = ?', id);
  }

  forgetRunsBefore(run: number): void {
    this.#forgetWhere('run < ?', run);
  }

  /** `fileIds` is SQL that selects them. */
  eraseOfFiles(fileIds: string, ...parameters: unknown[]): void {
    this.#forgetWhere(`file_id IN (${fileIds})`, ...parameters);
  }

  #forgetWhere(condition: string, ...parameters: unknown[]): void {
    const rows = `FROM written_files WHERE ${condition}`;
    this.db.run(
      `DELETE FROM written_file_copies WHERE written_id IN (SELECT id ${rows})`,
      ...parameters,
    );
    this.db.run(`DELETE ${rows}`, ...parameters);
  }
}
