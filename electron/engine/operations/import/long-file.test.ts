// From its 300th row on, a file is prepared ahead and on two threads. That must change nothing.

import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Corpus } from '../../testing/corpus.ts';
import { capture, PACKET_PATH, packet } from '../../testing/fixtures.ts';
import { onSecondThread, shareWork } from '../../threads/share-work.ts';
import { BatchValidator, validatingFiles } from '../validate-batch.ts';
import { ONE_THREAD_FROM_LENGTH } from './look-ahead.ts';
import { prepareRows, preparingRows } from './prepared-rows.ts';

const LATE_PACKET = 'examples/late.json';
const ODD = [
  (n) => JSON.stringify(capture(`r${n}`)).slice(0, 200),
  (n) => JSON.stringify(capture(`r${n}`, { '/review_status': 'Draft ' })),
  (n) => JSON.stringify(capture(`r${n}`, { '/packet_ref': 'examples/gone.json' })),
  (n) => JSON.stringify(capture(`r${n}`, { '/leakage_audit/author_only_leak': true })),
  (n) => JSON.stringify({ prompt: `Question ${n}`, completion: '' }),
];
/** Later rows refer to a packet that no earlier one has brought in. */
const usual = (n) => {
  const path = n < 500 ? PACKET_PATH : LATE_PACKET;
  return JSON.stringify(
    capture(`r${n}`, { '/packet_ref': path, '/isolation/visible_input_ref': path }),
  );
};
const ROWS = Array.from({ length: 900 }, (_, n) => `${(ODD[n % 53] ?? usual)(n)}\n`);
const LINKED = { [LATE_PACKET]: packet({ '/packet_id': 'late' }) };

function stored({ workspace: { store } }) {
  const summaries = store.lists.keys({ sql: '1', parameters: [] }).map((key) => {
    const { hash, kind, status, errors, warnings, flags } = store.records.get(key);
    return JSON.stringify({ hash, kind, status, errors, warnings, flags });
  });
  return summaries.sort();
}

test('one long file gives the records that its rows give in short files', async () => {
  const parts = [0, 1, 2, 3].map((n) => [
    `experiments/${n}.jsonl`,
    ROWS.slice(n * 225, n * 225 + 225).join(''),
  ]);
  const short = await Corpus.imported({ ...LINKED, ...Object.fromEntries(parts) });
  const long = new Corpus({ ...LINKED, 'experiments/all.jsonl': ROWS.join('') });
  expect((await long.import('experiments/all.jsonl')).added).toBeGreaterThan(850);
  await long.import();
  expect(stored(long)).toEqual(stored(short));
  for (const query of ['rule:ref-exists', 'rule:schema', 'rule:syntax', 'has:flag', 'rocks'])
    expect(long.ids(query).length, query).toBe(short.ids(query).length || 'some');
  expect(await long.import()).toMatchObject({ added: 0, updated: 0, conflicts: 0 });
});

test('a long file of very long rows is imported whole, and on one thread', async () => {
  const padding = ' '.repeat(ONE_THREAD_FROM_LENGTH);
  const row = (n) => `{"prompt":"Question ${n}",${padding}"completion":"Answer ${n}"}\n`;
  const corpus = new Corpus({ 'c.jsonl': Array.from({ length: 303 }, (_, n) => row(n)).join('') });
  const onStart = vi.fn();
  process.on('worker', onStart);
  onTestFinished(() => void process.off('worker', onStart));
  expect(await corpus.import('c.jsonl')).toMatchObject({ added: 303, unreadable: 0 });
  expect(onStart).not.toHaveBeenCalled();
});

test.skipIf(availableParallelism() < 2)(
  'the second thread takes batches, and results keep their order',
  async () => {
    const corpus = new Corpus({ 'a.json': capture('a'), 'b.json': '{' });
    const batches = ['a.json', 'b.json'].map((path) => [
      { root: corpus.root, path, reached: 'named' },
    ]);
    const { check } = new BatchValidator({ kindFiles: [] });
    const expected = [await check(batches[0]), await check(batches[1])];
    let [handedOut, doneHere] = [0, 0];
    async function* untilShared() {
      for (; handedOut - doneHere < 6; await delay(10)) yield batches[handedOut++ % 2];
    }
    const here = (batch) => {
      doneHere += 1;
      return check(batch);
    };
    const results = await Array.fromAsync(
      shareWork(validatingFiles, { kindFiles: [] }, untilShared(), here),
    );
    expect(results).toEqual(Array.from({ length: handedOut }, (_, n) => expected[n % 2]));
  },
);

test('the second thread can be stopped at any moment of its start', async () => {
  const corpus = await Corpus.imported({});
  const origin = {
    workspace: corpus.workspacePath,
    root: corpus.run('listRoots')[0],
    path: 'a.jsonl',
  };
  async function* after(milliseconds) {
    yield await delay(milliseconds, []);
  }
  const here = () => ({ rows: [] });
  for (const milliseconds of [0, 300, 600, 900])
    expect(
      await Array.fromAsync(shareWork(preparingRows, origin, after(milliseconds), here)),
    ).toMatchObject([{ rows: [] }]);
});

test('the second thread prepares rows as the first does', async () => {
  const corpus = await Corpus.imported(LINKED);
  const origin = {
    workspace: corpus.workspacePath,
    root: corpus.run('listRoots')[0],
    path: 'a.jsonl',
  };
  const rows = ROWS.slice(0, 10).map((row) => row.trim());
  expect(await onSecondThread(preparingRows, origin, rows)).toEqual(
    structuredClone(prepareRows(corpus.workspace.store, origin, rows)),
  );
});

test('heavy batches are not read far ahead', async () => {
  let handedOut = 0;
  function* heavy() {
    for (; handedOut < 20; handedOut += 1) yield [];
  }
  const task = { ...validatingFiles, weigh: () => 30, maxWaiting: undefined };
  let taken = 0;
  for await (const _ of shareWork(task, { kindFiles: [] }, heavy(), () => ({})))
    expect(handedOut - taken++).toBeLessThan(2);
  expect(taken).toBe(20);
});
