// Reads and writes a record's statements and signatures, which change together or not at all.
// No system renames two files at once. So a journal first notes what each file held, and for as
// long as the journal exists, that is what is read. Deleting the journal completes the signing.

import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { z } from 'zod';
import { refuse } from '#shared/errors.ts';
import { saveFile, syncFolder } from '../../../files/atomic.ts';
import { sha256Of } from '../../../files/digests.ts';
import { lockFile } from '../../../files/lock.ts';
import { isWritablePlace, locateRef, statIfPresent } from '../../../files/paths.ts';
import { errorCode, unavailable } from '../../../files/system-errors.ts';
import { parseLinkPath } from '../signing/statement.ts';
import { archivePath, type Location, readBytes, readDocument } from './documents.ts';

/** Holds each file's bytes by its root-relative path. */
export type LinkFiles = Map<string, Buffer>;

/** `before` is in Base64, and `after` is a SHA-256. Null stands for no file. */
const journalSchema = z.record(
  z.string(),
  z.object({ before: z.string().nullable(), after: z.string().nullable() }),
);

const journalPath = ({ path }: Location): string =>
  archivePath(path, `${posix.basename(path)}.unfinished`);

const isLinkName = (name: string, { path }: Location): boolean =>
  !/[\\/]/.test(name) &&
  parseLinkPath(name)?.record.normalize() === posix.basename(path).normalize();

/** The disk may spell accents in the other Unicode form, so the record's own path is the stem. */
const pathOf = ({ path }: Location, name: string): string =>
  `${path}${name.slice(parseLinkPath(name)?.record.length)}`;

function onDisk(location: Location): LinkFiles {
  const { root, path } = location;
  const folder = dirname(join(root, path));
  const files: LinkFiles = new Map();
  for (const name of statIfPresent(folder) ? readdirSync(folder) : []) {
    if (!isLinkName(name, location)) continue;
    const linkPath = pathOf(location, name);
    const bytes = readBytes({ root, path: linkPath });
    if (bytes) files.set(linkPath, bytes);
  }
  return files;
}

/** Gives the files as they were before any signing that did not finish. */
export function readLinkFiles(location: Location): LinkFiles {
  const files = onDisk(location);
  const journal = readDocument({ root: location.root, path: journalPath(location) });
  const entries = Object.entries(journalSchema.safeParse(journal?.value).data ?? {});
  for (const [name, { before, after }] of entries) {
    if (!isLinkName(name, location)) continue;
    const path = pathOf(location, name);
    const bytes = files.get(path);
    // A file that holds anything else was not reached, or has been replaced since, as by Git.
    if ((bytes ? sha256Of(bytes) : null) !== after) continue;
    if (before === null) files.delete(path);
    else files.set(path, Buffer.from(before, 'base64'));
  }
  return files;
}

function differingPaths(one: LinkFiles, other: LinkFiles): string[] {
  const paths = new Set([...one.keys(), ...other.keys()]);
  return [...paths].filter(
    (path) => one.get(path)?.toString('hex') !== other.get(path)?.toString('hex'),
  );
}

/** Makes the disk hold exactly these files, and then deletes the journal. */
async function settle(location: Location, wanted: LinkFiles): Promise<void> {
  const { root } = location;
  for (const path of differingPaths(onDisk(location), wanted)) {
    const bytes = wanted.get(path);
    if (bytes) await saveFile(join(root, path), bytes);
    else rmSync(join(root, path));
  }
  await syncFolder(dirname(join(root, location.path)));
  const journal = join(root, journalPath(location));
  rmSync(journal, { force: true });
  // The signing is complete, so a failure to sync must not be reported as a failure to sign.
  await syncFolder(dirname(journal)).catch(() => {});
}

function journalOf(before: LinkFiles, after: LinkFiles): string {
  const entries = differingPaths(before, after).map((path) => {
    const bytes = after.get(path);
    const entry = {
      before: before.get(path)?.toString('base64') ?? null,
      after: bytes ? sha256Of(bytes) : null,
    };
    return [posix.basename(path), entry];
  });
  return JSON.stringify(Object.fromEntries(entries));
}

/** Gives false, and writes nothing, if the files are no longer as `before`. */
export async function replaceLinkFiles(
  location: Location,
  before: LinkFiles,
  after: LinkFiles,
): Promise<boolean> {
  const { root } = location;
  const lock = archivePath(location.path, 'lock');
  for (const path of [...after.keys(), journalPath(location), lock])
    if (locateRef(root, path).state === 'outside' || !isWritablePlace(root, path))
      refuse(`"${path}" is a link that leads outside the root.`);
  try {
    mkdirSync(dirname(join(root, lock)), { recursive: true });
    using _lock = await lockFile(join(root, lock));
    if (differingPaths(readLinkFiles(location), before).length > 0) return false;
    // This takes back what a signing that was killed had written.
    await settle(location, before);
    await saveFile(join(root, journalPath(location)), journalOf(before, after));
    await settle(location, after).catch(async (error) => {
      // If this fails too, the journal stays, and the files still read as before.
      await settle(location, before).catch(() => {});
      throw error;
    });
    return true;
  } catch (error) {
    throw /^E[A-Z]+$/.test(errorCode(error)) ? unavailable('Nothing was signed', error) : error;
  }
}
