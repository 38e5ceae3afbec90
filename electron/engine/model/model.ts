// Which model the user has chosen on this machine, and whether its files are still sound.
import { readFileSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { z } from 'zod';
import { WinnowError } from '#shared/errors.ts';
import { DEFAULT_MODEL, type ModelInfo } from '#shared/model.ts';
import { listOf } from '#shared/wording.ts';
import { saveFile } from '../files/atomic.ts';
import { fingerprint, hashFile, sha256Of } from '../files/digests.ts';
import { statIfPresent } from '../files/paths.ts';
import { causeOf, unavailable } from '../files/system-errors.ts';
import type { Job } from '../job.ts';
import { dataFolder } from '../locations.ts';

const TOKENIZER = ['tokenizer.json'];
const WEIGHTS = [
  'onnx/model_quantized.onnx',
  'model_quantized.onnx',
  'onnx/model.onnx',
  'model.onnx',
];
/** WebAssembly has 4 GB of memory, and loading takes several copies of the weights. */
const MAX_BYTES = 1_000_000_000;

const modelFile = z.object({ path: z.string(), sha256: z.string(), fingerprint: z.string() });
const modelSchema = z.object({
  name: z.string(),
  folder: z.string(),
  /** It is made from the hashes of the files, so results are never taken for another model's. */
  id: z.string(),
  tokenizer: modelFile,
  weights: modelFile,
});
export type ModelFile = z.infer<typeof modelFile>;
export type Model = z.infer<typeof modelSchema>;

/** It has the model only where that can be used. */
export interface ModelChoice extends ModelInfo {
  model?: Model;
}

const choiceFile = (): string => join(dataFolder(), 'model.json');

/** These are the hashes of files that were touched since they were chosen, by their fingerprints. */
const laterHashes = new Map<string, string>();
/** These say why a model with sound files failed to run, by its id. */
const failures = new Map<string, string>();

function problemWith(file: ModelFile): string | undefined {
  try {
    const now = fingerprint(file.path);
    if (now === file.fingerprint) return undefined;
    const sha256 = laterHashes.get(now) ?? sha256Of(readFileSync(file.path));
    laterHashes.set(now, sha256);
    return sha256 === file.sha256 ? undefined : `"${file.path}" has changed since it was chosen`;
  } catch (error) {
    return `"${file.path}" cannot be read: ${causeOf(error)}`;
  }
}

/** It is read each time, since the command line may choose another while a window is open. */
export function chosenModel(): ModelChoice | undefined {
  if (!statIfPresent(choiceFile())) return undefined;
  let model: Model;
  try {
    model = modelSchema.parse(JSON.parse(readFileSync(choiceFile(), 'utf8')));
  } catch {
    return { name: 'unknown', folder: dataFolder(), problem: `"${choiceFile()}" cannot be read` };
  }
  const { name, folder, id, tokenizer, weights } = model;
  const problem = problemWith(tokenizer) ?? problemWith(weights) ?? failures.get(id);
  return problem === undefined ? { name, folder, model } : { name, folder, problem };
}

/** From now on this process counts the model as damaged, until it is chosen again. */
export function noteFailure({ id }: Model, cause: string): void {
  failures.set(id, cause);
}

async function findFile(folder: string, names: string[], job: Job): Promise<ModelFile> {
  const path = names.map((name) => join(folder, name)).find((each) => statIfPresent(each));
  if (path === undefined)
    throw new WinnowError(
      'refused',
      `"${folder}" holds no model that Winnow can run: it has no ${listOf(names, 'or')}.`,
    );
  if (Number(statIfPresent(path)?.size) > MAX_BYTES)
    throw new WinnowError('refused', `"${path}" is larger than the limit of 1 GB.`);
  try {
    return { path, fingerprint: fingerprint(path), sha256: await hashFile(path, job) };
  } catch (error) {
    throw unavailable(`"${path}" cannot be read`, error);
  }
}

export async function modelIn(folder: string, job: Job): Promise<Model> {
  const weights = await findFile(folder, WEIGHTS, job);
  const tokenizer = await findFile(folder, TOKENIZER, job);
  const hashes = [tokenizer.sha256, weights.sha256];
  const isDefault = DEFAULT_MODEL.files.every(({ sha256 }) => hashes.includes(sha256));
  const name = isDefault ? DEFAULT_MODEL.name : basename(folder);
  return { name, folder, id: sha256Of(hashes.join()), tokenizer, weights };
}

export async function saveChoice(model: Model): Promise<void> {
  await saveFile(choiceFile(), `${JSON.stringify(model, null, 2)}\n`);
  failures.delete(model.id);
}

/** The model's files stay, so that choosing it again needs no download. */
export function dropChoice(): void {
  rmSync(choiceFile(), { force: true });
}
