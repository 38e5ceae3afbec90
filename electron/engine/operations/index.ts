// The operations that the window's engine process answers.
import type { EngineOperation, RequestOf, ResponseOf } from '#shared/contract.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { countRecords, getRecord, listLinks, listRecords } from './browse.ts';
import { listConflicts, resolveConflict } from './conflicts.ts';
import {
  applyFix,
  checkSource,
  discardSourceDraft,
  keepSourceDraft,
  readSource,
  rebaseSource,
  saveSource,
} from './edit-source.ts';
import { exportTrainingSet, previewExport } from './export.ts';
import { listHistory, readRevision, redo, restoreRevision, undo } from './history.ts';
import { importFiles, listRoots, refreshRoot, relocateRoot } from './import/import.ts';
import { keepNoteDraft, review, reviewSource } from './review.ts';
import { writeBack } from './write-back.ts';

type Handlers = {
  [Name in EngineOperation]: (
    workspace: Workspace,
    request: RequestOf<Name>,
    caller: Caller,
  ) => ResponseOf<Name> | Promise<ResponseOf<Name>>;
};

function onSources<Request, Result>(
  operation: (workspace: Workspace, request: Request, caller: Caller) => Promise<Result>,
): typeof operation {
  return (workspace, request, caller) =>
    workspace.inSourceTurn(() => operation(workspace, request, caller));
}

const contractHandlers = {
  catalogue: (workspace) => workspace.catalogue,
  listRecords,
  countRecords,
  getRecord,
  listLinks,
  listHistory,
  readRevision,
  restoreRevision,
  review,
  keepNoteDraft,
  readSource,
  checkSource,
  saveSource,
  keepSourceDraft,
  discardSourceDraft,
  rebaseSource,
  reviewSource,
  applyFix,
  undo,
  redo,
  listConflicts,
  resolveConflict,
  listRoots,
  refreshRoot: onSources(refreshRoot),
  writeBack: onSources(writeBack),
  previewExport,
} satisfies Handlers;

/** These take paths, so the renderer cannot ask for them directly. */
const pathHandlers = {
  importFiles: onSources(importFiles),
  relocateRoot: onSources(relocateRoot),
  exportTrainingSet,
};

export const handlers = { ...contractHandlers, ...pathHandlers };
