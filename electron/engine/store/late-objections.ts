import { Table } from './connection.ts';

/** The records that went missing before an objection to them arrived. */
export class LateObjections extends Table {
  /** Queues those of the records that are missing answers. */
  queue(keys: number[]): void {
    const insert = `INSERT OR IGNORE INTO late_objections SELECT r.key FROM json_each(?) j
      CROSS JOIN records r ON r.key = j.value WHERE r.missing = 1 AND r.answer <> ''`;
    this.db.run(insert, JSON.stringify(keys));
  }

  get areQueued(): boolean {
    return this.db.hasRow('SELECT 1 FROM late_objections LIMIT 1');
  }

  queued(): number[] {
    return this.db.column('SELECT record_key FROM late_objections ORDER BY 1');
  }

  markFollowed(key: number): void {
    this.db.run('DELETE FROM late_objections WHERE record_key = ?', key);
  }
}
