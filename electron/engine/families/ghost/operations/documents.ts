// Signatures are about bytes on disk, so signing and verifying read the files themselves.

import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '#shared/errors.ts';
import { saveFile } from '../../../files/atomic.ts';
import { sha256Of } from '../../../files/digests.ts';
import { GIT_ATTRIBUTES, keepFolderBytes } from '../../../files/git-attributes.ts';
import { isWritablePlace, locateEither, locateRef, STANDARD_INPUT } from '../../../files/paths.ts';
import { decodeText } from '../../../files/plain-text.ts';
import { TOO_LARGE } from '../../../files/record-text.ts';
import { unavailable } from '../../../files/system-errors.ts';
import { MAX_RECORD_BYTES } from '../../../limits.ts';
import { type LoadedRecord, loadRecord } from '../../../records/load.ts';
import type { Store } from '../../../store/store.ts';
import { CHARTER, MANIFEST } from '../format.ts';
import { refsAt } from '../refs.ts';

export interface Location {
  root: string;
  /** Root-relative. */
  path: string;
}

export interface Document extends Location, LoadedRecord {
  bytes: Buffer;
  sha256: string;
}

/** It is hidden, so that an import passes over it, and beside the record, so that Git carries it. */
const ARCHIVE = '.signed';

/** Gives nothing when there is no such file inside the root. */
export function readBytes({ root, path }: Location): Buffer | undefined {
  const located = locateRef(root, path);
  if (located.state !== 'file') return undefined;
  try {
    const file = join(root, located.path);
    if (statSync(file).size > MAX_RECORD_BYTES) refuse(`${path}: ${TOO_LARGE}`);
    return readFileSync(file);
  } catch (error) {
    throw unavailable(`"${path}" cannot be read`, error);
  }
}

export function readDocument({ root, path }: Location): Document | undefined {
  const located = locateRef(root, path);
  const bytes = readBytes({ root, path });
  if (located.state !== 'file' || !bytes) return undefined;
  try {
    const loaded = loadRecord(decodeText(bytes), false);
    return { ...loaded, root, path: located.path, bytes, sha256: sha256Of(bytes) };
  } catch (error) {
    throw unavailable(`"${path}" cannot be read`, error);
  }
}

export function documentAt(from: Document, pointer: string): Document | undefined {
  const [located] = refsAt(from, pointer).map((ref) => locateEither(from.root, ref));
  if (located?.state !== 'file') return undefined;
  return readDocument({ root: from.root, path: located.path });
}

export const LINKED_ROLES = {
  charter: { pointer: '/charterRef', kind: CHARTER },
  manifest: { pointer: '/manifestRef', kind: MANIFEST },
} as const;

export function locationOf(store: Store, key: number): Location {
  const record = store.records.get(key);
  const { root, path, form } = store.sources.file(record.fileId);
  if (path === STANDARD_INPUT || form.container !== 'document' || /\.gz$/i.test(path))
    refuse(`"${record.id}" has no plain file to itself, and only such a file can be signed.`);
  return { root: root.path, path };
}

export const archivePath = (path: string, name: string): string =>
  `${path.slice(0, path.lastIndexOf('/') + 1)}${ARCHIVE}/${name}`;

/** Keeps signed bytes, so that a later change can be shown as a diff. */
export async function archive(
  beside: Location,
  copies: [name: string, bytes: Buffer][],
): Promise<void> {
  const { root } = beside;
  const names = [GIT_ATTRIBUTES, ...copies.map(([name]) => name)];
  for (const path of names.map((name) => archivePath(beside.path, name)))
    if (!isWritablePlace(root, path) || locateRef(root, path).state === 'outside')
      throw unavailable(`"${path}" cannot be written`, 'it leads outside the root');
  for (const [name, bytes] of copies) {
    const path = archivePath(beside.path, name);
    // Git may have converted a copy that an earlier version of Winnow made.
    if (!readBytes({ root, path })?.equals(bytes)) await saveFile(join(root, path), bytes);
  }
  await keepFolderBytes(join(root, archivePath(beside.path, '')));
}

/** Anybody could have put it there, so the caller has to check it. */
export function archived(beside: Location, name: string): Document | undefined {
  return readDocument({ root: beside.root, path: archivePath(beside.path, name) });
}
