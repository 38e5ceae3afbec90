import { z } from 'zod';
import { readingOptions, rowSample } from '../reading-options.ts';
import type { Conflict, SourceRoot, WriteResult } from '../records.ts';
import type { ImportReport, ValidationReport } from '../reports.ts';
import type {
  LastWriteBack,
  UndoWriteBackReport,
  WaitingChange,
  WaitingRecord,
  WriteBackPreview,
  WriteBackReport,
} from '../write-back.ts';
import { key, revision, root, takes, text } from './operation.ts';
import { path } from './paths.ts';

/** The path `-` stands for the caller's standard input. */
export const sources = {
  paths: z.array(path('import')).min(1),
  root: path('import').optional(),
  only: text.optional(),
  options: readingOptions.optional(),
};

export const sourceOperations = {
  validateFiles: takes({ ...sources, schema: path().optional() }).gives<ValidationReport>(),
  importFiles: takes({ ...sources, sample: rowSample.optional() }).gives<ImportReport>(),
  /** Reads a record's file again, with everything that it refers to. */
  importLinked: takes({ key }).gives<ImportReport>(),
  /** Gives the first of a record's conflicts, which is the one to settle next. */
  readConflict: takes({ key }).gives<Conflict | null>(),
  resolveConflict: takes({
    key,
    revision,
    conflict: z.int(),
    keep: z.enum(['ours', 'theirs', 'merge']),
  }).gives<WriteResult>(),
  listRoots: takes({}).gives<SourceRoot[]>(),
  refreshRoot: takes({ root }).gives<ImportReport>(),
  relocateRoot: takes({ root, path: path('import') }).gives<ImportReport>(),
  /** Gives the query narrowed to one root, where the workspace has others. */
  limitToRoot: takes({ query: text, root: path() }).gives<string>(),
  previewWriteBack: takes({ query: text }).gives<WriteBackPreview>(),
  listWaitingRecords: takes({ keys: z.array(key) }).gives<WaitingRecord[]>(),
  readWaitingChange: takes({ key }).gives<WaitingChange>(),
  /** With the token of a preview, it is refused unless the changes are still those. */
  writeBack: takes({ query: text, token: text.optional() }).gives<WriteBackReport>(),
  readLastWriteBack: takes({}).gives<LastWriteBack | null>(),
  undoWriteBack: takes({}).gives<UndoWriteBackReport>(),
  readTextFile: takes({ path: path() }).gives<string>(),
  /** Gives the full path of something that has to exist. */
  resolvePath: takes({ path: path(), isFolder: z.boolean() }).gives<string>(),
};
