import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Corpus, failureOf } from '../../testing/corpus.ts';
import { capture, jsonLines, linkedFiles, PACKET_PATH, said } from '../../testing/fixtures.ts';

const A = 'experiments/a.json';
const ROWS = 'experiments/rows.jsonl';
const CAPTURES = 'kind:responder-output';

describe('identity', () => {
  test('importing again adds nothing, in whatever encoding', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.write({ [A]: Buffer.from(`\uFEFF${corpus.read(A)}`, 'utf16le') });
    expect(await corpus.import()).toMatchObject({ added: 0, updated: 0, unchanged: 5 });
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
    expect(await corpus.import()).toMatchObject({ conflicts: 0 });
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
    expect(await follow(corpus, moved)).toMatchObject({ added: 0, unchanged: 5 });
    expect(corpus.record('a')).toMatchObject({ root: moved, audit: 'here' });
    expect(await corpus.writeBack()).toMatchObject({ written: 1 });
  });

  test('relocating to an unrelated folder is refused', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    const request = { root: corpus.run('listRoots')[0].id, path: corpus.scratch };
    expect((await failureOf(() => corpus.run('relocateRoot', request))).code).toBe('refused');
  });
});
