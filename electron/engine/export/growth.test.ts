// Where many rows have something in common, an export reads no more for each than where few have.
import { availableParallelism } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Connection } from '../store/connection.ts';
import { accepting } from '../testing/conversations.ts';
import { withTextsReadAhead } from './read-ahead.ts';

async function rowsReadBy(work) {
  const spies = ['get', 'all', 'column'].map((name) => vi.spyOn(Connection.prototype, name));
  onTestFinished(() => vi.restoreAllMocks());
  await work();
  const count = spies.flatMap(({ mock }) => mock.results).flatMap(({ value }) => value).length;
  vi.restoreAllMocks();
  return count;
}

const pair = (chosen, rejected) => ({ prompt: 'Which one?', chosen, rejected });

test.each([
  ['copies of one row', 'prompt-completion', () => ({ prompt: 'Is it so?', completion: 'Yes.' })],
  [
    'opposite pairs',
    'preference',
    (_, n) => (n % 2 ? pair('This.', 'That.') : pair('That.', 'This.')),
  ],
])('four times the %s take at most four times the reading', async (_name, format, makeRow) => {
  const readFor = async (length) => {
    const corpus = await accepting(Array.from({ length }, makeRow));
    return await rowsReadBy(() => corpus.exportAs(format));
  };
  expect(await readFor(80)).toBeLessThan(4 * (await readFor(20)));
});

test.skipIf(availableParallelism() < 2)(
  'reading ahead gives every key once and in order, and a text only under its own hash',
  async () => {
    const corpus = await accepting([{ prompt: 'Is it so?', completion: 'Yes.' }]);
    const { records, revisions } = corpus.workspace.store;
    const { key, revision, hash } = records.get(corpus.target('rows.jsonl:1').key);
    // The other keys are of no record, as when a source is removed during an export.
    const all = Array.from({ length: 300_050 }, (_, at) => (at % 100 === 0 ? key : -at));
    const given = [];
    const texts = new Map();
    for await (const batch of withTextsReadAhead(corpus.workspacePath, all)) {
      given.push(...batch.keys);
      for (const [name, text] of batch.texts) texts.set(name, text);
      if (texts.size === 0) await setTimeout(10);
    }
    expect(given.join()).toBe(all.join());
    expect([...texts]).toEqual([[hash, revisions.text(key, revision)]]);
  },
  60_000,
);
