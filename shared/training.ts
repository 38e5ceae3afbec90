import { z } from 'zod';
import { listOf } from './wording.ts';

export type Tier = 'gold' | 'draft';

export interface Reason {
  code: string;
  /** Completes "This record is left out because …" or "… is not gold because …". */
  text: string;
}

export type Eligibility = { tier: Tier; reasons: Reason[] } | { tier: 'none'; reasons: [Reason] };

export const exportRecipe = z.strictObject({
  query: z.string(),
  format: z.string(),
  includeDraft: z.boolean(),
  /** One lane, or all of them. Without either, rows of several lanes are refused. */
  lane: z.string().optional(),
  mixLanes: z.boolean(),
  splits: z.record(z.string(), z.number()),
  seed: z.int(),
});
export type ExportRecipe = z.infer<typeof exportRecipe>;

export const DEFAULT_RECIPE: ExportRecipe = {
  query: '',
  format: 'prompt-completion',
  includeDraft: false,
  mixLanes: false,
  splits: { train: 1 },
  seed: 0,
};

export interface ExclusionGroup extends Reason {
  count: number;
  /** The first few. */
  records: { key: number; id: string }[];
}

export interface SampleRow {
  id: string;
  tier: Tier;
  prompt: string;
  completion: string;
}

/** What an export holds, or would hold. */
export interface ExportSummary {
  selected: number;
  rows: number;
  excluded: number;
  reasons: ExclusionGroup[];
  /** Of the excluded, those that including drafts would let in. */
  heldAsDraft: number;
  splits: Record<string, number>;
  tiers: Record<string, number>;
  lanes: Record<string, number>;
  auditedHere: number;
  /** A sentence for each thing that could not be checked. */
  caveats: string[];
  samples: SampleRow[];
  /** Why nothing can be written as the recipe stands. */
  refusal?: { cause: 'no-rows' | 'mixed-lanes'; message: string };
}

export function describeEligibility({ tier, reasons }: Eligibility): string {
  const because = listOf(reasons.map(({ text }) => text));
  if (tier === 'gold') return 'Exports as gold.';
  return tier === 'draft'
    ? `Exports only as a draft, because ${because}.`
    : `Left out of exports, because ${because}.`;
}
