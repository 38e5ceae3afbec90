import { expect, test } from 'vitest';
import { DEFAULT_RECIPE } from '#shared/training.ts';
import { Corpus, failureOf } from '../testing/corpus.ts';
import {
  accepted,
  answering,
  distinctAnswer,
  jsonLines,
  numberedPackets,
} from '../testing/fixtures.ts';

const changesOf = (corpus, { groups }) =>
  groups.map(({ code, query }) => [code, ...corpus.ids(query)].join(' '));

test('a recipe is saved, replaced by its name, kept over a restart, and deleted', async () => {
  const corpus = await Corpus.holding([accepted('a')]);
  const save = (name, recipe) =>
    corpus.run('saveRecipe', { name, recipe: { ...DEFAULT_RECIPE, ...recipe } });
  save('Weekly', {});
  save('weekly', { format: 'messages' });
  expect((await failureOf(() => save('bad', { query: 'status:(' }))).code).toBe('invalid-query');
  corpus.restart();
  expect(corpus.run('listRecipes')).toMatchObject([{ recipe: { format: 'messages' } }]);
  corpus.run('deleteRecipe', { name: 'WEEKLY' });
  expect(corpus.run('listRecipes')).toEqual([]);
});

test('two exports are compared, and a record knows those that hold it', async () => {
  const corpus = await Corpus.holding(['a', 'b', 'c'].map((id) => accepted(id)));
  await corpus.export();
  const later = [
    accepted('a'),
    accepted('b', {}, distinctAnswer('new')),
    accepted('c'),
    accepted('d'),
  ];
  corpus.write({ 'experiments/r.jsonl': jsonLines(later) });
  await corpus.import();
  corpus.review('a', { status: 'rejected' });
  corpus.review('b', { status: 'accepted' });
  await corpus.export({ includeDraft: true });

  const comparison = await corpus.run('compareExports', { before: 1, after: 2 });
  expect(changesOf(corpus, comparison)).toEqual(['added d', 'changed b', 'removed a']);
  expect(comparison).toMatchObject({
    unchanged: 1,
    settings: [{ name: 'Tiers', after: 'gold and draft' }],
  });
  expect(
    ['a', 'c'].map((id) =>
      corpus
        .record(id)
        .exports.map((each) => each.id)
        .sort(),
    ),
  ).toEqual([[1], [1, 2]]);
  expect(corpus.ids('export:2')).toEqual(['b', 'c', 'd']);
});

test('a record that joins two groups moves one, and the comparison says so', async () => {
  const records = [0, 1, 2, 3, 4, 5].map((turn) => accepted(`t${turn}`, answering(turn)));
  const corpus = await Corpus.holding(records, numberedPackets(6));
  const recipe = { splits: { train: 0.5, test: 0.5 } };
  const { lines } = await corpus.export(recipe);
  const [one, other] = ['train', 'test'].map((split) => lines(`data/${split}.jsonl`)[0].id);
  corpus.write({
    'experiments/bridge.json': accepted('bridge', answering(one[1]), distinctAnswer(other)),
  });
  await corpus.import();
  await corpus.export(recipe);
  expect((await corpus.run('compareExports', { before: 1, after: 2 })).groups).toMatchObject([
    { code: 'added', count: 1 },
    { code: 'moved', count: 1, text: expect.stringContaining('joined to another') },
  ]);
});
