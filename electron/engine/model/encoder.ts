// Runs a sentence model. Only the second thread loads this file, and with it the libraries.
import { readFileSync } from 'node:fs';
import { Tokenizer } from '@huggingface/tokenizers';
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import { sha256Of } from '../files/digests.ts';
import type { Model, ModelFile } from './model.ts';
import { addTo, toUnit, toVector, type Vector, type Wordings } from './vector.ts';

/** Sentence models are trained on no more, and time grows with the square of it. */
const MAX_TOKENS = 128;
/** This many hold more than `MAX_TOKENS`, so the rest need not be cut into tokens. */
const MAX_CHARACTERS = 2000;

interface Loaded {
  id: string;
  tokenizer: Tokenizer;
  session: InferenceSession;
}

let loaded: Loaded | undefined;

function readChecked({ path, sha256 }: ModelFile): Buffer {
  const bytes = readFileSync(path);
  if (sha256Of(bytes) !== sha256) throw new Error(`"${path}" has changed since it was chosen`);
  return bytes;
}

async function load(model: Model, runtime: Uint8Array): Promise<Loaded> {
  await loaded?.session.release();
  loaded = undefined;
  env.logLevel = 'fatal';
  env.wasm.numThreads = 1;
  env.wasm.wasmBinary = runtime;
  const tokenizer = new Tokenizer(JSON.parse(readChecked(model.tokenizer).toString()), {});
  const session = await InferenceSession.create(readChecked(model.weights), {
    logSeverityLevel: 4,
  });
  return { id: model.id, tokenizer, session };
}

function tokensOf(text: string, tokenizer: Tokenizer): number[] {
  const { ids } = tokenizer.encode(text.slice(0, MAX_CHARACTERS).toWellFormed());
  // The last token is the one that closes a text.
  return ids.length > MAX_TOKENS ? [...ids.slice(0, MAX_TOKENS - 1), ...ids.slice(-1)] : ids;
}

/** Each text runs alone. In a batch, a quantized model's result for one depends on the others. */
async function meanOfTokens(text: string, { tokenizer, session }: Loaded): Promise<Float32Array> {
  const ids = tokensOf(text, tokenizer);
  const inputs: Record<string, number[]> = {
    input_ids: ids,
    attention_mask: ids.map(() => 1),
    token_type_ids: ids.map(() => 0),
  };
  const feeds = Object.entries(inputs)
    .filter(([name]) => session.inputNames.includes(name))
    .map(([name, row]) => [
      name,
      new Tensor('int64', BigInt64Array.from(row, BigInt), [1, row.length]),
    ]);
  const [output] = Object.values(await session.run(Object.fromEntries(feeds)));
  const [, tokens, width] = output?.dims ?? [];
  if (!(output?.data instanceof Float32Array) || tokens !== ids.length || !width)
    throw new Error('it does not give a vector for each token');
  const sum = new Float32Array(width);
  for (let token = 0; token < tokens; token += 1)
    addTo(sum, output.data.subarray(token * width, (token + 1) * width));
  return toUnit(sum);
}

export async function encode(
  model: Model,
  sentences: Wordings[],
  runtime: Uint8Array,
): Promise<Vector[]> {
  if (loaded?.id !== model.id) loaded = await load(model, runtime);
  const vectors: Vector[] = [];
  for (const [first, ...others] of sentences) {
    const sum = await meanOfTokens(first, loaded);
    for (const other of others) addTo(sum, await meanOfTokens(other, loaded));
    vectors.push(toVector(sum));
  }
  return vectors;
}
