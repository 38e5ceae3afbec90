// Keeps the model running on a thread of its own, for as long as it is being asked.
import { readFileSync } from 'node:fs';
import { WinnowError } from '#shared/errors.ts';
import { causeOf } from '../files/system-errors.ts';
import { SecondThread } from '../threads/share-work.ts';
import type { Task } from '../threads/task.ts';
import { type Model, noteFailure } from './model.ts';
import type { Vector, Wordings } from './vector.ts';

interface Batch {
  model: Model;
  sentences: Wordings[];
}

/** A model that fails must not end the thread, which another model can still use. */
type Result = { vectors: Vector[] } | { cause: string };

/** The thread holds some 300 MB, and takes a second or two to start again. */
const IDLE_MS = 5 * 60 * 1000;
const RUNTIME = 'ort-wasm-simd-threaded.wasm';

export const encodingSentences: Task<Uint8Array, Batch, Result> = {
  name: 'encode sentences',
  isWaitedFor: true,
  start:
    (runtime) =>
    async ({ model, sentences }) => {
      const { encode } = await import('./encoder.ts');
      return await encode(model, sentences, runtime).then(
        (vectors) => ({ vectors }),
        (error) => ({ cause: causeOf(error).replace(/\.$/, '') }),
      );
    },
};

/** The build puts the runtime beside the bundle. */
function readRuntime(): Uint8Array {
  const isBundled = import.meta.filename.endsWith('.js');
  const address = isBundled ? RUNTIME : import.meta.resolve(`onnxruntime-web/${RUNTIME}`);
  return readFileSync(new URL(address, import.meta.url));
}

let thread: SecondThread<Batch, Result> | undefined;
let idleTimer: NodeJS.Timeout | undefined;

function stopThread(): void {
  void thread?.[Symbol.asyncDispose]();
  thread = undefined;
}

async function send(batch: Batch): Promise<Result> {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(stopThread, IDLE_MS).unref();
  try {
    thread ??= new SecondThread(encodingSentences, readRuntime());
    thread.throwIfFailed();
    return await thread.send(batch);
  } catch (error) {
    stopThread();
    return { cause: causeOf(error).replace(/\.$/, '') };
  } finally {
    thread?.letProcessEndIfIdle();
  }
}

export async function embed(model: Model, sentences: Wordings[]): Promise<Vector[]> {
  const result = await send({ model, sentences });
  if ('vectors' in result) return result.vectors;
  noteFailure(model, result.cause);
  throw new WinnowError(
    'unavailable',
    `The model in "${model.folder}" cannot be run: ${result.cause}.`,
  );
}
