// The fields that are answered by reading records: JSON paths, and the parts of a conversation.

import { WinnowError } from '#shared/errors.ts';
import { comparisonIn, explicitComparison, requiredComparison } from '#shared/query/compare.ts';
import { type QueryTerm, queryError, type TextField } from '#shared/query/parse.ts';
import { listOf } from '#shared/wording.ts';
import { compilePattern } from '../search/pattern.ts';
import { SIGNAL_INFOS, SIGNALS_READING } from '../signals/index.ts';
import {
  among,
  type Condition,
  compared,
  equals,
  type Field,
  join,
  literal,
  ofKinds,
  type ValueRows,
} from './conditions.ts';
import { KEPT_LENGTH, readingOfTerm } from './readings.ts';
import { toMatchExpression } from './search-text.ts';

const rowsOf = (reading: string): ValueRows => ({
  sql: 'SELECT * FROM path_values WHERE path_id = (SELECT id FROM paths WHERE name = ?)',
  parameters: [reading],
  readings: [reading],
});

function matching(term: QueryTerm): Condition {
  const { value, isQuoted, isPrefix, range } = term;
  if (value.length >= KEPT_LENGTH)
    throw queryError(`Give fewer than ${KEPT_LENGTH} characters, and * for the rest.`, range);
  // A day finds every time in it. A number is matched by its digits, which a double may not hold.
  const day = isQuoted || isPrefix ? undefined : comparisonIn(value);
  const comparison = explicitComparison(term) ?? (day?.scale === 'time' ? day : undefined);
  if (comparison) return compared(comparison.scale, comparison);
  const isShortNumber = day !== undefined && value.length < 16;
  return isShortNumber ? compared('number', day) : equals('value', term);
}

export function pathField(name: string): Field {
  const rows = rowsOf(name);
  return { name, help: '', values: [], rows, condition: (term) => among(rows, matching(term)) };
}

export function matchedOnReading(term: QueryTerm): Condition {
  return among(rowsOf(readingOfTerm(term)), literal('1'));
}

/** Refuses a term that cannot be searched for, while its place in the query is known. */
function checkTextTerm(term: QueryTerm): void {
  const { value, pattern, isQuoted, range } = term;
  if (pattern) compilePattern(pattern, range);
  else if (!isQuoted && value.startsWith('/'))
    throw queryError(
      'Write a regular expression like /a+b/ or /a+b/i, with \\/ for a slash in it. For the text itself, use quotes.',
      range,
    );
  else if (isQuoted || value !== '') toMatchExpression(term);
}

function textField(name: TextField, help: string): Field {
  const condition = (term: QueryTerm): Condition => {
    checkTextTerm(term);
    return matchedOnReading(term);
  };
  return { name, help, values: [], condition };
}

function wordsField(name: string, help: string): Field {
  const condition = (term: QueryTerm): Condition => {
    // This refuses a term without a word, while its place in the query is known.
    if (term.isQuoted || term.value !== '') toMatchExpression(term);
    return matchedOnReading(term);
  };
  return { name, help, values: [], condition };
}

function numberField(name: string, help: string): Field {
  const condition = (term: QueryTerm): Condition =>
    among(rowsOf(name), compared('number', requiredComparison(term, 'number')));
  return { name, help, values: [], condition };
}

/** A name that no signal has would otherwise look like an honest "none found". */
function knownSignal(term: QueryTerm): QueryTerm {
  const names = SIGNAL_INFOS.map(({ id }) => id);
  if (term.isPrefix || names.includes(term.value)) return term;
  throw queryError(`There is no such signal. Use ${listOf([...names, '*'], 'or')}.`, term.range);
}

export const CONVERSATION_FIELDS: Field[] = [
  textField('answer', 'A word, "phrase" or /pattern/ that the assistant wrote'),
  textField('prompt', 'A word, "phrase" or /pattern/ that it was given'),
  textField('reasoning', 'A word, "phrase" or /pattern/ in its reasoning'),
  {
    name: 'tool',
    help: 'A tool that is called',
    values: [],
    rows: rowsOf('tool'),
    condition: (term) => among(rowsOf('tool'), equals('value', term)),
  },
  {
    name: 'signal',
    help: 'A sign of a spoilt answer that nobody has dismissed',
    values: SIGNAL_INFOS.map(({ id }) => id),
    rows: rowsOf(SIGNALS_READING),
    condition: (term) => among(rowsOf(SIGNALS_READING), equals('value', knownSignal(term))),
  },
  numberField('length', 'Characters in the answer, as in >500'),
  numberField('turns', 'How many, as in >2'),
];

export const NOTE_FIELD: Field = {
  ...wordsField('note', 'A word or "phrase" in a note'),
  headings: ['notes'],
};
export const EXCERPT_FIELD = wordsField('excerpt', 'A word or "phrase" in the text of the list');

/** Gives nothing for a term that only a column can take, such as `length:short`. */
function conditionIfValid(field: Field, term: QueryTerm): Condition | undefined {
  try {
    return field.condition(term);
  } catch (error) {
    if (error instanceof WinnowError && !term.pattern) return undefined;
    throw error;
  }
}

/**
 * A user's kind may have a column with the name of one of these fields. In that kind the name means
 * the column, and in the others the field. A column takes no regular expression, so that searches all.
 */
export function sharingName(field: Field, { kinds = [], ...column }: Field): Field {
  const withColumn = ofKinds(kinds);
  const inOtherKinds = { ...withColumn, sql: `NOT ${withColumn.sql}` };
  return {
    ...column,
    help: field.help,
    headings: [column.headings ?? [], field.headings ?? []].flat(),
    condition(term) {
      const inColumn = column.condition(term);
      const inField = conditionIfValid(field, term);
      if (!inField) return inColumn;
      return join([inColumn, term.pattern ? inField : join([inOtherKinds, inField], 'and')], 'or');
    },
  };
}
