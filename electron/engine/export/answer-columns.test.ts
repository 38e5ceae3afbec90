// Answers are columns of the list, of the report and, on request, of the export.
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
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
    return rows.map(({ id, values }) => `${id} ${values[column]}`.trim());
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
