// A row whose prompt has changed is a new record, since only its prompt and answer identify it.
// This finds the row that a missing one has become, so that what was said of it follows the answer.
import { memoised } from '#shared/memoised.ts';
import { loadLatest, surroundingsOf } from '../records/stored-links.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { contentOf } from './binding.ts';
import { ReviewContext } from './context.ts';
import { latestBy } from './entry.ts';
import { rememberFileVerdict } from './filed.ts';
import { passReviewOn } from './inheritance.ts';

/** An answer this long is not given twice by chance. A shorter one, such as a label, may well be. */
const DISTINCTIVE_LENGTH = 40;
/** The share of the shorter prompt's words that the other must have, to be the same question. */
const ALIKE = 0.8;
/** A word or an id that more rows than this have in common does not point to one of them. */
const MAX_SHARERS = 50;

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

/** The rows of one import that have one answer. */
export class NewRows {
  readonly #rows: PromptRow[];
  readonly #byId: Map<string, PromptRow[]>;
  readonly #byWord = new Map<string, PromptRow[]>();

  constructor(all: PromptRow[]) {
    // A review follows a subject, so one of several copies with the same id stands for them all.
    const rows = latestBy(all, ({ record }) => `${record.subject} ${record.id}`);
    this.#rows = rows;
    this.#byId = Map.groupBy(rows, ({ record }) => record.id);
    for (const row of rows)
      for (const word of row.words) memoised(this.#byWord, word, () => []).push(row);
  }

  /** Gives the rows that a vanished one has most likely become. */
  successorsOf(old: PromptRow): PromptRow[] {
    const sameId = this.#byId.get(old.record.id) ?? [];
    if (hasOwnId(old.record) && sameId.length === 1) return sameId;
    const alike = this.#mostAlike(old);
    if (alike.length > 0) return alike;
    if (sameId.length > 0 && sameId.length <= MAX_SHARERS) return sameId;
    return old.isDistinctive && this.#rows.length === 1 ? this.#rows : [];
  }

  #mostAlike({ words }: PromptRow): PromptRow[] {
    const sharers = [...words].map((word) => this.#byWord.get(word) ?? []);
    const candidates = new Set(sharers.filter(({ length }) => length <= MAX_SHARERS).flat());
    const scored = [...candidates].flatMap((row) => {
      const shared = words.intersection(row.words).size;
      const isAlike = shared >= ALIKE * Math.min(words.size, row.words.size);
      return isAlike ? { row, score: shared / (words.size + row.words.size - shared) } : [];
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
