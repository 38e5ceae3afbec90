// Walking the queue record by record. Records that were opened stay on the trail, so "previous"
// reaches one even after its verdict has taken it out of the list.
import type { Cursor, QueueRow, Selection, SortOrder } from '#shared/queue.ts';
import { call, engineQuery, queryClient } from './engine.ts';
import { useNavigation, type Walk } from './navigation.ts';

async function arriveAt(walk: Walk): Promise<void> {
  const key = walk.trail[walk.at]?.key;
  if (key === undefined) return;
  // Fetched first, so that one record replaces another without a blank frame between.
  await queryClient.fetchQuery(engineQuery('getRecord', { key }));
  const { screen } = useNavigation.getState();
  const tab = screen.name === 'record' && screen.tab !== 'conflict' ? screen.tab : undefined;
  useNavigation.setState({ walk, screen: { name: 'record', key, tab } });
}

export function startWalk(
  list: { selection: Selection; sort: SortOrder; total?: number },
  row: QueueRow,
  index: number,
): Promise<void> {
  return arriveAt({ ...list, trail: [row.cursor], at: 0, firstIndex: index });
}

async function beyond(
  { selection, sort, trail }: Walk,
  backwards: boolean,
): Promise<Cursor | undefined> {
  const [row] = await call('listRecords', {
    selection,
    sort,
    limit: 1,
    backwards,
    from: trail.at(backwards ? 0 : -1),
  });
  return row?.cursor;
}

/** Moves one record on or back. False at that end of the queue. */
export async function step(direction: 1 | -1): Promise<boolean> {
  const { walk, screen } = useNavigation.getState();
  if (!walk) return false;
  const at = walk.at + direction;
  const known = walk.trail[at];
  const cursor = known ?? (await beyond(walk, direction === -1));
  if (!cursor) return false;
  // The user may have gone elsewhere while the answer was on its way.
  if (useNavigation.getState().screen !== screen) return true;
  if (known) await arriveAt({ ...walk, at });
  else await arriveAt(extended(walk, cursor, direction));
  return true;
}

const MAX_TRAIL = 200;

function extended(walk: Walk, cursor: Cursor, direction: 1 | -1): Walk {
  if (direction === -1) {
    return {
      ...walk,
      trail: [cursor, ...walk.trail].slice(0, MAX_TRAIL),
      firstIndex: Math.max(0, walk.firstIndex - 1),
    };
  }
  const trail = [...walk.trail, cursor].slice(-MAX_TRAIL);
  const dropped = walk.trail.length + 1 - trail.length;
  return { ...walk, trail, at: trail.length - 1, firstIndex: walk.firstIndex + dropped };
}

/** Shows a record that undo or redo has changed: on the trail if it is there. */
export async function returnTo(key: number): Promise<boolean> {
  const { walk } = useNavigation.getState();
  const at = walk?.trail.findIndex((cursor) => cursor.key === key) ?? -1;
  if (walk && at !== -1) await arriveAt({ ...walk, at });
  return at !== -1;
}
