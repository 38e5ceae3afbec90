import type { Connection } from './connection.ts';

/** Source files as they were when last read, written or passed over. */
export class SeenFiles {
  readonly #db: Connection;

  constructor(db: Connection) {
    this.#db = db;
  }

  /** An empty fingerprint is that of a file that was gone. */
  note(rootId: number, path: string, fingerprint: string): void {
    const note = `INSERT INTO seen_files (root_id, path, fingerprint) VALUES (?, ?, ?)
      ON CONFLICT DO UPDATE SET fingerprint = excluded.fingerprint`;
    this.#db.run(note, rootId, path, fingerprint);
  }

  /** The workspace holds all that the file had when this was its fingerprint. */
  noteRead(rootId: number, path: string, fingerprint: string): void {
    const note = 'INSERT OR REPLACE INTO seen_files VALUES (?, ?, ?, ?)';
    this.#db.run(note, rootId, path, fingerprint, fingerprint);
  }

  readFingerprintOf(rootId: number, path: string): string | null | undefined {
    const select = 'SELECT read_fingerprint FROM seen_files WHERE root_id = ? AND path = ?';
    return this.#db.column<string | null>(select, rootId, path)[0];
  }

  fingerprintOf(rootId: number, path: string): string | undefined {
    const select = 'SELECT fingerprint FROM seen_files WHERE root_id = ? AND path = ?';
    return this.#db.column<string>(select, rootId, path)[0];
  }

  /** In milliseconds. The first call for a root sets it. */
  watchedSince(rootId: number, now: number): number {
    const [since] = this.#db.column<number | null>(
      'SELECT watched_since FROM roots WHERE id = ?',
      rootId,
    );
    if (since === null)
      this.#db.run('UPDATE roots SET watched_since = ? WHERE id = ?', now, rootId);
    return since ?? now;
  }
}
