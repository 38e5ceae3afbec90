// Where many rows have something in common, an export reads no more for each than where few have.
import { expect, onTestFinished, test, vi } from 'vitest';
import { Connection } from '../store/connection.ts';
import { accepting } from '../testing/conversations.ts';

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
