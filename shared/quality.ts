// A statement of quality, and its words in the card, the window and the command line.
import { mostFaultyUndrawn, type SampleCounts } from './fault-bound.ts';
import { termFor } from './query/parse.ts';
import { countOf, formatNumber, quote } from './wording.ts';

/** These are the counts that the manifest holds. The last two are of the export's rows. */
interface Quality extends SampleCounts {
  unread: number;
  atMostFaulty: number;
}

export interface QualityStatement {
  counts: Quality;
  sample: string;
  seed: number;
  /** Counts this sample, and every other that was drawn from some of the same records. */
  samplesDrawn: number;
}

/** Says how far a sample is on its way to a statement. */
export interface SampleProgress extends SampleCounts {
  size: number;
  /** Says why no statement can be made from it, however much of it is read. */
  obstacle?: string;
}

export const populationQuery = (sample: string): string => termFor('population', sample);

/** Finds the records that an export can hold beside a statement from this sample. */
export const coveredQuery = (sample: string): string =>
  `is:read OR (${populationQuery(sample)} status:accepted*)`;

/** A bound is rounded up, so that it stays true. */
const percentAtMost = (count: number, of: number): string =>
  `${Math.ceil((1000 * count) / of) / 10}%`;

function describeSamplesDrawn(count: number): string {
  if (count === 1) return '1 sample was drawn from this population.';
  return `${formatNumber(count)} samples were drawn from this population or a part of it, deleted ones included. If this one was chosen for its result, the confidence is lower.`;
}

/** The first sentence is the statement, and the others say how to take it. */
export function describeQuality(statement: QualityStatement): string[] {
  const { population, read, faulty, unread, atMostFaulty } = statement.counts;
  const found = `Of ${countOf(population, 'row')}, ${countOf(read, 'was', 'were')} drawn at random and read, and ${countOf(faulty, 'was', 'were')} faulty`;
  return [
    unread === 0
      ? `${found}. This export has no unread row.`
      : `${found}, so with 95% confidence at most ${formatNumber(atMostFaulty)} of the ${countOf(unread, 'unread row')} in this export (${percentAtMost(atMostFaulty, unread)}) ${atMostFaulty === 1 ? 'is' : 'are'} faulty.`,
    `The sample is ${quote(statement.sample)}, with the seed ${statement.seed}. ${describeSamplesDrawn(statement.samplesDrawn)}`,
    'A drawn row is faulty if it was ever turned down, flagged, corrected or repaired, or has changed or gone since the draw.',
    "The bound is the exact one-sided hypergeometric one. It covers the luck of the draw, and not a reviewer's misses.",
  ];
}

/** Until the whole sample is read, the bound is only what it would be at best. */
export function describeOutlook({ population, size, read, faulty }: SampleProgress): string {
  const rest = population - size;
  const found = `${formatNumber(read)} of ${formatNumber(size)} read, ${formatNumber(faulty)} faulty.`;
  if (rest === 0) return `${found} The sample is the whole population.`;
  const most = mostFaultyUndrawn({ population, read: size, faulty });
  const bound = `at most ${formatNumber(most)} faulty among the other ${formatNumber(rest)} (${percentAtMost(most, rest)})`;
  return read < size
    ? `${found} If no further fault turns up, the bound will be ${bound}.`
    : `${found} With 95% confidence, the bound is ${bound}.`;
}
