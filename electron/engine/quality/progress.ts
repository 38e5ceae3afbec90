// Decides whether a sample can carry a statement of quality, and counts what it has found so far.
import { WinnowError } from '#shared/errors.ts';
import type { SampleProgress } from '#shared/quality.ts';
import { countOf, quote } from '#shared/wording.ts';
import type { Job } from '../job.ts';
import type { Draw, StoredSample } from '../store/samples.ts';
import type { Store } from '../store/store.ts';
import { findingsOfDraw, type SampleFinding } from './findings.ts';

export function sampleNamed(store: Store, name: string): StoredSample {
  const sample = store.samples.named(name);
  if (sample) return sample;
  throw new WinnowError('not-found', `There is no sample ${quote(name)}.`);
}

/**
 * One seed always ranks the records alike. A second draw with it, once the faulty ones are left out
 * or mended, picks the very records that were seen to be sound, and is not random at all.
 */
async function skipsEarlierFault(
  store: Store,
  draw: Draw,
  findings: SampleFinding[],
  job: Job,
): Promise<boolean> {
  const drawn = new Set(findings.flatMap(({ key, judged }) => [key, judged]));
  const faulty = new Set(findings.filter(({ isFaulty }) => isFaulty).map(({ key }) => key));
  for (const earlier of store.samples.earlierWithSameSeed(draw)) {
    const theirs = await findingsOfDraw(store, earlier, job);
    // Records that went with their source may have come back under new keys, without the faulty ones.
    if (theirs.length < earlier.size) return true;
    if (!theirs.some(({ key, judged }) => drawn.has(key) || drawn.has(judged))) continue;
    if (theirs.some(({ key, isFaulty }) => isFaulty && !faulty.has(key))) return true;
  }
  return false;
}

async function obstacleOf(
  store: Store,
  { design, draw }: StoredSample,
  findings: SampleFinding[],
  job: Job,
): Promise<string | undefined> {
  const sample = `The sample ${quote(design.name)}`;
  if (draw.lastEntry === null)
    return `${sample} was drawn by an earlier version of Winnow, which did not keep the versions of its population. Draw a new one.`;
  if (design.strata.length > 1 && draw.size < draw.population)
    return `${sample} is stratified by ${quote(design.by ?? '')}, and the bound holds only for a simple random sample. Draw one without strata.`;
  if (findings.length < draw.size)
    return `${sample} has lost ${countOf(draw.size - findings.length, 'record')} with a source that was removed, so its faults cannot be counted. Draw a new one.`;
  const gone = findings.filter(({ key, isRead }) => !isRead && store.records.get(key).missing);
  if (gone.length > 0)
    return `${sample} is not fully read, and ${countOf(gone.length, 'unread record is', 'unread records are')} gone from the source files. Bring back what is gone, or draw a new sample.`;
  if (await skipsEarlierFault(store, draw, findings, job))
    return `${sample} has the seed of an earlier one, and may repeat its sound records without its faults, which is not random. Draw one with another seed.`;
  return undefined;
}

export async function progressOf(
  store: Store,
  sample: StoredSample,
  job: Job,
): Promise<SampleProgress> {
  const { population, size } = sample.draw;
  const findings = await findingsOfDraw(store, sample.draw, job);
  const read = findings.filter(({ isRead }) => isRead);
  return {
    population,
    size,
    read: read.length,
    faulty: read.filter(({ isFaulty }) => isFaulty).length,
    obstacle: await obstacleOf(store, sample, findings, job),
  };
}
