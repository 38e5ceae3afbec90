import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import Sqlite from 'better-sqlite3';
import { expect, test } from 'vitest';
import { WinnowError } from '#shared/errors.ts';
import { preparingRows } from '../operations/import/prepared-rows.ts';
import { checkingCopies } from '../store/restore.ts';
import { Corpus, scratchFolder } from '../testing/corpus.ts';
import { capture } from '../testing/fixtures.ts';
import { onSecondThread, shareWork } from './share-work.ts';

const hasOneCore = availableParallelism() < 2;

async function* endlessly(batch) {
  for (;;) yield await delay(10, batch);
}

const shareEndlessly = (task, setting, batch) =>
  Array.fromAsync(shareWork(task, setting, endlessly(batch), () => 'done here'));

test.skipIf(hasOneCore)('a thread that cannot start ends the work, and says why', async () => {
  await expect(shareEndlessly({ name: 'unknown' }, null, '')).rejects.toMatchObject({
    failure: {
      code: 'unavailable',
      message: expect.stringMatching(/^A second thread cannot be started: There is no task/),
    },
  });
});

test('a thread that dies without an error is reported', async () => {
  process.once('worker', (worker) => worker.once('message', () => worker.terminate()));
  // This task uses no SQLite, inside which a thread must not be terminated.
  const task = { name: 'validate files' };
  const files = Array(100_000).fill({ root: scratchFolder(), path: 'a.json', reached: 'named' });
  await expect(onSecondThread(task, { kindFiles: [] }, files)).rejects.toThrow(
    'The second thread failed: it ended with exit code 1.',
  );
});

test.skipIf(hasOneCore)("a task's error keeps its message and its system code", async () => {
  const missing = join(scratchFolder(), 'missing.winnow');
  await expect(shareEndlessly(checkingCopies, null, missing)).rejects.toSatisfy(
    (error) =>
      error instanceof Error &&
      error.code === 'SQLITE_CANTOPEN' &&
      error.message === 'unable to open database file',
  );
});

test("a task's WinnowError stays one", async () => {
  const corpus = await Corpus.imported({ 'a.json': capture('a') });
  const origin = {
    workspace: corpus.workspacePath,
    root: corpus.run('listRoots')[0],
    path: 'b.jsonl',
  };
  new Sqlite(corpus.workspacePath).exec('UPDATE records SET revision = 9').close();
  const rows = [JSON.stringify(capture('b'))];
  const error = await onSecondThread(preparingRows, origin, rows).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(WinnowError);
  expect(error.failure).toMatchObject({
    code: 'not-found',
    message: 'This record has no revision 9.',
  });
});
