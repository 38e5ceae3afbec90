import { Job } from '../job.ts';

/** Runs an operation that is cancelled at the given step, and tells whether it got that far. */
export async function cancelledAt(step, corpus, operation, request) {
  let asked = 0;
  const signal = {
    get aborted() {
      asked += 1;
      return asked >= step;
    },
  };
  try {
    await corpus.run(operation, request, { job: new Job({ signal }) });
    return false;
  } catch (error) {
    if (error.failure?.code !== 'cancelled') throw error;
    return true;
  }
}

export const importCancelledAt = (step, corpus) =>
  cancelledAt(step, corpus, 'importFiles', { paths: [corpus.root] });
