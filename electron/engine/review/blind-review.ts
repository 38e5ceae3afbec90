// What one reviewer sees of a record's review, which is also what their next change starts from.

import type { JsonObject } from '#shared/json/value.ts';
import type { Review } from '#shared/review.ts';
import { isFrom, type RecordRubrics } from '#shared/rubrics/answers.ts';
import { personOf } from '#shared/team.ts';
import type { Kind } from '../kind.ts';
import type { Store } from '../store/store.ts';
import type { ReviewContext } from './context.ts';
import { ofType } from './entry.ts';
import type { Judgment } from './judgments.ts';
import { withAuthors } from './note-authors.ts';
import { type RemarkField, standingRemarks } from './remarks.ts';

export const BLIND_SETTING = 'blind';

/** Earlier verdicts are hidden until the reviewer's own is in. */
export function isBlindTo(store: Store, key: number, reviewer: string): boolean {
  const isAmong = (names: string[]): boolean => names.map(personOf).includes(personOf(reviewer));
  const isAsked =
    store.setting(BLIND_SETTING) === 'on' ||
    (store.reviewStates.get(key)?.isBlind === 1 && isAmong(store.verdicts.assigned(key)));
  return isAsked && !isAmong(store.verdicts.reviewersOf(key));
}

export function withoutReviewFields({ review }: Kind, value: JsonObject): JsonObject {
  const reviewKeys = review?.reviewKeys ?? [];
  return Object.fromEntries(Object.entries(value).filter(([key]) => !reviewKeys.includes(key)));
}

export const isBy = ({ verdict }: Judgment, reviewer: string): boolean =>
  verdict !== undefined && personOf(verdict.reviewer) === personOf(reviewer);

export function remarksBy(context: ReviewContext, reviewer: string, field: RemarkField): string[] {
  const remarks = ofType(context.entries, 'remark').filter((each) => each.field === field);
  const own = standingRemarks(remarks).filter(
    (each) => personOf(each.reviewer) === personOf(reviewer),
  );
  return [...new Set(own.map(({ text }) => text))];
}

/** A reviewer who has ticked the checklist sees their own ticks, and not those of their teammates. */
export function flagsSeenBy(context: ReviewContext, reviewer: string, isBlind: boolean): string[] {
  const { judgments, flags } = context.resolution;
  const isPresent = ({ verdict }: Judgment): boolean => verdict?.judged === context.binding.judged;
  const own = judgments.filter((each) => each.flags !== null && isBy(each, reviewer));
  if (!isBlind && !own.some(isPresent)) return flags;
  const carried = isBlind ? [] : judgments.filter((each) => !isPresent(each));
  return [...new Set([...own, ...carried].flatMap((each) => each.flags ?? []))].sort();
}

export function reviewSeenBy(context: ReviewContext, reviewer: string): Review {
  const { review, store, record } = context;
  const isBlind = isBlindTo(store, record.key, reviewer);
  const seen = flagsSeenBy(context, reviewer, isBlind);
  const flags = review.flags.filter((flag) => seen.includes(flag));
  const notes = withAuthors(context, review.notes);
  if (!isBlind) return { ...review, flags, notes };
  const ownNotes = remarksBy(context, reviewer, 'note');
  return {
    ...review,
    status: 'draft',
    reviewer: '',
    isBulk: undefined,
    isWithheld: undefined,
    flags,
    labels: remarksBy(context, reviewer, 'label'),
    notes: notes
      .filter(({ text }) => ownNotes.includes(text))
      .map((note) => ({ ...note, author: reviewer })),
    // The verdict will be about the corrected text, so only its author is hidden.
    correction: review.correction && { ...review.correction, reviewer: '' },
  };
}

/** Under blind review a reviewer sees their own answers alone, and no judge's. */
export function withOwnAnswersOnly(rubrics: RecordRubrics, reviewer: string): RecordRubrics {
  const questions = rubrics.questions
    .map((each) => ({
      ...each,
      answers: each.answers.filter((answer) => isFrom(answer, { role: 'person', name: reviewer })),
      resolved: undefined,
    }))
    .filter(({ isAsked, answers }) => isAsked || answers.length > 0);
  return { ...rubrics, questions };
}
