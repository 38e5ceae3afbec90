// Finds the records that earlier imports made from the very same text, for rows that have no id.
// A file may hold one row a million times, so each twin is looked at about once.
import type { StoredRecord } from '../../store/records.ts';
import type { Store } from '../../store/store.ts';

/** These twins are in one file, and either all or none of them are gone from it. */
interface Group {
  fileId: number;
  /** The next to be claimed comes last. */
  keys: number[];
}

export class Twins {
  /** It is the file of the first twin. */
  readonly fileId: number;
  readonly #store: Store;
  readonly #isSeen: (key: number) => boolean;
  readonly #groups = new Map<string, Group>();
  #areFilesTold = false;

  constructor(store: Store, isSeen: (key: number) => boolean, found: [Twin, ...Twin[]]) {
    this.#store = store;
    this.#isSeen = isSeen;
    this.fileId = found[0].fileId;
    for (const [name, twins] of Map.groupBy(found, (each) => groupName(each.fileId, each.missing)))
      this.#groups.set(name, {
        fileId: (twins[0] as Twin).fileId,
        keys: twins.map(({ key }) => key).reverse(),
      });
  }

  /** Gives the files that hold a twin. Asked again, it gives none. */
  takeFiles(): number[] {
    const files = this.#areFilesTold ? [] : [...this.#groups.values()].map(({ fileId }) => fileId);
    this.#areFilesTold = true;
    return files;
  }

  unseenIn(fileId: number): StoredRecord | undefined {
    return this.#nextOf(groupName(fileId, 0)) ?? this.#nextOf(groupName(fileId, 1));
  }

  /** `test` must say the same of all unseen twins in one group. */
  findUnseen(test: (record: StoredRecord) => boolean): StoredRecord | undefined {
    for (const name of this.#groups.keys()) {
      const next = this.#nextOf(name);
      if (next && test(next)) return next;
    }
    return undefined;
  }

  #nextOf(name: string): StoredRecord | undefined {
    const keys = this.#groups.get(name)?.keys ?? [];
    for (let key = keys.at(-1); key !== undefined; key = keys.at(-1)) {
      if (!this.#isSeen(key)) return this.#store.records.get(key);
      keys.pop();
    }
    this.#groups.delete(name);
    return undefined;
  }
}

type Twin = Pick<StoredRecord, 'key' | 'fileId' | 'missing'>;

const groupName = (fileId: number, missing: number): string => `${fileId} ${missing}`;

export class EarlierTwins {
  readonly #store: Store;
  readonly #lastEarlierKey: number;
  readonly #isSeen: (key: number) => boolean;
  /** Only texts that came several times are kept. */
  readonly #known = new Map<string, Twins>();

  constructor(store: Store, lastEarlierKey: number, isSeen: (key: number) => boolean) {
    this.#store = store;
    this.#lastEarlierKey = lastEarlierKey;
    this.#isSeen = isSeen;
  }

  of(rootId: number, hash: string): Twins | undefined {
    if (this.#lastEarlierKey === 0) return undefined;
    const name = `${rootId} ${hash}`;
    const known = this.#known.get(name);
    if (known) return known;
    const found = this.#store.records.withSourceHash(rootId, hash, this.#lastEarlierKey);
    if (found.length === 0) return undefined;
    const twins = new Twins(this.#store, this.#isSeen, found as [Twin, ...Twin[]]);
    if (found.length > 1) this.#known.set(name, twins);
    return twins;
  }
}
