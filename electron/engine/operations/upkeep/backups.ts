import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { ResponseOf } from '#shared/contract.ts';
import { WinnowError } from '#shared/errors.ts';
import {
  backupFolder,
  deleteBackup,
  dropOldBackups,
  listBackups,
  newBackupPath,
} from '../../files/backup-folder.ts';
import { realPathIfPresent, statIfPresent } from '../../files/paths.ts';
import { unavailable } from '../../files/system-errors.ts';
import type { Job } from '../../job.ts';
import { checkingCopies, replaceWith } from '../../store/restore.ts';
import { onSecondThread } from '../../threads/share-work.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import type { WorkspaceFile } from '../../workspace-file.ts';
import { lockSources } from '../source-lock.ts';

/** The length of the log when the last automatic backup was made. */
const BACKED_UP_TO = 'backed up to';

/** A damaged copy would in time push every sound backup out. */
async function discardIfDamaged(copy: string): Promise<void> {
  if (await onSecondThread(checkingCopies, null, copy)) return;
  rmSync(copy);
  throw new Error('the workspace is damaged. Restore an earlier backup');
}

async function copyTo(workspace: Workspace, pathOf: () => string, job: Job): Promise<string> {
  using snapshot = workspace.snapshot();
  try {
    const path = pathOf();
    await snapshot.copyTo(path, (done, total) => job.report({ label: 'Backing up', done, total }));
    await discardIfDamaged(path);
    return path;
  } catch (error) {
    throw unavailable('The backup cannot be made', error);
  }
}

function backUpTo(workspace: Workspace, path: string, job: Job): Promise<string> {
  if (statIfPresent(path))
    throw new WinnowError('refused', `"${path}" exists already. Choose another name.`);
  if (!statIfPresent(join(path, '..')))
    throw new WinnowError('unavailable', `The folder for "${path}" does not exist.`);
  return copyTo(workspace, () => resolve(path), job);
}

export async function addBackup(
  workspace: Workspace,
  reason: 'automatic' | 'requested',
  job: Job,
): Promise<string> {
  const { store, path: own, stamp } = workspace;
  const length = store.log.length();
  const pathOf = (): string => newBackupPath(own, reason, new Date(stamp('').at));
  const path = await copyTo(workspace, pathOf, job);
  if (reason === 'automatic') store.saveSetting(BACKED_UP_TO, String(length));
  return path;
}

export async function addRotatingBackup(
  workspace: Workspace,
  reason: 'automatic' | 'requested',
  job: Job,
): Promise<string> {
  const path = await addBackup(workspace, reason, job);
  dropOldBackups(workspace.path);
  return path;
}

export function backUp(
  workspace: Workspace,
  { path }: { path?: string },
  { job }: Caller,
): Promise<string> {
  return path ? backUpTo(workspace, path, job) : addRotatingBackup(workspace, 'requested', job);
}

export const hasChangedSinceBackup = ({ store }: Workspace): boolean =>
  store.log.length() !== Number(store.setting(BACKED_UP_TO) ?? 0);

export function listBackupFiles({ path }: WorkspaceFile): ResponseOf<'listBackupFiles'> {
  return { folder: backupFolder(path), backups: listBackups(path) };
}

/** A backup is named by its path, or by its file's name alone. No other file is ever deleted. */
export function deleteBackupFile(file: WorkspaceFile, { path }: { path: string }): void {
  const folder = backupFolder(file.path);
  const backup = listBackups(file.path).find(
    ({ name }) =>
      name === path || realPathIfPresent(join(folder, name)) === realPathIfPresent(path),
  );
  if (!backup) throw new WinnowError('not-found', `"${path}" is none of the backups in ${folder}.`);
  deleteBackup(file.path, backup.name);
}

export async function restoreWorkspace(
  file: WorkspaceFile,
  { backup }: { backup: string },
  { job }: Caller,
): Promise<ResponseOf<'restoreWorkspace'>> {
  if (resolve(backup) === file.path)
    throw new WinnowError('usage', 'That is the workspace itself.');
  file.close();
  using _lock = await lockSources(file, job);
  const kept = await replaceWith(file.path, resolve(backup));
  // An older backup is upgraded now, before anybody else comes upon it.
  file.open();
  return { restored: file.path, kept };
}
