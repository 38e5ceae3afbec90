import { LRUCache } from 'lru-cache';
import type { ReadingOptions } from '#shared/reading-options.ts';
import { digestsInMemory, hashedFile, learnDigests } from '../files/digests.ts';
import { isJsonName } from '../files/formats/index.ts';
import { hasFolder, locateRef, spellingsOf } from '../files/paths.ts';
import { isFault } from '../files/record-text.ts';
import { RootFiles } from '../files/root-files.ts';
import type { Job } from '../job.ts';
import { type Ref, refsOf } from '../kind.ts';
import { isUnreadable, type LoadedRecord } from '../records/load.ts';
import type { CheckContext, FollowRef, Link, LinkedValue } from '../validation/rule.ts';
import { NamedRecords } from './named-records.ts';
import { type Scanned, scanFile } from './scan.ts';

const CACHED_TEXT_LENGTH = 32 * 1024 * 1024;

/** Follows refs straight to the files of one root, without a workspace. */
export class DiskLinks {
  readonly #root: string;
  readonly #links = new LRUCache<string, Link>({ maxSize: CACHED_TEXT_LENGTH });
  readonly #digests = digestsInMemory();
  readonly #job: Job;
  readonly #files: RootFiles;
  readonly #named: NamedRecords;
  readonly #sought = new LRUCache<string, LinkedValue[]>({ max: 64 });
  readonly #options: ReadingOptions;

  constructor(root: string, job: Job, options: ReadingOptions = {}) {
    this.#named = new NamedRecords(root, job);
    this.#options = options;
    this.#root = root;
    this.#job = job;
    this.#files = new RootFiles(root);
  }

  /** Reads what a record depends on ahead of time, because rules cannot wait for a file. */
  async checkContextOf({ kind, value }: LoadedRecord, path: string): Promise<CheckContext> {
    const links = new Map<string, Link>();
    const follow: FollowRef = (ref) => links.get(ref) ?? { state: 'absent' };
    const hasRules = kind.checks.rules.length > 0 && !kind.checks.check;
    if (hasRules) await this.#loadInto(links, refsOf(kind, value, path));
    const furtherRefs = kind.links?.furtherRefs?.(value, path, follow);
    if (furtherRefs) await this.#loadInto(links, furtherRefs);
    const hashedFiles = kind.links?.hashedFiles?.(value, path);
    if (hashedFiles) await learnDigests(this.#root, hashedFiles, this.#digests, this.#job);
    const sought = new Map<string, LinkedValue[]>();
    for (const name of kind.links?.seeks?.(value) ?? []) {
      const found =
        this.#sought.get(name) ??
        (await this.#named.recordsOf(name)).map((each) => ({ ...each, options: this.#options }));
      this.#sought.set(name, found);
      sought.set(name, found);
    }
    return {
      path,
      named: (name, which) =>
        (sought.get(name) ?? []).filter((each) => !which?.exceptOwn || each.path !== path),
      options: this.#options,
      files: this.#files,
      follow,
      hasFolder: (address) => hasFolder(this.#root, address),
      now: new Date(),
      hashOf: (address) => hashedFile(this.#root, address, this.#digests),
    };
  }

  async #loadInto(links: Map<string, Link>, refs: Ref[]): Promise<void> {
    for (const address of refs)
      for (const ref of spellingsOf(address))
        links.set(ref, this.#links.get(ref) ?? (await this.#load(ref)));
  }

  async #load(ref: string): Promise<Link> {
    const located = locateRef(this.#root, ref);
    const loaded = located.state === 'file' ? await this.#onlyRecordIn(located.path) : undefined;
    const link: Link =
      loaded && located.state === 'file'
        ? { state: 'record', kind: loaded.kind.name, value: loaded.value, path: located.path }
        : { state: located.state };
    this.#links.set(ref, link, { size: ref.length + (loaded?.text.length ?? 0) });
    return link;
  }

  async #onlyRecordIn(path: string): Promise<LoadedRecord | undefined> {
    if (!isJsonName(path)) return undefined;
    let only: Scanned | undefined;
    for await (const part of scanFile({ root: this.#root, path, reached: 'linked' })) {
      if (only) return undefined;
      only = part;
    }
    return only && !isFault(only) && !isUnreadable(only.loaded) ? only.loaded : undefined;
  }
}
