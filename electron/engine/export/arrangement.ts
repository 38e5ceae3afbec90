// Decides what depends on the other records: near-duplicates, pairs and splits. It keeps a few
// hundred bytes of each record, and the texts of the first ones only.

import type { Job } from '../job.ts';
import { RowComparer, type RowTexts } from '../likeness/compared-rows.ts';
import { NearDuplicates, type ReadRow, remembering } from '../likeness/near-duplicates.ts';
import { TEMPLATE_SAMPLE } from '../likeness/templates.ts';
import type { Candidate } from './candidates.ts';
import { type LabelledSides, labelSides, sideDigestsOf } from './pair-sides.ts';
import type { PickedPair } from './picked-pairs.ts';
import { type ExclusionReason, reasonFor } from './reasons.ts';
import type { Plan } from './recipe.ts';
import type { RowValues } from './row-values.ts';
import { type SplitFacts, type SplitFault, Splitter } from './splitter.ts';

/** Pairing each with each would grow with the square of the answers to one prompt. */
const MAX_PARTNERS = 4;
/** Beyond this many characters, a record's texts are read again whenever they are compared. */
const KEPT_CHARACTERS = 32 * 1024 * 1024;

export interface ArrangedRecord extends Pick<Candidate, 'isGood' | 'tier' | 'promptDigest'> {
  index: number;
  key: number;
  id: string;
  /** Counts the pairs that it gives by itself, as a repair, a correction or a record that is a pair. */
  ownPairs: number;
  isCorrected: boolean;
  /** A repair is also paired with rejected answers only when its record is an example without it. */
  canPair: boolean;
  /** It is paired by its verdict, and not only where it was picked against. */
  hasVerdict: boolean;
  texts?: RowTexts;
  /** It is absent in an export of one split. */
  forSplits?: SplitFacts;
  split: string;
  /** For an accepted answer, the keys of the rejected ones that it is paired with. */
  partners: number[];
  /** Those of its partners that a reviewer picked it over. */
  beaten?: number[];
  /** A pair in a format of labelled answers has these. */
  sides?: LabelledSides;
  exclusion?: ExclusionReason;
}

function groupedBy(
  entries: ArrangedRecord[],
  nameOf: (entry: ArrangedRecord) => string | number | undefined,
): ArrangedRecord[][] {
  const included = entries.filter(({ exclusion }) => !exclusion);
  const groups = Map.groupBy(included, nameOf);
  groups.delete(undefined);
  return [...groups.values()];
}

function pairUp(answers: ArrangedRecord[]): void {
  const { good = [], bad = [] } = Object.groupBy(answers, ({ isGood }) =>
    isGood ? 'good' : 'bad',
  );
  const [more, fewer] = good.length >= bad.length ? [good, bad] : [bad, good];
  for (const [index, one] of more.entries()) {
    for (let step = 0; step < Math.min(MAX_PARTNERS, fewer.length); step += 1) {
      const other = fewer[(index + step) % fewer.length] as ArrangedRecord;
      (one.isGood ? one : other).partners.push((one.isGood ? other : one).key);
    }
  }
}

/** Only an answer that is accepted can be the chosen one, however it compares. */
function pairPicked(entries: ArrangedRecord[], pairs: PickedPair[]): void {
  const byKey = new Map(pairs.length > 0 ? entries.map((entry) => [entry.key, entry]) : []);
  const found = pairs.flatMap((pair) => {
    const better = byKey.get(pair.better);
    const worse = byKey.get(pair.worse);
    const isSound =
      better?.isGood && worse && [better, worse].every((each) => each.canPair && !each.exclusion);
    // A pick compares the models' own words, and so says nothing against a correction.
    if (!isSound || worse.isCorrected) return [];
    return better.promptDigest === worse.promptDigest ? [{ better, worse }] : [];
  });
  for (const { better, worse } of found.sort((a, b) => a.worse.index - b.worse.index)) {
    better.beaten = [...(better.beaten ?? []), worse.key];
    if (!better.partners.includes(worse.key)) better.partners.push(worse.key);
  }
}

function dropUnpaired(entries: ArrangedRecord[]): void {
  const taken = new Set(entries.flatMap(({ partners }) => partners));
  for (const entry of entries) {
    const isUsed = entry.ownPairs > 0 || entry.partners.length > 0 || taken.has(entry.key);
    if (!isUsed) entry.exclusion ??= reasonFor('no-partner');
  }
}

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

export class Arrangement {
  readonly entries: ArrangedRecord[] = [];
  readonly #plan: Plan;
  readonly #splitter: Splitter | undefined;
  readonly #candidateAt: (key: number) => Candidate;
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
    const [split = ''] = Object.keys(this.#plan.recipe.splits);
    this.#keptCharacters += example.prompt.length + example.completion.length;
    const keepsTexts = comparesRows(this.#plan) && this.#keptCharacters < KEPT_CHARACTERS;
    this.entries.push({
      index: this.entries.length,
      key: record.key,
      id: record.id,
      isGood,
      tier,
      promptDigest,
      ownPairs: Number(example.rejected !== undefined) + Number(candidate.original !== undefined),
      isCorrected: example.original !== undefined,
      canPair,
      hasVerdict: !isOnlyWorse,
      texts: keepsTexts ? textsOf(candidate, this.#plan) : undefined,
      forSplits: this.#splitter?.factsOf(candidate),
      split,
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
    if (labelsSides(this.#plan)) labelSides(entries.filter(({ exclusion }) => !exclusion));
    if (format.takes === 'pairs') {
      groupedBy(entries, ({ promptDigest, canPair, hasVerdict }) =>
        canPair && hasVerdict ? promptDigest : undefined,
      ).forEach(pairUp);
      pairPicked(entries, picked);
      dropUnpaired(entries);
    }
    const rows = { entries, read, textsAt: (index: number) => this.#textsAt(index) };
    return await this.#splitter?.split({ ...rows, countRows: (entry) => this.#rowsOf(entry) }, job);
  }

  #textsAt(index: number): RowTexts {
    const { texts, key = 0 } = this.entries[index] ?? {};
    return texts ?? textsOf(this.#candidateAt(key), this.#plan);
  }

  #rowsOf({ sides, partners, ownPairs }: ArrangedRecord): number {
    if (sides) return Object.keys(sides).length;
    return this.#plan.format.takes === 'pairs' ? partners.length + ownPairs : 1;
  }

  /** The sample is taken by digest, so that it does not depend on how the records are ordered. */
  async #learnTemplates(comparer: RowComparer, job: Job): Promise<void> {
    const byPrompt = new Map(this.entries.map(({ promptDigest, index }) => [promptDigest, index]));
    for (const digest of [...byPrompt.keys()].sort().slice(0, TEMPLATE_SAMPLE)) {
      comparer.learnTemplatesOf(this.#textsAt(byPrompt.get(digest) ?? 0).prompt);
      if (job.isDue) await job.yieldAndReport();
    }
  }

  /** Gold rows are kept first. A rejected answer never stands in for an accepted one. */
  async #dropNear(read: ReadRow, job: Job): Promise<void> {
    const { entries } = this;
    const isDraft = ({ tier }: ArrangedRecord): number => Number(tier !== 'gold');
    let done = 0;
    for (const alike of groupedBy(entries, ({ isGood }) => String(isGood))) {
      const nearDuplicates = new NearDuplicates(alike.length, read);
      for (const entry of alike.sort((a, b) => isDraft(a) - isDraft(b))) {
        const kept = entries[nearDuplicates.keptNear(entry.index) ?? -1];
        if (kept) entry.exclusion = reasonFor('near-duplicate', kept.id);
        done += 1;
        if (job.isDue)
          await job.yieldAndReport({
            label: 'Looking for near-duplicates',
            done,
            total: entries.length,
          });
      }
    }
  }
}
