// A large export gets its long texts from a second thread. That must change nothing.

import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Job } from '../job.ts';
import { Revisions } from '../store/revisions.ts';
import { accepting, holding } from '../testing/conversations.ts';
import { Corpus, failureOf, inDatabase } from '../testing/corpus.ts';
import { capture } from '../testing/fixtures.ts';
import { onSecondThread } from '../threads/share-work.ts';
import {
  BATCH,
  eachWithTextAtHand,
  gainsBySecondThread,
  SECOND_THREAD_FROM,
  SECOND_THREAD_UP_TO,
} from './texts-at-hand.ts';
import { unpackingTexts } from './unpacking.ts';

const COUNT = 1250;
const TOO_LONG_AT = 640;
const label = 'Checking records';

const rowsOf = (length) =>
  Array.from({ length: COUNT }, (_, n) => ({
    prompt: `What comes after ${n}?`,
    completion: `It is ${n + 1}, 語.`,
    padding: 'x'.repeat(n === TOO_LONG_AT ? BATCH.bytes : length),
  }));
const longRows = () => accepting(rowsOf(SECOND_THREAD_FROM.textLength));
const keysOf = ({ workspace }) =>
  workspace.store.lists.keys({ sql: "kind = 'chat'", parameters: [] });

function useSecondThreadFrom(records) {
  const usual = { ...SECOND_THREAD_FROM };
  SECOND_THREAD_FROM.records = records;
  onTestFinished(() => Object.assign(SECOND_THREAD_FROM, usual));
}

test('the thread gives the revision that was asked for, or nothing', async () => {
  const corpus = await Corpus.holding([capture('a'), capture('b')]);
  await corpus.review('a', { status: 'rejected' });
  const { key } = corpus.keyOf('a');
  const [first, second] = [1, 2].map((n) => corpus.workspace.store.revisions.get(key, n));
  expect(second.text).not.toBe(first.text);
  const places = [
    [key, 1, first.hash],
    undefined,
    [key, 3, second.hash],
    // Another program may restore a backup while an export reads its snapshot.
    [key, 2, first.hash],
    [key, 2, second.hash],
  ];

  const room = new SharedArrayBuffer(BATCH.bytes);
  const spans = await onSecondThread(unpackingTexts, corpus.workspacePath, { places, room });
  const texts = spans.map((span) => span && Buffer.from(room, ...span).toString());
  expect(texts).toEqual([first.text, undefined, undefined, undefined, second.text]);
});

test('each record has its own text, however far ahead the thread gets', async () => {
  const corpus = await longRows();
  const { store } = corpus.workspace;
  const keys = keysOf(corpus);
  const textOf = ({ key, revision }) => store.revisions.text(key, revision);
  const expected = keys.map((key) => textOf(store.records.get(key)));
  const atHand = vi.spyOn(Revisions.prototype, 'withTextAtHand');
  onTestFinished(() => atHand.mockRestore());

  const texts = [];
  const job = {
    get isDue() {
      return texts.length % BATCH.records === 0;
    },
    yieldAndReport: () => delay(30),
  };
  await eachWithTextAtHand(store, keys, { job, label }, (record) => texts.push(textOf(record)));
  expect(texts).toEqual(expected);
  // The first four batches are read without it, and so is the rest of the one that a text overfills.
  const unpacked = atHand.mock.calls.filter(([, , utf8]) => utf8);
  expect(unpacked.length).toBe(COUNT - 400 - 60);
});

test('cancelling ends the thread', async () => {
  const corpus = await longRows();
  const keys = keysOf(corpus);
  const controller = new AbortController();
  const job = new Job({ signal: controller.signal });
  Object.defineProperty(job, 'isDue', { value: true });
  const started = once(process, 'worker');
  const run = () =>
    eachWithTextAtHand(corpus.workspace.store, keys, { job, label }, ({ key }) => {
      if (key === keys[500]) controller.abort();
    });
  expect(await failureOf(run)).toMatchObject({ code: 'cancelled' });
  const [worker] = await started;
  expect(worker.threadId).toBe(-1);
});

describe.skipIf(availableParallelism() < 2)('an export', () => {
  test('starts the thread only for many long texts with a verdict', async () => {
    const gains = (corpus) => gainsBySecondThread(corpus.workspace.store, keysOf(corpus));
    const corpus = await holding(rowsOf(SECOND_THREAD_FROM.textLength));
    useSecondThreadFrom(COUNT);
    expect(gains(corpus)).toBe(false);
    await corpus.acceptAll({ includesSignals: true });
    expect(gains(corpus)).toBe(true);
    expect(gains(await accepting(rowsOf(100)))).toBe(false);
    SECOND_THREAD_FROM.records = COUNT + 1;
    expect(gains(corpus)).toBe(false);
  });

  test('does without the thread where its rows need the memory', async () => {
    const corpus = await longRows();
    useSecondThreadFrom(1);
    const usual = { ...SECOND_THREAD_UP_TO };
    onTestFinished(() => Object.assign(SECOND_THREAD_UP_TO, usual));
    const gainsUpTo = (records) => {
      SECOND_THREAD_UP_TO.records = records;
      return gainsBySecondThread(corpus.workspace.store, keysOf(corpus));
    };
    expect([COUNT, COUNT - 1].map(gainsUpTo)).toEqual([true, false]);
  });

  test('has the same files with the thread as without it', async () => {
    const corpus = await longRows();
    await corpus.review('rows.jsonl:500', { status: 'rejected' });
    const exportTo = (name) => corpus.exportAs('prompt-completion', {}, name);
    const alone = await exportTo('alone');
    useSecondThreadFrom(COUNT);
    const started = once(process, 'worker');
    const shared = await exportTo('shared');
    await started;
    expect(shared.summary.rows).toBe(COUNT - 1);
    // The manifest has the hash of every other file.
    expect(shared.read('manifest.json')).toBe(alone.read('manifest.json'));
  });

  test('stops at a missing text, with the usual advice', async () => {
    const corpus = await longRows();
    await corpus.exportAs('prompt-completion');
    useSecondThreadFrom(COUNT);
    const { key } = corpus.keyOf(`rows.jsonl:${COUNT}`);
    const block = `SELECT substr(body, 2, 12) FROM revisions WHERE record_key = ${key}`;
    inDatabase(corpus, `DELETE FROM text_blocks WHERE digest IN (${block})`);
    await expect(corpus.exportAs('prompt-completion')).rejects.toThrow('Run "winnow doctor"');
  });
});
