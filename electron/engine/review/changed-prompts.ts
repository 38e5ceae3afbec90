// Passes the reviews of rows that have gone from their files on to the rows that they have become.
import { memoised } from '#shared/memoised.ts';
import type { Job } from '../job.ts';
import { inTransactions } from '../pace.ts';
import type { ImportHistory } from '../store/imports.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { SameAnswer } from './same-answer.ts';
import { type InSteps, moveReview, rowOf } from './successors.ts';

interface Search {
  history: ImportHistory;
  oldKeys: number[];
  /** No record up to this key can be a successor. */
  after: number;
  follow(old: StoredRecord, group: SameAnswer): InSteps<void>;
}

async function groupByAnswer(store: Store, search: Search, job: Job): Promise<SameAnswer[]> {
  const groups = new Map<string, SameAnswer>();
  await job.each(search.oldKeys, (key) => {
    const { answer } = store.records.get(key);
    memoised(groups, answer, () => new SameAnswer(store, search.history)).oldKeys.push(key);
  });
  await job.each(store.lists.withAnswers(new Set(groups.keys()), search.after), (arrivals) => {
    for (const arrival of arrivals) groups.get(arrival.answer)?.add(arrival);
  });
  return [...groups.values()];
}

async function followAll(store: Store, search: Search, job: Job): Promise<void> {
  const groups = await groupByAnswer(store, search, job);
  function* followEach(): InSteps<void> {
    // Each group is let go when it is done, since it holds the rows that it has read.
    for (let group = groups.pop(); group; group = groups.pop()) {
      for (const key of group.oldKeys) {
        yield* search.follow(store.records.get(key), group);
        yield;
      }
    }
  }
  const steps = followEach();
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
  function* follow(old: StoredRecord, group: SameAnswer): InSteps<void> {
    if (group.hasArrivals || history.wentWith(old.key, at))
      moveReview(store, old, yield* group.successorsIn(at, rowOf(store, old)));
  }
  const after = history.bringsEarlierRecords(at) ? 0 : lastEarlierKey;
  await followAll(store, { history, oldKeys, after, follow }, job);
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
    const oldKeys = store.lateObjections.queued();
    await followAll(store, { history: store.imports.history(), oldKeys, after: 0, follow }, job);
  }
}
