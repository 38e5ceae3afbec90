// The model's pass over the records that wait for it. Each is saved by itself, so the pass can stop anywhere.
import { WinnowError } from '#shared/errors.ts';
import type { Progress } from '#shared/reports.ts';
import { findMatches, hashOfInputs } from '../evidence/meaning/matches.ts';
import { pairingsByMeaning } from '../evidence/meaning/ranking.ts';
import type { Job } from '../job.ts';
import { chosenModel, type Model } from '../model/model.ts';
import { Embedder } from '../records/embedder.ts';
import { Scanner } from '../records/scanner.ts';
import type { Store } from '../store/store.ts';

export const CHECKING_MEANING = 'Checking meaning';
export const MEANING_PAUSED = 'meaning is paused';

async function checkRecord(
  store: Store,
  key: number,
  model: Model,
  embedder: Embedder,
): Promise<void> {
  const compared = new Scanner(store, { saves: false }).comparedIn(store.records.get(key));
  const result = compared && {
    inputs: hashOfInputs(compared, model.id),
    matches: await findMatches(compared, embedder),
  };
  // The model thus reads all that the list of closest passages needs, before a reviewer waits for it.
  if (compared) await pairingsByMeaning(compared, embedder);
  store.repeatable(() => {
    // Meanwhile the record may have been removed, or read for another job.
    if (!store.meanings.isWaiting(key)) return;
    if (result) store.meanings.save(key, result);
    store.meanings.dequeue(key);
    // If the record has changed meanwhile, this queues it again.
    new Scanner(store, { saves: true }).scan(store.records.get(key));
  });
}

/** A model that fails counts as damaged from then on. The work goes on without it, and says so. */
export function ignoreModelFailure(error: unknown): undefined {
  const isCancelled = error instanceof WinnowError && error.failure.code === 'cancelled';
  if (isCancelled || chosenModel()?.problem === undefined) throw error;
  return undefined;
}

async function checkEach(
  store: Store,
  next: () => number | undefined,
  progress: Progress,
  job: Job,
): Promise<void> {
  for (let key = next(); key !== undefined; key = next()) {
    const model = chosenModel()?.model;
    if (!model) return;
    const embedder = new Embedder(store, model, job, progress);
    await checkRecord(store, key, model, embedder).catch(ignoreModelFailure);
    progress.done += 1;
    progress.total = Math.max(progress.done, progress.total ?? 0);
    await job.yieldAndReport(progress);
  }
}

/** The scans must be up to date, since it is a scan that queues a record. */
export function checkWaitingMeanings(store: Store, job: Job): Promise<void> {
  const progress = { label: CHECKING_MEANING, done: 0, total: store.meanings.countWaiting() };
  return checkEach(store, () => store.meanings.nextWaiting(), progress, job);
}

/** Where the keys are part of a larger job, `counted` tells how far that has come. */
export function checkMeaningsOf(
  store: Store,
  keys: number[],
  job: Job,
  counted = { done: 0, total: keys.length },
): Promise<void> {
  const left = keys.values().filter((key) => store.meanings.isWaiting(key));
  const progress = { label: CHECKING_MEANING, ...counted };
  return checkEach(store, () => left.next().value, progress, job);
}

export function isMeaningPaused(store: Store): boolean {
  return store.setting(MEANING_PAUSED) === 'yes';
}
