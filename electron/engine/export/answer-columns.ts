// The people's resolved answers to rubric questions, as columns of an export or of the report.
import { z } from 'zod';
import type { JsonObject } from '#shared/json/value.ts';
import { askedAs, isAskedAlike } from '#shared/rubrics/answers.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { fieldOfQuestion, type Question } from '#shared/rubrics/rubric.ts';
import type { Store } from '../store/store.ts';
import type { Columns, ColumnType } from './columns.ts';

/** It follows from the form in which answers are stored, so a new type of question needs no line here. */
function columnTypeOf(question: Question): ColumnType {
  const { stored } = typeOf(question);
  if (stored instanceof z.ZodString) return 'string';
  if (stored instanceof z.ZodBoolean) return 'bool';
  if (stored instanceof z.ZodNumber) return stored.format === 'safeint' ? 'int' : 'float';
  return stored instanceof z.ZodArray && stored.element instanceof z.ZodString ? 'strings' : 'json';
}

export const answerColumns = (questions: Question[]): Columns =>
  Object.fromEntries(questions.map((each) => [fieldOfQuestion(each.id), columnTypeOf(each)]));

/** A question without a resolved answer on its present scale is null. */
export function answerValues(store: Store, key: number, questions: Question[]): JsonObject {
  const resolved = questions.length > 0 ? store.rubricAnswers.resolved(key) : [];
  return Object.fromEntries(
    questions.map((question) => [
      fieldOfQuestion(question.id),
      resolved.find((each) => isAskedAlike(each, askedAs(question)))?.value ?? null,
    ]),
  );
}

/** Gives a caveat for each column that a row has no answer in. */
export const unansweredIn = (values: JsonObject): string[] =>
  Object.keys(values)
    .filter((name) => values[name] === null)
    .map((name) => `${name} is null, since people have no resolved answer on its present scale`);
