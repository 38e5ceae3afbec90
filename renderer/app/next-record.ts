// Fetches the queue's next record while the reviewer reads this one, so that a key need not wait for it.
// It is only data, and nothing of it is in the page.
import { replaceEqualDeep, useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { QueueRow } from '#shared/queue.ts';
import type { RecordDetail } from '#shared/records.ts';
import { call, engineQuery, queryClient } from './engine.ts';
import { type OpenQueue, useNavigation } from './navigation.ts';

/** Drawing the record that has just opened goes first. */
const FETCH_AFTER_MS = 100;

/** Gives the row that follows the visited records, or the one that comes before them. */
export async function fetchNeighbour(
  { selection, sort, visited }: OpenQueue,
  backwards: boolean,
): Promise<QueueRow | undefined> {
  const from = visited.at(backwards ? 0 : -1);
  const [row] = await call('listRecords', { selection, sort, limit: 1, backwards, from });
  return row;
}

export interface RowAfterWrite {
  /** The row follows the visited records of this queue. */
  openQueue: OpenQueue;
  row: Promise<QueueRow | undefined>;
}

/**
 * Asks for the next row without waiting for the write that is on its way, which saves the key a round
 * trip. The write may take that row out of the queue, so an answer that overtakes it is not used.
 */
export function askBehind(write: Promise<unknown>): RowAfterWrite | undefined {
  const { openQueue } = useNavigation.getState();
  if (!openQueue) return undefined;
  let hasEnded = false;
  const ended = Promise.allSettled([write]).then(() => {
    hasEnded = true;
  });
  const ask = (): RowAfterWrite['row'] => fetchNeighbour(openQueue, false);
  const row = ask().then((found) => (hasEnded ? found : ended.then(ask)));
  // Nobody waits for the row if the write is refused.
  row.catch(() => {});
  return { openQueue, row };
}

/** The record is asked for again after every change, as those on screen are. */
export function useNextRecordFetched(openQueue: OpenQueue): void {
  const [key, setKey] = useState<number>();
  useEffect(() => {
    if (openQueue.at < openQueue.visited.length - 1) return undefined;
    // A failure is reported when the reviewer moves on, since the move asks again.
    const findNext = (): Promise<void> =>
      fetchNeighbour(openQueue, false).then(
        (row) => setKey(row?.key),
        () => {},
      );
    const timer = setTimeout(findNext, FETCH_AFTER_MS);
    return () => clearTimeout(timer);
  }, [openQueue]);
  useQuery({
    ...engineQuery('getRecord', { key: key ?? 0 }),
    enabled: key !== undefined,
    notifyOnChangeProps: [],
  });
}

/** Gives the record only if it has been kept up to date. One that is merely left in the cache has not. */
function fetchedAhead(key: number): RecordDetail | undefined {
  const { queryKey } = engineQuery('getRecord', { key });
  const isKeptUp = queryClient.getQueryCache().find({ queryKey })?.isActive();
  const { data, status, fetchStatus } = queryClient.getQueryState(queryKey) ?? {};
  return isKeptUp && status === 'success' && fetchStatus === 'idle' ? data : undefined;
}

/** Until a record has been scanned, its row says nothing of the evidence that would be found now. */
function agreesWith(record: RecordDetail, { cursor: _, values: __, ...row }: QueueRow): boolean {
  return row.scan !== 'waiting' && replaceEqualDeep(record, { ...record, ...row }) === record;
}

/**
 * Gets the record of a row that has just been read. What was fetched ahead serves only if it has the
 * row's revision, prompt, verdict and scan. It is marked as stale, so it is read again once it shows.
 */
export async function fetchRecordOf(row: QueueRow): Promise<void> {
  const query = engineQuery('getRecord', { key: row.key });
  const ahead = fetchedAhead(row.key);
  void queryClient.invalidateQueries({ queryKey: query.queryKey, refetchType: 'none' });
  if (!ahead || !agreesWith(ahead, row)) await queryClient.fetchQuery(query);
}
