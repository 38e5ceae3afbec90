// Decides which indexes a large import does without until its end.
//
// An index of hashes or of prose takes each new row on another page, and every commit writes each such
// page whole. For 200,000 chat rows that came to 25 times the size of the workspace.
import type { Job } from '../../job.ts';
import type { Store } from '../../store/store.ts';
import { REVIEW_INDEXES, TWINS_INDEX } from '../../store/suspended-indexes.ts';

/** Making an index again reads every record, so an import must also have doubled the workspace. */
export const SUSPENSION = { fromRecords: 5000 };

export async function restoreIndexes({ suspendedIndexes }: Store, job: Job): Promise<void> {
  const names = suspendedIndexes.names();
  for (const [done, name] of names.entries()) {
    await job.yieldAndReport({ label: 'Sorting the records', done, total: names.length });
    suspendedIndexes.restore(name);
  }
}

export class IndexSuspension {
  readonly #store: Store;
  readonly #lastEarlierKey: number;
  #hasBegun = false;

  constructor(store: Store) {
    this.#store = store;
    this.#lastEarlierKey = store.records.lastKey();
  }

  /** Call after each batch. `isAlone` says that nobody is known to be reviewing. */
  update(isAlone: boolean): void {
    const { records, suspendedIndexes } = this.#store;
    if (this.#hasBegun) {
      if (!isAlone) for (const name of REVIEW_INDEXES) suspendedIndexes.restore(name);
      return;
    }
    const added = records.lastKey() - this.#lastEarlierKey;
    if (added < Math.max(SUSPENSION.fromRecords, this.#lastEarlierKey)) return;
    this.#hasBegun = true;
    const names = suspendedIndexes.ofScatteredColumns();
    // Only rows that earlier imports may have brought are looked up by their hash and their subject.
    if (this.#lastEarlierKey === 0) names.push(TWINS_INDEX, ...(isAlone ? REVIEW_INDEXES : []));
    suspendedIndexes.suspend(names);
  }
}
