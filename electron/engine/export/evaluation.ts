// Finds texts that mostly repeat an item of the user's evaluation files, or that quote one.

import { basename } from 'node:path';
import { memoised } from '#shared/memoised.ts';
import { unescaped } from '../evidence/unescaped.ts';
import { hashFile } from '../files/digests.ts';
import { unavailable } from '../files/system-errors.ts';
import type { Job } from '../job.ts';
import { type Shingles, shinglesOf } from '../likeness/shingles.ts';
import { itemsIn, refuse } from './evaluation-items.ts';

const RUN_WORDS = 8;
/** This stays below the most that a Map can hold. */
const MAX_RUNS = 8_000_000;

/** Words that more items than this share are a template or a system prompt, and no question. */
export const MOST_REPEATS = 10;

export interface EvaluationFile {
  name: string;
  sha256: string;
  items: number;
  /** Items of fewer than eight words, which nothing can match. */
  tooShort: number;
}

/** The copy lets go of the larger array that the hashes were made in. */
const runsOf = (text: string): Int32Array => shinglesOf(unescaped(text), RUN_WORDS).hashes.slice();

/** Gives the places of the words that lie in such runs. */
function wordsIn({ hashes, ends }: Shingles, isWanted: (run: number) => boolean): Set<number> {
  const words = new Set<number>();
  let next = 0;
  for (const [at, run] of hashes.entries()) {
    if (!isWanted(run)) continue;
    for (next = Math.max(next, at); next < (ends[at] as number); next += 1) words.add(next);
  }
  return words;
}

export class EvaluationSet {
  readonly files: EvaluationFile[] = [];
  readonly #places: string[] = [];
  /** Holds the runs of each item: of the whole, and of each of its texts, such as its question. */
  readonly #runsOfTexts: Int32Array[][] = [];
  readonly #itemsByRun = new Map<number, number | number[]>();
  /** These two are filled as texts are looked up, when all files have been read. */
  readonly #repeatedWordsByItem = new Map<number, number>();
  readonly #repeatingItemsByRun = new Map<number, number[]>();

  static async read(paths: string[], job: Job): Promise<EvaluationSet> {
    const set = new EvaluationSet();
    for (const path of new Set(paths)) {
      await set.#readFile(path, job).catch((error) => {
        throw unavailable(`The evaluation file "${path}" cannot be read`, error);
      });
    }
    return set;
  }

  /** Gives the place of an item that makes up most of the text, or most of which the text quotes. */
  itemIn(text: string): string | undefined {
    if (this.#places.length === 0) return undefined;
    const shingles = shinglesOf(unescaped(text), RUN_WORDS);
    const item = this.#itemMakingUp(shingles) ?? this.#itemQuotedIn(shingles);
    return item === undefined ? undefined : this.#places[item];
  }

  #itemMakingUp(shingles: Shingles): number | undefined {
    const { words } = shingles;
    const isMostlyIn = (runs: Pick<Set<number>, 'has'>): boolean =>
      wordsIn(shingles, (run) => runs.has(run)).size * 2 > words;
    if (!isMostlyIn(this.#itemsByRun)) return undefined;
    // A row that puts another sum into the set's instruction repeats no item.
    const inTemplate = wordsIn(shingles, (run) => this.#isTemplate(run));
    const ownWords = words - inTemplate.size;
    const ownByItem = this.#ownWordsByItem(shingles, inTemplate);
    const repeats = (item: number): boolean =>
      ownWords === 0 ||
      (ownByItem.get(item) ?? 0) * 2 > ownWords ||
      this.#repeatedWordsOf(item) * 2 > words;
    const makesUp = (item: number): boolean =>
      repeats(item) && isMostlyIn(new Set(this.#runsOfTexts[item]?.[0]));
    const closestFirst = [...ownByItem].sort(([, a], [, b]) => b - a).map(([item]) => item);
    return closestFirst.find(makesUp) ?? this.#itemsWithTemplate(shingles, ownWords).find(makesUp);
  }

  /** Counts the words outside the template that lie in runs shared with each item. */
  #ownWordsByItem({ hashes, ends }: Shingles, inTemplate: Set<number>): Map<number, number> {
    const counts = new Map<number, number>();
    const countedUpTo = new Map<number, number>();
    for (const [at, run] of hashes.entries()) {
      if (this.#isTemplate(run)) continue;
      for (const item of this.#itemsWith(run)) {
        const end = ends[at] as number;
        let count = counts.get(item) ?? 0;
        for (let word = Math.max(at, countedUpTo.get(item) ?? 0); word < end; word += 1)
          if (!inTemplate.has(word)) count += 1;
        counts.set(item, count);
        countedUpTo.set(item, end);
      }
    }
    return counts;
  }

  /**
   * Gives the items that may match by the template alone, beginning with its rarest run. Every item
   * may have the template, so they come one by one, and mostly there are none.
   */
  *#itemsWithTemplate({ hashes }: Shingles, ownWords: number): Generator<number> {
    const lists = [...new Set(hashes)]
      .filter((run) => this.#isTemplate(run))
      .map((run) => (ownWords === 0 ? this.#itemsWith(run) : this.#repeatingItemsWith(run)))
      .sort((one, other) => one.length - other.length);
    const given = new Set<number>();
    for (const items of lists) {
      for (const item of items) {
        if (!given.has(item)) yield item;
        given.add(item);
      }
    }
  }

  #repeatingItemsWith(run: number): number[] {
    return memoised(this.#repeatingItemsByRun, run, () =>
      this.#itemsWith(run).filter((item) => this.#repeatedWordsOf(item) > 0),
    );
  }

  /**
   * A question that many items ask looks like a template, but is a whole text of each of them.
   * This gives the words of the item's longest such text, or else 0.
   */
  #repeatedWordsOf(item: number): number {
    return memoised(this.#repeatedWordsByItem, item, () =>
      (this.#runsOfTexts[item] ?? [])
        .filter((runs) => runs.length > 0 && runs.every((run) => this.#isTemplate(run)))
        .reduce((most, runs) => Math.max(most, runs.length + RUN_WORDS - 1), 0),
    );
  }

  #itemQuotedIn({ hashes }: Shingles): number | undefined {
    const shared = new Set(
      hashes.filter((run) => this.#itemsByRun.has(run) && !this.#isTemplate(run)),
    );
    const items = new Set(shared.values().flatMap((run) => this.#itemsWith(run)));
    return items.values().find((item) => this.#isQuoted(item, shared));
  }

  #itemsWith(run: number): number[] {
    const items = this.#itemsByRun.get(run) ?? [];
    return typeof items === 'number' ? [items] : items;
  }

  #isQuoted(item: number, inText: Set<number>): boolean {
    return (this.#runsOfTexts[item] ?? []).some((runs) => {
      const ownRuns = runs.filter((run) => !this.#isTemplate(run));
      return ownRuns.filter((run) => inText.has(run)).length * 2 > ownRuns.length;
    });
  }

  /** In a small set, it is enough that most of the items share the run. */
  #isTemplate(run: number): boolean {
    const items = this.#itemsByRun.get(run);
    return Array.isArray(items) && items.length > Math.min(MOST_REPEATS, this.#places.length / 2);
  }

  async #readFile(path: string, job: Job): Promise<void> {
    const file = { name: basename(path), sha256: await hashFile(path, job), items: 0, tooShort: 0 };
    for await (const [place, texts] of itemsIn(path)) {
      const hashes = runsOf(texts.join('\n'));
      this.#runsOfTexts.push([hashes, ...(texts.length > 1 ? texts.map(runsOf) : [])]);
      file.items += 1;
      if (hashes.length === 0) file.tooShort += 1;
      this.#add(this.#places.push(place) - 1, hashes);
      if (this.#itemsByRun.size > MAX_RUNS)
        refuse(place, 'The files hold more than eight million words.');
      await job.yieldAndReport({ label: 'Reading evaluation files', done: this.#places.length });
    }
    if (file.items === 0) refuse(file.name, 'It is empty.');
    this.files.push(file);
  }

  #add(item: number, runs: Int32Array): void {
    for (const run of new Set(runs)) {
      const known = this.#itemsByRun.get(run);
      if (Array.isArray(known)) known.push(item);
      else this.#itemsByRun.set(run, known === undefined ? item : [known, item]);
    }
  }
}
