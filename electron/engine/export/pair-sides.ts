// In a format of labelled answers, a pair gives a row for each of its sides.

import { asPair } from '../conversation/shapes/pairs.ts';
import { sidesOf } from '../conversation/sides.ts';
import { ScratchMap } from '../files/scratch.ts';
import type { Job } from '../job.ts';
import { digestOf } from '../review/binding.ts';
import { visibleText } from '../review/visible-text.ts';
import { VERBATIM } from '../training-format.ts';
import type { ArrangedRecords, LabelledSides } from './arranged-records.ts';
import type { Candidate } from './candidates.ts';
import { reasonFor } from './reasons.ts';

const SIDES = ['chosen', 'rejected'] as const;

export function sideDigestsOf({ promptDigest, example }: Candidate): LabelledSides {
  return {
    chosen: digestOf(promptDigest + visibleText(example.completion)),
    rejected: digestOf(promptDigest + visibleText(example.rejected ?? '')),
  };
}

/**
 * An answer that is in several pairs gives one row. One that is chosen here and rejected there lies
 * between two others, and so is neither good nor bad.
 */
export async function labelSides(entries: ArrangedRecords, job: Job): Promise<void> {
  using uses = new ScratchMap<string, (typeof SIDES)[number] | 'both' | 'taken'>();
  await job.each(entries.included(), ({ sides }) => {
    for (const side of SIDES) {
      const digest = sides?.[side] ?? '';
      uses.set(digest, (uses.get(digest) ?? side) === side ? side : 'both');
    }
  });
  await job.each(entries.included(), (entry) => {
    const left = SIDES.filter((side) => uses.get(entry.sides?.[side] ?? '') === side);
    for (const side of left) uses.set(entry.sides?.[side] ?? '', 'taken');
    const sides = Object.fromEntries(left.map((side) => [side, entry.sides?.[side]]));
    entries.save({
      ...entry,
      sides,
      exclusion: left.length === 0 ? reasonFor('no-side') : undefined,
    });
  });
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
