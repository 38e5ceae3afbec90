import { cpSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Job } from '../../job.ts';
import { Corpus, failureOf } from '../../testing/corpus.ts';
import {
  ACCEPTED,
  capture,
  declaring,
  jsonLines,
  linkedFiles,
  PACKET_PATH,
  packet,
  pretty,
} from '../../testing/fixtures.ts';
import { writeFiles } from '../../testing/folders.ts';
import { sourceBytes } from '../browse.ts';

const A = 'experiments/a.json';
const ROWS = 'experiments/rows.jsonl';
const CAPTURES = 'kind:responder-output';
const said = (id, words, changes) => capture(id, changes, { '/spoken_text': words });

describe('finding records', () => {
  test('one file deep in a corpus brings the records that it refers to', async () => {
    const corpus = new Corpus({
      'experiments/deep/a.json': capture('a'),
      'experiments/b.json': capture('b'),
    });
    expect(await corpus.import('experiments/deep/a.json')).toMatchObject({
      added: 4,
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
    expect(await corpus.import()).toMatchObject({ added: 5, unreadable: 0, skipped: 7 });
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

  test('standard input is read, and has no file to go back to', async () => {
    const corpus = new Corpus();
    await corpus.run('importFiles', {
      paths: ['-'],
      root: corpus.root,
      input: [gzipSync(jsonLines([capture('a'), capture('b')]))],
    });
    corpus.review('a', { status: 'accepted' });
    expect(corpus.record('a')).toMatchObject({ path: '-', errors: 0, unwritten: false });
    await corpus.run('importFiles', {
      paths: ['-'],
      root: corpus.root,
      input: [Buffer.from(pretty(capture('c')))],
    });
    expect(corpus.ids(`${CAPTURES} -is:missing`)).toEqual(['a', 'b', 'c']);
  });
});

describe('broken input', () => {
  test('bad rows are reported by line, kept, and stop no other', async () => {
    const cut = JSON.stringify(capture('b')).slice(0, 200);
    const corpus = new Corpus({
      [ROWS]: `${jsonLines([capture('a')])}${cut}\n{"hello":1}\n${jsonLines([capture('b')])}`,
    });
    for (const counts of [{ added: 5 }, { unchanged: 5, added: 0 }]) {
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
    expect(sourceBytes(corpus.workspace, corpus.target('a').key)).toEqual(bytes);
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
    expect([added > 0, unchanged > 0, added + unchanged]).toEqual([true, true, 1503]);
  });
});

describe('identity', () => {
  test('importing again adds nothing, in whatever encoding', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.write({ [A]: Buffer.from(`\uFEFF${corpus.read(A)}`, 'utf16le') });
    expect(await corpus.import()).toMatchObject({ added: 0, updated: 0, unchanged: 4 });
  });

  test('a changed file becomes a new revision', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.write({ [A]: said('a', 'New words.') });
    expect(await corpus.import()).toMatchObject({ updated: 1 });
    expect([corpus.record('a').revision, corpus.ids('"new words"'), corpus.ids('rocks')]).toEqual([
      2,
      ['a'],
      [],
    ]);
  });

  test.each([
    ['the folder', '.'],
    ['only the new file', 'experiments/renamed.json'],
  ])('a renamed file keeps its review when %s is imported', async (_name, path) => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.review('a', { status: 'rejected' });
    renameSync(corpus.path(A), corpus.path('experiments/renamed.json'));
    expect(await corpus.import(path)).toMatchObject({
      added: 0,
      conflicts: 0,
      moved: 1,
      missing: 0,
    });
    expect(corpus.record('a')).toMatchObject({
      path: 'experiments/renamed.json',
      status: 'rejected',
      audit: 'here',
    });
  });

  test("a new record at a renamed record's old path does not take its history", async () => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.review('a', { status: 'rejected' });
    corpus.write({ 'experiments/z.json': capture('a'), [A]: capture('new') });
    await corpus.import();
    expect([corpus.record('a').status, corpus.record('new').revision]).toEqual(['rejected', 1]);
  });

  test('a file whose id changed keeps its history by its path', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.write({ [A]: capture('b') });
    await corpus.import();
    expect([corpus.ids(CAPTURES), corpus.record('b').revision]).toEqual([['b'], 2]);
  });

  test('rows keep their history when others are inserted, with or without an id', async () => {
    const anonymous = capture('x', { '/capture_id': undefined });
    const corpus = await Corpus.imported({ [ROWS]: jsonLines([capture('a'), anonymous]) });
    corpus.review(`${ROWS}:2`, { status: 'rejected' });
    corpus.write({ [ROWS]: jsonLines([capture('first'), capture('a'), anonymous]) });
    expect(await corpus.import()).toMatchObject({ added: 1, updated: 0, missing: 0 });
    expect([corpus.record('a').origin.line, corpus.record(`${ROWS}:3`).status]).toEqual([
      2,
      'rejected',
    ]);
  });

  test('a reviewed file that moves into JSON Lines is written back as one row', async () => {
    const line = JSON.stringify(capture('a'));
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.review('a', { status: 'rejected' });
    rmSync(corpus.path(A));
    corpus.write({ [ROWS]: `${line}\n${jsonLines([capture('b')])}` });
    await corpus.import();
    corpus.resolve('a', 'ours');
    await corpus.writeBack();
    expect(
      corpus
        .read(ROWS)
        .trim()
        .split('\n')
        .map((row) => JSON.parse(row).review_status),
    ).toEqual(['rejected', 'draft']);
  });

  test('a vanished record is marked missing, and comes back', async () => {
    const corpus = await Corpus.imported({
      [A]: capture('a'),
      [ROWS]: jsonLines([capture('b'), capture('c')]),
    });
    rmSync(corpus.path(A));
    corpus.write({ [ROWS]: jsonLines([capture('c')]) });
    expect(await corpus.import()).toMatchObject({ missing: 2 });
    expect(corpus.ids('is:missing')).toEqual(['a', 'b']);
    corpus.write({ [A]: capture('a') });
    await corpus.import();
    expect(corpus.ids('is:missing')).toEqual(['b']);
  });

  test('a capture is checked again when its packet goes and when it arrives', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    rmSync(corpus.path(PACKET_PATH));
    await corpus.import('experiments');
    expect(corpus.ids('rule:ref-exists')).toEqual(['a']);
    corpus.write(linkedFiles());
    await corpus.import('examples');
    expect(corpus.ids('has:error')).toEqual([]);
  });

  test.each([
    ['importing it', (corpus, path) => corpus.run('importFiles', { paths: [path] })],
    [
      'relocating it',
      (corpus, path) => corpus.run('relocateRoot', { root: corpus.run('listRoots')[0].id, path }),
    ],
  ])('a moved folder keeps its records on %s', async (_name, follow) => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.review('a', { status: 'accepted' });
    const moved = join(corpus.scratch, 'moved');
    renameSync(corpus.root, moved);
    expect(await follow(corpus, moved)).toMatchObject({ added: 0, unchanged: 4 });
    expect(corpus.record('a')).toMatchObject({ root: moved, audit: 'here' });
    expect(await corpus.writeBack()).toMatchObject({ written: 1 });
  });

  test('relocating to an unrelated folder is refused', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    const request = { root: corpus.run('listRoots')[0].id, path: corpus.scratch };
    expect((await failureOf(() => corpus.run('relocateRoot', request))).code).toBe('refused');
  });
});

describe('conflicts', () => {
  async function changedOnBothSides() {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.review('a', { status: 'accepted', addNote: 'Ours.' });
    corpus.write({ [A]: said('a', 'Theirs.') });
    expect(await corpus.import()).toMatchObject({
      conflicts: 1,
      updated: 0,
      findings: [{ rule: 'conflict', path: A }],
    });
    expect(corpus.record('a')).toMatchObject({ conflicted: true, status: 'accepted' });
    return corpus;
  }

  test.each([
    [
      'ours',
      { status: 'accepted', audit: 'here', unwritten: true, excerpt: 'Hold off the rocks.' },
    ],
    ['theirs', { status: 'draft', audit: 'none', unwritten: false, excerpt: 'Theirs.' }],
    ['merge', { status: 'accepted', audit: 'stale', unwritten: true, excerpt: 'Theirs.' }],
  ])('keeping %s settles it for good, and loses neither text', async (keep, expected) => {
    const corpus = await changedOnBothSides();
    corpus.resolve('a', keep);
    expect(await corpus.import()).toMatchObject({ conflicts: 0, updated: 0 });
    const record = corpus.record('a');
    expect(record).toMatchObject({ ...expected, conflicted: false });
    const texts = Array.from({ length: record.revision }, (_, index) =>
      corpus.run('readRevision', { key: record.key, revision: index + 1 }),
    ).join();
    expect([texts.includes('Ours.'), texts.includes('Theirs.')]).toEqual([true, true]);
  });

  test.each([
    ['rewrite', declaring('prose_edit'), { interventions: [{ type: 'prose_edit' }] }],
    [
      'rejection',
      {
        '/review_status': 'rejected',
        '/leakage_audit/author_only_leak': true,
        '/coordinator_review/review_notes': ['Theirs.'],
      },
      {
        status: 'rejected',
        flags: ['author_only_leak'],
        notes: [{ text: 'Theirs.' }, { text: 'Ours.' }],
      },
    ],
  ])("merging keeps the file's %s", async (_name, theirs, review) => {
    const corpus = await Corpus.imported({ [A]: capture('a', ACCEPTED) });
    corpus.review('a', { addNote: 'Ours.' });
    corpus.write({ [A]: capture('a', { ...ACCEPTED, ...theirs }) });
    await corpus.import();
    corpus.resolve('a', 'merge');
    expect(corpus.record('a')).toMatchObject({ review, eligibility: { tier: 'none' } });
  });

  test('an old copy of a file does not take back a rejection, and two verdicts do not merge', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a', ACCEPTED) });
    corpus.review('a', { status: 'rejected' });
    await corpus.writeBack();
    corpus.write({ [A]: capture('a', ACCEPTED) });
    expect(await corpus.import()).toMatchObject({ conflicts: 1, updated: 0 });
    expect(corpus.record('a').status).toBe('rejected');
    expect((await failureOf(() => corpus.resolve('a', 'merge'))).code).toBe('refused');
    corpus.resolve('a', 'ours');
    await corpus.writeBack();
    expect(JSON.parse(corpus.read(A)).review_status).toBe('rejected');
  });

  test('a conflict ends when the file goes back', async () => {
    const corpus = await changedOnBothSides();
    corpus.write({ [A]: capture('a') });
    await corpus.import();
    expect(corpus.record('a')).toMatchObject({ conflicted: false, status: 'accepted' });
  });

  test('the same id with other text in another file overwrites no review', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.review('a', { status: 'rejected' });
    corpus.write({
      'experiments/0-copy.json': capture('a'),
      'experiments/b.json': said('a', 'Rival.', ACCEPTED),
    });
    expect(await corpus.import()).toMatchObject({ added: 0, conflicts: 1 });
    expect(corpus.record('a')).toMatchObject({ path: A, status: 'rejected', conflicted: true });
    corpus.resolve('a', 'ours');
    expect(await corpus.import()).toMatchObject({ conflicts: 0 });
  });

  test('an id given twice in one file is a conflict, and either row can win', async () => {
    const corpus = new Corpus({ [ROWS]: jsonLines([said('a', 'First.'), said('a', 'Second.')]) });
    expect(await corpus.import()).toMatchObject({ conflicts: 1, findings: [{ line: 2 }] });
    corpus.resolve('a', 'theirs');
    expect(await corpus.import()).toMatchObject({ conflicts: 0, updated: 0 });
    expect(corpus.record('a').excerpt).toBe('Second.');
  });
});
