import { LRUCache } from 'lru-cache';
import { parseRecord } from '#shared/json/non-finite.ts';
import type { JsonObject } from '#shared/json/value.ts';
import type { Kinds } from '../families/index.ts';
import { hashedFile } from '../files/digests.ts';
import { type Address, either, hasFolder, locateRef, normaliseRef } from '../files/paths.ts';
import { RootFiles } from '../files/root-files.ts';
import { MAX_NAMESAKES } from '../limits.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Root } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import type { CheckContext, Link, LinkedValue, Surroundings } from '../validation/rule.ts';
import { kindsOf } from './kinds.ts';
import { type LoadedRecord, loadRecord } from './load.ts';
import { pastOf } from './past.ts';
import { unreadable } from './plain-kinds.ts';

export interface Target {
  link: Link;
  /** It is relative to the root, and absent for a ref that leaves the root. */
  path?: string;
  record?: StoredRecord;
}

const CACHED_TEXT_LENGTH = 16 * 1024 * 1024;
/** A short record takes several times its text in memory. */
const CACHED_RECORDS = 2000;

// A loaded record points at its kind, and kinds are compared by identity, so each set of them has a cache.
const caches = new WeakMap<Kinds, LRUCache<string, LoadedRecord>>();

/** Keyed by content, so an entry can never be out of date. */
function cacheOf(store: Store): LRUCache<string, LoadedRecord> {
  const kinds = kindsOf(store);
  const cache =
    caches.get(kinds) ??
    new LRUCache({
      max: CACHED_RECORDS,
      maxSize: CACHED_TEXT_LENGTH,
      sizeCalculation: ({ text }) => text.length + 1,
    });
  caches.set(kinds, cache);
  return cache;
}

/** How a whole file is read can depend on its path. */
const cacheKeyOf = ({ hash, position, id }: StoredRecord): string =>
  `${hash} ${position > 0 ? '' : id}`;

/** A text as it would be read in a record's place. */
export function loadInPlaceOf(
  store: Store,
  { fileId, position }: Pick<StoredRecord, 'fileId' | 'position'>,
  text: string,
): LoadedRecord {
  const isRow = position > 0;
  return loadRecord(text, isRow, isRow ? '' : store.sources.file(fileId).path, kindsOf(store));
}

export const storedReviewOf = (store: Store, { key, revision }: StoredRecord): string =>
  store.revisions.header(key, revision).storedReview;

/** A record's latest revision, parsed. */
export function loadLatest(store: Store, record: StoredRecord): LoadedRecord {
  const loadedRecords = cacheOf(store);
  const cacheKey = cacheKeyOf(record);
  const loaded =
    loadedRecords.get(cacheKey) ??
    loadInPlaceOf(store, record, store.revisions.text(record.key, record.revision));
  loadedRecords.set(cacheKey, loaded);
  return loaded.intendedKind.review?.isStoredInWorkspace
    ? { ...loaded, storedReview: storedReviewOf(store, record) }
    : loaded;
}

/** Use this for one pass over many readable records, which would only churn the cache. */
export function latestValue(store: Store, record: StoredRecord): JsonObject {
  return (
    cacheOf(store).get(cacheKeyOf(record))?.value ??
    (parseRecord(store.revisions.text(record.key, record.revision)) as JsonObject)
  );
}

/**
 * Follows refs within one root: to the workspace's record where it has one, and otherwise to the
 * disk. It remembers what it finds, so it must not outlive the transaction it was made in.
 */
export class StoredLinks {
  readonly #store: Store;
  readonly #root: Root;
  readonly #files: RootFiles;
  readonly #targets = new Map<string, Target>();
  #consultedStored = 0;

  constructor(store: Store, root: Root) {
    this.#store = store;
    this.#root = root;
    this.#files = new RootFiles(root.path);
  }

  /** Records which files the checks have read from disk, so that a change to one is noticed. */
  storeConsulted(): void {
    const { consulted } = this.#files;
    if (consulted.size === this.#consultedStored) return;
    for (const [path, fingerprint] of consulted.entries().drop(this.#consultedStored))
      this.#store.consulted.add(this.#root.id, path, fingerprint);
    this.#consultedStored = consulted.size;
  }

  follow = (ref: string): Link => this.resolve(ref).link;

  around(path: string): Surroundings {
    return { path, files: this.#files, follow: this.follow };
  }

  /** `record` is absent for a text that is not stored yet. */
  checkContext(path: string, record?: StoredRecord): CheckContext {
    return {
      path,
      files: this.#files,
      named: (name, which) => this.named(name, which?.exceptOwn ? (record?.key ?? 0) : 0),
      options: record?.position === 0 ? this.#store.sources.optionsOf(record.fileId) : {},
      follow: this.follow,
      hashOf: (address) => hashedFile(this.#root.path, address, this.#store.digests),
      hasFolder: (address) => hasFolder(this.#root.path, address),
      now: new Date(),
      batchStanding: () => record && this.#store.batchRows.standingOf(record.key),
      past: record && pastOf(this.#store, record),
    };
  }

  /** Names hold across the workspace. Where this root has records of a name, only those count. */
  named(name: string, exceptKey = 0): LinkedValue[] {
    const store = this.#store;
    const found = store.records
      .named(name, MAX_NAMESAKES)
      .filter(({ key }) => key !== exceptKey)
      .map((record) => ({ record, file: store.sources.file(record.fileId) }));
    const own = found.filter(({ file }) => file.root.id === this.#root.id);
    return (own.length > 0 ? own : found).map(({ record, file }) => ({
      kind: record.kind,
      path: file.path,
      value: loadLatest(store, record).value,
      options: store.sources.optionsOf(file.id),
    }));
  }

  resolveEither(address: Address): Target {
    const resolve = (ref: string): Target => this.resolve(ref);
    return either(address, resolve, ({ link }) => link.state);
  }

  resolve(ref: string): Target {
    const target = this.#targets.get(ref) ?? this.#find(ref);
    // A ref that leads to no record yet may do so later in the same import.
    if (target.record) this.#targets.set(ref, target);
    return target;
  }

  /** Call this when records are added, since a file of one record may then have several. */
  forgetTargets(): void {
    this.#targets.clear();
  }

  #find(ref: string): Target {
    const path = normaliseRef(ref);
    const stored = path === undefined ? undefined : this.#inStore(path);
    if (stored) return stored;
    const located = locateRef(this.#root.path, ref);
    if (located.state !== 'file') return { link: located, path };
    return this.#inStore(located.path) ?? { link: { state: 'file' }, path: located.path };
  }

  #inStore(path: string): Target | undefined {
    const store = this.#store;
    const file = store.sources.findFile(this.#root.id, path);
    const [record, another] = file ? store.records.firstTwoIn(file.id) : [];
    if (!record) return undefined;
    if (another !== undefined) return { link: { state: 'file' }, path };

    if (record.kind === unreadable.name) return { link: { state: 'file' }, path, record };
    const link: Link = {
      state: 'record',
      kind: record.kind,
      path,
      get past() {
        return pastOf(store, record);
      },
      // Most rules only ask whether the target exists.
      get value() {
        return loadLatest(store, record).value;
      },
    };
    return { link, path, record };
  }
}

export function checkContextOf(store: Store, record: StoredRecord): CheckContext {
  const { root, path } = store.sources.file(record.fileId);
  return new StoredLinks(store, root).checkContext(path, record);
}

export function surroundingsOf(store: Store, record: StoredRecord): Surroundings {
  const { root, path } = store.sources.file(record.fileId);
  return new StoredLinks(store, root).around(path);
}

export function linksOf(store: Store, record: StoredRecord): StoredLinks {
  return new StoredLinks(store, store.sources.file(record.fileId).root);
}

/** Gives the text that the record's source file holds. */
export function loadFromSource(store: Store, record: StoredRecord): LoadedRecord {
  if (record.hash === record.sourceHash) return loadLatest(store, record);
  const number = store.revisions.numberWithHash(record.key, record.sourceHash) ?? 1;
  return loadInPlaceOf(store, record, store.revisions.text(record.key, number));
}
