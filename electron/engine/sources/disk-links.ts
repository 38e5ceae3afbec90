import { LRUCache } from 'lru-cache';
import { locateRef } from '../files/paths.ts';
import { isFault } from '../files/piece.ts';
import { hasRecordExtension } from '../files/record-file.ts';
import { isUnreadable, type Reading } from '../records/reading.ts';
import type { FollowRef, Link } from '../validation/rule.ts';
import { type Scanned, scanFile } from './scan.ts';

const CACHED_TEXT_LENGTH = 32 * 1024 * 1024;

/** Follows refs straight to the files of one root, without a workspace. */
export class DiskLinks {
  readonly #root: string;
  readonly #links = new LRUCache<string, Link>({ maxSize: CACHED_TEXT_LENGTH });

  constructor(root: string) {
    this.#root = root;
  }

  /** Reads what a record refers to ahead of time, because rules cannot wait for a file. */
  async followerFor({ kind, value }: Reading): Promise<FollowRef> {
    const links = new Map<string, Link>();
    for (const { target } of kind.rules.length > 0 ? kind.refs(value) : []) {
      links.set(target, this.#links.get(target) ?? (await this.#load(target)));
    }
    return (ref) => links.get(ref) ?? { state: 'absent' };
  }

  async #load(ref: string): Promise<Link> {
    const located = locateRef(this.#root, ref);
    const reading = located.state === 'file' ? await this.#onlyRecordIn(located.path) : undefined;
    const link: Link = reading
      ? { state: 'record', kind: reading.kind.name, value: reading.value }
      : { state: located.state };
    this.#links.set(ref, link, { size: ref.length + (reading?.text.length ?? 0) });
    return link;
  }

  async #onlyRecordIn(path: string): Promise<Reading | undefined> {
    if (!hasRecordExtension(path)) return undefined;
    let only: Scanned | undefined;
    for await (const part of scanFile({ root: this.#root, path, reached: 'linked' })) {
      if (only) return undefined;
      only = part;
    }
    return only && !isFault(only) && !isUnreadable(only.reading) ? only.reading : undefined;
  }
}
