import { Job } from '../job.ts';

/** Runs an import that is cancelled at the given step, and tells whether it got that far. */
export async function importCancelledAt(step, corpus) {
  let asked = 0;
  const signal = {
    get aborted() {
      asked += 1;
      return asked >= step;
    },
  };
  try {
    await corpus.run('importFiles', { paths: [corpus.root] }, { job: new Job({ signal }) });
    return false;
  } catch (error) {
    if (error.failure?.code !== 'cancelled') throw error;
    return true;
  }
}
