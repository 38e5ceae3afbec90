// Decides the fate of every selected record. The preview and the files both come from this.

import { ScratchMap } from '../files/scratch.ts';
import type { Job } from '../job.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { ArrangedRecord } from './arranged-records.ts';
import { Arrangement } from './arrangement.ts';
import type { Candidate, Candidates } from './candidates.ts';
import { rejectedSideOf } from './pair-sides.ts';
import { type Exclusion, reasonFor } from './reasons.ts';
import type { Plan } from './recipe.ts';
import { type ExportRow, RowMaker } from './row.ts';
import { RowLayout } from './row-layout.ts';
import type { SplitFault } from './splitter.ts';
import { eachWithTextAtHand, gainsBySecondThread } from './texts-at-hand.ts';

/** Hears of each selected record once, in the order of their ids, and of each row. */
export interface ExportListener {
  exclude?(exclusion: Exclusion): void;
  include(candidate: Candidate, split: string): void;
  addRow?(row: ExportRow): void;
}

const CHECKING = 'Checking records';

export class RowSelector {
  readonly layout: RowLayout;
  /** Once it has run, this says why the recipe's splits cannot be made, if they cannot. */
  splitFault: SplitFault | undefined;
  readonly #store: Store;
  readonly #plan: Plan;
  readonly #candidates: Candidates;
  readonly #listeners: ExportListener[];
  readonly #job: Job;
  readonly #rows: RowMaker;
  /** The key of the first record with each pair of texts and verdict. */
  readonly #firsts = new Map<string, number>();

  constructor(
    store: Store,
    plan: Plan,
    candidates: Candidates,
    listeners: ExportListener[],
    job: Job,
  ) {
    this.#store = store;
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
    const decide = (record: StoredRecord): void => {
      const candidate = this.#distinctOf(record);
      if ('excluded' in candidate) this.#exclude(candidate);
      else this.#include(candidate, split);
    };
    if (gainsBySecondThread(this.#store, keys))
      await eachWithTextAtHand(this.#store, keys, { job: this.#job, label: CHECKING }, decide);
    else await this.#each(keys, CHECKING, decide);
  }

  /** Reads the records twice, so as not to hold their texts. It has no memory to spare for a second thread. */
  async #runArranged(keys: number[]): Promise<void> {
    using arrangement = new Arrangement(this.#plan, this.#candidates.values, (key) =>
      this.#candidateAt(key),
    );
    using exclusions = new ScratchMap<number, Exclusion>();
    await this.#each(keys, CHECKING, (record) => {
      const candidate = this.#distinctOf(record);
      if ('excluded' in candidate)
        exclusions.set(record.key, { ...candidate, record: { key: record.key, id: record.id } });
      else arrangement.add(candidate, !('excluded' in this.#asAnswer(candidate)));
    });
    this.#firsts.clear();
    this.splitFault = await arrangement.arrange(this.#candidates.picked, this.#job);

    const entries = arrangement.entries.all();
    await this.#each(keys, 'Making rows', (record) => {
      const excluded = exclusions.get(record.key);
      const entry = excluded ? undefined : entries.next().value;
      if (excluded) this.#exclude(excluded);
      else if (entry?.exclusion) this.#exclude({ record: entry, ...entry.exclusion });
      else if (entry) this.#include(this.#candidateOf(record), arrangement.splitOf(entry), entry);
    });
  }

  #each(keys: number[], label: string, work: (record: StoredRecord) => void): Promise<void> {
    const { records } = this.#store;
    return this.#job.each(keys, (key) => work(records.get(key)), { label, total: keys.length });
  }

  /** The snapshot cannot change, so what was a candidate still is. */
  #candidateOf(record: StoredRecord): Candidate {
    return this.#candidates.of(record) as Candidate;
  }

  #candidateAt(key: number): Candidate {
    return this.#candidates.at(key) as Candidate;
  }

  #asAnswer(candidate: Candidate): Candidate | Exclusion {
    const { example, record } = candidate;
    return example.rejected === undefined || example.isPair
      ? candidate
      : this.#candidates.of(record, false);
  }

  #distinctOf(record: StoredRecord): Candidate | Exclusion {
    const candidate = this.#candidates.of(record);
    if ('excluded' in candidate || this.#plan.recipe.allRecords) return candidate;
    const { digest, isGood } = candidate;
    // One that lost a pick must not stand in for a twin that is rejected.
    const name = isGood ? digest : `${candidate.isOnlyWorse ? '<' : '-'}${digest}`;
    const first = this.#firsts.get(name);
    if (first !== undefined)
      return { record, ...reasonFor('duplicate', this.#store.records.get(first).id) };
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
