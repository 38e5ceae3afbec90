// Decides the fate of every selected record. The preview and the files both come from this.

import type { Job } from '../job.ts';
import { ScratchMap } from '../store/scratch.ts';
import type { ArrangedRecord } from './arranged-records.ts';
import { Arrangement } from './arrangement.ts';
import type { Candidate, Candidates } from './candidates.ts';
import { rejectedSideOf } from './pair-sides.ts';
import { type Exclusion, reasonFor } from './reasons.ts';
import type { Plan } from './recipe.ts';
import { type ExportRow, RowMaker } from './row.ts';
import { RowLayout } from './row-layout.ts';
import type { SplitFault } from './splitter.ts';

/** Hears of each selected record once, in the order of their ids, and of each row. */
export interface ExportListener {
  exclude?(exclusion: Exclusion): void;
  include(candidate: Candidate, split: string): void;
  addRow?(row: ExportRow): void;
}

export class RowSelector {
  readonly layout: RowLayout;
  /** Once it has run, this says why the recipe's splits cannot be made, if they cannot. */
  splitFault: SplitFault | undefined;
  readonly #plan: Plan;
  readonly #candidates: Candidates;
  readonly #listeners: ExportListener[];
  readonly #job: Job;
  readonly #rows: RowMaker;
  /** The key of the first record with each pair of texts and verdict. */
  readonly #firsts = new Map<string, number>();

  constructor(plan: Plan, candidates: Candidates, listeners: ExportListener[], job: Job) {
    this.#plan = plan;
    this.#candidates = candidates;
    this.#listeners = listeners;
    this.#job = job;
    this.layout = new RowLayout(plan);
    this.#rows = new RowMaker(plan, candidates.examples);
  }

  async run(keys: number[]): Promise<void> {
    if (Arrangement.isNeeded(this.#plan)) return await this.#runArranged(keys);
    const [split = ''] = Object.keys(this.#plan.recipe.splits);
    await this.#each(keys, 'Checking records', (key) => {
      const candidate = this.#distinctAt(key);
      if ('excluded' in candidate) this.#exclude(candidate);
      else this.#include(candidate, split);
    });
  }

  /** Reads the records twice, so as not to hold their texts. */
  async #runArranged(keys: number[]): Promise<void> {
    using arrangement = new Arrangement(this.#plan, this.#candidates.values, (key) =>
      this.#candidateAt(key),
    );
    using exclusions = new ScratchMap<number, Exclusion>();
    await this.#each(keys, 'Checking records', (key) => {
      const candidate = this.#distinctAt(key);
      if ('excluded' in candidate)
        exclusions.set(key, { ...candidate, record: { key, id: candidate.record.id } });
      else arrangement.add(candidate, !('excluded' in this.#asAnswer(candidate)));
    });
    this.#firsts.clear();
    this.splitFault = await arrangement.arrange(this.#candidates.picked, this.#job);

    const entries = arrangement.entries.all();
    await this.#each(keys, 'Making rows', (key) => {
      const excluded = exclusions.get(key);
      const entry = excluded ? undefined : entries.next().value;
      if (excluded) this.#exclude(excluded);
      else if (entry?.exclusion) this.#exclude({ record: entry, ...entry.exclusion });
      else if (entry) this.#include(this.#candidateAt(key), arrangement.splitOf(entry), entry);
    });
  }

  #each(keys: number[], label: string, work: (key: number) => void): Promise<void> {
    return this.#job.each(keys, work, { label, total: keys.length });
  }

  /** The snapshot cannot change, so what was a candidate still is. */
  #candidateAt(key: number): Candidate {
    return this.#candidates.at(key) as Candidate;
  }

  #asAnswer(candidate: Candidate): Candidate | Exclusion {
    const { example, record } = candidate;
    return example.rejected === undefined || example.isPair
      ? candidate
      : this.#candidates.at(record.key, false);
  }

  #distinctAt(key: number): Candidate | Exclusion {
    const candidate = this.#candidates.at(key);
    if ('excluded' in candidate || this.#plan.recipe.allRecords) return candidate;
    const { record, digest, isGood } = candidate;
    // One that lost a pick must not stand in for a twin that is rejected.
    const name = isGood ? digest : `${candidate.isOnlyWorse ? '<' : '-'}${digest}`;
    const first = this.#firsts.get(name);
    if (first !== undefined)
      return { record, ...reasonFor('duplicate', this.#candidates.idAt(first)) };
    this.#firsts.set(name, record.key);
    return candidate;
  }

  #exclude(exclusion: Exclusion): void {
    for (const listener of this.#listeners) listener.exclude?.(exclusion);
  }

  #include(candidate: Candidate, split: string, arranged?: ArrangedRecord): void {
    for (const listener of this.#listeners) listener.include(candidate, split);
    const sides = arranged?.sides;
    const isRow = this.#plan.format.takes !== 'pairs' || candidate.example.rejected !== undefined;
    if (sides ? sides.chosen : isRow) this.#addRow(split, candidate);
    if (sides?.rejected) this.#addRow(split, rejectedSideOf(candidate));
    if (candidate.original) this.#addRow(split, candidate, candidate.original, 'correction');
    const answerAt = (each: Candidate): Candidate => this.#asAnswer(each) as Candidate;
    for (const key of arranged?.partners ?? []) {
      const pairedBy = arranged?.beaten?.includes(key) ? 'picked' : 'verdicts';
      this.#addRow(split, answerAt(candidate), answerAt(this.#candidateAt(key)), pairedBy);
    }
  }

  #addRow(...made: Parameters<RowMaker['rowOf']>): void {
    const row = this.layout.laidOut(this.#rows.rowOf(...made));
    if (this.layout.mustStartAgain) return;
    for (const listener of this.#listeners) listener.addRow?.(row);
  }
}
