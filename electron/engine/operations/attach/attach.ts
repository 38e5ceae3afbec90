// Joins another file's columns to records, and takes them away again.
import { join as joinPaths } from 'node:path';
import type { Attachment, AttachReport } from '#shared/attachments.ts';
import type { RequestOf } from '#shared/contract.ts';
import { WinnowError } from '#shared/errors.ts';
import { realPath } from '../../files/paths.ts';
import { Job } from '../../job.ts';
import { inTransactions } from '../../pace.ts';
import { KeyedRows } from '../../store/keyed-rows.ts';
import { selectionCondition } from '../../store/query-sql.ts';
import type { LatestText } from '../../store/readings.ts';
import type { Store } from '../../store/store.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { inWorkspace, onSources } from '../handler.ts';
import { recheckAll } from '../recheck.ts';
import { scanIfAskedFor } from '../scan.ts';
import { lockSources } from '../source-lock.ts';
import { readAttachChoices } from './choices.ts';
import { readKeyedRows } from './file-rows.ts';
import { Join } from './join.ts';
import { hashOfShards, type Shard, shardsAt } from './shards.ts';

type Request = RequestOf<'attachFile'>;

const LABEL = 'Matching records';

/** The file may have been imported with its folder, and its rows are then no records to join it to. */
function keysOfOwnRows({ sources, records }: Store, shards: Shard[]): Set<number> {
  const paths = new Set(shards.map(({ path }) => realPath(path)));
  const files = sources
    .roots()
    .flatMap((root) =>
      sources.filesIn(root.id).filter((file) => paths.has(joinPaths(root.path, file.path))),
    );
  return new Set(files.flatMap(({ id }) => records.presentKeys(id)));
}

/** Reads the file into `rows`, and gives the join with the keys of the records that it is to try. */
async function prepareJoin(
  workspace: Workspace,
  request: Request,
  rows: KeyedRows,
  job: Job,
): Promise<{ join: Join; keys: number[] }> {
  const { store } = workspace;
  const { on, to = on, path, query = '', prefix = '' } = request;
  const condition = selectionCondition({ view: '-is:missing', query }, workspace.fields);
  const names = await readKeyedRows(request, rows, job);
  const columns = names.map((inFile) => ({ name: prefix + inFile, inFile }));
  // A record that waits to be checked again may yet change its kind or its id.
  await recheckAll(workspace, job);
  await scanIfAskedFor(workspace, query, job);
  const ownRows = keysOfOwnRows(store, shardsAt(path));
  const keys = store.lists.keys(condition).filter((key) => !ownRows.has(key));
  // In the order in which they are stored, the records are read in one sweep.
  return { join: new Join(store, rows, to, columns), keys: keys.sort((a, b) => a - b) };
}

/** Gives the attachment of the same file, and of the same sheets where it is a workbook. */
function earlierOf(store: Store, { path, options }: Request): Attachment | undefined {
  const real = realPath(path);
  return store.attachments
    .all()
    .find((each) => each.path === real && String(each.sheets) === String(options?.sheets));
}

function reportOf(store: Store, join: Join, earlier: Attachment | undefined): AttachReport {
  const others = store.attachments.all().filter(({ id }) => id !== earlier?.id);
  return { ...join.report(others), replacesEarlier: earlier !== undefined };
}

async function addRows(
  store: Store,
  id: number,
  join: Join,
  keys: number[],
  job: Job,
): Promise<void> {
  const records: Iterator<LatestText, undefined> = store.readings.latest(keys);
  let done = 0;
  const addNext = (): boolean => {
    const record = records.next().value;
    const row = record && join.rowOf(record);
    if (record && row) store.attachments.addRow(id, record.key, row.keyValue, row.cells);
    done += 1;
    return record !== undefined;
  };
  await inTransactions(store, job, addNext, () => ({ label: LABEL, done, total: keys.length }));
}

/** It has a job of its own, since it also tidies up after one that was cancelled. */
function deleteDiscarded(store: Store): Promise<void> {
  return inTransactions(store, new Job(), () => store.attachments.deleteSomeDiscarded());
}

async function attachFile(
  workspace: Workspace,
  request: Request,
  caller: Caller,
): Promise<AttachReport> {
  const { store } = workspace;
  const { author, job } = caller;
  using _lock = await lockSources(workspace, job);
  using rows = new KeyedRows();
  const { join, keys } = await prepareJoin(workspace, request, rows, job);
  const path = realPath(request.path);
  const sha256 = await hashOfShards(shardsAt(path), job);
  const id = store.attachments.begin();
  try {
    await addRows(store, id, join, keys, job);
    const earlier = earlierOf(store, request);
    const report = reportOf(store, join, earlier);
    const { records } = report;
    if (records === 0) return report;
    store.transaction(() => {
      if (earlier) store.attachments.discard(earlier.id);
      store.attachments.complete({
        id,
        path,
        sheets: request.options?.sheets,
        sha256,
        at: workspace.stamp(author).at,
        on: request.on,
        to: request.to,
        columns: join.columns,
        kinds: join.kinds,
        records,
        lastKey: store.records.lastKey(),
      });
      store.readings.dropThoseOfPaths();
      workspace.log(author, { action: 'attach', id, records });
    });
    return report;
  } finally {
    await deleteDiscarded(store);
  }
}

export const attachmentHandlers = {
  ...inWorkspace({
    readAttachChoices,
    listAttachments: ({ store: { attachments } }) =>
      attachments.all().map((each) => ({ ...each, changed: attachments.countChanged(each.id) })),

    async previewAttachment(workspace, request, { job }) {
      const { store } = workspace;
      using rows = new KeyedRows();
      const { join, keys } = await prepareJoin(workspace, request, rows, job);
      let done = 0;
      for (const record of store.readings.latest(keys)) {
        join.rowOf(record);
        done += 1;
        if (job.isDue) await job.yieldAndReport({ label: LABEL, done, total: keys.length });
      }
      return reportOf(store, join, earlierOf(store, request));
    },
  }),

  ...onSources({
    attachFile,

    async detachFile(workspace, { id }, { author, job }) {
      const { store } = workspace;
      using _lock = await lockSources(workspace, job);
      const attachment = store.attachments.all().find((each) => each.id === id);
      if (!attachment) throw new WinnowError('not-found', 'That file is no longer attached.');
      store.transaction(() => {
        store.attachments.discard(id);
        store.readings.dropThoseOfPaths();
        workspace.log(author, { action: 'detach', id });
      });
      await deleteDiscarded(store);
      return attachment;
    },
  }),
};
