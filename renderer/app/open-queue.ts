// Moves through the queue record by record. The visited records are remembered, so that "previous"
// reaches one even after its verdict has taken it out of the list.
import type { Cursor, QueueRow, Selection, SortOrder } from '#shared/queue.ts';
import { call, engineQuery, queryClient } from './engine.ts';
import { type OpenQueue, useNavigation } from './navigation.ts';
import { fetchNeighbour, fetchRecordOf, type RowAfterWrite } from './next-record.ts';
import { toastError } from './toasts.ts';

/** Removing a pane that has the focus makes the browser lay out the half-changed page. */
function leavePane(): void {
  document.querySelector<HTMLElement>('main :is(section.scroll, .turn-card):focus')?.blur();
}

/** `row` is the current record's, where that has just been read. */
async function showCurrent(openQueue: OpenQueue, row?: QueueRow): Promise<void> {
  const key = openQueue.visited[openQueue.at]?.key;
  if (key === undefined) return;
  const before = useNavigation.getState();
  // Fetched first, so that one record replaces another without a blank frame between.
  await (row ? fetchRecordOf(row) : queryClient.fetchQuery(engineQuery('getRecord', { key })));
  const { screen, section, query } = useNavigation.getState();
  // The user may have chosen another list while the record was on its way.
  if (section !== before.section || query !== before.query) return;
  const tab = screen.name === 'record' && screen.tab !== 'conflict' ? screen.tab : undefined;
  if (screen.name === 'record' && screen.key !== key) leavePane();
  useNavigation.setState({ openQueue, screen: { name: 'record', key, tab } });
}

/** A row can be opened before its list has been counted. */
async function addTotal(selection: Selection): Promise<void> {
  const total = await call('countRecords', selection);
  const { openQueue } = useNavigation.getState();
  if (openQueue?.selection === selection && openQueue.total === undefined)
    useNavigation.setState({ openQueue: { ...openQueue, total } });
}

export async function openFromQueue(
  list: { selection: Selection; sort: SortOrder; total?: number },
  row: QueueRow,
  index: number,
): Promise<void> {
  await showCurrent({ ...list, visited: [row.cursor], at: 0, firstIndex: index });
  if (list.total === undefined) addTotal(list.selection).catch(toastError);
}

/** Moves one record on or back. Returns false at that end of the queue. */
export async function moveInQueue(direction: 1 | -1, asked?: RowAfterWrite): Promise<boolean> {
  const { openQueue, screen } = useNavigation.getState();
  if (!openQueue) return false;
  const at = openQueue.at + direction;
  if (openQueue.visited[at]) {
    await showCurrent({ ...openQueue, at });
    return true;
  }
  const row = await (asked?.openQueue === openQueue
    ? asked.row
    : fetchNeighbour(openQueue, direction === -1));
  if (!row) return false;
  // The user may have gone elsewhere while the answer was on its way.
  if (useNavigation.getState().screen === screen)
    await showCurrent(extended(openQueue, row.cursor, direction), row);
  return true;
}

const MAX_VISITED = 200;

function extended(openQueue: OpenQueue, cursor: Cursor, direction: 1 | -1): OpenQueue {
  if (direction === -1) {
    return {
      ...openQueue,
      visited: [cursor, ...openQueue.visited].slice(0, MAX_VISITED),
      firstIndex: Math.max(0, openQueue.firstIndex - 1),
    };
  }
  const visited = [...openQueue.visited, cursor].slice(-MAX_VISITED);
  const dropped = openQueue.visited.length + 1 - visited.length;
  return {
    ...openQueue,
    visited,
    at: visited.length - 1,
    firstIndex: openQueue.firstIndex + dropped,
  };
}

/** Shows a record that undo or redo has changed, within the open queue. Returns false if it was not visited there. */
export async function showIfVisited(key: number): Promise<boolean> {
  const { openQueue } = useNavigation.getState();
  const at = openQueue?.visited.findIndex((cursor) => cursor.key === key) ?? -1;
  if (openQueue && at !== -1) await showCurrent({ ...openQueue, at });
  return at !== -1;
}
