// Finds a page of a list. From a cursor, its cost does not depend on how far down the list it lies.
//
// SQLite cannot know whether a query matches ten records or a million, so there are three ways:
// where matches are many, the next few rows hold a page of them; where they are few, an index
// names them all; and in between, the list is walked until the page is full.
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

/** The most rows that are tried one by one. A try takes 30 microseconds for a word, and up to 1,000 for a phrase. */
const MAX_TRIED = 1500;
const TRIED_FOR_EACH_WANTED = 40;
const TRIED_AT_ONCE = 20;
const FIRST_PROBE_MS = 15;
/** The most candidates that are fetched and sorted. */
const MAX_CANDIDATES = 20_000;
/** With more, gathering the matches again is quicker than trying each. */
const MAX_TRIED_CANDIDATES = 200;

/** `shuffled` has no index. It is for samples, so that the part that has been read is a sample too. */
const UNPINNED_SORTS: Partial<Record<SortColumn, string>> = {
  id: 'r.id_order',
  shuffled: '(r.key * 2654435761 % 4294967296)',
};

const AMONG_KEYS = 'json_each(@keys) j CROSS JOIN records r NOT INDEXED ON r.key = j.value';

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

/**
 * The statements that find a page, to be run in turn until it is full. Beyond a cursor there are two,
 * for the rest of its ties and for what follows: one row-value comparison would walk the ties.
 */
export function pageStatements(
  { where, column, descending, backwards = false, from }: Omit<Page, 'wider'>,
  among?: string,
): SqlQuery[] {
  const [direction, beyond] = descending === backwards ? ['ASC', '>'] : ['DESC', '<'];
  const { table, sorted, key } =
    typeof column === 'number'
      ? orderOfReading(column, descending, among)
      : orderOfColumn(column, among);
  const byKey = `${key} ${direction}`;
  const byValue = `${sorted} ${direction}, ${byKey}`;
  const select = (bound: string, order: string, ...values: (string | number)[]): SqlQuery => ({
    sql: `SELECT r.key, ${sorted} AS value FROM ${table} WHERE ${where.sql} ${bound}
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
    const probe = this.#nearby(page);
    return (
      probe(FIRST_PROBE_MS) ??
      this.#amongCandidates(page) ??
      probe(Number.POSITIVE_INFINITY) ??
      this.#walk(page)
    );
  }

  #walk(page: Page, keys?: number[]): Cursor[] {
    const cursors: Cursor[] = [];
    const named = { ...EVERY_KEY, keys: JSON.stringify(keys ?? []) };
    for (const { sql, parameters } of pageStatements(page, keys && AMONG_KEYS)) {
      const bounds = { limit: page.limit - cursors.length, skip: page.from ? 0 : (page.skip ?? 0) };
      if (bounds.limit > 0)
        cursors.push(...this.db.all<Cursor>(sql, ...parameters, { ...named, ...bounds }));
    }
    return cursors;
  }

  /** Tries the next rows, for about as long as it is given. Called again, it goes on from there. */
  #nearby(page: Page): (milliseconds: number) => Cursor[] | undefined {
    if (page.skip || page.column === 'shuffled' || page.where.mustGather) return () => undefined;
    const limit = Math.min(MAX_TRIED, page.limit * TRIED_FOR_EACH_WANTED);
    const untried = this.#walk({ ...page, where: page.wider, limit });
    const reachesEnd = untried.length < limit;
    const found: Cursor[] = [];
    return (milliseconds) => {
      const deadline = performance.now() + milliseconds;
      while (untried.length > 0 && found.length < page.limit && performance.now() < deadline)
        found.push(...this.#matching(untried.splice(0, TRIED_AT_ONCE), page.where));
      const isSettled = found.length >= page.limit || (reachesEnd && untried.length === 0);
      return isSettled ? found.slice(0, page.limit) : undefined;
    };
  }

  #matching(cursors: Cursor[], where: Condition): Cursor[] {
    const { sql, parameters } = forOneRecord(where);
    const select = `SELECT j.key FROM ${AMONG_KEYS} WHERE ${sql}`;
    const keys = JSON.stringify(cursors.map(({ key }) => key));
    const places = this.db.column<number>(select, ...parameters, { keys });
    return places.map((place) => cursors[place] as Cursor);
  }

  #amongCandidates(page: Page): Cursor[] | undefined {
    let fewest: number[] | undefined;
    for (const { sql, parameters } of page.where.candidates ?? []) {
      const limit = fewest?.length ?? MAX_CANDIDATES;
      const named = { ...EVERY_KEY, limit };
      const keys = this.db.column<number>(`${sql} LIMIT @limit`, ...parameters, named);
      if (keys.length < limit) fewest = [...new Set(keys)];
      if (fewest && fewest.length <= MAX_TRIED) break;
    }
    if (!fewest) return undefined;
    const where = fewest.length <= MAX_TRIED_CANDIDATES ? forOneRecord(page.where) : page.where;
    return this.#walk({ ...page, where }, fewest);
  }
}
