// The query fields about the answers to rubric questions.
import { comparisonIn } from '#shared/query/compare.ts';
import { type QueryTerm, queryError } from '#shared/query/parse.ts';
import { askedAs } from '#shared/rubrics/answers.ts';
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

/** People have answered, and neither a majority nor a ruling makes one answer of that. */
export const HAS_SPLIT_ANSWER = keyIn(`SELECT record_key FROM rubric_answers a
  WHERE role = 'person' AND record_key ${IN_SLICE} AND NOT EXISTS (SELECT 1 FROM rubric_answers b
    WHERE (b.record_key, b.question, b.type, b.scale, b.role) = (a.record_key, a.question, a.type, a.scale, 'resolved'))`);

/** An answer that was given on another scale, or to another type, is not among them. */
function rowsOf(question: Question, role: string): ValueRows {
  const { type, scale } = askedAs(question);
  return {
    // An answer without terms, such as none of several choices, is still an answer.
    sql: `SELECT a.record_key, a.person, a.name, coalesce(t.value, 'none') AS value
      FROM rubric_answers a LEFT JOIN json_each(a.terms) t
      WHERE a.question = ? AND a.role = ? AND a.type = ? AND a.scale = ?`,
    parameters: [question.id, role, type, scale],
  };
}

const labelsOf = (question: Question): string[] =>
  typeOf(question)
    .choices?.(question)
    .map(({ label }) => label) ?? [];

/** A value is read as an answer would be, so `true` finds a yes. An option that is gone is found as written. */
function matching(question: Question, term: QueryTerm): Condition {
  const { comparison, control, read, terms } = typeOf(question);
  const { value, isPrefix, isQuoted } = term;
  if (isPrefix) return equals('value', term);
  if (control === 'text')
    return { ...literal(like('value')), parameters: [`%${likePattern(value)}%`], tallied: false };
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
  const [suffix, who] = role === 'judge' ? ['judge', 'judge'] : ['by', 'reviewer'];
  return {
    name: `${fieldOfQuestion(question.id)}.${suffix}`,
    help: `${question.label}, by one ${who}, as in NAME=VALUE`,
    values: [],
    rows: {
      ...answers,
      sql: `SELECT record_key, name || '=' || value AS value FROM (${answers.sql})`,
    },
    condition(term) {
      const [name = '', ...rest] = term.value.split('=');
      const value = rest.join('=');
      if (name === '' && rest.length > 0)
        throw queryError(`Name the ${who} before "=".`, term.range);
      const isPrefix = term.isPrefix && rest.length === 0;
      const ofName = equals('person', { ...term, value: personOf(name), isPrefix });
      const ofValue = rest.length > 0 ? [matching(question, { ...term, value })] : [];
      return among(answers, join([ofName, ...ofValue], 'and'));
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
