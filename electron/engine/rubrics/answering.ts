// Checks what a reviewer answers, and that an acceptance has the answers that its rubrics require.
import { WinnowError } from '#shared/errors.ts';
import type { Json } from '#shared/json/value.ts';
import { isAccepted, type ReviewChange } from '#shared/review.ts';
import {
  askedAs,
  describeAnswer,
  isAskedAlike,
  isFrom,
  whyOutdated,
} from '#shared/rubrics/answers.ts';
import { typeOf } from '#shared/rubrics/question-types/index.ts';
import { describeFault, type Question } from '#shared/rubrics/rubric.ts';
import { personOf } from '#shared/team.ts';
import { likelyMeant, listOf, quote, shorten } from '#shared/wording.ts';
import type { Stamp } from '../records/revisions.ts';
import { isBlindTo } from '../review/blind-review.ts';
import type { ReviewContext } from '../review/context.ts';
import { answerEntries, standingAnswers, storeAnswers } from '../review/rubric-answers.ts';
import { questionsOf, type RubricsInUse } from './applying.ts';
import { askableIn } from './askable.ts';

const SUMMARY_LENGTH = 80;

export function questionNamed({ rubrics, faults }: RubricsInUse, id: string): Question {
  const question = rubrics.question(id);
  if (question) return question;
  const ids = rubrics.questions.map((each) => each.id);
  const likely = likelyMeant(id, ids);
  const known = ids.length > 0 ? `Use ${listOf(ids, 'or')}.` : 'Import a *.rubric.json file first.';
  throw new WinnowError(
    'usage',
    `No rubric has the question ${quote(id)}. ${likely ? `Did you mean "${likely}"?` : known}`,
    { details: faults.map(describeFault) },
  );
}

export const isNoAnswer = (given: Json | undefined): boolean =>
  given === undefined || given === null || (typeof given === 'string' && given.trim() === '');

/** Gives the answer as it is stored, or throws a refusal that names the allowed values. */
export function readAnswer(
  context: ReviewContext,
  question: Question,
  given: Json,
  standing?: Json,
): Json {
  const type = typeOf(question);
  const record = askableIn(context);
  const value = type.read(given, question, record, standing);
  if (value !== undefined) return value;
  const written = quote(typeof given === 'string' ? given : JSON.stringify(given));
  const why = type.whyUnfit?.(given, question, record, standing);
  throw new WinnowError(
    'refused',
    `${written} is no answer to ${quote(question.id)}. Give ${type.allowed(question, record)}.`,
    { details: why ? [why] : [] },
  );
}

/** A ranking is not asked of a record with one answer. */
export const canBeAsked = (context: ReviewContext, question: Question): boolean =>
  typeOf(question).control !== 'order' || askableIn(context).answerNames().length > 1;

export function questionsAskedOf(context: ReviewContext, inUse: RubricsInUse): Question[] {
  const questions = questionsOf(inUse.applyingTo(context.record.key));
  return questions.filter((question) => canBeAsked(context, question));
}

function checkIsAsked(context: ReviewContext, inUse: RubricsInUse, { id }: Question): void {
  if (questionsOf(inUse.applyingTo(context.record.key)).some((each) => each.id === id)) return;
  const queries = inUse.rubrics.all
    .filter(({ questions }) => questions.some((each) => each.id === id))
    .map(({ appliesTo }) => quote(appliesTo));
  throw new WinnowError(
    'refused',
    `${quote(id)} is not asked of this record. Its rubric applies to ${listOf(queries)}.`,
    { details: inUse.faults.map(describeFault) },
  );
}

/** A judge's answer does not count, and under blind review neither does a teammate's. */
function unanswered(context: ReviewContext, inUse: RubricsInUse, author: string): Question[] {
  const required = questionsAskedOf(context, inUse).filter((question) => question.required);
  if (required.length === 0) return [];
  const isBlind = isBlindTo(context.store, context.record.key, author);
  const answers = standingAnswers(context).filter(
    ({ role, name }) => role !== 'judge' && (!isBlind || personOf(name) === personOf(author)),
  );
  return required.filter(
    (question) =>
      !answers.some((each) => each.question === question.id && !whyOutdated(each, question)),
  );
}

/** It is asked when somebody accepts, so a question that is added later undoes no verdict. */
export function checkRequiredAnswers(
  context: ReviewContext,
  inUse: RubricsInUse,
  author: string,
): void {
  const missing = unanswered(context, inUse, author);
  if (missing.length === 0) return;
  const labels = missing.map(({ label }) => quote(label));
  const details = missing.map(
    (question) => `${question.id}: ${typeOf(question).allowed(question, askableIn(context))}`,
  );
  throw new WinnowError(
    'refused',
    `Answer ${listOf(labels)} before you accept this record. Its rubric requires that.`,
    { details, unanswered: missing.map(({ id }) => id) },
  );
}

function checkMayGo(
  context: ReviewContext,
  inUse: RubricsInUse,
  { id, label }: Question,
  author: string,
): void {
  const { status, audit, isBulk } = context.resolution;
  const wasRead = isAccepted(status) && audit === 'here' && !isBulk;
  if (wasRead && unanswered(context, inUse, author).some((each) => each.id === id))
    throw new WinnowError(
      'refused',
      `${quote(label)} is required, and this record is accepted. Give another answer, or withdraw the verdict first.`,
    );
}

/** Words an answer for the record's history. Null is one that is taken back. */
export function inBrief({ label, type }: Question, value: Json): string {
  const said = value === null ? 'answer withdrawn' : describeAnswer({ type, value });
  return `${label}: ${shorten(said.replace(/\s+/g, ' '), SUMMARY_LENGTH)}`;
}

/** Enters a reviewer's answers. Gives the ids of their entries, and a few words on each. */
export function enterAnswers(
  context: ReviewContext,
  inUse: RubricsInUse,
  {
    answers = [],
    status,
    isRuling,
  }: Pick<ReviewChange, 'answers' | 'status'> & { isRuling?: boolean },
  stamp: Stamp,
): { ids: string[]; parts: string[] } {
  const isBlind = answers.length > 0 && isBlindTo(context.store, context.record.key, stamp.author);
  const answerer = { role: isRuling ? 'ruling' : 'person', name: stamp.author, isBlind } as const;
  const ids: string[] = [];
  const parts: string[] = [];
  for (const { question: id, value: given } of answers) {
    const question = questionNamed(inUse, id);
    const standing = standingAnswers(context).find(
      (each) => isAskedAlike(each, askedAs(question)) && isFrom(each, answerer),
    );
    const value = isNoAnswer(given) ? null : readAnswer(context, question, given, standing?.value);
    if (value !== null) checkIsAsked(context, inUse, question);
    const made = context.enter(answerEntries(context, askedAs(question), value, answerer), stamp);
    // A rubric may apply by the answer to an earlier question.
    storeAnswers(context);
    if (value === null && made.length > 0 && !status)
      checkMayGo(context, inUse, question, stamp.author);
    ids.push(...made);
    parts.push(inBrief(question, value));
  }
  return { ids, parts };
}
