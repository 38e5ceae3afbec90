// Takes indexes away for a while, and makes them again. Every query stays right meanwhile, if slower.
import { Table } from './connection.ts';
import { SLOTS } from './summaries.ts';

/** An import finds a row's twins by this. */
export const TWINS_INDEX = 'records_by_source_hash';
/** Opening a record, or giving a verdict, finds other records by these. */
export const REVIEW_INDEXES = ['records_by_subject', 'tags_by_value'];

export const sortIndexOf = (column: string): string => `records_by_${column}`;

const LATEST_RECORDS = 1000;
/** With fewer different values, a column's new entries fall on few pages. */
const SCATTERED_FROM = 100;

export class SuspendedIndexes extends Table {
  names(): string[] {
    return this.db.column('SELECT name FROM suspended_indexes');
  }

  /** Gives the indexes of the columns in which the latest records have many different values. */
  ofScatteredColumns(): string[] {
    const latest = `SELECT * FROM records ORDER BY key DESC LIMIT ${LATEST_RECORDS}`;
    const isScattered = (slot: string): boolean =>
      this.db.number(`SELECT count(DISTINCT ${slot}) FROM (${latest})`) >= SCATTERED_FROM;
    return SLOTS.filter(isScattered).map(sortIndexOf);
  }

  /** The workspace keeps each definition, so that an import that is killed loses none. */
  suspend(names: string[]): void {
    const keep = 'INSERT INTO suspended_indexes SELECT name, sql FROM sqlite_schema WHERE name = ?';
    this.db.transaction(() => {
      for (const name of names) {
        this.db.run(keep, name);
        this.db.exec(`DROP INDEX IF EXISTS ${name}`);
      }
    });
  }

  restore(name: string): void {
    const select = 'SELECT sql FROM suspended_indexes WHERE name = ?';
    if (!this.db.hasRow(select, name)) return;
    this.db.transaction(() => {
      // It is read again under the lock, as another program may have just done this.
      this.db.exec(this.db.value<string>(select, name) ?? '');
      this.db.run('DELETE FROM suspended_indexes WHERE name = ?', name);
    });
  }
}
