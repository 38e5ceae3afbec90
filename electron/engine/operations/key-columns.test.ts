import { expect, test } from 'vitest';
import { numberIn } from '#shared/query/compare.ts';
import { BY_ID, cellText } from '#shared/queue.ts';
import { Corpus } from '../testing/corpus.ts';

test.each([
  ['4,5', 4.5],
  [' -0,125', -0.125],
  ['1234,567', 1234.567],
  ['1.234,5', 1234.5],
  ['1\u00a0234,5', 1234.5],
  ['1,234.5', 1234.5],
  ['1,234,567', 1234567],
  ['1,5E-03', 0.0015],
  ['1,234', undefined],
  ['1,2,3', undefined],
  ['1, 2', undefined],
])('%s is the number %s', (text, number) => expect(numberIn(text)).toBe(number));

const RISING = [
  '-10',
  '-2,5',
  '0',
  '4,5',
  '007',
  '10',
  '9007199254740992',
  '9007199254740993',
  '1,234',
  'a',
  'B',
];

async function withScores() {
  const scores = ['', ...RISING.toReversed(), ''];
  const lines = scores.map((score, n) => `r${n};Ask ${n};Say ${n};${score}\n`);
  const corpus = new Corpus({ 'rows.csv': `ID;Prompt;Response;Score\n${lines.join('')}` });
  await corpus.import('rows.csv');
  return corpus;
}

async function scoresIn(corpus, query, descending, from = undefined) {
  const sort = { column: '$.Score', descending };
  const request = { selection: { kind: 'chat', query }, sort, limit: 2, paths: ['$.Score'], from };
  const rows = await corpus.run('listRecords', request);
  if (rows.length === 0) return [];
  const rest = await scoresIn(corpus, query, descending, rows.at(-1).cursor);
  return [...rows.map(({ values }) => cellText(values['$.Score'])), ...rest];
}

test('a key sorts as numbers, then texts, with the empty ones last in both directions', async () => {
  const corpus = await withScores();
  expect(await scoresIn(corpus, '', false)).toEqual([...RISING, '', '']);
  expect(await scoresIn(corpus, '', true)).toEqual([...RISING.toReversed(), '', '']);
  expect(await scoresIn(corpus, '$.score:4,6..1000', false)).toEqual(['007', '10']);
  await corpus.edit('r0', (text) => text.replace(/"Score": ?""/, '"Score": "8"'));
  expect(await scoresIn(corpus, '$.Score:4,6..1000', true)).toEqual(['10', '8', '007']);
});

test('a number that can be read in two ways is named when it is compared or sorted', async () => {
  const corpus = await withScores();
  const warnings = (query, sort) =>
    corpus.run('findUnclearNumbers', { selection: { query }, sort });
  const named = [expect.stringMatching(/^\$\.Score .* "1,234", which may mean 1234 or 1\.234/)];
  expect(await warnings('$.Score:>5', BY_ID)).toEqual(named);
  expect(await warnings('', { column: '$.Score', descending: false })).toEqual(named);
  expect(await warnings('$.Score:a', BY_ID)).toEqual([]);
});
