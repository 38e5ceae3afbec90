// Works out the folder that a path's refs count from.

import { basename, dirname, join } from 'node:path';
import { CORPUS_FOLDERS, isSelfContained, type Kinds } from '../families/index.ts';
import { isDataName, isJsonName } from '../files/formats/index.ts';
import { locateRef, statIfPresent } from '../files/paths.ts';
import { isFault } from '../files/record-text.ts';
import { walk } from '../files/walk.ts';
import { type Ref, refsOf } from '../kind.ts';
import type { LoadedRecord } from '../records/load.ts';
import { type SourceFile, scanFile } from './scan.ts';

/** Such folders have common names, so one far above says nothing. */
const MARKED_WITHIN = 4;
const SAMPLE = { entries: 500, records: 12 };

export function* ancestorsFrom(folder: string): Generator<string> {
  yield folder;
  if (dirname(folder) !== folder) yield* ancestorsFrom(dirname(folder));
}

const isFolder = (path: string): boolean => statIfPresent(path)?.isDirectory() ?? false;

/** In the Hub's cache, the files of a snapshot are links into `blobs`, which the root has to hold. */
export function hubCacheAbove(folder: string): string | undefined {
  const snapshots = ancestorsFrom(folder).find((each) => basename(each) === 'snapshots');
  return snapshots && isFolder(join(snapshots, '..', 'blobs')) ? dirname(snapshots) : undefined;
}

export function isCorpusRoot(folder: string): boolean {
  return CORPUS_FOLDERS.some(
    (names) => names.length > 0 && names.every((name) => isFolder(join(folder, name))),
  );
}

/** `file` is the full path of the record's file. */
export type RecordInFile = LoadedRecord & { file: string };

export function allRefsOf({ intendedKind: kind, value }: LoadedRecord, path: string): Ref[] {
  return [...refsOf(kind, value, path), ...(kind.links?.hashedFiles?.(value, path) ?? [])];
}

const saysWhereRootIs = (loaded: LoadedRecord): boolean =>
  loaded.matchKey !== null ||
  loaded.kind.links?.rootFolders !== undefined ||
  allRefsOf(loaded, '').length > 0;

/** A ref that may count from its own file's folder, and does, says nothing about the root. */
function refsFromRoot(sampled: RecordInFile): Ref[] {
  const folder = dirname(sampled.file);
  return allRefsOf(sampled, `${basename(folder)}/${basename(sampled.file)}`).filter(
    ({ alternative }) =>
      alternative === undefined || locateRef(dirname(folder), alternative).state !== 'file',
  );
}

interface SampleOptions {
  kinds?: Kinds;
  /** Without it, only records that have an id or a ref are taken. */
  takesAny?: boolean;
}

export async function* sampleOfFile(
  path: string,
  { kinds, takesAny }: SampleOptions,
): AsyncGenerator<RecordInFile> {
  let read = 0;
  const source: SourceFile = { root: dirname(path), path: basename(path), reached: 'found', kinds };
  for await (const part of scanFile(source)) {
    if (!isFault(part) && (takesAny || saysWhereRootIs(part.loaded)))
      yield { ...part.loaded, file: path };
    read += 1;
    if (read === SAMPLE.entries) return;
  }
}

/** Gives the first few records under a path. */
export async function sampleRecords(
  path: string,
  options: SampleOptions = {},
): Promise<RecordInFile[]> {
  const entries = isFolder(path)
    ? walk(path, path).take(SAMPLE.entries)
    : [{ type: 'file', path } as const];
  const sample: RecordInFile[] = [];
  for (const entry of entries) {
    // A table has no refs, and opening every shard of a corpus would be slow.
    if (entry.type !== 'file' || (isDataName(entry.path) && !isJsonName(entry.path))) continue;
    for await (const loaded of sampleOfFile(entry.path, options)) {
      if (sample.push(loaded) === SAMPLE.records) return sample;
    }
  }
  return sample;
}

/** Finds the nearest folder from which the sample's refs resolve, or else one shaped like a corpus. */
export function findRoot(folder: string, sample: RecordInFile[]): string | undefined {
  const ancestors = [...ancestorsFrom(folder)];
  const refs = sample.flatMap(refsFromRoot);
  const resolving = ancestors.find(
    (ancestor) =>
      isSelfContained(ancestor) ||
      refs.some(({ target }) => locateRef(ancestor, target).state === 'file'),
  );
  const corpusFolder = ancestors.find((each) => CORPUS_FOLDERS.flat().includes(basename(each)));
  const marks = sample.flatMap(({ kind }) => kind.links?.rootFolders ?? []);
  const marked = ancestors
    .slice(0, MARKED_WITHIN)
    .find((ancestor) => marks.some((name) => isFolder(join(ancestor, name))));
  const aboveCorpusFolder = corpusFolder && dirname(corpusFolder);
  return resolving ?? ancestors.find(isCorpusRoot) ?? marked ?? aboveCorpusFolder;
}
