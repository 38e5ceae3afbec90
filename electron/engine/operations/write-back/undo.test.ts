import { chmodSync, readFileSync, rmSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { hashText } from '../../files/encoding.ts';
import { Corpus, failureOf } from '../../testing/corpus.ts';
import { accepted, capture, jsonLines, PACKET_PATH, pretty } from '../../testing/fixtures.ts';

const [A, B] = ['experiments/a.json', 'experiments/b.json'];
const ARCHIVE = 'experiments/rows.jsonl.gz';
const reject = (corpus, id) => corpus.review(id, { status: 'rejected', addNote: `On ${id}.` });
const undo = (corpus) => corpus.run('undoWriteBack');

async function written(files = { [A]: capture('a'), [B]: accepted('b') }) {
  const corpus = await Corpus.imported(files);
  for (const id of ['a', 'b']) reject(corpus, id);
  await corpus.writeBack();
  return corpus;
}

describe('the preview', () => {
  test('shows a row on several lines, names an obstacle, and writes nothing', async () => {
    const rows = jsonLines([capture('z'), capture('a')]);
    const corpus = await Corpus.imported({ 'experiments/r.jsonl': rows, [B]: capture('b') });
    for (const id of ['a', 'b']) reject(corpus, id);
    rmSync(corpus.path(B));
    const { keys, files } = await corpus.run('previewWriteBack', { query: '' });
    expect([files, ...corpus.run('listWaitingRecords', { keys })]).toMatchObject([
      2,
      { id: 'a', obstacle: undefined },
      { id: 'b', obstacle: expect.stringContaining('no longer in its file') },
    ]);
    const { before, after, line } = corpus.run('readWaitingChange', { key: keys[0] });
    expect([line, before.trim(), corpus.read('experiments/r.jsonl')]).toEqual([
      2,
      pretty(capture('a')).trim(),
      rows,
    ]);
    await corpus.writeBack();
    const inFile = corpus.read('experiments/r.jsonl').split('\n')[1];
    expect(JSON.stringify(JSON.parse(after))).toBe(inFile);
  });

  test.each([
    ['another verdict', (corpus) => reject(corpus, 'b')],
    ['a further note', (corpus) => corpus.review('a', { addNote: 'More.' })],
    [
      'a prompt that has changed on disk',
      (corpus) =>
        corpus.write({
          [PACKET_PATH]: corpus.read(PACKET_PATH).replace('"packet_prompt_text": "', '$&Listen. '),
        }),
    ],
  ])('is all that is written: %s calls the write-back off', async (_name, change) => {
    const corpus = await Corpus.imported({ [A]: capture('a'), [B]: capture('b') });
    corpus.review('a', { status: 'accepted' });
    const { token } = await corpus.run('previewWriteBack', { query: '' });
    change(corpus);
    const { code } = await failureOf(() => corpus.run('writeBack', { query: '', token }));
    expect([code, corpus.read(A)]).toEqual(['stale', pretty(capture('a'))]);
  });
});

test('an undo keeps every verdict, also a later one, and they wait to be written again', async () => {
  const corpus = await written();
  corpus.review('a', { status: 'superseded' });
  expect(corpus.run('readLastWriteBack')).toMatchObject({ files: 2, records: 2 });
  expect(await undo(corpus)).toEqual({ files: 2, records: 2, refused: 0, findings: [] });
  expect([corpus.read(A), corpus.read(B)]).toEqual([capture('a'), accepted('b')].map(pretty));
  expect(['a', 'b'].map(corpus.record)).toMatchObject([
    { status: 'superseded', audit: 'here', unwritten: true },
    { status: 'rejected', audit: 'here', unwritten: true },
  ]);
  expect((await corpus.export()).summary).toMatchObject({ rows: 0, refusal: { cause: 'no-rows' } });
  expect([corpus.run('readLastWriteBack'), (await undo(corpus)).files]).toEqual([null, 0]);
});

test('only the latest write-back that wrote anything is undone', async () => {
  const corpus = await written();
  const first = corpus.read(A);
  corpus.review('a', { status: 'superseded' });
  await corpus.writeBack();
  await corpus.writeBack();
  expect([(await undo(corpus)).files, (await undo(corpus)).files]).toEqual([1, 0]);
  expect([corpus.read(A), corpus.ids('is:unwritten')]).toEqual([first, ['a']]);
});

test('a file that has changed since is left alone, and can be restored once the change is gone', async () => {
  const corpus = await written();
  const asWritten = corpus.read(A);
  corpus.write({ [A]: `${asWritten}\n` });
  expect(await undo(corpus)).toMatchObject({
    files: 1,
    refused: 1,
    findings: [{ path: A, message: expect.stringContaining('has changed since the write-back') }],
  });
  expect([corpus.read(A), corpus.ids('is:unwritten')]).toEqual([`${asWritten}\n`, ['b']]);
  corpus.write({ [A]: asWritten });
  expect(await undo(corpus)).toMatchObject({ files: 1, refused: 0 });
  expect(corpus.read(A)).toBe(pretty(capture('a')));
});

test('a deleted file is not recreated', async () => {
  const corpus = await written();
  rmSync(corpus.path(A));
  expect((await undo(corpus)).findings[0].message).toContain('it does not exist');
});

test.skipIf(process.getuid?.() === 0)('a read-only file is left alone', async () => {
  const corpus = await written();
  chmodSync(corpus.path(A), 0o444);
  expect((await undo(corpus)).findings[0].message).toContain('permission is denied');
});

test('a prompt stays as it was written while an acceptance of it does', async () => {
  const corpus = await Corpus.imported({ [A]: capture('a') });
  await corpus.edit(PACKET_PATH, (text) => text.replace('"packet_prompt_text": "', '$&Listen. '));
  corpus.review('a', { status: 'accepted' });
  expect(await corpus.writeBack()).toMatchObject({ written: 2 });
  corpus.write({ [A]: `${corpus.read(A)}\n` });
  expect(await undo(corpus)).toMatchObject({ files: 0, refused: 2 });
  expect(corpus.read(PACKET_PATH)).toContain('Listen.');
});

test('a checkout of the old file, and the conflict that it raised, are settled by the undo', async () => {
  const corpus = await written();
  corpus.write({ [A]: capture('a') });
  expect(await corpus.import()).toMatchObject({ conflicts: 1 });
  expect(await undo(corpus)).toMatchObject({ files: 2, refused: 0 });
  expect(corpus.record('a')).toMatchObject({
    status: 'rejected',
    conflicted: false,
    unwritten: true,
  });
});

test.each(['import', 'writeBack'])(
  'after an undo that was killed once it had renamed, %s loses no verdict',
  async (next) => {
    const corpus = await written();
    const old = pretty(capture('a'));
    corpus.workspace.store.journal.begin(corpus.keyOf('a').key, hashText(old), corpus.path('.tmp'));
    corpus.write({ [A]: old });
    expect(await corpus[next]()).toMatchObject({ conflicts: 0 });
    expect(corpus.record('a').status).toBe('rejected');
  },
);

test('an edited id is the old one again in the file, and stays edited in the workspace', async () => {
  const corpus = await Corpus.imported({ [A]: capture('a') });
  await corpus.edit('a', (text) => text.replace('"a"', '"renamed"'));
  await corpus.writeBack();
  await undo(corpus);
  expect(await corpus.import()).toMatchObject({ added: 0, missing: 0, conflicts: 0 });
  expect(corpus.ids('is:unwritten')).toEqual(['renamed']);
});

describe('an archive', () => {
  const archive = gzipSync(jsonLines([capture('a'), capture('b')]), { level: 1 });

  test('gets its own bytes back, however it was compressed', async () => {
    const corpus = await written({ [ARCHIVE]: archive });
    expect(corpus.bytes(ARCHIVE).equals(archive)).toBe(false);
    await undo(corpus);
    expect(corpus.bytes(ARCHIVE).equals(archive)).toBe(true);
  });

  test('leaves no copy in the workspace or a backup once its source is removed', async () => {
    const corpus = await written({ [ARCHIVE]: archive });
    await corpus.run('backUp');
    const holdingCopy = () => {
      corpus.restart();
      const { folder, backups } = corpus.run('listBackupFiles');
      const paths = [corpus.workspacePath, ...backups.map(({ name }) => `${folder}/${name}`)];
      return paths.filter((path) => readFileSync(path).includes(archive.subarray(20, 60))).length;
    };
    expect(holdingCopy()).toBe(2);
    await corpus.run('removeSource', { source: corpus.path(ARCHIVE) });
    expect([holdingCopy(), corpus.run('readLastWriteBack')]).toEqual([0, null]);
  });
});
