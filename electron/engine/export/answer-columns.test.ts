// Answers are columns of the list, of the report and, on request, of the export.

import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { cellText } from '#shared/queue.ts';
import { Corpus, failureOf } from '../testing/corpus.ts';
import {
  answering,
  FAULTS,
  QUALITY,
  rubricFile,
  TONE,
  takeAnswers,
  withRubric,
} from '../testing/rubrics.ts';

const ERRORS = { id: 'errors', type: 'span', options: ['wrong'] };
const TO_TEN = { ...QUALITY, max: 10 };

async function answeredCorpus() {
  const corpus = await Corpus.imported(withRubric([TO_TEN, TONE, FAULTS]));
  corpus.review(
    'a',
    answering({ quality: 10, tone: 'rude', faults: 'wrong,long' }, { status: 'accepted' }),
  );
  corpus.review(
    'b',
    answering({ quality: 9, tone: 'warm', faults: 'none' }, { status: 'accepted' }),
  );
  corpus.review('b', answering({ tone: 'flat' }), { author: 'reviewer-b' });
  return corpus;
}

test('a list sorts by the resolved answer as it is now, and hides it from a blind reviewer', async () => {
  const corpus = await answeredCorpus();
  const cells = async (column, caller = {}) => {
    const request = {
      selection: { kind: 'chat', query: '' },
      sort: { column, descending: false },
      paths: [column],
      limit: 9,
    };
    const rows = await corpus.run('listRecords', request, caller);
    return rows.map(({ id, values }) => `${id} ${cellText(values[column])}`.trim());
  };
  expect(await cells('q.quality')).toEqual(['b 9', 'a 10', 'c']);
  expect(await cells('q.tone')).toEqual(['a rude', 'b No majority', 'c']);
  corpus.review('c', answering({ quality: 1 }));
  expect(await cells('q.quality')).toEqual(['c 1', 'b 9', 'a 10']);
  corpus.run('setTeamOptions', { isBlind: true });
  expect(await cells('q.quality', { author: 'reviewer-c' })).toEqual(['c', 'b', 'a']);
  corpus.write({ 'support.rubric.json': rubricFile([QUALITY]) });
  await corpus.import();
  expect(await cells('q.quality')).toEqual(['a', 'b', 'c']);
});

test('an export carries typed answers on request, and says where there is none', async () => {
  const corpus = await answeredCorpus();
  await takeAnswers(corpus, 'tone', 'id', { map: [['b', 'warm']] });
  const recipe = { organ: 'chat', keep: ['q.quality', 'q.Tone', 'q.faults'] };
  const { rows, summary, read } = await corpus.export(recipe);
  expect(rows()).toMatchObject([
    { 'q.quality': 10, 'q.tone': 'rude', 'q.faults': ['long', 'wrong'] },
    { 'q.quality': 9, 'q.tone': null, 'q.faults': [] },
  ]);
  expect(summary.caveats).toContainEqual(expect.stringMatching(/^For 1 row, q.tone is null/));
  expect(read('README.md')).toMatch(/"q.quality"\s+dtype: int64.*"q.faults"\s+list: string/s);
  const { message } = await failureOf(() => corpus.export({ ...recipe, format: 'original' }));
  expect(message).toMatch(/no room for the answers/);
});

test('the report has each question, and every answer, with the reason where one no longer counts', async () => {
  const corpus = await answeredCorpus();
  const report = (name) =>
    corpus.run('writeAuditReport', { query: 'id:a kind:chat', file: corpus.path(`../${name}`) });
  await report('r.csv');
  expect(corpus.read('../r.csv')).toMatch(
    /,q.quality,q.tone,q.faults,rubric_answers\r\n.*,10,rude,"long; wrong",/,
  );
  await report('r.parquet');

  corpus.write({ 'support.rubric.json': rubricFile([QUALITY, FAULTS]) });
  await corpus.import();
  await report('r.csv');
  await report('r.parquet');
  const [row] = await parquetReadObjects({
    file: await asyncBufferFromFile(corpus.path('../r.parquet')),
  });
  expect([row['q.quality'], row['q.faults']]).toEqual([null, ['long', 'wrong']]);
  expect(row.rubric_answers).toEqual([
    expect.stringMatching(/^quality, by reviewer-a: 10 \[.*from 1 to 10/),
    'faults, by reviewer-a: long; wrong',
    'tone, by reviewer-a: rude [No rubric has this question any more.]',
  ]);
});

test("a corrected row has no offsets into the model's words, and the report names the correction", async () => {
  const corpus = await Corpus.imported(withRubric([ERRORS]));
  const report = (name) =>
    corpus.run('writeAuditReport', { query: 'id:a kind:chat', file: corpus.path(`../${name}`) });
  await report('r.csv');
  corpus.review('a', answering({ errors: [{ quote: 'Q a' }, { quote: 'A a' }] }));
  corpus.review('a', { correction: 'Better', status: 'accepted' });
  const { rows, summary } = await corpus.export({ organ: 'chat', keep: ['q.errors'] });
  const [inPrompt, inAnswer] = rows()[0]['q.errors'];
  expect(inPrompt).toMatchObject({ start: 0, end: 3 });
  expect(inAnswer).toMatchObject({ original_start: 0, original_end: 3 });
  expect(inAnswer).not.toHaveProperty('start');
  expect(summary.caveats).toContainEqual(expect.stringMatching(/q.errors is about what the model/));

  for (const name of ['r.csv', 'r.csv', 'r.parquet', 'r.parquet']) await report(name);
  expect(corpus.read('../r.csv')).toMatch(
    /,corrected_by,correction,q.errors.*,reviewer-a,Better,/s,
  );
  const file = await asyncBufferFromFile(corpus.path('../r.parquet'));
  expect(await parquetReadObjects({ file })).toMatchObject([{ correction: 'Better' }]);
});

test('a secret in an answer can be dismissed, and no part of it is in the history or the report', async () => {
  const token = `ghp_${'a1B2'.repeat(9)}`;
  const quote = `${'word '.repeat(15)}${token}`;
  const rows = [
    { id: 'a', prompt: 'Q', completion: quote },
    { id: 'b', prompt: 'Q', completion: 'A' },
  ];
  const corpus = await Corpus.imported(withRubric([ERRORS, { id: 'why', type: 'text' }], {}, rows));
  corpus.review('a', answering({ errors: [{ quote }] }));
  corpus.review('b', answering({ why: token }, { status: 'accepted' }));
  await corpus.run('writeAuditReport', { query: '', file: corpus.path('../r.csv') });
  expect(corpus.read('../r.csv') + corpus.reasons('b')).not.toContain('a1B2');
  const exported = () => corpus.export({ organ: 'chat', keep: ['q.why'] });
  expect((await exported()).summary.rows).toBe(0);
  const [{ id: hit }] = corpus.record('b').secrets;
  await corpus.run('decideEvidence', { ...corpus.target('b'), hit, decision: 'dismiss' });
  expect((await exported()).summary.rows).toBe(1);
});
