// Adds the new records of one root within one transaction. They are held back and stored together,
// at its end or when the checks of a later record ask for one of them.
import { memoised } from '#shared/memoised.ts';
import { addRecords, type NewRecord, type Stamp } from '../../records/revisions.ts';
import { StoredLinks, type Target } from '../../records/stored-links.ts';
import { indexedTextOf, summarise } from '../../records/summary.ts';
import type { Root } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';
import type { LinkedValue } from '../../validation/rule.ts';
import type { PreparedInBatch } from './look-ahead.ts';
import { type PreparedRows, stillHold } from './prepared-rows.ts';

type NewText = Pick<NewRecord, 'file' | 'place' | 'loaded' | 'hash'> & {
  prepared?: PreparedInBatch;
};
type Checked = Pick<NewRecord, 'summary' | 'indexedText'>;

/** Before it looks for a record that may be held back, it has those records stored. */
class LinksAmongNew extends StoredLinks {
  readonly #newRecords: NewRecords;

  constructor(store: Store, root: Root, newRecords: NewRecords) {
    super(store, root);
    this.#newRecords = newRecords;
  }

  override named(name: string, exceptKey?: number): LinkedValue[] {
    this.#newRecords.flush();
    return super.named(name, exceptKey);
  }

  override resolve(ref: string): Target {
    const target = super.resolve(ref);
    if (target.path === undefined || !this.#newRecords.heldPaths.has(target.path)) return target;
    this.#newRecords.flush();
    return super.resolve(ref);
  }
}

export class NewRecords {
  readonly links: StoredLinks;
  /** These are the ids and the files of the records that are not in the store yet. */
  readonly heldIds = new Set<string>();
  readonly heldPaths = new Set<string>();

  readonly #store: Store;
  readonly #root: Root;
  readonly #stamp: Stamp;
  /** It says of each batch whether what was prepared still holds. */
  readonly #checked = new Map<PreparedRows, boolean>();
  readonly #flushesByPath = new Map<string, number>();
  #held: NewRecord[] = [];

  constructor(store: Store, root: Root, stamp: Stamp) {
    this.links = new LinksAmongNew(store, root, this);
    this.#store = store;
    this.#root = root;
    this.#stamp = stamp;
  }

  add(text: NewText): void {
    const { file, place, loaded, hash } = text;
    const { summary, indexedText } = this.#preparedOf(text) ?? this.#check(text);
    this.#held.push({ file, place, loaded, hash, summary, indexedText });
    this.heldPaths.add(file.path);
    if (loaded.matchKey !== null) this.heldIds.add(loaded.matchKey);
  }

  /** Stores the records that are held back. */
  flush(): void {
    this.links.forgetTargets();
    if (this.#held.length === 0) return;
    addRecords(this.#store, this.#held, this.#stamp);
    for (const path of this.heldPaths) {
      const flushes = this.#flushesByPath.get(path) ?? 0;
      // Doing this for each of a file's rows would take quadratic time, so `finish` does the rest.
      if (flushes === 0) this.#store.dependents.queueReferrers(this.#root.id, path);
      this.#flushesByPath.set(path, flushes + 1);
    }
    this.#held = [];
    this.heldIds.clear();
    this.heldPaths.clear();
  }

  /** Call this before the transaction ends. */
  finish(): void {
    this.flush();
    for (const [path, flushes] of this.#flushesByPath)
      if (flushes > 1) this.#store.dependents.queueReferrers(this.#root.id, path);
  }

  #preparedOf({ prepared }: NewText): Checked | undefined {
    if (!prepared) return undefined;
    const { summary, indexedText } = prepared.row;
    const holds = (): boolean => stillHold(prepared.among, this.links);
    return summary && memoised(this.#checked, prepared.among, holds)
      ? { summary, indexedText }
      : undefined;
  }

  #check({ file, loaded }: NewText): Checked {
    const summary = summarise(loaded, { links: this.links, path: file.path });
    return { summary, indexedText: indexedTextOf(loaded) };
  }
}
