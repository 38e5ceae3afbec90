// What an export of chat rows has to get right for the programs and services that read it.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetReadObjects } from 'hyparquet';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { accepting } from '../testing/conversations.ts';
import { runOnce } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';

const range = (count) => [...Array(count).keys()];
const asking = (prompt, index) => ({ id: `r${1000 + index}`, prompt, completion: 'So it is.' });
const answering = (completion, index) => ({ ...asking(`Question ${index}?`, index), completion });
const configOf = ({ read }) => parse(read('README.md').split('---\n')[1]).configs[0];

const exporting = (corpus, recipe) =>
  corpus.export({ ...corpus.run('suggestOrgan', { query: '' }), ...recipe });

test("the card's YAML, which keys the loader's cache, changes exactly when the data does", async () => {
  const corpus = await accepting(['One.', 'Two.'].map(answering));
  const first = configOf(await exporting(corpus));
  expect(configOf(await exporting(corpus))).toEqual(first);
  corpus.review('r1001', { status: 'rejected' });
  expect(configOf(await exporting(corpus))).not.toEqual(first);
});

describe('texts that are only a date', () => {
  test.each([
    ['every answer', ['2024-03-05', '2024-03-06T10:00:00Z'].map(answering), true],
    ["the last row's answer", ['Soon.', '2024-03-05'].map(answering), true],
    ['every id', [{ ...answering('Soon.', 0), id: '2024-03-05' }], true],
    [
      'a long stretch of answers',
      [{ ...asking('word '.repeat(250_000), 0), completion: '2024-03-05' }, answering('Soon.', 1)],
      true,
    ],
    ['one answer among others', ['2024-03-05', 'Soon.'].map(answering), false],
    ['no answer', ['On 2024-03-05.'].map(answering), false],
  ])('in %s', async (_name, rows, needsParquet) => {
    const result = await exporting(await accepting(rows));
    const [{ path }] = configOf(result).data_files;
    expect(path).toBe(needsParquet ? 'data/train-*.parquet' : 'data/train.jsonl');
    expect(result.summary.caveats.join().includes('Parquet')).toBe(needsParquet);
    expect(result.rows()).toHaveLength(rows.length);
    if (!needsParquet) return;
    const bytes = readFileSync(join(result.folder, path.replace('*', '00000')));
    expect(await parquetReadObjects({ file: new Uint8Array(bytes).buffer })).toEqual(result.rows());
    expect(await runOnce('verifyPath', { path: result.folder })).toMatchObject([{ ok: true }]);
  });
});

test('an evaluation question is found inside a longer prompt, and its template is not', async () => {
  const system = 'Read the exercise twice and then give the number alone without any working';
  const question = (thing) =>
    `How many ${thing} fit into a ${thing} crate when each ${thing} layer holds nine ${thing}`;
  const workings = (thing) =>
    range(40)
      .map((step) => `${thing}${step}`)
      .join(' ');
  const items = ['pears', 'plums', 'figs', 'limes'].map((thing) => ({
    system,
    question: question(thing),
    answer: workings(thing),
  }));
  const around = (text) => `${workings('before')} ${text} ${workings('after')}`;
  const prompts = [question('plums').toUpperCase(), system, question('bricks')].map(around);
  const corpus = await accepting(prompts.map(asking));
  corpus.write({ '../eval.jsonl': jsonLines(items) });
  const paths = [corpus.path('../eval.jsonl')];
  const evaluationFiles = await corpus.run('chooseEvaluationFiles', { paths });
  const { leftOut } = await exporting(corpus, { evaluationFiles });
  expect(leftOut()).toEqual(['r1000 contaminated eval.jsonl:2']);
});

test('with no format named, pairs keep their rejected answers', async () => {
  const corpus = await accepting([{ prompt: 'Hot?', chosen: 'Yes.', rejected: 'No.' }]);
  expect((await exporting(corpus)).rows()).toMatchObject([
    { chosen: [{ content: 'Yes.' }], rejected: [{ content: 'No.' }] },
  ]);
});

test('the OpenAI formats say what the service would refuse', async () => {
  const caveatsOf = async (rows, format) =>
    (await exporting(await accepting(rows), { format })).summary.caveats;
  const answers = (count) => range(count).map((index) => answering('So it is.', index));
  expect(await caveatsOf(answers(10), 'openai')).toEqual([]);
  expect(await caveatsOf(answers(9), 'messages')).toEqual([]);
  expect(await caveatsOf(answers(9), 'openai')).toEqual([expect.stringContaining('has 9 rows')]);

  const turns = ['user', 'assistant', 'user'].map((role) => ({
    role,
    content: `From the ${role}.`,
  }));
  const pairs = [turns, 'Hot?'].map((prompt) => ({ prompt, chosen: 'Yes.', rejected: 'No.' }));
  expect(await caveatsOf(pairs, 'openai-preference')).toEqual([
    expect.stringContaining('For 1 row, the prompt has earlier turns'),
    expect.stringContaining('has 2 rows'),
  ]);
});
