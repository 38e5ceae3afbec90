// Scans many records: those that wait for it, or those that the user names.

import type { Evidence, Hit } from '#shared/evidence.ts';
import type { Job } from '../job.ts';
import { kindsOf } from '../records/kinds.ts';
import { Scanner, skipNeedlessScans } from '../records/scanner.ts';
import { secretsOf } from '../records/secrets.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { findNearDuplicates } from './near-duplicates.ts';
import { indexPaths } from './paths.ts';
import { recheckAll } from './recheck.ts';

export interface ScannedRecord extends Evidence {
  record: StoredRecord;
}

const LABEL = 'Scanning for leaks';
/** Long enough that committing costs little, and short enough that a verdict does not wait. */
const BATCH = { records: 500, milliseconds: 40 };

/** Scans as many of the keys as one short transaction allows. */
function scanBatch(
  store: Store,
  keysFor: () => number[],
): { taken: number; scanned: ScannedRecord[] } {
  return store.transaction(() => {
    const scanner = new Scanner(store, { saves: true });
    const deadline = performance.now() + BATCH.milliseconds;
    const scanned: ScannedRecord[] = [];
    let taken = 0;
    for (const key of keysFor()) {
      const record = store.records.get(key);
      const evidence = scanner.scan(record);
      if (evidence) scanned.push({ ...evidence, record });
      taken += 1;
      if (performance.now() > deadline) break;
    }
    return { taken, scanned };
  });
}

export function countWaitingScans({ store }: Workspace): number {
  return store.scans.countWaiting();
}

export function hasScansWaiting({ store }: Workspace): boolean {
  return store.scans.waiting(1).length > 0;
}

export async function scanWaiting(workspace: Workspace, job: Job): Promise<void> {
  const { store } = workspace;
  await recheckAll(workspace, job);
  if (hasScansWaiting(workspace)) store.transaction(() => skipNeedlessScans(store));
  const total = countWaitingScans(workspace);
  for (let done = 0; hasScansWaiting(workspace); ) {
    done += scanBatch(store, () => store.scans.waiting(BATCH.records)).taken;
    await job.breathe({ label: LABEL, done, total: Math.max(done, total) });
  }
}

/** A query about evidence, near-duplicates or a JSON path is only right once every record has been read for it. */
export async function scanIfAskedFor(workspace: Workspace, query: string, job: Job): Promise<void> {
  if (/has:["“]?(prompt-)?evidence/i.test(query)) await scanWaiting(workspace, job);
  if (/has:["“]?near-duplicate/i.test(query)) await findNearDuplicates(workspace, job);
  await indexPaths(workspace.store, query, job);
}

/** Scans every match afresh, in the order of their ids, and stores the counts. */
export async function* scanRecords(
  workspace: Workspace,
  query: string,
  job: Job,
): AsyncGenerator<ScannedRecord> {
  const { store, fields } = workspace;
  const kinds = kindsOf(store)
    .all.filter(({ evidence }) => evidence)
    .map(({ name }) => `kind:${name}`);
  const condition = selectionCondition(
    { view: `(${kinds.join(' OR ')}) -is:missing`, query },
    fields,
  );
  await scanIfAskedFor(workspace, query, job);
  const keys = store.lists.keys(condition);
  for (let done = 0; done < keys.length; ) {
    const { taken, scanned } = scanBatch(store, () => keys.slice(done, done + BATCH.records));
    done += taken;
    yield* scanned;
    await job.breathe({ label: LABEL, done, total: keys.length });
  }
}

/** Gives the matches of every kind that hold a secret, in the order of their ids. */
export async function* findSecrets(
  { store, fields }: Workspace,
  query: string,
  job: Job,
): AsyncGenerator<{ record: StoredRecord; hits: Hit[] }> {
  const keys = store.lists.keys(selectionCondition({ view: '-is:missing', query }, fields));
  for (const [done, key] of keys.entries()) {
    const record = store.records.get(key);
    const hits = secretsOf(store, record);
    if (hits.length > 0) yield { record, hits };
    if (job.isDue) await job.breathe({ label: 'Looking for secrets', done, total: keys.length });
  }
}
