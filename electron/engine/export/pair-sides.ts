// In a format of labelled answers, a pair gives a row for each of its sides.

import { withoutSpacing } from '#shared/text.ts';
import { asPair } from '../conversation/shapes/pairs.ts';
import { sidesOf } from '../conversation/sides.ts';
import { digestOf } from '../review/binding.ts';
import { VERBATIM } from '../training-format.ts';
import type { ArrangedRecord } from './arrangement.ts';
import type { Candidate } from './candidates.ts';
import { reasonFor } from './reasons.ts';

/** Holds the digest of the prompt and the answer of each side that gives a row. */
export type LabelledSides = Partial<Record<'chosen' | 'rejected', string>>;

const SIDES = ['chosen', 'rejected'] as const;

export function sideDigestsOf({ promptDigest, example }: Candidate): LabelledSides {
  return {
    chosen: digestOf(promptDigest + withoutSpacing(example.completion)),
    rejected: digestOf(promptDigest + withoutSpacing(example.rejected ?? '')),
  };
}

/**
 * An answer that is in several pairs gives one row. One that is chosen here and rejected there lies
 * between two others, and so is neither good nor bad.
 */
export function labelSides(entries: ArrangedRecord[]): void {
  const digestsOf = (side: (typeof SIDES)[number]) =>
    new Set(entries.map(({ sides }) => sides?.[side]));
  const unusable = digestsOf('chosen').intersection(digestsOf('rejected'));
  for (const entry of entries) {
    const left = SIDES.filter((side) => !unusable.has(entry.sides?.[side]));
    for (const side of left) unusable.add(entry.sides?.[side]);
    entry.sides = Object.fromEntries(left.map((side) => [side, entry.sides?.[side]]));
    if (left.length === 0) entry.exclusion = reasonFor('no-side');
  }
}

/** Gives a pair as though its rejected side were its answer, and a bad one. */
export function rejectedSideOf(candidate: Candidate): Candidate {
  const { conversation, rejected: completion = '' } = candidate.example;
  if (!conversation) return candidate;
  const { prompt, answer, rejected } = sidesOf(conversation);
  const swapped = { ...conversation, ...asPair(prompt, rejected, answer) };
  // Only the chosen side is ever corrected.
  const asWritten = candidate.example.original ?? candidate.example;
  const metadata = { ...asWritten.metadata, completion_form: VERBATIM };
  const example = {
    ...asWritten,
    conversation: swapped,
    completion,
    rejected: undefined,
    metadata,
  };
  return { ...candidate, example, isGood: false, isRejectedSide: true };
}
