// A reading holds what each record has for one JSON path, field or term of a query. It is made when a
// query first asks for it, so that an import pays for none. Its tables are named after the paths.
import type { QueryTerm } from '#shared/query/parse.ts';
import type { Asked } from '#shared/rubrics/answers.ts';
import { type Connection, Table } from './connection.ts';
import { NOT_WAITING } from './search-index.ts';
import { BODY_IF_SHORT, type BodyIfShort, type Texts } from './texts.ts';

/** A value is matched whole or by its beginning, so no more of a long one is needed. */
export const KEPT_LENGTH = 200;
const KEPT_READINGS = 12;
/** A reading that was used this lately is never dropped, since a query may be running on it. */
const IN_USE_MS = 60 * 60_000;
const NOTE_USE_EVERY_MS = 5 * 60_000;
const SLICE = 5000;
const REREADS_AT_ONCE = 200;
const FETCHED_AT_ONCE = 25;

export interface LatestText {
  key: number;
  kind: string;
  fileId: number;
  position: number;
  text: string;
  storedReview: string;
}

type LatestRow = Omit<LatestText, 'text'> & BodyIfShort;

export interface ReadValue {
  value: string;
  number?: number;
  time?: number;
  /** It may be one of two numbers, and so is taken for a text. */
  isUnclear?: boolean;
  sortKey?: string;
}

/** A list of this kind, or of every kind, is sorted by the value at this path. */
export interface SortReading {
  path: string;
  kind?: string;
  /** With this, the path is a rubric's question, and the value is the people's resolved answer. */
  asked?: Asked;
}

/** The name of a sort by answers begins with this, and goes on in JSON. */
export const BY_ANSWER = 'by answer ';

/** Says which records may have a value at all. */
export interface Scope {
  /** Every record of these kinds is read. */
  kinds: string[];
  /** Of these kinds, only the records are read that the search index finds with `match`, or lacks. */
  indexed?: { kinds: string[]; match: string };
}

/** These are the records to read, in rising order, up to the one with the key `lastKey`. */
export interface Slice {
  keys: number[];
  lastKey: number;
}

export interface Position {
  id: number;
  upTo: number;
}

/** A reading of the records that match a term has that term as its name, in JSON. */
export function readingOfTerm({ range: _, ...term }: QueryTerm): string {
  return JSON.stringify(term);
}

export function termOfReading(name: string): QueryTerm | undefined {
  return name.startsWith('{') ? { ...JSON.parse(name), range: { start: 0, end: 0 } } : undefined;
}

export function readingOfSort(sort: SortReading): string {
  return sort.asked ? BY_ANSWER + JSON.stringify(sort) : `sort ${sort.kind ?? ''} ${sort.path}`;
}

export function sortOfReading(name: string): SortReading | undefined {
  if (name.startsWith(BY_ANSWER)) return JSON.parse(name.slice(BY_ANSWER.length));
  const [, kind, path] = /^sort (\S*) (.*)$/s.exec(name) ?? [];
  return path === undefined ? undefined : { path, kind: kind || undefined };
}

export class Readings extends Table {
  readonly #texts: Texts;

  constructor(db: Connection, texts: Texts) {
    super(db);
    this.#texts = texts;
  }

  /** Notes that a query uses these, and drops the readings that have gone unused the longest. */
  noteUse(names: string[], now: number): void {
    const isNoted = (name: string): boolean =>
      this.db.hasRow(
        'SELECT 1 FROM paths WHERE name = ? AND used_at > ?',
        name,
        now - NOTE_USE_EVERY_MS,
      );
    if (names.every(isNoted)) return;
    const note = `INSERT INTO paths (name, used_at) VALUES (?, ?)
      ON CONFLICT DO UPDATE SET used_at = excluded.used_at`;
    // Each new reading drops two at most, which keeps the wait short.
    const drop = `DELETE FROM paths WHERE used_at < ? AND id IN (
      SELECT id FROM paths ORDER BY used_at DESC LIMIT 2 OFFSET ${KEPT_READINGS})`;
    this.db.transaction(() => {
      for (const name of names) this.db.run(note, name, now);
      this.db.run(drop, now - IN_USE_MS);
    });
  }

  /** Gives nothing for a reading that was dropped, as when a source is removed. */
  position(name: string): Position | undefined {
    return this.db.get('SELECT id, up_to AS upTo FROM paths WHERE name = ?', name);
  }

  /** Call it when attached values change. A query that still needs one of them makes it again. */
  dropThoseOfPaths(): void {
    this.db.run("DELETE FROM paths WHERE name GLOB '$*' OR name GLOB 'sort *'");
  }

  /** Gives one of a reading's values that may be either of two numbers, if it has any. */
  unclearNumberIn(name: string): string | undefined {
    const select = `SELECT value FROM path_values INDEXED BY path_values_unclear
      WHERE path_id = (SELECT id FROM paths WHERE name = ?) AND is_unclear LIMIT 1`;
    return this.db.value(select, name);
  }

  /** It suits a reading in which few records have a value. */
  valuesByRecord(name: string): Map<number, string[]> {
    const select = `SELECT record_key AS key, json_group_array(value) AS list FROM path_values
      WHERE path_id = (SELECT id FROM paths WHERE name = ?) GROUP BY record_key`;
    const rows = this.db.all<{ key: number; list: string }>(select, name);
    return new Map(rows.map(({ key, list }) => [key, JSON.parse(list)]));
  }

  isBehind(name: string): boolean {
    const isComplete = `SELECT 1 FROM paths WHERE name = ?
      AND up_to >= coalesce((SELECT max(key) FROM records), 0)
      AND NOT EXISTS (SELECT 1 FROM path_rereads WHERE path_id = id)`;
    return !this.db.hasRow(isComplete, name);
  }

  /** Gives some of the records that have changed. */
  rereads(id: number): number[] {
    const select = `SELECT record_key FROM path_rereads WHERE path_id = ? LIMIT ${REREADS_AT_ONCE}`;
    return this.db.column(select, id);
  }

  sliceAfter(key: number, { kinds, indexed }: Scope): Slice {
    const lastKey = Math.min(key + SLICE, this.db.number('SELECT max(key) FROM records'));
    const bounds = [BigInt(key), BigInt(lastKey)];
    const isOfKinds = '+kind IN (SELECT value FROM json_each(?))';
    const hasAny = `SELECT 1 FROM tallies WHERE total > 0 AND ${isOfKinds}`;
    const every = `SELECT key FROM records r WHERE key > ? AND key <= ? AND ${isOfKinds}`;
    const found = `SELECT key FROM search CROSS JOIN records ON key = search.rowid
      WHERE search MATCH ? AND search.rowid > ? AND search.rowid <= ? AND ${isOfKinds}`;
    const keys = this.db.hasRow(hasAny, JSON.stringify(kinds))
      ? this.db.column<number>(every, ...bounds, JSON.stringify(kinds))
      : [];
    if (indexed) {
      const ofKinds = [...bounds, JSON.stringify(indexed.kinds)];
      keys.push(
        ...this.db.column<number>(found, indexed.match, ...ofKinds),
        ...this.db.column<number>(`${every} AND NOT ${NOT_WAITING}`, ...ofKinds),
      );
    }
    return { keys: keys.sort((a, b) => a - b), lastKey };
  }

  /** Gives the records in the order of `keys`. Fetching a few at a time is much quicker than one by one. */
  *latest(keys: number[]): Generator<LatestText> {
    const select = `SELECT r.key, r.kind, r.file_id AS fileId, r.position, v.held AS storedReview,
      ${BODY_IF_SHORT} FROM json_each(?) j
      CROSS JOIN records r ON r.key = j.value
      CROSS JOIN revisions v ON v.record_key = r.key AND v.number = r.revision`;
    for (let start = 0; start < keys.length; start += FETCHED_AT_ONCE) {
      const some = JSON.stringify(keys.slice(start, start + FETCHED_AT_ONCE));
      for (const row of this.db.all<LatestRow>(select, some)) {
        const { key, kind, fileId, position, storedReview } = row;
        yield { key, kind, fileId, position, storedReview, text: this.#texts.readShortOrLong(row) };
      }
    }
  }

  add(id: number, key: number, values: ReadValue[]): void {
    const insert = 'INSERT OR IGNORE INTO path_values VALUES (?, ?, ?, ?, ?, ?, ?)';
    for (const { value, number = null, time = null, sortKey = null, isUnclear = false } of values)
      this.db.run(insert, id, key, value, number, time, sortKey, Number(isUnclear));
  }

  replace(id: number, key: number, values: ReadValue[]): void {
    for (const table of ['path_values', 'path_rereads'])
      this.db.run(`DELETE FROM ${table} WHERE path_id = ? AND record_key = ?`, id, key);
    this.add(id, key, values);
  }

  advanceTo(id: number, key: number): void {
    this.db.run('UPDATE paths SET up_to = max(up_to, ?) WHERE id = ?', key, id);
  }
}
