// Lists and records as the caller is to see them.

import { soughtIn } from '#shared/query/matches.ts';
import type { QueueRow } from '#shared/queue.ts';
import type { RecordDetail } from '#shared/records.ts';
import { isOutdated, refreshRecord } from '../review/refresh.ts';
import { recordSeenBy, rowSeenBy } from '../review/team-view.ts';
import { rowTextOf } from '../search/row-text.ts';
import type { StoredRecord } from '../store/records.ts';
import { DUE } from '../store/review-states.ts';
import type { Store } from '../store/store.ts';
import { countRecords, listRecords, needsOfList } from './browse.ts';
import { withValues } from './cell-values.ts';
import { scanForEligibility } from './eligibility.ts';
import { inWorkspace } from './handler.ts';
import { whenReady } from './readings.ts';
import { getRecord } from './record-detail.ts';
import { whenRubricsAreReady } from './rubrics.ts';
import { scanIfAskedFor } from './scan.ts';

/** A record may be opened before an upgrade, an import or a sync has got round to it. */
function needsRefresh(store: Store, record: StoredRecord): boolean {
  return (
    record.subject === '' ||
    store.reviewStates.get(record.key)?.due === DUE.toApply ||
    isOutdated(store, record)
  );
}

export const browsingHandlers = inWorkspace({
  /** In the window, it waits only for a query that has to read records first. */
  listRecords(workspace, request, { author, job, isInWindow }) {
    const { store } = workspace;
    const { query, view } = request.selection;
    const list = (): QueueRow[] => {
      const rows = listRecords(workspace, request);
      const seen = isInWindow ? rows.map((row) => rowSeenBy(store, row, author)) : rows;
      return withValues(store, seen, request.paths, author);
    };
    const listWhenReady = () => whenReady(workspace, needsOfList(workspace, request), job, list);
    if (isInWindow) return listWhenReady();
    return scanIfAskedFor(workspace, query, job, view).then(listWhenReady);
  },

  async countRecords(workspace, selection, caller) {
    if (!caller.isInWindow)
      await scanIfAskedFor(workspace, selection.query, caller.job, selection.view);
    return await countRecords(workspace, selection, caller);
  },

  countByKind: ({ store }) => store.lists.countByKind(),

  async readRowText({ store }, { key, query }, { author, job, isInWindow }) {
    // A list asks for all its rows at once, and a key must not wait for them.
    await job.giveWay();
    const row = store.lists.row(key);
    return rowTextOf(store, isInWindow ? rowSeenBy(store, row, author) : row, soughtIn(query));
  },

  getRecord(workspace, request, { author, job, isInWindow }) {
    const { store } = workspace;
    const stored = store.records.get(request.key);
    if (needsRefresh(store, stored))
      store.transaction(() => refreshRecord(store, request.key, workspace.stamp(author).at));
    scanForEligibility(workspace, stored);
    const read = (): RecordDetail => {
      const answerDrafts = store.drafts.answers(request.key, author);
      const record = { ...getRecord(workspace, request), answerDrafts };
      return isInWindow ? recordSeenBy(store, record, author) : record;
    };
    // A write names the revision that was shown, so it must come from the same state as the text.
    return whenRubricsAreReady(workspace, job, () => store.reading(read));
  },
});
