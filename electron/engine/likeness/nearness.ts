// Says when two rows are nearly the same. It is exact, and sketches only choose whom to ask about.
import type { ComparedPrompt, ComparedRow } from './compared-rows.ts';
import { hasAddedWord, hasReplacedWord, isPartOf } from './word-edits.ts';
import { countShared } from './wording.ts';

/** This is the share of word pairs in common. Runs of five would miss a one-word edit in a short line. */
const NEAR = 0.7;
/** Prompts with less than this in common ask different things, however long an answer they share. */
const RELATED = 0.25;
/** An answer of fewer words, such as a label, may well be given to unrelated prompts. */
const LONG_ANSWER = 20;
/** In an answer of fewer words, one word can be all that its question asked for. */
const BRIEF_ANSWER = 50;
/** This many pairs in a row cover three words, which is more than an edit. */
const OWN_STRETCH = 4;

interface Overlap {
  shared: number;
  differing: number;
}

function overlapOf(one: Int32Array, other: Int32Array): Overlap {
  const shared = countShared(one, other);
  return { shared, differing: one.length + other.length - 2 * shared };
}

/** A template or a system prompt counts where it differs, and not where it is shared. */
function ownOverlapOf(one: ComparedPrompt, other: ComparedPrompt): Overlap {
  const { differing } = overlapOf(one.pairs, other.pairs);
  return { shared: countShared(one.ownPairs, other.ownPairs), differing };
}

function shareOf(...overlaps: Overlap[]): number {
  const shared = overlaps.reduce((sum, each) => sum + each.shared, 0);
  const differing = overlaps.reduce((sum, each) => sum + each.differing, 0);
  return differing === 0 ? 1 : shared / (shared + differing);
}

/** Counts the numbers and signs of one that the other has something else in place of. */
function countReplaced(one: Int32Array, other: Int32Array): number {
  return Math.min(one.length, other.length) - countShared(one.toSorted(), other.toSorted());
}

/** One may lack some of the other's numbers and signs, but not have others, nor another order. */
const agreeInSigns = (one: Int32Array, other: Int32Array): boolean =>
  isPartOf(one, other) || isPartOf(other, one);

/** Tells whether a word in the answer changes with one in the question, as MAX does with "highest". */
function answerFollowsQuestion(one: ComparedRow, other: ComparedRow): boolean {
  if (Math.min(one.answer.length, other.answer.length) >= BRIEF_ANSWER) return false;
  return (
    hasReplacedWord(one.prompt.question, other.prompt.question) &&
    (hasReplacedWord(one.answer, other.answer) ||
      hasAddedWord(one.answer, other.answer) ||
      hasAddedWord(other.answer, one.answer))
  );
}

function hasOwnStretch({ question }: ComparedPrompt, other: ComparedPrompt): boolean {
  const theirs = new Set(other.question.pairs);
  let length = 0;
  return question.pairs.some((pair) => {
    length = theirs.has(pair) ? 0 : length + 1;
    return length >= OWN_STRETCH;
  });
}

/** Tells whether they have one system prompt, and their questions differ in a word or two at a time. */
function differByEdits(one: ComparedPrompt, other: ComparedPrompt): boolean {
  return one.system === other.system && !hasOwnStretch(one, other) && !hasOwnStretch(other, one);
}

export const isLong = ({ answer }: ComparedRow): boolean => answer.length >= LONG_ANSWER;

/** An answer that is nearly the same as a short one may itself be a little longer. */
export const mayMatchShort = ({ answer }: ComparedRow): boolean =>
  answer.length < LONG_ANSWER / NEAR;

export function shareOfAnswers(one: ComparedRow, other: ComparedRow): number {
  return shareOf(overlapOf(one.answer.pairs, other.answer.pairs));
}

/** A short answer vouches for nothing, so two questions about one long passage must not pass. */
function askTheSame(one: ComparedPrompt, other: ComparedPrompt): boolean {
  return (
    shareOf(ownOverlapOf(one, other)) >= NEAR &&
    agreeInSigns(one.signs, other.signs) &&
    !(hasOwnStretch(one, other) && hasOwnStretch(other, one))
  );
}

/** Tells whether one of the two teaches nothing that the other does not. */
export function areNearDuplicates(one: ComparedRow, other: ComparedRow): boolean {
  if (one.answer.length === 0 || one.prompt.pictures !== other.prompt.pictures) return false;
  const answers = overlapOf(one.answer.pairs, other.answer.pairs);
  if (shareOf(answers) < NEAR || !agreeInSigns(one.answer.signs, other.answer.signs)) return false;
  if (answerFollowsQuestion(one, other)) return false;
  if (!isLong(one) || !isLong(other)) return askTheSame(one.prompt, other.prompt);
  if (shareOf(overlapOf(one.prompt.pairs, other.prompt.pairs)) < RELATED) return false;
  return (
    shareOf(answers, ownOverlapOf(one.prompt, other.prompt)) >= NEAR ||
    differByEdits(one.prompt, other.prompt)
  );
}

/**
 * Tells whether training on one would give the other away, as near-duplicates always do. What a short
 * answer says plays no part, so that no label has a say in a row's split. Workings that differ in
 * several numbers are one template, and not one answer.
 */
export function wouldLeak(one: ComparedRow, other: ComparedRow): boolean {
  const shareLongAnswer =
    isLong(one) &&
    isLong(other) &&
    shareOfAnswers(one, other) >= NEAR &&
    countReplaced(one.answer.signs, other.answer.signs) < 2;
  if (shareLongAnswer) return true;
  if (one.prompt.pairs.length === 0) return areNearDuplicates(one, other);
  return (
    one.prompt.pictures === other.prompt.pictures &&
    shareOf(ownOverlapOf(one.prompt, other.prompt)) >= NEAR &&
    ([one, other].every(mayMatchShort) || differByEdits(one.prompt, other.prompt))
  );
}
