// Finds the signed records that a path or a key stands for.
import { basename, dirname } from 'node:path';
import type { RequestOf } from '#shared/contract.ts';
import { WinnowError } from '#shared/errors.ts';
import type { Verified } from '#shared/verification.ts';
import { digestsInMemory } from '../../../files/digests.ts';
import {
  isInside,
  realFolder,
  realPath,
  rootRelative,
  statIfPresent,
} from '../../../files/paths.ts';
import { walk } from '../../../files/walk.ts';
import { MAX_RECORD_BYTES } from '../../../limits.ts';
import type { VerifyContext } from '../../../operations/family-operations.ts';
import { recordAt } from '../../../operations/find-record.ts';
import { findRoot, sampleRecords } from '../../../sources/find-root.ts';
import type { Workspace } from '../../../workspace.ts';
import { MANIFEST } from '../format.ts';
import { parseLinkPath } from '../signing/statement.ts';
import { type Location, locationOf, readDocument } from './documents.ts';
import { readLinkFiles } from './link-files.ts';
import { rootOfBundle, rootOnDisk } from './signed-root.ts';
import { verifyRecord } from './verify.ts';

function rootInWorkspace(file: string, workspace?: Workspace): string | undefined {
  const record = workspace && recordAt(workspace, file);
  return record && workspace.store.sources.file(record.fileId).root.path;
}

/** The root is the one named, or else the file's bundle, the likely one, or the one that its refs show. */
async function locate(
  file: string,
  chosenRoot: string | undefined,
  likelyRoot: () => string | undefined,
): Promise<Location> {
  if (statIfPresent(file)?.isDirectory())
    throw new WinnowError('usage', `"${file}" is a folder. Name a record in it.`);
  const root = chosenRoot
    ? realFolder(chosenRoot)
    : (rootOfBundle(file) ??
      likelyRoot() ??
      findRoot(dirname(file), await sampleRecords(file)) ??
      dirname(file));
  if (!isInside(root, file))
    throw new WinnowError('usage', `"${file}" is not inside the root ${root}.`);
  return { root, path: rootRelative(root, file) };
}

export async function locateRecord(
  workspace: Workspace | undefined,
  record: RequestOf<'signRecord'>['record'],
): Promise<Location> {
  if (typeof record !== 'number') {
    const file = realPath(record.path);
    return await locate(
      file,
      record.root,
      () => rootInWorkspace(file, workspace) ?? rootOnDisk(file),
    );
  }
  if (workspace) return locationOf(workspace.store, record);
  throw new WinnowError('unavailable', 'No workspace is open.');
}

const signedRecordOf = (file: string): string => parseLinkPath(file)?.record ?? file;

function isSignedManifest(file: string): boolean {
  if ((statIfPresent(file)?.size ?? 0) > MAX_RECORD_BYTES) return false;
  const document = readDocument({ root: dirname(file), path: basename(file) });
  return document?.intendedKind.name === MANIFEST && 'signature' in document.value;
}

/** Every record that shows any trace of having been signed. */
function recordsIn(folder: string): string[] {
  const isWanted = (name: string): boolean => name.endsWith('.json') || name.endsWith('.json.sig');
  const files = [...walk(folder, folder, isWanted)].flatMap((entry) =>
    entry.type === 'file' ? entry.path : [],
  );
  const withLinks = new Set(files.flatMap((file) => parseLinkPath(file)?.record ?? []));
  return [...new Set(files.map(signedRecordOf))].filter((file) =>
    withLinks.has(file)
      ? readLinkFiles({ root: folder, path: rootRelative(folder, file) }).size > 0
      : file.endsWith('.json') && isSignedManifest(file),
  );
}

export async function verifySignedFiles(
  { path, root }: { path: string; root?: string },
  context: VerifyContext,
): Promise<Verified[]> {
  const files = statIfPresent(path)?.isDirectory() ? recordsIn(path) : [signedRecordOf(path)];
  const verifying = { ...context, digests: digestsInMemory() };
  const results: Verified[] = [];
  for (const file of files) {
    // The files come first, so that a stranger and the operator get the same verdict on them.
    const location = await locate(
      file,
      root,
      () => rootOnDisk(file) ?? rootInWorkspace(file, context.workspace),
    );
    const verification = await verifyRecord(location, verifying);
    results.push({ ...verification, path: location.path, ok: verification.state === 'trusted' });
  }
  return results;
}
