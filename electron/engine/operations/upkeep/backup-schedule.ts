import { listBackups } from '../../files/backup-folder.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { addRotatingBackup, hasChangedSinceBackup } from './backups.ts';
import { finishRemoval, isRemovalUnfinished } from './finish-removal.ts';

const EVERY_MS = 24 * 60 * 60 * 1000;

/**
 * One is due at most once a day, after a change. The first waits until there is work to keep. An
 * interrupted removal still owes one, so it is finished even if nobody runs it again.
 */
export function isBackupDue(workspace: Workspace): boolean {
  if (isRemovalUnfinished(workspace)) return true;
  if (!hasChangedSinceBackup(workspace)) return false;
  const { store, path, stamp } = workspace;
  const last = listBackups(path).find(({ reason }) => reason === 'automatic');
  const age =
    Date.parse(stamp('').at) - Date.parse(last?.at ?? String(store.log.read(1)?.at ?? '2000'));
  return age >= (last ? EVERY_MS : EVERY_MS / 24);
}

export async function backUpIfDue(
  workspace: Workspace | undefined,
  _request: object,
  { job }: Caller,
): Promise<void> {
  if (!workspace || !isBackupDue(workspace)) return;
  await workspace.inSourceTurn(async () => {
    if (isRemovalUnfinished(workspace)) await finishRemoval(workspace, job);
    else await addRotatingBackup(workspace, 'automatic', job);
  });
}
