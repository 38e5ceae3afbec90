// Whether the workspace is behind its source files or the team's folder. An export must not be,
// since a rejection may be waiting in either.

import { join } from 'node:path';
import { isError } from '#shared/findings.ts';
import { type Behind, canCatchUp } from '#shared/training.ts';
import { hashText } from '../files/encoding.ts';
import { STANDARD_INPUT, statIfPresent } from '../files/paths.ts';
import { isFault } from '../files/record-text.ts';
import { fingerprintIfPresent } from '../files/root-files.ts';
import type { Job } from '../job.ts';
import { kindsOf } from '../records/kinds.ts';
import { storedReading } from '../records/reading-options.ts';
import { reviewIn } from '../review/context.ts';
import { isObjection } from '../review/entry.ts';
import { scanFile } from '../sources/scan.ts';
import type { Root, StoredFile } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { onSources } from './handler.ts';
import { combineReports, cutShortImports, finishImports } from './import/cut-short.ts';
import { scanWaiting, settledSnapshot } from './scan.ts';
import { importSourceChanges, needsImportOnceGone, newFiles } from './source-changes.ts';
import { lockSources } from './source-lock.ts';
import { findWaitingReviews, readSyncState, takeInReviews } from './team/sync.ts';

const LISTED = 20;

/** A file that was only copied, touched or checked out again still holds what was read from it. */
async function holdsWhatWasRead(store: Store, file: StoredFile, job: Job): Promise<boolean> {
  const { id, root, path } = file;
  const expected = new Set(store.records.hashesReadFrom(id));
  const found = new Set<string>();
  const source = { root: root.path, path, reached: 'linked' as const, kinds: kindsOf(store) };
  for await (const part of scanFile({ ...source, reading: storedReading(store, file) })) {
    if (isFault(part)) continue;
    const hash = hashText(part.text);
    if (!expected.has(hash)) return false;
    found.add(hash);
    if (job.isDue) await job.yieldAndReport();
  }
  return found.size === expected.size;
}

/** Tells whether a stored file has changed, or gone, since it was last read or written. */
export async function hasChanged(store: Store, fileId: number, job: Job): Promise<boolean> {
  const file = store.sources.file(fileId);
  if (file.path === STANDARD_INPUT || !statIfPresent(file.root.path)) return false;
  const now = fingerprintIfPresent(join(file.root.path, file.path));
  if (now === '') return needsImportOnceGone(store, fileId);
  if (now === store.seenFiles.readFingerprintOf(file.root.id, file.path)) return false;
  // Its rows may all be stored, while the objections to the rows that they replace have not followed.
  if (store.imports.isUnfinishedIn(fileId)) return true;
  if (!(await holdsWhatWasRead(store, file, job))) return true;
  store.seenFiles.noteRead(file.root.id, file.path, now);
  return false;
}

async function changedFiles(store: Store, job: Job): Promise<StoredFile[]> {
  const changed: StoredFile[] = [];
  for (const root of store.sources.roots()) {
    for (const { id } of store.sources.filesIn(root.id)) {
      if (await hasChanged(store, id, job)) changed.push(store.sources.file(id));
      if (job.isDue)
        await job.yieldAndReport({ label: 'Looking for changed files', done: changed.length });
    }
  }
  return changed;
}

async function holdsObjection(store: Store, root: Root, path: string, job: Job): Promise<boolean> {
  const source = { root: root.path, path, reached: 'found' as const, kinds: kindsOf(store) };
  for await (const part of scanFile(source)) {
    if (job.isDue) await job.yieldAndReport();
    if (isFault(part) || !part.loaded.kind.review || part.form.isUnwrapped) continue;
    if (isObjection(reviewIn(part.loaded), part.loaded.kind.review.vocabulary.flagsAreFacts))
      return true;
  }
  return false;
}

/** Other new files, such as an export beside its sources, can take nothing out of an export. */
async function newFilesWithObjections(store: Store, job: Job): Promise<string[]> {
  const paths: string[] = [];
  for (const root of store.sources.roots().filter(({ path }) => statIfPresent(path))) {
    for await (const { path } of newFiles(store, root, job))
      if (await holdsObjection(store, root, path, job)) paths.push(path);
  }
  return paths;
}

/**
 * An import that was cut short has not passed objections on to the rows whose prompts it changed.
 * While their folder is there, their files count as changed. Without it, only the rows can be named.
 */
function recordsInDoubt(store: Store): Behind['inDoubt']['records'] {
  const isAway = (fileId: number): boolean => !statIfPresent(store.sources.file(fileId).root.path);
  return store.imports.unfinished().flatMap(({ at, fileIds }) => {
    if (!fileIds.some(isAway)) return [];
    const history = store.imports.history();
    const cameWithIt = (key: number): boolean =>
      store.revisions.addedAt(key) === at || history.returnsOf(key).some((each) => each.at === at);
    return store.imports.acceptedLikeObjected(at, fileIds).filter(({ key }) => cameWithIt(key));
  });
}

interface BehindCheck {
  behind?: Behind;
  /** These name the places that could not be looked at, such as a drive that is unplugged. */
  caveats: string[];
}

export async function findBehind(workspace: Workspace, job: Job): Promise<BehindCheck> {
  const { store } = workspace;
  const cutShort = [...new Set(cutShortImports(store).flatMap(({ request }) => request.paths))];
  const isOfCutImport = ({ id }: StoredFile): boolean =>
    cutShort.length > 0 && store.imports.isUnfinishedIn(id);
  const paths = [
    ...(await changedFiles(store, job)).flatMap((file) => (isOfCutImport(file) ? [] : file.path)),
    ...(await newFilesWithObjections(store, job)),
  ];
  const waiting = await findWaitingReviews(workspace, job);
  const inDoubt = recordsInDoubt(store);
  const behind: Behind = {
    files: paths.length,
    paths: paths.slice(0, LISTED),
    cutShort: { count: cutShort.length, paths: cutShort.slice(0, LISTED) },
    isJoinDue: store.batchRows.isJoinDue,
    inDoubt: { count: inDoubt.length, records: inDoubt.slice(0, LISTED) },
    reviews: waiting?.received ?? 0,
    unreadable: (waiting?.problems ?? []).filter(isError),
  };
  const isRootGone = store.sources.roots().some(({ path }) => !statIfPresent(path));
  const isFolderGone = readSyncState(workspace).folder !== undefined && !waiting;
  const caveats: string[] = [];
  if (isRootGone)
    caveats.push('A source folder is not there, so its files could not be checked for changes.');
  if (isFolderGone)
    caveats.push("The team's folder is not there, so it could not be checked for new reviews.");
  const isBehind = canCatchUp(behind) || inDoubt.length + behind.unreadable.length > 0;
  return isBehind ? { behind, caveats } : { caveats };
}

/** Gives the state to export, and what it is behind on. The caller closes the snapshot. */
export async function snapshotToExport(
  workspace: Workspace,
  query: string,
  job: Job,
): Promise<BehindCheck & { snapshot: Store }> {
  // This may take minutes, and the look at the folders should be recent.
  await scanWaiting(workspace, job);
  const before = workspace.store.imports.progressMark();
  const check = await findBehind(workspace, job);
  const snapshot = await settledSnapshot(workspace, query, job);
  if (check.behind || snapshot.imports.progressMark() === before) return { ...check, snapshot };
  // An import has begun on a file meanwhile, so the snapshot may hold half of a change.
  snapshot[Symbol.dispose]();
  return await snapshotToExport(workspace, query, job);
}

export const catchUpHandlers = onSources({
  /** Takes in the team's reviews, finishes imports, and imports the files that have changed. It sends nothing. */
  async catchUp(workspace, _request, caller) {
    await takeInReviews(workspace, caller);
    // An import that another program is still running must not be taken for one that was cut short.
    using _lock = await lockSources(workspace, caller.job);
    const finished = await finishImports(workspace, caller);
    const also = await changedFiles(workspace.store, caller.job);
    return [...finished, await importSourceChanges(workspace, { also }, caller)].reduce(
      combineReports,
    );
  },
});
