import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import {
  constants,
  copyFile,
  link,
  mkdir,
  open,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { statIfPresent } from './paths.ts';
import { errorCode, unavailable } from './system-errors.ts';
import type { Bytes } from './text-stream.ts';

const NAME_LENGTH = 60;
const RENAME_ATTEMPTS = 8;

/** Gives a hidden name beside `path`, so that renaming it into place stays on one file system. */
export function temporarySibling(path: string): string {
  const suffix = `${process.pid}-${randomBytes(4).toString('hex')}.tmp`;
  return join(dirname(path), `.${basename(path).slice(0, NAME_LENGTH)}.${suffix}`);
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== 'ESRCH';
  }
}

/** Deletes what killed processes had begun to write in a folder. With `name`, only for that file. */
export function removeAbandoned(folder: string, name?: string): void {
  for (const entry of readdirSync(folder)) {
    const [, of, pid] = /^\.(.*)\.(\d+)-[\da-f]{8}\.tmp(-journal)?$/.exec(entry) ?? [];
    if (pid && (name === undefined || of === name.slice(0, NAME_LENGTH)) && !isRunning(Number(pid)))
      rmSync(join(folder, entry), { recursive: true, force: true });
  }
}

/** Also deletes the file's abandoned ones. That reads the folder, so it is not for many files. */
export function soleTemporarySibling(path: string): string {
  if (statIfPresent(dirname(path))) removeAbandoned(dirname(path), basename(path));
  return temporarySibling(path);
}

export async function syncFolder(folder: string): Promise<void> {
  // Windows cannot open a folder for syncing.
  if (process.platform === 'win32') return;
  await using handle = await open(folder, 'r');
  await handle.sync();
}

export async function renameDurably(from: string, to: string): Promise<void> {
  for (let attempt = 1; ; attempt += 1) {
    try {
      await rename(from, to);
      return await syncFolder(dirname(to));
    } catch (error) {
      // On Windows, virus scanners and indexers hold new files for a moment.
      const isInUse =
        process.platform === 'win32' && /^(EPERM|EACCES|EBUSY)$/.test(errorCode(error));
      if (!isInUse || attempt === RENAME_ATTEMPTS) throw error;
      await delay(10 * 2 ** attempt);
    }
  }
}

interface Replacement {
  path: string;
  temporary: string;
  content: Bytes;
  /** Runs at the last moment before the swap, and throws to call it off. */
  confirm?(): void | Promise<void>;
}

/** Replaces a file whole or not at all, keeping its permissions and, where allowed, its owner. */
export async function replaceFile(replacement: Replacement): Promise<void> {
  const { path, temporary, content, confirm } = replacement;
  const { mode, uid, gid } = await stat(path);
  try {
    {
      await using handle = await open(temporary, 'wx', mode);
      for await (const chunk of content) await handle.writeFile(chunk);
      await handle.chown(uid, gid).catch(() => {});
      await handle.chmod(mode);
      await handle.sync();
    }
    await confirm?.();
    await renameDurably(temporary, path);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** Makes a new file whole or not at all. It fails rather than replace one. */
export async function createFile(
  path: string,
  content: string | Uint8Array,
  { mode = 0o666 } = {},
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const temporary = soleTemporarySibling(path);
  try {
    await writeFile(temporary, content, { flag: 'wx', flush: true, mode });
    // A file system without hard links, such as FAT, gets a copy.
    await link(temporary, path).catch(() => copyFile(temporary, path, constants.COPYFILE_EXCL));
    await syncFolder(dirname(path));
  } finally {
    await rm(temporary, { force: true });
  }
}

/** Makes or replaces a small file, whole or not at all. */
export async function saveFile(path: string, content: string | Uint8Array): Promise<void> {
  try {
    if (!statIfPresent(path)) return await createFile(path, content);
    const real = await realpath(path);
    const temporary = soleTemporarySibling(real);
    await replaceFile({ path: real, temporary, content: [Buffer.from(content)] });
  } catch (error) {
    throw unavailable(`"${path}" cannot be written`, error);
  }
}
