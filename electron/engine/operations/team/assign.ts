import { isDeepStrictEqual } from 'node:util';
import { WinnowError } from '#shared/errors.ts';
import type { Split } from '#shared/queues.ts';
import { personOf } from '#shared/team.ts';
import { listOf, quote } from '#shared/wording.ts';
import { shuffled } from '../../measures/draw.ts';
import { kindOf } from '../../records/kinds.ts';
import { ReviewContext } from '../../review/context.ts';
import { ofType } from '../../review/entry.ts';
import { deal } from '../../review/split.ts';
import type { StoredRecord } from '../../store/records.ts';
import { keysOf, runBulk } from '../bulk.ts';
import { inWorkspace } from '../handler.ts';
import { commitStep } from '../write.ts';

function checkSplit({ reviewers, overlap, copies }: Split): void {
  const people = reviewers.map(personOf);
  const twice = reviewers.find((name, index) => people.indexOf(personOf(name)) < index);
  if (twice) throw new WinnowError('usage', `${quote(twice)} is named twice.`);
  if (overlap > 0 && copies > reviewers.length)
    throw new WinnowError(
      'usage',
      `An overlap of ${copies} reviewers needs at least ${copies} names.`,
    );
}

export const assignHandlers = inWorkspace({
  /** The same records, names and seed give the same split in any workspace. It replaces earlier ones. */
  async assign(workspace, { split, ...target }, caller) {
    checkSplit(split);
    const { store } = workspace;
    const keys = await keysOf(workspace, target, caller.job);
    const judgeable = [];
    for (const key of keys) {
      const { id, kind, sourceId, sourceHash } = store.records.get(key);
      // The ids of chat data may repeat.
      if (kindOf(store, { kind }).review)
        judgeable.push({ key, id: sourceId === null ? id + sourceHash : id });
      if (caller.job.isDue) await caller.job.yieldAndReport();
    }
    const assignees = deal(judgeable.length, split);
    // With bare ids, a sample with the same seed would be the very rows that were dealt out first.
    const dealt = judgeable.map(({ key, id }) => ({ key, id: `assigned ${id}` }));
    const assigneesOf = new Map(
      shuffled(dealt, split.seed).map(({ key }, place) => [key, assignees[place]]),
    );

    const { reviewers, isBlind } = split;
    const summary = reviewers.length > 0 ? `Assigned to ${listOf(reviewers)}` : 'Unassigned';
    const apply = (record: StoredRecord, batch: number): boolean => {
      const to = assigneesOf.get(record.key);
      if (!to) throw new WinnowError('refused', 'This kind of record takes no verdict.');
      const context = new ReviewContext(store, record);
      const earlier = ofType(context.entries, 'assignment').at(-1) ?? { to: [], isBlind };
      if (isDeepStrictEqual(earlier.to, to) && earlier.isBlind === isBlind) return false;
      const stamp = workspace.stamp(caller.author);
      const { judged } = record;
      const entries = context.enter([{ type: 'assignment', judged, to, isBlind }], stamp);
      const cause = { ...stamp, action: 'assign', reason: summary };
      commitStep(workspace, context, { cause, entries, batch, isAside: true });
      return true;
    };
    const details = { query: target.selection.query, ...split };
    return runBulk(workspace, { summary, details, keys, apply }, caller);
  },
});
