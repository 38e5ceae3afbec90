// This runs on a second thread. It says that it is ready, and then answers each batch in turn.

import { on } from 'node:events';
import { flushCompileCache } from 'node:module';
import { constants, setPriority } from 'node:os';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { STATE, type Task } from './task.ts';

type AnyTask = Task<never, never, unknown>;

async function answerBatches(task: AnyTask, port: MessagePort, state: Int32Array): Promise<void> {
  // It yields to the window. Only Linux gives each thread a priority of its own.
  if (process.platform === 'linux' && !task.isWaitedFor)
    setPriority(constants.priority.PRIORITY_BELOW_NORMAL);
  if (Atomics.compareExchange(state, 0, STATE.loading, STATE.working) !== STATE.loading) return;
  const work = task.start(workerData.setting as never);
  port.postMessage(null);
  for await (const [batch] of on(port, 'message')) {
    if (Atomics.load(state, 0) === STATE.stopped) return;
    port.postMessage(await work(batch as never));
  }
}

/** Does the one of these tasks that the thread was started for, and then ends the thread. */
export async function serve(tasks: AnyTask[]): Promise<never> {
  const task = tasks.find(({ name }) => name === workerData.name);
  if (!task) throw new Error(`There is no task "${workerData.name}".`);
  await answerBatches(task, parentPort as MessagePort, workerData.state);
  flushCompileCache();
  process.exit();
}
