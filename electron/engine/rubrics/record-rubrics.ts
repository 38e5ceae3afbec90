// A record's rubrics with their answers, as its screen and `show` have them.
import {
  type AnsweredQuestion,
  askedAs,
  isAskedAlike,
  isFrom,
  type RecordRubrics,
  resolvedAnswer,
  type ShownAnswer,
  whyOutdated,
} from '#shared/rubrics/answers.ts';
import type { Question } from '#shared/rubrics/rubric.ts';
import type { ReviewContext } from '../review/context.ts';
import { answersOnOtherVersions, standingAnswers } from '../review/rubric-answers.ts';
import { questionsAskedOf } from './answering.ts';
import type { RubricsInUse } from './applying.ts';
import { askableIn } from './askable.ts';

const ON_OTHER_VERSION = "It was given before the prompt or the model's answer changed.";

function answered(
  id: string,
  question: Question | undefined,
  standing: ShownAnswer[],
  earlier: ShownAnswer[],
): Omit<AnsweredQuestion, 'isAsked'> {
  const present = standing.filter((each) => question && isAskedAlike(each, askedAs(question)));
  const all = [
    ...earlier.map((each) => ({ ...each, outdated: ON_OTHER_VERSION })),
    ...standing.map((each) => ({ ...each, outdated: whyOutdated(each, question) })),
  ];
  // Somebody who has answered again needs no reminder of what they said before.
  const answers = all.filter(
    (each) => !each.outdated || !all.some((other) => !other.outdated && isFrom(other, each)),
  );
  return { id, question, answers, resolved: resolvedAnswer(present) };
}

/** Gives nothing for a record that no rubric concerns. */
export function rubricsOfRecord(
  context: ReviewContext,
  inUse: RubricsInUse,
): RecordRubrics | undefined {
  if (!context.kind.review) return undefined;
  const asked = questionsAskedOf(context, inUse);
  const standing = context.reviewState ? standingAnswers(context) : [];
  const earlier = context.reviewState ? answersOnOtherVersions(context) : [];
  const ids = new Set([
    ...asked.map(({ id }) => id),
    ...[...standing, ...earlier].map(({ question }) => question),
  ]);
  if (ids.size + inUse.faults.length === 0) return undefined;
  const questions = [...ids].map((id) => {
    const asAsked = asked.find((each) => each.id === id);
    const question = asAsked ?? inUse.rubrics.questions.find((each) => each.id === id);
    const toIt = (answers: ShownAnswer[]): ShownAnswer[] =>
      answers.filter((each) => each.question === id);
    return {
      ...answered(id, question, toIt(standing), toIt(earlier)),
      isAsked: asAsked !== undefined,
    };
  });
  return {
    rubrics: inUse
      .applyingTo(context.record.key)
      .map(({ key, name, guidelines }) => ({ key, name, guidelines })),
    questions,
    answerNames: askableIn(context).answerNames(),
    faults: inUse.faults,
  };
}
