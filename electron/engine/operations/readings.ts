// Brings what a query relies on up to date before it runs, so that its answer is never partial.
import type { Selection } from '#shared/queue.ts';
import type { Job } from '../job.ts';
import { inTransactions } from '../pace.ts';
import { kindsOf, refreshKinds } from '../records/kinds.ts';
import { type Reader, readerOf } from '../search/readers.ts';
import type { Condition } from '../store/conditions.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { LatestText, Slice } from '../store/readings.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { recheckAll } from './recheck.ts';
import { fillSearchIndex } from './search-index.ts';

type Needs = Pick<Condition, 'readings' | 'usesSearchIndex'>;

const STEP_MS = 10;

/** Reads records for a short while. If it runs out of time, it gives the key of the last that it read. */
function readSome(
  records: Iterable<LatestText>,
  read: (record: LatestText) => void,
): number | undefined {
  const deadline = performance.now() + STEP_MS;
  for (const record of records) {
    read(record);
    if (performance.now() > deadline) return record.key;
  }
  return undefined;
}

/** Makes the function that takes a reading a little further, and tells whether more is left. */
function stepperOf(store: Store, name: string, reader: Reader): () => boolean {
  const { readings } = store;
  const kinds = kindsOf(store);
  const startedId = readings.position(name)?.id;
  let slice: Slice = { keys: [], lastKey: 0 };
  return () => {
    // A list and its count ask at the same time, and each goes on from where the other has got to.
    const position = readings.position(name);
    // If the reading was dropped or the kinds have changed, it is taken up with a new reader.
    if (!position || position.id !== startedId || kindsOf(store) !== kinds) return false;
    const { id, upTo } = position;
    const changed = readings.rereads(id);
    if (changed.length > 0) {
      readSome(readings.latest(changed), (each) =>
        readings.replace(id, each.key, reader.read(each)),
      );
      return true;
    }
    if (upTo >= slice.lastKey) slice = readings.sliceAfter(upTo, reader.scope);
    const unread = slice.keys.filter((key) => key > upTo);
    const stoppedAt = readSome(readings.latest(unread), (each) =>
      readings.add(id, each.key, reader.read(each)),
    );
    readings.advanceTo(id, stoppedAt ?? slice.lastKey);
    return readings.isBehind(name);
  };
}

async function finishReading(store: Store, name: string, job: Job): Promise<void> {
  refreshKinds(store);
  const reader = readerOf(store, name);
  await inTransactions(store, job, stepperOf(store, name, reader), () => ({
    label: reader.label,
    done: store.readings.position(name)?.upTo ?? 0,
    total: store.records.lastKey(),
  }));
}

/** Gives the next work that must be done before a query runs, if there is any. */
function nextWork(workspace: Workspace, needs: Needs, job: Job): Promise<void> | undefined {
  const { store } = workspace;
  const { readings = [] } = needs;
  // A record that waits to be checked again may yet change its kind or its prompt.
  if (readings.length > 0 && store.dependents.queued(1).length > 0)
    return recheckAll(workspace, job);
  if (needs.usesSearchIndex && store.search.waiting()) return fillSearchIndex(workspace, job);
  store.readings.noteUse(readings, Date.now());
  const behind = readings.find((name) => store.readings.isBehind(name));
  return behind === undefined ? undefined : finishReading(store, behind, job);
}

/** Runs `work` once the needs are met. It gives a promise only if it has to wait for that. */
export function whenReady<Result>(
  workspace: Workspace,
  needs: Needs,
  job: Job,
  work: () => Result,
): Result | Promise<Result> {
  const waiting = nextWork(workspace, needs, job);
  return waiting ? waiting.then(() => whenReady(workspace, needs, job, work)) : work();
}

export async function readFor(workspace: Workspace, selection: Selection, job: Job): Promise<void> {
  await whenReady(workspace, selectionCondition(selection, workspace.fields), job, () => undefined);
}
