import { once } from 'node:events';
import { cpSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Engine, Job } from '../engine.ts';
import { Corpus } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';

const SAMPLE = join(import.meta.dirname, '../../../resources/sample');
const SECRET_TEXT = 'the ferry captain keeps a second ledger under the stairs';
const MARKING = { name: 'H', flag: 'author_only_leak', form: 'passage', knownTo: '' };
const onTwoCores = test.skipIf(availableParallelism() < 2);

const rowsOf = (count) =>
  jsonLines(
    Array.from({ length: count }, (_, at) => ({
      id: `row-${at}`,
      prompt: `Question ${at}`,
      completion: `I hear that ${SECRET_TEXT}.`,
    })),
  );

/** Holds the first thread back until the second is ready. `afterAnswers` runs once that has scanned several batches. */
async function scanOnBothThreads(corpus, keys, afterAnswers = () => {}) {
  let messages = 0;
  const started = once(process, 'worker').then(([worker]) =>
    worker.on('message', () => messages++),
  );
  const untilMessages = async (count) => {
    while (messages < count) await once(await started, 'message');
  };
  const steps = [() => untilMessages(1), () => untilMessages(4).then(afterAnswers)];
  const scanned = [];
  const onScanned = async (records) => {
    scanned.push(...records);
    await steps.shift()?.();
  };
  await corpus.run('scanRecords', { keys }, { onScanned });
  return scanned;
}

onTwoCores('the second thread finds and saves what the first does, in every kind', async () => {
  const corpus = new Corpus({
    'c.jsonl': jsonLines([{ id: 'key', prompt: 'Q', completion: `ghp_${'a1B2'.repeat(9)}` }]),
    'rows.jsonl': rowsOf(1100),
  });
  cpSync(SAMPLE, corpus.root, { recursive: true });
  await corpus.import();
  await corpus.run('markHidden', { ...MARKING, text: SECRET_TEXT });
  const rows = await corpus.run('listKeysToScan', { query: 'id:row-' });
  const others = await corpus.run('listKeysToScan', { query: '-id:row-' });
  // The first batch is the first thread's, and the next three are the second's.
  const keys = rows.toSpliced(100, 0, ...others);

  const onBoth = await scanOnBothThreads(corpus, keys);
  expect(onBoth.find(({ id }) => id === 'key').secrets).toHaveLength(1);
  expect(corpus.workspace.store.scans.countWaiting()).toBe(0);
  const withMatches = onBoth.filter(({ evidence }) => evidence?.hits.length > 0);
  expect(withMatches.length).toBeGreaterThan(rows.length);
  expect(await corpus.run('listKeysToScan', { query: 'has:evidence' })).toHaveLength(
    withMatches.length,
  );

  const onOne = [];
  const job = new Job({ giveWay: async () => {} });
  await corpus.run('scanRecords', { keys }, { job, onScanned: (each) => onOne.push(...each) });
  expect(onBoth).toEqual(onOne);
});

onTwoCores('a scan that another program has outdated is not saved as clean', async () => {
  const corpus = await Corpus.imported({ 'rows.jsonl': rowsOf(1100) });
  const keys = await corpus.run('listKeysToScan', { query: '' });
  await scanOnBothThreads(corpus, keys, async () => {
    using other = new Engine(corpus.workspacePath);
    await other.run('markHidden', { ...MARKING, text: SECRET_TEXT });
  });
  expect(await corpus.run('listKeysToScan', { query: 'has:evidence' })).toHaveLength(1100);
});
