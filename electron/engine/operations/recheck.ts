import type { Job } from '../job.ts';
import { inTransactions } from '../pace.ts';
import { refreshKinds } from '../records/kinds.ts';
import { followLateObjections } from '../review/changed-prompts.ts';
import { refreshRecord, refreshReview } from '../review/refresh.ts';
import { attachWaitingEntries } from '../sync/attach.ts';
import type { Workspace } from '../workspace.ts';
import { restoreIndexes } from './import/index-suspension.ts';

const BATCH = 50;
/** This setting has the last entry that was here when the waiting ones were last tried. */
export const TRIED_UP_TO = 'waiting entries tried up to';

export function hasRechecksQueued({ store }: Pick<Workspace, 'store'>): boolean {
  const waiting = store.dependents.queued(1).length + store.reviewStates.due(1).length;
  return waiting > 0 || store.lateObjections.areQueued;
}

/** Brings a bounded number of waiting records up to date, and tells how many. */
export function recheckSome({ store, stamp }: Workspace): number {
  const { at } = stamp('');
  const keys = store.dependents.queued(BATCH);
  for (const key of keys) refreshRecord(store, key, at);
  // The gate judges a teammate's verdict by the findings, so those come first.
  const due = keys.length < BATCH ? store.reviewStates.due(BATCH - keys.length) : [];
  for (const key of due) refreshReview(store, key, at);
  return keys.length + due.length;
}

export async function recheckAll(workspace: Workspace, job: Job): Promise<void> {
  refreshKinds(workspace.store);
  // An import that was cut short may have left some out.
  await restoreIndexes(workspace.store, job);
  if (!hasRechecksQueued(workspace)) return;
  await followLateObjections(workspace.store, job);
  let done = 0;
  const step = (): boolean => {
    const count = recheckSome(workspace);
    done += count;
    return count > 0;
  };
  const progress = () => ({ label: 'Checking linked records', done });
  await inTransactions(workspace.store, job, step, progress);
}

/** A sync stores some entries before it finds their records, and may be cut short in between. */
export function hasUntriedEntries({ store }: Pick<Workspace, 'store'>): boolean {
  return store.entries.hasWaitingAndNewsAfter(Number(store.setting(TRIED_UP_TO) ?? 0));
}

/** Applies the entries that were waiting for their records. A repair can bring further ones into reach. */
export async function applyWaitingEntries(workspace: Workspace, job: Job): Promise<void> {
  const { store } = workspace;
  const lastSeq = String(store.entries.lastSeq());
  await recheckAll(workspace, job);
  while ((await attachWaitingEntries(store, job)) > 0) await recheckAll(workspace, job);
  await recheckAll(workspace, job);
  if (lastSeq !== (store.setting(TRIED_UP_TO) ?? '0')) store.saveSetting(TRIED_UP_TO, lastSeq);
}
