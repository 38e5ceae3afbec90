// Joins the batch rows of a workspace. A result takes in its request's text as a new revision, so that
// it is a conversation like any other to everything that comes after.
import { join } from 'node:path';
import { memoised } from '#shared/memoised.ts';
import type { BatchCounts } from '#shared/reports.ts';
import { BatchJoin, type Outcome } from '../batches/join.ts';
import { type BatchRow, isRequest } from '../batches/namesakes.ts';
import { type BatchFacts, factsOf, withRequest } from '../batches/rows.ts';
import { BUILT_IN } from '../families/index.ts';
import type { Job } from '../job.ts';
import { eachInTransactions } from '../pace.ts';
import { addressOf, appendRevision, type Stamp } from '../records/revisions.ts';
import { loadFromSource, loadInPlaceOf, loadLatest } from '../records/stored-links.ts';
import type { StoredBatchRow } from '../store/batch-rows.ts';
import type { Store } from '../store/store.ts';

type Row = BatchRow & Omit<StoredBatchRow, 'fileId' | 'facts'>;

/** A row that one of the user's own kinds claims is left as it is. */
const KINDS = BUILT_IN.all.filter(({ identity }) => identity?.isGuessed).map(({ name }) => name);

const JOINING = 'Joining results to requests';

function readFacts(store: Store, { key, sourceHash }: StoredBatchRow): BatchFacts {
  const facts = factsOf(loadFromSource(store, store.records.get(key)).value);
  store.batchRows.saveFacts(key, sourceHash, facts);
  return facts;
}

/** Adds the batch rows that are still in their files to the join, and gives their number. */
async function addPresentRows(store: Store, batchJoin: BatchJoin<Row>, job: Job): Promise<number> {
  const paths = new Map<number, string>();
  const pathOf = (fileId: number): string => {
    const { root, path } = store.sources.file(fileId);
    return join(root.path, path);
  };
  let count = 0;
  const addRow = (stored: StoredBatchRow): void => {
    const { key, fileId, position, sourceHash, standing } = stored;
    const facts: BatchFacts = stored.facts ? JSON.parse(stored.facts) : readFacts(store, stored);
    const file = memoised(paths, fileId, () => pathOf(fileId));
    const requestHash = stored.facts ? stored.requestHash : '';
    batchJoin.add({ ...facts, file, key, position, sourceHash, standing, requestHash });
    count += 1;
  };
  await eachInTransactions(store, job, store.batchRows.present(KINDS), addRow, { label: JOINING });
  return count;
}

function replaceRequest(store: Store, key: number, request: Row | undefined, stamp: Stamp): void {
  const record = store.records.get(key);
  const held = request && store.records.get(request.key);
  const text = withRequest(loadLatest(store, record), held && loadFromSource(store, held).text);
  const reason = held
    ? `Joined to its request, ${addressOf(store.sources.file(held.fileId).path, held.position)}`
    : 'Its request is gone, or no longer certain';
  const loaded = loadInPlaceOf(store, record, text);
  appendRevision(store, record, { ...stamp, action: 'join', reason, loaded });
  if (held) store.batchRows.noteRequestFile(key, held.fileId);
}

function apply(store: Store, outcome: Outcome<Row>, stamp: Stamp): void {
  const { row, request } = outcome;
  const standing = JSON.stringify(outcome.standing);
  const requestHash = request?.sourceHash ?? '';
  if (standing === row.standing && requestHash === row.requestHash) return;
  store.batchRows.saveJoin(row.key, standing, requestHash);
  if (requestHash === row.requestHash) store.dependents.queue(row.key);
  else replaceRequest(store, row.key, request, stamp);
}

function countedAs({ row, request, standing }: Outcome<Row>): keyof BatchCounts | undefined {
  if (isRequest(row)) return standing.isUnanswered ? 'unanswered' : undefined;
  if (row.hasFailed) return standing.isRetried ? undefined : 'failed';
  return request ? 'answered' : 'unjoined';
}

/** Gives the counts of the whole workspace, or nothing if none of its batch rows `wasRead`. */
export async function joinBatches(
  store: Store,
  job: Job,
  stamp: Stamp,
  wasRead: (key: number) => boolean = () => false,
): Promise<BatchCounts | undefined> {
  using batchJoin = new BatchJoin<Row>();
  const total = await addPresentRows(store, batchJoin, job);
  const counts: BatchCounts = { answered: 0, failed: 0, unanswered: 0, unjoined: 0 };
  let wereAnyRead = false;
  const joinRow = (outcome: Outcome<Row>): void => {
    apply(store, outcome, stamp);
    const count = countedAs(outcome);
    if (count) counts[count] += 1;
    wereAnyRead ||= wasRead(outcome.row.key);
  };
  using outcomes = await batchJoin.outcomes(job);
  await eachInTransactions(store, job, outcomes, joinRow, { label: JOINING, total });
  return wereAnyRead ? counts : undefined;
}
