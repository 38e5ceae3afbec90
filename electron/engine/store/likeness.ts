import { SKETCH_LENGTH } from '../likeness/sketches.ts';
import { Table } from './connection.ts';

const GROUPED = 'near-duplicates grouped';
const SKETCHED_AMONG = 'records when all were sketched';

/** The sketches of rows, and the groups of near-duplicates that were last found among them. */
export class Likeness extends Table {
  queue(key: number): void {
    const insert = 'INSERT INTO sketches VALUES (?, NULL) ON CONFLICT DO UPDATE SET sketch = NULL';
    this.db.run(insert, key);
  }

  queueNew(keys: number[]): void {
    this.db.run('INSERT INTO sketches SELECT value, NULL FROM json_each(?)', JSON.stringify(keys));
  }

  queueIfSketched(key: number): void {
    this.db.run('UPDATE sketches SET sketch = NULL WHERE record_key = ?', key);
  }

  waiting(limit: number): number[] {
    return this.db.column('SELECT record_key FROM sketches WHERE sketch IS NULL LIMIT ?', limit);
  }

  /** A sketch leaves out the templates that were known then, which many new records may change. */
  queueAllIfDoubled(records: number): void {
    const sketchedAmong = Number(
      this.db.value('SELECT value FROM settings WHERE name = ?', SKETCHED_AMONG) ?? 0,
    );
    if (records < 2 * sketchedAmong) return;
    this.db.run('UPDATE sketches SET sketch = NULL WHERE sketch IS NOT NULL');
    this.db.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', SKETCHED_AMONG, String(records));
  }

  save(sketched: [key: number, sketches: Uint16Array[]][]): void {
    for (const [key, sketches] of sketched) {
      const bytes = Buffer.concat(sketches.map(({ buffer }) => new Uint8Array(buffer)));
      this.db.run('UPDATE sketches SET sketch = ? WHERE record_key = ?', bytes, key);
    }
    this.db.run("INSERT OR REPLACE INTO settings VALUES (?, 'no')", GROUPED);
  }

  get isOutdated(): boolean {
    const select = 'SELECT value FROM settings WHERE name = ?';
    return this.waiting(1).length > 0 || this.db.value(select, GROUPED) === 'no';
  }

  keys(): number[] {
    return this.db.column('SELECT record_key FROM sketches');
  }

  sketchesOf(key: number): Uint16Array[] {
    const select = 'SELECT sketch FROM sketches WHERE record_key = ?';
    const all = new Uint16Array(
      Uint8Array.from(this.db.value<Buffer | null>(select, key) ?? []).buffer,
    );
    return Array.from({ length: all.length / SKETCH_LENGTH }, (_, index) =>
      all.subarray(index * SKETCH_LENGTH, (index + 1) * SKETCH_LENGTH),
    );
  }

  saveGroups(members: [key: number, group: number][]): void {
    this.db.run('DELETE FROM near_duplicates');
    for (const member of members)
      this.db.run('INSERT INTO near_duplicates VALUES (?, ?)', ...member);
    this.db.run("INSERT OR REPLACE INTO settings VALUES (?, 'yes')", GROUPED);
  }

  /** The others in a record's group. */
  twinsOf(key: number): number[] {
    const select = `SELECT record_key FROM near_duplicates WHERE record_key <> @key
       AND group_key = (SELECT group_key FROM near_duplicates WHERE record_key = @key)`;
    return this.db.column(select, { key });
  }

  hasTwin(key: number): boolean {
    return this.db.hasRow('SELECT 1 FROM near_duplicates WHERE record_key = ?', key);
  }
}
