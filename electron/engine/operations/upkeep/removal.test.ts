// What a removal must not take with it, and what it must leave in order.
import { existsSync, mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { backupFolder, listBackups, newBackupPath } from '../../files/backup-folder.ts';
import { Job } from '../../job.ts';
import { Corpus, failureOf, runOnce } from '../../testing/corpus.ts';
import { jsonLines, said } from '../../testing/fixtures.ts';

const row = (id, topic = id) => ({
  id,
  batch: id[0],
  prompt: `What of ${topic}?`,
  completion: `All of ${topic}.`,
});
const rows = (...ids) => jsonLines(ids.map((id) => row(id)));
const twoFiles = () =>
  Corpus.imported({ 'old/a.jsonl': rows('a1', 'a2'), 'b.jsonl': rows('b1', 'b2') });
const remove = (corpus, path, choices, caller) =>
  corpus.run('removeSource', { source: corpus.path(path), ...choices }, caller);
const preview = (corpus, path) => corpus.run('previewRemoval', { source: corpus.path(path) });
const isSound = async (corpus) => (await corpus.run('checkWorkspace', { repairs: false })).ok;
const restore = async (corpus, backup) =>
  (await runOnce('restoreWorkspace', { backup }, corpus.workspacePath)).kept;
/** Leaves out the check of the copy, which starts a thread. */
async function quickBackup(corpus, path = newBackupPath(corpus.workspacePath, 'requested')) {
  await corpus.workspace.store.copyTo(path, () => {});
  return path;
}
const backupsOf = ({ workspacePath }) =>
  listBackups(workspacePath).map(({ name }) => join(backupFolder(workspacePath), name));

test('records that have moved out of a folder are shown first, and go only on request', async () => {
  const corpus = await twoFiles();
  corpus.review('a1', { status: 'rejected' });
  mkdirSync(corpus.path('new'));
  renameSync(corpus.path('old/a.jsonl'), corpus.path('new/a.jsonl'));
  await corpus.import();
  expect(preview(corpus, 'old')).toMatchObject({
    records: 2,
    verdicts: 1,
    moved: [{ path: corpus.path('new/a.jsonl'), records: 2, verdicts: 1, objections: 1 }],
  });
  expect(await failureOf(() => remove(corpus, 'old'))).toMatchObject({
    code: 'refused',
    details: [expect.stringContaining('a.jsonl: 2 records with 1 verdict')],
  });
  expect([corpus.ids('status:rejected'), preview(corpus, '.').moved]).toEqual([['a1'], []]);
  expect((await remove(corpus, 'old', { includesMoved: true })).records).toBe(2);
  expect((await corpus.import()).added).toBe(2);
});

test('the preview names each copy that a rejection keeps out of exports', async () => {
  const corpus = await Corpus.imported({
    'experiments/a.jsonl': jsonLines([said('a1', 'Yes.'), said('a2', 'No.')]),
    'experiments/b.jsonl': jsonLines([said('b1', 'Yes.'), said('b2', 'No.')]),
  });
  for (const id of ['b1', 'b2', 'a2']) corpus.review(id, { status: 'accepted' });
  corpus.review('a1', { status: 'rejected' });
  const exported = async () =>
    (await corpus.export({ query: 'id:b1', includeDraft: true })).summary.rows;
  expect([preview(corpus, 'experiments/a.jsonl'), await exported()]).toMatchObject([
    { objections: 1, unprotected: [{ id: 'b1', path: corpus.path('experiments/b.jsonl') }] },
    0,
  ]);
  await remove(corpus, 'experiments/a.jsonl');
  expect(await exported()).toBe(1);
});

describe('an interrupted removal', () => {
  async function interrupted() {
    const corpus = await twoFiles();
    const old = await quickBackup(corpus);
    const stop = new AbortController();
    const job = new Job({ signal: stop.signal });
    const report = job.report.bind(job);
    job.report = (progress) => {
      if (progress.label === 'Backing up') stop.abort();
      report(progress);
    };
    expect((await failureOf(() => remove(corpus, 'old', {}, { job }))).code).toBe('cancelled');
    expect([backupsOf(corpus), await isSound(corpus)]).toEqual([[old], false]);
    return { corpus, old };
  }

  test.each([
    ['running it again', async (corpus) => expect((await remove(corpus, 'old')).records).toBe(2)],
    [
      'the removal of an unknown path, which says both',
      async (corpus) =>
        expect(await failureOf(() => remove(corpus, 'typo'))).toMatchObject({
          code: 'not-found',
          message: expect.stringMatching(/^Nothing .* came from ".*typo"\. An earlier removal/),
        }),
    ],
    ['a repair', (corpus) => corpus.run('checkWorkspace', { repairs: true })],
    ['the next automatic backup', (corpus) => corpus.run('backUpIfDue')],
  ])('keeps the old backup until it is finished by %s', async (_name, finish) => {
    const { corpus, old } = await interrupted();
    await finish(corpus);
    const [clean, another] = backupsOf(corpus);
    expect([existsSync(old), another, await isSound(corpus)]).toEqual([false, undefined, true]);
    await restore(corpus, clean);
    expect([corpus.ids('kind:chat'), await isSound(corpus)]).toEqual([['b1', 'b2'], true]);
  });

  test('is not counted in the removal of another source', async () => {
    const { corpus } = await interrupted();
    const removal = await remove(corpus, 'b.jsonl');
    expect(removal).toMatchObject({ files: 1, records: 2, finishedEarlier: true });
  });
});

describe('what a restore set aside', () => {
  test('outlasts more restores and backups, until it is deleted by name', async () => {
    const corpus = await twoFiles();
    const backup = await quickBackup(corpus, join(corpus.scratch, 'mine.winnow'));
    corpus.review('b1', { status: 'rejected' });
    const newest = await restore(corpus, backup);
    for (let count = 0; count < 4; count += 1) await restore(corpus, backup);
    await corpus.run('backUp');
    await restore(corpus, newest);
    expect(corpus.ids('status:rejected')).toEqual(['b1']);

    await corpus.run('deleteBackupFile', { path: newest });
    for (const path of [backup, corpus.workspacePath, '../mine.winnow'])
      expect((await failureOf(() => corpus.run('deleteBackupFile', { path }))).code).toBe(
        'not-found',
      );
    expect([existsSync(newest), existsSync(backup)]).toEqual([false, true]);
  });

  test('is named by a removal, and goes with it only on request', async () => {
    const corpus = await twoFiles();
    const kept = await restore(corpus, await quickBackup(corpus));
    const renamed = join(backupFolder(corpus.workspacePath), 'precious.winnow');
    writeFileSync(renamed, '');
    expect(preview(corpus, 'old').setAside).toEqual([kept]);
    const { setAside, elsewhere, backups } = await remove(corpus, 'old');
    expect([setAside, backups, ...elsewhere.slice(0, 2)]).toEqual([
      [kept],
      1,
      expect.stringContaining(kept),
      expect.stringContaining(renamed),
    ]);
    expect((await remove(corpus, 'b.jsonl', { deletesSetAside: true })).setAside).toEqual([]);
    expect([existsSync(kept), existsSync(renamed)]).toEqual([false, true]);
  });
});

test('a sample counts only what is left, though its query now finds other records', async () => {
  const ids = (letter, length) => Array.from({ length }, (_, index) => `${letter}${index}`);
  const corpus = await Corpus.imported({
    'a.jsonl': rows(...ids('a', 20)),
    'b.jsonl': rows(...ids('b', 30)),
  });
  const draw = (name, query, by) =>
    corpus.run('drawSample', { name, selection: { kind: 'chat', query }, size: 10, seed: 1, by });
  await draw('plain', 'is:unaudited');
  await draw('by-file', '', '$.batch');
  await draw('gone', 'path:a.jsonl');
  corpus.write({ 'later.jsonl': rows('c1') });
  await corpus.import();
  const change = { status: 'rejected' };
  await corpus.run('reviewInBulk', { selection: { query: 'kind:chat' }, change });
  for (const path of ['later.jsonl', 'a.jsonl']) await remove(corpus, path);
  expect(await corpus.run('listSamples')).toMatchObject([
    { name: 'by-file', population: 30, size: 6, strata: [{ value: 'b' }] },
    { name: 'plain', population: 30, size: corpus.ids('sample:plain').length },
  ]);
});

describe('undo after a removal', () => {
  const rejecting = (corpus, ...ids) => {
    for (const id of ids) corpus.review(id, { status: 'rejected' });
  };
  const refusalOf = async (corpus, name) => (await failureOf(() => corpus.run(name))).message;

  test('says that a change is gone, before it reaches an older one', async () => {
    const corpus = await twoFiles();
    rejecting(corpus, 'b1', 'a1', 'a2', 'b2');
    await remove(corpus, 'old');
    await corpus.run('undo');
    expect(await refusalOf(corpus, 'undo')).toContain('went with a source that was removed');
    expect(corpus.ids('status:rejected')).toEqual(['b1']);
    await corpus.run('undo');
    expect(corpus.ids('status:rejected')).toEqual([]);
  });

  test('does the same for redo, and leaves other people alone', async () => {
    const corpus = await twoFiles();
    corpus.review('b2', { status: 'rejected' }, { author: 'other' });
    rejecting(corpus, 'a1', 'b1');
    await corpus.run('undo');
    await corpus.run('undo');
    await remove(corpus, 'old');
    expect(await refusalOf(corpus, 'redo')).toContain('went with a source that was removed');
    await corpus.run('undo', {}, { author: 'other' });
    expect(corpus.ids('status:rejected')).toEqual([]);
  });

  test.each(['old', 'b.jsonl'])(
    'takes back what is left of a bulk action without %s',
    async (path) => {
      const corpus = await twoFiles();
      const change = { status: 'rejected' };
      await corpus.run('reviewInBulk', { selection: { query: 'kind:chat' }, change });
      await remove(corpus, path);
      expect((await corpus.run('undo')).records).toBe(2);
    },
  );
});

test('catching up does not take a removed file for a new one, until it changes', async () => {
  const corpus = await twoFiles();
  // The first look sets the time from which a file counts as new.
  await corpus.run('findSourceChanges');
  await delay(20);
  corpus.write({ 'private.jsonl': rows('p1') });
  await corpus.run('catchUp');
  await remove(corpus, 'private.jsonl');
  await corpus.run('catchUp');
  expect(corpus.ids('id:p1')).toEqual([]);
  await delay(20);
  corpus.write({ 'private.jsonl': rows('p2') });
  await corpus.run('catchUp');
  expect(corpus.ids('id:p2')).toEqual(['p2']);
});
