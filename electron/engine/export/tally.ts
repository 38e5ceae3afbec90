import type { ExclusionGroup, ExportRecipe, ExportSummary, SampleRow } from '#shared/training.ts';
import { countOf, listOf } from '#shared/wording.ts';
import type { Decision, Excluded, Included } from './selection.ts';

const SAMPLE_ROWS = 3;
const NAMED_PER_REASON = 50;

export class Counter extends Map<string, number> {
  add(name: string): void {
    this.set(name, (this.get(name) ?? 0) + 1);
  }

  sorted(): [string, number][] {
    return [...this].sort(([a], [b]) => (a < b ? -1 : 1));
  }

  toJSON(): Record<string, number> {
    return Object.fromEntries(this.sorted());
  }
}

/** Counts an export's decisions, for the preview, the card and the manifest. */
export class Tally {
  readonly splits = new Counter();
  readonly tiers = new Counter();
  readonly lanes = new Counter();
  readonly labels = new Counter();
  readonly auditedHereBy = new Counter();
  readonly arrivedFrom = new Counter();
  readonly staleFrom = new Counter();
  /** In UTF-16 units, for each row. */
  readonly lengths = { prompt: [] as number[], completion: [] as number[] };
  readonly #reasons = new Map<string, ExclusionGroup>();
  readonly #caveats = new Counter();
  readonly #samples: SampleRow[] = [];
  #heldAsDraft = 0;

  add(decision: Decision): void {
    if ('excluded' in decision) this.#exclude(decision);
    else this.#include(decision);
  }

  #include({
    record,
    example: { prompt, completion, lane, labels, caveats },
    tier,
    split,
  }: Included): void {
    this.splits.add(split);
    this.tiers.add(tier);
    this.lanes.add(lane);
    for (const caveat of caveats) this.#caveats.add(caveat);
    for (const label of labels) this.labels.add(label);
    const byAudit = {
      here: this.auditedHereBy,
      stale: this.staleFrom,
      arrived: this.arrivedFrom,
      none: this.arrivedFrom,
    };
    byAudit[record.audit].add(record.reviewer);
    this.lengths.prompt.push(prompt.length);
    this.lengths.completion.push(completion.length);
    if (this.#samples.length < SAMPLE_ROWS)
      this.#samples.push({ id: record.id, tier, prompt, completion });
  }

  #exclude({ record: { key, id }, excluded, isDraft }: Excluded): void {
    const group = this.#reasons.get(excluded.code) ?? { ...excluded, count: 0, records: [] };
    this.#reasons.set(excluded.code, group);
    group.count += 1;
    if (group.records.length < NAMED_PER_REASON) group.records.push({ key, id });
    if (isDraft) this.#heldAsDraft += 1;
  }

  summary(recipe: ExportRecipe): ExportSummary {
    const reasons = [...this.#reasons.values()].sort(
      (a, b) => b.count - a.count || (a.code < b.code ? -1 : 1),
    );
    const rows = this.lengths.prompt.length;
    const excluded = reasons.reduce((sum, { count }) => sum + count, 0);
    const summary: ExportSummary = {
      selected: rows + excluded,
      rows,
      excluded,
      reasons,
      heldAsDraft: this.#heldAsDraft,
      splits: this.splits.toJSON(),
      tiers: this.tiers.toJSON(),
      lanes: this.lanes.toJSON(),
      auditedHere: this.auditedHereBy.values().reduce((sum, count) => sum + count, 0),
      caveats: this.#caveats
        .sorted()
        .map(([text, count]) => `For ${countOf(count, 'row')}, ${text}.`),
      samples: this.#samples,
    };
    return { ...summary, refusal: refusalOf(summary, recipe) };
  }
}

function refusalOf(
  { selected, rows, heldAsDraft, lanes }: ExportSummary,
  recipe: ExportRecipe,
): ExportSummary['refusal'] {
  if (selected === 0)
    return { cause: 'no-rows', message: 'No record that could be exported is selected.' };
  if (rows === 0) {
    const drafts =
      heldAsDraft > 0 ? ` ${countOf(heldAsDraft, 'record')} would qualify as draft.` : '';
    const subject =
      selected === 1
        ? 'The selected record is not'
        : `None of the ${countOf(selected, 'selected record')} is`;
    return {
      cause: 'no-rows',
      message: `${subject} ${recipe.includeDraft ? 'gold or draft' : 'gold'}.${drafts}`,
    };
  }
  if (Object.keys(lanes).length === 1 || recipe.mixLanes) return undefined;
  const counts = Object.entries(lanes).map(([lane, count]) => `${lane} (${count})`);
  return {
    cause: 'mixed-lanes',
    message: `The rows are in the lanes ${listOf(counts)}, which teach different things and are not mixed unless you ask.`,
  };
}
