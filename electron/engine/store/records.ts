import { WinnowError } from '#shared/errors.ts';
import type { AuditState } from '#shared/review.ts';
import type { ReleasedAddress } from '../review/released-entries.ts';
import { Table } from './connection.ts';

/** The hashes that tie entries to a record. `review/binding.ts` makes them. */
export interface Binding {
  /** What entries know it by: its id or, lacking one, its prompt and answer. */
  subject: string;
  /** Exactly what an acceptance is about. */
  judged: string;
  /** Its answer, spacing aside. It is empty for a kind that has none. */
  answer: string;
  /** Its prompt and answer, spacing aside. It is empty without either. */
  pair: string;
}

export interface StoredRecord extends Binding {
  key: number;
  id: string;
  kind: string;
  status: string;
  audit: AuditState;
  reviewer: string;
  errors: number;
  flags: number;
  evidence: number;
  fileId: number;
  position: number;
  line: number;
  column: number;
  sourceId: string | null;
  sourceHash: string;
  revision: number;
  hash: string;
  missing: 0 | 1;
  conflicted: 0 | 1;
}

export type RecordStatus = Pick<StoredRecord, 'status' | 'reviewer' | 'audit'>;

const RECORDS = `SELECT r.key, r.id, r.kind, r.status, r.audit, r.reviewer, r.errors, r.flags, r.evidence, r.file_id AS fileId,
  r.position, r.line, r.col AS "column", r.source_id AS sourceId, r.source_hash AS sourceHash,
  r.subject, r.judged, r.answer, r.pair, r.revision, r.hash, r.missing, r.conflicted FROM records r`;
const FROM_TEXT = 'r.source_hash = ? AND r.source_id IS NULL';
const fromSource = (sourceId: string | null): string =>
  sourceId === null ? FROM_TEXT : 'r.source_id = ?';
/** The number is written out, so that SQLite can use an index that holds only those records. */
const upTo = (lastKey: number): string => `key <= ${lastKey}`;
const IN_ROOT = '(SELECT root_id FROM files WHERE id = r.file_id) = ?';
/** Some files give all their rows one id, and going through all of those for each row would take hours. */
const SEARCHED_WITH_ONE_ID = 2000;
/** Jobs run these for every record, and putting one together anew takes a third as long as running it. */
const WITH_KEY = `${RECORDS} WHERE r.key = ?`;
const WITH_SOURCE_ID = `${RECORDS} WHERE r.source_id = ? AND ${IN_ROOT}`;

/** It is spelt as the index `records_objected_to` spells it. */
export const OBJECTED_TO =
  "(flags > 0 OR status IN ('rejected', 'useful_needs_revision', 'superseded'))";

/** It is spelt as the index `records_accepted_by_pair` spells it. */
const ACCEPTED_WITH_PAIR = `INDEXED BY records_accepted_by_pair
  WHERE pair = ? AND pair <> '' AND status IN ('accepted', 'accepted_as_draft') AND missing = 0`;

/** Looks records up, and changes single columns. `Summaries` adds and indexes them. */
export class Records extends Table {
  get(key: number): StoredRecord {
    const record = this.db.get<StoredRecord>(WITH_KEY, key);
    if (!record) throw new WinnowError('not-found', 'That record is not in this workspace.');
    return record;
  }

  /** The condition is tested before the list is cut, since each of many files may have a row `q1`. */
  #withIdWhere(id: string, condition: string, ...parameters: (string | number)[]): StoredRecord[] {
    const namesakes = `SELECT key FROM records WHERE id = ? LIMIT ${SEARCHED_WITH_ONE_ID}`;
    const select = `${RECORDS} WHERE r.key IN (${namesakes}) AND ${condition} LIMIT 50`;
    return this.db.all(select, id, ...parameters);
  }

  onlyOneWithId(id: string): StoredRecord | undefined {
    const [first, second] = this.db.all<StoredRecord>(`${RECORDS} WHERE r.id = ? LIMIT 2`, id);
    return second ? undefined : first;
  }

  withIdInRoot(id: string, rootId: number): StoredRecord[] {
    return this.#withIdWhere(id, IN_ROOT, rootId);
  }

  withIdAndAnswer(id: string, answer: string): StoredRecord[] {
    return this.#withIdWhere(id, '+r.answer = ?', answer);
  }

  presentWithIdAndAnswer(id: string, answer: string): StoredRecord[] {
    return this.#withIdWhere(id, '+r.answer = ? AND +r.missing = 0', answer);
  }

  withIdAndSubject(id: string, subjects: string[]): StoredRecord[] {
    const isAmong = '+r.subject IN (SELECT value FROM json_each(?))';
    return this.#withIdWhere(id, isAmong, JSON.stringify(subjects));
  }

  withIdAndFormerSubject(id: string, subject: string): StoredRecord[] {
    const hadIt = 'EXISTS (SELECT 1 FROM former_subjects WHERE subject = ? AND record_key = r.key)';
    return this.#withIdWhere(id, hadIt, subject);
  }

  /** Gives the first record with this id that has had the text with this hash. */
  withIdAndText(id: string, hash: string): StoredRecord | undefined {
    // This finds most rows at once, even where all have one id.
    const first = this.db.get<StoredRecord>(`${RECORDS} WHERE ${FROM_TEXT} LIMIT 1`, hash);
    if (first?.id === id && first.hash === hash) return first;
    const hadIt = 'EXISTS (SELECT 1 FROM revisions WHERE record_key = r.key AND hash = ?)';
    return this.#withIdWhere(id, hadIt, hash)[0];
  }

  /**
   * Copies of one row under one root share their review, so the first stands for all of them. Those
   * that are gone are the first to be cut from a long list.
   */
  distinctWithId(id: string, rootPath?: string): StoredRecord[] {
    const firstCopies = `SELECT min(r.key) FROM records r CROSS JOIN files f ON f.id = r.file_id
       WHERE r.id = @id AND (@root IS NULL OR f.root_id IN (SELECT id FROM roots WHERE path = @root))
       GROUP BY f.root_id, r.hash, r.subject, r.judged, r.missing ORDER BY r.missing LIMIT ${SEARCHED_WITH_ONE_ID}`;
    return this.db.all(`${RECORDS} WHERE r.key IN (${firstCopies})`, {
      id,
      root: rootPath ?? null,
    });
  }

  /** Includes those that are gone from their source. Use it only for kinds with few records. */
  ofKind(kind: string): StoredRecord[] {
    return this.db.all(`${RECORDS} WHERE r.kind = ? ORDER BY r.id_order`, kind);
  }

  filesOfKind(kind: string, limit: number): number[] {
    const select = 'SELECT DISTINCT file_id FROM records WHERE kind = ? AND missing = 0 LIMIT ?';
    return this.db.column(select, kind, limit);
  }

  /** The suffix goes in any letter case. */
  ofKindWithIdEndingIn(kind: string, suffix: string): StoredRecord[] {
    return this.db.all(
      `${RECORDS} WHERE r.kind = ? AND r.id LIKE '%' || ? ORDER BY r.id_order`,
      kind,
      suffix,
    );
  }

  named(name: string, limit: number): StoredRecord[] {
    const select = `${RECORDS} WHERE r.key IN (SELECT record_key FROM names WHERE name = ?) AND +r.missing = 0
       ORDER BY r.file_id, r.position LIMIT ?`;
    return this.db.all(select, name.normalize(), limit);
  }

  namesOf(key: number): Set<string> {
    return new Set(this.db.column<string>('SELECT name FROM names WHERE record_key = ?', key));
  }

  /** The files of records that another seeks by a name with this beginning. */
  filesSought(prefix: string): number[] {
    const select = `SELECT DISTINCT r.file_id FROM names n JOIN records r ON r.key = n.record_key
       WHERE n.name >= @prefix AND n.name < @prefix || char(0x10ffff) AND EXISTS (SELECT 1 FROM refs WHERE path = n.name)`;
    return this.db.column(select, { prefix });
  }

  /** How many present records of a kind have each combination of its first four columns. */
  countByColumns(kind: string): { columns: string[]; records: number; flagged: number }[] {
    return this.db
      .all<{ columns: string; records: number; flagged: number }>(
        `SELECT json_array(slot0, slot1, slot2, slot3) AS columns, count(*) AS records, sum(flags > 0) AS flagged
         FROM records WHERE kind = ? AND missing = 0 GROUP BY 1`,
        kind,
      )
      .map((row) => ({ ...row, columns: JSON.parse(row.columns) }));
  }

  withSourceId(rootId: number, sourceId: string): StoredRecord | undefined {
    return this.db.get(WITH_SOURCE_ID, sourceId, rootId);
  }

  /** Whether a record came from a text with this id or, lacking one, with this hash. */
  hasSource(
    rootId: number,
    sourceId: string | null,
    hash: string,
    lastKey = Number.MAX_SAFE_INTEGER,
  ): boolean {
    const select = `SELECT 1 FROM records r WHERE ${fromSource(sourceId)} AND ${upTo(lastKey)} AND ${IN_ROOT} LIMIT 1`;
    return this.db.hasRow(select, sourceId ?? hash, rootId);
  }

  /** Gives the ids of the roots for which `hasSource` holds. */
  rootsWithSource(sourceId: string | null, hash: string): number[] {
    const select = `SELECT DISTINCT (SELECT root_id FROM files WHERE id = r.file_id)
      FROM records r WHERE ${fromSource(sourceId)}`;
    return this.db.column(select, sourceId ?? hash);
  }

  /** Gives the records without an id whose source text has this hash. An edited copy comes first, to be the one that stays. */
  withSourceHash(
    rootId: number,
    hash: string,
    lastKey: number,
  ): Pick<StoredRecord, 'key' | 'fileId' | 'missing'>[] {
    type Row = Pick<StoredRecord, 'key' | 'fileId' | 'missing'> & { isEdited: number };
    const select = `SELECT r.key, r.file_id AS fileId, r.missing, r.hash <> r.source_hash AS isEdited
       FROM records r WHERE ${FROM_TEXT} AND ${upTo(lastKey)} AND ${IN_ROOT}`;
    // SQLite would set up a sorter for each row of an import, which costs more than all its other work.
    return this.db.all<Row>(select, hash, rootId).sort((a, b) => b.isEdited - a.isEdited);
  }

  keysWithSubject(subject: string, limit = -1): number[] {
    return this.db.column('SELECT key FROM records WHERE subject = ? LIMIT ?', subject, limit);
  }

  hasPresentWithSubject(subject: string): boolean {
    return this.db.hasRow('SELECT 1 FROM records WHERE subject = ? AND +missing = 0', subject);
  }

  otherPresentWithSubject({ subject, key }: StoredRecord, limit: number): number[] {
    const select =
      'SELECT key FROM records WHERE subject = ? AND +key != ? AND +missing = 0 LIMIT ?';
    return this.db.column(select, subject, key, limit);
  }

  hasSeveralWithSubject(subject: string): boolean {
    return this.db.hasRow('SELECT 1 FROM records WHERE subject = ? LIMIT 1 OFFSET 1', subject);
  }

  /** Gives the records without an id that have or had this subject, in falling order of their keys. */
  anonymousWithSubject(rootId: number, subject: string, lastKey: number): StoredRecord[] {
    // Nearly always there is none, and this says so ten times as quickly.
    const any = `SELECT 1 FROM records WHERE subject = @subject AND ${upTo(lastKey)}
       UNION ALL SELECT 1 FROM former_subjects WHERE subject = @subject LIMIT 1`;
    if (!this.db.hasRow(any, { subject })) return [];
    const select = `${RECORDS} WHERE r.key IN (SELECT key FROM records WHERE subject = @subject AND ${upTo(lastKey)}
         UNION ALL SELECT record_key FROM former_subjects WHERE subject = @subject AND record_key <= @lastKey)
       AND +r.source_id IS NULL AND ${IN_ROOT} ORDER BY r.key DESC`;
    return this.db.all(select, rootId, { subject, lastKey });
  }

  /** Gives the answers that are gone from their file, and have a verdict, a flag or any entry. */
  reviewedAndMissing(): number[] {
    return this.db.column(
      `SELECT key FROM records INDEXED BY records_missing WHERE missing = 1 AND answer <> ''
       AND (${OBJECTED_TO} OR key IN (SELECT record_key FROM standings)) ORDER BY +key`,
    );
  }

  answerOf(key: number): string {
    return this.db.value<string>('SELECT answer FROM records WHERE key = ?', key) ?? '';
  }

  formerlyWith(subject: string, limit = -1): StoredRecord[] {
    const keys = 'SELECT record_key FROM former_subjects WHERE subject = ? LIMIT ?';
    return this.db.column<number>(keys, subject, limit).map((key) => this.get(key));
  }

  noteFormerSubject(key: number, subject: string): void {
    this.db.run('INSERT OR IGNORE INTO former_subjects VALUES (?, ?)', subject, key);
  }

  hasObjection(): boolean {
    const select = `SELECT 1 FROM records INDEXED BY records_objected_to WHERE ${OBJECTED_TO} LIMIT 1`;
    return this.db.hasRow(select);
  }

  /** Gives the records with this prompt and answer that are turned down or flagged, gone or not. */
  objectedTo(pair: string): StoredRecord[] {
    return this.db.all(
      `${RECORDS} INDEXED BY records_objected_to WHERE pair = ? AND ${OBJECTED_TO} ORDER BY missing, id_order`,
      pair,
    );
  }

  /** Gives the records with this prompt and answer on which a correction stands, gone or not. */
  corrected(pair: string): StoredRecord[] {
    const tagged = "SELECT record_key FROM tags WHERE name = 'correction' AND value = ?";
    return this.db.all(`${RECORDS} WHERE r.key IN (${tagged}) AND +r.pair = ?`, pair, pair);
  }

  hasSeveralAcceptedWithPair(pair: string): boolean {
    return this.db.hasRow(`SELECT 1 FROM records ${ACCEPTED_WITH_PAIR} LIMIT 1 OFFSET 1`, pair);
  }

  /** Gives accepted records with this prompt and answer, in the order in which an export meets them. */
  firstAcceptedWithPair(pair: string, limit: number): StoredRecord[] {
    return this.db.all(`${RECORDS} ${ACCEPTED_WITH_PAIR} ORDER BY id_order LIMIT ?`, pair, limit);
  }

  lastKey(): number {
    return this.db.number('SELECT max(key) FROM records');
  }

  /** Those that a released entry may mean, in any root. Those that are still in a file come first. */
  knownAs({ id, match, hashes = [] }: ReleasedAddress): StoredRecord[] {
    const select = `${RECORDS} WHERE r.key IN (
         SELECT key FROM records WHERE source_id = @match
         UNION SELECT key FROM records WHERE id = @id AND own_id = @match
         UNION SELECT records.key FROM json_each(@hashes) h CROSS JOIN records ON source_hash = h.value AND source_id IS NULL
         UNION SELECT record_key FROM json_each(@hashes) h CROSS JOIN former_sources ON hash = h.value
       ) ORDER BY r.missing, r.id <> @id, r.id_order LIMIT 50`;
    return this.db.all(select, { id, match: match ?? null, hashes: JSON.stringify(hashes) });
  }

  /** The first few others that answer the same prompt. */
  alternativesTo(key: number, limit: number): number[] {
    const select = `SELECT r.key FROM tags t CROSS JOIN tags u ON u.name = 'prompt' AND u.value = t.value AND u.record_key <> t.record_key
       CROSS JOIN records r ON r.key = u.record_key AND r.missing = 0
       WHERE t.record_key = ? AND t.name = 'prompt' LIMIT ?`;
    return this.db.column(select, key, limit);
  }

  /** The record that is, or last was, the whole of a file. */
  wholeOfFile(fileId: number): StoredRecord | undefined {
    const select = `${RECORDS} WHERE r.file_id = ? ORDER BY r.missing LIMIT 1`;
    const first = this.db.get<StoredRecord>(select, fileId);
    return first?.position === 0 ? first : undefined;
  }

  atPosition(fileId: number, position: number): StoredRecord | undefined {
    const select = `${RECORDS} WHERE r.file_id = ? AND r.position = ? ORDER BY r.missing`;
    return this.db.get(select, fileId, position);
  }

  /** Gives the hashes of the texts that a file held when it was read, those in conflict included. */
  hashesReadFrom(fileId: number): string[] {
    const select = `SELECT source_hash FROM records WHERE file_id = @fileId AND missing = 0 AND key NOT IN (
         SELECT record_key FROM conflicts WHERE file_id = @fileId AND cause <> 'same-id')
       UNION ALL SELECT hash FROM conflicts WHERE file_id = @fileId`;
    return this.db.column(select, { fileId });
  }

  positionsIn(fileId: number): number[] {
    const select = 'SELECT DISTINCT position FROM records WHERE file_id = ? ORDER BY position';
    return this.db.column(select, fileId);
  }

  presentKeys(fileId: number): number[] {
    return this.db.column('SELECT key FROM records WHERE file_id = ? AND missing = 0', fileId);
  }

  /** Enough of the records in a file to tell none, one and several apart. */
  firstTwoIn(fileId: number): StoredRecord[] {
    return this.db.all(`${RECORDS} WHERE r.file_id = ? AND r.missing = 0 LIMIT 2`, fileId);
  }

  markMissing(key: number): void {
    this.db.run('UPDATE records SET missing = 1 WHERE key = ?', key);
  }

  /** Notes what the source file now holds, which is the base for the next import. */
  setSource(key: number, sourceId: string | null, hash: string): void {
    const update = 'UPDATE records SET source_id = ?, source_hash = ? WHERE key = ?';
    this.db.run(update, sourceId, hash, key);
  }

  setLatest(key: number, revision: number, hash: string): void {
    this.db.run('UPDATE records SET revision = ?, hash = ? WHERE key = ?', revision, hash, key);
  }

  setAudit(key: number, audit: AuditState): void {
    this.db.run('UPDATE records SET audit = ? WHERE key = ?', audit, key);
  }
}
