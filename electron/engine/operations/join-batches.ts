// Joins the batch rows of a workspace. A result takes in its request's text as a new revision, so that
// it is a conversation like any other to everything that comes after.
import { join } from 'node:path';
import { memoised } from '#shared/memoised.ts';
import type { BatchCounts } from '#shared/reports.ts';
import { joinRows, type Outcome } from '../batches/join.ts';
import type { BatchRow } from '../batches/requests.ts';
import { type BatchFacts, factsOf, withRequest } from '../batches/rows.ts';
import { BUILT_IN } from '../families/index.ts';
import type { Job } from '../job.ts';
import { eachInTransactions } from '../pace.ts';
import { addressOf, appendRevision, type Stamp } from '../records/revisions.ts';
import { loadFromSource, loadInPlaceOf, loadLatest } from '../records/stored-links.ts';
import type { StoredBatchRow } from '../store/batch-rows.ts';
import type { Store } from '../store/store.ts';

type Row = BatchRow & { stored: StoredBatchRow };

/** A row that one of the user's own kinds claims is left as it is. */
const KINDS = BUILT_IN.all.filter(({ identity }) => identity?.isGuessed).map(({ name }) => name);

const JOINING = 'Joining results to requests';

function readFacts(store: Store, { key, sourceHash }: StoredBatchRow): BatchFacts {
  const facts = factsOf(loadFromSource(store, store.records.get(key)).value);
  store.batchRows.saveFacts(key, sourceHash, facts);
  return facts;
}

async function presentRows(store: Store, job: Job): Promise<Row[]> {
  const paths = new Map<number, string>();
  const pathOf = (fileId: number): string => {
    const { root, path } = store.sources.file(fileId);
    return join(root.path, path);
  };
  const rows: Row[] = [];
  const addRow = (stored: StoredBatchRow): void => {
    const facts: BatchFacts = stored.facts ? JSON.parse(stored.facts) : readFacts(store, stored);
    const file = memoised(paths, stored.fileId, () => pathOf(stored.fileId));
    const requestHash = stored.facts ? stored.requestHash : '';
    rows.push({ ...facts, file, stored: { ...stored, facts: null, requestHash } });
  };
  await eachInTransactions(store, job, store.batchRows.present(KINDS), addRow, JOINING);
  return rows;
}

function replaceRequest(store: Store, key: number, request: Row | undefined, stamp: Stamp): void {
  const record = store.records.get(key);
  const held = request && store.records.get(request.stored.key);
  const text = withRequest(loadLatest(store, record), held && loadFromSource(store, held).text);
  const reason = held
    ? `Joined to its request, ${addressOf(store.sources.file(held.fileId).path, held.position)}`
    : 'Its request is gone, or no longer certain';
  const loaded = loadInPlaceOf(store, record, text);
  appendRevision(store, record, { ...stamp, action: 'join', reason, loaded });
  if (held) store.batchRows.noteRequestFile(key, held.fileId);
}

function apply(store: Store, { stored }: Row, outcome: Outcome<Row>, stamp: Stamp): void {
  const standing = JSON.stringify(outcome.standing);
  const requestHash = outcome.request?.stored.sourceHash ?? '';
  if (standing === stored.standing && requestHash === stored.requestHash) return;
  store.batchRows.saveJoin(stored.key, standing, requestHash);
  if (requestHash === stored.requestHash) store.dependents.queue(stored.key);
  else replaceRequest(store, stored.key, outcome.request, stamp);
}

function countedAs(row: Row, { request, standing }: Outcome<Row>): keyof BatchCounts | undefined {
  if (row.prompt !== undefined) return standing.isUnanswered ? 'unanswered' : undefined;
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
  const rows = await presentRows(store, job);
  const outcomeOf = await joinRows(rows, job);
  const counts: BatchCounts = { answered: 0, failed: 0, unanswered: 0, unjoined: 0 };
  const joinRow = (row: Row): void => {
    const outcome = outcomeOf(row);
    apply(store, row, outcome, stamp);
    const count = countedAs(row, outcome);
    if (count) counts[count] += 1;
  };
  await eachInTransactions(store, job, rows, joinRow, JOINING);
  return rows.some(({ stored }) => wasRead(stored.key)) ? counts : undefined;
}
