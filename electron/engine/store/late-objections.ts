import { Table } from './connection.ts';

export interface Arrival {
  key: number;
  answer: string;
  missing: 0 | 1;
  /** The time of the import that added it. */
  addedAt: string;
}

const KEYS_IN_SLICE = 5000;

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
    return this.db.column('SELECT record_key FROM late_objections');
  }

  markFollowed(key: number): void {
    this.db.run('DELETE FROM late_objections WHERE record_key = ?', key);
  }

  /** Gives every record with one of these answers. No index has those, so it reads all records, in slices. */
  *withAnswers(answers: Set<string>): Generator<Arrival[]> {
    const select = 'SELECT key, answer, missing FROM records WHERE key > ? AND key <= ?';
    const firstTime = 'SELECT at FROM revisions WHERE record_key = ? ORDER BY number LIMIT 1';
    const lastKey = this.db.number('SELECT max(key) FROM records');
    for (let after = 0; after < lastKey; after += KEYS_IN_SLICE) {
      yield this.db
        .all<Omit<Arrival, 'addedAt'>>(select, after, after + KEYS_IN_SLICE)
        .filter(({ answer }) => answers.has(answer))
        .map((row) => ({ ...row, addedAt: this.db.value<string>(firstTime, row.key) ?? '' }));
    }
  }
}
