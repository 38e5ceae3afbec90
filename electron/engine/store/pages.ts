// Finds a page of a list. From a cursor, its cost does not depend on how far down the list it lies.
//
// SQLite cannot know whether a query matches ten records or a million, so there are three ways:
// where matches are many, the next few rows hold a page of them; where they are few, an index
// names them all; and where they are many but lie far down, the list is walked until the page is full.
import type { Cursor, PageRequest } from '#shared/queue.ts';
import { type Condition, EVERY_KEY, IN_SLICE, type SqlQuery } from './conditions.ts';
import { Table } from './connection.ts';
import type { SLOTS } from './summaries.ts';

export const COMMON_SORTS = ['id', 'status', 'reviewer', 'problems', 'flags', 'risk'] as const;
export type SortColumn = (typeof COMMON_SORTS)[number] | (typeof SLOTS)[number] | 'shuffled';

export interface Page extends Omit<PageRequest, 'selection' | 'sort'> {
  where: Condition;
  /** A wider list that can be read straight from an index, in the page's order. */
  wider: Condition;
  /** A number is the id of the reading that holds the order. */
  column: SortColumn | number;
  descending: boolean;
}

export const PAGE_LIMITS = {
  /** How long the next rows are tried. A try takes 30 microseconds for a word, and up to 1,000 for a phrase. */
  millisecondsNearby: 20,
  /** The most candidates that are fetched and sorted. */
  candidates: 20_000,
};
const NEARBY_AT_ONCE = { most: 1000, forEachWanted: 40 };
const TRIED_AT_ONCE = 20;
/** Where one key in this many is wanted, gathering the matches among them all is quicker than trying each. */
const MAX_KEY_SPREAD = 20;
/** With this few candidates, no other index is asked for fewer. */
const FEW_CANDIDATES = 1500;
/** With more, gathering the matches again is quicker than trying each. */
const MAX_TRIED_CANDIDATES = 200;

/** `shuffled` has no index. It is for samples, so that the part that has been read is a sample too. */
const UNPINNED_SORTS: Partial<Record<SortColumn, string>> = {
  id: 'r.id_order',
  shuffled: '(r.key * 2654435761 % 4294967296)',
};

const AMONG_KEYS = 'json_each(@keys) j CROSS JOIN records r NOT INDEXED ON r.key = j.value';

/** These narrow the records that a walk reads. */
interface Candidates {
  /** Only these records are fetched, and then sorted. */
  keys?: number[];
  /** The byte at a record's key is 1 if it may match. The index alone then passes over the others. */
  mask?: Uint8Array;
}

/** Says where a page's rows come from, and what they are ordered by. */
interface Order {
  table: string;
  sorted: string;
  /** This is the record's key, which orders ties. */
  key: string;
}

function orderOfColumn(column: SortColumn, table?: string): Order {
  // By id, SQLite picks well among several indexes in that order. Otherwise there is only one.
  const indexed =
    column in UNPINNED_SORTS ? 'records r' : `records r INDEXED BY records_by_${column}`;
  return { table: table ?? indexed, sorted: UNPINNED_SORTS[column] ?? `r.${column}`, key: 'r.key' };
}

/** Each direction has its own index, so that records without a value come last in both. */
function orderOfReading(id: number, descending: boolean, table?: string): Order {
  const index = descending ? 'path_values_descending' : 'path_values_ascending';
  const on = `ON s.path_id = ${id} AND s.sort_key IS NOT NULL AND s.record_key = r.key`;
  return {
    table: table
      ? `${table} CROSS JOIN path_values s NOT INDEXED ${on}`
      : `path_values s INDEXED BY ${index} CROSS JOIN records r NOT INDEXED ${on}`,
    sorted: descending ? 's.sort_key' : "coalesce(nullif(s.sort_key, ''), '~')",
    key: 's.record_key',
  };
}

/** The same condition, but that its subqueries look at one record and gather no others. */
function forOneRecord(where: Condition): Condition {
  return where.mustGather ? where : { ...where, sql: where.sql.replaceAll(IN_SLICE, '= r.key') };
}

/** Gives the range of some records' keys, if they lie close together, as those of one file do. */
function narrowSliceOf(cursors: Cursor[]): typeof EVERY_KEY | undefined {
  const keys = cursors.map(({ key }) => key);
  const [first, last] = [Math.min(...keys), Math.max(...keys)];
  if (last - first > keys.length * MAX_KEY_SPREAD) return undefined;
  return { firstKey: BigInt(first), lastKey: BigInt(last) };
}

/**
 * The statements that find a page, to be run in turn until it is full. Beyond a cursor there are two,
 * for the rest of its ties and for what follows: one row-value comparison would walk the ties.
 */
export function pageStatements(
  { where, column, descending, backwards = false, from }: Omit<Page, 'wider'>,
  { keys, mask }: Candidates = {},
): SqlQuery[] {
  const among = keys && AMONG_KEYS;
  const [direction, beyond] = descending === backwards ? ['ASC', '>'] : ['DESC', '<'];
  const { table, sorted, key } =
    typeof column === 'number'
      ? orderOfReading(column, descending, among)
      : orderOfColumn(column, among);
  const inMask = mask ? `substr(@mask, ${key} + 1, 1) = x'01' AND` : '';
  const byKey = `${key} ${direction}`;
  const byValue = `${sorted} ${direction}, ${byKey}`;
  const select = (bound: string, order: string, ...values: (string | number)[]): SqlQuery => ({
    sql: `SELECT r.key, ${sorted} AS value FROM ${table} WHERE ${inMask} ${where.sql} ${bound}
      ORDER BY ${order} LIMIT @limit OFFSET @skip`,
    parameters: [...where.parameters, ...values],
  });
  if (!from) return [select('', byValue)];
  return [
    select(`AND ${sorted} = ? AND ${key} ${beyond} ?`, byKey, from.value, from.key),
    select(`AND ${sorted} ${beyond} ?`, byValue, from.value),
  ];
}

export class Pages extends Table {
  cursors(page: Page): Cursor[] {
    if (page.where.sql === page.wider.sql) return this.#walk(page);
    return (
      this.#nearby(page) ??
      this.#amongCandidates(page) ??
      this.#walk(page, { mask: this.#maskOfCandidates(page) })
    );
  }

  #walk(page: Page, candidates: Candidates = {}): Cursor[] {
    const cursors: Cursor[] = [];
    const named = { ...EVERY_KEY, ...candidates, keys: JSON.stringify(candidates.keys ?? []) };
    for (const { sql, parameters } of pageStatements(page, candidates)) {
      const bounds = { limit: page.limit - cursors.length, skip: page.from ? 0 : (page.skip ?? 0) };
      if (bounds.limit > 0)
        cursors.push(...this.db.all<Cursor>(sql, ...parameters, { ...named, ...bounds }));
    }
    return cursors;
  }

  /** Tries the next rows for a short while. It gives a whole page, or none. */
  #nearby(page: Page): Cursor[] | undefined {
    if (page.skip || page.column === 'shuffled' || page.where.mustGather) return undefined;
    const start = performance.now();
    const found: Cursor[] = [];
    for (const cursors of this.#nextRows(page)) {
      // A page that is filling is worth more time.
      const allowed = PAGE_LIMITS.millisecondsNearby * (1 + (2 * found.length) / page.limit);
      if (performance.now() - start > allowed) return undefined;
      found.push(...this.#matching(cursors, page.where));
      if (found.length >= page.limit) break;
    }
    return found.slice(0, page.limit);
  }

  /** Gives the rest of the wider list, in groups that each take a moment to try. */
  *#nextRows(page: Page): Generator<Cursor[]> {
    const limit = Math.min(NEARBY_AT_ONCE.most, page.limit * NEARBY_AT_ONCE.forEachWanted);
    const rowsAfter = (from?: Cursor): Cursor[] =>
      this.#walk({ ...page, where: page.wider, limit, from });
    for (let rows = rowsAfter(page.from); rows.length > 0; rows = rowsAfter(rows.at(-1))) {
      const size = narrowSliceOf(rows) ? rows.length : TRIED_AT_ONCE;
      for (let at = 0; at < rows.length; at += size) yield rows.slice(at, at + size);
    }
  }

  #matching(cursors: Cursor[], where: Condition): Cursor[] {
    const slice = narrowSliceOf(cursors);
    const { sql, parameters } = slice ? where : forOneRecord(where);
    const select = `SELECT j.key FROM ${AMONG_KEYS} WHERE ${sql}`;
    const keys = JSON.stringify(cursors.map(({ key }) => key));
    const places = this.db.column<number>(select, ...parameters, { keys, ...slice });
    return places.map((place) => cursors[place] as Cursor);
  }

  #amongCandidates(page: Page): Cursor[] | undefined {
    let fewest: number[] | undefined;
    let remaining = page.where;
    for (const { sql, parameters, remainingSql } of page.where.candidates ?? []) {
      const limit = fewest?.length ?? PAGE_LIMITS.candidates;
      const named = { ...EVERY_KEY, limit };
      const keys = this.db.column<number>(`${sql} LIMIT @limit`, ...parameters, named);
      if (keys.length >= limit) continue;
      fewest = [...new Set(keys)];
      remaining = { ...page.where, sql: remainingSql ?? page.where.sql };
      if (fewest.length <= FEW_CANDIDATES) break;
    }
    if (!fewest) return undefined;
    const where = fewest.length <= MAX_TRIED_CANDIDATES ? forOneRecord(remaining) : remaining;
    return this.#walk({ ...page, where }, { keys: fewest });
  }

  /** No index has one column's values in another's order. Reading two indexes is still quicker than the rows. */
  #maskOfCandidates({ where, column }: Page): Uint8Array | undefined {
    // The states have indexes of their own in the order of ids.
    if (column === 'shuffled' || (column === 'id' && where.tallied)) return undefined;
    // SQLite gathers a subquery's keys by itself.
    const ofColumns = where.candidates?.filter(({ sql }) => !sql.includes(IN_SLICE)) ?? [];
    const length = this.db.number('SELECT max(key) FROM records') + 1;
    let mask: Uint8Array | undefined;
    for (const { sql, parameters } of ofColumns) {
      const select = `SELECT json_group_array(key) FROM (${sql})`;
      const keys: number[] = JSON.parse(this.db.value(select, ...parameters) ?? '[]');
      const narrowed = new Uint8Array(length);
      for (const key of keys) narrowed[key] = mask?.[key] ?? 1;
      mask = narrowed;
    }
    return mask;
  }
}
