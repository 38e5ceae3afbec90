import type { DisputeState } from '#shared/team.ts';
import { Table } from './connection.ts';
import type { KeyRange } from './search-index.ts';

/** The last two are set by migrations, and `review/upgrade.ts` says what each then needs. */
export const DUE = { no: 0, toApply: 1, toAdopt: 2, toCompare: 3 } as const;

/** Where a record with entries stands. The migrations describe each column. */
export interface ReviewState {
  due: (typeof DUE)[keyof typeof DUE];
  repair: string;
  state: DisputeState;
  isBulk: 0 | 1;
  isBlind: 0 | 1;
  hasOtherAnswer: 0 | 1;
  refusal: string;
}

const SELECT = `SELECT due, repair, state, is_bulk AS isBulk, is_blind AS isBlind,
  has_other_answer AS hasOtherAnswer, refusal FROM standings WHERE record_key = ?`;
const PUT = `INSERT OR REPLACE INTO standings
  (record_key, due, repair, state, is_bulk, is_blind, has_other_answer, refusal)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?)`;

export class ReviewStates extends Table {
  get(key: number): ReviewState | undefined {
    return this.db.get(SELECT, key);
  }

  isDisputed(key: number): boolean {
    const select = "SELECT 1 FROM standings WHERE record_key = ? AND state = 'disputed'";
    return this.db.hasRow(select, key);
  }

  isBulk(key: number): boolean {
    return this.db.hasRow('SELECT 1 FROM standings WHERE record_key = ? AND is_bulk', key);
  }

  put(key: number, reviewState: ReviewState): void {
    const { due, repair, state, isBulk, isBlind, hasOtherAnswer, refusal } = reviewState;
    this.db.run(PUT, key, due, repair, state, isBulk, isBlind, hasOtherAnswer, refusal);
  }

  /** Has the latest repair applied again, for a record whose text has been replaced. */
  forgetRepair(key: number): void {
    this.db.run("UPDATE standings SET repair = '' WHERE record_key = ?", key);
  }

  /** Has the record's review worked out again from its entries. */
  markDue(key: number): void {
    this.db.run(
      'INSERT INTO standings (record_key) VALUES (?) ON CONFLICT DO UPDATE SET due = 1 WHERE due = 0',
      key,
    );
  }

  /** Has the review worked out for each of these new records that entries have been waiting for. */
  markNewWithEntriesDue(range: KeyRange): void {
    const insert = `INSERT INTO standings (record_key) SELECT key FROM records r
      WHERE key BETWEEN @firstKey AND @lastKey AND EXISTS (SELECT 1 FROM entries WHERE subject = r.subject)`;
    this.db.run(insert, range);
  }

  due(limit: number): number[] {
    return this.db.column('SELECT record_key FROM standings WHERE due > 0 LIMIT ?', limit);
  }
}
