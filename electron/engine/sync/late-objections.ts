// An import follows a changed prompt only for rows that have a review by then. This does the same
// for a row whose objection has arrived since, mostly from a teammate who judged the file as it was.
import { memoised } from '#shared/memoised.ts';
import type { Job } from '../job.ts';
import { inTransactions } from '../pace.ts';
import { moveReview, NewRows, type PromptRow, rowOf } from '../review/successors.ts';
import type { Arrival } from '../store/late-objections.ts';
import type { Store } from '../store/store.ts';

/** Gives the time of the import that last found a record gone, if any has. */
type GoneAt = (key: number) => string | undefined;

/** The rows with one answer, among which the successors of the missing ones are. */
class SameAnswer {
  readonly #store: Store;
  readonly #goneAt: GoneAt;
  readonly #byImport: Map<string, Arrival[]>;
  readonly #searches = new Map<Arrival[], NewRows>();
  readonly #returned: Arrival[];

  constructor(store: Store, arrivals: Arrival[], goneAt: GoneAt) {
    this.#store = store;
    this.#goneAt = goneAt;
    this.#byImport = Map.groupBy(arrivals, ({ addedAt }) => addedAt);
    this.#returned = arrivals.filter(({ key }) => goneAt(key) && !store.records.get(key).missing);
  }

  /** Gives the rows that the imports would have found, had the objection been here before them. */
  successorsOf(old: PromptRow): PromptRow[] {
    const leftAt = this.#goneAt(old.record.key);
    if (leftAt === undefined) return [];
    if (!old.isDistinctive) return this.#among(this.#byImport.get(leftAt), old);
    const added = [...this.#byImport]
      .filter(([addedAt]) => addedAt >= leftAt)
      .flatMap(([, arrivals]) => this.#among(arrivals, old));
    const wasAway = ({ record }: PromptRow): boolean => (this.#goneAt(record.key) ?? '') < leftAt;
    return [...added, ...this.#among(this.#returned, old).filter(wasAway)];
  }

  #among(arrivals: Arrival[] | undefined, old: PromptRow): PromptRow[] {
    if (!arrivals) return [];
    const read = ({ key }: Arrival): PromptRow => rowOf(this.#store, this.#store.records.get(key));
    return memoised(this.#searches, arrivals, () => new NewRows(arrivals.map(read))).successorsOf(
      old,
    );
  }
}

async function arrivalsWith(store: Store, answers: Set<string>, job: Job): Promise<Arrival[]> {
  const found: Arrival[] = [];
  await job.each(store.lateObjections.withAnswers(answers), (slice) => found.push(...slice));
  return found;
}

/** Follows one record in each step. A successor that has gone missing itself gets a step too. */
function* follow(store: Store, keys: number[], rows: SameAnswer): Generator<void> {
  const reached = new Set(keys);
  for (const key of reached) {
    const old = store.records.get(key);
    const successors = old.missing ? rows.successorsOf(rowOf(store, old)) : [];
    moveReview(store, old, successors);
    const unseen = successors.map(({ record }) => record.key).filter((each) => !reached.has(each));
    for (const each of unseen) reached.add(each);
    store.lateObjections.queue(unseen);
    store.lateObjections.markFollowed(key);
    yield;
  }
}

export async function followLateObjections(store: Store, job: Job): Promise<void> {
  if (!store.lateObjections.areQueued) return;
  const queued = Map.groupBy(store.lateObjections.queued(), (key) => store.records.get(key).answer);
  const arrivals = await arrivalsWith(store, new Set(queued.keys()), job);
  const byAnswer = Map.groupBy(arrivals, ({ answer }) => answer);
  const times = store.log.timesOfGoingMissing();
  const steps = queued.entries().flatMap(([answer, keys]) => {
    const rows = new SameAnswer(store, byAnswer.get(answer) ?? [], (key) => times.get(key));
    return follow(store, keys, rows);
  });
  await inTransactions(store, job, () => !steps.next().done);
}
