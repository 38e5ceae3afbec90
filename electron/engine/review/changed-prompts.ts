// Passes the reviews of rows that have gone from their files on to the rows that they have become.

import { ScratchLists } from '../files/scratch.ts';
import type { Job } from '../job.ts';
import { type InSteps, inTransactions } from '../pace.ts';
import type { ImportHistory } from '../store/imports.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { rowOf } from './prompt-row.ts';
import { SameAnswer } from './same-answer.ts';
import { moveReview } from './successors.ts';

interface Search {
  history: ImportHistory;
  /** The missing records, in the order of their keys. */
  oldKeys: number[];
  /** No record up to this key has come in their place. */
  after: number;
  /** Tells whether a record is followed even if no later one has its answer. */
  isAlwaysFollowed(key: number): boolean;
  follow(old: StoredRecord, group: SameAnswer): InSteps<void>;
}

/**
 * It holds the records to follow under `old ANSWER`, those that they may have become under
 * `new ANSWER`, and all that an import found gone under `gone IMPORT ANSWER`.
 */
type KeysByAnswer = ScratchLists<`${'old' | 'new' | 'gone'} ${string}`, number>;

/** Fills `lists`, and gives the first missing record of each answer that has to be followed. */
async function sortByAnswer(
  store: Store,
  { oldKeys, after, isAlwaysFollowed }: Search,
  lists: KeysByAnswer,
  job: Job,
): Promise<number[]> {
  const firstKeys = new Set<number>();
  await job.each(oldKeys, (key) => {
    const answer = store.records.answerOf(key);
    lists.add(`old ${answer}`, key);
    if (isAlwaysFollowed(key)) firstKeys.add(lists.first(`old ${answer}`) ?? key);
  });
  await job.each(store.lists.answersAfter(after), (records) => {
    for (const { key, answer } of records) {
      const firstKey = lists.first(`old ${answer}`);
      if (firstKey === undefined) continue;
      lists.add(`new ${answer}`, key);
      firstKeys.add(firstKey);
    }
  });
  return oldKeys.filter((key) => firstKeys.has(key));
}

async function followAll(store: Store, search: Search, job: Job): Promise<void> {
  using lists: KeysByAnswer = new ScratchLists();
  const firstKeys = await sortByAnswer(store, search, lists, job);
  const sortedImports = new Set<string>();
  // Few searches need these, so they are sorted only when one asks.
  function* goneWith(answer: string, at: string): InSteps<number[]> {
    const unsorted = sortedImports.has(at) ? [] : search.history.foundGoneBy(at);
    sortedImports.add(at);
    for (const key of unsorted) yield lists.add(`gone ${at} ${store.records.answerOf(key)}`, key);
    return lists.get(`gone ${at} ${answer}`);
  }
  // Only the records with one answer are in memory at a time.
  function* followEach(): InSteps<void> {
    for (const firstKey of firstKeys) {
      const answer = store.records.answerOf(firstKey);
      using group = new SameAnswer(store, search.history, (at) => goneWith(answer, at));
      for (const key of lists.get(`new ${answer}`)) yield group.add(key);
      for (const key of lists.get(`old ${answer}`)) {
        yield* search.follow(store.records.get(key), group);
        yield;
      }
    }
  }
  using steps = followEach();
  await inTransactions(store, job, () => !steps.next().done);
}

/** Ends the import of this time. `lastEarlierKey` is the last key from before it. */
export async function followAfterImport(
  store: Store,
  { at, lastEarlierKey }: { at: string; lastEarlierKey: number },
  job: Job,
): Promise<void> {
  const oldKeys = store.records.reviewedAndMissing();
  if (oldKeys.length === 0) return;
  const history = store.imports.history();
  const after = history.bringsEarlierRecords(at) ? 0 : lastEarlierKey;
  const wentNow = (key: number): boolean => history.wentWith(key, at);
  if (after === store.records.lastKey() && !oldKeys.some(wentNow)) return;
  function* follow(old: StoredRecord, group: SameAnswer): InSteps<void> {
    moveReview(store, old, yield* group.successorsIn(at, rowOf(store, old)));
  }
  await followAll(store, { history, oldKeys, after, isAlwaysFollowed: wentNow, follow }, job);
}

/** Follows the rows whose objection has come after they went, mostly from a teammate who judged the file as it was. */
export async function followLateObjections(store: Store, job: Job): Promise<void> {
  const followed = new Set<number>();
  function* follow(old: StoredRecord, group: SameAnswer): InSteps<void> {
    const successors = old.missing ? yield* group.successorsSinceItWent(rowOf(store, old)) : [];
    moveReview(store, old, successors);
    followed.add(old.key);
    // A successor that has gone missing itself is followed in its turn.
    const keys = successors.map(({ record }) => record.key);
    store.lateObjections.queue(keys.filter((key) => !followed.has(key)));
    store.lateObjections.markFollowed(old.key);
  }
  while (store.lateObjections.areQueued) {
    const [history, oldKeys] = [store.imports.history(), store.lateObjections.queued()];
    await followAll(
      store,
      { history, oldKeys, after: 0, isAlwaysFollowed: () => true, follow },
      job,
    );
  }
}
