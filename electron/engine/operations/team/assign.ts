import { isDeepStrictEqual } from 'node:util';
import { WinnowError } from '#shared/errors.ts';
import type { Split } from '#shared/queues.ts';
import { personOf } from '#shared/team.ts';
import { listOf, quote } from '#shared/wording.ts';
import type { Job } from '../../job.ts';
import { rankOf } from '../../measures/draw.ts';
import { kindOf } from '../../records/kinds.ts';
import { ReviewContext } from '../../review/context.ts';
import { ofType } from '../../review/entry.ts';
import { deal } from '../../review/split.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { Store } from '../../store/store.ts';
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

/** Gives the keys of those records that take a verdict, in the order in which they are dealt out. */
async function shuffledJudgeable(
  store: Store,
  keys: number[],
  seed: number,
  job: Job,
): Promise<number[]> {
  const judgeable: number[] = [];
  const ranks: number[] = [];
  await job.each(keys, (key) => {
    const { id, kind, sourceId, sourceHash } = store.records.get(key);
    if (!kindOf(store, { kind }).review) return;
    // The ids of chat data may repeat.
    const name = sourceId === null ? id + sourceHash : id;
    judgeable.push(key);
    // With bare ids, a sample with the same seed would be the very rows that were dealt out first.
    ranks.push(rankOf(`assigned ${name}`, seed));
  });
  return [...ranks.keys()]
    .sort((one, other) => (ranks[one] as number) - (ranks[other] as number))
    .map((index) => judgeable[index] as number);
}

export const assignHandlers = inWorkspace({
  /** The same records, names and seed give the same split in any workspace. It replaces earlier ones. */
  async assign(workspace, { split, ...target }, caller) {
    checkSplit(split);
    const { store } = workspace;
    const keys = await keysOf(workspace, target, caller.job);
    const dealt = await shuffledJudgeable(store, keys, split.seed, caller.job);
    const assignees = deal(dealt.length, split);
    const assigneesOf = new Map(dealt.values().map((key, place) => [key, assignees[place]]));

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
