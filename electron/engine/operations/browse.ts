// Lists of records, and their counts.

import { WinnowError } from '#shared/errors.ts';
import { keysOf } from '#shared/json/pointer.ts';
import { childPath, isPath } from '#shared/query/path.ts';
import { BY_ID, type PageRequest, type QueueRow, type Selection } from '#shared/queue.ts';
import { askedAs } from '#shared/rubrics/answers.ts';
import { questionOfColumn } from '#shared/rubrics/rubric.ts';
import { kindsOf } from '../records/kinds.ts';
import { rubricsOf } from '../rubrics/stored-rubrics.ts';
import type { Condition } from '../store/conditions.ts';
import { COMMON_SORTS, type Page } from '../store/pages.ts';
import { selectionCondition } from '../store/query-sql.ts';
import { readingOfSort, type SortReading } from '../store/readings.ts';
import type { Store } from '../store/store.ts';
import { SLOTS } from '../store/summaries.ts';
import { sortIndexOf } from '../store/suspended-indexes.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { readFor } from './readings.ts';

type Sorted = Pick<PageRequest, 'selection' | 'sort'>;

const RECORDS_FOR_KEYS = 50;

const pathOfPointer = (pointer: string): string =>
  keysOf(pointer).reduce(
    (path, key) => (/^\d+$/.test(key) ? `${path}[${key}]` : childPath(path, key)),
    '$',
  );

/** A column of the user's own kind may hold numbers, so it is sorted as its path is. */
export function sortReadingOf(
  store: Store,
  { selection: { kind }, sort }: Sorted,
): SortReading | undefined {
  if (isPath(sort.column)) return { path: sort.column, kind };
  const question = questionOfColumn(sort.column, rubricsOf(store).questions);
  if (question) return { path: sort.column, kind, asked: askedAs(question) };
  const { identity, display } = kindsOf(store).named(kind ?? '');
  const column = identity?.isOwn && display.columns.find(({ id }) => id === sort.column);
  return column ? { path: pathOfPointer(column.pointer), kind } : undefined;
}

/** Says what has to be up to date before a list is read. */
export function needsOfList({ store, fields }: Workspace, request: Sorted): Condition {
  const where = selectionCondition(request.selection, fields);
  const sort = sortReadingOf(store, request);
  return sort ? { ...where, readings: [...(where.readings ?? []), readingOfSort(sort)] } : where;
}

/** Columns other than the id are indexed within a kind, so only a list of one kind can sort by them. */
function sortColumn(store: Store, request: Sorted): Page['column'] {
  const { column } = request.sort;
  if (column === 'id' || column === 'shuffled') return column;
  const sort = sortReadingOf(store, request);
  const reading = sort && store.readings.position(readingOfSort(sort));
  if (reading) return reading.id;
  const { kind = '' } = request.selection;
  const { columns } = kindsOf(store).named(kind).display;
  const slot = SLOTS[columns.findIndex(({ id }) => id === column)];
  const found = COMMON_SORTS.find((name) => name === column) ?? slot;
  if (!kind || !found) throw new WinnowError('usage', `This list cannot be sorted by "${column}".`);
  store.suspendedIndexes.restore(sortIndexOf(found));
  return found;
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

/** Gives the records at both ends of a list, which show what keys its records have. */
export function someKeysOf(workspace: Workspace, selection: Selection): number[] {
  const rows = [false, true].flatMap((backwards) =>
    listRecords(workspace, { selection, sort: BY_ID, limit: RECORDS_FOR_KEYS, backwards }),
  );
  return [...new Set(rows.map(({ key }) => key))];
}

export async function countRecords(
  workspace: Workspace,
  selection: Selection,
  { job }: Pick<Caller, 'job'>,
): Promise<number> {
  const { store, fields } = workspace;
  const where = selectionCondition(selection, fields);
  if (where.tallied) return store.lists.countTallied(where);
  // The window asks for many counts at once, and a key must not wait for a slice of each.
  await job.giveWay();
  await readFor(workspace, selection, job);
  let total = 0;
  for (const count of store.lists.countInSlices(where)) {
    total += count;
    await job.yieldAndReport();
  }
  return total;
}
