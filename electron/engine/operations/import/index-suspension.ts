// Decides when an import is large enough to do without some indexes, and brings them back.
import type { Job } from '../../job.ts';
import { Pace } from '../../pace.ts';
import type { Store } from '../../store/store.ts';

export const SUSPENSION = { fromRecords: 5000 };

async function restoreEach(store: Store, names: string[], job: Job): Promise<void> {
  const pace = new Pace(store, job);
  for (const [done, name] of names.entries()) {
    await job.yieldAndReport({ label: 'Sorting the records', done, total: names.length });
    store.suspendedIndexes.restore(name);
    await pace.letOthersWrite();
  }
}

export function restoreIndexes(store: Store, job: Job): Promise<void> {
  return restoreEach(store, store.suspendedIndexes.due(), job);
}

export class IndexSuspension {
  readonly #store: Store;
  readonly #job: Job;
  readonly #lastEarlierKey: number;
  #hasBegun = false;
  #wasSmall = true;

  constructor(store: Store, job: Job, lastEarlierKey: number) {
    this.#store = store;
    this.#job = job;
    this.#lastEarlierKey = lastEarlierKey;
  }

  /** Call this between two transactions. */
  async keepUp(): Promise<void> {
    this.#beginIfDue();
    const { suspendedIndexes } = this.#store;
    if (!this.#wasSmall || suspendedIndexes.isWorkspaceSmall) return;
    this.#wasSmall = false;
    // At the end of the import, building each of these could hold a verdict up for seconds.
    await restoreEach(this.#store, suspendedIndexes.cheapSortIndexes(), this.#job);
  }

  /** Building an index reads every record, so that pays only once the import has doubled their number. */
  #beginIfDue(): void {
    if (this.#hasBegun) return;
    const added = this.#store.records.lastKey() - this.#lastEarlierKey;
    this.#hasBegun = added >= Math.max(SUSPENSION.fromRecords, this.#lastEarlierKey);
    if (this.#hasBegun) this.#store.suspendedIndexes.suspend(this.#lastEarlierKey);
  }
}
