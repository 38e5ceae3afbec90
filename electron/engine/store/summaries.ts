import { memoised } from '#shared/memoised.ts';
import type { AuditState } from '#shared/review.ts';
import { Table } from './connection.ts';
import type { Binding, RecordStatus } from './records.ts';

export const SLOTS = ['slot0', 'slot1', 'slot2', 'slot3', 'slot4', 'slot5'] as const;

export interface PlaceInSource {
  position: number;
  line: number;
  column: number;
}

export interface Place extends PlaceInSource {
  fileId: number;
  /** It is false for standard input. */
  hasFile: boolean;
  /** What the record is called when it has no id of its own. */
  address: string;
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
}

interface NewSummary {
  place: Place;
  hash: string;
  summary: Summary;
}

const SUMMARY_COLUMNS = `own_id, id, kind, status, audit, reviewer, errors, warnings, flags, excerpt,
  subject, judged, answer, pair, ${SLOTS.join(', ')}`;
const INSERT = `INSERT INTO records (file_id, position, line, col, has_file, source_id, source_hash, hash,
  revision, ${SUMMARY_COLUMNS})`;

/** Triggers keep the tallies from then on. */
const TALLY_NEW = `INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, 0, 0, 0, 0, ?)
  ON CONFLICT DO UPDATE SET total = total + excluded.total`;

function summaryValues(summary: Summary, address: string): unknown[] {
  const { ownId, kind, status, audit, reviewer, errors, warnings, flags, excerpt } = summary;
  const { subject, judged, answer, pair } = summary.binding;
  if (summary.columns.length > SLOTS.length) throw new Error(`${kind} has too many columns.`);
  const slots = SLOTS.map((_, index) => summary.columns[index] ?? '');
  const listed = [ownId ?? address, kind, status, audit, reviewer, errors, warnings, flags];
  return [ownId, ...listed, excerpt, subject, judged, answer, pair, ...slots];
}

function talliedState({ kind, status, audit, errors, warnings, flags }: Summary): unknown[] {
  return [kind, status, audit, Math.sign(errors), Math.sign(warnings), Math.sign(flags)];
}

function placeValues({ fileId, position, line, column, hasFile }: Place): number[] {
  return [fileId, position, line, column, Number(hasFile)];
}

/** Writes a record's row, together with the indexes that follow from its summary. */
export class Summaries extends Table {
  /** Gives the key of the first record. The others have the keys that follow it. */
  add(records: NewSummary[]): number {
    const rows = records.map(({ place, hash, summary }) => [
      ...placeValues(place),
      ...[summary.matchKey, hash, hash, 1],
      ...summaryValues(summary, place.address),
    ]);
    const firstKey = this.db.insertRows(INSERT, rows) - rows.length + 1;
    const summaries = records.map(({ summary }) => summary);
    this.#index(firstKey, summaries);
    const states = summaries.map(talliedState);
    for (const alike of Map.groupBy(states, (state) => state.join('\0')).values())
      this.db.run(TALLY_NEW, ...(alike[0] ?? []), alike.length);
    return firstKey;
  }

  place(key: number, place: Place): void {
    const update = `UPDATE records SET (file_id, position, line, col, has_file) = (?, ?, ?, ?, ?),
       id = coalesce(own_id, ?), missing = 0 WHERE key = ?`;
    this.db.run(update, ...placeValues(place), place.address, key);
  }

  replace(key: number, address: string, summary: Summary): void {
    this.#updateChanged(key, SUMMARY_COLUMNS, summaryValues(summary, address));
    this.db.run('DELETE FROM tags WHERE record_key = ?', key);
    this.db.run('DELETE FROM names WHERE record_key = ?', key);
    this.db.run('DELETE FROM record_refs WHERE record_key = ?', key);
    this.db.run('INSERT OR IGNORE INTO path_rereads SELECT id, ? FROM paths', key);
    this.#index(key, [summary]);
  }

  setStatus(key: number, revision: number, { status, reviewer, audit }: RecordStatus): void {
    const values = [revision, status, reviewer, audit];
    this.#updateChanged(key, 'revision, status, reviewer, audit', values);
  }

  /** SQLite rewrites every index on a column that is set, even to the value that it has. */
  #updateChanged(key: number, columns: string, values: unknown[]): void {
    const select = `SELECT ${columns} FROM records WHERE key = ?`;
    const changed = Object.entries(this.db.get<object>(select, key) ?? {}).flatMap(
      ([column, stored], at) => (stored === values[at] ? [] : [{ column, value: values[at] }]),
    );
    if (changed.length === 0) return;
    const assignments = changed.map(({ column }) => `${column} = ?`).join(', ');
    const update = `UPDATE records SET ${assignments} WHERE key = ?`;
    this.db.run(update, ...changed.map(({ value }) => value), key);
  }

  #targetId(path: string, role: string): number {
    return (
      this.db.value<number>('SELECT id FROM ref_targets WHERE path = ? AND role = ?', path, role) ??
      this.db.run('INSERT INTO ref_targets (path, role) VALUES (?, ?)', path, role)
    );
  }

  #index(firstKey: number, summaries: Summary[]): void {
    const rows: Record<'tags' | 'record_refs' | 'names', unknown[][]> = {
      tags: [],
      record_refs: [],
      names: [],
    };
    const targetIds = new Map<string, number>();
    for (const [at, { tags, refs, names }] of summaries.entries()) {
      const key = firstKey + at;
      for (const [name, value] of tags) rows.tags.push([key, name, value]);
      for (const name of names) rows.names.push([key, name.normalize()]);
      for (const { role, path } of refs) {
        const findId = (): number => this.#targetId(path.normalize(), role);
        rows.record_refs.push([key, memoised(targetIds, `${role} ${path}`, findId)]);
      }
    }
    for (const [table, ofTable] of Object.entries(rows))
      this.db.insertRows(`INSERT OR IGNORE INTO ${table}`, ofTable);
  }
}
