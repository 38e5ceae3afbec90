// Notices what has changed in the source folders. It looks rather than listens, which also works
// on network drives, and finds what happened while Winnow was closed.

import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { SourceChange } from '#shared/queues.ts';
import type { ImportReport } from '#shared/reports.ts';
import { isCompanionFile } from '../families/index.ts';
import { isDataName } from '../files/formats/index.ts';
import { rootRelative, STANDARD_INPUT, statIfPresent } from '../files/paths.ts';
import { fingerprintIfPresent } from '../files/root-files.ts';
import { isIgnored, walk } from '../files/walk.ts';
import type { Job } from '../job.ts';
import { kindsOf } from '../records/kinds.ts';
import { removedSince } from '../sources/removed-sources.ts';
import { scanFile } from '../sources/scan.ts';
import type { Root, StoredFile } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { onSources } from './handler.ts';
import { ImportRun } from './import/import-run.ts';
import { recheckAll } from './recheck.ts';
import { lockSources } from './source-lock.ts';

const LISTED = 200;
const LEAST_PAUSE_MS = 3000;
const PAUSE_PER_LOOK = 50;

/** The file is gone from the disk. Tells whether an import still has work to do about that. */
export function needsImportOnceGone(store: Store, fileId: number): boolean {
  // An import may have marked its batch requests missing, and stopped before it unjoined their results.
  const hasWorkLeft =
    store.records.firstTwoIn(fileId).length > 0 || store.imports.isUnfinishedIn(fileId);
  return hasWorkLeft && !store.sources.file(fileId).form.isUnwrapped;
}

async function* changedFiles(store: Store, root: Root, job: Job): AsyncGenerator<SourceChange> {
  for (const { id, path } of store.sources.filesIn(root.id)) {
    if (job.isDue) await job.yieldAndReport();
    const now = fingerprintIfPresent(join(root.path, path));
    const seen = store.seenFiles.fingerprintOf(root.id, path);
    // Of a file without a fingerprint, nothing is known but whether it is still there.
    if (path === STANDARD_INPUT || now === seen) continue;
    if (now !== '' && seen === undefined) store.seenFiles.note(root.id, path, now);
    else if (now !== '') yield { root: root.id, path, change: 'changed' };
    else if (needsImportOnceGone(store, id)) yield { root: root.id, path, change: 'gone' };
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !isIgnored(name));
  } catch {
    return [];
  }
}

function pathsNewAt(path: string, root: Root, since: number): string[] {
  const stats = statIfPresent(path);
  if (!stats || stats.ctimeMs <= since) return [];
  if (!stats.isDirectory()) return stats.isFile() && isDataName(path) ? [path] : [];
  const entries = stats.birthtimeMs > since ? [...walk(path, root.path, isDataName)] : [];
  return entries.flatMap((entry) => (entry.type === 'file' ? [entry.path] : []));
}

/** Looks only beside imported files and in new folders there, since a root may hold much else. */
function* unknownPaths(root: Root, known: Set<string>, since: number): Generator<string> {
  const folders = new Set([...known].map((path) => dirname(join(root.path, path))));
  for (const folder of folders) {
    const paths = namesIn(folder).map((name) => join(folder, name));
    for (const path of paths.filter((each) => !folders.has(each)))
      if (!known.has(rootRelative(root.path, path))) yield* pathsNewAt(path, root, since);
  }
}

async function holdsRecords(store: Store, root: Root, path: string): Promise<boolean> {
  if (isCompanionFile(path)) return false;
  const parts = scanFile({ root: root.path, path, reached: 'found', kinds: kindsOf(store) });
  const { done } = await parts.next();
  await parts.return(undefined);
  return !done;
}

export async function* newFiles(store: Store, root: Root, job: Job): AsyncGenerator<SourceChange> {
  const known = new Set(store.sources.filesIn(root.id).map(({ path }) => path));
  known.delete(STANDARD_INPUT);
  const since = store.seenFiles.watchedSince(root.id, Date.now());
  const wasRemoved = removedSince(store);
  for (const found of new Set(unknownPaths(root, known, since))) {
    const path = rootRelative(root.path, found);
    const now = fingerprintIfPresent(found);
    if (known.has(path) || now === store.seenFiles.fingerprintOf(root.id, path)) continue;
    if (wasRemoved(found)) continue;
    if (await holdsRecords(store, root, path)) yield { root: root.id, path, change: 'new' };
    else store.seenFiles.note(root.id, path, now);
    await job.yieldAndReport();
  }
}

/** A root that is gone as a whole may be an unplugged drive, and its files are not called gone. */
async function allChanges(
  store: Store,
  job: Job,
): Promise<{ root: Root; changes: SourceChange[] }[]> {
  const byRoot = [];
  for (const root of store.sources.roots().filter(({ path }) => statIfPresent(path))) {
    const changed = await Array.fromAsync(changedFiles(store, root, job));
    const added = await Array.fromAsync(newFiles(store, root, job));
    byRoot.push({ root, changes: [...changed, ...added] });
  }
  return byRoot;
}

/** `also` are files to read again even if their changes were passed over. */
export async function importSourceChanges(
  workspace: Workspace,
  { also = [] }: { also?: StoredFile[] },
  caller: Caller,
): Promise<ImportReport> {
  const { store } = workspace;
  using _lock = await lockSources(workspace, caller.job);
  await recheckAll(workspace, caller.job);
  using run = new ImportRun(workspace, caller);
  for (const file of also) await run.reader.revisit(file);
  for (const { root, changes } of await allChanges(store, caller.job)) {
    for (const { path } of changes) {
      const known = store.sources.findFile(root.id, path);
      await (known
        ? run.reader.revisit(known)
        : run.reader.read(root, { root: root.path, path, reached: 'found' }));
    }
  }
  await run.readListers();
  await run.readSought();
  return await run.finish();
}

export const sourceChangeHandlers = onSources({
  async findSourceChanges({ store }, _request, { job }) {
    const changes = (await allChanges(store, job)).flatMap((each) => each.changes);
    const groups = Map.groupBy(changes, ({ change }) => change);
    return {
      counts: Object.fromEntries([...groups].map(([change, { length }]) => [change, length])),
      files: changes.slice(0, LISTED),
      lookAgainMs: Math.max(LEAST_PAUSE_MS, PAUSE_PER_LOOK * job.workedMs),
    };
  },

  importSourceChanges,

  /** An ignored file is offered again when it next changes. */
  async ignoreSourceChanges({ store }, _request, { job }) {
    for (const { root, changes } of await allChanges(store, job)) {
      store.transaction(() => {
        for (const { path } of changes)
          store.seenFiles.note(root.id, path, fingerprintIfPresent(join(root.path, path)));
      });
    }
  },
});
