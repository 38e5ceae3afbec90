// Finds the rows that share most with a set of words, by counting, and without reading any of them.
import { RowLists } from './row-lists.ts';

/** A word is rare if at most this many rows have it. A search also gives at most this many rows. */
export const MAX_SHARERS = 50;
/**
 * A search counts the rarest words first, and stops before their rows add up to more than this.
 * That keeps the time for a row from growing with the file.
 */
export const MAX_COUNTED = 100_000;

/** The share of all their words that a row and the sought words have in common lies in this range. */
export interface Candidate {
  row: number;
  atLeast: number;
  atMost: number;
}

/** Both lists have the likeliest rows first. */
interface Candidates {
  withRareWord: Candidate[];
  ofAll: Candidate[];
  /** No row that is left out has a higher share than this. */
  othersAtMost: number;
  /** A search with a higher limit would count no more. */
  isComplete: boolean;
}

interface Counted {
  /** These have some of the counted words. Those with a rare word come first. */
  rows: number[];
  rowsWithRareWord: number;
  wordsOfEveryRow: number;
  uncountedWords: number;
}

/** Keeps the best candidates. Equally good ones are all kept or, if they are too many, all left out. */
class Shortlist {
  #kept: Candidate[] = [];
  #floor = 0;
  othersAtMost = 0;

  offer(row: number, atLeast: number, atMost: number): void {
    if (atLeast <= this.#floor) this.#leaveOut(atMost);
    else if (this.#kept.push({ row, atLeast, atMost }) > 2 * MAX_SHARERS) this.cutToBest();
  }

  /** Gives those that remain. */
  cutToBest(): Candidate[] {
    const sorted = this.#kept.sort((one, other) => other.atLeast - one.atLeast);
    this.#floor = sorted[MAX_SHARERS]?.atLeast ?? this.#floor;
    this.#kept = sorted.filter(({ atLeast }) => atLeast > this.#floor);
    for (const { atMost } of sorted.slice(this.#kept.length)) this.#leaveOut(atMost);
    return [...this.#kept];
  }

  #leaveOut(atMost: number): void {
    this.othersAtMost = Math.max(this.othersAtMost, atMost);
  }
}

export const shareOfAll = (shared: number, size: number, otherSize: number): number =>
  shared === 0 ? 0 : shared / (size + otherSize - shared);

export class WordIndex implements Disposable {
  readonly #leastShare: number;
  readonly #lists = new RowLists(MAX_COUNTED);
  readonly #sizes: Uint32Array;
  #rowsWithWords = 0;
  /** It says how many of the counted words each row has, and is all zero between searches. */
  readonly #shared: Uint32Array;

  /** A row is a candidate only if the smaller set may have `leastShare` of its words in the other. */
  constructor(rows: number, leastShare: number) {
    this.#sizes = new Uint32Array(rows);
    this.#shared = new Uint32Array(rows);
    this.#leastShare = leastShare;
  }

  *add(row: number, words: Set<string>): Generator<void, void, void> {
    if (words.size === 0) return;
    this.#sizes[row] = words.size;
    this.#rowsWithWords += 1;
    yield* this.#lists.add(row, words);
  }

  get rowsWithWords(): number {
    return this.#rowsWithWords;
  }

  countOf(word: string): number {
    return this.#lists.countOf(word);
  }

  /** Rare words are all counted, whatever `mostCounted` is. */
  closestTo(words: Set<string>, mostCounted: number): Candidates {
    const counted = this.#count(words, mostCounted);
    const { rows, rowsWithRareWord, wordsOfEveryRow, uncountedWords } = counted;
    const shortlist = new Shortlist();
    this.#offer(rows.slice(0, rowsWithRareWord), words.size, counted, shortlist);
    const withRareWord = shortlist.cutToBest();
    this.#offer(rows.slice(rowsWithRareWord), words.size, counted, shortlist);
    const ofAll = shortlist.cutToBest();
    const unseenAtMost = (wordsOfEveryRow + uncountedWords) / words.size;
    const othersAtMost = Math.max(shortlist.othersAtMost, unseenAtMost);
    return { withRareWord, ofAll, othersAtMost, isComplete: uncountedWords === 0 };
  }

  /** Gives the rows that have the most of the words, however many they are. */
  rowsWithMostOf(words: Set<string>): number[] {
    const { rows } = this.#count(words, MAX_COUNTED);
    const counts = rows.map((row) => this.#take(row));
    const most = counts.reduce((highest, count) => Math.max(highest, count), 0);
    return rows.filter((_, place) => counts[place] === most);
  }

  [Symbol.dispose](): void {
    this.#lists[Symbol.dispose]();
  }

  #count(words: Set<string>, mostCounted: number): Counted {
    const rows: number[] = [];
    const counted = { rows, rowsWithRareWord: 0, wordsOfEveryRow: 0, uncountedWords: 0 };
    const rarestFirst = Array.from(words, (word) => ({ word, count: this.countOf(word) }))
      .filter(({ count }) => count > 0)
      .sort((one, other) => one.count - other.count);
    let total = 0;
    for (const { word, count } of rarestFirst) {
      total += count;
      if (count <= MAX_SHARERS) counted.rowsWithRareWord = this.#countRowsWith(word, rows);
      else if (count === this.#rowsWithWords) counted.wordsOfEveryRow += 1;
      else if (total > mostCounted) counted.uncountedWords += 1;
      else this.#countRowsWith(word, rows);
    }
    return counted;
  }

  /** Adds the rows that it meets for the first time to `seen`, and gives its new length. */
  #countRowsWith(word: string, seen: number[]): number {
    const [rows, shared] = [this.#lists.rowsWith(word), this.#shared];
    for (const row of rows) {
      const soFar = shared[row] as number;
      if (soFar === 0) seen.push(row);
      shared[row] = soFar + 1;
    }
    return seen.length;
  }

  #take(row: number): number {
    const count = this.#shared[row] as number;
    this.#shared[row] = 0;
    return count;
  }

  #offer(rows: number[], soughtSize: number, counted: Counted, shortlist: Shortlist): void {
    for (const row of rows) {
      const size = this.#sizes[row] as number;
      const least = this.#take(row) + counted.wordsOfEveryRow;
      const most = Math.min(least + counted.uncountedWords, size);
      if (most < this.#leastShare * Math.min(size, soughtSize)) continue;
      shortlist.offer(row, shareOfAll(least, size, soughtSize), shareOfAll(most, size, soughtSize));
    }
  }
}
