// Git converts line endings by default on Windows, which breaks every hash and signature.

import { accessSync, constants, lstatSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { saveFile } from './atomic.ts';
import { rootRelative, statIfPresent } from './paths.ts';
import { readHead } from './plain-text.ts';

export const GIT_ATTRIBUTES = '.gitattributes';
const COMMENT = '# Winnow: these files are checked by their hashes, so Git must not convert them.';

/** Git does not write a file again when only its attributes have changed. */
export const CHECK_OUT_AGAIN =
  'If Git converted it, delete the file and check it out again with `git checkout -- FILE`.';

/** Adds the lines that are missing, after the user's own, and gives the patterns that were new. */
async function addPatterns(folder: string, patterns: string[]): Promise<string[]> {
  const file = join(folder, GIT_ATTRIBUTES);
  const before = statIfPresent(file) ? readFileSync(file) : Buffer.alloc(0);
  const lines = before.toString().split(/\r?\n/);
  const present = new Set(lines);
  const missing = [...new Set(patterns)].filter((pattern) => !present.has(`${pattern} -text`));
  if (missing.length === 0) return [];
  const added = missing.map((pattern) => `${pattern} -text`);
  if (!present.has(COMMENT)) added.unshift(COMMENT);
  const ending = before.includes('\r\n') ? '\r\n' : '\n';
  const start = lines.at(-1) === '' ? '' : ending;
  await saveFile(file, Buffer.concat([before, Buffer.from(start + added.join(ending) + ending)]));
  return missing;
}

/** Keeps Git from converting anything in a folder that Winnow has made. */
export async function keepFolderBytes(folder: string): Promise<void> {
  await addPatterns(folder, ['*']);
}

/** Gives the pattern that matches this file alone, as `man gitattributes` spells it. */
function patternOf(folder: string, file: string): string {
  const pattern = `/${rootRelative(folder, file).replace(/[\\*?[]/g, '\\$&')}`;
  return /[\s"]/.test(pattern) ? JSON.stringify(pattern) : pattern;
}

/** Git does not follow a `.gitattributes` that is a symbolic link. */
function takesAttributes(folder: string): boolean {
  try {
    accessSync(folder, constants.W_OK);
    return lstatSync(join(folder, GIT_ATTRIBUTES), { throwIfNoEntry: false })?.isFile() ?? true;
  } catch {
    return false;
  }
}

/** The nearest file overrules those above it, and holds wherever the repository begins. */
function folderFor(root: string, path: string): string {
  const folder = dirname(path);
  return folder === root || takesAttributes(folder) ? folder : folderFor(root, folder);
}

/**
 * Git may hold a converted copy of a file with CRLF, and reads the file again only once its time
 * has changed. Without that, the next commit would keep bytes that were never signed.
 */
function makeGitLookAgain(file: string): void {
  if (!readHead(file).includes('\r\n')) return;
  const { atime, mtimeMs } = statSync(file);
  try {
    utimesSync(file, atime, new Date(mtimeMs + 1000));
  } catch {
    // Only its owner may set a file's time. The manual gives the Git command that does the same.
  }
}

/** Keeps Git from converting these root-relative files, which need not exist yet. */
export async function keepFileBytes(root: string, paths: string[]): Promise<void> {
  const files = paths.map((path) => join(root, path));
  for (const [folder, group] of Map.groupBy(files, (file) => folderFor(root, file))) {
    // Only the root can get here without taking them, and a link in it must not be written through.
    if (!takesAttributes(folder)) continue;
    const patterns = group.map((file) => patternOf(folder, file));
    const added = new Set(await addPatterns(folder, patterns));
    for (const file of group) if (added.has(patternOf(folder, file))) makeGitLookAgain(file);
  }
}
