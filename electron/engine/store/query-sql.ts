import { hasSigns, soughtWords } from '#shared/query/matches.ts';
import { parseQuery, type Query, type QueryTerm, queryError } from '#shared/query/parse.ts';
import type { Selection } from '#shared/queue.ts';
import { likelyMeant, listOf, quote } from '#shared/wording.ts';
import { type Condition, type Field, IN_SLICE, join, keyIn, literal } from './conditions.ts';
import { matchedOnReading, pathField } from './read-fields.ts';
import { NOT_WAITING } from './search-index.ts';
import { toMatchExpression } from './search-text.ts';

function searchCondition(term: QueryTerm): Condition {
  const expression = toMatchExpression(term);
  if (hasSigns(term)) return matchedOnReading(term);
  const sql = `SELECT rowid FROM search WHERE search MATCH ? AND rowid ${IN_SLICE}`;
  const mustGather = soughtWords(term).some(({ isPrefix }) => isPrefix);
  return { ...keyIn(sql, [expression]), mustGather, usesSearchIndex: true };
}

export function findField(
  { field: name = '', range }: Pick<QueryTerm, 'field' | 'range'>,
  fields: Field[],
): Field {
  if (name.startsWith('$')) return pathField(name);
  const field = fields.find((candidate) => candidate.name === name);
  if (field) return field;
  const names = fields.map((candidate) => candidate.name);
  if (name.startsWith('q.') && !names.some((each) => each.startsWith('q.')))
    throw queryError(`No rubric has the question "${name.slice(2)}".`, range);
  const likely = likelyMeant(name, names);
  const advice = likely
    ? `Did you mean "${likely}"?`
    : `The fields are ${listOf(names)}. A place in the record is written $.${name}, and a text to search for goes in quotes.`;
  throw queryError(`There is no field "${name}". ${advice}`, range);
}

/** A slip in a value would otherwise look like an honest "nothing matches". */
function checkValue(
  { value, isPrefix, isQuoted, range }: QueryTerm,
  { name, values, closed }: Field,
): void {
  if (values.includes(value) || ((isPrefix || isQuoted) && !closed)) return;
  const likely = likelyMeant(value, values);
  if (!likely && !closed) return;
  const advice = likely ? `Did you mean "${likely}"?` : `Use ${listOf(values, 'or')}.`;
  throw queryError(`"${name}" has no value ${quote(value)}. ${advice}`, range);
}

function toCondition(query: Query, fields: Field[]): Condition {
  if (query.type === 'not') {
    const operand = toCondition(query.operand, fields);
    return { ...operand, sql: `NOT (${operand.sql})`, candidates: [] };
  }
  if (query.type !== 'term') {
    const operands = query.operands.map((operand) => toCondition(operand, fields));
    return join(operands, query.type);
  }
  if (query.field === undefined) return searchCondition(query);
  const field = findField(query, fields);
  const lowerCased = query.value.toLowerCase();
  const term = field.values.includes(lowerCased) ? { ...query, value: lowerCased } : query;
  checkValue(term, field);
  return field.condition(term);
}

export function selectionCondition(
  { kind, view = '', query }: Selection,
  fields: Field[],
): Condition {
  const conditions = [view, query].map((text) => toCondition(parseQuery(text), fields));
  if (kind) conditions.unshift({ sql: 'r.kind = ?', parameters: [kind], tallied: true });
  // A row that arrives while the query runs is not indexed yet, and would seem to lack every word.
  if (conditions.some(({ usesSearchIndex }) => usesSearchIndex))
    conditions.push(literal(NOT_WAITING));
  return join(conditions, 'and');
}
