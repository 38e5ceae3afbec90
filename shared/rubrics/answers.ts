// What people and judges have answered to the questions of rubrics.

import type { Json } from '../json/value.ts';
import { personOf } from '../team.ts';
import { listOf, quote } from '../wording.ts';
import { typeOf } from './question-types/index.ts';
import type { Question, Rubric, RubricFault } from './rubric.ts';

/** Says how a question was asked. An answer keeps it, so that no edit to a rubric changes its meaning. */
export interface Asked {
  question: string;
  type: string;
  /** It is empty for a type that has no scale. */
  scale: string;
}

/** A person answers for themselves, or gives a ruling. A judge is a model or a program. */
export type AnswerRole = 'person' | 'ruling' | 'judge';

export interface RubricAnswer extends Asked {
  role: AnswerRole;
  /** Names the person or the judge. */
  name: string;
  value: Json;
  isBlind: boolean;
}

export interface ShownAnswer extends RubricAnswer {
  at: string;
  /** It was taken from this column. */
  column?: string;
  /** Says why it does not fit the question or the record as they are now. */
  outdated?: string;
}

export interface AnsweredQuestion {
  id: string;
  /** It is absent if no rubric has the question any more. */
  question?: Question;
  /** A rubric that applies to the record has it. Otherwise it is here only for its answers. */
  isAsked: boolean;
  answers: ShownAnswer[];
  /** This is the people's answer: the ruling, or else the majority's. */
  resolved?: Json;
}

/** Holds all that a record's screen shows of rubrics. */
export interface RecordRubrics {
  /** These apply to the record. */
  rubrics: Pick<Rubric, 'key' | 'name' | 'guidelines'>[];
  questions: AnsweredQuestion[];
  /** Names the answers that a ranking puts in order. */
  answerNames: string[];
  faults: RubricFault[];
}

export function askedAs(question: Question): Asked {
  const { id, type } = question;
  return { question: id, type, scale: typeOf(question).scale?.(question) ?? '' };
}

export const isAskedAlike = (one: Asked, other: Asked): boolean =>
  one.question === other.question && one.type === other.type && one.scale === other.scale;

type Who = Pick<RubricAnswer, 'role' | 'name'>;

/** There is one ruling, whoever gave it. */
export const isFrom = (answer: Who, { role, name }: Who): boolean =>
  answer.role === role && (role === 'ruling' || personOf(answer.name) === personOf(name));

export const describeAnswer = (answer: Pick<RubricAnswer, 'type' | 'value'>): string =>
  typeOf(answer).describe(answer.value);

/** An answer without terms, such as none of several choices, is found and counted by this word. */
export const NO_TERMS = 'none';
export const NO_MAJORITY = 'No majority';

/** Gives all of an answer's terms as one text. Two answers agree where this is the same. */
export const wholeOf = (terms: string[]): string =>
  [...new Set(terms)].sort().join('; ') || NO_TERMS;

/** Gives the options that an answer uses, and that its question no longer has. */
function goneOptions(value: Json, question: Question): string[] {
  const { options } = question;
  if (!options) return [];
  return typeOf(question)
    .terms(value)
    .filter((option) => !options.includes(option));
}

/** Says why an answer does not fit the question as it is asked now, if it does not. */
export function whyOutdated(
  answer: Asked & { value: Json },
  question: Question | undefined,
): string | undefined {
  if (!question) return 'No rubric has this question any more.';
  if (!isAskedAlike(answer, askedAs(question))) {
    const how = `${typeOf(answer).label.toLowerCase()} ${answer.scale}`.trim();
    return `It was given while the question was of another type or scale: ${how}.`;
  }
  const gone = goneOptions(answer.value, question);
  if (gone.length === 0) return undefined;
  return `The rubric no longer has ${listOf(gone.map(quote), 'or')}.`;
}

/** Gives the people's one answer. `answers` are to one question that was asked in one way, oldest first. */
export function resolvedAnswer(answers: RubricAnswer[]): Json | undefined {
  const ruling = answers.findLast(({ role }) => role === 'ruling');
  const ofPeople = ruling ? [ruling] : answers.filter(({ role }) => role === 'person');
  const [first] = ofPeople;
  if (!first) return undefined;
  const { combine } = typeOf(first);
  if (combine) return combine(ofPeople);
  const groups = Map.groupBy(ofPeople, ({ value }) => JSON.stringify(value)).values();
  return groups.find((group) => group.length > ofPeople.length / 2)?.[0]?.value;
}
