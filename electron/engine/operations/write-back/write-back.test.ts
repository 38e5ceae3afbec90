import { chmodSync, existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { hashText } from '../../files/encoding.ts';
import { Job } from '../../job.ts';
import { Corpus } from '../../testing/corpus.ts';
import { capture, jsonLines, pretty } from '../../testing/fixtures.ts';
import { openWorkspace } from '../../workspace.ts';
import { writeBack } from './write-back.ts';

const A = 'experiments/a.json';
const ROWS = 'experiments/rows.jsonl';
const REJECTED = {
  '/review_status': 'rejected',
  '/coordinator_review/reviewer': 'reviewer-a',
  '/coordinator_review/review_notes': ['déjà 🦊'],
};
const reject = (corpus, id) => corpus.review(id, { status: 'rejected', addNote: 'déjà 🦊' });

const FORMS = {
  'two spaces': ([, record]) => pretty(record),
  'tabs, CRLF, a byte-order mark and no final newline': ([, record]) =>
    `\uFEFF${JSON.stringify(record, null, '\t').replaceAll('\n', '\r\n')}`,
  'UTF-16, little-endian': ([, record]) => Buffer.from(`\uFEFF${pretty(record)}`, 'utf16le'),
  'UTF-16 rows, big-endian': (records) =>
    Buffer.from(`\uFEFF${jsonLines(records)}`, 'utf16le').swap16(),
  'rows with CRLF and blank lines': (records) => jsonLines(records).replaceAll('\n', '\r\n\r\n'),
  'rows beside invalid bytes': (records) =>
    Buffer.concat([Buffer.from(jsonLines(records)), Buffer.of(0x7b, 0xe9, 0xff)]),
  'an indented list': (records) => JSON.stringify(records, null, 4),
  'a list on one line': (records) => JSON.stringify(records),
};

test.each(Object.keys(FORMS))(
  '%s: the file is as its own writer would have written the verdict, and an undo restores it',
  async (name) => {
    const form = (changes) =>
      Buffer.from(FORMS[name]([capture('a'), capture('b', changes), capture('c')]));
    const corpus = await Corpus.imported({ [A]: form() });
    reject(corpus, 'b');
    expect(await corpus.writeBack()).toMatchObject({ written: 1, conflicts: 0, files: 1 });
    expect(corpus.bytes(A).toString('latin1')).toBe(form(REJECTED).toString('latin1'));
    expect(await corpus.import()).toMatchObject({ added: 0, updated: 0, conflicts: 0 });
    expect(await corpus.writeBack()).toMatchObject({ written: 0 });

    corpus.restart();
    expect(await corpus.run('undoWriteBack')).toMatchObject({ files: 1, records: 1, refused: 0 });
    expect(corpus.bytes(A).toString('latin1')).toBe(form().toString('latin1'));
    expect(await corpus.import()).toMatchObject({ added: 0, updated: 0, conflicts: 0 });
    expect(await corpus.writeBack()).toMatchObject({ written: 1, conflicts: 0 });
    expect(corpus.bytes(A).toString('latin1')).toBe(form(REJECTED).toString('latin1'));
  },
);

test('a large archive is rewritten once, and stays an archive', async () => {
  const [plain, rejected] = [capture('ID'), capture('ID', REJECTED)].map(
    (record) => `${JSON.stringify(record)}\n`,
  );
  const rows = (isRejected) =>
    Array.from({ length: 1200 }, (_, index) =>
      (isRejected(index) ? rejected : plain).replace('ID', `c${index}`),
    ).join('');
  const corpus = await Corpus.imported({ [`${ROWS}.gz`]: gzipSync(rows(() => false)) });
  for (let index = 0; index < 1200; index += 7) reject(corpus, `c${index}`);
  expect(await corpus.writeBack()).toMatchObject({ written: 172, files: 1 });
  expect(gunzipSync(corpus.bytes(`${ROWS}.gz`)).toString()).toBe(rows((index) => index % 7 === 0));
});

test('only what the query names is written, and the file keeps its permissions', async () => {
  const corpus = await Corpus.imported({ [ROWS]: jsonLines([capture('a'), capture('b')]) });
  chmodSync(corpus.path(ROWS), 0o660);
  for (const id of ['a', 'b']) reject(corpus, id);
  await corpus.writeBack('id:b');
  expect(corpus.read(ROWS)).toBe(jsonLines([capture('a'), capture('b', REJECTED)]));
  expect([
    statSync(corpus.path(ROWS)).mode & 0o777,
    readdirSync(corpus.path('experiments')),
  ]).toEqual([0o660, ['rows.jsonl']]);
});

test("someone else's change to a record is never written over, and other rows still are", async () => {
  const corpus = await Corpus.imported({ [ROWS]: jsonLines([capture('a'), capture('b')]) });
  for (const id of ['a', 'b']) reject(corpus, id);
  const theirs = capture('a', { '/review_status': 'superseded' });
  corpus.write({ [ROWS]: jsonLines([capture('new'), theirs, capture('b')]) });
  expect(await corpus.writeBack()).toMatchObject({ written: 1, conflicts: 1 });
  expect(corpus.read(ROWS)).toBe(jsonLines([capture('new'), theirs, capture('b', REJECTED)]));
  expect(corpus.ids('is:conflicted')).toEqual(['a']);
});

test('a change made while the file is being rewritten wins', async () => {
  const corpus = await Corpus.imported({ [ROWS]: jsonLines([capture('a'), capture('b')]) });
  reject(corpus, 'a');
  const theirs = jsonLines([capture('a'), capture('z')]);
  const job = new Job();
  job.yieldAndReport = async (progress) => void (progress ?? corpus.write({ [ROWS]: theirs }));
  expect(await corpus.run('writeBack', { query: '' }, { job })).toMatchObject({
    written: 0,
    conflicts: 1,
  });
  expect([corpus.read(ROWS), readdirSync(corpus.path('experiments'))]).toEqual([
    theirs,
    ['rows.jsonl'],
  ]);
});

test("another program's write-back waits for an import, which then does not undo it", async () => {
  const corpus = await Corpus.imported({ [ROWS]: jsonLines([capture('a'), capture('b')]) });
  reject(corpus, 'b');
  using other = openWorkspace(corpus.workspacePath);
  const waits = Promise.withResolvers();
  let writing = null;
  const job = Object.defineProperty(new Job(), 'isDue', { value: true });
  // The import has read the file by now, and is held up until it is overtaken or waited for.
  job.yieldAndReport = async (progress) => {
    if (writing || !progress?.label.startsWith('Read')) return;
    const onProgress = ({ label }) => label.startsWith('Waiting') && waits.resolve();
    writing = writeBack(other, { query: '' }, { author: '', job: new Job({ onProgress }) });
    await Promise.race([writing, waits.promise]);
  };
  await corpus.run('importFiles', { paths: [corpus.path(ROWS)] }, { job });
  expect((await writing).written).toBe(1);
  expect(corpus.record('b')).toMatchObject({ status: 'rejected', unwritten: false });
});

test('a deleted file is not recreated', async () => {
  const corpus = await Corpus.imported({ [A]: capture('a') });
  reject(corpus, 'a');
  rmSync(corpus.path(A));
  expect(await corpus.writeBack()).toMatchObject({ written: 0, conflicts: 1 });
  expect(await corpus.writeBack()).toMatchObject({ conflicts: 0, missing: 1 });
  expect(existsSync(corpus.path(A))).toBe(false);
});

test('a folder that is away marks nothing as missing', async () => {
  const corpus = await Corpus.imported({ [A]: capture('a') });
  reject(corpus, 'a');
  rmSync(corpus.root, { recursive: true });
  expect((await corpus.writeBack()).findings[0].message).toContain('Relocate it');
  expect(corpus.ids('is:missing')).toEqual([]);
});

test('an undo after writing marks the record as unwritten again', async () => {
  const corpus = await Corpus.imported({ [A]: capture('a') });
  reject(corpus, 'a');
  await corpus.writeBack();
  corpus.run('undo');
  expect(corpus.ids('is:unwritten')).toEqual(['a']);
  await corpus.writeBack();
  expect(corpus.read(A)).toBe(pretty(capture('a')));
});

test.each(['import', 'writeBack'])(
  'after a crash between renaming and committing, %s sees its own write',
  async (next) => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    reject(corpus, 'a');
    const { key, text } = corpus.record('a');
    corpus.workspace.store.journal.begin(key, hashText(text), corpus.path('experiments/.left.tmp'));
    corpus.write({ [A]: text });
    corpus.review('a', { status: 'superseded' });
    expect(await corpus[next]()).toMatchObject({ conflicts: 0 });
    await corpus.writeBack();
    expect(JSON.parse(corpus.read(A)).review_status).toBe('superseded');
  },
);
