// The overview's charts of the answers to rubric questions.
import type { Selection } from '#shared/queue.ts';
import type { Bar, Chart } from '#shared/queues.ts';
import { askedAs, NO_MAJORITY } from '#shared/rubrics/answers.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { fieldOfQuestion, type Question } from '#shared/rubrics/rubric.ts';
import type { Job } from '../job.ts';
import {
  type AnswerSource,
  labelsOf,
  rowsOfSource,
  termForAnswer,
} from '../store/question-fields.ts';
import type { Workspace } from '../workspace.ts';
import { countRecords } from './browse.ts';
import { countByValue, foldCase, narrowed } from './counting.ts';

/** With more choices than this, only those that somebody gave get a bar, and the commonest come first. */
const MOST_BARS = 12;

class QuestionCharts {
  readonly #workspace: Workspace;
  readonly #selection: Selection;
  readonly #job: Job;

  constructor(workspace: Workspace, selection: Selection, job: Job) {
    this.#workspace = workspace;
    this.#selection = selection;
    this.#job = job;
  }

  /** People's resolved answers come first, and then each judge's. */
  async of(question: Question): Promise<Chart[]> {
    const { id, label } = question;
    const field = fieldOfQuestion(id);
    const ofPeople = await this.#chart(question, { role: 'resolved' }, field, label);
    const split = await this.#bar(NO_MAJORITY, `${field}.by:* -${field}:*`);
    const charts = [split.count > 0 ? { ...ofPeople, bars: [...ofPeople.bars, split] } : ofPeople];
    for (const name of this.#workspace.store.rubricAnswers.judges(askedAs(question))) {
      const title = `${label}, by the judge ${name}`;
      charts.push(await this.#chart(question, { role: 'judge', name }, `${field} ${name}`, title));
    }
    return charts.filter(({ bars }) => bars.some(({ count }) => count > 0));
  }

  async #chart(
    question: Question,
    source: AnswerSource,
    id: string,
    title: string,
  ): Promise<Chart> {
    const bars = typeOf(question).comparison
      ? await this.#barsByAnswer(question, source)
      : [await this.#bar('Answered', termForAnswer(question, source))];
    const omitted = Math.max(0, bars.length - MOST_BARS);
    return { id, title, bars: bars.slice(0, MOST_BARS), omitted };
  }

  async #bar(label: string, query: string): Promise<Bar> {
    const selection = narrowed(this.#selection, query);
    const count = await countRecords(this.#workspace, selection, { job: this.#job });
    return { label, query, count };
  }

  async #barsByAnswer(question: Question, source: AnswerSource): Promise<Bar[]> {
    const rows = rowsOfSource(question, source);
    const counts = await countByValue(this.#workspace, this.#selection, rows, this.#job);
    const choices = labelsOf(question).length <= MOST_BARS ? labelsOf(question) : [];
    const isChoice = (value: string): boolean => choices.map(foldCase).includes(foldCase(value));
    const others = [...counts.values()].map(({ value }) => value).filter((each) => !isChoice(each));
    return [...choices, ...others].map((label) => ({
      label,
      count: counts.get(foldCase(label))?.count ?? 0,
      query: termForAnswer(question, source, label),
    }));
  }
}

/** A question gets a chart once one of the records has an answer to it. */
export async function questionCharts(
  workspace: Workspace,
  selection: Selection,
  job: Job,
): Promise<Chart[]> {
  const maker = new QuestionCharts(workspace, selection, job);
  const charts: Chart[] = [];
  for (const question of workspace.catalogue.questions) charts.push(...(await maker.of(question)));
  return charts;
}
