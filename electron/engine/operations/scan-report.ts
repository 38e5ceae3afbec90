// Scans the records that the user names, for leaks and for secrets, on both threads.
import type { ScannedRecord } from '#shared/evidence.ts';
import type { Job } from '../job.ts';
import { Pace } from '../pace.ts';
import { noticeModel } from '../records/meaning.ts';
import { type ScanToSave, saveScan } from '../records/save-scan.ts';
import { markedIn, Scanner } from '../records/scanner.ts';
import { SecretFinder } from '../records/secrets.ts';
import { connectToRead } from '../store/connection.ts';
import { createStore, type Store } from '../store/store.ts';
import { shareWork } from '../threads/share-work.ts';
import type { Task } from '../threads/task.ts';
import { inWorkspace } from './handler.ts';
import { checkMeaningsOf } from './meaning.ts';
import { scanKeys } from './scan.ts';

/** A scene that two batches share may be gathered twice, so a batch holds several scenes. */
const BATCH_RECORDS = 100;
/** Fewer are scanned before a second thread is of any use. */
const SHARED_FROM_RECORDS = 1000;
/** Each thread has its own indexes of the hidden text, and two for more characters would pass 500 MB. */
const SHARED_UP_TO_HIDDEN = 1_000_000;

/** All batches of one scan share a pace, which remembers that another program is writing. */
interface ScanRun {
  store: Store;
  job: Job;
  pace: Pace;
}

interface Batch {
  keys: number[];
  /** It is the workspace's `outsideVersion` from before the batch was read. */
  version: number;
}

interface ScannedBatch extends Batch {
  records: ScannedRecord[];
  /** The second thread cannot write, so it leaves these to the first. */
  toSave: ScanToSave[];
}

function findSecrets(store: Store, keys: number[]): ScannedRecord[] {
  const finder = new SecretFinder(store);
  return keys.map((key) => {
    const record = store.records.get(key);
    return { id: record.id, kind: record.kind, secrets: finder.secretsOf(record) };
  });
}

function scanWithoutSaving(store: Store, batch: Batch): ScannedBatch {
  const found = findSecrets(store, batch.keys);
  const scanner = new Scanner(store, { saves: false });
  const scans = batch.keys.map((key) => scanner.scanWithoutSaving(store.records.get(key)));
  const records = found.map((each, at) => ({ ...each, evidence: scans[at]?.evidence }));
  return { ...batch, records, toSave: scans.map(({ toSave }) => toSave) };
}

export const scanningRecords: Task<string, Batch, ScannedBatch> = {
  name: 'scan records',
  start(path) {
    const store = createStore(connectToRead(path));
    return (batch) => store.reading(() => scanWithoutSaving(store, batch));
  },
  // Its batches take long, so with many in hand the second thread would finish far behind the first.
  weigh: () => 5,
  maxWaiting: 100,
};

async function scanAndSave({ store, job, pace }: ScanRun, batch: Batch): Promise<ScannedBatch> {
  const found = store.reading(() => findSecrets(store, batch.keys));
  const evidence = await scanKeys(store, batch.keys, job, pace);
  const records = found.map((each, at) => ({ ...each, evidence: evidence[at] }));
  return { ...batch, records, toSave: [] };
}

/** Scans the batch again if another program has written since it was read, or a stale result could hide a leak. */
async function save(run: ScanRun, scanned: ScannedBatch): Promise<ScannedBatch> {
  const { store } = run;
  if (scanned.toSave.length === 0) return scanned;
  const isSaved = store.repeatable(() => {
    if (store.outsideVersion() !== scanned.version) return false;
    for (const scan of scanned.toSave) saveScan(store, scan);
    return true;
  });
  return isSaved ? scanned : await scanAndSave(run, scanned);
}

function* batchesOf(store: Store, keys: number[]): Generator<Batch> {
  for (let at = 0; at < keys.length; at += BATCH_RECORDS)
    yield { keys: keys.slice(at, at + BATCH_RECORDS), version: store.outsideVersion() };
}

async function* scanAll(run: ScanRun, keys: number[]): AsyncGenerator<ScannedBatch> {
  const { store, job } = run;
  const batches = batchesOf(store, keys);
  const here = (batch: Batch): Promise<ScannedBatch> => scanAndSave(run, batch);
  const isWorthSharing =
    keys.length >= SHARED_FROM_RECORDS && markedIn(store).size <= SHARED_UP_TO_HIDDEN;
  // The window's own writes do not change the version, so its scans stay on its thread.
  if (!isWorthSharing || job.sharesThread) for (const batch of batches) yield await here(batch);
  else
    for await (const scanned of shareWork(scanningRecords, store.path, batches, here))
      yield await save(run, scanned);
}

const waitsForModel = ({ evidence }: ScannedRecord): boolean =>
  evidence?.meaning?.state === 'waiting';

export const scanReportHandlers = inWorkspace({
  async scanRecords(workspace, { keys }, { job, onScanned }) {
    const { store } = workspace;
    noticeModel(store);
    const run = { store, job, pace: new Pace(store, job) };
    const counted = { done: 0, total: keys.length };
    for await (let scanned of scanAll(run, keys)) {
      if (scanned.records.some(waitsForModel)) {
        await checkMeaningsOf(store, scanned.keys, job, counted);
        scanned = await scanAndSave(run, scanned);
      }
      await onScanned?.(scanned.records);
      counted.done += scanned.keys.length;
      await job.yieldAndReport({ label: 'Scanning for leaks', ...counted });
    }
  },
});
