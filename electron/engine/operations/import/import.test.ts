import { cpSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { describeImport } from '#shared/reports.ts';
import { Job } from '../../job.ts';
import { Corpus, failureOf } from '../../testing/corpus.ts';
import { capture, jsonLines, packet, pretty } from '../../testing/fixtures.ts';
import { writeFiles } from '../../testing/folders.ts';

const A = 'experiments/a.json';
const ROWS = 'experiments/rows.jsonl';
const CAPTURES = 'kind:responder-output';

describe('finding records', () => {
  test('one file deep in a corpus brings the records that it refers to', async () => {
    const corpus = new Corpus({
      'experiments/deep/a.json': capture('a'),
      'experiments/b.json': capture('b'),
    });
    expect(await corpus.import('experiments/deep/a.json')).toMatchObject({
      added: 5,
      findings: [],
    });
    expect(corpus.record('a')).toMatchObject({
      path: 'experiments/deep/a.json',
      root: corpus.root,
      findings: [],
    });
    expect(corpus.ids(CAPTURES)).toEqual(['a']);
  });

  test('what is not a record is skipped and counted', async () => {
    const corpus = new Corpus({
      [A]: capture('a'),
      '.git/x.json': capture('in-git'),
      'node_modules/x.json': capture('in-modules'),
      'cover.png': 'PNG',
      'package.json': { name: 'x' },
      'tsconfig.json': '{ // settings\n "a": 1, }',
      'chat.jsonl': '{"a":1}\n{"a":2}\n',
      'experiments/notes.json': { unversioned: true },
    });
    symlinkSync(corpus.root, corpus.path('experiments/loop'));
    expect(await corpus.import()).toMatchObject({ added: 6, unreadable: 0, skipped: 7 });
    expect(corpus.record('experiments/notes.json').kind).toBe('support-document');
  });

  test('a named file without records is an error', async () => {
    const report = await new Corpus({ 'chat.jsonl': '{"a":1}\n{"a":2}\n' }).import('chat.jsonl');
    expect(report).toMatchObject({ added: 0, unreadable: 1, findings: [{ rule: 'unknown-kind' }] });
  });

  test('a link out of the root is never followed', async () => {
    const corpus = new Corpus({ [A]: capture('a', { '/packet_ref': 'examples/out.json' }) });
    writeFiles(corpus.scratch, { 'secret.json': packet({ '/packet_id': 'secret' }) });
    symlinkSync(join(corpus.scratch, 'secret.json'), corpus.path('examples/out.json'));
    await corpus.import();
    expect(corpus.ids('id:secret')).toEqual([]);
    expect(corpus.record('a').findings).toMatchObject([
      { rule: 'ref-exists', message: expect.stringContaining('outside') },
    ]);
  });

  test('a ref finds a path with spaces and accents in either Unicode form', async () => {
    const path = 'examples/déjà 漏洩.json';
    const corpus = await Corpus.imported({
      [A]: capture('a', { '/packet_ref': path.normalize('NFC') }),
      [path.normalize('NFD')]: packet({ '/packet_id': 'p2' }),
    });
    expect(corpus.record('a').errors).toBe(0);
    corpus.write({
      [path.normalize('NFD')]: packet({ '/packet_id': 'p2', '/canon_status': 'template' }),
    });
    await corpus.import('examples');
    expect(corpus.ids('rule:packet-agrees')).toEqual(['a']);
  });

  test('two corpora in one folder are two roots, and an id in both is refused with the candidates', async () => {
    const corpus = new Corpus({ [A]: capture('a') });
    cpSync(corpus.root, join(corpus.scratch, 'second'), { recursive: true });
    await corpus.import('..');
    expect(corpus.ids(`${CAPTURES} -has:error`)).toEqual(['a', 'a']);
    expect((await failureOf(() => corpus.record('a'))).details).toHaveLength(2);
  });

  test('a file that was first filed under the wrong root keeps its record', async () => {
    const corpus = new Corpus({ [A]: capture('a') });
    await corpus.import(A, { root: corpus.path('experiments') });
    corpus.review('a', { status: 'rejected' });
    await corpus.import();
    expect(corpus.record('a')).toMatchObject({ path: A, status: 'rejected', errors: 0 });
  });

  test('so does one whose chosen root did not hold it', async () => {
    const corpus = new Corpus({ [A]: capture('a'), 'elsewhere/notes.txt': '' });
    await corpus.import(A, { root: corpus.path('elsewhere') });
    corpus.review('a', { status: 'rejected' });
    expect(await corpus.import()).toMatchObject({ moved: 0, missing: 0 });
    expect(corpus.record('a')).toMatchObject({ path: A, status: 'rejected' });
  });

  test('of several folders that are named, each keeps its records when all have moved', async () => {
    const names = ['b', 'a', 'c'];
    const row = (name) => jsonLines([{ prompt: `Who is ${name}?`, completion: name }]);
    const corpus = new Corpus(
      Object.fromEntries(names.map((n) => [`old/${n}/${n}.jsonl`, row(n)])),
    );
    const importAllIn = (parent) =>
      corpus.run('importFiles', { paths: names.map((name) => corpus.path(`${parent}/${name}`)) });
    await importAllIn('old');
    renameSync(corpus.path('old'), corpus.path('new'));
    expect(await importAllIn('new')).toMatchObject({ added: 0, unchanged: 3, missing: 0 });
    for (const name of ['a', 'c']) rmSync(corpus.path(`new/${name}/${name}.jsonl`));
    expect(await importAllIn('new')).toMatchObject({ added: 0, unchanged: 1, missing: 2 });
  });

  test('standard input is read, and has no file to go back to', async () => {
    const corpus = new Corpus();
    await corpus.run(
      'importFiles',
      {
        paths: ['-'],
        root: corpus.root,
      },
      {
        input: [gzipSync(jsonLines([capture('a'), capture('b')]))],
      },
    );
    corpus.review('a', { status: 'accepted' });
    expect(corpus.record('a')).toMatchObject({ path: '-', errors: 0, unwritten: false });
    await corpus.run(
      'importFiles',
      { paths: ['-'], root: corpus.root },
      {
        input: [Buffer.from(pretty(capture('c')))],
      },
    );
    expect(corpus.ids(`${CAPTURES} -is:missing`)).toEqual(['a', 'b', 'c']);
  });
});

describe('broken input', () => {
  test('bad rows are reported by line, kept, and stop no other', async () => {
    const cut = JSON.stringify(capture('b')).slice(0, 200);
    const corpus = new Corpus({
      [ROWS]: `${jsonLines([capture('a')])}${cut}\n{"hello":1}\n${jsonLines([capture('b')])}`,
    });
    for (const counts of [{ added: 6 }, { unchanged: 6, added: 0 }]) {
      const report = await corpus.import();
      expect(report).toMatchObject({ ...counts, unreadable: 2, conflicts: 0, missing: 0 });
      expect(report.findings.map(({ line, rule }) => `${line} ${rule}`).sort()).toEqual([
        '2 syntax',
        '3 unknown-kind',
      ]);
    }
    expect(corpus.ids('kind:unreadable')).toEqual([`${ROWS}:2`, `${ROWS}:3`]);
    expect(corpus.record(`${ROWS}:2`).text).toBe(cut);
  });

  test('invalid UTF-8 is kept byte for byte, and can be repaired', async () => {
    const bytes = Buffer.from(
      pretty(capture('a', { '/coordinator_review/reviewer': 'café' })),
      'latin1',
    );
    const corpus = new Corpus({ [A]: bytes });
    expect((await corpus.import()).findings).toMatchObject([
      { rule: 'encoding', message: expect.stringContaining('0xE9') },
    ]);
    expect(corpus.run('readSourceBytes', corpus.keyOf('a'))).toEqual(bytes);
    corpus.run('applyFix', { ...corpus.target('a'), finding: 0 });
    await corpus.writeBack();
    expect(JSON.parse(corpus.read(A)).coordinator_review.reviewer).toBe('café');
    expect(corpus.record('a').kind).toBe('responder-output');
  });

  test('a damaged archive marks nothing as missing', async () => {
    const archive = gzipSync(jsonLines([capture('a'), capture('b')]));
    const corpus = await Corpus.imported({ 'experiments/r.jsonl.gz': archive });
    corpus.write({ 'experiments/r.jsonl.gz': archive.subarray(0, 200) });
    expect(await corpus.import()).toMatchObject({
      unreadable: 1,
      missing: 0,
      findings: [{ rule: 'file' }],
    });
  });

  test('a row that breaks and is mended keeps its history', async () => {
    const rows = jsonLines([capture('a'), capture('b')]);
    const corpus = await Corpus.imported({ [ROWS]: rows });
    corpus.write({ [ROWS]: rows.slice(0, -300) });
    await corpus.import();
    expect(corpus.record('b').kind).toBe('unreadable');
    corpus.write({ [ROWS]: rows });
    await corpus.import();
    expect(corpus.record('b')).toMatchObject({ kind: 'responder-output', revision: 3 });
  });

  test('a cancelled import is finished by running it again', async () => {
    const corpus = new Corpus({
      [ROWS]: jsonLines(Array.from({ length: 1500 }, (_, index) => capture(`c${index}`))),
    });
    const abort = new AbortController();
    const job = new Job({
      signal: abort.signal,
      onProgress: () => corpus.ids(CAPTURES).length > 0 && abort.abort(),
    });
    expect(
      (await failureOf(() => corpus.run('importFiles', { paths: [corpus.root] }, { job }))).code,
    ).toBe('cancelled');
    const { added, unchanged } = await corpus.import();
    expect([added > 0, unchanged > 0, added + unchanged]).toEqual([true, true, 1504]);
  });
});

test('an import says how many of the rows that went had changes that were not written back', async () => {
  const rows = ['Lima', 'Quito', 'Oslo'].map((city) => ({ prompt: `${city}?`, completion: city }));
  const corpus = await Corpus.imported({ 'c.jsonl': jsonLines(rows) });
  corpus.edit('c.jsonl:2', (text) => text.replace('"Quito"', '"Quito, Ecuador"'));
  corpus.write({ 'c.jsonl': jsonLines(rows.slice(0, 1)) });
  const report = await corpus.import();
  expect(report).toMatchObject({ missing: 2, missingWithChanges: 1 });
  expect(describeImport(report)).toContain('1 had changes that were not written back');
});
