import { z } from 'zod';
import { SAMPLE_IDS, type SampleId } from '../samples.ts';
import type { Backup } from '../upkeep.ts';
import { takes, text } from './operation.ts';
import { path } from './paths.ts';

export interface WorkspaceInfo {
  path: string;
  name: string;
  sample?: SampleId;
}

export interface Session {
  reviewer?: string;
  workspace?: WorkspaceInfo;
  /** Says why no workspace is open. */
  problem?: string;
  recent: (WorkspaceInfo & { token: string })[];
  /** Holds the tokens of the paths that the window was started on, which are to be imported. */
  pendingImport?: { paths: string[]; root?: string; isSample?: boolean };
}

const menuItem = z.strictObject({
  id: text,
  label: text,
  menu: text,
  accelerator: text.optional(),
  enabled: z.boolean(),
});
export type MenuItem = z.infer<typeof menuItem>;

/** The window's main process answers these, because they involve dialogs, menus or settings. */
export const shellOperations = {
  session: takes({}).gives<Session>(),
  setReviewer: takes({ name: text.trim().min(1).max(100) }).gives<void>(),
  /** Gives a token for each chosen path, and none when the dialog was cancelled. */
  choose: takes({
    what: z.enum([
      'folder',
      'files',
      'workspace',
      'new-workspace',
      'export-folder',
      'evaluation-files',
      'report-file',
      'parquet-report-file',
      'parent-folder',
      'files-to-copy',
      'private-key',
      'file',
      'shared-folder',
      'model-folder',
    ]),
    /** These replace the dialog's usual title, and the name that it suggests. */
    title: text.max(100).optional(),
    name: text.regex(/^[\w-]+$/).optional(),
  }).gives<string[]>(),
  openWorkspace: takes({ path: path('workspace') }).gives<void>(),
  /** Opens a workspace of its own on a copy of a sample. */
  openSample: takes({ sample: z.enum(SAMPLE_IDS) }).gives<void>(),
  listBackups: takes({}).gives<Backup[]>(),
  restoreBackup: takes({ name: text }).gives<void>(),
  deleteBackup: takes({ name: text }).gives<void>(),
  reveal: takes({ path: path('export') }).gives<void>(),
  cancelJob: takes({ job: text }).gives<void>(),
  setMenu: takes({ items: z.array(menuItem) }).gives<void>(),
};
