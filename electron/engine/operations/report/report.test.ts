import { readFileSync } from 'node:fs';
import { asyncBufferFromFile, parquetReadObjects } from 'hyparquet';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, test } from 'vitest';
import { Corpus, failureOf } from '../../testing/corpus.ts';
import { accepted, capture, jsonLines } from '../../testing/fixtures.ts';

const report = (corpus, name) =>
  corpus.run('writeAuditReport', { query: '', file: corpus.path(name) });

test('the audit report has verdicts, flags, reviewers and findings, and no formula', async () => {
  const corpus = await Corpus.holding([
    capture('=1+1'),
    accepted('b', { '/isolation/fork_context': 'no' }),
  ]);
  corpus.review('=1+1', { flag: ['prompt_parroting'] });
  corpus.review('=1+1', { status: 'rejected', addNote: 'Says "no",\ntwice.' });
  const file = corpus.path('report.csv');
  expect(await corpus.run('writeAuditReport', { query: 'kind:responder-output', file })).toEqual({
    rows: 2,
    withoutId: 0,
    file,
  });
  const [header, first, second] = readFileSync(file, 'utf8').split('\r\n');
  expect(header).toMatch(/^\ufeffid,kind,path,status,verdict_from,reviewer,flags,/);
  expect(first).toMatch(
    /^'=1\+1,.*,rejected,audited here,reviewer-a,prompt_parroting,.*Says ""no"",\ntwice\./s,
  );
  expect(second).toMatch(/^b,.*,came with the file,upstream,.*none,errors,.*error: /s);
});

test('the report has the records of any number of kinds, and not their kind files', async () => {
  const kindFiles = Array.from({ length: 210 }, (_, n) => {
    const marks = { recognise: { has: [`/said${n}`] }, prompt: ['/q'], raw_output: `/said${n}` };
    return [`k${n}.kind.json`, { winnow_kind: 2, name: `k${n}`, label: `Kind ${n}`, ...marks }];
  });
  const rows = jsonLines([0, 209].map((n) => ({ q: 'Why?', [`said${n}`]: 'Because.' })));
  const corpus = await Corpus.imported({ ...Object.fromEntries(kindFiles), 'rows.jsonl': rows });
  const request = { query: 'path:.kind.json OR path:rows', file: corpus.path('report.csv') };
  expect(await corpus.run('writeAuditReport', request)).toMatchObject({ rows: 2 });
});

test('no cell is a formula where the report is split on semicolons, tabs or line breaks', async () => {
  const corpus = await Corpus.holding([capture('a')]);
  const addNote = ['bad;=1+1', '@two\t+2\r-3', 'x;"=4"; ＝5', 'a; b = c-d'];
  corpus.review('a', { addNote, addLabels: ['dull', '=6'] });
  await report(corpus, 'report.csv');
  const text = corpus.read('report.csv');
  expect(text.split(/[;\t\r\n]/).filter((cell) => /^[ "]*[=+\-@＝]/.test(cell))).toEqual([]);
  expect(text).toContain(`bad;'=1+1\n'@two\t'+2\r'-3\nx;'""=4"";' ＝5\na; b = c-d`);
});

test('the report replaces an earlier report or an empty file, and nothing else', async () => {
  const corpus = await Corpus.holding([capture('a')]);
  await report(corpus, 'report.csv');
  const theirs = {
    'budget.csv': 'id,kind\n1,rent\n',
    'widened.csv': corpus.read('report.csv').replace('findings', 'findings,my remarks'),
    'folder.csv/inside.txt': 'mine',
  };
  corpus.write({ ...theirs, 'empty.csv': '' });
  for (const [path, text] of Object.entries(theirs)) {
    expect((await failureOf(() => report(corpus, path.split('/')[0]))).code).toBe('refused');
    expect(corpus.read(path)).toBe(text);
  }
  corpus.review('a', { status: 'rejected' });
  for (const name of ['report.csv', 'empty.csv']) {
    await report(corpus, name);
    expect(corpus.read(name)).toContain(',rejected,');
  }
});

async function withLongIds() {
  const row = (n, rest) => `{"prompt": "Ask ${n}", "response": "Say ${n}", ${rest}}\n`;
  const rows = [
    row(1, '"id": 9007199254740993, "Doc": "=007 "'),
    row(2, '"id": 9007199254740992, "Doc": 5'),
    row(3, '"Doc": null'),
  ];
  const corpus = new Corpus({ 'rows.jsonl': rows.join('') });
  await corpus.import('rows.jsonl');
  return corpus;
}

async function parquetReport(corpus, request = {}) {
  const file = corpus.path('report.parquet');
  const { withoutId } = await corpus.run('writeAuditReport', { query: '', file, ...request });
  return { withoutId, rows: await parquetReadObjects({ file: await asyncBufferFromFile(file) }) };
}

test("the Parquet report has typed columns, and the user's ids with every digit", async () => {
  const corpus = await withLongIds();
  const token = ['ghp', 'aB3dE6gH9jK2mN5pQ8sT1vW4yZ7cF0iL3oR6'].join('_');
  corpus.review('9007199254740993', { status: 'rejected', addNote: ['=1+1', `It has ${token}`] });
  const { rows, withoutId } = await parquetReport(corpus);
  expect(withoutId).toBe(1);
  expect(rows).toMatchObject([
    { id: 9007199254740992n, status: 'draft', reviewer: null, notes: [], errors: 0n },
    { id: 9007199254740993n, status: 'rejected', notes: ['=1+1', 'It has [secret]'] },
    { id: null, record: 'rows.jsonl:3' },
  ]);
  const byDoc = await parquetReport(corpus, { idColumn: 'doc' });
  expect(byDoc.rows.map(({ id }) => id)).toEqual(['5', '=007 ', null]);
  expect((await failureOf(() => parquetReport(corpus, { idColumn: 'dok' }))).code).toBe('refused');
  expect((await parquetReport(corpus, { query: 'zeppelin' })).rows).toEqual([]);
});

test("the Parquet report never replaces a user's own file", async () => {
  const corpus = await withLongIds();
  const columnData = [{ name: 'id', data: ['a'] }];
  const kvMetadata = [{ key: 'winnow', value: 'audit-report-v1' }];
  for (const theirs of [
    Buffer.from(parquetWriteBuffer({ columnData, kvMetadata })),
    Buffer.from('PAR1'),
  ]) {
    corpus.write({ 'report.parquet': theirs });
    expect((await failureOf(() => parquetReport(corpus))).code).toBe('refused');
    expect(corpus.bytes('report.parquet')).toEqual(theirs);
  }
});
