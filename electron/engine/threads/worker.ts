// This is the second thread. It says that it is ready, and then answers each batch in turn.

import { on } from 'node:events';
import { flushCompileCache } from 'node:module';
import { constants, setPriority } from 'node:os';
import { type MessagePort, parentPort, workerData } from 'node:worker_threads';
import { encodingSentences } from '../model/thread.ts';
import { preparingRows } from '../operations/import/prepared-rows.ts';
import { scanningRecords } from '../operations/scan-report.ts';
import { readingSearchTexts } from '../operations/search-index.ts';
import { checkingCopies } from '../operations/upkeep/backups.ts';
import { validatingFiles } from '../operations/validate-batch.ts';
import { STATE, type Task } from './share-work.ts';

const TASKS: Task<never, never, unknown>[] = [
  preparingRows,
  scanningRecords,
  readingSearchTexts,
  validatingFiles,
  checkingCopies,
  encodingSentences,
];

async function serve(port: MessagePort, state: Int32Array): Promise<void> {
  const task = TASKS.find(({ name }) => name === workerData.name);
  if (!task) throw new Error(`There is no task "${workerData.name}".`);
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

await serve(parentPort as MessagePort, workerData.state);
flushCompileCache();
process.exit();
