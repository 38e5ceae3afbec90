// Shares batches of work with a second thread. Whichever is free takes the next, and results keep their order.

import { getCompileCacheDir } from 'node:module';
import { availableParallelism } from 'node:os';
import { extname, join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { type Failure, WinnowError } from '#shared/errors.ts';
import { unavailable } from '../files/system-errors.ts';
import { keepHeapsSmall } from '../heaps.ts';
import { STATE, type Task } from './task.ts';

interface PendingBatch<Result> {
  weight: number;
  isDone: boolean;
  result: Promise<Result>;
}

/** This many keep the second thread from running dry while the first is busy with a result. */
const MAX_SENT = 14;
const MAX_WAITING = 40;

/** An error loses its class between threads, but keeps its properties. */
type ThreadError = Error & { failure?: Failure };

/**
 * `piscina` 5.4 is as fast as this (within 5% on import and validation), but would replace little
 * of it. It cannot be bundled, drops the `code` and `failure` of a task's error, and on closing
 * runs every batch that was sent and then terminates the thread, after 30 seconds even a busy one.
 */
export class SecondThread<Batch, Result> {
  readonly #worker: Worker;
  readonly #answers: (PromiseWithResolvers<Result> & { weight: number })[] = [];
  readonly #state = new Int32Array(new SharedArrayBuffer(4));
  readonly #exited = Promise.withResolvers<void>();
  #isReady = false;
  #failure: Error | undefined;

  constructor({ name, script = 'worker' }: Task<never, Batch, Result>, setting: unknown) {
    this.#worker = new Worker(join(import.meta.dirname, script + extname(import.meta.filename)), {
      workerData: { name, setting, state: this.#state },
      env: { ...process.env, NODE_COMPILE_CACHE: getCompileCacheDir() ?? '' },
      // Left to itself, each thread's young generation grows to 192 MB.
      resourceLimits: { maxYoungGenerationSizeMb: 48 },
    });
    this.#worker.on('message', (result: Result) => {
      if (this.#isReady) this.#answers.shift()?.resolve(result);
      else keepHeapsSmall();
      this.#isReady = true;
    });
    let thrown: ThreadError | undefined;
    this.#worker.on('error', (error: ThreadError) => {
      thrown = error;
    });
    // Only by now have all of its messages arrived.
    this.#worker.on('exit', (exitCode) => {
      this.#failure = this.#whyEnded(thrown, exitCode);
      for (const answer of this.#answers.splice(0)) answer.reject(this.#failure);
      this.#exited.resolve();
    });
  }

  #whyEnded(thrown: ThreadError | undefined, exitCode: number): Error {
    if (thrown?.failure) return WinnowError.from(thrown.failure);
    const cause = thrown ?? `it ended with exit code ${exitCode}`;
    if (!this.#isReady) return unavailable('A second thread cannot be started', cause);
    return thrown ?? unavailable('The second thread failed', cause);
  }

  get hasRoom(): boolean {
    return this.#isReady && this.#answers.reduce((sum, { weight }) => sum + weight, 0) < MAX_SENT;
  }

  throwIfFailed(): void {
    if (this.#failure) throw this.#failure;
  }

  send(batch: Batch, weight = 1): Promise<Result> {
    const answer = Promise.withResolvers<Result>();
    this.#answers.push({ ...answer, weight });
    this.#worker.ref();
    this.#worker.postMessage(batch);
    return answer.promise;
  }

  /** A thread that is kept for later work must not keep a command from ending. */
  letProcessEndIfIdle(): void {
    if (this.#answers.length === 0) this.#worker.unref();
  }

  /** Terminating a thread that is inside SQLite's native module would abort the whole process. */
  async [Symbol.asyncDispose](): Promise<void> {
    if (Atomics.exchange(this.#state, 0, STATE.stopped) === STATE.loading)
      await this.#worker.terminate();
    else this.#worker.postMessage(null);
    await this.#exited.promise;
  }
}

/** A failure is thrown only when the batch's turn comes. */
function pendingBatch<Result>(weight: number, result: Promise<Result>): PendingBatch<Result> {
  const pending = { weight, isDone: false, result };
  const markDone = (): void => {
    pending.isDone = true;
  };
  result.then(markDone, markDone);
  return pending;
}

/** Gives nothing on a machine with one core. */
export function secondThreadFor<Setting, Batch, Result>(
  task: Task<Setting, Batch, Result>,
  setting: Setting,
): SecondThread<Batch, Result> | undefined {
  return availableParallelism() > 1 ? new SecondThread(task, setting) : undefined;
}

/** `here` does a batch on this thread. A thread that the caller has `started` is also the caller's to end. */
export async function* shareWork<Setting, Batch, Result>(
  task: Task<Setting, Batch, Result>,
  setting: Setting,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
  here: (batch: Batch) => Result | Promise<Result>,
  started?: SecondThread<Batch, Result>,
): AsyncGenerator<Result> {
  const { weigh = () => 1, maxWaiting = MAX_WAITING } = task;
  await using own = started ? undefined : secondThreadFor(task, setting);
  const second = started ?? own;
  const queue: PendingBatch<Result>[] = [];
  let waiting = 0;

  for await (const batch of batches) {
    second?.throwIfFailed();
    const weight = weigh(batch);
    waiting += weight;
    if (second?.hasRoom) queue.push(pendingBatch(weight, second.send(batch, weight)));
    else queue.push({ weight, isDone: true, result: Promise.resolve(await here(batch)) });
    // Lets the second thread's answers in.
    await nextTurn();
    while (queue[0] && (waiting > maxWaiting || (queue[0].isDone && !second?.hasRoom))) {
      const pending = queue.shift() as PendingBatch<Result>;
      waiting -= pending.weight;
      yield await pending.result;
    }
  }
  for (const pending of queue) yield await pending.result;
}

/** Runs one long call that cannot pause, so that it does not block this thread. */
export async function onSecondThread<Setting, Batch, Result>(
  task: Task<Setting, Batch, Result>,
  setting: Setting,
  batch: Batch,
): Promise<Result> {
  await using second = new SecondThread(task, setting);
  return await second.send(batch);
}
