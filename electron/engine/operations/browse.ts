// Lists of records, and their counts.

import { WinnowError } from '#shared/errors.ts';
import type { PageRequest, QueueRow, Selection } from '#shared/queue.ts';
import { kindsOf } from '../records/kinds.ts';
import { COMMON_SORTS, type SortColumn } from '../store/pages.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { Store } from '../store/store.ts';
import { SLOTS } from '../store/summaries.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { readFor } from './readings.ts';

/** Columns other than the id are indexed within a kind, so only a list of one kind can sort by them. */
function sortColumn(store: Store, { selection, sort: { column } }: PageRequest): SortColumn {
  if (column === 'id' || column === 'shuffled') return column;
  const { kind = '' } = selection;
  const { columns } = kindsOf(store).named(kind).display;
  const slot = SLOTS[columns.findIndex(({ id }) => id === column)];
  const found = COMMON_SORTS.find((name) => name === column) ?? slot;
  if (kind && found) return found;
  throw new WinnowError('usage', `This list cannot be sorted by "${column}".`);
}

export function listRecords({ store, fields }: Workspace, request: PageRequest): QueueRow[] {
  const where = selectionCondition(request.selection, fields);
  const column = sortColumn(store, request);
  const { kind, view } = request.selection;
  const unsearched = selectionCondition({ kind, view, query: '' }, fields);
  // The built-in views have indexes of their own, in the order of ids.
  const wider =
    column === 'id' && unsearched.tallied
      ? unsearched
      : selectionCondition({ kind, query: '' }, fields);
  const { descending } = request.sort;
  return store.lists.page({ ...request, where, wider, column, descending });
}

export async function countRecords(
  workspace: Workspace,
  selection: Selection,
  { job }: Pick<Caller, 'job'>,
): Promise<number> {
  const { store, fields } = workspace;
  const where = selectionCondition(selection, fields);
  await readFor(workspace, selection, job);
  let total = 0;
  for (const count of store.lists.countInSlices(where)) {
    total += count;
    await job.yieldAndReport();
  }
  return total;
}
