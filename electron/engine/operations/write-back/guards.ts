// A file's next reader takes its verdicts as current, so these keep out what would mislead them.
import { isAccepted, isTurnedDown } from '#shared/review.ts';
import { causeOf } from '../../files/system-errors.ts';
import type { Job } from '../../job.ts';
import { promptHolderOf } from '../../records/evidence.ts';
import { kindsOf } from '../../records/kinds.ts';
import { loadFromSource, loadLatest } from '../../records/stored-links.ts';
import { contentDigest } from '../../review/binding.ts';
import { reviewIn } from '../../review/context.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { StoredFile } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { hasChanged } from '../behind.ts';
import { importStoredFiles } from '../import/import.ts';

export const CHANGED = 'it has changed in its file too. Resolve the conflict first';
export const GONE = 'it is no longer in its file, and write-back never recreates a record';

export const folderIsGone = ({ root }: StoredFile): string =>
  `the folder ${root.path} is gone. Relocate it first`;
export const cannotReplace = (error: unknown): string =>
  `its file cannot be replaced: ${causeOf(error)}`;

/** Asking each record for its prompt means reading it, so this looks at the prompts' files if they are fewer. */
async function mayHaveChangedPrompt(store: Store, records: number, job: Job): Promise<boolean> {
  const fileIds = kindsOf(store)
    .all.filter(({ links }) => links?.holdsPrompt)
    .flatMap(({ name }) => store.records.filesOfKind(name, records + 1));
  if (fileIds.length > records) return true;
  for (const id of fileIds) {
    if (await hasChanged(store, id, job)) return true;
    if (job.isDue) await job.yieldAndReport();
  }
  return false;
}

/** Imports the prompts of these acceptances that have changed on disk, which makes them stale. */
export async function importChangedPrompts(
  workspace: Workspace,
  keys: number[],
  caller: Caller,
): Promise<void> {
  const { store } = workspace;
  if (!(await mayHaveChangedPrompt(store, keys.length, caller.job))) return;
  const fileIds = new Set<number>();
  for (const key of keys) {
    const record = store.records.get(key);
    const holder = isAccepted(record.status) ? promptHolderOf(store, record) : undefined;
    if (holder) fileIds.add(holder.fileId);
    if (caller.job.isDue) await caller.job.yieldAndReport();
  }
  const changed = [];
  for (const id of fileIds)
    if (await hasChanged(store, id, caller.job)) changed.push(store.sources.file(id));
  if (changed.length > 0) await importStoredFiles(workspace, changed, caller);
}

function hasUnwrittenPrompt(store: Store, record: StoredRecord): boolean {
  const holder = promptHolderOf(store, record);
  if (!holder || holder.conflicted) return holder !== undefined;
  if (holder.hash === holder.sourceHash) return false;
  return contentDigest(loadLatest(store, holder)) !== contentDigest(loadFromSource(store, holder));
}

/** Gives the reason for which a record must stay out of its file for now, if there is one. */
export function obstacleToWriting(store: Store, record: StoredRecord): string | undefined {
  if (isAccepted(record.status) && hasUnwrittenPrompt(store, record))
    return "it was accepted for a prompt that its packet's file does not hold. Settle that and write it back first";
  const erasesObjection =
    store.reviewStates.isDisputed(record.key) &&
    isTurnedDown(reviewIn(loadFromSource(store, record)).status);
  return erasesObjection
    ? 'its reviewers disagree, and its file turns it down. Settle the disagreement first'
    : undefined;
}
