// Each test tries to get a statement that is better than the truth.
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { mostFaultyUndrawn } from '#shared/fault-bound.ts';
import { coveredQuery } from '#shared/quality.ts';
import { describeSample } from '#shared/queues.ts';
import { DEFAULT_RECIPE } from '#shared/training.ts';
import { Corpus, failureOf } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { copyReleased } from '../testing/released.ts';

const row = (id) => ({ id, batch: id[0], prompt: `What of ${id}?`, completion: `All of ${id}.` });
const rows = (letter, length) => Array.from({ length }, (_, index) => row(`${letter}${index}`));
const twoFiles = () =>
  Corpus.imported({ 'a.jsonl': jsonLines(rows('a', 30)), 'b.jsonl': jsonLines(rows('b', 10)) });

async function draw(corpus, { name = 's', query = '', ...design } = {}) {
  const selection = { kind: 'chat', query };
  await corpus.run('drawSample', { name, selection, size: 10, seed: 1, ...design });
  return corpus.ids(`sample:${name}`);
}

async function judge(corpus, ids, status = 'accepted') {
  for (const id of ids) await corpus.review(id, { status });
}

const inBulk = (corpus, query = 'kind:chat status:draft', status = 'accepted') =>
  corpus.run('reviewInBulk', { selection: { query }, change: { status } });

const RECIPE = { ...DEFAULT_RECIPE, organ: 'chat', qualitySample: 's' };
const preview = (corpus, recipe = {}) =>
  corpus.run('previewExport', { recipe: { ...RECIPE, ...recipe } });
const refusalOf = async (corpus, recipe) => (await preview(corpus, recipe)).refusal?.message;
const countsOf = async (corpus, recipe) => {
  const { quality, refusal } = await preview(corpus, recipe);
  return quality?.counts ?? refusal;
};

test('the card and the manifest state the bound, for the rows that nobody read', async () => {
  const corpus = await twoFiles();
  await judge(corpus, ['b0']);
  const [faulty, ...sound] = await draw(corpus, { query: '-is:read', size: 20 });
  await judge(corpus, [faulty], 'rejected');
  await inBulk(corpus);
  const refused = await corpus.export(RECIPE);
  expect(refused.summary.refusal.message).toContain('not fully read: 19 of its 20 records to go');
  expect(existsSync(refused.folder)).toBe(false);

  await judge(corpus, [...sound, corpus.ids('is:bulk -sample:s')[0]]);
  const { read } = await corpus.export(RECIPE);
  expect(JSON.parse(read('manifest.json')).quality).toEqual({
    population: 39,
    read: 20,
    faulty: 1,
    unread: 18,
    atMostFaulty: 5,
  });
  expect(read('README.md')).toMatch(
    /Of 39 rows, 20 were drawn at random and read, and 1 was faulty, so with 95% confidence at most 5 of the 18 unread rows.*1 sample was drawn.*luck of the draw, and not a reviewer's misses/s,
  );
  // All the faults may be in the part that is exported.
  const few = corpus.ids('is:bulk path:b.jsonl').length;
  expect(few).toBeLessThan(5);
  expect(await countsOf(corpus, { query: 'path:b.jsonl' })).toMatchObject({
    unread: few,
    atMostFaulty: few,
  });
});

test('a fault stays found when it is undone, overruled, corrected, repaired or dropped', async () => {
  const corpus = await twoFiles();
  const drawn = await draw(corpus, { query: 'path:a.jsonl' });
  const [undone, overruled, flagged, corrected, repaired, rewritten, dropped] = drawn;
  await judge(corpus, [overruled, undone], 'rejected');
  await corpus.run('undo');
  await corpus.review(flagged, { flag: ['incorrect'] });
  await corpus.run('undo');
  await corpus.review(corrected, { correction: 'Better.' });
  await corpus.edit(repaired, (text) => text.replace('All of', 'Most of'));
  await judge(corpus, drawn);
  const edited = rows('a', 30)
    .filter(({ id }) => id !== dropped)
    .map((each) => (each.id === rewritten ? { ...each, completion: 'Mended.' } : each));
  corpus.write({ 'a.jsonl': jsonLines(edited) });
  await corpus.import();
  await inBulk(corpus, 'population:s status:draft');
  expect(await countsOf(corpus)).toMatchObject({ population: 30, read: 10, faulty: 7, unread: 20 });
  const [report] = await corpus.run('listSamples');
  expect([report.estimate.rate, report.leaks.found]).toEqual([0.7, 0]);
  expect(describeSample(report)).toContain('7 of the 10 read were turned down or flagged');
});

test('unread rows that are new, changed, masked or negatives stop the statement', async () => {
  const corpus = await twoFiles();
  await judge(corpus, await draw(corpus, { query: 'path:a.jsonl' }));
  const [changed, masked, negative] = corpus.ids('population:s -sample:s');
  await corpus.edit(changed, (text) => text.replace('What of', 'What about'));
  await corpus.review(masked, { mask: { turn: 1, isMasked: true } });
  const change = { status: 'rejected', addLabels: ['wrong'] };
  await corpus.run('reviewInBulk', {
    selection: { query: '' },
    only: [corpus.keyOf(negative).key],
    change,
  });
  await corpus.review(masked, { mask: { turn: 1, isMasked: false } });
  await inBulk(corpus);
  const { uncovered, quality } = await preview(corpus, { format: 'unpaired' });
  expect(quality).toBeUndefined();
  expect(
    Object.fromEntries(uncovered.map(({ code, query }) => [code, corpus.ids(query).sort()])),
  ).toEqual({
    'changed-since-draw': [changed, masked].sort(),
    'outside-population': rows('b', 10).map(({ id }) => id),
    'unread-negative': [negative],
  });
  await judge(corpus, [masked]);
  expect(await countsOf(corpus, { query: coveredQuery('s') })).toMatchObject({ unread: 17 });
});

test('copies are read together, and an export may keep the copy from outside the population', async () => {
  const copies = jsonLines(rows('a', 20).map(({ id: _, ...rest }) => rest));
  const corpus = await Corpus.imported({ 'a.jsonl': copies, 'b.jsonl': copies });
  await judge(corpus, await draw(corpus, { query: 'path:b.jsonl' }));
  await inBulk(corpus);
  expect(await countsOf(corpus)).toMatchObject({ population: 20, read: 10, unread: 10 });
});

test('an unread answer counts once for each pair that it is in', async () => {
  const answers = rows('a', 12).flatMap((each) => [
    each,
    ...['x', 'y'].map((worse) => ({
      ...each,
      id: worse + each.id,

      completion: `No, ${worse}.`,
    })),
  ]);
  const corpus = await Corpus.imported({ 'a.jsonl': jsonLines(answers) });
  await judge(corpus, corpus.ids('kind:chat (id:x OR id:y)'), 'rejected');
  await judge(corpus, await draw(corpus, { query: '-is:read', size: 6 }));
  await inBulk(corpus);
  expect(mostFaultyUndrawn({ population: 12, read: 6, faulty: 0 })).toBe(3);
  expect(await countsOf(corpus, { format: 'preference' })).toMatchObject({
    unread: 12,
    atMostFaulty: 6,
  });
});

test('a sample is stratified by file or by any column, and then carries no statement', async () => {
  const corpus = await twoFiles();
  await draw(corpus, { by: 'batch', name: 't', size: 8 });
  await judge(corpus, await draw(corpus, { by: 'file', size: 8 }));
  expect((await corpus.run('listSamples')).map(({ strata }) => strata)).toMatchObject([
    [
      { value: 'a.jsonl', size: 6 },
      { value: 'b.jsonl', size: 2 },
    ],
    [
      { value: 'a', size: 6 },
      { value: 'b', size: 2 },
    ],
  ]);
  expect(await refusalOf(corpus)).toContain('is stratified by "file"');
  const slip = await failureOf(() => draw(corpus, { by: 'bacth', name: 'u' }));
  expect(slip.message).toContain('has a field or column "bacth"');
});

test('every draw from the population is counted, and a seed cannot pick the sound rows again', async () => {
  const corpus = await twoFiles();
  await draw(corpus, { name: 'elsewhere', query: 'path:b.jsonl' });
  const [faulty, ...sound] = await draw(corpus, { query: 'path:a.jsonl' });
  await judge(corpus, [faulty], 'rejected');
  await judge(corpus, sound);
  const query = 'path:a.jsonl -status:rejected';
  corpus.run('deleteSample', { name: 's' });
  expect((await draw(corpus, { query, size: 9 })).sort()).toEqual(sound.sort());
  expect(await refusalOf(corpus)).toContain('has the seed of an earlier one');

  corpus.run('deleteSample', { name: 's' });
  await judge(corpus, await draw(corpus, { query, seed: 2 }));
  await draw(corpus, { name: 'later', query, seed: 3 });
  expect((await preview(corpus)).quality.samplesDrawn).toBe(4);
  const covering = await corpus.run('listSamplesCovering', {
    selection: { query: 'path:b.jsonl' },
  });
  expect(covering).toMatchObject([{ name: 'elsewhere', covered: 10 }]);
});

test('a seed cannot pick the sound rows again after their source was removed and imported anew', async () => {
  const corpus = await twoFiles();
  const [faulty, ...sound] = await draw(corpus, { query: 'path:a.jsonl' });
  await judge(corpus, [faulty], 'rejected');
  await corpus.run('removeSource', { source: corpus.path('a.jsonl') });
  corpus.write({ 'a.jsonl': jsonLines(rows('a', 30).filter(({ id }) => id !== faulty)) });
  await corpus.import();
  expect((await draw(corpus, { query: 'path:a.jsonl', size: 9 })).sort()).toEqual(sound.sort());
  await judge(corpus, sound);
  expect(await refusalOf(corpus)).toContain('has the seed of an earlier one');
});

test('neither an assignment nor a draw without a seed tells which rows the next sample has', async () => {
  const corpus = await twoFiles();
  const split = { reviewers: ['x', 'y'], overlap: 0.25, copies: 2, seed: 1, isBlind: false };
  await corpus.run('assign', { selection: { query: 'kind:chat' }, split });
  const readByBoth = corpus.ids('assigned:x assigned:y');
  expect(readByBoth).toHaveLength(10);
  expect(await draw(corpus)).not.toEqual(readByBoth);
  expect(await draw(corpus, { name: 't', seed: undefined })).not.toEqual(
    await draw(corpus, { name: 'u', seed: undefined }),
  );
});

test('a drawn row cannot be lost by dropping it unread, or by removing its source', async () => {
  const corpus = await twoFiles();
  await draw(corpus, { size: 20 });
  await judge(corpus, corpus.ids('sample:s path:a.jsonl'));
  corpus.write({ 'b.jsonl': jsonLines([row('c0')]) });
  await corpus.import();
  expect(await refusalOf(corpus)).toContain('gone from the source files');
  await corpus.run('removeSource', { source: corpus.path('b.jsonl') });
  expect(await refusalOf(corpus)).toContain('with a source that was removed');
});

test('a sample of the released version carries no statement, and counts among the draws', async () => {
  const corpus = new Corpus();
  copyReleased(corpus.workspacePath, corpus.root);
  await corpus.import();
  expect(await refusalOf(corpus, { qualitySample: 'spot check' })).toContain('earlier version');
  await judge(corpus, await draw(corpus, { query: 'status:accepted', size: 100, seed: 99 }));
  expect((await preview(corpus, { query: 'is:read' })).quality.samplesDrawn).toBe(2);
});
