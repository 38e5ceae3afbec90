// Lists and records as the caller is to see them.
import type { QueueRow } from '#shared/queue.ts';
import { hasChangedPictures } from '../records/changed-pictures.ts';
import { refreshRecord } from '../review/refresh.ts';
import { recordSeenBy, rowSeenBy } from '../review/team-view.ts';
import { selectionCondition } from '../store/query-sql.ts';
import { countRecords, listRecords } from './browse.ts';
import { inWorkspace } from './handler.ts';
import { whenReady } from './readings.ts';
import { getRecord } from './record-detail.ts';
import { scanIfAskedFor } from './scan.ts';

export const browsingHandlers = inWorkspace({
  /** In the window, it waits only for a query that has to read records first. */
  listRecords(workspace, request, { author, job, isInWindow }) {
    const { store } = workspace;
    const { query, view } = request.selection;
    if (!isInWindow)
      return scanIfAskedFor(workspace, query, job, view).then(() =>
        listRecords(workspace, request),
      );
    const list = (): QueueRow[] =>
      listRecords(workspace, request).map((row) => rowSeenBy(store, row, author));
    return whenReady(workspace, selectionCondition(request.selection, workspace.fields), job, list);
  },

  async countRecords(workspace, selection, caller) {
    if (!caller.isInWindow)
      await scanIfAskedFor(workspace, selection.query, caller.job, selection.view);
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
