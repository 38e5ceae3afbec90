import { type Dirent, readdirSync, realpathSync } from 'node:fs';
import { basename, join } from 'node:path';
import { lazily } from '#shared/memoised.ts';
import type { SkipReason } from '#shared/skipped-files.ts';
import { isJsonName } from './formats/index.ts';
import { isInside, pathIn, statIfPresent } from './paths.ts';

export type WalkEntry =
  | { type: 'file'; path: string }
  | { type: 'skipped'; path: string; reason: SkipReason }
  | { type: 'unreadable'; path: string; error: unknown };

interface Target {
  path: string;
  isFolder: boolean;
}

type NameTest = (name: string) => boolean;

const byName = lazily(() => new Intl.Collator('en', { numeric: true }));

export function isIgnored(name: string): boolean {
  // Excel keeps a file named as in ~$book.xlsx beside each workbook that is open.
  return /^(\.|~\$)/.test(name) || name === 'node_modules' || name === '__MACOSX';
}

/**
 * Yields the wanted files under `folder`, by their real paths and each once. Links are
 * followed only while they stay inside `root`.
 */
export function* walk(
  folder: string,
  root: string,
  isWanted: NameTest = isJsonName,
  seen = new Set([folder]),
): Generator<WalkEntry> {
  let entries: Dirent[];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    yield { type: 'unreadable', path: folder, error };
    return;
  }
  const { compare } = byName();
  const normalFolder = join(folder, '.');
  for (const entry of entries.sort((a, b) => compare(a.name, b.name))) {
    const path = pathIn(normalFolder, entry.name);
    const target = resolveEntry(path, entry);
    const reason = target && reasonToSkip(entry.name, target, { root, isWanted, seen });
    if (!target || reason) {
      yield { type: 'skipped', path, reason: reason ?? 'no-file' };
      continue;
    }
    seen.add(target.path);
    if (target.isFolder) yield* walk(target.path, root, isWanted, seen);
    else yield { type: 'file', path: namingPath(path, target.path, isWanted) };
  }
}

function reasonToSkip(
  name: string,
  target: Target,
  { root, isWanted, seen }: { root: string; isWanted: NameTest; seen: Set<string> },
): SkipReason | undefined {
  if (isIgnored(name)) return 'hidden';
  if (!isInside(root, target.path)) return 'outside';
  if (!target.isFolder && !isWanted(name)) return 'other-type';
  return seen.has(target.path) ? 'seen' : undefined;
}

/** The Hub's cache keeps each file under its hash, and only the link has its name. */
const namingPath = (link: string, real: string, isWanted: NameTest): string =>
  isWanted(basename(real)) ? real : link;

function resolveEntry(path: string, entry: Dirent): Target | undefined {
  const target = entry.isSymbolicLink() ? statIfPresent(path) : entry;
  // Pipes and devices are left alone, because reading one can block for ever.
  if (!target || !(target.isFile() || target.isDirectory())) return undefined;
  const real = entry.isSymbolicLink() ? realpathSync.native(path) : path;
  return { path: real, isFolder: target.isDirectory() };
}
