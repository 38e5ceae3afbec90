// What the first thread and a second one both know of their work.

/** Either thread can do a task. Its setting, batches and results are copied between them. */
export interface Task<Setting, Batch, Result> {
  name: string;
  start(setting: Setting): (batch: Batch) => Result | Promise<Result>;
  /** Tells how many usual batches this one counts as, in memory or in time. */
  weigh?(batch: Batch): number;
  /** This many results may wait for an earlier one. Where they are small, more spare the first thread a wait. */
  maxWaiting?: number;
  /** The first thread waits for its results, so a low priority would stall it on a busy machine. */
  isWaitedFor?: boolean;
  /** This names the file that its thread runs. The usual `worker` loads most of the engine. */
  script?: 'worker' | 'light-worker';
}

/** The second thread keeps its state in memory that both threads share. */
export const STATE = { loading: 0, working: 1, stopped: 2 };
