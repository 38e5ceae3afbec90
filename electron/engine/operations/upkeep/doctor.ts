import { WinnowError } from '#shared/errors.ts';
import type { Check, Checkup } from '#shared/upkeep.ts';
import { causeOf, DAMAGED, errorCode, explain } from '../../files/system-errors.ts';
import type { Job } from '../../job.ts';
import type { Problems } from '../../store/checks.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import type { WorkspaceFile } from '../../workspace-file.ts';
import { recheckAll } from '../recheck.ts';
import { fillSearchIndex } from '../search-index.ts';
import { finishRemoval, isRemovalUnfinished } from './finish-removal.ts';

const LISTED = 20;
const LABELS = {
  database: "The database's own structure",
  texts: 'Every stored text against its hash',
  indexes: 'The search index and the counts',
  log: "The log's hash chain",
} as const;

async function gather(problems: Problems, label: string, job: Job): Promise<string[]> {
  const found: string[] = [];
  try {
    for (const some of problems) {
      if (found.push(...some) >= LISTED) break;
      await job.yieldAndReport({ label, done: 0 });
    }
  } catch (error) {
    if (!errorCode(error).startsWith('SQLITE_')) throw error;
    found.push(`It cannot be read to the end: ${causeOf(error)}.`);
  }
  return found.slice(0, LISTED);
}

function checkupOf(checks: Check[]): Checkup {
  const failed = checks.filter(({ problems }) => problems.length > 0);
  if (failed.length === 0) return { ok: true, checks };
  const isRepairable = failed.every(({ name }) => name === 'indexes' || name === 'removal');
  const advice = isRepairable
    ? 'Nothing is lost, and a repair puts this right.'
    : 'Restore a backup. Verdicts that were written back or synced come back with the next import or sync.';
  return { ok: false, checks, advice };
}

/** It changes nothing, unless it is asked to repair. */
export async function checkWorkspace(
  workspace: Workspace,
  { repairs }: { repairs: boolean },
  { job }: Pick<Caller, 'job'>,
): Promise<Checkup> {
  if (repairs) {
    workspace.store.transaction(() => workspace.store.checks.rebuildIndexes());
    await recheckAll(workspace, job);
    await fillSearchIndex(workspace, job);
    if (isRemovalUnfinished(workspace)) await finishRemoval(workspace, job);
  }
  using snapshot = workspace.snapshot();
  const checks: Check[] = [];
  for (const [name, label] of Object.entries(LABELS) as [keyof typeof LABELS, string][])
    checks.push({ name, label, problems: await gather(snapshot.checks[name](), label, job) });
  if (isRemovalUnfinished(workspace))
    checks.push({
      name: 'removal',
      label: 'The removal of a source',
      problems: ['It was interrupted, and its text may still be in the file and its backups.'],
    });
  return checkupOf(checks);
}

/** That a workspace is too damaged to open is a finding, and no failure of the check. */
export async function checkWorkspaceFile(
  file: WorkspaceFile,
  request: { repairs: boolean },
  caller: Caller,
): Promise<Checkup> {
  if (!file.exists)
    throw new WinnowError('unavailable', `There is no workspace at "${file.path}".`);
  try {
    const workspace = file.open();
    return await workspace.inSourceTurn(() => checkWorkspace(workspace, request, caller));
  } catch (error) {
    const { message } = explain(error);
    if (!message.includes(DAMAGED)) throw error;
    return checkupOf([{ name: 'database', label: LABELS.database, problems: [message] }]);
  }
}
