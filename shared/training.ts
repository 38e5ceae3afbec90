import { z } from 'zod';
import type { JsonObject } from './json/value.ts';
import type { Choice } from './kinds.ts';
import type { QualityStatement } from './quality.ts';
import { countOf, listOf } from './wording.ts';

export type Tier = 'gold' | 'draft';

export interface Reason {
  code: string;
  /** Completes "This record is left out because …" or "… is not gold because …". */
  text: string;
}

export interface OwnReason extends Reason {
  /** Holds what is particular to one record, such as the id of another that contradicts it. */
  detail?: string;
}

/** Says what an export with the usual settings does with a record. */
export interface Eligibility {
  /** A record of the tier `none` is held back. */
  tier: Tier | 'none';
  /** A draft has at least one, and a record that is held back exactly one. */
  reasons: OwnReason[];
  /** This is the id of a record that makes the same row, which an export writes only once. */
  repeats?: string;
}

export const TIER_LABELS: Record<Eligibility['tier'], string> = {
  gold: 'Gold',
  draft: 'Draft',
  none: 'Held back',
};

export const RESPONDER = 'character_responder';

/** The defaults let a recipe that was saved before an option existed be run again. */
export const exportRecipe = z.strictObject({
  query: z.string().default(''),
  /** The rows teach this part of the system. */
  organ: z.string().default(RESPONDER),
  format: z.string().default('prompt-completion'),
  container: z.enum(['jsonl', 'parquet']).default('jsonl'),
  includeDraft: z.boolean().default(false),
  auditedOnly: z.boolean().default(false),
  /** This many reviewers must each have read a record and given its verdict. */
  agreeing: z.int().min(1).optional(),
  /** These choose one lane, or all of them. Without either, rows of several lanes are refused. */
  lane: z.string().optional(),
  mixLanes: z.boolean().default(false),
  /** In a format of pairs, this pairs each declared repair with its raw text. */
  repairs: z.boolean().default(false),
  /** In a format of pairs, this pairs each corrected answer with what the model wrote. */
  corrections: z.boolean().default(false),
  /** In the format `records`, this exports records whatever their kind and verdict. */
  allRecords: z.boolean().default(false),
  /** These top-level keys of the records are carried as columns. */
  keep: z.array(z.string().min(1)).default([]),
  dropNearDuplicates: z.boolean().default(false),
  /** These are full paths, each of which the user has chosen before. */
  evaluationFiles: z.array(z.string()).default([]),
  splits: z.record(z.string(), z.number()).default({ train: 1 }),
  seed: z.int().default(0),
  groupByScene: z.boolean().default(false),
  /** Records that have the same value under one of these keys stay in one split. */
  groupBy: z.array(z.string().min(1)).default([]),
  /** Each value of this column gets the same shares of the splits. */
  stratify: z.string().min(1).optional(),
  /** The card and the manifest state what the sample of this name shows of the unread rows. */
  qualitySample: z.string().min(1).optional(),
});
export type ExportRecipe = z.infer<typeof exportRecipe>;

export const DEFAULT_RECIPE: ExportRecipe = exportRecipe.parse({});

export const fileName = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;

/** Puts each setting in words. It names no folder, since it goes into the dataset card. */
export function describeRecipe(recipe: ExportRecipe): Record<string, string> {
  const tiers = recipe.includeDraft ? 'gold and draft' : 'gold';
  return {
    Query: recipe.query || '(everything)',
    Organ: recipe.organ,
    Format: `${recipe.format}${recipe.repairs ? ', with repairs' : ''}${recipe.corrections ? ', with corrections' : ''}`,
    Container: recipe.container,
    'Kept keys': recipe.keep.join(', ') || 'none',
    Tiers: recipe.allRecords ? 'every selected record' : tiers,
    Verdicts: `${recipe.auditedOnly ? 'read here only' : 'any'}${recipe.agreeing ? `, given by at least ${countOf(recipe.agreeing, 'reviewer')}` : ''}`,
    Lanes: recipe.lane ?? (recipe.mixLanes ? 'mixed' : 'one'),
    'Near-duplicates': recipe.dropNearDuplicates ? 'dropped' : 'kept',
    'Evaluation files': recipe.evaluationFiles.map(fileName).join(', ') || 'none',
    Splits: Object.entries(recipe.splits)
      .map(([name, share]) => `${name}=${share}`)
      .join(', '),
    Groups: listOf([
      'prompt',
      'near-duplicates',
      ...(recipe.groupByScene ? ['scene'] : []),
      ...recipe.groupBy,
    ]),
    Strata: recipe.stratify ?? 'none',
    Seed: String(recipe.seed),
    'Quality sample': recipe.qualitySample ?? 'none',
  };
}

/** Names the format, and each other setting that is not the default. */
export function summariseRecipe(recipe: ExportRecipe): string {
  const usual = describeRecipe(DEFAULT_RECIPE);
  const { Format: format, ...settings } = describeRecipe(recipe);
  const unusual = Object.entries(settings).filter(([name, value]) => value !== usual[name]);
  return [format, ...unusual.map(([name, value]) => `${name}: ${value}`)].join(' · ');
}

/** These options of a recipe mean something for only some kinds of record. */
export type OrganOption = 'repairs' | 'corrections' | 'groupByScene';

export interface ExportChoices {
  formats: (Choice & {
    takes: 'accepted' | 'labelled' | 'pairs' | 'records';
    /** Its rows can have no other key, so the id and the metadata go into the manifest. */
    isBare?: boolean;
  })[];
  organs: (Choice & {
    lanes: readonly string[];
    options: OrganOption[];
    /** Splits can go by these, besides the records' own keys. */
    columns: string[];
    /** Its rows can have these formats. */
    formats: string[];
    /** Its rows take this format unless the user names another. */
    usualFormat?: string;
    /** It learns from this kind of record. */
    kind: string;
    /** The workspace has no record of that kind. */
    isAbsent?: boolean;
  })[];
}

export interface RecordGroup extends Reason {
  count: number;
  /** Holds the first few, each with what is particular to it. */
  records: { key: number; id: string; detail?: string }[];
  /** Finds all of them, until the next preview or comparison. */
  query: string;
}

export interface SampleRow {
  id: string;
  split: string;
  /** It is the row as written, except that long texts are cut. */
  row: JsonObject;
}

/** Says what has happened outside the workspace, and is not in it yet. */
export interface Behind {
  /** These count the source files that changed or went since they were read, and name the first few. */
  files: number;
  paths: string[];
  /** An import of these files and folders was cut short, or is still running. The first few are named. */
  cutShort: { count: number; paths: string[] };
  /** An import has not yet joined batch results to their requests, so one may hold a request that is gone. */
  isJoinDue: boolean;
  /** These accepted records may be rejected ones under a new prompt, which only their absent folder can tell. */
  inDoubt: Pick<RecordGroup, 'count' | 'records'>;
  /** This many entries wait in the team's folder. */
  reviews: number;
  /** These files of that folder cannot be taken in. */
  unreadable: { path: string; message: string }[];
}

export function canCatchUp({ files, cutShort, isJoinDue, reviews }: Behind): boolean {
  return files > 0 || cutShort.count > 0 || isJoinDue || reviews > 0;
}

export function describeDoubt({ inDoubt }: Behind): string {
  return `That import brought ${countOf(inDoubt.count, 'accepted record')} with the answer of an earlier one that has an objection. Put the folder back and import it again, or give these another verdict:`;
}

export function describeBehind(behind: Behind): string {
  const { files, cutShort, isJoinDue, inDoubt, reviews, unreadable } = behind;
  const causes = [
    files > 0 && `${countOf(files, 'source file')} changed after being read`,
    cutShort.count > 0 && 'an import was cut short or is still running',
    isJoinDue && 'an import has not finished joining batch results to their requests',
    inDoubt.count > 0 && 'an import was cut short, and its folder is not there',
    reviews > 0 && `the team's folder holds ${countOf(reviews, 'change')} not yet applied`,
    unreadable.length > 0 &&
      `${countOf(unreadable.length, 'file')} in the team's folder cannot be read`,
  ].filter((cause) => cause !== false);
  return `The workspace is behind: ${listOf(causes)}. A rejection may be waiting there.`;
}

/** Says what each split is made of. */
export interface SplitMix {
  /** The labels are the values of this column. It is absent where the rows have no labels. */
  by?: string;
  /** The commonest comes first. */
  labels: string[];
  /** Each counts its rows by label, and by the bins of the export's `lengths`. */
  splits: { name: string; rows: number; labels: number[]; lengths: number[] }[];
}

/** Says what an export holds, or would hold. */
export interface ExportSummary {
  selected: number;
  /** A record can be in several rows, and a row can have two records. */
  exported: number;
  excluded: number;
  rows: number;
  /** They are in the order in which records are turned away. */
  reasons: RecordGroup[];
  /** These exported records should be looked at first. The text completes "Each …". */
  warnings: RecordGroup[];
  /** A person's decision on a match would lift these of the reasons. */
  undecided: RecordGroup[];
  /** Counts the excluded records that including drafts would let in. */
  draftsLeftOut: number;
  splits: Record<string, number>;
  tiers: Record<string, number>;
  lanes: Record<string, number>;
  /** Counts rows whose verdict somebody here gave on reading them. */
  auditedHere: number;
  /** Counts rows whose verdict was given in bulk, here or before they arrived. */
  inBulk: number;
  /** Counts rows whose answer, or chosen answer, is a reviewer's correction. */
  corrected: number;
  /** Counts the rows by their length in characters. */
  lengths: { from: number; upTo: number; rows: number }[];
  mix: SplitMix;
  /** These are given where they make the shares of the splits impossible. */
  largestGroups: RecordGroup[];
  /** Counts the rows that a trainer's usual limit would probably cut. */
  longRows: number;
  /** Holds a sentence for each thing that could not be checked. */
  caveats: string[];
  samples: SampleRow[];
  /** Counts, for each key of the records that the rows do not carry, the rows that lack it. */
  leftBehind: Record<string, number>;
  /** This format would hold every row, where the recipe's own does not. */
  suggestedFormat?: string;
  quality?: QualityStatement;
  /** These unread records stand in the way of a statement of quality. */
  uncovered?: RecordGroup[];
  /** Says why nothing can be written as the recipe stands. */
  refusal?: { cause: 'no-rows' | 'mixed-lanes' | 'splits' | 'behind' | 'quality'; message: string };
  behind?: Behind;
}

export interface SavedRecipe {
  name: string;
  recipe: ExportRecipe;
}

export interface PastExport {
  id: number;
  at: string;
  author: string;
  folder: string;
  recipe: ExportRecipe;
  rows: number;
  splits: Record<string, number>;
  signer: string | null;
}

export interface ExportComparison {
  settings: { name: string; before: string; after: string }[];
  /** These are the added, removed, changed and moved records, where there are any. */
  groups: RecordGroup[];
  unchanged: number;
}

/** Describes an export that holds a record. */
export interface Inclusion extends Pick<PastExport, 'id' | 'at' | 'folder'> {
  format: string;
  split: string;
  revision: number;
}

interface ComparedTexts {
  prompt: string;
  answer: string;
}

export interface NearDuplicates {
  count: number;
  own: ComparedTexts;
  /** Holds the first few, most alike first. */
  others: (ComparedTexts & { key: number; id: string; status: string; similarity: number })[];
}

function describeTier({ tier, reasons }: Eligibility): string {
  const because = listOf(
    reasons.map(({ text, detail }) => (detail ? `${text} (${detail})` : text)),
  );
  if (tier === 'gold') return 'Exports as gold.';
  if (reasons[0]?.code === 'marked-bad')
    return 'Exports only as a negative, in the format "unpaired", because its own label calls it undesirable.';
  return tier === 'draft'
    ? `Exports only as a draft, because ${because}.`
    : `Held back from exports, because ${because}.`;
}

export function describeEligibility(eligibility: Eligibility): string {
  const { repeats } = eligibility;
  const repetition = repeats ? ` It repeats ${repeats}, so the two make one row.` : '';
  return describeTier(eligibility) + repetition;
}

/** Says how a past export's folder stands now, and its rows against the workspace. */
export interface ExportCheck {
  ok: boolean;
  headline: string;
  problems: string[];
}
