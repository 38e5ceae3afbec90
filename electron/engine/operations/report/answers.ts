// The report's columns about rubrics: one for each question, and a last one with every answer.
import { describeAnswer, type ShownAnswer } from '#shared/rubrics/answers.ts';
import { fieldOfQuestion, type Question, RUBRIC_KIND } from '#shared/rubrics/rubric.ts';
import { answerValues } from '../../export/answer-columns.ts';
import { ReviewContext } from '../../review/context.ts';
import type { RubricsInUse } from '../../rubrics/applying.ts';
import { rubricsOfRecord } from '../../rubrics/record-rubrics.ts';
import type { Store } from '../../store/store.ts';
import { OF_CORRECTION, type ReportedAnswers } from './rows.ts';

export const ALL_ANSWERS = 'rubric_answers';

/** Answers outlast their rubric, so the report has their last column even when no question is left. */
export function questionsToReport(store: Store, { rubrics }: RubricsInUse): Question[] | undefined {
  const hasHadRubric = store.records.ofKind(RUBRIC_KIND).length > 0 || store.rubricAnswers.hasAny();
  return hasHadRubric ? rubrics.questions : undefined;
}

/** Tells whether these are the names of a report's columns, with none that a user has added. */
export function areReportColumns(names: string[], usual: string[]): boolean {
  const added = names.slice(usual.length);
  const more = OF_CORRECTION.every((name, at) => added[at] === name)
    ? added.slice(OF_CORRECTION.length)
    : added;
  const areOfRubrics =
    more.at(-1) === ALL_ANSWERS &&
    more.slice(0, -1).every((name) => name.startsWith(fieldOfQuestion('')));
  return (
    names.slice(0, usual.length).join() === usual.join() && (more.length === 0 || areOfRubrics)
  );
}

function lineOf(answer: ShownAnswer): string {
  const { question, role, name, outdated } = answer;
  const who = role === 'person' ? name : `${name} (${role})`;
  return `${question}, by ${who}: ${describeAnswer(answer)}${outdated ? ` [${outdated}]` : ''}`;
}

export function answersToReport(store: Store, key: number, inUse: RubricsInUse): ReportedAnswers {
  const context = store.reviewStates.get(key) && new ReviewContext(store, store.records.get(key));
  // Finding the rubrics that apply takes a query for each, so a record without answers skips that.
  const isAnswered = context?.entries.some(({ type }) => type === 'rubric-answer');
  const rubrics = context && isAnswered ? rubricsOfRecord(context, inUse) : undefined;
  return {
    resolved: answerValues(store, key, inUse.rubrics.questions),
    all: rubrics?.questions.flatMap(({ answers }) => answers.map(lineOf)) ?? [],
  };
}
