import { Job } from '../job.ts';

/** A real job stops to look for a cancellation by the clock, so its steps differ from run to run. */
export class JobThatAlwaysLooks extends Job {
  get isDue() {
    return true;
  }

  async giveWay() {}
}

/** Runs an import that is cancelled at the given step, and tells whether it got that far. */
export async function importCancelledAt(step, corpus) {
  let asked = 0;
  const signal = {
    get aborted() {
      asked += 1;
      return asked >= step;
    },
  };
  const job = new JobThatAlwaysLooks({ signal });
  try {
    await corpus.run('importFiles', { paths: [corpus.root] }, { job });
    return false;
  } catch (error) {
    if (error.failure?.code !== 'cancelled') throw error;
    return true;
  }
}
