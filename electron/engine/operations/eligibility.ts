// Says what an export would do with a record: at its verdict, in a list, and after a bulk acceptance.

import type { BulkEligibility } from '#shared/queues.ts';
import { isAccepted } from '#shared/review.ts';
import type { Eligibility } from '#shared/training.ts';
import { Eligibilities } from '../export/eligibilities.ts';
import { RecordGroups } from '../export/record-groups.ts';
import type { Job } from '../job.ts';
import { promptHolderOf } from '../records/evidence.ts';
import { scanIfWaiting } from '../records/scanner.ts';
import { isBlindTo } from '../review/blind-review.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { inWorkspace } from './handler.ts';
import { hasScansWaiting } from './scan.ts';

/** An export scans first, and a match in the record or in its prompt then decides its tier. */
export function scanForEligibility(workspace: Workspace, record: StoredRecord): void {
  const { store } = workspace;
  if (!isAccepted(record.status) || !hasScansWaiting(workspace)) return;
  const waiting = [record, promptHolderOf(store, record) ?? []]
    .flat()
    .filter(({ key }) => store.scans.isWaiting(key));
  if (waiting.length === 0) return;
  // A scan can be done again, so a key need not wait for the disk.
  store.repeatable(() => {
    for (const { key } of waiting) scanIfWaiting(store, key);
  });
}

export function eligibilityAfterVerdict(
  workspace: Workspace,
  key: number,
): Eligibility | undefined {
  const { store } = workspace;
  scanForEligibility(workspace, store.records.get(key));
  return new Eligibilities(store).of(store.records.get(key));
}

/** Counts the records by tier, and groups those that are not gold by their first reason. */
export async function eligibilityOfAll(
  workspace: Workspace,
  keys: number[],
  job: Job,
): Promise<BulkEligibility> {
  using snapshot = workspace.snapshot();
  const eligibilities = new Eligibilities(snapshot);
  const tiers = { gold: 0, draft: 0, none: 0 };
  const groups = { draft: new RecordGroups(), none: new RecordGroups() };
  let repeats = 0;
  const count = (key: number): void => {
    const record = snapshot.records.get(key);
    const eligibility = eligibilities.of(record);
    if (!eligibility) return;
    const [reason] = eligibility.reasons;
    tiers[eligibility.tier] += 1;
    if (eligibility.tier !== 'none' && eligibility.repeats) repeats += 1;
    if (eligibility.tier !== 'gold' && reason)
      groups[eligibility.tier].add(reason, record, reason.detail);
  };
  await job.each(keys, count, { label: 'Checking what will be exported', total: keys.length });
  const notGold = (['none', 'draft'] as const).flatMap((tier) =>
    groups[tier].publish(workspace.namedLists).map((group) => ({ ...group, tier })),
  );
  return { ...tiers, repeats, notGold };
}

function isStillScanning(store: Store, record: StoredRecord): boolean {
  if (store.scans.isWaiting(record.key)) return true;
  const holder = promptHolderOf(store, record);
  return holder !== undefined && store.scans.isWaiting(holder.key);
}

export const eligibilityHandlers = inWorkspace({
  async listEligibility(workspace, { keys }, { author, job }) {
    const { store } = workspace;
    const eligibilities = new Eligibilities(store);
    const mayBeScanning = hasScansWaiting(workspace);
    const found: Record<number, Eligibility | undefined> = {};
    await job.each(keys, (key) => {
      const record = store.records.get(key);
      if (isBlindTo(store, key, author) || (mayBeScanning && isStillScanning(store, record)))
        return;
      found[key] = eligibilities.of(record);
    });
    return found;
  },
});
