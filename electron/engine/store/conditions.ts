// The pieces from which the fields of the query language are made. The records table is always `r`.
import type { QueryField } from '#shared/kinds.ts';
import {
  explicitComparison,
  requiredComparison,
  type Scale,
  type ValueComparison,
} from '#shared/query/compare.ts';
import type { QueryTerm } from '#shared/query/parse.ts';

export interface SqlQuery {
  sql: string;
  parameters: (string | number)[];
  /** Names the readings that must be up to date before it runs. */
  readings?: string[];
}

interface CandidateQuery extends SqlQuery {
  /** Stands in for the condition's SQL among these keys, and does not gather them again. */
  remainingSql?: string;
}

export interface Condition extends SqlQuery {
  /** It holds equally for rows of the tallies table. */
  tallied: boolean;
  /** Queries that an index answers. Each gives the key of every match, and perhaps others. */
  candidates?: CandidateQuery[];
  /** Asking about one record costs as much as asking about all. */
  mustGather?: boolean;
  usesSearchIndex?: boolean;
}

/** A query that gives `record_key` and `value`. */
export type ValueRows = SqlQuery;

export interface Field extends QueryField {
  /** No value outside `values` can ever match. */
  closed?: boolean;
  /** It is a column of these kinds, and means nothing in any other. */
  kinds?: string[];
  /** The headings of its columns also name it, unless a field or a key has that name. */
  headings?: string[];
  /** For a field whose values can be counted in one pass. */
  rows?: ValueRows;
  condition(term: QueryTerm): Condition;
}

/** Some records of this kind have a top-level key, or an attached column, of this name. */
export interface RecordKey {
  name: string;
  kind: string;
}

/** These are all the names that a query can put before a colon, besides paths. */
export interface QueryFields {
  named: Field[];
  /** It reads some records, so it is asked only when no field fits. */
  recordKeys(): RecordKey[];
}

/** Counting goes through the records in slices, and a subquery must keep to the slice. */
export const IN_SLICE = 'BETWEEN @firstKey AND @lastKey';

export const EVERY_KEY = { firstKey: 0n, lastKey: BigInt(Number.MAX_SAFE_INTEGER) };

/** The records whose keys a query gives. It must keep to the slice. */
export function keyIn(sql: string, parameters: SqlQuery['parameters'] = []): Condition {
  // The subquery stays in the text for the sake of its parameters, and is never run.
  const candidates = [{ sql, parameters, remainingSql: `(1 OR r.key IN (${sql}))` }];
  return { sql: `r.key IN (${sql})`, parameters, tallied: false, candidates };
}

/** For a condition on columns that have an index after `kind`. A plus before one is dropped. */
export function indexed(condition: Condition): Condition {
  const sql = `SELECT r.key FROM records r
    WHERE r.kind IN (SELECT kind FROM tallies) AND ${condition.sql.replaceAll('+r.', 'r.')}`;
  return { ...condition, candidates: [{ sql, parameters: condition.parameters }] };
}

export const likePattern = (text: string): string =>
  text.replace(/[\\%_]/g, '\\$&').replaceAll('*', '%');
export const like = (column: string): string => `${column} LIKE ? ESCAPE '\\'`;

export function equals(column: string, { value, isPrefix }: QueryTerm, tallied = false): Condition {
  if (isPrefix) return { sql: like(column), parameters: [`${likePattern(value)}%`], tallied };
  return { sql: `${column} = ?`, parameters: [value], tallied };
}

export function compared(expression: string, { bounds }: ValueComparison): Condition {
  return {
    // A missing value is no match, and so is one under "not".
    sql: `coalesce(${bounds.map(([operator]) => `${expression} ${operator} ?`).join(' AND ')}, 0)`,
    parameters: bounds.map(([, bound]) => bound),
    tallied: false,
  };
}

/** For a column of texts, some of which may be numbers or dates. */
export function comparedText(column: string, term: QueryTerm): Condition | undefined {
  const comparison = explicitComparison(term);
  return comparison && compared(`${comparison.scale}_in(${column})`, comparison);
}

/** The records that have a row which meets the condition. */
export function among(rows: ValueRows, { sql, parameters }: Condition): Condition {
  const keys = `SELECT record_key FROM (${rows.sql}) WHERE ${sql} AND record_key ${IN_SLICE}`;
  return { ...keyIn(keys, [...rows.parameters, ...parameters]), readings: rows.readings };
}

/** Gives one query for the candidates of all the conditions, if each of them has some. */
function unitedCandidates(conditions: Condition[]): SqlQuery[] {
  const each = conditions.flatMap(({ candidates }) => candidates?.[0] ?? []);
  if (each.length < conditions.length) return [];
  const sql = each.map((part) => `SELECT * FROM (${part.sql})`).join(' UNION ALL ');
  return [{ sql, parameters: each.flatMap(({ parameters }) => parameters) }];
}

/** Where all the conditions must hold, the candidates of any one will do. */
function candidatesOfEach(conditions: Condition[]): CandidateQuery[] {
  return conditions.flatMap(({ sql, candidates = [] }, index) =>
    candidates.map((candidate) => {
      const parts = conditions.map((each) => each.sql).with(index, candidate.remainingSql ?? sql);
      return { ...candidate, remainingSql: `(${parts.join(' and ')})` };
    }),
  );
}

export function join(conditions: Condition[], operator: 'and' | 'or'): Condition {
  return {
    sql: `(${conditions.map(({ sql }) => sql).join(` ${operator} `) || '1'})`,
    parameters: conditions.flatMap(({ parameters }) => parameters),
    tallied: conditions.every(({ tallied }) => tallied),
    mustGather: conditions.some(({ mustGather }) => mustGather),
    usesSearchIndex: conditions.some(({ usesSearchIndex }) => usesSearchIndex),
    readings: conditions.flatMap(({ readings = [] }) => readings),
    candidates: operator === 'and' ? candidatesOfEach(conditions) : unitedCandidates(conditions),
  };
}

export const literal = (sql: string): Condition => ({
  sql,
  parameters: [],
  tallied: !sql.includes('SELECT'),
});

export const ofKinds = (kinds: string[]): Condition => ({
  sql: `+r.kind IN (${kinds.map(() => '?').join(', ')})`,
  parameters: kinds,
  tallied: false,
});

/** A field whose values are fixed conditions. They are literal so that partial indexes apply. */
export function states(
  name: string,
  help: string,
  conditions: Record<string, string | Condition>,
): Field {
  const condition = ({ value }: QueryTerm): Condition => {
    const state = conditions[value] ?? '0';
    return typeof state === 'string' ? literal(state) : state;
  };
  return { name, help, values: Object.keys(conditions), closed: true, condition };
}

/** A field of which a record has any number of values, in another table. */
export function related(name: string, help: string, sql: string): Field {
  const rows = { sql, parameters: [] };
  return { name, help, values: [], rows, condition: (term) => among(rows, equals('value', term)) };
}

export function measured(name: string, help: string, scale: Scale, expression: string): Field {
  const condition = (term: QueryTerm): Condition =>
    compared(expression, requiredComparison(term, scale));
  return { name, help, values: [], condition };
}
