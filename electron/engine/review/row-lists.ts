// Lists the rows that have each word. For a label there may be a million rows, so a row is only a
// number here, and the lists go to disk once they are large.
import { memoised } from '#shared/memoised.ts';
import { temporaryDatabase } from '../files/scratch.ts';
import type { InSteps } from '../pace.ts';

/** This many row numbers are kept in memory. */
export const NUMBERS_IN_MEMORY = 500_000;
/** A word with an empty list takes about as much memory as this many numbers. */
const NUMBERS_PER_WORD = 20;
const NUMBER_BYTES = Uint32Array.BYTES_PER_ELEMENT;

class ListsOnDisk implements Disposable {
  readonly #database = temporaryDatabase('lists (word UNIQUE, rows)');
  readonly #append = this.#database.prepare(`INSERT INTO lists VALUES (?, ?)
    ON CONFLICT DO UPDATE SET rows = CAST(rows || excluded.rows AS BLOB) WHERE length(rows) <= ?`);
  readonly #length = this.#database
    .prepare('SELECT length(rows) FROM lists WHERE word = ?')
    .pluck();
  readonly #rows = this.#database.prepare('SELECT rows FROM lists WHERE word = ?').pluck();

  append(word: string, rows: number[], longest: number): void {
    this.#append.run(word, Buffer.from(new Uint32Array(rows).buffer), longest * NUMBER_BYTES);
  }

  countOf(word: string): number {
    return Number(this.#length.get(word) ?? 0) / NUMBER_BYTES;
  }

  rowsWith(word: string): Uint32Array | undefined {
    const bytes = this.#rows.get(word) as Buffer | undefined;
    if (!bytes) return undefined;
    return new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / NUMBER_BYTES);
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}

export class RowLists implements Disposable {
  readonly #longest: number;
  readonly #recent = new Map<string, number[]>();
  #recentNumbers = 0;
  #earlier?: ListsOnDisk;

  /** A list of more than `longest` rows is of no use to the caller, and may stop growing. */
  constructor(longest: number) {
    this.#longest = longest;
  }

  /** It has steps only while it writes to disk. */
  *add(row: number, words: Iterable<string>): InSteps<void> {
    for (const word of words) {
      const length = memoised(this.#recent, word, () => []).push(row);
      this.#recentNumbers += length === 1 ? NUMBERS_PER_WORD : 1;
    }
    if (this.#recentNumbers < NUMBERS_IN_MEMORY) return;
    this.#earlier ??= new ListsOnDisk();
    for (const [word, rows] of this.#recent) yield this.#earlier.append(word, rows, this.#longest);
    this.#recent.clear();
    this.#recentNumbers = 0;
  }

  countOf(word: string): number {
    return (this.#earlier?.countOf(word) ?? 0) + (this.#recent.get(word)?.length ?? 0);
  }

  /** Gives none if there are more than `longest`. */
  rowsWith(word: string): Uint32Array {
    const [earlier, recent] = [this.#earlier?.rowsWith(word) ?? [], this.#recent.get(word) ?? []];
    if (earlier.length + recent.length > this.#longest) return new Uint32Array();
    const rows = new Uint32Array(earlier.length + recent.length);
    rows.set(earlier);
    rows.set(recent, earlier.length);
    return rows;
  }

  [Symbol.dispose](): void {
    this.#earlier?.[Symbol.dispose]();
  }
}
