// Hashes files of any size by streaming, and remembers a hash for as long as its file is unchanged.
import { createHash, hash } from 'node:crypto';
import {
  accessSync,
  closeSync,
  constants,
  createReadStream,
  openSync,
  readSync,
  statSync,
} from 'node:fs';
import { join } from 'node:path';
import type { Job } from '../job.ts';
import { type Address, locateEither } from './paths.ts';
import { errorCode } from './system-errors.ts';
import { CHUNK_BYTES } from './text-stream.ts';

/** `unhashed` is a file that has changed, or appeared, since files were last hashed. */
export type HashedFile =
  { state: 'absent' | 'outside' | 'unreadable' | 'unhashed' } | { state: 'hashed'; sha256: string };

export interface DigestCache {
  get(path: string, fingerprint: string): string | undefined;
  put(path: string, fingerprint: string, sha256: string): void;
}

/** Changes with any write to the file, also one that keeps its size and modification time. */
export function fingerprint(path: string): string {
  const { ino, size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
  return [ino, size, mtimeNs, ctimeNs].join(' ');
}

export async function hashFile(path: string, job?: Job): Promise<string> {
  const hash = createHash('sha256');
  const progress = { label: 'Hashing a file', done: 0, total: statSync(path).size };
  for await (const chunk of createReadStream(path, { highWaterMark: CHUNK_BYTES })) {
    hash.update(chunk);
    progress.done += chunk.length;
    await job?.yieldAndReport(progress);
  }
  return hash.digest('hex');
}

/** Gives a file to a hash that cannot wait for a stream. Each piece takes the place of the one before. */
export function* filePieces(path: string): Generator<Uint8Array> {
  const descriptor = openSync(path, 'r');
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (;;) {
      const length = readSync(descriptor, buffer);
      if (length === 0) return;
      yield buffer.subarray(0, length);
    }
  } finally {
    closeSync(descriptor);
  }
}

export function digestsInMemory(): DigestCache {
  const known = new Map<string, string>();
  return {
    get: (path, mark) => known.get(`${mark} ${path}`),
    put: (path, mark, sha256) => void known.set(`${mark} ${path}`, sha256),
  };
}

export function hashedFile(root: string, address: Address, cache: DigestCache): HashedFile {
  const located = locateEither(root, address);
  if (located.state !== 'file') return located;
  try {
    const path = join(root, located.path);
    accessSync(path, constants.R_OK);
    const sha256 = cache.get(path, fingerprint(path));
    return sha256 === undefined ? { state: 'unhashed' } : { state: 'hashed', sha256 };
  } catch {
    return { state: 'unreadable' };
  }
}

/** Rules cannot wait for a file, so this goes first. A file that fails is left for them to report. */
export async function learnDigests(
  root: string,
  addresses: Address[],
  cache: DigestCache,
  job: Job,
): Promise<void> {
  for (const address of addresses) {
    const located = locateEither(root, address);
    if (located.state !== 'file' || hashedFile(root, address, cache).state !== 'unhashed') continue;
    const path = join(root, located.path);
    try {
      cache.put(path, fingerprint(path), await hashFile(path, job));
    } catch (error) {
      if (!/^E[A-Z]+$/.test(errorCode(error))) throw error;
    }
  }
}

export const sha256Of = (content: string | Uint8Array): string => hash('sha256', content);
