import { existsSync } from 'node:fs';
import { cp, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { app } from 'electron';
import { dataFolder } from '#engine/locations.ts';
import { SAMPLE_IDS, SAMPLES, type SampleId } from '#shared/samples.ts';

const corpusOf = (sample: SampleId): string => join(dataFolder(), SAMPLES[sample].name);
const workspaceOf = (sample: SampleId): string => `${corpusOf(sample)}.winnow`;

export function sampleInWorkspace(path: string): SampleId | undefined {
  return SAMPLE_IDS.find((sample) => workspaceOf(sample) === path);
}

/** Gives the user's own copy of a sample, made on first use. Work in it is kept. */
export async function sampleCopy(sample: SampleId): Promise<{ workspace: string; corpus: string }> {
  const corpus = corpusOf(sample);
  if (!existsSync(corpus)) {
    const resources = app.isPackaged ? process.resourcesPath : join(app.getAppPath(), 'resources');
    const partial = `${corpus}.partial`;
    await rm(partial, { recursive: true, force: true });
    for (const folder of SAMPLES[sample].folders)
      await cp(join(resources, 'sample', folder), join(partial, folder), { recursive: true });
    await rename(partial, corpus);
  }
  return { workspace: workspaceOf(sample), corpus };
}
