import type { Conflict } from '#shared/records.ts';
import { Table } from './connection.ts';
import type { DeferredText } from './deferred-texts.ts';
import { pack, unpack } from './packed-text.ts';

/** A text from a source file that claims a record, and could not simply become its next revision. */
export interface ConflictingText extends DeferredText {
  cause: Conflict['cause'];
  hash: string;
}

type StoredConflict = ConflictingText & { id: number };

export class Conflicts extends Table {
  /** A record's conflicts are settled one at a time, in the order in which they came. */
  firstOf(key: number): StoredConflict | undefined {
    const select = `SELECT id, cause, file_id AS fileId, position, line, col AS "column", hash, body
       FROM conflicts WHERE record_key = ? ORDER BY id LIMIT 1`;
    const row = this.db.get<Omit<StoredConflict, 'text'> & { body: Buffer }>(select, key);
    if (!row) return undefined;
    const { body, ...incoming } = row;
    return { ...incoming, text: unpack(body) };
  }

  countOf(key: number): number {
    return this.db.number('SELECT count(*) FROM conflicts WHERE record_key = ?', key);
  }

  /** Gives the keys of the records that have exactly one conflict. */
  recordsWithOne(): number[] {
    return this.db.column('SELECT record_key FROM conflicts GROUP BY 1 HAVING count(*) = 1');
  }

  all(): { id: number; key: number; fileId: number }[] {
    return this.db.all('SELECT id, record_key AS key, file_id AS fileId FROM conflicts');
  }

  raise(key: number, conflicting: ConflictingText): number {
    const { cause, fileId, position, line, column, hash, text } = conflicting;
    const remove = 'DELETE FROM conflicts WHERE record_key = ? AND file_id = ? AND hash = ?';
    this.db.run(remove, key, fileId, hash);
    this.db.run('UPDATE records SET conflicted = 1 WHERE key = ?', key);
    const insert =
      'INSERT INTO conflicts (record_key, cause, file_id, position, line, col, hash, body) VALUES (?, ?, ?, ?, ?, ?, ?, ?)';
    return this.db.run(insert, key, cause, fileId, position, line, column, hash, pack(text));
  }

  close(key: number, id: number): void {
    this.db.run('DELETE FROM conflicts WHERE id = ?', id);
    this.db.run(
      'UPDATE records SET conflicted = EXISTS (SELECT 1 FROM conflicts WHERE record_key = key) WHERE key = ?',
      key,
    );
  }

  decline(key: number, hash: string): void {
    this.db.run('INSERT OR IGNORE INTO declined_texts VALUES (?, ?)', key, hash);
  }

  isDeclined(key: number, hash: string): boolean {
    const select = 'SELECT 1 FROM declined_texts WHERE record_key = ? AND hash = ?';
    return this.db.hasRow(select, key, hash);
  }
}
