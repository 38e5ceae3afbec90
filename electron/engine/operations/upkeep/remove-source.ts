// Removes something that was imported and must not stay. It cannot be undone.

import { basename, join } from 'node:path';
import { refuse, WinnowError } from '#shared/errors.ts';
import {
  describeMoved,
  FINISHED_EARLIER,
  isSetAside,
  type RemovalPreview,
} from '#shared/upkeep.ts';
import { backupFolder, listBackups, listOtherFiles } from '../../files/backup-folder.ts';
import { sha256Of } from '../../files/digests.ts';
import { isInside, realPathIfPresent } from '../../files/paths.ts';
import type { Job } from '../../job.ts';
import { refreshKinds } from '../../records/kinds.ts';
import { Objections } from '../../review/objections.ts';
import { noteRemoved } from '../../sources/removed-sources.ts';
import type { StoredFile } from '../../store/sources.ts';
import type { Workspace } from '../../workspace.ts';
import { inWorkspace, onSources } from '../handler.ts';
import { lockSources } from '../source-lock.ts';
import { forgetEntriesBeyondLast, readSyncState } from '../team/sync.ts';
import {
  erasedSoFar,
  finishRemoval,
  isRemovalUnfinished,
  markUnfinished,
} from './finish-removal.ts';

/** The stored files at or beneath a path, which need not exist any more. */
function filesAt({ store }: Workspace, given: string): number[] {
  const path = realPathIfPresent(given);
  const isFromThere = ({ root, path: own, form }: StoredFile): boolean =>
    [own, form.wrapper ?? own].some((each) => isInside(path, join(root.path, each)));
  return store.sources
    .roots()
    .flatMap((root) => store.sources.filesIn(root.id))
    .map(({ id }) => id)
    .filter((id) => isFromThere(store.sources.file(id)));
}

/** A number stands for a root. */
function pathOfSource({ store }: Workspace, source: number | string): string | undefined {
  return typeof source === 'string'
    ? realPathIfPresent(source)
    : store.sources.roots().find(({ id }) => id === source)?.path;
}

/** Gives the ids of the attached files at or beneath a path, or in a root. */
function attachmentsAt(workspace: Workspace, source: number | string): number[] {
  const path = pathOfSource(workspace, source);
  const attached = workspace.store.attachments.all();
  return attached.filter((each) => path && isInside(path, each.path)).map(({ id }) => id);
}

const nothingFrom = (source: number | string): string =>
  `Nothing in this workspace came from ${typeof source === 'number' ? 'that folder' : `"${source}"`}.`;

/** A source with no files left is still known while its removal is unfinished. */
function filesOf(workspace: Workspace, source: number | string): number[] {
  const isRoot = typeof source === 'number';
  const files = isRoot
    ? workspace.store.sources.filesIn(source).map(({ id }) => id)
    : filesAt(workspace, source);
  const isKnown = files.length > 0 || attachmentsAt(workspace, source).length > 0;
  if (isKnown || isRemovalUnfinished(workspace)) return files;
  throw new WinnowError('not-found', nothingFrom(source));
}

const setAsideCopies = ({ path }: Workspace): string[] =>
  listBackups(path)
    .filter(isSetAside)
    .map(({ name }) => join(backupFolder(path), name));

function previewOf(workspace: Workspace, files: number[]): RemovalPreview {
  const { removalScope, records, sources } = workspace.store;
  const pathOf = (fileId: number): string => {
    const { root, path } = sources.file(fileId);
    return join(root.path, path);
  };
  const objections = new Objections(workspace.store);
  return {
    ...removalScope.counts(files),
    files: files.length,
    moved: removalScope
      .moved(files)
      .map(({ fileId, ...counts }) => ({ ...counts, path: pathOf(fileId) })),
    unprotected: removalScope
      .copiesOfObjected(files)
      .map((key) => records.get(key))
      .filter((record) => objections.against(record) !== undefined)
      .map(({ id, fileId }) => ({ id, path: pathOf(fileId) })),
    setAside: setAsideCopies(workspace),
    isUnfinished: isRemovalUnfinished(workspace),
  };
}

/** Whoever tidies up an emptied folder seldom means the records that now live elsewhere. */
function refuseIfAnyMoved(workspace: Workspace, files: number[]): void {
  if (workspace.store.removalScope.moved(files).length === 0) return;
  const { heading, lines } = describeMoved(previewOf(workspace, files));
  refuse(`Nothing was removed. ${heading}`, lines);
}

function placesBeyond(workspace: Workspace, exports: string[]): string[] {
  const { folder } = readSyncState(workspace);
  return [
    ...setAsideCopies(workspace).map((path) => `The copy that a restore set aside, ${path}`),
    ...listOtherFiles(workspace.path).map((path) => `The file ${path}`),
    ...exports.map((path) => `The export in ${path}`),
    ...(folder ? [`Notes and repairs in ${folder}, which the next sync brings back`] : []),
    ...(workspace.store.hiddenTexts.all().length > 0 ? ['Text that you marked as hidden'] : []),
    'The names and queries of your saved views, samples and recipes',
    'The source files, and any copy of the workspace that you made yourself',
  ];
}

/** The earlier removal was asked for, so it is finished although this source is unknown. */
async function finishAndReportUnknown(
  workspace: Workspace,
  source: number | string,
  job: Job,
): Promise<never> {
  const { exports } = erasedSoFar(workspace);
  await finishRemoval(workspace, job);
  const message = `${nothingFrom(source)} ${FINISHED_EARLIER} Its text may still be in:`;
  throw new WinnowError('not-found', message, { details: placesBeyond(workspace, exports) });
}

export const removalHandlers = inWorkspace({
  previewRemoval(workspace, { source }) {
    const preview = previewOf(workspace, filesOf(workspace, source));
    return { ...preview, files: preview.files + attachmentsAt(workspace, source).length };
  },
});

export const removalRunHandlers = onSources({
  async removeSource(workspace, { source, includesMoved, deletesSetAside }, { author, job }) {
    const { store } = workspace;
    using _lock = await lockSources(workspace, job);
    const fileIds = filesOf(workspace, source);
    const attached = attachmentsAt(workspace, source);
    const fileCount = fileIds.length + attached.length;
    const sourcePath = pathOfSource(workspace, source);
    const sourceHash = sha256Of(sourcePath ?? String(source));
    const earlier = erasedSoFar(workspace);
    const finishedEarlier = isRemovalUnfinished(workspace) && !earlier.sources.includes(sourceHash);
    if (finishedEarlier && fileCount === 0) await finishAndReportUnknown(workspace, source, job);
    if (!includesMoved) refuseIfAnyMoved(workspace, fileIds);
    const setAside = deletesSetAside ? setAsideCopies(workspace).map((path) => basename(path)) : [];
    store.eraser.withoutForeignKeys(() =>
      store.transaction(() => {
        const erased = store.eraser.erase(fileIds);
        store.attachments.erase(attached);
        store.samples.dropRemovedRecords();
        if (sourcePath) noteRemoved(store, sourcePath);
        forgetEntriesBeyondLast(store);
        markUnfinished(workspace, {
          ...erased,
          sources: [sourceHash],
          files: fileCount,
          setAside,
        });
        workspace.log(author, { action: 'remove', records: erased.records });
      }),
    );
    workspace.namedLists.clear();
    refreshKinds(store);
    const all = erasedSoFar(workspace);
    const files = all.files - (finishedEarlier ? earlier.files : 0);
    const records = all.records - (finishedEarlier ? earlier.records : 0);
    const backups = await finishRemoval(workspace, job);
    const elsewhere = placesBeyond(workspace, all.exports);
    return {
      files,
      records,
      backups,
      setAside: setAsideCopies(workspace),
      elsewhere,
      finishedEarlier,
    };
  },
});
