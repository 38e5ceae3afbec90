// Holds a file's rows by their key while they are joined to records. It is a temporary database on
// disk, which SQLite deletes by itself, so a long file takes neither memory nor the workspace's lock.
import Sqlite from 'better-sqlite3';
import { Connection } from './connection.ts';

export interface KeyedRow {
  /** It is null unless the row is from one of a folder's files. */
  shard: string | null;
  line: number;
  /** It is null for a row that has nothing under the key. */
  value: string | null;
  cells: string;
}

export class KeyedRows {
  readonly #db = new Connection(new Sqlite(''));

  constructor() {
    // Nothing here outlives the connection, so the one transaction is never committed.
    this.#db.exec(`PRAGMA journal_mode = OFF; BEGIN;
      CREATE TABLE rows (value TEXT, shard TEXT, line INTEGER, cells TEXT, is_matched INTEGER DEFAULT 0);
      CREATE INDEX rows_by_value ON rows (value)`);
  }

  add({ shard, line, value, cells }: KeyedRow): void {
    this.#db.run(
      'INSERT INTO rows (value, shard, line, cells) VALUES (?, ?, ?, ?)',
      value,
      shard,
      line,
      cells,
    );
  }

  find(value: string | null): (KeyedRow & { isMatched: number }) | undefined {
    const select =
      'SELECT value, shard, line, cells, is_matched AS isMatched FROM rows WHERE value = ? LIMIT 1';
    return this.#db.get(select, value);
  }

  /** Gives the cells of the row with this key, and notes that a record has it. */
  match(value: string): string | undefined {
    const row = this.find(value);
    if (row && !row.isMatched)
      this.#db.run('UPDATE rows SET is_matched = 1 WHERE value = ?', value);
    return row?.cells;
  }

  count({ isMatched }: { isMatched: boolean }): number {
    return this.#db.number('SELECT count(*) FROM rows WHERE is_matched = ?', Number(isMatched));
  }

  firstUnmatched(limit: number): Omit<KeyedRow, 'cells'>[] {
    return this.#db.all(
      'SELECT shard, line, value FROM rows WHERE NOT is_matched ORDER BY rowid LIMIT ?',
      limit,
    );
  }

  [Symbol.dispose](): void {
    this.#db.close();
  }
}
