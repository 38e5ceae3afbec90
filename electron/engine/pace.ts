// How much a job writes at once. Large transactions are a third faster, but a verdict must wait for one to end.
import { setTimeout as delay } from 'node:timers/promises';
import type { Progress } from '#shared/reports.ts';
import type { Job } from './job.ts';
import type { Store } from './store/store.ts';

const ALONE = { records: 1000, textLength: 8 * 1024 * 1024, milliseconds: 250 };
const IN_COMPANY = { records: 150, textLength: 256 * 1024, milliseconds: 10 };
/** A job's code is several times as slow at first. In company it begins with this many records, and doubles them. */
const FIRST_RECORDS = 4;
/** Another program counts as present for this long after its last write. */
const COMPANY_MS = 60_000;
/** One that only has the workspace open counts for this long, since a job's first transactions are its slowest. */
const AT_FIRST_MS = 3000;
/** SQLite has no queue for its lock. A program that waits for it gets its chance in this pause. */
const PAUSE_MS = { alone: 2, inCompany: 8 };
/**
 * A write that follows a quiet time is most likely a verdict, and the window needs the processor to
 * draw the next record. Another job writes more often, and so causes no such pause.
 */
const VERDICT_MS = { quietBefore: 150, pause: 60 };

/** Work that yields after each short step, so that its caller can end a transaction there. */
export type InSteps<Result> = Generator<void, Result, void>;

export class Pace {
  readonly #store: Store;
  readonly #job: Job;
  #outsideVersion: number;
  #companyUntil: number;
  #outsideWroteAt = Number.NEGATIVE_INFINITY;
  #earlyLimit = FIRST_RECORDS;

  constructor(store: Store, job: Job) {
    this.#store = store;
    this.#job = job;
    this.#outsideVersion = store.outsideVersion();
    this.#companyUntil = store.wasInUse && !job.sharesThread ? performance.now() + AT_FIRST_MS : 0;
  }

  get limit(): typeof ALONE {
    return this.#job.sharesThread || this.#companyUntil > 0 ? IN_COMPANY : ALONE;
  }

  isFull(records: number, textLength: number): boolean {
    const { limit } = this;
    if (limit === IN_COMPANY && records >= this.#earlyLimit) return true;
    return records >= limit.records || textLength >= limit.textLength;
  }

  /** Call between two transactions. */
  async letOthersWrite(): Promise<void> {
    this.#earlyLimit = Math.min(2 * this.#earlyLimit, IN_COMPANY.records);
    const pause = this.choosePause(performance.now());
    if (pause > 0) await delay(pause);
  }

  /** Notes whether another program has written since the last call, and gives the milliseconds to wait. */
  choosePause(now: number): number {
    const version = this.#store.outsideVersion();
    const isWritten = version !== this.#outsideVersion;
    const isVerdict = isWritten && now - this.#outsideWroteAt > VERDICT_MS.quietBefore;
    if (isWritten) {
      this.#outsideVersion = version;
      this.#outsideWroteAt = now;
      this.#companyUntil = now + COMPANY_MS;
    }
    if (now >= this.#companyUntil) this.#companyUntil = 0;
    if (isVerdict) return VERDICT_MS.pause;
    if (this.#companyUntil > 0) return PAUSE_MS.inCompany;
    return this.#job.sharesThread ? 0 : PAUSE_MS.alone;
  }
}

/** Does the work for each item, in transactions that each last a short while. `counted` names its progress. */
export async function eachInTransactions<Item>(
  store: Store,
  job: Job,
  items: Iterable<Item>,
  work: (item: Item) => void,
  counted?: Omit<Progress, 'done'>,
): Promise<void> {
  const left = Iterator.from(items);
  let next = left.next();
  if (next.done) return;
  let done = 0;
  const step = (): boolean => {
    work(next.value as Item);
    done += 1;
    next = left.next();
    return !next.done;
  };
  await inTransactions(store, job, step, counted && (() => ({ ...counted, done })));
}

/** Calls `step` until it says that nothing is left, in transactions that each last a short while. */
export async function inTransactions(
  store: Store,
  job: Job,
  step: () => boolean,
  progress?: () => Progress,
): Promise<void> {
  const pace = new Pace(store, job);
  for (let hasMore = true; hasMore; ) {
    const deadline = performance.now() + pace.limit.milliseconds;
    store.shortTransaction(() => {
      do hasMore = step();
      while (hasMore && performance.now() < deadline);
    });
    if (hasMore) await pace.letOthersWrite();
    await job.yieldAndReport(progress?.());
  }
}
