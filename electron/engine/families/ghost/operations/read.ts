// Gathers a counselor's records from the workspace, for its screen and for the health report.

import { dirname, join } from 'node:path';
import type { RequestOf } from '#shared/contract.ts';
import { toFailure, WinnowError } from '#shared/errors.ts';
import type {
  CounselorSummary,
  CounselorView,
  HealthReport,
} from '#shared/families/ghost/counselor.ts';
import { isError } from '#shared/findings.ts';
import type { Verification } from '#shared/signing.ts';
import type { Job } from '../../../job.ts';
import { findingsOf, hashVouchedFiles } from '../../../operations/edit-source.ts';
import { readFor } from '../../../operations/readings.ts';
import { referrersOf } from '../../../records/referrers.ts';
import { recheckRecord } from '../../../records/revisions.ts';
import { checkContextOf, loadLatest } from '../../../records/stored-links.ts';
import { verdictOf } from '../../../signing/signatures.ts';
import { readTrust } from '../../../signing/trust.ts';
import { ancestorsFrom } from '../../../sources/find-root.ts';
import { selectionCondition } from '../../../store/query-sql.ts';
import type { StoredRecord } from '../../../store/records.ts';
import type { Store } from '../../../store/store.ts';
import type { Caller, Workspace } from '../../../workspace.ts';
import type { CheckedRecord, CounselorRecords } from '../counselor-records.ts';
import { CALIBRATION, CHARTER, CREATION, MANIFEST, RELIANCE } from '../format.ts';
import { invariantsOf } from '../health.ts';
import { isBundle } from '../signing/bundle-folder.ts';
import { summaryOf, viewOf } from '../view.ts';
import { linkedOfKind, requireCharter } from './charter.ts';
import { locationOf } from './documents.ts';
import { verifyRecord } from './verify.ts';

function checkedRecord(store: Store, record: StoredRecord): CheckedRecord {
  const { key, revision } = record;
  const checkContext = checkContextOf(store, record);
  const { value } = loadLatest(store, record);
  const findings = findingsOf(store, record);
  return { key, revision, path: checkContext.path, value, checkContext, findings };
}

function bundleOf(store: Store, { fileId }: StoredRecord): string | undefined {
  const { root, path } = store.sources.file(fileId);
  return ancestorsFrom(dirname(join(root.path, path))).find(isBundle);
}

/** A broken record still belongs to its counselor, and its errors count. */
function counselorRecordsOf(
  store: Store,
  charter: StoredRecord,
  askedKey: number,
): CounselorRecords {
  const bundle = bundleOf(store, charter);
  // A bundle that is filed under the root around it seems to refer to the charter that it copies.
  const referrers = referrersOf(store, charter).filter(
    (record) =>
      record.kind !== CREATION || record.key === askedKey || bundleOf(store, record) === bundle,
  );
  const ofKind = (kind: string, missing = 0): CheckedRecord[] =>
    referrers
      .filter((record) => record.missing === missing)
      .filter((record) => loadLatest(store, record).intendedKind.name === kind)
      .map((record) => checkedRecord(store, record));
  const manifest = linkedOfKind(store, charter, MANIFEST);
  return {
    charter: checkedRecord(store, charter),
    manifest: manifest && checkedRecord(store, manifest),
    creations: ofKind(CREATION),
    reliance: ofKind(RELIANCE),
    calibration: ofKind(CALIBRATION),
    goneCalibration: ofKind(CALIBRATION, 1),
  };
}

async function verdictOn(
  workspace: Workspace,
  { key }: CheckedRecord,
  job: Job,
): Promise<Verification> {
  const { store } = workspace;
  try {
    const trust = readTrust();
    const verifying = { trust, job, workspace, digests: store.digests, showsWorkspace: true };
    return await verifyRecord(locationOf(store, key), verifying);
  } catch (error) {
    // The rest of the screen is still worth showing.
    if (!(error instanceof WinnowError) || toFailure(error).code === 'cancelled') throw error;
    const { message, details } = toFailure(error);
    return verdictOf('not-verified', [message, ...details].join(' '));
  }
}

/** A signature that fails says the most, and one that is trusted must not hide any other record. */
function urgencyOf({ state }: Verification): number {
  if (state === 'trusted') return 0;
  if (state === 'unknown-signer') return 1;
  return state === 'unsigned' ? 2 : 3;
}

/** Judges the creation record that was asked for, or else the one that stands worst. */
async function judgeCreation(
  workspace: Workspace,
  creations: CheckedRecord[],
  askedKey: number,
  job: Job,
): Promise<{ shown?: CheckedRecord; verdict: Verification }> {
  const asked = creations.filter(({ key }) => key === askedKey);
  const judged = [];
  for (const shown of asked.length > 0 ? asked : creations)
    judged.push({ shown, verdict: await verdictOn(workspace, shown, job) });
  const [worst] = judged.sort((a, b) => urgencyOf(b.verdict) - urgencyOf(a.verdict));
  if (!worst) return { verdict: verdictOf('unsigned', 'There is no creation record.') };
  if (creations.length === 1) return worst;
  const { shown, verdict } = worst;
  const remark = `${creations.length} creation records name this charter. This is the verdict on ${shown.path}.`;
  return { shown, verdict: { ...verdict, remarks: [remark, ...(verdict.remarks ?? [])] } };
}

/** Gathers the counselor that a record belongs to, with the judged creation record first. */
async function judgedCounselor(
  workspace: Workspace,
  key: number,
  job: Job,
): Promise<{ records: CounselorRecords; signatures: CounselorSummary['signatures'] }> {
  const { store } = workspace;
  await refreshManifest(store, requireCharter(store, key), job);
  const records = counselorRecordsOf(store, requireCharter(store, key), key);
  const { shown, verdict } = await judgeCreation(workspace, records.creations, key, job);
  const others = records.creations.filter((each) => each !== shown);
  const manifest = records.manifest
    ? await verdictOn(workspace, records.manifest, job)
    : verdictOf('unsigned', 'There is no manifest.');
  return {
    records: { ...records, creations: shown ? [shown, ...others] : [] },
    signatures: { creation: verdict, manifest },
  };
}

/** Held files can change on disk at any time, and the stored counts have to follow. */
async function refreshManifest(store: Store, charter: StoredRecord, job: Job): Promise<void> {
  const manifest = linkedOfKind(store, charter, MANIFEST);
  if (!manifest) return;
  await hashVouchedFiles(store, manifest, loadLatest(store, manifest), job);
  const { errors, warnings } = store.lists.row(manifest.key);
  const findings = findingsOf(store, manifest);
  if (findings.length !== errors + warnings || findings.filter(isError).length !== errors)
    store.transaction(() => recheckRecord(store, store.records.get(manifest.key)));
}

export async function readCounselor(
  workspace: Workspace,
  { key }: { key: number },
  { job }: Pick<Caller, 'job'>,
): Promise<CounselorView> {
  const { records, signatures } = await judgedCounselor(workspace, key, job);
  return viewOf(records, signatures);
}

export async function readHealth(
  workspace: Workspace,
  { query = '', ...period }: RequestOf<'readHealth'>,
  { job }: Pick<Caller, 'job'>,
): Promise<HealthReport> {
  if (period.from && period.to && period.from > period.to)
    throw new WinnowError('usage', 'The period ends before it begins.');
  const { store, fields } = workspace;
  await readFor(workspace, { query }, job);
  async function each<Result>(
    kind: string,
    work: (record: StoredRecord) => Result | Promise<Result>,
  ): Promise<Result[]> {
    const results: Result[] = [];
    const condition = selectionCondition({ kind, view: '-is:missing', query }, fields);
    for (const key of store.lists.keys(condition)) {
      results.push(await work(store.records.get(key)));
      await job.yieldAndReport({ label: 'Reading counselors', done: results.length });
    }
    return results;
  }
  const read = (kind: string): Promise<CheckedRecord[]> =>
    each(kind, (record) => checkedRecord(store, record));
  const counselors = await each(CHARTER, async (charter) => {
    const { records, signatures } = await judgedCounselor(workspace, charter.key, job);
    return summaryOf(records, signatures);
  });
  const population = {
    charters: await read(CHARTER),
    reliance: await read(RELIANCE),
    calibration: await read(CALIBRATION),
  };
  const invariants = invariantsOf(population, period);
  return { from: period.from ?? null, to: period.to ?? null, invariants, counselors };
}
