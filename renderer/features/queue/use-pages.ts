import { type QueryFunctionContext, useQueries } from '@tanstack/react-query';
import type { PageRequest, QueueRow, Selection, SortOrder } from '#shared/queue.ts';
import { call, callUntilAborted, queryClient } from '../../app/engine.ts';

export const PAGE_SIZE = 100;

export interface QueueList {
  selection: Selection;
  sort: SortOrder;
  /** The values at these paths are shown as columns. */
  paths: string[];
  /** It is absent until the list has been counted. */
  total?: number;
}

const pageKey = ({ selection, sort, paths }: QueueList, page: number): unknown[] => [
  'page',
  selection,
  sort,
  paths,
  page,
];

function freshPage(list: QueueList, page: number): QueueRow[] | undefined {
  const state = queryClient.getQueryState<QueueRow[]>(pageKey(list, page));
  return state?.isInvalidated ? undefined : state?.data;
}

/** Scrolling continues from a neighbouring page's cursor. Only a jump counts rows, from the nearer end. */
function pageRequest(list: QueueList, page: number): PageRequest {
  const { selection, sort, paths, total = Number.POSITIVE_INFINITY } = list;
  const base = { selection, sort, paths, limit: PAGE_SIZE };
  if (page === 0) return base;
  const before = freshPage(list, page - 1)?.[PAGE_SIZE - 1];
  const after = freshPage(list, page + 1)?.[0];
  if (before) return { ...base, from: before.cursor };
  if (after) return { ...base, from: after.cursor, backwards: true };

  const start = page * PAGE_SIZE;
  if (start <= total / 2 || start >= total) return { ...base, skip: start };
  const limit = Math.min(PAGE_SIZE, total - start);
  return { ...base, limit, backwards: true, skip: total - start - limit };
}

export function pageQuery(list: QueueList, page: number) {
  return {
    queryKey: pageKey(list, page),
    // The first page may wait for a long search, which must stop when the query changes.
    queryFn: (context: QueryFunctionContext) =>
      page === 0
        ? callUntilAborted('listRecords', pageRequest(list, page), context.signal)
        : call('listRecords', pageRequest(list, page)),
  };
}

export interface Pages {
  rowAt(index: number): QueueRow | undefined;
  /** These are all the rows of the first page and of those in view. */
  loaded: QueueRow[];
  /** How many rows the first page has, once it is here. */
  firstPageLength?: number;
  error: Error | undefined;
}

export function usePages(list: QueueList, firstRow: number, lastRow: number): Pages {
  const numbers = [
    ...new Set([0, Math.floor(firstRow / PAGE_SIZE), Math.floor(lastRow / PAGE_SIZE)]),
  ];
  const results = useQueries({ queries: numbers.map((page) => pageQuery(list, page)) });
  return {
    rowAt: (index) =>
      results[numbers.indexOf(Math.floor(index / PAGE_SIZE))]?.data?.[index % PAGE_SIZE],
    loaded: results.flatMap(({ data = [] }) => data),
    firstPageLength: results[0]?.data?.length,
    error: results.find(({ error }) => error)?.error ?? undefined,
  };
}
