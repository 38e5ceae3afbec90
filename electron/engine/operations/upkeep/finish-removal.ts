// Once a source's records are erased, their text is still in free pages and in backups. A setting
// that is saved with the erasure says so, and so this work can be taken up again after a kill.

import { basename } from 'node:path';
import { toFailure, WinnowError } from '#shared/errors.ts';
import { isSetAside } from '#shared/upkeep.ts';
import { deleteBackup, listBackups } from '../../files/backup-folder.ts';
import type { Job } from '../../job.ts';
import { connect } from '../../store/connection.ts';
import { createStore, type Store } from '../../store/store.ts';
import { systemUser } from '../../system-user.ts';
import type { Workspace } from '../../workspace.ts';
import { joinBatches } from '../join-batches.ts';
import { recheckAll } from '../recheck.ts';
import { lockSources } from '../source-lock.ts';
import { addBackup } from './backups.ts';

const UNFINISHED = 'removal unfinished';
const ERASED = 'removal erased';

/** Whoever finishes a removal has to know this much of it. */
interface Erased {
  /** Holds a hash of each path that was named, since a path too may be what must not stay. */
  sources: string[];
  files: number;
  records: number;
  /** Holds the folders of the exports that had any of the records. */
  exports: string[];
  /** Names the copies, set aside by a restore, that the user has asked to delete. */
  setAside: string[];
}

export const isRemovalUnfinished = ({ store }: Workspace): boolean =>
  store.setting(UNFINISHED) === 'yes';

export function erasedSoFar({ store }: Workspace): Erased {
  const saved = store.setting(ERASED);
  return saved
    ? JSON.parse(saved)
    : { sources: [], files: 0, records: 0, exports: [], setAside: [] };
}

/** Must run in the transaction that erases. An earlier removal that is unfinished joins this one. */
export function markUnfinished(workspace: Workspace, erased: Erased): void {
  const earlier = erasedSoFar(workspace);
  const both: Erased = {
    sources: [...earlier.sources, ...erased.sources],
    files: earlier.files + erased.files,
    records: earlier.records + erased.records,
    exports: [...new Set([...earlier.exports, ...erased.exports])],
    setAside: [...earlier.setAside, ...erased.setAside],
  };
  workspace.store.saveSetting(ERASED, JSON.stringify(both));
  workspace.store.saveSetting(UNFINISHED, 'yes');
}

function markFinished(store: Store): void {
  store.transaction(() => {
    store.saveSetting(ERASED, '');
    store.saveSetting(UNFINISHED, 'no');
  });
}

async function addCleanBackup(workspace: Workspace, job: Job): Promise<string> {
  try {
    const path = await addBackup(workspace, 'automatic', job);
    // Restoring this backup must not start the removal again, which would delete later ones.
    using copy = createStore(connect(path));
    markFinished(copy);
    return basename(path);
  } catch (error) {
    const { code, message } = toFailure(error);
    throw new WinnowError(
      code,
      `${message} The records are gone, but older backups hold their text until a new one is made. A check with a repair tries again.`,
    );
  }
}

/** The old backups go only once a new one has proved sound. Gives the number of those that went. */
export async function finishRemoval(workspace: Workspace, job: Job): Promise<number> {
  const { store, path } = workspace;
  using _lock = await lockSources(workspace, job);
  if (!isRemovalUnfinished(workspace)) return 0;
  if (!store.eraser.compact()) {
    throw new WinnowError(
      'unavailable',
      'The records are gone, but their text stays in the file while another program is reading it. Close that, and check the workspace with a repair.',
    );
  }
  await joinBatches(store, job, workspace.stamp(systemUser()));
  await recheckAll(workspace, job);
  const clean = await addCleanBackup(workspace, job);
  const { setAside } = erasedSoFar(workspace);
  const old = listBackups(path).filter((backup) =>
    isSetAside(backup) ? setAside.includes(backup.name) : backup.name !== clean,
  );
  for (const { name } of old) deleteBackup(path, name);
  markFinished(store);
  return old.length;
}
