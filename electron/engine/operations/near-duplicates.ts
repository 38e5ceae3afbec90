// Keeps the workspace's near-duplicates up to date, for the queue and the audit screen.

import { shorten } from '#shared/wording.ts';
import { withCorrection } from '../conversation/corrected.ts';
import { mediaNamer } from '../conversation/pictures.ts';
import { sidesOf } from '../conversation/sides.ts';
import { flattened, wordsOf } from '../conversation/words.ts';
import type { Job } from '../job.ts';
import { RowComparer, type RowTexts } from '../likeness/compared-rows.ts';
import {
  LOOKING_FOR_NEAR_DUPLICATES,
  NearDuplicates,
  remembering,
  sketchesOf,
} from '../likeness/near-duplicates.ts';
import { shareOfAnswers } from '../likeness/nearness.ts';
import { TEMPLATE_SAMPLE } from '../likeness/templates.ts';
import { inTransactions } from '../pace.ts';
import { correctionOf } from '../records/correction.ts';
import { kindOf } from '../records/kinds.ts';
import { latestValue, surroundingsOf } from '../records/stored-links.ts';
import { digestOf } from '../review/binding.ts';
import type { Store } from '../store/store.ts';
import type { Workspace } from '../workspace.ts';
import { inWorkspace } from './handler.ts';

const BATCH = 10;
const COMPARED = 100;
const SHOWN = 10;
const SHOWN_LENGTH = 20_000;

function textsAt(store: Store, key: number): RowTexts {
  const record = store.records.get(key);
  const { training, review, conversation } = kindOf(store, record);
  if (!training || record.missing) return { prompt: [], answer: '' };
  const value = latestValue(store, record);
  const exchange = training.onlyFormat
    ? undefined
    : review?.exchange?.(value, surroundingsOf(store, record));
  const { prompt = [], answer, worseAnswer = '' } = exchange ?? {};
  const written = conversation?.(value);
  if (!written) return { prompt, answer: training.prose(value) };
  const correction = correctionOf(store, record);
  const corrected = correction !== undefined && sidesOf(withCorrection(written, correction)).answer;
  const words = corrected ? wordsOf(corrected, mediaNamer(surroundingsOf(store, record))) : answer;
  return { prompt, answer: `${words}\n${worseAnswer}`.trimEnd() };
}

/** Learns the templates from records that are spread evenly over the workspace. */
async function comparerFor(store: Store, keys: number[], job: Job): Promise<RowComparer> {
  const comparer = new RowComparer();
  const step = Math.ceil(keys.length / TEMPLATE_SAMPLE);
  const learnt = new Set<string>();
  for (const key of keys.filter((_, index) => index % step === 0)) {
    const { prompt } = textsAt(store, key);
    const digest = digestOf(flattened(prompt));
    if (!learnt.has(digest)) comparer.learnTemplatesOf(prompt);
    learnt.add(digest);
    if (job.isDue) await job.yieldAndReport();
  }
  return comparer;
}

async function sketchWaiting(store: Store, comparer: RowComparer, job: Job): Promise<void> {
  const sketched = (key: number): [number, Uint16Array[]] => [
    key,
    sketchesOf(comparer.rowOf(textsAt(store, key))),
  ];
  let done = 0;
  const sketchSome = (): boolean => {
    const keys = store.likeness.waiting(BATCH);
    store.likeness.save(keys.map(sketched));
    done += keys.length;
    return keys.length > 0;
  };
  await inTransactions(store, job, sketchSome, () => ({ label: 'Sketching answers', done }));
}

/** Gives each record that is in a group, with the key of the group's first. */
async function groupsIn(
  store: Store,
  comparer: RowComparer,
  job: Job,
): Promise<[number, number][]> {
  const keys = store.likeness.keys();
  const read = remembering((index) => comparer.rowOf(textsAt(store, keys[index] ?? 0)));
  using nearDuplicates = new NearDuplicates(keys.length, read);
  const members = new Map<number, number>();
  for (const [done, key] of keys.entries()) {
    const first = keys[nearDuplicates.keptNear(done, store.likeness.sketchesOf(key)) ?? -1];
    if (first !== undefined) members.set(first, first).set(key, first);
    if (job.isDue)
      await job.yieldAndReport({ label: LOOKING_FOR_NEAR_DUPLICATES, done, total: keys.length });
  }
  return [...members];
}

export async function findNearDuplicates({ store }: Workspace, job: Job): Promise<void> {
  while (store.likeness.isOutdated) {
    const keys = store.likeness.keys();
    store.transaction(() => store.likeness.queueAllIfDoubled(keys.length));
    const comparer = await comparerFor(store, keys, job);
    await sketchWaiting(store, comparer, job);
    const members = await groupsIn(store, comparer, job);
    store.transaction(() => store.likeness.saveGroups(members));
  }
}

export const nearDuplicateHandlers = inWorkspace({
  readNearDuplicates({ store }, { key }) {
    const comparer = new RowComparer();
    const own = textsAt(store, key);
    const ownRow = comparer.rowOf(own);
    const twins = store.likeness.twinsOf(key);
    const others = twins.slice(0, COMPARED).map((twin) => {
      const { id, status } = store.records.get(twin);
      const texts = textsAt(store, twin);
      const similarity = shareOfAnswers(ownRow, comparer.rowOf(texts));
      return { key: twin, id, status, similarity, ...shownOf(texts) };
    });
    return {
      count: twins.length,
      own: shownOf(own),
      others: others.sort((a, b) => b.similarity - a.similarity).slice(0, SHOWN),
    };
  },
});

function shownOf({ prompt, answer }: RowTexts): { prompt: string; answer: string } {
  const asked = prompt.map(({ content }) => content).join('\n');
  return { prompt: shorten(asked, SHOWN_LENGTH), answer: shorten(answer, SHOWN_LENGTH) };
}
