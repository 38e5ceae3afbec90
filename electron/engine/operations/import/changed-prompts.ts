// A row whose prompt has changed is a new record, since only its prompt and answer identify it.
// This finds the row that it was, so that what was said of that one follows the answer.
import { memoised } from '#shared/memoised.ts';
import type { Job } from '../../job.ts';
import { loadLatest, surroundingsOf } from '../../records/stored-links.ts';
import { contentOf } from '../../review/binding.ts';
import { ReviewContext } from '../../review/context.ts';
import { latestBy } from '../../review/entry.ts';
import { rememberFileVerdict } from '../../review/filed.ts';
import { passReviewOn } from '../../review/inheritance.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { Store } from '../../store/store.ts';

/** An answer this long is not given twice by chance. A shorter one, such as a label, may well be. */
const DISTINCTIVE_LENGTH = 40;
/** The share of the shorter prompt's words that the other must have, to be the same question. */
const ALIKE = 0.8;
/** A word or an id that more rows than this have in common does not point to one of them. */
const MAX_SHARERS = 50;

interface PromptRow {
  record: StoredRecord;
  words: Set<string>;
  isDistinctive: boolean;
}

function rowOf(store: Store, record: StoredRecord): PromptRow {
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

const hasOwnId = ({ id, position }: StoredRecord): boolean => !id.endsWith(`:${position}`);

/** The rows of one import that have one answer. */
class NewRows {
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

function moveReview(store: Store, old: StoredRecord, successors: PromptRow[]): void {
  const others = successors.filter(({ record }) => record.subject !== old.subject);
  if (others.length > 0) rememberFileVerdict(new ReviewContext(store, old));
  for (const { record } of others) passReviewOn(store, old.subject, record);
}

/** A converted copy may have been imported while the row that it came from was still there. */
function followToEarlierCopies(store: Store, old: StoredRecord): void {
  const copies = store.records
    .withId(old.id)
    .filter(({ answer, missing }) => answer === old.answer && !missing)
    .map((record) => rowOf(store, record))
    .filter(({ isDistinctive }) => isDistinctive);
  moveReview(store, old, copies);
}

/**
 * `addedAfter` is the last key from before this import, and `vanished` are the records that it has
 * found gone. One that went earlier is followed only by an answer that is distinctive.
 */
export async function followChangedPrompts(
  store: Store,
  { addedAfter, vanished }: { addedAfter: number; vanished: Set<number> },
  job: Job,
): Promise<void> {
  const reviewed = store.records.reviewedAndMissing();
  store.transaction(() => {
    for (const old of reviewed.filter((each) => vanished.has(each.key) && hasOwnId(each)))
      followToEarlierCopies(store, old);
  });
  if (reviewed.length === 0 || store.records.lastKey() === addedAfter) return;
  const added = Map.groupBy(store.records.answersAfter(addedAfter), ({ answer }) => answer);
  for (const [answer, records] of Map.groupBy(reviewed, (record) => record.answer)) {
    const keys = added.get(answer);
    if (!keys) continue;
    const newRows = new NewRows(keys.map(({ key }) => rowOf(store, store.records.get(key))));
    const olds = records
      .map((record) => rowOf(store, record))
      .filter(({ record, isDistinctive }) => isDistinctive || vanished.has(record.key));
    store.transaction(() => {
      for (const old of olds) moveReview(store, old.record, newRows.successorsOf(old));
    });
    await job.yieldAndReport();
  }
}
