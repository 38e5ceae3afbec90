// Works out the folder that a path's refs count from.

import { basename, dirname, join } from 'node:path';
import { CORPUS_FOLDERS } from '../families/index.ts';
import { locateRef, statIfPresent } from '../files/paths.ts';
import { isFault } from '../files/piece.ts';
import { walk } from '../files/walk.ts';
import type { Reading } from '../records/reading.ts';
import { scanFile } from './scan.ts';

const SAMPLE = { entries: 500, records: 12 };

function* ancestorsFrom(folder: string): Generator<string> {
  yield folder;
  if (dirname(folder) !== folder) yield* ancestorsFrom(dirname(folder));
}

const isFolder = (path: string): boolean => statIfPresent(path)?.isDirectory() ?? false;

export function isCorpusRoot(folder: string): boolean {
  return CORPUS_FOLDERS.some(
    (names) => names.length > 0 && names.every((name) => isFolder(join(folder, name))),
  );
}

async function* identifiedRecordsIn(path: string): AsyncGenerator<Reading> {
  let read = 0;
  for await (const part of scanFile({
    root: dirname(path),
    path: basename(path),
    reached: 'found',
  })) {
    if (!isFault(part) && part.reading.ownId !== null) yield part.reading;
    read += 1;
    if (read === SAMPLE.entries) return;
  }
}

/** The first few records under a path that have an id of their own. */
export async function sampleRecords(path: string): Promise<Reading[]> {
  const entries = isFolder(path)
    ? walk(path, path).take(SAMPLE.entries)
    : [{ type: 'file', path } as const];
  const sample: Reading[] = [];
  for (const entry of entries) {
    if (entry.type !== 'file') continue;
    for await (const reading of identifiedRecordsIn(entry.path)) {
      if (sample.push(reading) === SAMPLE.records) return sample;
    }
  }
  return sample;
}

/** The nearest folder from which the sample's refs resolve; failing that, one shaped like a corpus. */
export function findRoot(folder: string, sample: Reading[]): string | undefined {
  const ancestors = [...ancestorsFrom(folder)];
  const refs = sample.flatMap(({ intendedKind, value }) => intendedKind.refs(value));
  const resolving = ancestors.find((ancestor) =>
    refs.some(({ target }) => locateRef(ancestor, target).state === 'file'),
  );
  const corpusFolder = ancestors.find((ancestor) =>
    CORPUS_FOLDERS.flat().includes(basename(ancestor)),
  );
  return resolving ?? ancestors.find(isCorpusRoot) ?? (corpusFolder && dirname(corpusFolder));
}
