// An export is built in a hidden folder beside its destination, and renamed into place when whole.

import { createHash, type Hash } from 'node:crypto';
import {
  closeSync,
  createReadStream,
  type Dirent,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { WinnowError } from '#shared/errors.ts';
import { removeAbandoned, renameDurably, syncFolder, temporarySibling } from '../files/atomic.ts';
import { filePieces, hashFile } from '../files/digests.ts';
import { GIT_ATTRIBUTES, keepFolderBytes } from '../files/git-attributes.ts';
import { isLitter } from '../files/litter.ts';
import { rootRelative, statIfPresent } from '../files/paths.ts';
import { MANIFEST, readManifest, SIGNATURE } from './manifest.ts';

const BUFFER_LENGTH = 1024 * 1024;

interface StagedFile {
  descriptor: number;
  hash: Hash;
  /** Its first `filled` bytes are still to be written. */
  pending: Buffer;
  filled: number;
}

const foldersAbove = (path: string): string[] =>
  [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index));

/** Litter is dropped, and the lines of a `.gitattributes` are carried over. */
const isNoObstacle = (entry: Dirent, path: string): boolean =>
  entry.isFile() && (isLitter(path) || path === GIT_ATTRIBUTES);

/** Only an empty folder, or an earlier export that nobody has touched, may be replaced. */
export async function checkReplaceable(folder: string): Promise<void> {
  const stats = statIfPresent(folder);
  if (!stats) return;
  const refuse = (cause: string) =>
    new WinnowError(
      'refused',
      `"${folder}" ${cause}, so nothing was exported. Choose a new or empty folder.`,
    );
  if (!stats.isDirectory()) throw refuse('is a file');

  const listed = (await readManifest(folder))?.files;
  const folders = new Set(Object.keys(listed ?? {}).flatMap(foldersAbove));
  for (const entry of readdirSync(folder, { withFileTypes: true, recursive: Boolean(listed) })) {
    const path = rootRelative(folder, join(entry.parentPath, entry.name));
    const isOwn =
      [MANIFEST, SIGNATURE].includes(path) || (entry.isDirectory() && folders.has(path));
    if ((listed && isOwn) || isNoObstacle(entry, path)) continue;
    if (!entry.isFile() || !listed || !Object.hasOwn(listed, path))
      throw refuse(`holds other files, such as ${path}`);
    if (listed[path]?.sha256 !== (await hashFile(join(folder, path))))
      throw refuse(`holds ${path}, which was changed after its export`);
  }
}

/** Whoever exports without a key may have no way to make the signature again. */
export function checkStaysSigned(folder: string, isSigned: boolean): void {
  if (isSigned || !statIfPresent(join(folder, SIGNATURE))) return;
  throw new WinnowError(
    'refused',
    `"${folder}" holds a signed export, and this one is unsigned, so nothing was exported. Sign it, choose another folder, or delete that one first.`,
  );
}

/** Staging goes beside this, so that an export that comes to nothing has made no parent folder. */
function outermostNewFolder(path: string): string {
  return statIfPresent(dirname(path)) ? path : outermostNewFolder(dirname(path));
}

export class StagedFolder {
  readonly #destination: string;
  readonly #outermost: string;
  readonly #staging: string;
  readonly #files = new Map<string, StagedFile>();
  /** Holds the SHA-256 of each file that was written in one piece. */
  readonly #whole = new Map<string, string>();

  constructor(destination: string) {
    this.#destination = destination;
    this.#outermost = outermostNewFolder(destination);
    this.#staging = temporarySibling(this.#outermost);
    mkdirSync(join(this.#staging, 'data'), { recursive: true });
  }

  append(path: string, content: string | Uint8Array): void {
    const file = this.#files.get(path) ?? {
      descriptor: openSync(join(this.#staging, path), 'wx'),
      hash: createHash('sha256'),
      pending: Buffer.allocUnsafe(BUFFER_LENGTH),
      filled: 0,
    };
    this.#files.set(path, file);
    const mostBytes = typeof content === 'string' ? 3 * content.length : content.length;
    if (file.filled + mostBytes > BUFFER_LENGTH) this.#flush(file);
    if (mostBytes > BUFFER_LENGTH)
      this.#write(file, typeof content === 'string' ? Buffer.from(content) : content);
    else if (typeof content === 'string') file.filled += file.pending.write(content, file.filled);
    else {
      file.pending.set(content, file.filled);
      file.filled += content.length;
    }
  }

  /** Writes a file in one piece, unless that has been done. There may be too many to keep open. */
  put(path: string, bytes: Uint8Array): void {
    if (this.#whole.has(path)) return;
    const target = join(this.#staging, path);
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, bytes, { flush: true });
    this.#whole.set(path, createHash('sha256').update(bytes).digest('hex'));
  }

  /** Gives what has been written to a file so far. */
  pieces(path: string): Iterable<Uint8Array> {
    return filePieces(this.#upToDate(path));
  }

  lines(path: string): AsyncIterable<string> {
    return createInterface({ input: createReadStream(this.#upToDate(path)) });
  }

  /** The SHA-256 of each file but the manifest, which lists them. */
  hashes(): Record<string, { sha256: string }> {
    const ofOpen = [...this.#files]
      .filter(([path]) => path !== MANIFEST)
      .map(([path, file]) => [path, this.#flush(file).hash.copy().digest('hex')] as const);
    const all = [...ofOpen, ...this.#whole].sort(([a], [b]) => (a < b ? -1 : 1));
    return Object.fromEntries(all.map(([path, sha256]) => [path, { sha256 }]));
  }

  async publish(): Promise<void> {
    checkStaysSigned(this.#destination, this.#files.has(SIGNATURE));
    for (const file of this.#files.values()) fsyncSync(this.#flush(file).descriptor);
    this.#closeFiles();
    await this.#writeGitAttributes();
    await syncFolder(join(this.#staging, 'data'));
    await syncFolder(this.#staging);
    await checkReplaceable(this.#destination);

    mkdirSync(dirname(this.#destination), { recursive: true });
    const earlier = statIfPresent(this.#destination) && temporarySibling(this.#destination);
    if (earlier) await renameDurably(this.#destination, earlier);
    try {
      await renameDurably(this.#staging, this.#destination);
    } catch (error) {
      if (earlier) await renameDurably(earlier, this.#destination);
      throw error;
    }
    if (earlier) rmSync(earlier, { recursive: true });
    // They are removed only now, since one of them may be an earlier export that a killed run had moved aside.
    removeAbandoned(dirname(this.#outermost), basename(this.#outermost));
  }

  [Symbol.dispose](): void {
    this.#closeFiles();
    rmSync(this.#staging, { recursive: true, force: true });
  }

  /** The user may have added lines to that of an earlier export, such as those for Git LFS. */
  async #writeGitAttributes(): Promise<void> {
    const earlier = join(this.#destination, GIT_ATTRIBUTES);
    if (statIfPresent(earlier)?.isFile())
      writeFileSync(join(this.#staging, GIT_ATTRIBUTES), readFileSync(earlier), { flush: true });
    await keepFolderBytes(this.#staging);
  }

  /** Gives the place of a file on disk, once all that was appended to it is there. */
  #upToDate(path: string): string {
    const file = this.#files.get(path);
    if (file) this.#flush(file);
    return join(this.#staging, path);
  }

  #flush(file: StagedFile): StagedFile {
    this.#write(file, file.pending.subarray(0, file.filled));
    file.filled = 0;
    return file;
  }

  #write({ hash, descriptor }: StagedFile, bytes: Uint8Array): void {
    hash.update(bytes);
    writeFileSync(descriptor, bytes);
  }

  #closeFiles(): void {
    for (const { descriptor } of this.#files.values()) closeSync(descriptor);
    this.#files.clear();
  }
}
