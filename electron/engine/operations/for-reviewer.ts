// Lists and records as the caller is to see them.
import type { QueueRow } from '#shared/queue.ts';
import { hasChangedPictures } from '../records/changed-pictures.ts';
import { refreshRecord } from '../review/refresh.ts';
import { recordSeenBy, rowSeenBy } from '../review/team-view.ts';
import { countRecords, listRecords } from './browse.ts';
import { inWorkspace } from './handler.ts';
import { indexPaths, pathsIn } from './paths.ts';
import { getRecord } from './record-detail.ts';
import { scanIfAskedFor } from './scan.ts';

export const browsingHandlers = inWorkspace({
  /** In the window, it waits only for a query that names a JSON path. */
  listRecords(workspace, request, { author, job, isInWindow }) {
    const { store } = workspace;
    const { query } = request.selection;
    if (!isInWindow)
      return scanIfAskedFor(workspace, query, job).then(() => listRecords(workspace, request));
    const list = (): QueueRow[] =>
      listRecords(workspace, request).map((row) => rowSeenBy(store, row, author));
    return pathsIn(query).length > 0 ? indexPaths(store, query, job).then(list) : list();
  },

  async countRecords(workspace, selection, caller) {
    if (!caller.isInWindow)
      await scanIfAskedFor(workspace, `${selection.view ?? ''} ${selection.query}`, caller.job);
    return await countRecords(workspace, selection, caller);
  },

  getRecord(workspace, request, { author, isInWindow }) {
    const { store } = workspace;
    const stored = store.records.get(request.key);
    // A record of a released workspace may be opened before the upgrade has reached it.
    if (stored.subject === '' || hasChangedPictures(store, stored))
      store.transaction(() => refreshRecord(store, request.key, workspace.stamp(author).at));
    const record = getRecord(workspace, request);
    return isInWindow ? recordSeenBy(store, record, author) : record;
  },
});
