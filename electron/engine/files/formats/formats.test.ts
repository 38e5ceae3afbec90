import { expect, onTestFinished, test } from 'vitest';
import { MAX_RECORD_BYTES } from '../../limits.ts';
import { Corpus } from '../../testing/corpus.ts';
import { capture } from '../../testing/fixtures.ts';
import { TEXT_FORMATS } from './index.ts';

const ROWS = 'experiments/rows.b64';
const packed = (rows) => `B64 ${Buffer.from(JSON.stringify(rows)).toString('base64')}`;

test('a format that is only read is imported, held to the size limit, and never written', async () => {
  TEXT_FORMATS.unshift({
    extensions: [],
    claims: ({ head }) => head.startsWith('B64 '),
    async *read(text) {
      const whole = (await Array.fromAsync(text)).join('');
      const rows = JSON.parse(Buffer.from(whole.slice(4), 'base64'));
      for (const [index, row] of rows.entries())
        yield { text: JSON.stringify(row), position: index + 1, origin: { line: 1, column: 1 } };
    },
  });
  onTestFinished(() => TEXT_FORMATS.shift());
  const content = packed([capture('a'), 'x'.repeat(MAX_RECORD_BYTES)]);
  const corpus = new Corpus({ [ROWS]: content });

  expect((await corpus.import(ROWS, { root: corpus.root })).findings).toMatchObject([
    { rule: 'limit' },
  ]);
  await corpus.review('a', { status: 'rejected' });
  expect(corpus.value('a').review_status).toBe('rejected');
  expect(await corpus.writeBack()).toMatchObject({ written: 0, conflicts: 0 });
  expect(corpus.read(ROWS) === content).toBe(true);
});
