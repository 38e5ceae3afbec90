// Puts a backup in a workspace's place. What was there is kept, whatever state it is in.

import { renameSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { WinnowError } from '#shared/errors.ts';
import { newBackupPath } from '../files/backup-folder.ts';
import { statIfPresent } from '../files/paths.ts';
import { errorCode, unavailable } from '../files/system-errors.ts';
import { isWorkspacePath } from '../locations.ts';
import type { Task } from '../threads/task.ts';
import { APPLICATION_ID, BUSY_TIMEOUT_MS, versionOf } from './connection.ts';
import { copyDatabase } from './copies.ts';

const RETRY_MS = 20;

const open = (path: string): Sqlite.Database =>
  new Sqlite(path, { fileMustExist: true, timeout: BUSY_TIMEOUT_MS });
const isIntact = (database: Sqlite.Database): boolean =>
  database.pragma('quick_check(1)', { simple: true }) === 'ok';
const isDamage = (error: unknown): boolean => /^SQLITE_(CORRUPT|NOTADB)/.test(errorCode(error));

function openBackup(path: string): Sqlite.Database {
  let database: Sqlite.Database | undefined;
  try {
    database = open(path);
    if (versionOf(database, path) === 0) throw new Error('it is empty');
    if (!isIntact(database)) throw new Error('it is damaged');
    return database;
  } catch (error) {
    database?.close();
    throw unavailable(`"${path}" cannot be restored`, error);
  }
}

/** Gives nothing for a workspace too damaged to copy. One from a newer release is kept too. */
async function keepCopy(workspace: string): Promise<string | undefined> {
  const database = open(workspace);
  try {
    if (database.pragma('page_count', { simple: true }) === 0) return undefined;
    if (database.pragma('application_id', { simple: true }) !== APPLICATION_ID)
      throw new WinnowError('refused', `"${workspace}" is a database, but not a Winnow workspace.`);
    if (!isIntact(database)) return undefined;
    const path = newBackupPath(workspace, 'before-restore');
    await copyDatabase(database, path);
    return path;
  } catch (error) {
    // Without a header, only its name tells a damaged workspace from any other file.
    if (errorCode(error) === 'SQLITE_NOTADB' && !isWorkspacePath(workspace)) throw error;
    if (isDamage(error)) return undefined;
    throw error;
  } finally {
    database.close();
  }
}

function setAside(workspace: string): string {
  const path = newBackupPath(workspace, 'damaged');
  for (const suffix of ['-wal', '-shm', ''])
    if (statIfPresent(workspace + suffix)) renameSync(workspace + suffix, path + suffix);
  return path;
}

/** Where the workspace is locked, the library ends at once, as if there had been nothing to copy. */
async function copyOver(source: Sqlite.Database, workspace: string): Promise<void> {
  for (const deadline = Date.now() + BUSY_TIMEOUT_MS; Date.now() < deadline; await delay(RETRY_MS))
    if ((await source.backup(workspace)).totalPages > 0) return;
  throw new Error('another program is writing to it; try again');
}

/** Gives the path at which the replaced workspace is kept. */
export async function replaceWith(workspace: string, backup: string): Promise<string | undefined> {
  const source = openBackup(backup);
  try {
    const kept = statIfPresent(workspace) && ((await keepCopy(workspace)) ?? setAside(workspace));
    // A sound workspace is overwritten through SQLite, so whoever has it open sees one whole change.
    await (statIfPresent(workspace)
      ? copyOver(source, workspace)
      : copyDatabase(source, workspace));
    return kept;
  } catch (error) {
    throw unavailable(`"${workspace}" cannot be restored`, error);
  } finally {
    source.close();
  }
}

function isIntactAt(path: string): boolean {
  const database = open(path);
  try {
    return isIntact(database);
  } catch (error) {
    if (isDamage(error)) return false;
    throw error;
  } finally {
    database.close();
  }
}

/** Tells whether the database at a path is sound. */
export const checkingCopies: Task<null, string, boolean> = {
  name: 'check copy',
  script: 'light-worker',
  start: () => isIntactAt,
};
