// Pairs the accepted answers to a prompt with its rejected ones, and with those that lost a pick.

import { ScratchLists } from '../files/scratch.ts';
import type { Job } from '../job.ts';
import type { ArrangedRecord, ArrangedRecords } from './arranged-records.ts';
import type { PickedPair } from './picked-pairs.ts';
import { reasonFor } from './reasons.ts';

/** Pairing each with each would grow with the square of the answers to one prompt. */
const MAX_PARTNERS = 4;

/** These are the indexes of an accepted and a rejected answer. */
type Pair = [better: number, worse: number];

function* pairsAmong(good: number[], bad: number[]): Generator<Pair> {
  const [more, fewer] = good.length >= bad.length ? [good, bad] : [bad, good];
  for (const [at, one] of more.entries()) {
    for (let step = 0; step < Math.min(MAX_PARTNERS, fewer.length); step += 1) {
      const other = fewer[(at + step) % fewer.length] as number;
      yield more === good ? [one, other] : [other, one];
    }
  }
}

async function forEachPairByVerdict(
  entries: ArrangedRecords,
  job: Job,
  onPair: (pair: Pair) => void,
): Promise<void> {
  using byPrompt = new ScratchLists<string, number>();
  const areGood = new Uint8Array(entries.keys.length);
  await job.each(entries.included(), ({ index, promptDigest, canPair, hasVerdict, isGood }) => {
    areGood[index] = Number(isGood);
    if (canPair && hasVerdict) byPrompt.add(promptDigest, index);
  });
  const pairs = byPrompt.all({ leastLength: 2 }).flatMap(([, answers]) =>
    pairsAmong(
      answers.filter((index) => areGood[index]),
      answers.filter((index) => !areGood[index]),
    ),
  );
  await job.each(pairs, onPair);
}

/** Only an answer that is accepted can be the chosen one, however it compares. */
function soundPicks(entries: ArrangedRecords, picks: PickedPair[]): Pair[] {
  const picked = new Set(picks.flatMap(({ better, worse }) => [better, worse]));
  const byKey = new Map<number, ArrangedRecord>();
  for (const [index, key] of entries.keys.entries())
    if (picked.has(key)) byKey.set(key, entries.at(index));
  const found = picks.flatMap((pair): Pair[] => {
    const better = byKey.get(pair.better);
    const worse = byKey.get(pair.worse);
    const isSound =
      better?.isGood && worse && [better, worse].every((each) => each.canPair && !each.exclusion);
    // A pick compares the models' own words, and so says nothing against a correction.
    if (!isSound || worse.isCorrected) return [];
    return better.promptDigest === worse.promptDigest ? [[better.index, worse.index]] : [];
  });
  return found.sort(([, one], [, other]) => one - other);
}

/** Gives each accepted answer its partners, and leaves out the records that are in no pair. */
export async function pairUp(
  entries: ArrangedRecords,
  picks: PickedPair[],
  job: Job,
): Promise<void> {
  const keyOf = ([, worse]: Pair): number => entries.keys[worse] as number;
  using partnersOf = new ScratchLists<number, number>();
  const arePaired = new Uint8Array(entries.keys.length);
  const note = (pair: Pair): void => {
    partnersOf.add(pair[0], keyOf(pair));
    for (const index of pair) arePaired[index] = 1;
  };
  await forEachPairByVerdict(entries, job, note);
  const picked = soundPicks(entries, picks);
  picked.forEach(note);

  const picksOf = Map.groupBy(picked, ([better]) => better);
  await job.each(partnersOf.all(), ([index, keys]) => {
    const beaten = picksOf.get(index)?.map(keyOf);
    entries.save({ ...entries.at(index), partners: [...new Set(keys)], beaten });
  });
  await job.each(entries.keys.keys(), (index) => {
    const entry = arePaired[index] ? undefined : entries.at(index);
    if (entry?.ownPairs === 0 && !entry.exclusion)
      entries.save({ ...entry, exclusion: reasonFor('no-partner') });
  });
}
