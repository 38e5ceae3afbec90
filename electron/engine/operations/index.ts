// The table of operations. Most files of this folder end in a group of handlers, which is gathered
// here. The contract gives their types, so a missing handler does not compile.

import type { EngineOperation } from '#shared/contract.ts';
import { createTurns } from '#shared/turns.ts';
import { exportChoices } from '../export/recipe.ts';
import { familyHandlers } from '../families/operations.ts';
import { realFolder, realPath } from '../files/paths.ts';
import { decodeText, readNamedFile } from '../files/plain-text.ts';
import { attachmentHandlers } from './attach/attach.ts';
import { catchUpHandlers } from './behind.ts';
import { bulkHandlers } from './bulk.ts';
import { columnAnswerHandlers } from './column-answers.ts';
import { completionHandlers } from './completion.ts';
import { conflictHandlers } from './conflicts.ts';
import { conversationHandlers } from './conversations.ts';
import { sourceEditingHandlers } from './edit-source.ts';
import { eligibilityHandlers } from './eligibility.ts';
import { evidenceHandlers } from './evidence.ts';
import { exportHandlers } from './export.ts';
import { exportHistoryHandlers } from './export-history.ts';
import { findRecord, findRecordAt } from './find-record.ts';
import { browsingHandlers } from './for-reviewer.ts';
import { type Handlers, inWorkspace, onSources, withAnyWorkspace } from './handler.ts';
import { hiddenTextHandlers } from './hidden-text.ts';
import { historyHandlers } from './history.ts';
import { importFiles, importHandlers } from './import/import.ts';
import { folderImportHandlers, sourceFolderHandlers } from './import/source-folders.ts';
import { keyColumnHandlers } from './key-columns.ts';
import * as keys from './keys.ts';
import { meaningProgressHandlers, modelHandlers } from './model.ts';
import { nearDuplicateHandlers } from './near-duplicates.ts';
import { nearestHandlers } from './nearest.ts';
import { overviewHandlers } from './overview.ts';
import { recordDetailHandlers } from './record-detail.ts';
import { writeAuditReport } from './report/write.ts';
import { reviewHandlers } from './review.ts';
import { rubricFileHandlers } from './rubric-files.ts';
import { rubricHandlers } from './rubrics.ts';
import { sampleHandlers } from './samples.ts';
import { scanHandlers } from './scan.ts';
import { scanReportHandlers } from './scan-report.ts';
import { signalHandlers } from './signals.ts';
import { sourceChangeHandlers } from './source-changes.ts';
import { agreementHandlers } from './team/agreement.ts';
import { assignHandlers } from './team/assign.ts';
import { pickHandlers } from './team/picks.ts';
import { syncHandlers, syncRunHandlers } from './team/sync.ts';
import { undoHandlers } from './undo.ts';
import { backUpIfDue } from './upkeep/backup-schedule.ts';
import { backUp, deleteBackupFile, listBackupFiles, restoreWorkspace } from './upkeep/backups.ts';
import { checkWorkspaceFile } from './upkeep/doctor.ts';
import { removalHandlers, removalRunHandlers } from './upkeep/remove-source.ts';
import { validateFiles } from './validate.ts';
import { validateBySchema } from './validate-by-schema.ts';
import { verifyPath } from './verify.ts';
import { viewHandlers } from './views.ts';
import { undoWriteBack } from './write-back/undo.ts';
import { previewWriteBack, waitingHandlers } from './write-back/waiting.ts';
import { writeBack } from './write-back/write-back.ts';

/** Each change to keys or trust reads a file and writes it again, so they run one at a time. */
const inKeyTurn = createTurns();

export const handlers: Handlers<EngineOperation> = {
  ...agreementHandlers,
  ...assignHandlers,
  ...attachmentHandlers,
  ...browsingHandlers,
  ...bulkHandlers,
  ...catchUpHandlers,
  ...columnAnswerHandlers,
  ...completionHandlers,
  ...conflictHandlers,
  ...eligibilityHandlers,
  ...evidenceHandlers,
  ...exportHandlers,
  ...exportHistoryHandlers,
  ...folderImportHandlers,
  ...hiddenTextHandlers,
  ...historyHandlers,
  ...importHandlers,
  ...keyColumnHandlers,
  ...meaningProgressHandlers,
  ...modelHandlers,
  ...nearDuplicateHandlers,
  ...nearestHandlers,
  ...overviewHandlers,
  ...pickHandlers,
  ...recordDetailHandlers,
  ...removalHandlers,
  ...removalRunHandlers,
  ...reviewHandlers,
  ...rubricFileHandlers,
  ...rubricHandlers,
  ...conversationHandlers,
  ...sampleHandlers,
  ...scanHandlers,
  ...scanReportHandlers,
  ...signalHandlers,
  ...sourceChangeHandlers,
  ...sourceEditingHandlers,
  ...sourceFolderHandlers,
  ...syncHandlers,
  ...syncRunHandlers,
  ...undoHandlers,
  ...viewHandlers,
  ...waitingHandlers,
  ...familyHandlers,

  ...inWorkspace({
    catalogue: (workspace) => workspace.catalogue,
    findRecord: (workspace, { id, root }) => {
      const { key, revision } = findRecord(workspace, id, root && realFolder(root));
      return { key, revision };
    },
    findRecordInFile: (workspace, { path }) => findRecordAt(workspace, realPath(path)).key,
    writeAuditReport,
  }),

  ...onSources({ previewWriteBack, writeBack, undoWriteBack, backUp }),

  ...withAnyWorkspace({ verifyPath, backUpIfDue }),

  // This is the one operation that makes a workspace which the user has named.
  importFiles: (file, request, caller) =>
    file.use(
      caller.job,
      (workspace) =>
        workspace.inSourceTurn(() =>
          importFiles(workspace, { ...request, input: caller.input }, caller),
        ),
      { creates: true },
    ),

  // These have to work on a workspace that is too damaged to be opened.
  checkWorkspace: checkWorkspaceFile,
  listBackupFiles,
  deleteBackupFile,
  restoreWorkspace,

  // These need no workspace.
  validateFiles: (_file, { schema, ...request }, { input, job }) =>
    schema === undefined
      ? validateFiles({ ...request, input }, job)
      : validateBySchema({ ...request, input }, schema, job),
  readTextFile: async (_file, { path }, { input }) => decodeText(await readNamedFile(path, input)),
  resolvePath: (_file, { path, isFolder }) => (isFolder ? realFolder(path) : realPath(path)),
  builtInExportChoices: () => exportChoices(),
  listKeys: (file) => keys.listKeys(file.opened),
  openKeyFile: (_file, request) => keys.openKeyFile(request),
  checkKey: (_file, request) => keys.checkKey(request),
  createKey: (_file, request) => inKeyTurn(() => keys.createKey(request)),
  addKey: (_file, request) => inKeyTurn(() => keys.addKey(request)),
  forgetKey: (_file, request) => inKeyTurn(() => keys.forgetKey(request)),
  trustSigner: (_file, request) => inKeyTurn(() => keys.trustSigner(request)),
  distrustSigner: (_file, request) => inKeyTurn(() => keys.distrustSigner(request)),
  revokeKey: (_file, request) => inKeyTurn(() => keys.revokeKey(request)),
};
