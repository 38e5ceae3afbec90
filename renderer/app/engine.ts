// The renderer's client. Screens keep only view state: they ask again when records change.

import {
  keepPreviousData,
  type Query,
  QueryClient,
  queryOptions,
  type UseQueryResult,
  useQuery,
} from '@tanstack/react-query';
import { useId } from 'react';
import type { Bridge, OperationName, RequestOf, ResponseOf } from '#shared/contract.ts';
import { unwrap } from '#shared/errors.ts';
import { isMoving } from './commands/key-buffer.ts';
import { toastError } from './toasts.ts';

declare global {
  interface Window {
    winnow: Bridge;
  }
}

export const queryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: Number.POSITIVE_INFINITY,
      gcTime: 30_000,
      retry: false,
      networkMode: 'always',
    },
  },
});

// A record may have megabytes, and one that is opened again is read again anyway.
queryClient.setQueryDefaults(['getRecord'], { gcTime: 2000 });

export async function call<Name extends OperationName>(
  name: Name,
  request: RequestOf<Name>,
  job?: string,
): Promise<ResponseOf<Name>> {
  return unwrap(await window.winnow.call(name, request, job));
}

export function cancelJob(job: string): void {
  void window.winnow.call('cancelJob', { job });
}

/** Cancels the work when nobody waits for its answer, since it may grow with the workspace. */
export function callUntilAborted<Name extends OperationName>(
  name: Name,
  request: RequestOf<Name>,
  signal: AbortSignal,
  job: string = crypto.randomUUID(),
): Promise<ResponseOf<Name>> {
  signal.addEventListener('abort', () => cancelJob(job));
  return call(name, request, job);
}

export function engineQuery<Name extends OperationName>(name: Name, request: RequestOf<Name>) {
  return queryOptions({
    queryKey: [name, request],
    queryFn: ({ signal }) => callUntilAborted(name, request, signal),
  });
}

/**
 * `always` is for answers that depend on the disk. The component asks each time it appears, and never
 * shows an earlier answer in the meantime, since somebody might approve that one. Nothing stays in the
 * cache once it has gone, which also suits answers as large as a picture.
 */
export function useEngine<Name extends OperationName>(
  name: Name,
  request: RequestOf<Name>,
  { always = false } = {},
): UseQueryResult<ResponseOf<Name>> {
  const query = engineQuery(name, request);
  const unshared = { ...query, queryKey: [name, request, useId()], gcTime: 0 };
  return useQuery(always ? (unshared as typeof query) : query);
}

/** Keeps asking, because the answer comes from files that other programs may change at any time. */
export function useFromDisk<Name extends OperationName>(
  name: Name,
  request: RequestOf<Name>,
  { everyMs = 2000, keepsLast = false } = {},
): UseQueryResult<ResponseOf<Name>> {
  return useQuery({
    ...engineQuery(name, request),
    refetchInterval: everyMs,
    gcTime: 0,
    placeholderData: keepsLast ? keepPreviousData : undefined,
  });
}

const isOfWorkspace = ({ meta }: Query): boolean => !meta?.isOfDisk;

/** `gently` lets answers that are on their way arrive, which matters while changes keep coming. */
export function refreshAll({ gently = false } = {}): Promise<void> {
  return queryClient.invalidateQueries({ predicate: isOfWorkspace }, { cancelRefetch: !gently });
}

/** Makes a change, and resolves once the screens show it. */
export async function callAndRefresh<Name extends OperationName>(
  name: Name,
  request: RequestOf<Name>,
): Promise<ResponseOf<Name>> {
  const response = await call(name, request);
  await refreshAll();
  return response;
}

const REFRESH_AFTER_MS = 120;
let refreshTimer: number | undefined;

/** Marks every cached answer as stale at once, and fetches those on screen after a pause. */
export function refreshSoon(): void {
  void queryClient.invalidateQueries({ predicate: isOfWorkspace, refetchType: 'none' });
  clearTimeout(refreshTimer);
  refreshTimer = setTimeout(() => (isMoving() ? refreshSoon() : refreshAll()), REFRESH_AFTER_MS);
}

/**
 * Shows changes that keep coming, as from an import. In the middle of a move, that would draw the
 * record that is leaving once more, and make the next one wait.
 */
export function refreshBetweenMoves(): void {
  if (isMoving()) refreshSoon();
  else void refreshAll({ gently: true });
}

export function listenForChanges(): void {
  window.winnow.subscribe((event) => {
    if (event.type === 'records-changed') refreshBetweenMoves();
    if (event.type === 'trouble') toastError(event.message);
  });
}
