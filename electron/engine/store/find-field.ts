// What a name before a colon means: a path, a field, a key of the records or the heading of a column.
import { type QueryTerm, queryError } from '#shared/query/parse.ts';
import { likelyMeant, listOf, nearestTo } from '#shared/wording.ts';
import {
  type Condition,
  type Field,
  join,
  ofKinds,
  type QueryFields,
  type RecordKey,
} from './conditions.ts';
import { pathField } from './read-fields.ts';

const MOST_SUGGESTED = 3;

function adviceOn(name: string, names: string[]): string {
  const likely = likelyMeant(name, names);
  if (likely) return `Did you mean "${likely}"?`;
  const nearest = listOf(nearestTo(name, names, MOST_SUGGESTED).map((each) => `"${each}"`));
  return `The nearest are ${nearest}. A key of the record is written $.${name}, and a text to search for goes in quotes.`;
}

/** One kind's column `score` must not hide the key `score` of another kind. */
function columnOrKey(column: Field, keys: RecordKey[], kind: string | undefined): Field {
  const withKey = keys
    .filter((key) => key.name === column.name && !column.kinds?.includes(key.kind))
    .map((key) => key.kind);
  const key = pathField(`$.${column.name}`);
  if (kind !== undefined) return withKey.includes(kind) ? key : column;
  if (withKey.length === 0) return column;
  const condition = (term: QueryTerm): Condition =>
    join([column.condition(term), join([ofKinds(withKey), key.condition(term)], 'and')], 'or');
  return { ...column, values: [], condition };
}

/** `kind` is that of the list, if it has only one. */
export function findField(
  { field: name = '', range }: Pick<QueryTerm, 'field' | 'range'>,
  { named, recordKeys }: QueryFields,
  kind: string | undefined,
): Field {
  if (name.startsWith('$')) return pathField(name);
  const field = named.find((candidate) => candidate.name === name);
  if (field && (!field.kinds || field.kinds.some((each) => each === kind))) return field;
  if (field) return columnOrKey(field, recordKeys(), kind);
  const keys = recordKeys()
    .filter((key) => kind === undefined || key.kind === kind)
    .map((key) => key.name);
  if (keys.includes(name)) return pathField(`$.${name}`);
  const ofHeading = named.find(({ headings }) => headings?.includes(name));
  if (ofHeading) return ofHeading;

  const names = named.map((candidate) => candidate.name);
  if (name.startsWith('q.') && !names.some((each) => each.startsWith('q.')))
    throw queryError(`No rubric has the question "${name.slice(2)}".`, range);
  const advice = adviceOn(name, [...new Set([...names, ...keys])]);
  throw queryError(`There is no field "${name}". ${advice}`, range);
}
