// Looks things up among the rows with one answer that came in one import, or that went in it.
// They may be a million, so they are read again when they are needed.
import { LRUCache } from 'lru-cache';
import { keepHeapsSmall, LITTLE_GARBAGE } from '../heaps.ts';
import type { InSteps } from '../pace.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { type PromptRow, rowOf } from './prompt-row.ts';
import { RowLists } from './row-lists.ts';
import { SimilarRows } from './similar-rows.ts';
import { MAX_SHARERS } from './word-index.ts';

const MANY_ROWS = 200_000;
const REMEMBERED_WORDS = 50_000;
/** A row counts as this many more words, so that at most a thousand short ones are remembered. */
const WORDS_PER_ROW = 50;

export class RowSearch implements Disposable {
  readonly #store: Store;
  /** A row's number is its index in this list. */
  readonly #keys: number[];
  readonly #names = new RowLists(MAX_SHARERS);
  readonly #similar: SimilarRows;
  readonly #remembered = new LRUCache<number, PromptRow>({
    maxSize: REMEMBERED_WORDS,
    sizeCalculation: ({ words, documentWords }) => WORDS_PER_ROW + words.size + documentWords.size,
    memoMethod: (row) => rowOf(this.#store, this.#recordAt(row)),
  });
  #rowsAdded = 0;

  constructor(store: Store, keys: number[]) {
    this.#store = store;
    this.#keys = keys;
    this.#similar = new SimilarRows(keys.length, (row) => this.#rowAt(row));
  }

  /** This must come before any question. */
  *read(): InSteps<void> {
    if (this.#keys.length > MANY_ROWS) keepHeapsSmall(LITTLE_GARBAGE);
    for (const row of this.#keys.keys()) {
      yield* this.#add(row);
      yield;
    }
  }

  get onlyRow(): PromptRow | undefined {
    return this.#rowsAdded === 1 ? this.#rowAt(0) : undefined;
  }

  /** Gives none if they are too many. The id of a row without one of its own names its place. */
  withId(id: string): PromptRow[] {
    return this.#rowsAt(this.#names.rowsWith(`id ${id}`));
  }

  /** Gives the row with its copies, or alone if they are too many. */
  withCopies(row: PromptRow): PromptRow[] {
    const all = this.#rowsAt(this.#names.rowsWith(`subject ${row.record.subject}`));
    return all.length > 0 ? all : [row];
  }

  /** Counts the row and its copies, and gives infinity if they are too many. */
  countWithCopies({ record }: PromptRow): number {
    const count = this.#names.countOf(`subject ${record.subject}`);
    return count > MAX_SHARERS ? Number.POSITIVE_INFINITY : count;
  }

  /** Of copies it gives only the first. */
  mostLike(other: PromptRow): PromptRow[] {
    return this.#rowsAt(this.#similar.mostLike(other));
  }

  shareRareWord(one: PromptRow, other: PromptRow): boolean {
    return this.#similar.shareRareWord(one, other);
  }

  isInMostQuestions(word: string): boolean {
    return this.#similar.isInMostQuestions(word);
  }

  [Symbol.dispose](): void {
    this.#names[Symbol.dispose]();
    this.#similar[Symbol.dispose]();
  }

  /** A review follows a subject, so the first of several copies is compared for them all. */
  *#add(row: number): InSteps<void> {
    const { subject, id } = this.#recordAt(row);
    const isCopy = this.#names.countOf(`subject ${subject}`) > 0;
    const hasItsSubject = (other: number): boolean => this.#recordAt(other).subject === subject;
    // A copy that has the same id too adds nothing.
    if (isCopy && this.#names.rowsWith(`id ${id}`).some(hasItsSubject)) return;
    this.#rowsAdded += 1;
    yield* this.#names.add(row, [`id ${id}`, `subject ${subject}`]);
    if (!isCopy) yield* this.#similar.add(row);
  }

  #recordAt(row: number): StoredRecord {
    return this.#store.records.get(this.#keys[row] as number);
  }

  #rowsAt(rows: Iterable<number>): PromptRow[] {
    return Array.from(rows, (row) => this.#rowAt(row));
  }

  #rowAt(row: number): PromptRow {
    return this.#remembered.memo(row);
  }
}
