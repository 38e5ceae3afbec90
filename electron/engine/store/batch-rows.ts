import type { BatchFacts, Standing } from '../batches/rows.ts';
import { Table } from './connection.ts';
import { pageByPage } from './paging.ts';

export interface StoredBatchRow {
  key: number;
  fileId: number;
  position: number;
  sourceHash: string;
  /** They are JSON, and are null until they have been read from the present source text. */
  facts: string | null;
  /** It is JSON. */
  standing: string;
  /** This is the source hash of the request that a result holds, or else empty. */
  requestHash: string;
}

const PAGE_ROWS = 1000;
const JOIN_DUE = 'batch join due';

/** The records that came from batch files, and how they were last joined. */
export class BatchRows extends Table {
  /** Such a record is never written back, since a joined result is not what its file should hold. */
  add(key: number): void {
    this.db.run('INSERT OR IGNORE INTO batch_rows (record_key) VALUES (?)', key);
    this.db.run('UPDATE records SET has_file = 0 WHERE key = ? AND has_file', key);
  }

  has(key: number): boolean {
    return this.db.hasRow('SELECT 1 FROM batch_rows WHERE record_key = ?', key);
  }

  /** Gives those of these kinds that are still in their files. The store may be written between any two. */
  present(kinds: string[]): Generator<StoredBatchRow> {
    const select = `SELECT r.key, r.file_id AS fileId, r.position, r.source_hash AS sourceHash, b.standing,
         b.request_hash AS requestHash, iif(b.source_hash = r.source_hash, b.facts, NULL) AS facts
       FROM batch_rows b CROSS JOIN records r ON r.key = b.record_key
       WHERE b.record_key > ? AND +r.missing = 0 AND +r.kind IN (SELECT value FROM json_each(?))
       ORDER BY b.record_key LIMIT ${PAGE_ROWS}`;
    return pageByPage((lastKey) =>
      this.db.all<StoredBatchRow>(select, lastKey, JSON.stringify(kinds)),
    );
  }

  /** An import calls this as it changes records, since it may be cut short before it joins them. */
  markJoinDue(): void {
    this.db.run("INSERT OR IGNORE INTO settings VALUES (?, 'yes')", JOIN_DUE);
  }

  markJoined(): void {
    this.db.run('DELETE FROM settings WHERE name = ?', JOIN_DUE);
  }

  get isJoinDue(): boolean {
    const select = 'SELECT 1 FROM settings WHERE name = ? AND EXISTS (SELECT 1 FROM batch_rows)';
    return this.db.hasRow(select, JOIN_DUE);
  }

  standingOf(key: number): Standing | undefined {
    const saved = this.db.value<string>(
      'SELECT standing FROM batch_rows WHERE record_key = ?',
      key,
    );
    return saved === undefined ? undefined : JSON.parse(saved);
  }

  saveFacts(key: number, sourceHash: string, facts: BatchFacts): void {
    const update =
      "UPDATE batch_rows SET source_hash = ?, facts = ?, request_hash = '' WHERE record_key = ?";
    this.db.run(update, sourceHash, JSON.stringify(facts), key);
  }

  saveJoin(key: number, standing: string, requestHash: string): void {
    const update = 'UPDATE batch_rows SET standing = ?, request_hash = ? WHERE record_key = ?';
    this.db.run(update, standing, requestHash, key);
  }

  /** The result's history now holds text from that file, and so must go when that file is removed. */
  noteRequestFile(key: number, fileId: number): void {
    const insert = 'INSERT OR IGNORE INTO former_files (record_key, file_id) VALUES (?, ?)';
    this.db.run(insert, key, fileId);
  }
}
