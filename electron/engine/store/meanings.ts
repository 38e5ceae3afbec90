import type { MeaningMatch } from '../evidence/meaning/matches.ts';
import { Table } from './connection.ts';

export interface StoredMeaning {
  inputs: string;
  matches: MeaningMatch[];
}

/** What the local model found in each record, and which records wait for it. */
export class Meanings extends Table {
  get(key: number): StoredMeaning | undefined {
    const select = 'SELECT inputs, matches FROM meanings WHERE record_key = ?';
    const row = this.db.get<{ inputs: string; matches: string }>(select, key);
    return row && { inputs: row.inputs, matches: JSON.parse(row.matches) };
  }

  save(key: number, { inputs, matches }: StoredMeaning): void {
    const update = 'UPDATE meanings SET inputs = ?, matches = ? WHERE record_key = ?';
    this.db.run(update, inputs, JSON.stringify(matches), key);
  }

  queue(key: number): void {
    this.db.run(
      'INSERT INTO meanings (record_key, is_waiting) VALUES (?, 1) ON CONFLICT DO UPDATE SET is_waiting = 1',
      key,
    );
  }

  dequeue(key: number): void {
    this.db.run('UPDATE meanings SET is_waiting = 0 WHERE record_key = ? AND is_waiting = 1', key);
  }

  dequeueAll(): void {
    this.db.run('UPDATE meanings SET is_waiting = 0 WHERE is_waiting = 1');
  }

  isWaiting(key: number): boolean {
    return this.db.hasRow('SELECT 1 FROM meanings WHERE record_key = ? AND is_waiting = 1', key);
  }

  nextWaiting(): number | undefined {
    return this.db.value('SELECT record_key FROM meanings WHERE is_waiting = 1 LIMIT 1');
  }

  countWaiting(): number {
    return this.db.number('SELECT count(*) FROM meanings WHERE is_waiting = 1');
  }
}
