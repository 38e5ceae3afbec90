import { WinnowError } from '#shared/errors.ts';
import type { AuditState } from '#shared/review.ts';
import type { Connection } from './connection.ts';
import type { SearchIndex } from './search-index.ts';

export const SLOTS = ['slot0', 'slot1', 'slot2', 'slot3', 'slot4', 'slot5'] as const;

/** Where a record stands in its source. */
export interface Place {
  fileId: number;
  position: number;
  line: number;
  column: number;
  /** False for standard input. */
  hasFile: boolean;
  /** What the record is called when it has no id of its own. */
  address: string;
}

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

/** What lists, queries and links know of a record's latest revision. */
export interface Summary {
  ownId: string | null;
  matchKey: string | null;
  kind: string;
  status: string;
  audit: AuditState;
  reviewer: string;
  errors: number;
  warnings: number;
  flags: number;
  excerpt: string;
  columns: string[];
  binding: Binding;
  /** Its file says that its verdict was given in bulk. */
  isBulk: boolean;
  tags: [name: string, value: string][];
  refs: { role: string; path: string }[];
  names: string[];
  searchText: string;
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

const RECORDS = `SELECT r.key, r.id, r.kind, r.status, r.audit, r.reviewer, r.errors, r.flags, r.evidence, r.file_id AS fileId,
  r.position, r.line, r.col AS "column", r.source_id AS sourceId, r.source_hash AS sourceHash,
  r.subject, r.judged, r.answer, r.pair, r.revision, r.hash, r.missing, r.conflicted FROM records r`;
const IN_ROOT = '(SELECT root_id FROM files WHERE id = r.file_id) = ?';
const WITH_SOURCE_ID = `${RECORDS} WHERE r.source_id = ? AND ${IN_ROOT}`;

/** It is spelt as the index `records_objected_to` spells it. */
const OBJECTED_TO = "(flags > 0 OR status IN ('rejected', 'useful_needs_revision', 'superseded'))";

const SUMMARY_COLUMNS = `own_id, id, kind, status, audit, reviewer, errors, warnings, flags, excerpt,
  subject, judged, answer, pair, ${SLOTS.join(', ')}`;
const SUMMARY_MARKS = SUMMARY_COLUMNS.replace(/\w+/g, '?');
const INSERT = `INSERT INTO records (file_id, position, line, col, has_file, source_id, source_hash, hash,
  revision, ${SUMMARY_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 1, ${SUMMARY_MARKS})`;

/** Triggers keep the tallies from then on. */
const TALLY_NEW = `INSERT INTO tallies VALUES (?, ?, ?, ? > 0, ? > 0, ? > 0, 0, 0, 0, 0, 1)
  ON CONFLICT DO UPDATE SET total = total + 1`;

function summaryValues(summary: Summary, address: string): unknown[] {
  const { ownId, kind, status, audit, reviewer, errors, warnings, flags, excerpt } = summary;
  const { subject, judged, answer, pair } = summary.binding;
  if (summary.columns.length > SLOTS.length) throw new Error(`${kind} has too many columns.`);
  const slots = SLOTS.map((_, index) => summary.columns[index] ?? '');
  return [
    ownId,
    ownId ?? address,
    kind,
    status,
    audit,
    reviewer,
    errors,
    warnings,
    flags,
    excerpt,
    subject,
    judged,
    answer,
    pair,
    ...slots,
  ];
}

const placeValues = (place: Place): number[] => [
  place.fileId,
  place.position,
  place.line,
  place.column,
  Number(place.hasFile),
];

export class Records {
  readonly #db: Connection;
  readonly #search: SearchIndex;

  constructor(db: Connection, search: SearchIndex) {
    this.#db = db;
    this.#search = search;
  }

  get(key: number): StoredRecord {
    const record = this.#db.get<StoredRecord>(`${RECORDS} WHERE r.key = ?`, key);
    if (!record) throw new WinnowError('not-found', 'That record is not in this workspace.');
    return record;
  }

  withId(id: string): StoredRecord[] {
    return this.#db.all(`${RECORDS} WHERE r.id = ? LIMIT 50`, id);
  }

  /** Also those that are gone from their source. For kinds with few records. */
  ofKind(kind: string): StoredRecord[] {
    return this.#db.all(`${RECORDS} WHERE r.kind = ?`, kind);
  }

  named(name: string, limit: number): StoredRecord[] {
    return this.#db.all(
      `${RECORDS} WHERE r.key IN (SELECT record_key FROM names WHERE name = ?) AND +r.missing = 0
       ORDER BY r.file_id, r.position LIMIT ?`,
      name.normalize(),
      limit,
    );
  }

  namesOf(key: number): Set<string> {
    return new Set(this.#db.column<string>('SELECT name FROM names WHERE record_key = ?', key));
  }

  /** The files of records that another seeks by a name with this beginning. */
  filesSought(prefix: string): number[] {
    return this.#db.column(
      `SELECT DISTINCT r.file_id FROM names n JOIN records r ON r.key = n.record_key
       WHERE n.name >= @prefix AND n.name < @prefix || char(0x10ffff) AND EXISTS (SELECT 1 FROM refs WHERE path = n.name)`,
      { prefix },
    );
  }

  /** How many present records of a kind have each combination of its first four columns. */
  countByColumns(kind: string): { columns: string[]; records: number; flagged: number }[] {
    return this.#db
      .all<{ columns: string; records: number; flagged: number }>(
        `SELECT json_array(slot0, slot1, slot2, slot3) AS columns, count(*) AS records, sum(flags > 0) AS flagged
         FROM records WHERE kind = ? AND missing = 0 GROUP BY 1`,
        kind,
      )
      .map((row) => ({ ...row, columns: JSON.parse(row.columns) }));
  }

  withSourceId(rootId: number, sourceId: string): StoredRecord | undefined {
    return this.#db.get(WITH_SOURCE_ID, sourceId, rootId);
  }

  /** Whether a record came from a text with this id or, lacking one, with this hash. */
  hasSource(rootId: number, sourceId: string | null, hash: string): boolean {
    if (sourceId === null) return this.withSourceHash(rootId, hash).length > 0;
    return this.withSourceId(rootId, sourceId) !== undefined;
  }

  /** Gives the records without an id whose source text has this hash. An edited copy comes first, to be the one that stays. */
  withSourceHash(rootId: number, hash: string): StoredRecord[] {
    return this.#db.all(
      `${RECORDS} WHERE r.source_hash = ? AND r.source_id IS NULL AND ${IN_ROOT}
       ORDER BY r.hash = r.source_hash, r.key`,
      hash,
      rootId,
    );
  }

  keysWithSubject(subject: string): number[] {
    return this.#db.column('SELECT key FROM records WHERE subject = ?', subject);
  }

  /** Gives the records without an id that have or had this subject, in falling order of their keys. */
  anonymousWithSubject(rootId: number, subject: string, lastKey: number): StoredRecord[] {
    return this.#db.all(
      `${RECORDS} WHERE r.key IN (SELECT key FROM records WHERE subject = @subject AND key <= @lastKey
         UNION ALL SELECT record_key FROM former_subjects WHERE subject = @subject AND record_key <= @lastKey)
       AND +r.source_id IS NULL AND ${IN_ROOT} ORDER BY r.key DESC`,
      rootId,
      { subject, lastKey },
    );
  }

  /** Gives the answers that are gone from their file, and have a verdict, a flag or any entry. */
  reviewedAndMissing(): StoredRecord[] {
    return this.#db.all(
      `${RECORDS} INDEXED BY records_missing WHERE missing = 1 AND answer <> ''
       AND (${OBJECTED_TO} OR key IN (SELECT record_key FROM standings))`,
    );
  }

  answersAfter(key: number): { key: number; answer: string }[] {
    return this.#db.all("SELECT key, answer FROM records WHERE key > ? AND answer <> ''", key);
  }

  formerlyWith(subject: string): StoredRecord[] {
    const keys = 'SELECT record_key FROM former_subjects WHERE subject = ?';
    return this.#db.column<number>(keys, subject).map((key) => this.get(key));
  }

  noteFormerSubject(key: number, subject: string): void {
    this.#db.run('INSERT OR IGNORE INTO former_subjects VALUES (?, ?)', subject, key);
  }

  hasObjection(): boolean {
    const any = `SELECT 1 FROM records INDEXED BY records_objected_to WHERE ${OBJECTED_TO} LIMIT 1`;
    return this.#db.get(any) !== undefined;
  }

  /** Gives the records with this prompt and answer that are turned down or flagged, gone or not. */
  objectedTo(pair: string): StoredRecord[] {
    return this.#db.all(
      `${RECORDS} INDEXED BY records_objected_to WHERE pair = ? AND ${OBJECTED_TO} ORDER BY missing, id_order`,
      pair,
    );
  }

  lastKey(): number {
    return this.#db.column<number>('SELECT coalesce(max(key), 0) FROM records')[0] ?? 0;
  }

  /** Those that a released entry may mean, in any root. Those that are still in a file come first. */
  knownAs({
    id,
    match,
    hashes = [],
  }: {
    id: string;
    match?: string;
    hashes?: string[];
  }): StoredRecord[] {
    return this.#db.all(
      `${RECORDS} WHERE r.key IN (
         SELECT key FROM records WHERE source_id = @match
         UNION SELECT key FROM records WHERE id = @id AND own_id = @match
         UNION SELECT records.key FROM json_each(@hashes) h CROSS JOIN records ON source_hash = h.value AND source_id IS NULL
         UNION SELECT record_key FROM json_each(@hashes) h CROSS JOIN former_sources ON hash = h.value
       ) ORDER BY r.missing, r.id <> @id, r.id_order LIMIT 50`,
      { id, match: match ?? null, hashes: JSON.stringify(hashes) },
    );
  }

  /** The first few others that answer the same prompt. */
  alternativesTo(key: number, limit: number): number[] {
    return this.#db.column(
      `SELECT r.key FROM tags t JOIN tags u ON u.name = 'prompt' AND u.value = t.value AND u.record_key <> t.record_key
       CROSS JOIN records r ON r.key = u.record_key AND r.missing = 0
       WHERE t.record_key = ? AND t.name = 'prompt' LIMIT ?`,
      key,
      limit,
    );
  }

  /** The record that is, or last was, the whole of a file. */
  wholeOfFile(fileId: number): StoredRecord | undefined {
    const first = this.#db.get<StoredRecord>(
      `${RECORDS} WHERE r.file_id = ? ORDER BY r.missing LIMIT 1`,
      fileId,
    );
    return first?.position === 0 ? first : undefined;
  }

  atPosition(fileId: number, position: number): StoredRecord | undefined {
    return this.#db.get(
      `${RECORDS} WHERE r.file_id = ? AND r.position = ? ORDER BY r.missing`,
      fileId,
      position,
    );
  }

  /** Gives the hashes of the texts that a file held when it was read, those in conflict included. */
  hashesReadFrom(fileId: number): string[] {
    return this.#db.column(
      `SELECT source_hash FROM records WHERE file_id = @fileId AND missing = 0 AND key NOT IN (
         SELECT record_key FROM conflicts WHERE file_id = @fileId AND cause <> 'same-id')
       UNION ALL SELECT hash FROM conflicts WHERE file_id = @fileId`,
      { fileId },
    );
  }

  presentKeys(fileId: number): number[] {
    return this.#db.column('SELECT key FROM records WHERE file_id = ? AND missing = 0', fileId);
  }

  /** Enough of the records in a file to tell none, one and several apart. */
  firstTwoIn(fileId: number): StoredRecord[] {
    return this.#db.all(`${RECORDS} WHERE r.file_id = ? AND r.missing = 0 LIMIT 2`, fileId);
  }

  add(place: Place, hash: string, summary: Summary): number {
    const values = summaryValues(summary, place.address);
    const key = this.#db.run(
      INSERT,
      ...placeValues(place),
      summary.matchKey,
      hash,
      hash,
      ...values,
    );
    const { kind, status, audit, errors, warnings, flags } = summary;
    this.#db.run(TALLY_NEW, kind, status, audit, errors, warnings, flags);
    this.#index(key, summary);
    return key;
  }

  place(key: number, place: Place): void {
    this.#db.run(
      `UPDATE records SET (file_id, position, line, col, has_file) = (?, ?, ?, ?, ?),
       id = coalesce(own_id, ?), missing = 0 WHERE key = ?`,
      ...placeValues(place),
      place.address,
      key,
    );
  }

  markMissing(key: number): void {
    this.#db.run('UPDATE records SET missing = 1 WHERE key = ?', key);
  }

  /** Notes what the source file now holds, which is the base for the next import. */
  setSource(key: number, sourceId: string | null, hash: string): void {
    this.#db.run(
      'UPDATE records SET source_id = ?, source_hash = ? WHERE key = ?',
      sourceId,
      hash,
      key,
    );
  }

  setLatest(key: number, revision: number, hash: string): void {
    this.#db.run('UPDATE records SET revision = ?, hash = ? WHERE key = ?', revision, hash, key);
  }

  setAudit(key: number, audit: AuditState): void {
    this.#db.run('UPDATE records SET audit = ? WHERE key = ?', audit, key);
  }

  setStatus(
    key: number,
    {
      revision,
      status,
      reviewer,
      audit,
    }: Pick<StoredRecord, 'revision' | 'status' | 'reviewer' | 'audit'>,
  ): void {
    const update =
      'UPDATE records SET revision = ?, status = ?, reviewer = ?, audit = ? WHERE key = ?';
    this.#db.run(update, revision, status, reviewer, audit, key);
  }

  summarise(key: number, address: string, summary: Summary): void {
    this.#db.run(
      `UPDATE records SET (${SUMMARY_COLUMNS}) = (${SUMMARY_MARKS}) WHERE key = ?`,
      ...summaryValues(summary, address),
      key,
    );
    this.#db.run('DELETE FROM tags WHERE record_key = ?', key);
    this.#db.run('DELETE FROM names WHERE record_key = ?', key);
    this.#db.run('DELETE FROM refs WHERE record_key = ?', key);
    this.#index(key, summary);
  }

  #index(key: number, { tags, refs, names, searchText }: Summary): void {
    for (const [name, value] of tags) {
      this.#db.run('INSERT OR IGNORE INTO tags VALUES (?, ?, ?)', key, name, value);
    }
    for (const { role, path } of refs) {
      this.#db.run('INSERT OR IGNORE INTO refs VALUES (?, ?, ?)', key, role, path.normalize());
    }
    for (const name of names)
      this.#db.run('INSERT OR IGNORE INTO names VALUES (?, ?)', key, name.normalize());
    this.#search.put(key, searchText);
  }
}
