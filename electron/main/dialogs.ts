import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, isAbsolute, join } from 'node:path';
import {
  type BrowserWindow,
  dialog,
  type OpenDialogOptions,
  type SaveDialogOptions,
} from 'electron';
import { IMPORTED_EXTENSIONS } from '#engine/files/formats/index.ts';
import { isWorkspacePath } from '#engine/locations.ts';
import type { Purpose } from '#shared/contract/paths.ts';
import type { RequestOf } from '#shared/contract.ts';
import { WinnowError } from '#shared/errors.ts';
import { grant } from './chosen-paths.ts';
import { settings, updateSettings } from './settings.ts';

type DialogName = RequestOf<'choose'>['what'];
type Dialog = { purpose: Purpose } & ({ open: OpenDialogOptions } | { save: SaveDialogOptions });

const WORKSPACE_FILES = [{ name: 'Winnow workspace', extensions: ['winnow'] }];
const RECORD_FILES = [
  { name: 'Records', extensions: IMPORTED_EXTENSIONS },
  { name: 'All files', extensions: ['*'] },
];

const DIALOGS: Record<DialogName, Dialog> = {
  folder: { purpose: 'import', open: { title: 'Choose a folder', properties: ['openDirectory'] } },
  files: {
    purpose: 'import',
    open: {
      title: 'Import files',
      properties: ['openFile', 'multiSelections'],
      filters: RECORD_FILES,
    },
  },
  file: {
    purpose: 'import',
    open: { title: 'Choose a file of records', properties: ['openFile'], filters: RECORD_FILES },
  },
  workspace: {
    purpose: 'workspace',
    open: { title: 'Open a workspace', properties: ['openFile'], filters: WORKSPACE_FILES },
  },
  'new-workspace': {
    purpose: 'workspace',
    save: { title: 'New workspace', defaultPath: 'Untitled.winnow', filters: WORKSPACE_FILES },
  },
  'export-folder': {
    purpose: 'export',
    save: {
      title: 'Name a folder for the training set',
      defaultPath: 'training-set',
      buttonLabel: 'Export',
      properties: ['createDirectory'],
    },
  },
  'evaluation-files': {
    purpose: 'evaluate',
    open: { title: 'Choose evaluation files', properties: ['openFile', 'multiSelections'] },
  },
  'report-file': {
    purpose: 'export',
    save: {
      title: 'Save the audit report',
      defaultPath: 'audit-report.csv',
      filters: [{ name: 'CSV', extensions: ['csv'] }],
    },
  },
  'parquet-report-file': {
    purpose: 'export',
    save: {
      title: 'Save the audit report',
      defaultPath: 'audit-report.parquet',
      filters: [{ name: 'Parquet', extensions: ['parquet'] }],
    },
  },
  'parent-folder': {
    purpose: 'create-in',
    open: {
      title: 'Choose where the new folder is made',
      buttonLabel: 'Create here',
      properties: ['openDirectory', 'createDirectory'],
    },
  },
  'shared-folder': {
    purpose: 'share',
    open: {
      title: "Choose the team's shared folder",
      properties: ['openDirectory', 'createDirectory'],
    },
  },
  'model-folder': {
    purpose: 'model',
    open: { title: "Choose the model's folder", properties: ['openDirectory'] },
  },
  'files-to-copy': {
    purpose: 'copy',
    open: { title: 'Choose files', properties: ['openFile', 'multiSelections'] },
  },
  'private-key': {
    purpose: 'key',
    open: {
      title: 'Choose an OpenSSH private key',
      defaultPath: join(homedir(), '.ssh'),
      properties: ['openFile', 'showHiddenFiles'],
    },
  },
};

function newWorkspacePath(chosen: string): string {
  const path = isWorkspacePath(chosen) ? chosen : `${chosen}.winnow`;
  if (existsSync(path)) {
    throw new WinnowError(
      'refused',
      `"${path}" exists already, and Winnow never replaces a workspace. Open it, or choose another name.`,
    );
  }
  return path;
}

/** From Electron 43, a dialog that is given no folder starts in Downloads every time. */
function startingPath(purpose: Purpose, suggested: string | undefined): string | undefined {
  const folder = settings().lastFolders[purpose];
  if (folder === undefined || !existsSync(folder)) return suggested;
  return suggested === undefined || isAbsolute(suggested) ? folder : join(folder, suggested);
}

async function showDialog(
  window: BrowserWindow,
  { what, title, name }: RequestOf<'choose'>,
): Promise<string[]> {
  const usual = DIALOGS[what];
  const suggested = name || ('open' in usual ? usual.open : usual.save).defaultPath;
  const defaultPath = startingPath(usual.purpose, suggested);
  const particular = { ...(title && { title }), ...(defaultPath && { defaultPath }) };
  if ('open' in usual)
    return (await dialog.showOpenDialog(window, { ...usual.open, ...particular })).filePaths;
  const { filePath } = await dialog.showSaveDialog(window, { ...usual.save, ...particular });
  if (!filePath) return [];
  return [what === 'new-workspace' ? newWorkspacePath(filePath) : filePath];
}

export async function choosePaths(
  window: BrowserWindow,
  request: RequestOf<'choose'>,
): Promise<string[]> {
  const paths = await showDialog(window, request);
  const { purpose } = DIALOGS[request.what];
  const [first] = paths;
  if (first !== undefined)
    updateSettings({ lastFolders: { ...settings().lastFolders, [purpose]: dirname(first) } });
  return paths.map((path) => grant(purpose, path));
}
