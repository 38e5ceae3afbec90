// A row whose prompt has changed is a new record, since only its prompt and answer identify it.
// This finds the row that a missing one has become, so that what was said of it follows the answer.
import { memoised } from '#shared/memoised.ts';
import { loadLatest, surroundingsOf } from '../records/stored-links.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { contentOf } from './binding.ts';
import { ReviewContext } from './context.ts';
import { rememberFileVerdict } from './filed.ts';
import { passReviewOn } from './inheritance.ts';

/** An answer this long is not given twice by chance. A shorter one, such as a label, may well be. */
const DISTINCTIVE_LENGTH = 40;
/** The share of the shorter prompt's words that the other must have, to be the same question. */
const ALIKE = 0.8;
/** A word or an id that more rows than this have in common does not point to one of them. */
const MAX_SHARERS = 50;
const REMEMBERED_ROWS = 10_000;

/** Work that yields after each row that it reads, so that its caller can end a transaction there. */
export type InSteps<Result> = Generator<void, Result, void>;

export interface PromptRow {
  record: StoredRecord;
  words: Set<string>;
  isDistinctive: boolean;
}

export function rowOf(store: Store, record: StoredRecord): PromptRow {
  const loaded = loadLatest(store, record);
  const { prompt = [], answer = '' } =
    loaded.kind.review?.exchange?.(contentOf(loaded), surroundingsOf(store, record)) ?? {};
  // A system prompt is mostly the same in every row, and so tells none from another.
  const asked = prompt.filter(({ role }) => role !== 'system').map(({ content }) => content);
  const words = new Set(
    asked
      .join(' ')
      .toLowerCase()
      .match(/[\p{Script=Han}]|[\p{L}\p{M}\p{N}]+/gu),
  );
  return { record, words, isDistinctive: answer.length >= DISTINCTIVE_LENGTH };
}

export const hasOwnId = ({ id, position }: StoredRecord): boolean => !id.endsWith(`:${position}`);

type Sharer = Pick<StoredRecord, 'key' | 'subject' | 'id'>;

/**
 * A list stops growing once it is too long to point to a row. A review follows a subject, so the
 * first of several copies with the same id stands for them all.
 */
function addSharer(sharers: Sharer[] | undefined, row: Sharer): void {
  if (!sharers || sharers.length > MAX_SHARERS) return;
  if (!sharers.some(({ subject, id }) => subject === row.subject && id === row.id))
    sharers.push(row);
}

/**
 * The rows of one import that have one answer. For a label there may be a million, so it notes only
 * which of them have the ids and words of the missing rows, and reads those again when they are compared.
 */
export class NewRows {
  readonly #store: Store;
  readonly #first: Sharer[] = [];
  readonly #byId = new Map<string, Sharer[]>();
  readonly #byWord = new Map<string, Sharer[]>();
  readonly #rows = new Map<number, PromptRow>();

  private constructor(store: Store) {
    this.#store = store;
  }

  /** `oldKeys` are the missing records that it will be asked about. */
  static *read(store: Store, keys: number[], oldKeys: number[]): InSteps<NewRows> {
    const rows = new NewRows(store);
    for (const key of oldKeys) yield rows.#noteOld(key);
    for (const key of keys) yield rows.#noteNew(key);
    return rows;
  }

  #noteOld(key: number): void {
    const { record, words } = this.#rowAt(key);
    this.#byId.set(record.id, []);
    for (const word of words) this.#byWord.set(word, []);
  }

  #noteNew(key: number): void {
    const { record, words } = this.#rowAt(key);
    const sharer = { key, subject: record.subject, id: record.id };
    addSharer(this.#first, sharer);
    addSharer(this.#byId.get(record.id), sharer);
    for (const word of words) addSharer(this.#byWord.get(word), sharer);
  }

  /** Gives the rows that a vanished one has most likely become. */
  successorsOf(old: PromptRow): PromptRow[] {
    return this.#likeliest(old).map(({ key }) => this.#rowAt(key));
  }

  #rowAt(key: number): PromptRow {
    if (this.#rows.size >= REMEMBERED_ROWS) this.#rows.clear();
    return memoised(this.#rows, key, () => rowOf(this.#store, this.#store.records.get(key)));
  }

  #likeliest(old: PromptRow): Sharer[] {
    const sameId = this.#byId.get(old.record.id) ?? [];
    if (hasOwnId(old.record) && sameId.length === 1) return sameId;
    const alike = this.#mostAlike(old);
    if (alike.length > 0) return alike;
    if (sameId.length > 0 && sameId.length <= MAX_SHARERS) return sameId;
    return old.isDistinctive && this.#first.length === 1 ? this.#first : [];
  }

  #mostAlike({ words }: PromptRow): Sharer[] {
    const sharers = [...words].map((word) => this.#byWord.get(word) ?? []);
    const candidates = new Set(sharers.filter(({ length }) => length <= MAX_SHARERS).flat());
    const scored = [...candidates].flatMap((row) => {
      const others = this.#rowAt(row.key).words;
      const shared = words.intersection(others).size;
      const isAlike = shared >= ALIKE * Math.min(words.size, others.size);
      return isAlike ? { row, score: shared / (words.size + others.size - shared) } : [];
    });
    const best = Math.max(...scored.map(({ score }) => score));
    return scored.filter(({ score }) => score === best).map(({ row }) => row);
  }
}

export function moveReview(store: Store, old: StoredRecord, successors: PromptRow[]): void {
  const others = successors.filter(({ record }) => record.subject !== old.subject);
  if (others.length > 0) rememberFileVerdict(new ReviewContext(store, old));
  for (const { record } of others) passReviewOn(store, old.subject, record);
}
