// Finds the rows that share most with a set of words, by counting, and without reading any of them.
import type { InSteps } from '../pace.ts';
import { RowLists } from './row-lists.ts';

/** A word is rare if at most this many rows have it. A search also gives at most this many rows. */
export const MAX_SHARERS = 50;
/**
 * A search counts the rarest words first, and stops before their rows add up to more than this.
 * That keeps the time for a row from growing with the file.
 */
const MAX_COUNTED = 100_000;
/** A few of the rarest words mostly settle it, so the first search counts only this many rows. */
const COUNTED_AT_FIRST = 3000;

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
}

/** `count` says how many rows have the word. */
type Frequency = { word: string; count: number };

interface Counted {
  /** These have some of the counted words. Those with a rare word come first. */
  rows: Uint32Array;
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
  /** A search lists the rows that it meets here, since a new list for each would be much garbage. */
  readonly #met: Uint32Array;

  /** A row is a candidate only if the smaller set may have `leastShare` of its words in the other. */
  constructor(rows: number, leastShare: number) {
    this.#sizes = new Uint32Array(rows);
    this.#shared = new Uint32Array(rows);
    this.#met = new Uint32Array(rows);
    this.#leastShare = leastShare;
  }

  *add(row: number, words: Set<string>): InSteps<void> {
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

  /** Gives the result of a quick search and then, if that has left words out, of a fuller one. */
  *searchesFor(words: Set<string>): Generator<Candidates> {
    const frequencies = this.#rarestFirst(words);
    const quick = this.#count(frequencies, COUNTED_AT_FIRST);
    yield this.#candidatesAmong(quick, words.size);
    if (quick.uncountedWords === 0) return;
    yield this.#candidatesAmong(this.#count(frequencies, MAX_COUNTED), words.size);
  }

  /** Gives the rows that have the most of the words, however many they are. */
  rowsWithMostOf(words: Set<string>): Uint32Array {
    const { rows } = this.#count(this.#rarestFirst(words), MAX_COUNTED);
    const counts = rows.map((row) => this.#take(row));
    const most = counts.reduce((highest, count) => Math.max(highest, count), 0);
    return rows.filter((_, place) => counts[place] === most);
  }

  [Symbol.dispose](): void {
    this.#lists[Symbol.dispose]();
  }

  #rarestFirst(words: Set<string>): Frequency[] {
    return Array.from(words, (word) => ({ word, count: this.countOf(word) }))
      .filter(({ count }) => count > 0)
      .sort((one, other) => one.count - other.count);
  }

  /** Rare words are all counted, whatever `mostCounted` is. */
  #count(rarestFirst: Frequency[], mostCounted: number): Counted {
    const counted = { rowsWithRareWord: 0, wordsOfEveryRow: 0, uncountedWords: 0 };
    let total = 0;
    let met = 0;
    for (const { word, count } of rarestFirst) {
      total += count;
      const isRare = count <= MAX_SHARERS;
      if (!isRare && count === this.#rowsWithWords) counted.wordsOfEveryRow += 1;
      else if (!isRare && total > mostCounted) counted.uncountedWords += 1;
      else met = this.#countRowsWith(word, met);
      if (isRare) counted.rowsWithRareWord = met;
    }
    return { ...counted, rows: this.#met.subarray(0, met) };
  }

  /** Gives how many rows the search has met once it has met these too. */
  #countRowsWith(word: string, metBefore: number): number {
    const rows = this.#lists.rowsWith(word);
    let met = metBefore;
    // These loops run for most of a search, and take twice as long with an iterator.
    for (let place = 0; place < rows.length; place += 1) {
      const row = rows[place] as number;
      const soFar = this.#shared[row] as number;
      if (soFar === 0) this.#met[met++] = row;
      this.#shared[row] = soFar + 1;
    }
    return met;
  }

  #candidatesAmong(counted: Counted, soughtSize: number): Candidates {
    const { rows, rowsWithRareWord, wordsOfEveryRow, uncountedWords } = counted;
    const shortlist = new Shortlist();
    this.#offer(rows.subarray(0, rowsWithRareWord), soughtSize, counted, shortlist);
    const withRareWord = shortlist.cutToBest();
    this.#offer(rows.subarray(rowsWithRareWord), soughtSize, counted, shortlist);
    const ofAll = shortlist.cutToBest();
    const unseenAtMost = (wordsOfEveryRow + uncountedWords) / soughtSize;
    return { withRareWord, ofAll, othersAtMost: Math.max(shortlist.othersAtMost, unseenAtMost) };
  }

  #take(row: number): number {
    const count = this.#shared[row] as number;
    this.#shared[row] = 0;
    return count;
  }

  #offer(rows: Uint32Array, soughtSize: number, counted: Counted, shortlist: Shortlist): void {
    for (let place = 0; place < rows.length; place += 1) {
      const row = rows[place] as number;
      const size = this.#sizes[row] as number;
      const least = this.#take(row) + counted.wordsOfEveryRow;
      const most = Math.min(least + counted.uncountedWords, size);
      if (most < this.#leastShare * Math.min(size, soughtSize)) continue;
      shortlist.offer(row, shareOfAll(least, size, soughtSize), shareOfAll(most, size, soughtSize));
    }
  }
}
