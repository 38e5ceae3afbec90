// Lists, counts and dismisses signals. Queries and counts go by a reading, which is made when first asked for.
import { WinnowError } from '#shared/errors.ts';
import type { SignalCount } from '#shared/signals.ts';
import { quote } from '#shared/wording.ts';
import type { Job } from '../job.ts';
import { signalsOf } from '../records/signals.ts';
import { dismissalEntries } from '../review/intentions.ts';
import { SIGNAL_INFOS, SIGNALS_READING } from '../signals/index.ts';
import type { Workspace } from '../workspace.ts';
import { inWorkspace } from './handler.ts';
import { whenReady } from './readings.ts';
import { commitStep, openRecord } from './write.ts';

function openSignalsOf({ store }: Workspace, key: number): string[] {
  const open = signalsOf(store, store.records.get(key)).filter(({ isDismissed }) => !isDismissed);
  return [...new Set(open.map(({ signal }) => signal))];
}

/** Gives the signals that nobody has dismissed. A record without any may be left out. */
export async function signalsByRecord(
  workspace: Workspace,
  keys: number[],
  job: Job,
): Promise<Map<number, string[]>> {
  // The reading goes through every record, which one row of a list must not wait for.
  if (keys.length === 1) return new Map(keys.map((key) => [key, openSignalsOf(workspace, key)]));
  const found = await whenReady(workspace, { readings: [SIGNALS_READING] }, job, () =>
    workspace.store.readings.valuesByRecord(SIGNALS_READING),
  );
  return new Map(keys.flatMap((key) => (found.has(key) ? [[key, found.get(key) ?? []]] : [])));
}

export function countSignals(byRecord: Map<number, string[]>): SignalCount[] {
  const all = [...byRecord.values()].flat();
  return SIGNAL_INFOS.map((info) => ({
    ...info,
    count: all.filter((signal) => signal === info.id).length,
  })).filter(({ count }) => count > 0);
}

export const signalHandlers = inWorkspace({
  async findSignals({ store }, { keys }, { job }) {
    const results = [];
    for (const key of keys) {
      const record = store.records.get(key);
      const hits = signalsOf(store, record);
      if (hits.length > 0) results.push({ id: record.id, hits });
      if (job.isDue) await job.yieldAndReport();
    }
    return results;
  },

  dismissSignal(workspace, request, { author }) {
    const { store } = workspace;
    const { signal: name, isDismissed } = request;
    return store.transaction(() => {
      const context = openRecord(workspace, request);
      const hits = signalsOf(store, context.record).filter(({ id, signal }) =>
        [id, signal].includes(name),
      );
      if (hits.length === 0)
        throw new WinnowError('not-found', `"${context.record.id}" has no signal ${quote(name)}.`);
      const ids = hits.filter((hit) => hit.isDismissed !== isDismissed).map(({ id }) => id);
      const stamp = workspace.stamp(author);
      const entries = context.enter(dismissalEntries(ids, isDismissed), stamp);
      const reason = `${isDismissed ? 'Dismissed' : 'Reopened'} the signal ${hits[0]?.signal}`;
      return commitStep(workspace, context, {
        cause: { ...stamp, action: 'evidence', reason },
        entries,
      });
    });
  },
});
