// Decides when an import is large enough to do without some indexes, and brings them back.
import type { Job } from '../../job.ts';
import type { Store } from '../../store/store.ts';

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

  constructor(store: Store, lastEarlierKey: number) {
    this.#store = store;
    this.#lastEarlierKey = lastEarlierKey;
  }

  /** Building an index reads every record, so that pays only once the import has doubled their number. */
  beginIfDue(): void {
    if (this.#hasBegun) return;
    const added = this.#store.records.lastKey() - this.#lastEarlierKey;
    this.#hasBegun = added >= Math.max(SUSPENSION.fromRecords, this.#lastEarlierKey);
    if (this.#hasBegun) this.#store.suspendedIndexes.suspend(this.#lastEarlierKey);
  }
}
