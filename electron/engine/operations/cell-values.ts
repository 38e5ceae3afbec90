// What a list's rows have in the columns that are not stored with them: keys, answers, labels and notes.
import { isPlainObject } from '#shared/json/exact.ts';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { termFor } from '#shared/query/parse.ts';
import { isPath, stepsOf } from '#shared/query/path.ts';
import { wordsOf } from '#shared/query/words.ts';
import { CELL_LENGTH, type CellValue, LABELS, NOTES, type QueueRow } from '#shared/queue.ts';
import type { Review } from '#shared/review.ts';
import { askedAs, describeAnswer, NO_MAJORITY, wholeOf } from '#shared/rubrics/answers.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { type Question, questionOfColumn } from '#shared/rubrics/rubric.ts';
import { shorten } from '#shared/wording.ts';
import { asWritten } from '../conversation/values.ts';
import { kindOf } from '../records/kinds.ts';
import { RecordValues, valuesAtTypedPath } from '../records/values.ts';
import { reviewSeenBy, withoutReviewFields } from '../review/blind-review.ts';
import { ReviewContext } from '../review/context.ts';
import { rubricsOf } from '../rubrics/stored-rubrics.ts';
import { termForWhole } from '../store/question-fields.ts';
import type { Store } from '../store/store.ts';

/** Even values of one character fill a cell with this many. */
const MOST_VALUES = Math.ceil(CELL_LENGTH / 2);

/** A value that is cut short cannot be searched for as it stands. */
function cellValue(text: string, term: string | undefined): CellValue {
  return text.length > CELL_LENGTH ? { text: shorten(text, CELL_LENGTH) } : { text, term };
}

function valueAtPath(path: string, value: Json): CellValue {
  const text = asWritten(value);
  const isSingle = text !== '' && !isPlainObject(value) && !Array.isArray(value);
  // Without quotes, a day would find every time in it, and 007 would find 7.
  const isQuoted = typeof value === 'string' && /^[-\d]|^(today|yesterday)$/i.test(value);
  return cellValue(text, isSingle ? termFor(path, text, { isQuoted }) : undefined);
}

function answerValues({ rubricAnswers }: Store, key: number, question: Question): CellValue[] {
  const asked = askedAs(question);
  const value = rubricAnswers.resolvedTo(key, asked);
  if (value === undefined)
    return rubricAnswers.isAnsweredByPerson(key, asked) ? [{ text: NO_MAJORITY }] : [];
  const { comparison, terms } = typeOf(question);
  const term = comparison && termForWhole(question, { role: 'resolved' }, wholeOf(terms(value)));
  return [cellValue(describeAnswer({ ...asked, value }), term)];
}

function reviewOf(store: Store, row: QueueRow, reviewer: string): Review | undefined {
  if (!kindOf(store, row).review) return undefined;
  const context = new ReviewContext(store, store.records.get(row.key));
  return row.isBlind ? reviewSeenBy(context, reviewer) : context.review;
}

/** Every page of the window asks for these, so the index answers wherever it can. */
function labelValues(store: Store, row: QueueRow, reviewer: string): CellValue[] {
  const all = store.lists.labelsOf(row.key);
  const seen = row.isBlind && all.length > 0 ? (reviewOf(store, row, reviewer)?.labels ?? []) : all;
  return seen.map((label) => cellValue(label, termFor('label', label)));
}

function noteValues(store: Store, row: QueueRow, reviewer: string): CellValue[] {
  return (reviewOf(store, row, reviewer)?.notes ?? []).map(({ text }) => {
    const canBeSought = wordsOf(text.slice(0, CELL_LENGTH)).length > 0;
    return cellValue(text, canBeSought ? termFor('note', text, { isQuoted: true }) : undefined);
  });
}

/** Review fields, attached columns and answers may hold others' judgments, so a blind reviewer gets none. */
export function withValues(
  store: Store,
  rows: QueueRow[],
  columns: string[] | undefined,
  reviewer: string,
): QueueRow[] {
  if (!columns?.length) return rows;
  const values = new RecordValues(store);
  const { questions } = rubricsOf(store);
  const keysOf = (row: QueueRow): JsonObject =>
    row.isBlind
      ? withoutReviewFields(kindOf(store, row), values.ownOf(row.key))
      : values.of(row.key);
  return rows.map((row) => {
    const keys = columns.some(isPath) ? keysOf(row) : {};
    const valuesIn = (column: string): CellValue[] => {
      if (column === LABELS) return labelValues(store, row, reviewer);
      if (column === NOTES) return noteValues(store, row, reviewer);
      if (isPath(column)) {
        const found = valuesAtTypedPath(keys, stepsOf(column)).slice(0, MOST_VALUES);
        return found.map((value) => valueAtPath(column, value));
      }
      const question = questionOfColumn(column, questions);
      return question && !row.isBlind ? answerValues(store, row.key, question) : [];
    };
    return { ...row, values: Object.fromEntries(columns.map((each) => [each, valuesIn(each)])) };
  });
}
