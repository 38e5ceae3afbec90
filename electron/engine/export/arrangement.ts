// Decides what depends on the other records: near-duplicates, pairs and splits.

import { memoised } from '#shared/memoised.ts';
import { ScratchLists } from '../files/scratch.ts';
import type { Job } from '../job.ts';
import { RowComparer, type RowTexts } from '../likeness/compared-rows.ts';
import {
  LOOKING_FOR_NEAR_DUPLICATES,
  NearDuplicates,
  type ReadRow,
  remembering,
} from '../likeness/near-duplicates.ts';
import { TEMPLATE_SAMPLE } from '../likeness/templates.ts';
import { type ArrangedRecord, ArrangedRecords } from './arranged-records.ts';
import type { Candidate } from './candidates.ts';
import { labelSides, sideDigestsOf } from './pair-sides.ts';
import { pairUp } from './pairing.ts';
import type { PickedPair } from './picked-pairs.ts';
import { reasonFor } from './reasons.ts';
import type { Plan } from './recipe.ts';
import type { RowValues } from './row-values.ts';
import { type SplitFault, Splitter } from './splitter.ts';

/** Beyond this many characters, a record's texts are read again whenever they are compared. */
const KEPT_CHARACTERS = 4 * 1024 * 1024;

const comparesRows = ({ recipe }: Plan): boolean =>
  recipe.dropNearDuplicates || Object.keys(recipe.splits).length > 1;
const labelsSides = ({ organ, format }: Plan): boolean =>
  !!organ.isPair && format.takes === 'labelled';

/** A record that is exported only whole has no prompt, and one without a conversation only its prose. */
function textsOf({ example }: Candidate, { organ }: Plan): RowTexts {
  const { prompt: content, messages, conversation, completion, rejected } = example;
  const prompt = organ.onlyFormat ? [] : (messages ?? [{ role: 'user', content }]);
  const answer = rejected === undefined ? completion : `${completion}\n${rejected}`;
  return { prompt, answer: conversation ? answer : example.prose() };
}

export class Arrangement implements Disposable {
  readonly entries = new ArrangedRecords();
  readonly #plan: Plan;
  readonly #splitter: Splitter | undefined;
  readonly #candidateAt: (key: number) => Candidate;
  /** These are the texts of the first records. */
  readonly #keptTexts: RowTexts[] = [];
  /** Splitting asks for a record's texts twice in a row. */
  #lastRead: { index: number; texts: RowTexts } | undefined;
  #keptCharacters = 0;

  static isNeeded(plan: Plan): boolean {
    return comparesRows(plan) || plan.format.takes === 'pairs' || labelsSides(plan);
  }

  constructor(plan: Plan, values: RowValues, candidateAt: (key: number) => Candidate) {
    const hasSplits = Object.keys(plan.recipe.splits).length > 1;
    this.#plan = plan;
    this.#splitter = hasSplits ? new Splitter(plan.recipe, values) : undefined;
    this.#candidateAt = candidateAt;
  }

  add(candidate: Candidate, canPair: boolean): void {
    const { record, example, isGood, isOnlyWorse, tier, promptDigest } = candidate;
    this.#keptCharacters += example.prompt.length + example.completion.length;
    if (comparesRows(this.#plan) && this.#keptCharacters < KEPT_CHARACTERS)
      this.#keptTexts.push(textsOf(candidate, this.#plan));
    this.entries.add({
      key: record.key,
      id: record.id,
      isGood,
      tier,
      promptDigest,
      ownPairs: Number(example.rejected !== undefined) + Number(candidate.original !== undefined),
      isCorrected: example.original !== undefined,
      canPair,
      hasVerdict: !isOnlyWorse,
      forSplits: this.#splitter?.factsOf(candidate),
      partners: [],
      sides: labelsSides(this.#plan) ? sideDigestsOf(candidate) : undefined,
    });
  }

  /** Gives the reason why the recipe's splits cannot be made, if they cannot. */
  async arrange(picked: PickedPair[], job: Job): Promise<SplitFault | undefined> {
    const { entries } = this;
    const { recipe, format } = this.#plan;
    const comparer = new RowComparer();
    const read = remembering((index) => comparer.rowOf(this.#textsAt(index)));
    if (comparesRows(this.#plan)) await this.#learnTemplates(comparer, job);
    if (recipe.dropNearDuplicates) await this.#dropNear(read, job);
    if (labelsSides(this.#plan)) await labelSides(entries, job);
    if (format.takes === 'pairs') await pairUp(entries, picked, job);
    const rows = { entries, read, textsAt: (index: number) => this.#textsAt(index) };
    return await this.#splitter?.split({ ...rows, countRows: (entry) => this.#rowsOf(entry) }, job);
  }

  /** Ask this once the records are arranged. */
  splitOf({ index }: ArrangedRecord): string {
    return this.#splitter?.splitAt(index) ?? Object.keys(this.#plan.recipe.splits)[0] ?? '';
  }

  [Symbol.dispose](): void {
    this.entries[Symbol.dispose]();
  }

  #textsAt(index: number): RowTexts {
    const kept = this.#keptTexts[index];
    if (kept) return kept;
    if (this.#lastRead?.index !== index) {
      const candidate = this.#candidateAt(this.entries.keys[index] as number);
      this.#lastRead = { index, texts: textsOf(candidate, this.#plan) };
    }
    return this.#lastRead.texts;
  }

  #rowsOf({ sides, partners, ownPairs }: ArrangedRecord): number {
    if (sides) return Object.keys(sides).length;
    return this.#plan.format.takes === 'pairs' ? partners.length + ownPairs : 1;
  }

  /** The sample is taken by digest, so that it does not depend on how the records are ordered. */
  async #learnTemplates(comparer: RowComparer, job: Job): Promise<void> {
    using byPrompt = new ScratchLists<string, number>();
    await job.each(this.entries.all(), ({ promptDigest, index }) =>
      byPrompt.add(promptDigest, index),
    );
    await job.each(byPrompt.firstNames(TEMPLATE_SAMPLE), (digest) =>
      comparer.learnTemplatesOf(this.#textsAt(byPrompt.get(digest).at(-1) ?? 0).prompt),
    );
  }

  /** Gold rows are kept first. A rejected answer never stands in for an accepted one. */
  async #dropNear(read: ReadRow, job: Job): Promise<void> {
    const { entries } = this;
    const byVerdict = new Map<boolean, { gold: number[]; draft: number[] }>();
    await job.each(entries.all(), ({ isGood, tier, index }) => {
      const { gold, draft } = memoised(byVerdict, isGood, () => ({ gold: [], draft: [] }));
      (tier === 'gold' ? gold : draft).push(index);
    });
    for (const { gold, draft } of byVerdict.values()) {
      const alike = gold.concat(draft);
      using nearDuplicates = new NearDuplicates(alike.length, read);
      const dropIfNear = (index: number): void => {
        const kept = nearDuplicates.keptNear(index);
        if (kept === undefined) return;
        const exclusion = reasonFor('near-duplicate', entries.at(kept).id);
        entries.save({ ...entries.at(index), exclusion });
      };
      await job.each(alike, dropIfNear, {
        label: LOOKING_FOR_NEAR_DUPLICATES,
        total: alike.length,
      });
    }
  }
}
