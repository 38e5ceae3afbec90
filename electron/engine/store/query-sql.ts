import { hasSigns, soughtWords } from '#shared/query/matches.ts';
import { parseQuery, type Query, type QueryTerm, queryError } from '#shared/query/parse.ts';
import type { Selection } from '#shared/queue.ts';
import { likelyMeant, listOf, quote } from '#shared/wording.ts';
import {
  type Condition,
  type Field,
  IN_SLICE,
  join,
  keyIn,
  literal,
  type QueryFields,
} from './conditions.ts';
import { findField } from './find-field.ts';
import { matchedOnReading } from './read-fields.ts';
import { NOT_WAITING } from './search-index.ts';
import { toMatchExpression } from './search-text.ts';

function searchCondition(term: QueryTerm): Condition {
  const expression = toMatchExpression(term);
  if (hasSigns(term)) return matchedOnReading(term);
  const sql = `SELECT rowid FROM search WHERE search MATCH ? AND rowid ${IN_SLICE}`;
  const mustGather = soughtWords(term).some(({ isPrefix }) => isPrefix);
  return { ...keyIn(sql, [expression]), mustGather, usesSearchIndex: true };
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

function toCondition(query: Query, fields: QueryFields, kind?: string): Condition {
  if (query.type === 'not') {
    const operand = toCondition(query.operand, fields, kind);
    return { ...operand, sql: `NOT (${operand.sql})`, candidates: [] };
  }
  if (query.type !== 'term') {
    const operands = query.operands.map((operand) => toCondition(operand, fields, kind));
    return join(operands, query.type);
  }
  if (query.field === undefined) return searchCondition(query);
  const field = findField(query, fields, kind);
  const lowerCased = query.value.toLowerCase();
  const value = field.values.includes(lowerCased) ? lowerCased : query.value;
  const term = { ...query, field: field.name, value };
  checkValue(term, field);
  return field.condition(term);
}

export function selectionCondition(
  { kind, view = '', query }: Selection,
  fields: QueryFields,
): Condition {
  const conditions = [view, query].map((text) => toCondition(parseQuery(text), fields, kind));
  if (kind) conditions.unshift({ sql: 'r.kind = ?', parameters: [kind], tallied: true });
  // A row that arrives while the query runs is not indexed yet, and would seem to lack every word.
  if (conditions.some(({ usesSearchIndex }) => usesSearchIndex))
    conditions.push(literal(NOT_WAITING));
  return join(conditions, 'and');
}
