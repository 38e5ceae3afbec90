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
  refreshRoot,
  writeBack,
  previewExport,
} satisfies Handlers;

/** These take paths, so the renderer cannot ask for them directly. */
const pathHandlers = { importFiles, relocateRoot, exportTrainingSet };

export const handlers = { ...contractHandlers, ...pathHandlers };
