import { setImmediate as nextTurn } from 'node:timers/promises';
import { WinnowError } from '#shared/errors.ts';
import type { Progress } from '#shared/reports.ts';
import { keepHeapsSmall } from './heaps.ts';

export interface JobOptions {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** Awaited between slices, so that the host can let more urgent work go first. */
  giveWay?(): Promise<void>;
}

const SLICE_MS = { alone: 20, sharingThread: 8 };
const REPORT_EVERY_MS = 100;
/** A job that has worked for this long may go on for hours. */
const LONG_FROM_MS = 500;

/** Long work that shares its thread: it reports progress, gives way, and can be cancelled. */
export class Job {
  readonly #options: JobOptions;
  #sliceStart = performance.now();
  #lastReport = 0;
  #earlierSlicesMs = 0;

  constructor(options: JobOptions = {}) {
    this.#options = options;
  }

  /** Whether its host has more urgent work for the same thread, as the window has. */
  get sharesThread(): boolean {
    return this.#options.giveWay !== undefined;
  }

  /** Work that waits for something outside passes this on. */
  get signal(): AbortSignal | undefined {
    return this.#options.signal;
  }

  /** Tells how long it has worked, without the time in which it gave way. */
  get workedMs(): number {
    return this.#earlierSlicesMs + performance.now() - this.#sliceStart;
  }

  /** A tight loop asks this first, since awaiting every time would cost more than the work. */
  get isDue(): boolean {
    const limit = this.sharesThread ? SLICE_MS.sharingThread : SLICE_MS.alone;
    return performance.now() - this.#sliceStart >= limit;
  }

  /** Gives a job for work that must be finished once it has begun. It still gives way. */
  withoutCancelling(): Job {
    return new Job({ ...this.#options, signal: undefined });
  }

  /** Work that gives way by itself calls this. It throws once the job is cancelled. */
  report(progress?: Progress): void {
    if (this.#options.signal?.aborted) throw new WinnowError('cancelled', 'Cancelled.');
    const now = performance.now();
    if (!progress || now - this.#lastReport < REPORT_EVERY_MS) return;
    this.#lastReport = now;
    this.#options.onProgress?.(progress);
  }

  /** Does the work for each item, and gives way between them. With `counted`, it reports how many are done. */
  async each<Item>(
    items: Iterable<Item>,
    work: (item: Item) => void,
    counted?: Omit<Progress, 'done'>,
  ): Promise<void> {
    let done = 0;
    for (const item of items) {
      if (done === 0 || this.isDue) await this.yieldAndReport(counted && { ...counted, done });
      work(item);
      done += 1;
    }
  }

  /** Call between units of work, and never inside a transaction. */
  async yieldAndReport(progress?: Progress): Promise<void> {
    this.report(progress);
    if (this.isDue) await this.giveWay();
  }

  /** Work that can wait calls this before it starts. It throws if the job is cancelled meanwhile. */
  async giveWay(): Promise<void> {
    const wasShort = this.#earlierSlicesMs < LONG_FROM_MS;
    this.#earlierSlicesMs = this.workedMs;
    if (wasShort && this.#earlierSlicesMs >= LONG_FROM_MS) keepHeapsSmall();
    await nextTurn();
    await this.#options.giveWay?.();
    this.#sliceStart = performance.now();
    this.report();
  }
}
