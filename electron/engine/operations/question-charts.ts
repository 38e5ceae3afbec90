// The overview's charts of the answers to rubric questions.
import type { Bar, Chart } from '#shared/queues.ts';
import { askedAs, NO_MAJORITY } from '#shared/rubrics/answers.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { fieldOfQuestion, type Question } from '#shared/rubrics/rubric.ts';
import type { ValueRows } from '../store/conditions.ts';
import {
  type AnswerSource,
  labelsOf,
  rowsOfSource,
  termForAnswer,
} from '../store/question-fields.ts';
import type { Store } from '../store/store.ts';
import { type countByValue, foldCase } from './counting.ts';

/** With more choices than this, only those that somebody gave get a bar, and the commonest come first. */
const MOST_BARS = 12;

/** Counts among the records of the overview. */
interface Counter {
  count(query: string): Promise<number>;
  countsBy(field: string, query: string, rows: ValueRows): ReturnType<typeof countByValue>;
}

async function barOf(counter: Counter, label: string, query: string): Promise<Bar> {
  return { label, query, count: await counter.count(query) };
}

async function barsOf(counter: Counter, question: Question, source: AnswerSource): Promise<Bar[]> {
  if (!typeOf(question).comparison)
    return [await barOf(counter, 'Answered', termForAnswer(question, source))];
  const rows = rowsOfSource(question, source);
  const counts = await counter.countsBy(fieldOfQuestion(question.id), '', rows);
  const choices = labelsOf(question).length <= MOST_BARS ? labelsOf(question) : [];
  const isChoice = (value: string): boolean => choices.map(foldCase).includes(foldCase(value));
  const others = [...counts.values()].map(({ value }) => value).filter((each) => !isChoice(each));
  return [...choices, ...others].map((label) => ({
    label,
    count: counts.get(foldCase(label))?.count ?? 0,
    query: termForAnswer(question, source, label),
  }));
}

/** People's resolved answers come first, and then each judge's. A chart without a record is left out. */
export async function chartsOfQuestion(
  store: Store,
  counter: Counter,
  question: Question,
): Promise<Chart[]> {
  const chartOf = async (id: string, title: string, source: AnswerSource): Promise<Chart> => {
    const bars = await barsOf(counter, question, source);
    return { id, title, bars: bars.slice(0, MOST_BARS), omitted: bars.slice(MOST_BARS).length };
  };
  const field = fieldOfQuestion(question.id);
  const ofPeople = await chartOf(field, question.label, { role: 'resolved' });
  const split = await barOf(counter, NO_MAJORITY, `${field}.by:* -${field}:*`);
  if (split.count > 0) ofPeople.bars.push(split);
  const charts = [ofPeople];
  for (const name of store.rubricAnswers.judges(askedAs(question))) {
    const title = `${question.label}, by the judge ${name}`;
    charts.push(await chartOf(`${field} ${name}`, title, { role: 'judge', name }));
  }
  return charts.filter(({ bars }) => bars.some(({ count }) => count > 0));
}
