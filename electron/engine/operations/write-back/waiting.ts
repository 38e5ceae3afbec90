// The changes that wait to be written back, and how they are shown beforehand.

import { join } from 'node:path';
import type { WaitingChange, WriteBackPreview } from '#shared/write-back.ts';
import { sha256Of } from '../../files/digests.ts';
import { toEditorText } from '../../files/editor-text.ts';
import { statIfPresent } from '../../files/paths.ts';
import { loadFromSource, loadLatest } from '../../records/stored-links.ts';
import { rowSeenBy } from '../../review/team-view.ts';
import type { Condition } from '../../store/conditions.ts';
import type { ListedVersion } from '../../store/lists.ts';
import { selectionCondition } from '../../store/query-sql.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { Store } from '../../store/store.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { inWorkspace } from '../handler.ts';
import { recheckAll } from '../recheck.ts';
import { scanIfAskedFor } from '../scan.ts';
import {
  CHANGED,
  cannotReplace,
  folderIsGone,
  GONE,
  importChangedPrompts,
  obstacleToWriting,
} from './guards.ts';
import { replaceablePath } from './source-file.ts';

interface Waiting {
  records: ListedVersion[];
  token: string;
  /** Counts the changed records that are gone from their files. */
  missing: number;
}

/** Brings the workspace up to date first, since a changed prompt changes what is written. */
export async function findWaiting(
  workspace: Workspace,
  query: string,
  caller: Caller,
): Promise<Waiting> {
  const { lists } = workspace.store;
  await scanIfAskedFor(workspace, query, caller.job);
  const [present, gone] = ['-is:missing', 'is:missing'].map((view) =>
    selectionCondition({ view: `is:unwritten ${view}`, query }, workspace.fields),
  ) as [Condition, Condition];
  await recheckAll(workspace, caller.job);
  await importChangedPrompts(workspace, lists.keys(present), caller);
  const records = lists.versions(present);
  return { records, token: sha256Of(JSON.stringify(records)), missing: lists.keys(gone).length };
}

export async function previewWriteBack(
  workspace: Workspace,
  { query }: { query: string },
  caller: Caller,
): Promise<WriteBackPreview> {
  const { records, token } = await findWaiting(workspace, query, caller);
  const files = new Set(records.map(({ fileId }) => fileId)).size;
  return { keys: records.map(({ key }) => key), files, token };
}

/** It does not read the file, so a change that another program has made there is found only later. */
function foreseenObstacle(store: Store, record: StoredRecord): string | undefined {
  const file = store.sources.file(record.fileId);
  if (!statIfPresent(file.root.path)) return folderIsGone(file);
  if (!statIfPresent(join(file.root.path, file.path))) return GONE;
  if (record.conflicted) return CHANGED;
  try {
    replaceablePath(file);
  } catch (error) {
    return cannotReplace(error);
  }
  return obstacleToWriting(store, record);
}

function changeOf(store: Store, record: StoredRecord): WaitingChange {
  const inFile = loadFromSource(store, record).text;
  const toWrite = loadLatest(store, record).text;
  const [before, after] = [toEditorText(inFile), toEditorText(toWrite)];
  const { line } = record;
  // Laying both out would hide a change that is only one of layout.
  return before === after ? { before: inFile, after: toWrite, line } : { before, after, line };
}

export const waitingHandlers = inWorkspace({
  listWaitingRecords: ({ store }, { keys }, { author, isInWindow }) =>
    keys.map((key) => {
      const row = store.lists.row(key);
      const obstacle = foreseenObstacle(store, store.records.get(key));
      return { ...(isInWindow ? rowSeenBy(store, row, author) : row), obstacle };
    }),

  readWaitingChange: ({ store }, { key }) => changeOf(store, store.records.get(key)),

  readLastWriteBack: ({ store }) => store.writtenFiles.summaryOfLatestRun() ?? null,
});
