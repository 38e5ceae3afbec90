// An import follows a changed prompt only for rows that have a review by then. This does the same
// for a row whose objection has arrived since, mostly from a teammate who judged the file as it was.
import { memoised } from '#shared/memoised.ts';
import type { Job } from '../job.ts';
import { inTransactions } from '../pace.ts';
import { moveReview, NewRows, type PromptRow, rowOf } from '../review/successors.ts';
import type { Arrival } from '../store/lists.ts';
import type { Store } from '../store/store.ts';

/** The records with one answer: the missing ones that are objected to, and all that they may have become. */
class SameAnswer {
  readonly oldKeys: number[] = [];
  readonly #store: Store;
  /** It holds the time of the import that last found each record gone. */
  readonly #goneAt: Map<number, string>;
  /** It holds the keys that each import has added, under that import's time. */
  readonly #added = new Map<string, number[]>();
  readonly #returned: number[] = [];
  readonly #searches = new Map<number[], NewRows>();

  constructor(store: Store, goneAt: Map<number, string>) {
    this.#store = store;
    this.#goneAt = goneAt;
  }

  add({ key, addedAt, missing }: Arrival): void {
    memoised(this.#added, addedAt, () => []).push(key);
    if (!missing && this.#goneAt.has(key)) this.#returned.push(key);
  }

  /** Gives the rows that the imports would have found, had the objection been here before them. */
  successorsOf(old: PromptRow): PromptRow[] {
    const leftAt = this.#goneAt.get(old.record.key);
    if (leftAt === undefined) return [];
    if (!old.isDistinctive) return this.#among(this.#added.get(leftAt), old);
    const added = [...this.#added]
      .filter(([addedAt]) => addedAt >= leftAt)
      .flatMap(([, keys]) => this.#among(keys, old));
    const wasAway = ({ record }: PromptRow): boolean =>
      (this.#goneAt.get(record.key) ?? '') < leftAt;
    return [...added, ...this.#among(this.#returned, old).filter(wasAway)];
  }

  #among(keys: number[] | undefined, old: PromptRow): PromptRow[] {
    if (!keys?.length) return [];
    const search = memoised(
      this.#searches,
      keys,
      () => new NewRows(this.#store, keys, this.oldKeys),
    );
    return search.successorsOf(old);
  }
}

async function groupByAnswer(store: Store, oldKeys: number[], job: Job): Promise<SameAnswer[]> {
  const goneAt = store.log.timesOfGoingMissing();
  const groups = new Map<string, SameAnswer>();
  for (const key of oldKeys) {
    const { answer } = store.records.get(key);
    memoised(groups, answer, () => new SameAnswer(store, goneAt)).oldKeys.push(key);
  }
  await job.each(store.lists.withAnswers(new Set(groups.keys())), (arrivals) => {
    for (const arrival of arrivals) groups.get(arrival.answer)?.add(arrival);
  });
  return [...groups.values()];
}

/** Follows one record in each step. A successor that has gone missing itself is queued in its turn. */
function* follow(store: Store, groups: SameAnswer[], followed: Set<number>): Generator<void> {
  // Each group is let go when it is done, since it holds the rows that it has read.
  for (let group = groups.pop(); group; group = groups.pop()) {
    for (const key of group.oldKeys) {
      const old = store.records.get(key);
      const successors = old.missing ? group.successorsOf(rowOf(store, old)) : [];
      moveReview(store, old, successors);
      followed.add(key);
      const keys = successors.map(({ record }) => record.key);
      store.lateObjections.queue(keys.filter((each) => !followed.has(each)));
      store.lateObjections.markFollowed(key);
      yield;
    }
  }
}

export async function followLateObjections(store: Store, job: Job): Promise<void> {
  const followed = new Set<number>();
  while (store.lateObjections.areQueued) {
    const groups = await groupByAnswer(store, store.lateObjections.queued(), job);
    const steps = follow(store, groups, followed);
    await inTransactions(store, job, () => !steps.next().done);
  }
}
