import { type Connection, Table } from './connection.ts';
import type { Scans } from './scans.ts';

const REFERRING = `FROM refs WHERE path = ? AND
  (SELECT root_id FROM files WHERE id = (SELECT file_id FROM records WHERE key = refs.record_key)) = ?`;

/** Who refers to a file, and which records must be checked again because something changed. */
export class Dependents extends Table {
  readonly #scans: Scans;

  constructor(db: Connection, scans: Scans) {
    super(db);
    this.#scans = scans;
  }

  referrers(rootId: number, path: string, limit: number): { key: number; role: string }[] {
    const select = `SELECT record_key AS key, role ${REFERRING} LIMIT ?`;
    return this.db.all(select, path.normalize(), rootId, limit);
  }

  /** With `kinds`, it gives only records of those. */
  referrersInRole(rootId: number, path: string, role: string, kinds?: string[]): number[] {
    const select = `SELECT record_key ${REFERRING} AND role = ?`;
    if (!kinds) return this.db.column(select, path.normalize(), rootId, role);
    const ofKinds = `${select} AND (SELECT kind FROM records WHERE key = refs.record_key) IN (SELECT value FROM json_each(?))`;
    return this.db.column(ofKinds, path.normalize(), rootId, role, JSON.stringify(kinds));
  }

  /** A change to a review alone leaves the scenes that read the file as they are. */
  queueReferrers(rootId: number, path: string, { isReviewOnly = false } = {}): void {
    if (!isReviewOnly) this.#scans.dropScenesReading(rootId, path);
    const insert = `INSERT OR IGNORE INTO rechecks SELECT record_key ${REFERRING}`;
    this.db.run(insert, path.normalize(), rootId);
  }

  queue(key: number): void {
    this.db.run('INSERT OR IGNORE INTO rechecks VALUES (?)', key);
  }

  /** Queues every record that seeks a name which this record has, or one up to `lastKey` has. */
  queueSeekers(key: number, lastKey = key): void {
    const names = 'SELECT name FROM names WHERE record_key BETWEEN ? AND ?';
    const insert = `INSERT OR IGNORE INTO rechecks SELECT record_key FROM refs WHERE path IN (${names})`;
    this.db.run(insert, key, lastKey);
  }

  queueAllBut(kinds: string[]): void {
    this.db.run(
      'INSERT OR IGNORE INTO rechecks SELECT key FROM records WHERE kind NOT IN (SELECT value FROM json_each(?))',
      JSON.stringify(kinds),
    );
  }

  queueKind(kind: string): void {
    this.db.run('INSERT OR IGNORE INTO rechecks SELECT key FROM records WHERE kind = ?', kind);
  }

  queueFile(fileId: number): void {
    const insert = 'INSERT OR IGNORE INTO rechecks SELECT key FROM records WHERE file_id = ?';
    this.db.run(insert, fileId);
  }

  hasPictureFiles(key: number): boolean {
    return this.db.hasRow("SELECT 1 FROM tags WHERE record_key = ? AND name = 'picture'", key);
  }

  /** A row's pictures may have come, changed or gone while the row has stayed as it was. */
  queueWithPictureFiles(fileId: number, lastKey: number): void {
    this.db.run(
      `INSERT OR IGNORE INTO rechecks SELECT key FROM records r WHERE file_id = ? AND +key <= ?
        AND EXISTS (SELECT 1 FROM tags WHERE record_key = r.key AND name = 'picture')`,
      fileId,
      lastKey,
    );
  }

  queueAll(): void {
    this.db.run('INSERT OR IGNORE INTO rechecks SELECT key FROM records');
  }

  queued(limit: number): number[] {
    return this.db.column('SELECT record_key FROM rechecks LIMIT ?', limit);
  }

  isQueued(key: number): boolean {
    return this.db.hasRow('SELECT 1 FROM rechecks WHERE record_key = ?', key);
  }

  dequeue(key: number): void {
    this.db.run('DELETE FROM rechecks WHERE record_key = ?', key);
  }
}
