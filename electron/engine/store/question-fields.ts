// The query fields about the answers to rubric questions.
import { comparisonIn } from '#shared/query/compare.ts';
import { type QueryTerm, queryError, termFor } from '#shared/query/parse.ts';
import { askedAs, NO_TERMS } from '#shared/rubrics/answers.ts';
import { optionNamed } from '#shared/rubrics/options.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { fieldOfQuestion, type Question } from '#shared/rubrics/rubric.ts';
import { personOf } from '#shared/team.ts';
import {
  among,
  type Condition,
  compared,
  equals,
  type Field,
  IN_SLICE,
  join,
  keyIn,
  like,
  likePattern,
  literal,
  type ValueRows,
} from './conditions.ts';

const NOTHING_TO_RANK = { answerNames: (): string[] => [], texts: (): [] => [] };
/** A value that begins with this is the whole answer, and not one of its terms. */
const WHOLE = '=';
/** A name may have "=" in it, as in "temperature=0". It is looked for before this many of them. */
const MOST_SIGNS = 4;
const SUFFIXES = { resolved: '', person: '.by', judge: '.judge' };

/** It stands for the people's resolved answers, or for those of one person or judge. */
export type AnswerSource = { role: 'resolved' } | { role: 'person' | 'judge'; name: string };

export const HAS_RUBRIC_ANSWER = keyIn(
  `SELECT record_key FROM rubric_answers WHERE record_key ${IN_SLICE}`,
);

/** People have answered, and neither a majority nor a ruling makes one answer of that. */
export const HAS_SPLIT_ANSWER = keyIn(`SELECT record_key FROM rubric_answers a
  WHERE role = 'person' AND record_key ${IN_SLICE} AND NOT EXISTS (SELECT 1 FROM rubric_answers b
    WHERE (b.record_key, b.question, b.type, b.scale, b.role) = (a.record_key, a.question, a.type, a.scale, 'resolved'))`);

/** An answer that was given on another scale, or to another type, is not among them. */
function rowsOf(question: Question, role: string): ValueRows {
  const { type, scale } = askedAs(question);
  return {
    sql: `SELECT a.record_key, a.person, a.name, a.whole, coalesce(t.value, '${NO_TERMS}') AS value
      FROM rubric_answers a LEFT JOIN json_each(a.terms) t
      WHERE a.question = ? AND a.role = ? AND a.type = ? AND a.scale = ?`,
    parameters: [question.id, role, type, scale],
  };
}

export function rowsOfSource(question: Question, source: AnswerSource): ValueRows {
  const { sql, parameters } = rowsOf(question, source.role);
  const person = source.role === 'resolved' ? '' : personOf(source.name);
  return { sql: `${sql} AND a.person = ?`, parameters: [...parameters, person] };
}

export const labelsOf = (question: Question): string[] =>
  typeOf(question)
    .choices?.(question)
    .map(({ label }) => label) ?? [];

/** Writes the query for the answers that have this term, or without one for any answer. */
export function termForAnswer(question: Question, source: AnswerSource, value?: string): string {
  const field = fieldOfQuestion(question.id) + SUFFIXES[source.role];
  if (source.role !== 'resolved')
    return termFor(field, value === undefined ? source.name : `${source.name}=${value}`);
  if (value === undefined) return `${field}:*`;
  return termFor(field, value, { isQuoted: !labelsOf(question).includes(value) });
}

/** Writes the query for the answers that have exactly these terms. */
export function termForWhole(question: Question, source: AnswerSource, whole: string): string {
  const isOneChoice = typeOf(question).control === 'one' && labelsOf(question).includes(whole);
  return termForAnswer(question, source, isOneChoice ? whole : WHOLE + whole);
}

/** A value is read as an answer would be, so `true` finds a yes. An option that is gone is found as written. */
function matching(question: Question, term: QueryTerm): Condition {
  const { comparison, control, read, terms } = typeOf(question);
  const { value, isPrefix, isQuoted } = term;
  if (isPrefix) return equals('value', term);
  if (control === 'text')
    return { ...literal(like('value')), parameters: [`%${likePattern(value)}%`], tallied: false };
  if (value.startsWith(WHOLE) && optionNamed(value, question.options) === undefined)
    return equals('whole COLLATE NOCASE', { ...term, value: value.slice(WHOLE.length) });
  const bounds = comparison === 'ordinal' && !isQuoted ? comparisonIn(value) : undefined;
  if (bounds) return compared('number_in(value)', bounds);
  const answer = control === 'one' ? read(value, question, NOTHING_TO_RANK) : undefined;
  const [asStored = optionNamed(value, question.options) ?? value] =
    answer === undefined ? [] : terms(answer);
  return equals('value COLLATE NOCASE', { ...term, value: asStored });
}

function resolvedField(question: Question): Field {
  const rows = rowsOf(question, 'resolved');
  return {
    name: fieldOfQuestion(question.id),
    help: question.label,
    values: labelsOf(question),
    rows,
    condition: (term) => among(rows, matching(question, term)),
  };
}

/** Its terms are written `NAME=VALUE`, or `NAME` for any answer. */
function fieldOfOne(question: Question, role: 'person' | 'judge'): Field {
  const answers = rowsOf(question, role);
  const who = role === 'judge' ? 'judge' : 'reviewer';
  return {
    name: fieldOfQuestion(question.id) + SUFFIXES[role],
    help: `${question.label}, by one ${who}, as in NAME=VALUE`,
    values: [],
    rows: {
      ...answers,
      sql: `SELECT record_key, name || '=' || value AS value FROM (${answers.sql})`,
    },
    condition(term) {
      if (term.value.startsWith('=')) throw queryError(`Name the ${who} before "=".`, term.range);
      const signs = [...term.value.matchAll(/=/g)].slice(0, MOST_SIGNS);
      const withValue = signs.map(({ index }) => {
        const name = { ...term, value: personOf(term.value.slice(0, index)), isPrefix: false };
        const answer = { ...term, value: term.value.slice(index + 1) };
        return join([equals('person', name), matching(question, answer)], 'and');
      });
      const nameAlone = equals('person', { ...term, value: personOf(term.value) });
      return among(answers, join([nameAlone, ...withValue], 'or'));
    },
  };
}

export function questionFields(questions: Question[]): Field[] {
  return questions.flatMap((question) => [
    resolvedField(question),
    fieldOfOne(question, 'person'),
    fieldOfOne(question, 'judge'),
  ]);
}
