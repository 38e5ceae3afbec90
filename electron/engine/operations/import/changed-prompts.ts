// A row whose prompt has changed is a new record, since only its prompt and answer identify it.
// This finds the row that it was, so that what was said of that one follows the answer.
import { lazily, memoised } from '#shared/memoised.ts';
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

interface Changes {
  /** The last key from before this import. */
  addedAfter: number;
  /** The records that it has found gone. */
  vanished: Set<number>;
  /** The records that it has found again, as when a prompt is changed back. */
  returned: number[];
}

/** Gives the keys of the records that have come with this import, by their answers. */
function arrivals(store: Store, { addedAfter, returned }: Changes): Map<string, number[]> {
  const byAnswer = new Map<string, number[]>();
  const add = ({ key, answer }: { key: number; answer: string }) =>
    memoised(byAnswer, answer, () => []).push(key);
  for (const key of returned) add(store.records.get(key));
  for (const record of store.records.answersAfter(addedAfter)) add(record);
  return byAnswer;
}

/** Finds what the missing rows with one answer have become, among the rows that have arrived with it. */
function successorFinder(
  rows: PromptRow[],
  { addedAfter, vanished }: Changes,
  goneAt: (row: PromptRow) => string,
): (old: PromptRow) => PromptRow[] {
  const isAdded = ({ record }: PromptRow): boolean => record.key > addedAfter;
  const all = new NewRows(rows);
  const added = rows.every(isAdded) ? all : new NewRows(rows.filter(isAdded));
  return (old) => {
    if (vanished.has(old.record.key)) return all.successorsOf(old);
    if (!old.isDistinctive) return [];
    // A row that was in the file for as long as the old one was is another row, however alike.
    const wasAway = (row: PromptRow): boolean => !isAdded(row) && goneAt(row) < goneAt(old);
    return [
      ...added.successorsOf(old),
      ...(added === all ? [] : all.successorsOf(old).filter(wasAway)),
    ];
  };
}

/** A row that went before this import is followed only by a distinctive answer. */
export async function followChangedPrompts(
  store: Store,
  changes: Changes,
  job: Job,
): Promise<void> {
  const reviewed = store.records.reviewedAndMissing();
  store.transaction(() => {
    for (const old of reviewed.filter((each) => changes.vanished.has(each.key) && hasOwnId(each)))
      followToEarlierCopies(store, old);
  });
  if (reviewed.length === 0) return;
  const arrived = arrivals(store, changes);
  const times = lazily(() => store.log.timesOfGoingMissing());
  const goneAt = ({ record }: PromptRow): string => times().get(record.key) ?? '';
  for (const [answer, records] of Map.groupBy(reviewed, (record) => record.answer)) {
    const rows = arrived.get(answer)?.map((key) => rowOf(store, store.records.get(key)));
    if (!rows) continue;
    const successorsOf = successorFinder(rows, changes, goneAt);
    const olds = records.map((record) => rowOf(store, record));
    store.transaction(() => {
      for (const old of olds) moveReview(store, old.record, successorsOf(old));
    });
    await job.yieldAndReport();
  }
}
