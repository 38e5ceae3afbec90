// Finds the projects below an imported folder whose refs count from a root of their own.

import { basename, dirname, join } from 'node:path';
import { memoised } from '#shared/memoised.ts';
import { CORPUS_FOLDERS, isSelfContained } from '../families/index.ts';
import { isInside, locateRef, rootRelative } from '../files/paths.ts';
import type { Job } from '../job.ts';
import { allRefsOf, ancestorsFrom, isCorpusRoot, sampleOfFile } from './find-root.ts';

const SAMPLE = { filesInFolder: 50, refsInFile: 12 };

interface SampledRef {
  target: string;
  /** It leads to this file when it counts from its record's own folder. */
  fromOwnFolder?: string;
}

/** Gives the refs of the first record in each of the first few JSON files. */
async function refsInFiles(files: string[], outer: string): Promise<SampledRef[]> {
  const refs: SampledRef[] = [];
  const jsonFiles = files.filter((file) => /\.jsonl?$/i.test(file));
  for (const file of jsonFiles.slice(0, SAMPLE.filesInFolder)) {
    for await (const sampled of sampleOfFile(file, { takesAny: true })) {
      const all = allRefsOf(sampled, rootRelative(outer, file));
      for (const { target, alternative } of all.slice(0, SAMPLE.refsInFile)) {
        const located = alternative === undefined ? undefined : locateRef(outer, alternative);
        const fromOwnFolder = located?.state === 'file' ? join(outer, located.path) : undefined;
        refs.push({ target, fromOwnFolder });
      }
      break;
    }
  }
  return refs;
}

function resolvesFrom(root: string, { target, fromOwnFolder }: SampledRef): boolean {
  if (fromOwnFolder !== undefined && isInside(root, fromOwnFolder)) return true;
  return locateRef(root, target).state === 'file';
}

const countFrom = (root: string, refs: SampledRef[]): number =>
  refs.filter((ref) => resolvesFrom(root, ref)).length;

const isCorpusFolder = (folder: string): boolean =>
  CORPUS_FOLDERS.flat().includes(basename(folder)) && isCorpusRoot(dirname(folder));

interface Around {
  /** The files have this root unless a nearer one is found. */
  outer: string;
  knownRoots: Set<string>;
}

/**
 * Finds the nearest of `candidates` from which more of one folder's refs resolve than from the
 * outer root. A root that the workspace has already needs only as many.
 */
function proposedRoot(
  candidates: string[],
  refs: SampledRef[],
  { outer, knownRoots }: Around,
): string | undefined {
  const telling = refs.filter(({ fromOwnFolder }) => fromOwnFolder === undefined);
  const fromOuter = countFrom(outer, telling);
  return candidates.find((each) => {
    const count = countFrom(each, telling);
    return count > fromOuter || (count > 0 && count === fromOuter && knownRoots.has(each));
  });
}

/** A root changes its records' ids, so one stray file must neither make nor unmake one. */
function suitsAll(root: string, refs: SampledRef[], { outer, knownRoots }: Around): boolean {
  if (knownRoots.has(root)) return countFrom(root, refs) >= countFrom(outer, refs);
  return refs.every((ref) => resolvesFrom(root, ref) || !resolvesFrom(outer, ref));
}

export async function findInnerRoots(files: string[], around: Around, job: Job): Promise<string[]> {
  const { outer } = around;
  const proposed = new Set<string>();
  const refsIn = new Map<string, SampledRef[]>();
  const foldersUnder = new Map<string, string[]>();
  for (const [folder, own] of Map.groupBy(files, (file) => dirname(file))) {
    const between = [...ancestorsFrom(folder)].filter(
      (each) => each !== outer && isInside(outer, each),
    );
    // These show their root by their shape, so their many files need not be read twice.
    if (between.length === 0 || between.some(isCorpusFolder) || between.some(isSelfContained))
      continue;
    const refs = await refsInFiles(own, outer);
    refsIn.set(folder, refs);
    for (const each of between) memoised(foldersUnder, each, () => []).push(folder);
    const root = proposedRoot(between, refs, around);
    if (root) proposed.add(root);
    await job.yieldAndReport();
  }

  const roots: string[] = [];
  // The deepest come first, since a root does not take in the folders of a root below it.
  for (const root of [...proposed].sort((a, b) => b.length - a.length)) {
    const folders = foldersUnder.get(root) ?? [];
    const refs = folders.flatMap((folder) => refsIn.get(folder) ?? []);
    await job.yieldAndReport();
    if (!suitsAll(root, refs, around)) continue;
    roots.push(root);
    for (const folder of folders) refsIn.delete(folder);
  }
  return roots;
}
