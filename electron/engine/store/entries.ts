import { hash } from 'node:crypto';
import { Table } from './connection.ts';

export interface EntryRow {
  seq: number;
  id: string;
  clock: number;
  isOurs: 0 | 1;
  key: number | null;
  otherKey: number | null;
  line: string;
  /** It is null for a released entry until that is bound. */
  subject: string | null;
  movedFrom: string | null;
  /** For a released entry: what its line lacks, as JSON. */
  binding: string | null;
}

type NewRow = Omit<EntryRow, 'seq' | 'id' | 'binding'> & { id?: string; pair: string | null };

const ENTRIES = `SELECT seq, id, clock, is_ours AS isOurs, record_key AS key, other_key AS otherKey,
  line, subject, moved_from AS movedFrom, binding FROM entries`;
const INSERT = `INSERT OR IGNORE INTO entries
  (id, clock, is_ours, record_key, other_key, line, subject, pair, moved_from)
  VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`;
const WAITING = "record_key IS NULL AND subject IS NOT 'workspace'";

export const entryId = (line: string): string => hash('sha256', line, 'base64url');

/** What reviewers have said, as lines of JSON. */
export class Entries extends Table {
  add(row: NewRow): string {
    const { line, clock, isOurs, key, otherKey, subject, pair, movedFrom } = row;
    const id = row.id ?? entryId(line);
    this.db.run(INSERT, id, clock, isOurs, key, otherKey, line, subject, pair, movedFrom);
    return id;
  }

  withIds(ids: string[]): Pick<EntryRow, 'id' | 'seq' | 'isOurs'>[] {
    const select = `SELECT e.id, e.seq, e.is_ours AS isOurs
      FROM json_each(?) j CROSS JOIN entries e ON e.id = j.value`;
    return this.db.all(select, JSON.stringify(ids));
  }

  has(id: string): boolean {
    return this.db.hasRow('SELECT 1 FROM entries WHERE id = ?', id);
  }

  recordOf(id: string): number | null | undefined {
    return this.db.value('SELECT record_key FROM entries WHERE id = ?', id);
  }

  /** Gives those that all records with the subject share, and those that are only for the one with `key`. */
  about(subject: string, key = 0): EntryRow[] {
    return this.db.all(`${ENTRIES} WHERE subject = ? AND only_for IN (0, ?)`, subject, key);
  }

  /** Tells whether anything is said under this subject, or has moved to it. */
  hasAbout(subject: string): boolean {
    return this.db.hasRow('SELECT 1 FROM entries WHERE subject = ? LIMIT 1', subject);
  }

  movesFrom(subject: string): string[] {
    return this.db.column('SELECT subject FROM entries WHERE moved_from = ?', subject);
  }

  hasObjection(): boolean {
    return this.db.hasRow('SELECT 1 FROM entries WHERE pair IS NOT NULL LIMIT 1');
  }

  subjectsObjectingTo(pair: string): string[] {
    return this.db.column('SELECT DISTINCT subject FROM entries WHERE pair = ? ORDER BY 1', pair);
  }

  subjectsMaskedAfter(seq: number): string[] {
    const select = "SELECT subject FROM entries WHERE seq > ? AND line ->> 'type' = 'mask'";
    return this.db.column(select, seq);
  }

  lastClock(): number {
    return this.db.number('SELECT max(clock) FROM entries');
  }

  oursAfter(seq: number, limit: number): EntryRow[] {
    const select = `${ENTRIES} WHERE seq > ? AND is_ours = 1 ORDER BY seq LIMIT ?`;
    return this.db.all(select, seq, limit);
  }

  lastSeq(): number {
    return this.db.number('SELECT max(seq) FROM entries');
  }

  countOursAfter(seq: number): number {
    const count = 'SELECT count(*) FROM entries WHERE seq > ? AND is_ours = 1';
    return this.db.number(count, seq);
  }

  /** Gives entries whose record is not in this workspace, or has not been looked for yet. */
  waitingAfter(seq: number, limit: number): EntryRow[] {
    return this.db.all(`${ENTRIES} WHERE ${WAITING} AND seq > ? ORDER BY seq LIMIT ?`, seq, limit);
  }

  /** Tells whether some entry has no record, and one from elsewhere has come after `seq`. */
  hasWaitingAndNewsAfter(seq: number): boolean {
    return (
      this.waitingAfter(0, 1).length > 0 &&
      this.db.hasRow('SELECT 1 FROM entries WHERE seq > ? AND is_ours = 0 LIMIT 1', seq)
    );
  }

  countWaiting(): number {
    const count = `SELECT count(*) FROM entries WHERE ${WAITING} AND clock > 0`;
    return this.db.number(count);
  }

  attach(seq: number, key: number, otherKey: number | null): void {
    const update = 'UPDATE entries SET record_key = ?, other_key = ? WHERE seq = ?';
    this.db.run(update, key, otherKey, seq);
  }

  /** Gives a record's released entries that have no binding, or only a guess. */
  unboundOf(key: number): EntryRow[] {
    return this.db.all(
      `${ENTRIES} WHERE record_key = ? AND (+subject IS NULL OR binding ->> 'isGuess')`,
      key,
    );
  }

  bind(seq: number, subject: string, pair: string | undefined, binding: string): void {
    const update = 'UPDATE entries SET subject = ?, pair = ?, binding = ? WHERE seq = ?';
    this.db.run(update, subject, pair ?? null, binding, seq);
  }
}
