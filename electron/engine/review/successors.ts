// A row whose prompt has changed is a new record, since only its prompt and answer identify it.
// This finds the row that a missing one has become, so that what was said of it follows the answer.
import { memoised } from '#shared/memoised.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { ReviewContext } from './context.ts';
import { rememberFileVerdict } from './filed.ts';
import { passReviewOn } from './inheritance.ts';
import { ALIKE, explainsBetter, hasAllOf, type PromptRow, rowOf } from './prompt-row.ts';
import { RowLists } from './row-lists.ts';
import { SimilarRows } from './similar-rows.ts';
import { MAX_SHARERS } from './word-index.ts';

const REMEMBERED = { rows: 1000, words: 50_000 };
/**
 * Rows from one template are all similar, also to one that was deleted. So only this many may
 * inherit on that ground alone, which is enough for three values in any order.
 */
const MAX_UNSURE = 6;

/** Work that yields after each row that it reads, so that its caller can end a transaction there. */
export type InSteps<Result> = Generator<void, Result, void>;

export const hasOwnId = ({ id, position }: StoredRecord): boolean => !id.endsWith(`:${position}`);

type GoneRows = () => InSteps<RowSearch>;

const isAmong = ({ record }: PromptRow, rows: PromptRow[]): boolean =>
  rows.some((row) => row.record.subject === record.subject);

/** Rows with one answer that came, or went, in one import. They are read again when they are compared. */
export class RowSearch implements Disposable {
  readonly #store: Store;
  /** A row is known by its place in this list. */
  readonly #keys: number[] = [];
  readonly #names = new RowLists(MAX_SHARERS);
  readonly #similar = new SimilarRows((row) => this.#rowAt(row));
  readonly #remembered = new Map<number, PromptRow>();
  #rememberedWords = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  *read(keys: number[]): InSteps<void> {
    for (const key of keys) {
      yield* this.#add(this.#store.records.get(key));
      yield;
    }
  }

  /** Gives the rows that a vanished one has most likely become. `gone` reads all that went as these came. */
  *successorsOf(old: PromptRow, gone: GoneRows): InSteps<PromptRow[]> {
    const rows = new Set(yield* this.#likeliest(old, gone));
    return [...rows].map((row) => this.#rowAt(row));
  }

  [Symbol.dispose](): void {
    this.#names[Symbol.dispose]();
    this.#similar[Symbol.dispose]();
  }

  /** A review follows a subject, so the first of several copies is compared for them all. */
  *#add({ key, subject, id }: StoredRecord): InSteps<void> {
    const isCopy = this.#names.countOf(`subject ${subject}`) > 0;
    if (isCopy && this.#names.countOf(`copy ${subject} ${id}`) > 0) return;
    const row = this.#keys.push(key) - 1;
    yield* this.#names.add(row, [`id ${id}`, `subject ${subject}`, `copy ${subject} ${id}`]);
    yield* this.#similar.add(isCopy ? undefined : this.#rowAt(row));
  }

  #rowAt(row: number): PromptRow {
    if (this.#remembered.size >= REMEMBERED.rows || this.#rememberedWords >= REMEMBERED.words) {
      this.#remembered.clear();
      this.#rememberedWords = 0;
    }
    return memoised(this.#remembered, row, () => {
      const read = rowOf(this.#store, this.#store.records.get(this.#keys[row] as number));
      this.#rememberedWords += read.words.size + read.documentWords.size;
      return read;
    });
  }

  *#likeliest(old: PromptRow, gone: GoneRows): InSteps<number[]> {
    if (old.isDistinctive && this.#keys.length === 1) return [0];
    const sameId = [...this.#names.rowsWith(`id ${old.record.id}`)];
    if (hasOwnId(old.record) && sameId.length === 1) return sameId;
    const { sure = [], unsure = [] } = Object.groupBy(this.#similar.mostLike(old), (row) =>
      this.#similar.isSure(old, this.#rowAt(row)) ? 'sure' : 'unsure',
    );
    const found = yield* this.#notTaken(sure, old, gone);
    const guessed = yield* this.#notTaken(unsure.length <= MAX_UNSURE ? unsure : [], old, gone);
    const similar = this.#withCopies([...found, ...guessed]);
    if (found.length > 0) return similar;
    return [...similar, ...(yield* this.#notTaken(sameId, old, gone))];
  }

  /** A deleted row must not leave its review to one that resembles it, or that moves up to its place. */
  *#notTaken(rows: number[], old: PromptRow, gone: GoneRows): InSteps<number[]> {
    const free: number[] = [];
    for (const row of rows) {
      const read = this.#rowAt(row);
      const hasItsId = hasOwnId(old.record) && read.record.id === old.record.id;
      const isFree = hasItsId || hasAllOf(read, old) || !this.#isTaken(read, old, yield* gone());
      if (isFree) free.push(row);
    }
    return free;
  }

  /** Tells whether the row and another that has gone are each most like the other. */
  #isTaken(row: PromptRow, old: PromptRow, gone: RowSearch): boolean {
    const formers = gone.#nearlyTheSameAs(row);
    if (isAmong(old, formers)) return false;
    // If the row has more copies than the other had, then the old row may be one of them.
    const copies = this.#copiesOf(row).length;
    return formers.some(
      (former) =>
        explainsBetter(former, old, row) &&
        copies > 0 &&
        copies <= gone.#copiesOf(former).length &&
        isAmong(row, this.#nearlyTheSameAs(former)),
    );
  }

  #nearlyTheSameAs(other: PromptRow): PromptRow[] {
    return this.#similar.mostLike(other, ALIKE).map((row) => this.#rowAt(row));
  }

  /** Gives the row among its copies, or nothing if they are too many. */
  #copiesOf({ record }: PromptRow): Uint32Array {
    return this.#names.rowsWith(`subject ${record.subject}`);
  }

  #withCopies(rows: number[]): number[] {
    return rows.flatMap((row) => [row, ...this.#copiesOf(this.#rowAt(row))]);
  }
}

export function moveReview(store: Store, old: StoredRecord, successors: PromptRow[]): void {
  const others = successors.filter(({ record }) => record.subject !== old.subject);
  if (others.length > 0) rememberFileVerdict(new ReviewContext(store, old));
  for (const { record } of others) passReviewOn(store, old.subject, record);
}
