// A row whose prompt has changed is a new record, since only its prompt and answer identify it.
// This finds the row that a missing one has become, so that what was said of it follows the answer.
import { memoised } from '#shared/memoised.ts';
import { loadLatest, surroundingsOf } from '../records/stored-links.ts';
import type { StoredRecord } from '../store/records.ts';
import { ScratchMap } from '../store/scratch.ts';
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
/** The words of more missing rows than this are kept on disk. */
const OLD_ROWS_IN_MEMORY = 5000;
const REMEMBERED = { rows: 10_000, words: 300_000 };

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
/** What rows may have in common. All of them have `answer`. */
type Trait = 'answer' | `id ${string}` | `word ${string}`;
type Sharers = Sharer[] | 'too many';

const traitsOf = ({ record, words }: PromptRow): Trait[] => [
  'answer',
  `id ${record.id}`,
  ...[...words].map((word): Trait => `word ${word}`),
];

/**
 * The rows of one import that have one answer. For a label there may be a million, so it notes only
 * which of them have the ids and words of the missing rows, and reads those again when they are compared.
 */
export class NewRows implements Disposable {
  readonly #store: Store;
  readonly #oldKeys: number[];
  readonly #sharers: Map<Trait, Sharers> | ScratchMap<Trait, Sharers>;
  readonly #rows = new Map<number, PromptRow>();
  #rememberedWords = 0;

  /** `oldKeys` are the missing records that it will be asked about. */
  constructor(store: Store, oldKeys: number[]) {
    this.#store = store;
    this.#oldKeys = oldKeys;
    this.#sharers = oldKeys.length > OLD_ROWS_IN_MEMORY ? new ScratchMap() : new Map();
  }

  *read(keys: number[]): InSteps<void> {
    for (const key of this.#oldKeys) {
      for (const trait of traitsOf(this.#rowAt(key))) this.#sharers.set(trait, []);
      yield;
    }
    for (const key of keys) {
      const row = this.#rowAt(key);
      for (const trait of traitsOf(row)) this.#addSharer(trait, row.record);
      yield;
    }
  }

  /** Gives the rows that a vanished one has most likely become. */
  successorsOf(old: PromptRow): PromptRow[] {
    return this.#likeliest(old).map((key) => this.#rowAt(key));
  }

  [Symbol.dispose](): void {
    if (this.#sharers instanceof ScratchMap) this.#sharers[Symbol.dispose]();
  }

  /** A review follows a subject, so the first of several copies with the same id stands for them all. */
  #addSharer(trait: Trait, { key, subject, id }: Sharer): void {
    const sharers = this.#sharers.get(trait);
    if (!Array.isArray(sharers)) return;
    if (sharers.some((each) => each.subject === subject && each.id === id)) return;
    const hasRoom = sharers.length < MAX_SHARERS;
    this.#sharers.set(trait, hasRoom ? [...sharers, { key, subject, id }] : 'too many');
  }

  /** Gives the rows with the trait, and none if they are too many for it to point to one. */
  #keysWith(trait: Trait): number[] {
    const sharers = this.#sharers.get(trait);
    return Array.isArray(sharers) ? sharers.map(({ key }) => key) : [];
  }

  #rowAt(key: number): PromptRow {
    if (this.#rows.size >= REMEMBERED.rows || this.#rememberedWords >= REMEMBERED.words) {
      this.#rows.clear();
      this.#rememberedWords = 0;
    }
    return memoised(this.#rows, key, () => {
      const row = rowOf(this.#store, this.#store.records.get(key));
      this.#rememberedWords += row.words.size;
      return row;
    });
  }

  #likeliest(old: PromptRow): number[] {
    const sameId = this.#keysWith(`id ${old.record.id}`);
    if (hasOwnId(old.record) && sameId.length === 1) return sameId;
    const alike = this.#mostAlike(old);
    if (alike.length > 0) return alike;
    if (sameId.length > 0) return sameId;
    const all = this.#keysWith('answer');
    return old.isDistinctive && all.length === 1 ? all : [];
  }

  #mostAlike({ words }: PromptRow): number[] {
    const candidates = new Set([...words].flatMap((word) => this.#keysWith(`word ${word}`)));
    const scored = [...candidates].flatMap((key) => {
      const others = this.#rowAt(key).words;
      const shared = words.intersection(others).size;
      const isAlike = shared >= ALIKE * Math.min(words.size, others.size);
      return isAlike ? { key, score: shared / (words.size + others.size - shared) } : [];
    });
    const best = Math.max(...scored.map(({ score }) => score));
    return scored.filter(({ score }) => score === best).map(({ key }) => key);
  }
}

export function moveReview(store: Store, old: StoredRecord, successors: PromptRow[]): void {
  const others = successors.filter(({ record }) => record.subject !== old.subject);
  if (others.length > 0) rememberFileVerdict(new ReviewContext(store, old));
  for (const { record } of others) passReviewOn(store, old.subject, record);
}
