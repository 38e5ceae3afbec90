// The review of a format that has no fields for one. It is kept in the workspace, with each revision.
import { asText, asTexts, isObject, type JsonObject } from '#shared/json/value.ts';
import type { ReviewVocabulary } from '#shared/kinds.ts';
import type { Masks, Review } from '#shared/review.ts';
import type { ReviewFormat } from './format.ts';

export function parseStoredReview(storedReview = ''): Review {
  const { status, reviewer, flags, labels, notes, masks, correction }: JsonObject = storedReview
    ? JSON.parse(storedReview)
    : {};
  return {
    status: asText(status) || 'draft',
    reviewer: asText(reviewer),
    flags: asTexts(flags),
    labels: asTexts(labels),
    notes: asTexts(notes).map((text, index) => ({ pointer: `note ${index}`, text })),
    interventions: [],
    ...(isObject(masks) && { masks: masks as Masks }),
    ...(isObject(correction) && {
      correction: { text: asText(correction.text), reviewer: asText(correction.reviewer) },
    }),
  };
}

type StoredReview = Pick<
  Review,
  'status' | 'reviewer' | 'flags' | 'labels' | 'masks' | 'correction'
> & {
  notes: string[];
};

/** Gives the text that the workspace stores for a review, which is empty for a blank one. */
export function storedReviewText(review: StoredReview): string {
  const { status, reviewer, flags, labels, notes, masks, correction } = review;
  const isBlank =
    status === 'draft' && reviewer === '' && flags.length + labels.length + notes.length === 0;
  return isBlank && !masks && !correction
    ? ''
    : JSON.stringify({
        status,
        reviewer,
        flags: flags.toSorted(),
        labels,
        notes,
        masks,
        correction,
      });
}

/** A verdict on such a record never alters it. */
export function reviewInWorkspace(
  vocabulary: ReviewVocabulary,
  exchange?: ReviewFormat['exchange'],
): ReviewFormat {
  return {
    vocabulary,
    exchange,
    isStoredInWorkspace: true,
    reviewKeys: [],
    read: (_value, storedReview) => parseStoredReview(storedReview),
    edits: () => [],
    // Its prompt is part of the record.
    prompt: () => '',
  };
}
