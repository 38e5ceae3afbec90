// The backups of a workspace lie in a folder beside it. Nothing here opens a database.
import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BACKUP_REASONS, type Backup, type BackupReason, isSetAside } from '#shared/upkeep.ts';
import { removeAbandoned } from './atomic.ts';
import { realPathIfPresent, statIfPresent } from './paths.ts';

const KEPT_OF_EACH = 3;
const NAME = new RegExp(
  String.raw`^(${Object.keys(BACKUP_REASONS).join('|')})-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d\.\d{3}Z)\.winnow$`,
);

export const backupFolder = (workspace: string): string =>
  `${realPathIfPresent(workspace)}.backups`;

/** Lists the newest first. */
export function listBackups(workspace: string): Backup[] {
  const folder = backupFolder(workspace);
  const backups = (statIfPresent(folder) ? readdirSync(folder) : []).flatMap((name) => {
    const [, reason, ...time] = NAME.exec(name) ?? [];
    const bytes = statIfPresent(join(folder, name))?.size ?? 0;
    return reason ? [{ name, reason: reason as BackupReason, at: time.join(':'), bytes }] : [];
  });
  return backups.sort((a, b) => (a.at < b.at ? 1 : -1));
}

export function newBackupPath(workspace: string, reason: BackupReason, now = new Date()): string {
  const folder = backupFolder(workspace);
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  removeAbandoned(folder);
  return join(folder, `${reason}-${now.toISOString().replaceAll(':', '')}.winnow`);
}

/** The main file goes last, so that a kill leaves nothing that is no longer listed. */
export function deleteBackup(workspace: string, name: string): void {
  for (const suffix of ['-wal', '-shm', ''])
    rmSync(join(backupFolder(workspace), name + suffix), { force: true });
}

/** Call this only once a new backup is complete. */
export function dropOldBackups(workspace: string): void {
  const rotating = listBackups(workspace).filter((backup) => !isSetAside(backup));
  for (const backups of Map.groupBy(rotating, ({ reason }) => reason).values())
    for (const { name } of backups.slice(KEPT_OF_EACH)) deleteBackup(workspace, name);
}

/** Gives the paths of whatever else somebody has put in the folder, such as a renamed backup. */
export function listOtherFiles(workspace: string): string[] {
  const folder = backupFolder(workspace);
  return readdirSync(folder)
    .filter((name) => !NAME.test(name.replace(/-(wal|shm)$/, '')) && name !== '.DS_Store')
    .map((name) => join(folder, name));
}
