// Adds the new records of one file within one transaction. Rows that were prepared ahead of time are
// held back and stored together.
import { memoised } from '#shared/memoised.ts';
import { addRecords, type NewRecord, type Stamp } from '../../records/revisions.ts';
import { StoredLinks } from '../../records/stored-links.ts';
import { indexedTextOf, summarise } from '../../records/summary.ts';
import type { StoredFile } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';
import type { PreparedInBatch } from './look-ahead.ts';
import { type PreparedRows, stillHold } from './prepared-rows.ts';

type NewText = Pick<NewRecord, 'place' | 'loaded' | 'hash'> & { prepared?: PreparedInBatch };

export class NewRecords {
  readonly links: StoredLinks;
  readonly #store: Store;
  readonly #file: StoredFile;
  readonly #stamp: Stamp;
  /** It says of each batch whether what was prepared still holds. */
  readonly #checked = new Map<PreparedRows, boolean>();
  readonly #heldIds = new Set<string>();
  #held: NewRecord[] = [];

  constructor(store: Store, file: StoredFile, stamp: Stamp) {
    this.links = new StoredLinks(store, file.root);
    this.#store = store;
    this.#file = file;
    this.#stamp = stamp;
  }

  add({ place, loaded, hash, prepared }: NewText): void {
    const { summary, indexedText } = prepared?.row ?? {};
    if (summary && prepared && this.#stillHolds(prepared.among)) {
      this.#held.push({ place, loaded, hash, summary, indexedText });
      if (loaded.matchKey !== null) this.#heldIds.add(loaded.matchKey);
      return;
    }
    // Its checks may look at the records before it, and those of the next one at this.
    this.flush();
    const checked = summarise(loaded, { links: this.links, path: this.#file.path });
    this.#held.push({ place, loaded, hash, summary: checked, indexedText: indexedTextOf(loaded) });
    this.flush();
  }

  /** Tells whether a record with this id has been added, and is not in the store yet. */
  holdsBack(matchKey: string | null): boolean {
    return matchKey !== null && this.#heldIds.has(matchKey);
  }

  flush(): void {
    if (this.#held.length > 0) addRecords(this.#store, this.#file, this.#held, this.#stamp);
    this.#held = [];
    this.#heldIds.clear();
  }

  #stillHolds(batch: PreparedRows): boolean {
    return memoised(this.#checked, batch, () => stillHold(batch, this.links));
  }
}
