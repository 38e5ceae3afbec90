// Lists and records as the window shows them to whoever is reviewing.
import type { PageRequest, QueueRow } from '#shared/queue.ts';
import type { RecordDetail } from '#shared/records.ts';
import { refreshRecord } from '../review/refresh.ts';
import { recordSeenBy, rowSeenBy } from '../review/team-view.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { listRecords } from './browse.ts';
import { indexPaths, pathsIn } from './paths.ts';
import { getRecord } from './record-detail.ts';

/** It waits only for a query that names a JSON path. */
export function listRecordsFor(
  workspace: Workspace,
  request: PageRequest,
  { author, job }: Caller,
): QueueRow[] | Promise<QueueRow[]> {
  const [{ store }, { query }] = [workspace, request.selection];
  const list = (): QueueRow[] =>
    listRecords(workspace, request).map((row) => rowSeenBy(store, row, author));
  return pathsIn(query).length > 0 ? indexPaths(store, query, job).then(list) : list();
}

export function getRecordFor(
  workspace: Workspace,
  request: { key: number },
  { author }: Caller,
): RecordDetail {
  const { store } = workspace;
  // A record of a released workspace may be opened before the upgrade has reached it.
  if (store.records.get(request.key).subject === '')
    store.transaction(() => refreshRecord(store, request.key, workspace.stamp(author).at));
  return recordSeenBy(store, getRecord(workspace, request), author);
}
