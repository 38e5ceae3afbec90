// Adds the new records of one root within one transaction. They are held back and stored together,
// until the checks of a later one ask for them.
import { memoised } from '#shared/memoised.ts';
import { addRecords, type NewRecord, type Stamp } from '../../records/revisions.ts';
import { StoredLinks, type Target } from '../../records/stored-links.ts';
import { indexedTextOf, summarise } from '../../records/summary.ts';
import type { Root, StoredFile } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';
import type { LinkedValue } from '../../validation/rule.ts';
import type { PreparedInBatch } from './look-ahead.ts';
import { type PreparedRows, stillHold } from './prepared-rows.ts';

type NewText = Pick<NewRecord, 'file' | 'place' | 'loaded' | 'hash'> & {
  prepared?: PreparedInBatch;
};

/** A name, or a ref that leads to no stored record, may lead to one that is held back. */
class LinksAmongNew extends StoredLinks {
  readonly #storeHeld: () => boolean;

  constructor(store: Store, root: Root, storeHeld: () => boolean) {
    super(store, root);
    this.#storeHeld = storeHeld;
  }

  override named(name: string, exceptKey?: number): LinkedValue[] {
    this.#storeHeld();
    return super.named(name, exceptKey);
  }

  override resolve(ref: string): Target {
    const target = super.resolve(ref);
    return !target.record && this.#storeHeld() ? super.resolve(ref) : target;
  }
}

export class NewRecords {
  readonly links: StoredLinks;
  readonly #store: Store;
  readonly #stamp: Stamp;
  /** It says of each batch whether what was prepared still holds. */
  readonly #checked = new Map<PreparedRows, boolean>();
  readonly #heldIds = new Set<string>();
  #held: NewRecord[] = [];

  constructor(store: Store, root: Root, stamp: Stamp) {
    this.links = new LinksAmongNew(store, root, () => this.flush());
    this.#store = store;
    this.#stamp = stamp;
  }

  add(text: NewText): void {
    const { file, place, loaded, hash } = text;
    const { summary, indexedText } = this.#preparedOf(text) ?? this.#check(text);
    this.#held.push({ file, place, loaded, hash, summary, indexedText });
    if (loaded.matchKey !== null) this.#heldIds.add(loaded.matchKey);
  }

  /** Tells whether a record with this id has been added, and is not in the store yet. */
  holdsBack(matchKey: string | null): boolean {
    return matchKey !== null && this.#heldIds.has(matchKey);
  }

  /** Stores the records that are held back, and tells whether there were any. */
  flush(): boolean {
    if (this.#held.length === 0) return false;
    addRecords(this.#store, this.#held, this.#stamp);
    this.#held = [];
    this.#heldIds.clear();
    this.links.forgetTargets();
    return true;
  }

  /** Call this before changing a record of `file`, so that those which refer to it are checked again. */
  flushOtherThan(file: StoredFile): void {
    if (this.#held[0]?.file !== file) this.flush();
  }

  #preparedOf({ prepared }: NewText): Pick<NewRecord, 'summary' | 'indexedText'> | undefined {
    if (!prepared?.row.summary) return undefined;
    const { among, row } = prepared;
    const holds = memoised(this.#checked, among, () => stillHold(among, this.links));
    return holds ? { summary: prepared.row.summary, indexedText: row.indexedText } : undefined;
  }

  #check({ file, loaded }: NewText): Pick<NewRecord, 'summary' | 'indexedText'> {
    const summary = summarise(loaded, { links: this.links, path: file.path });
    return { summary, indexedText: indexedTextOf(loaded) };
  }
}
