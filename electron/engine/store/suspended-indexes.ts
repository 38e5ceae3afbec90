// Takes away, for the time of a large import, the indexes that are dearest to keep up.
//
// An index of hashes or of prose takes each new row on another page, and every commit writes each such
// page whole. For 200,000 chat rows that came to 25 times the size of the workspace.
// Every query stays right meanwhile. Those that a reviewer waits for get a stand-in index.
//
// A small workspace also does without its indexes for sorting, until a list asks for one. Most never
// are asked for, and keeping up all eleven takes about a tenth of an import.
import { Table } from './connection.ts';
import { COMMON_SORTS } from './pages.ts';
import { SLOTS } from './summaries.ts';

interface StandIn {
  table: string;
  /** This is the index's definition, from its list of columns on. */
  definition: string;
  /** With these, SQLite looks a value up in each run of keys in turn, which it calls a skip-scan. */
  statistics?: string;
}

export const sortIndexOf = (column: string): string => `records_by_${column}`;

/**
 * With this many records, filtering without a sort index or building one takes under a tenth of a
 * second. Building that of a column of prose takes a few tenths.
 */
export const SMALL_WORKSPACE = { records: 100_000 };

const SORT_INDEXES = [...COMMON_SORTS.filter((column) => column !== 'id'), ...SLOTS].map(
  sortIndexOf,
);
const LATEST_RECORDS = 1000;
/** With fewer different values, a column's new entries fall on few pages. */
const SCATTERED_FROM = 100;

/**
 * A stand-in holds only the records of earlier imports, which are all that this one looks up. Or it
 * keeps each run of 4,096 keys together, so that new rows fall on its last few pages.
 */
function standInsByIndex(lastEarlierKey: number): Record<string, StandIn[]> {
  const isEarlier = `key <= ${lastEarlierKey}`;
  return {
    records_by_source_hash: [
      { table: 'records', definition: `(source_hash) WHERE source_id IS NULL AND ${isEarlier}` },
    ],
    records_by_subject: [
      { table: 'records', definition: `(subject) WHERE ${isEarlier}` },
      { table: 'records', definition: '(key >> 12, subject)', statistics: '1048576 4096 1' },
    ],
    tags_by_value: [
      {
        table: 'tags',
        definition: '(record_key >> 12, name, value)',
        statistics: '1048576 4096 2048 1',
      },
    ],
  };
}

export class SuspendedIndexes extends Table {
  get isWorkspaceSmall(): boolean {
    return this.db.number('SELECT max(key) FROM records') <= SMALL_WORKSPACE.records;
  }

  /** Gives those that must come back once no import is going on. */
  due(): string[] {
    const names = this.db.column<string>('SELECT name FROM suspended_indexes');
    return this.isWorkspaceSmall ? names.filter((name) => !SORT_INDEXES.includes(name)) : names;
  }

  /** Gives the sort indexes that an import can keep up cheaply, whether or not they are suspended. */
  cheapSortIndexes(): string[] {
    const scattered = this.#scatteredIndexes();
    return SORT_INDEXES.filter((name) => !scattered.includes(name));
  }

  suspend(lastEarlierKey: number): void {
    this.db.transaction(() => {
      // This makes the table of statistics, and the second call has SQLite read it.
      this.db.exec('ANALYZE sqlite_schema');
      for (const name of this.isWorkspaceSmall ? SORT_INDEXES : this.#scatteredIndexes())
        this.#replace(name, []);
      for (const [name, standIns] of Object.entries(standInsByIndex(lastEarlierKey)))
        this.#replace(name, standIns);
      this.db.exec('ANALYZE sqlite_schema');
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

  #scatteredIndexes(): string[] {
    const latest = `SELECT * FROM records ORDER BY key DESC LIMIT ${LATEST_RECORDS}`;
    return SLOTS.filter(
      (slot) => this.db.number(`SELECT count(DISTINCT ${slot}) FROM (${latest})`) >= SCATTERED_FROM,
    ).map(sortIndexOf);
  }

  /** The workspace keeps the statements that undo this, so that an import that is killed loses nothing. */
  #replace(name: string, standIns: StandIn[]): void {
    const db = this.db;
    const undo = db.column<string>('SELECT sql FROM sqlite_schema WHERE name = ?', name);
    if (undo.length === 0) return;
    db.exec(`DROP INDEX ${name}`);
    for (const [place, { table, definition, statistics }] of standIns.entries()) {
      const standIn = `${name}_stand_in_${place}`;
      db.exec(`CREATE INDEX ${standIn} ON ${table} ${definition}`);
      if (statistics)
        db.run('INSERT INTO sqlite_stat1 VALUES (?, ?, ?)', table, standIn, statistics);
      undo.unshift(`DROP INDEX ${standIn}`);
    }
    db.run('INSERT INTO suspended_indexes VALUES (?, ?)', name, undo.join(';\n'));
  }
}
