// Finds the files on disk that may list others, as a scene lists its turns.
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { BUILT_IN, CORPUS_FOLDERS } from '../families/index.ts';
import { rootRelative } from '../files/paths.ts';
import { readHead } from '../files/plain-text.ts';
import { walk } from '../files/walk.ts';

const LISTING_PATTERNS = BUILT_IN.all.flatMap(({ links }) => links?.listing?.pattern ?? []);

/** Gives the root-relative paths of the files under a root's corpus folders that may hold records. */
export function* corpusFiles(root: string): Generator<string> {
  for (const folder of CORPUS_FOLDERS.flat()) {
    for (const entry of walk(join(root, folder), root)) {
      if (entry.type === 'file') yield rootRelative(root, entry.path);
    }
  }
}

/** Reads only the start of a file, since a corpus has many files and few that list. */
export function mayList(root: string, path: string): boolean {
  const head = readHead(join(root, path));
  return LISTING_PATTERNS.some((pattern) => pattern.test(head));
}

export function pathsBeside(root: string, path: string, suffix: string): string[] {
  const folder = dirname(join(root, path));
  try {
    return readdirSync(folder)
      .filter((name) => name.toLowerCase().endsWith(suffix))
      .map((name) => rootRelative(root, join(folder, name)));
  } catch {
    return [];
  }
}
