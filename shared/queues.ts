// Describes a queue's completions, saved views, bulk actions, samples and overview.

import { z } from 'zod';
import { termFor } from './query/parse.ts';
import { selection, sortOrder } from './queue.ts';
import { reviewChange, STATUSES } from './review.ts';
import type { SignalCount } from './signals.ts';
import type { RecordGroup } from './training.ts';
import { countOf, describeCounts, formatNumber } from './wording.ts';

const name = z.string().trim().min(1).max(100);

export interface Completion {
  text: string;
  /** It would match this many records of the list. */
  count?: number;
}

export const savedView = z.strictObject({
  name,
  /** Names the list of the window in which it was saved. */
  section: z.string().optional(),
  selection,
  sort: sortOrder,
});
export type SavedView = z.infer<typeof savedView>;

/** Picks the records of a list that are in `only`, or else all but those in `except`. */
export const bulkTarget = z.strictObject({
  selection,
  only: z.array(z.int()).optional(),
  except: z.array(z.int()).optional(),
});
export type BulkTarget = z.infer<typeof bulkTarget>;

export const bulkChange = z.strictObject({
  status: z.enum(STATUSES).optional(),
  /** Flags can only be set. Clearing one lifts an objection, which takes reading. */
  flag: reviewChange.shape.flag,
  addLabels: z.array(z.string().trim().min(1)).optional(),
  removeLabel: z.string().optional(),
  addNote: reviewChange.shape.addNote,
});
export type BulkChange = z.infer<typeof bulkChange>;

export const split = z.strictObject({
  /** With none, the records are no longer assigned. */
  reviewers: z.array(name).max(100, 'Records are split among at most 100 reviewers'),
  /** This share of the records goes to several reviewers, and `copies` says to how many. */
  overlap: z.number().min(0).max(1),
  copies: z.int().min(2),
  seed: z.int(),
  isBlind: z.boolean(),
});
export type Split = z.infer<typeof split>;

/** Counts the records of a bulk acceptance by what an export will do with them. */
export interface BulkEligibility {
  gold: number;
  draft: number;
  none: number;
  /** Counts the gold and draft records that make the same row as another. */
  repeats: number;
  notGold: (RecordGroup & { tier: 'draft' | 'none' })[];
}

export const describeNotGold = ({ tier, text }: BulkEligibility['notGold'][number]): string =>
  `Accepted, but ${tier === 'draft' ? 'only a draft' : 'held back'}, because ${text}`;

function describeTiers(eligibility: BulkEligibility | undefined): string {
  const { gold = 0, draft = 0, none = 0, repeats = 0 } = eligibility ?? {};
  const tiers = Object.entries({ gold, draft, 'held back': none }).filter(([, count]) => count > 0);
  if (tiers.length === 0) return '';
  const repetition = repeats > 0 ? `, with ${countOf(repeats, 'duplicate')} among them` : '';
  return `. For export: ${describeCounts(Object.fromEntries(tiers))}${repetition}`;
}

export interface BulkReport {
  summary: string;
  changed: number;
  unchanged: number;
  /** An acceptance counts the signals of all the records that it was asked for. */
  signals?: SignalCount[];
  /** An acceptance has this, for the records that it did not refuse. */
  eligibility?: BulkEligibility;
  /** They are grouped by reason. `query` finds them all, and `records` are the first few. */
  refused: {
    reason: string;
    count: number;
    query: string;
    records: { key: number; id: string; detail?: string }[];
  }[];
}

export function describeBulk(report: BulkReport): string {
  const { summary, changed, unchanged, refused, eligibility } = report;
  const total = refused.reduce((sum, { count }) => sum + count, 0);
  const rest = [
    unchanged > 0 && `${formatNumber(unchanged)} had it already`,
    total > 0 && `${formatNumber(total)} refused`,
  ];
  const counts = [`${summary}: ${countOf(changed, 'record')}`, ...rest.filter(Boolean)];
  return counts.join(', ') + describeTiers(eligibility);
}

export const sampleRequest = z.strictObject({
  name,
  selection,
  size: z.int().min(1),
  /** Without one, the draw takes a seed that nobody could know beforehand. */
  seed: z.int().optional(),
  /** The values of this query field or column, or of `file`, are the strata. */
  by: z.string().optional(),
});
export type SampleRequest = z.infer<typeof sampleRequest>;

export interface SampleDesign extends SampleRequest {
  seed: number;
  kind: string;
  strata: { value: string; population: number; size: number }[];
}

/** An estimate is a share of the whole population, with its 95% confidence interval. */
export interface Estimate {
  rate: number;
  low: number;
  high: number;
}

export interface SampleReport extends SampleDesign {
  population: number;
  read: number;
  /** Counts those of the read records that were turned down or flagged, for any reason. */
  found: number;
  /** It is absent until a record has been read. */
  estimate?: Estimate;
  /** Says the same of leaks alone. It is absent for a kind that has none. */
  leaks?: { found: number; estimate?: Estimate };
}

export const sampleQuery = (sample: string): string => termFor('sample', sample);

export const percent = (share: number): string =>
  `${Number((100 * share).toFixed(share < 0.01 ? 2 : 1))}%`;

const describeLeaks = (found: number, { rate, low, high }: Estimate): string =>
  `${formatNumber(found)} had a leak: about ${percent(rate)} of all (${percent(low)} to ${percent(high)}).`;

export function describeSample(report: SampleReport): string {
  const { size, read, found, population, estimate, leaks } = report;
  if (!estimate) return `None of its ${countOf(size, 'record')} has been read yet.`;
  const { rate, low, high } = estimate;
  const least = Math.floor(low * population);
  const most = Math.ceil(high * population);
  const seen = `${formatNumber(found)} of the ${formatNumber(read)} read ${found === 1 ? 'was' : 'were'} turned down or flagged.`;
  const whole = `Of all ${formatNumber(population)}, about ${percent(rate)} would be: with 95% confidence, ${percent(low)} to ${percent(high)}, or ${formatNumber(least)} to ${formatNumber(most)} records.`;
  const ofLeaks =
    leaks?.estimate && leaks.found > 0 ? ` ${describeLeaks(leaks.found, leaks.estimate)}` : '';
  const unread = size - read;
  const caution = ` ${formatNumber(unread)} to go. Until then this holds only if none was skipped.`;
  return `${seen} ${whole}${ofLeaks}${unread > 0 ? caution : ''}`;
}

/** `query` finds the `count` records, among those of the overview. */
export interface Bar {
  label: string;
  count: number;
  /** For a rate, `count` is a share of this. */
  of?: number;
  query: string;
}

export interface Chart {
  id: string;
  title: string;
  bars: Bar[];
  /** Counts the bars that are left out. */
  omitted: number;
}

export interface Overview {
  kind: string;
  records: number;
  measure: 'leak' | 'flag';
  /** These count the records with a verdict not given in bulk, and those of them with a leak. */
  judged: number;
  found: number;
  /** Counts those of `judged` whose verdict came with their file. */
  arrived: number;
  charts: Chart[];
}

export function describeOverview({ records, judged, found, arrived, measure }: Overview): string {
  const origin = arrived > 0 ? ` (${formatNumber(arrived)} from the source files)` : '';
  const rate = ` ${formatNumber(found)} of those (${percent(found / judged)}) ${found === 1 ? 'has' : 'have'} a ${measure}.`;
  return `${countOf(records, 'record')}, ${formatNumber(judged)} with a verdict${origin}, not counting any given in bulk.${judged > 0 ? rate : ''}`;
}

export interface SourceChange {
  root: number;
  path: string;
  change: 'new' | 'changed' | 'gone';
}

export interface SourceChanges {
  counts: Record<string, number>;
  /** Holds only the first few. */
  files: SourceChange[];
  /** A large source is looked at less often. */
  lookAgainMs: number;
}
