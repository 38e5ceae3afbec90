// Downloads a model. This is the only code in Winnow that makes a request, and it reads no workspace.
import { createHash } from 'node:crypto';
import { mkdir, open, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import { bytesOf, type PinnedModel } from '#shared/model.ts';
import { hashFile } from '../files/digests.ts';
import { createFolder } from '../files/new-folder.ts';
import { causeOf } from '../files/system-errors.ts';
import type { Job } from '../job.ts';
import { dataFolder } from '../locations.ts';

type PinnedFile = PinnedModel['files'][number];

/** Hugging Face's own tools take a mirror from the same variable. */
const hub = (): string => (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');

function fail(address: string, cause: string): never {
  throw new WinnowError(
    'unavailable',
    `The model cannot be downloaded from ${address}: ${cause}. Nothing was kept.`,
  );
}

async function* chunksAt(address: string, job: Job): AsyncGenerator<Uint8Array> {
  try {
    const { ok, status, body } = await fetch(address, { signal: job.signal });
    if (!ok || !body) throw new Error(`the server answered with status ${status}`);
    yield* body;
  } catch (error) {
    job.report();
    // `fetch` says only that it failed, and keeps the reason in `cause`.
    fail(address, causeOf((error instanceof Error && error.cause) || error));
  }
}

async function downloadFile(
  { name, revision }: PinnedModel,
  file: PinnedFile,
  folder: string,
  job: Job,
  onBytes: (count: number) => void,
): Promise<void> {
  const address = `${hub()}/${name}/resolve/${revision}/${file.path}`;
  const path = join(folder, file.path);
  await mkdir(dirname(path), { recursive: true });
  await using handle = await open(path, 'wx');
  const hash = createHash('sha256');
  let received = 0;
  for await (const chunk of chunksAt(address, job)) {
    received += chunk.length;
    if (received > file.bytes) fail(address, 'the file is larger than it should be');
    hash.update(chunk);
    await handle.writeFile(chunk);
    onBytes(chunk.length);
  }
  if (hash.digest('hex') !== file.sha256) fail(address, 'the file does not have the expected hash');
  await handle.sync();
}

async function isComplete({ files }: PinnedModel, folder: string): Promise<boolean> {
  for (const { path, sha256 } of files)
    if ((await hashFile(join(folder, path)).catch(() => '')) !== sha256) return false;
  return true;
}

/** Gives the folder that holds the model. Where that is sound already, no request is made. */
export async function downloadModel(pinned: PinnedModel, job: Job): Promise<string> {
  const folder = join(dataFolder(), 'models', pinned.name.replace('/', '--'));
  if (await isComplete(pinned, folder)) return folder;
  await rm(folder, { recursive: true, force: true });
  const progress = { label: 'Downloading the model', done: 0, total: bytesOf(pinned) };
  await createFolder(folder, async (staging) => {
    for (const file of pinned.files)
      await downloadFile(pinned, file, staging, job, (count) => {
        progress.done += count;
        job.report(progress);
      });
  });
  return folder;
}
