// The jobs that share the engine's thread: the window's calls, and work in the background.

import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import { explain } from '#engine/files/system-errors.ts';
import { Job } from '#engine/job.ts';
import type { Progress } from '#shared/reports.ts';
import { createTurns } from '#shared/turns.ts';
import type { FromEngine } from './engine-messages.ts';

const QUIET_MS = 40;
const MAX_WAIT_MS = 250;
/** After the longest wait, jobs share the thread with calls for this long, so that they are never starved. */
const SHARED_MS = 150;

export interface RunningJob {
  abort: AbortController;
  done: Promise<void>;
  startedAt: number;
  hasReportedProgress?: boolean;
}

export class RunningJobs {
  readonly send: (message: FromEngine) => void;
  readonly #running = new Map<string, RunningJob>();
  readonly #inTurn = createTurns();
  #lastCallAt = 0;
  #sharedUntil = 0;

  constructor(send: (message: FromEngine) => void) {
    this.send = send;
  }

  has(job: string): boolean {
    return this.#running.has(job);
  }

  allBut(...jobs: string[]): RunningJob[] {
    return [...this.#running].flatMap(([job, running]) => (jobs.includes(job) ? [] : running));
  }

  start(job: string, work: (job: Job) => unknown): void {
    const { send } = this;
    const abort = new AbortController();
    const handle = new Job({
      signal: abort.signal,
      giveWay: () => this.#giveWay(),
      onProgress: (progress) => this.#report(job, progress),
    });
    const done = Promise.try(work, handle)
      .then(
        (value) => send({ type: 'result', job, outcome: { ok: true, value } }),
        (error) => send({ type: 'result', job, outcome: { ok: false, failure: explain(error) } }),
      )
      .finally(() => this.#running.delete(job));
    this.#running.set(job, { abort, done, startedAt: performance.now() });
  }

  /** The jobs that are running give way to a call. */
  startCall(job: string, work: (job: Job) => unknown): void {
    this.#lastCallAt = performance.now();
    this.start(job, work);
  }

  cancel(...jobs: string[]): void {
    for (const job of jobs) this.#running.get(job)?.abort.abort();
  }

  async cancelAll(): Promise<void> {
    this.cancel(...this.#running.keys());
    await Promise.all(this.#running.values().map(({ done }) => done));
  }

  #report(job: string, progress: Progress): void {
    const running = this.#running.get(job);
    if (running) running.hasReportedProgress = true;
    this.send({ type: 'progress', job, progress });
  }

  /**
   * One key press makes several calls in a row. A job waits for the burst to end, but not for ever.
   * Jobs then go on one at a time, so that a call waits for one slice, however many are running.
   */
  async #giveWay(): Promise<void> {
    const deadline = performance.now() + MAX_WAIT_MS;
    const mustWait = (now: number): boolean =>
      now > this.#sharedUntil && now < this.#lastCallAt + QUIET_MS;
    await this.#inTurn(async () => {
      await nextTurn();
      while (mustWait(performance.now())) {
        if (performance.now() < deadline) await delay(QUIET_MS / 4);
        else this.#sharedUntil = performance.now() + SHARED_MS;
      }
    });
  }
}
