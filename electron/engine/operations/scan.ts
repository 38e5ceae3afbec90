// Scans the records that wait for it, and those that a verdict or a query depends on.

import type { Evidence } from '#shared/evidence.ts';
import type { Job } from '../job.ts';
import { LOOKING_FOR_NEAR_DUPLICATES } from '../likeness/near-duplicates.ts';
import { inTransactions, Pace } from '../pace.ts';
import { promptHolderOf } from '../records/evidence.ts';
import { noticeModel } from '../records/meaning.ts';
import { Scanner, skipNeedlessScans } from '../records/scanner.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { inWorkspace } from './handler.ts';
import {
  CHECKING_MEANING,
  checkMeaningsOf,
  checkWaitingMeanings,
  isMeaningPaused,
} from './meaning.ts';
import { findNearDuplicates } from './near-duplicates.ts';
import { readFor } from './readings.ts';
import {
  applyWaitingEntries,
  hasRechecksQueued,
  hasUntriedEntries,
  recheckAll,
} from './recheck.ts';

const LABEL = 'Scanning for leaks';
const SCANNED_AT_ONCE = 500;
const SKIPPED_AT_ONCE = 2000;

/** Scans as many of the keys as one short transaction allows, and gives a result for each of those. */
function scanBatch(store: Store, pace: Pace, keysFor: () => number[]): (Evidence | undefined)[] {
  return store.repeatable(() => {
    const scanner = new Scanner(store, { saves: true });
    const deadline = performance.now() + pace.limit.milliseconds;
    const scanned: (Evidence | undefined)[] = [];
    for (const key of keysFor()) {
      scanned.push(scanner.scan(store.records.get(key)));
      if (performance.now() > deadline) break;
    }
    return scanned;
  });
}

export function hasScansWaiting({ store }: Pick<Workspace, 'store'>): boolean {
  return store.scans.waiting(1).length > 0;
}

/** In one statement this would hold up every verdict for seconds after a large import. */
function skipAllNeedlessScans(store: Store, job: Job): Promise<void> {
  let firstKey = 0;
  return inTransactions(store, job, () => {
    skipNeedlessScans(store, { firstKey, lastKey: firstKey + SKIPPED_AT_ONCE - 1 });
    firstKey += SKIPPED_AT_ONCE;
    return firstKey <= store.records.lastKey();
  });
}

/** Leaves to the model the records that it has yet to read. */
export async function scanWithoutModel(workspace: Workspace, job: Job): Promise<void> {
  const { store } = workspace;
  await recheckAll(workspace, job);
  noticeModel(store);
  if (hasScansWaiting(workspace)) await skipAllNeedlessScans(store, job);
  const total = store.scans.countWaiting();
  const pace = new Pace(store, job);
  for (let done = 0; hasScansWaiting(workspace); ) {
    done += scanBatch(store, pace, () => store.scans.waiting(SCANNED_AT_ONCE)).length;
    await pace.letOthersWrite();
    await job.yieldAndReport({ label: LABEL, done, total: Math.max(done, total) });
  }
}

export async function scanWaiting(workspace: Workspace, job: Job): Promise<void> {
  // The model takes long, and a record may be changed or imported meanwhile.
  do {
    await scanWithoutModel(workspace, job);
    await checkWaitingMeanings(workspace.store, job);
  } while (hasScansWaiting(workspace));
}

/** Gives a result for each key. A record of a kind that is not scanned has none. */
export async function scanKeys(
  store: Store,
  keys: number[],
  job: Job,
  pace: Pace,
): Promise<(Evidence | undefined)[]> {
  const results: (Evidence | undefined)[] = [];
  while (results.length < keys.length) {
    const done = results.length;
    results.push(...scanBatch(store, pace, () => keys.slice(done, done + SCANNED_AT_ONCE)));
    await pace.letOthersWrite();
    await job.yieldAndReport();
  }
  return results;
}

/** Brings the scans of some records and their prompts up to date. One row must not wait for a million others. */
export async function scanForAcceptance(
  workspace: Workspace,
  keys: number[],
  job: Job,
): Promise<void> {
  const { store } = workspace;
  if (keys.length !== 1) return await scanWaiting(workspace, job);
  const prompts = keys.flatMap((key) => promptHolderOf(store, store.records.get(key))?.key ?? []);
  const all = [...prompts, ...keys];
  noticeModel(store);
  await scanKeys(store, all, job, new Pace(store, job));
  await checkMeaningsOf(store, all, job);
}

const asksForEvidence = (asked: string): boolean => /has:["“]?(prompt-)?evidence/i.test(asked);
const asksForNearDuplicates = (asked: string): boolean => /has:["“]?near-duplicate/i.test(asked);

/** A query about evidence, near-duplicates or a record's content is only right once every record has been read for it. */
export async function scanIfAskedFor(
  workspace: Workspace,
  query: string,
  job: Job,
  view = '',
): Promise<void> {
  const asked = `${view} ${query}`;
  if (asksForEvidence(asked)) await scanWaiting(workspace, job);
  if (asksForNearDuplicates(asked)) await findNearDuplicates(workspace, job);
  await readFor(workspace, { view, query }, job);
}

/**
 * Gives a snapshot in which every review is worked out, and every record is scanned and read for the
 * query. A sync or an import may leave new work at any moment, so the snapshot itself is asked.
 */
export async function settledSnapshot(
  workspace: Workspace,
  query: string,
  job: Job,
): Promise<Store> {
  for (;;) {
    if (hasUntriedEntries(workspace)) await applyWaitingEntries(workspace, job);
    await scanWaiting(workspace, job);
    await scanIfAskedFor(workspace, query, job);
    const store = workspace.snapshot();
    const checks = [hasUntriedEntries, hasRechecksQueued, hasScansWaiting];
    if (!checks.some((hasWork) => hasWork({ store }))) return store;
    store[Symbol.dispose]();
  }
}

export const scanHandlers = inWorkspace({
  async listKeysToScan(workspace, { query }, { job }) {
    const condition = selectionCondition({ view: '-is:missing', query }, workspace.fields);
    await scanIfAskedFor(workspace, query, job);
    return workspace.store.lists.keys(condition);
  },

  findUnfinishedWork(workspace, { query, view = '' }) {
    const { store } = workspace;
    const asked = `${view} ${query}`;
    if (asksForEvidence(asked) && hasScansWaiting(workspace)) return { label: LABEL };
    if (asksForEvidence(asked) && store.meanings.nextWaiting())
      return { label: CHECKING_MEANING, isPaused: isMeaningPaused(store) };
    if (asksForNearDuplicates(asked) && store.likeness.isOutdated)
      return { label: LOOKING_FOR_NEAR_DUPLICATES };
    return null;
  },

  /** Counting a million takes a moment, so a key or a page goes first. */
  async countWaitingScans({ store }, _request, { job }) {
    await job.giveWay();
    return store.scans.countWaiting();
  },
});
