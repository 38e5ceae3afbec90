// Keeps records with their history when the folder around them moves, or is seen from another root.

import { dirname, join } from 'node:path';
import { lazily } from '#shared/memoised.ts';
import { hashText } from '../../files/encoding.ts';
import { rootRelative, STANDARD_INPUT, statIfPresent } from '../../files/paths.ts';
import { kindsOf } from '../../records/kinds.ts';
import { ancestorsFrom, sampleRecords } from '../../sources/find-root.ts';
import type { Root, StoredFile } from '../../store/sources.ts';
import type { Workspace } from '../../workspace.ts';

export function moveRoot(workspace: Workspace, root: Root, path: string, author: string): Root {
  const { store } = workspace;
  store.transaction(() => {
    store.sources.moveRoot(root.id, path);
    store.imports.moveAsked(root.path, path);
    workspace.log(author, { action: 'relocate', from: root.path, to: path });
  });
  return { id: root.id, path };
}

/** The roots as one import sees them. There may be thousands, so each list of them is made once. */
export class ImportRoots {
  readonly #workspace: Workspace;
  readonly #author: string;
  readonly #byPath = lazily(
    () => new Map(this.#workspace.store.sources.roots().map((root) => [root.path, root])),
  );
  readonly #vanished = lazily(
    () => new Set([...this.#byPath().values()].filter(({ path }) => !statIfPresent(path))),
  );
  /** An import adds such files only to its one chosen root, and so never has to claim them itself. */
  readonly #withFilesOutside = lazily(() => this.#workspace.store.sources.rootsWithFilesOutside());

  constructor(workspace: Workspace, author: string) {
    this.#workspace = workspace;
    this.#author = author;
  }

  /** Gives the root at this path. If there is none, it is one that has moved here, or else a new one. */
  async at(path: string): Promise<Root> {
    const known = this.#byPath().get(path);
    if (known) return known;
    const former = await this.#formerRoot(path);
    const root = former ? this.#move(former, path) : this.#workspace.store.sources.addRoot(path);
    this.#byPath().set(path, root);
    return root;
  }

  /** The stored file at this place on disk. One that is filed under another root is brought over. */
  claimFile(root: Root, path: string): StoredFile | undefined {
    const { store } = this.#workspace;
    const own = store.sources.findFile(root.id, path);
    if (own || path === STANDARD_INPUT) return own;
    const absolute = join(root.path, path);
    for (const other of this.#thatMayHold(absolute)) {
      if (other.id === root.id) continue;
      const file = store.sources.findFile(other.id, rootRelative(other.path, absolute));
      if (!file) continue;
      store.transaction(() => {
        store.sources.moveFile(file.id, root.id, path);
        store.dependents.queueFile(file.id);
        store.dependents.queueReferrers(root.id, path);
        store.dependents.queueReferrers(other.id, file.path);
      });
      return store.sources.file(file.id);
    }
    return undefined;
  }

  #thatMayHold(file: string): Root[] {
    const folders = [...ancestorsFrom(dirname(file))].reverse();
    const above = folders.flatMap((folder) => this.#byPath().get(folder) ?? []);
    return [...above, ...this.#withFilesOutside()];
  }

  /** A root that is gone from the disk, and whose records are the ones that `path` holds. */
  async #formerRoot(path: string): Promise<Root | undefined> {
    const { store } = this.#workspace;
    const vanished = this.#vanished();
    if (vanished.size === 0) return undefined;
    const sample = await sampleRecords(path, { kinds: kindsOf(store), takesAny: true });
    const holders = sample.flatMap(({ matchKey, text }) =>
      store.records.rootsWithSource(matchKey, hashText(text)),
    );
    const found = Map.groupBy(holders, (id) => id);
    const holdsMost = ({ id }: Root): boolean => (found.get(id)?.length ?? 0) > sample.length / 2;
    return vanished.values().find(holdsMost);
  }

  #move(former: Root, path: string): Root {
    this.#vanished().delete(former);
    this.#byPath().delete(former.path);
    for (const root of this.#withFilesOutside()) if (root.id === former.id) root.path = path;
    return moveRoot(this.#workspace, former, path, this.#author);
  }
}
