// Rows that would give each other away stay in one split, and nothing else has a say in a row's split.
import { hash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_RECIPE } from '#shared/training.ts';
import { accepting, assistant, holding, user } from '../testing/conversations.ts';
import { failureOf } from '../testing/corpus.ts';
import { dealSplits, pointOf } from './splits.ts';

const range = (count) => [...Array(count).keys()];
const line = (name, length) =>
  range(length)
    .map((at) => `w${hash('md5', `${name} ${at}`).slice(0, 6)}`)
    .join(' ');
const HALVES = { train: 0.5, test: 0.5 };
const FIFTH = { train: 0.8, test: 0.2 };
const LABELS = ['positive', 'negative', 'neutral'];
const TEMPLATE = line('template', 60);
const labelled = (index, label) => ({
  id: `r${index}`,
  system: line('system', 40),
  prompt: `${TEMPLATE}: ${line(index, 4)}`,
  completion: label,
});

async function splitsOf(rows, recipe) {
  const { read } = await (await accepting(rows)).exportAs('messages', recipe);
  return Object.fromEntries(
    JSON.parse(read('manifest.json')).records.map(({ id, split }) => [id, split]),
  );
}

/** Each gives rows that belong together, made from the name of their group. */
const RELATIVES = {
  spelling: (name) =>
    [`Café ${line(name, 6)}\nwhy?`, `cafe\u0301  ${line(name, 6).toUpperCase()}\r\nwhy?\n`].map(
      (prompt, at) => ({
        prompt,
        completion: line(`${name} ${at}`, 30),
      }),
    ),
  beginning: (name) =>
    [1, 2, 3].map((length) => ({
      messages: range(length).flatMap((at) => [
        user(line(`${name} q${at}`, 3)),
        assistant(line(`${name} a${at}`, 3)),
      ]),
    })),
  nearDuplicate: (name) =>
    ['', ' too'].map((more) => ({ prompt: line(name, 30) + more, completion: 'yes' })),
  longAnswer: (name) =>
    ['a', 'b'].map((more) => ({
      prompt: line(name + more, 5),
      completion: `${line(name, 40)} ${more}`,
    })),
  systemPrompt: (name) =>
    ['a', 'b'].map((system) => ({
      system,
      prompt: line(name, 5),
      completion: line(name + system, 5),
    })),
  punctuation: (name) =>
    [`İzmir's ${line(name, 1)}?`, `izmir’s ${line(name, 1)}`].map((prompt, at) => ({
      prompt,
      completion: line(`${name} ${at}`, 3),
    })),
  earlierTurn: (name) =>
    [[], [user('And then?'), assistant('No more.')]].map((more, at) => ({
      messages: [user(line(name + at, 5)), assistant(line(name, 40)), ...more],
    })),
  reasoning: (name) =>
    ['a', 'b'].map((more) => ({
      messages: [
        user(line(name + more, 5)),
        { ...assistant(line(name, 40)), reasoning_content: line(`why ${name} ${more}`, 60) },
      ],
    })),
  ownKey: (name) =>
    ['a', 'b'].map((more) => ({
      prompt: line(name + more, 5),
      completion: 'no',
      meta: { page: name },
    })),
};

test('no group crosses a split, and the order of the rows plays no part', async () => {
  const sorts = fc.array(fc.constantFrom(...Object.keys(RELATIVES)), {
    minLength: 30,
    maxLength: 40,
  });
  const property = fc.asyncProperty(
    sorts,
    fc.nat(99),
    fc.constantFrom(undefined, 'answer'),
    async (made, seed, stratify) => {
      const groups = [...made, 'ownKey'].map((sort, group) =>
        RELATIVES[sort](`g${group}`).map((row, at) => ({ id: `g${group}-${at}`, ...row })),
      );
      const recipe = { splits: HALVES, seed, stratify, groupBy: ['$.meta.page'] };
      const splits = await splitsOf(groups.flat(), recipe);
      expect(groups.filter((rows) => new Set(rows.map(({ id }) => splits[id])).size > 1)).toEqual(
        [],
      );
      expect(new Set(Object.values(splits)).size).toBe(2);
      expect(await splitsOf(groups.flat().reverse(), recipe)).toEqual(splits);
    },
  );
  await fc.assert(property, { seed: 2, numRuns: 4 });
});

test("a row's split does not depend on its label, nor on a template that it shares", async () => {
  const labels = fc.array(fc.constantFrom(...LABELS), { minLength: 60, maxLength: 60 });
  const property = fc.asyncProperty(labels, labels, fc.nat(99), async (one, other, seed) => {
    const recipe = { splits: FIFTH, seed, dropNearDuplicates: true };
    const [first, second] = [one, other].map((each) =>
      each.map((label, index) => labelled(index, label)),
    );
    const splits = await splitsOf(first, recipe);
    expect(Object.keys(splits)).toHaveLength(60);
    expect(await splitsOf(second, recipe)).toEqual(splits);
  });
  await fc.assert(property, { seed: 2, numRuns: 3 });
});

test('a longer conversation, or a prompt in another spelling, moves no row that was there', async () => {
  const rows = range(40).map((index) => ({
    id: `r${index}`,
    messages: [user(`Say ${line(index, 3)}`), assistant('Done')],
  }));
  const later = rows.flatMap(({ id, messages: [asked, answer] }) => [
    { id: `${id}-longer`, messages: [asked, answer, user('More'), assistant('Here')] },
    { id: `${id}-lower`, messages: [user(asked.content.toLowerCase()), answer] },
  ]);
  expect(await splitsOf([...later, ...rows], { splits: HALVES })).toMatchObject(
    await splitsOf(rows, { splits: HALVES }),
  );
});

describe('dealing groups', () => {
  const groupsOf = (sizes, seed, stratumOf = () => '') =>
    sizes.map((rows, index) => ({
      rows,
      point: pointOf(seed, `g${index}`),
      stratum: stratumOf(index),
    }));
  function sizesBy(groups, recipe, only = () => true) {
    const { splitOf, closest } = dealSplits(groups, { ...DEFAULT_RECIPE, ...recipe });
    const sizes = Object.fromEntries(Object.keys(recipe.splits).map((name) => [name, 0]));
    for (const group of groups.filter(only)) sizes[splitOf(group)] += group.rows;
    return { sizes, isRefused: closest !== undefined };
  }
  const shares = fc.constantFrom(HALVES, FIFTH, { train: 0.9, validation: 0.05, test: 0.05 });

  test('gives shares within sampling error, and no empty split, when groups are small', () => {
    const sizes = fc.array(fc.integer({ min: 1, max: 2 }), {
      minLength: 3,
      maxLength: 2000,
      size: 'max',
    });
    const property = fc.property(sizes, fc.nat(), shares, (all, seed, splits) => {
      const total = all.reduce((sum, size) => sum + size, 0);
      const { sizes: got, isRefused } = sizesBy(groupsOf(all, seed), { splits, seed });
      expect(isRefused).toBe(false);
      for (const [name, share] of Object.entries(splits)) {
        expect(got[name]).toBeGreaterThan(0);
        expect(Math.abs(got[name] - share * total)).toBeLessThan(
          3 + 4 * Math.sqrt(2 * total * share * (1 - share)),
        );
      }
    });
    fc.assert(property, { seed: 2, numRuns: 150 });
  });

  test('gives each stratum its shares to within two rows, and every stratum a row in train', () => {
    const property = fc.property(
      fc.array(fc.integer({ min: 2, max: 60 }), { minLength: 2, maxLength: 20 }),
      fc.nat(),
      (counts, seed) => {
        const names = counts.flatMap((count, stratum) => Array(count).fill(String(stratum)));
        const groups = groupsOf(
          names.map(() => 1),
          seed,
          (index) => names[index],
        );
        for (const [stratum, count] of counts.entries()) {
          const { sizes } = sizesBy(
            groups,
            { splits: FIFTH, stratify: 'x', seed },
            (group) => group.stratum === String(stratum),
          );
          expect(Math.abs(sizes.test - 0.2 * count)).toBeLessThan(2);
          expect(sizes.train).toBeGreaterThan(0);
        }
      },
    );
    fc.assert(property, { seed: 2, numRuns: 60 });
  });

  test('trains on a label that has one row', () => {
    const groups = groupsOf(Array(70).fill(1), 1, (index) => (index < 10 ? `rare${index}` : ''));
    const recipe = { splits: HALVES, stratify: 'x' };
    expect(sizesBy(groups, recipe).sizes).toEqual({ train: 35, test: 35 });
    expect(sizesBy(groups, recipe, ({ stratum }) => stratum !== '').sizes.test).toBe(0);
  });

  test.each([
    [[70, ...Array(30).fill(1)], FIFTH, { train: 80, test: 20 }],
    [[50, 50], HALVES, { train: 50, test: 50 }],
    [Array(10).fill(10), FIFTH, { train: 80, test: 20 }],
  ])('finds room for large groups, whatever the seed: %#', (sizes, splits, wanted) => {
    for (const seed of range(30)) {
      const { sizes: got, isRefused } = sizesBy(groupsOf(sizes, seed), { splits, seed });
      expect([isRefused, Math.abs(got.test - wanted.test) <= 12]).toEqual([false, true]);
    }
  });

  test.each([
    [[1], HALVES],
    [[70, ...Array(30).fill(1)], HALVES],
    [[30, 30, 30], { train: 0.9, test: 0.1 }],
  ])('refuses shares that the groups make impossible, whatever the seed: %#', (sizes, splits) => {
    for (const seed of range(30))
      expect(sizesBy(groupsOf(sizes, seed), { splits, seed }).isRefused).toBe(true);
  });
});

test('a greeting that is a row of its own does not join all who begin with it', async () => {
  const greeting = [user('Hi'), assistant('Hello! How can I help?')];
  const rows = range(30).map((index) => ({
    messages: [...greeting, user(line(`q${index}`, 6)), assistant(line(`a${index}`, 6))],
  }));
  const splits = await splitsOf([{ messages: greeting }, ...rows], { splits: HALVES });
  expect(new Set(Object.values(splits)).size).toBe(2);
});

test('of questions that are asked under each of many system prompts, the rarer joins', async () => {
  const rows = range(12 * 14).map((index) => ({
    id: `q${index % 14}-${index}`,
    system: line(`persona ${Math.floor(index / 14)}`, 5),
    prompt: line(`question ${index % 14}`, 5),
    completion: line(index, 3),
  }));
  const splits = Object.entries(await splitsOf(rows, { splits: HALVES }));
  expect(new Set(splits.map(([id, split]) => `${id.split('-')[0]} ${split}`)).size).toBe(14);
});

test('dropping near-duplicates moves no row that stays', async () => {
  const rows = range(40).flatMap((index) =>
    [' please', ''].map((more, at) => ({
      id: `r${index}-${at}`,
      prompt: line(index, 30) + more,
      completion: 'yes',
    })),
  );
  const kept = await splitsOf(rows, { splits: HALVES, dropNearDuplicates: true });
  expect(Object.keys(kept)).toHaveLength(40);
  expect(await splitsOf(rows, { splits: HALVES })).toMatchObject(kept);
});

test('a stratified export has each label in each split by its share, and says so', async () => {
  const rows = range(60).map((index) => ({
    ...labelled(index, index < 10 ? 'rare' : 'usual'),
    Topic: LABELS[index % 3],
  }));
  const corpus = await accepting(rows);
  const mixBy = async (stratify) =>
    (await corpus.exportAs('messages', { splits: FIFTH, stratify })).summary.mix;
  expect(await mixBy('answer')).toMatchObject({
    labels: ['usual', 'rare'],
    splits: [
      { name: 'train', labels: [40, 8] },
      { name: 'test', labels: [10, 2] },
    ],
  });
  expect((await mixBy('Topic')).splits[1].labels).toEqual([4, 4, 4]);
  const { read } = await corpus.exportAs('messages', { splits: FIFTH, stratify: 'answer' });
  expect(read('README.md')).toContain('| rare | 8 | 2 |');
  expect(
    (await corpus.exportAs('messages', { splits: FIFTH, stratify: 'topik' })).summary.refusal
      .message,
  ).toContain('"topik"');
  expect((await failureOf(() => corpus.exportAs('messages', { stratify: 'answer' }))).code).toBe(
    'usage',
  );
});

test('shares that cannot be met are refused, with the largest groups and what joins them', async () => {
  const rows = range(20).map((index) => ({
    ...labelled(index, 'yes'),
    book: index < 18 ? 'one' : `other ${index}`,
  }));
  const corpus = await accepting(rows);
  const { refusal, largestGroups } = (
    await corpus.exportAs('messages', { splits: HALVES, groupBy: ['book'] })
  ).summary;
  expect([refusal.cause, refusal.message]).toEqual([
    'splits',
    expect.stringContaining('3 groups of the 20 rows'),
  ]);
  expect(largestGroups).toMatchObject([{ count: 18, text: '18 rows, joined by the same "book"' }]);
  expect(corpus.ids(largestGroups[0].query)).toHaveLength(18);
});

describe('pairs', () => {
  const pair = (id, chosen, rejected, prompt = 'Name a cat.') => ({ id, prompt, chosen, rejected });
  const FLIPPED = [
    pair('one', 'Ash.', 'Moss.'),
    pair('two', 'Moss. ', 'Ash.', 'Name  a cat.'),
    pair('other', 'A', 'B', 'Q'),
  ];
  const idsIn = async (corpus, recipe) =>
    (await corpus.exportAs('preference', recipe)).rows().map(({ id }) => id);

  test('that prefer opposite answers stay out, whatever the query, until a person decides', async () => {
    const corpus = await accepting(FLIPPED);
    expect((await corpus.exportAs('preference')).leftOut()).toEqual([
      'one opposite-pair two',
      'two opposite-pair one',
    ]);
    expect(await idsIn(corpus, { query: '-id:two' })).toEqual(['other']);
    expect(corpus.record('one').eligibility.reasons).toMatchObject([
      { code: 'opposite-pair', detail: 'two' },
    ]);
    corpus.review('two', { status: 'rejected' });
    expect(await idsIn(corpus)).toEqual(['one', 'other']);
  });

  test('are decided between by reading one, and not by accepting it in bulk', async () => {
    const corpus = await holding(FLIPPED);
    await corpus.run('reviewInBulk', {
      selection: { query: 'id:one' },
      change: { status: 'accepted' },
    });
    expect(corpus.record('one').eligibility.tier).toBe('none');
    corpus.review('one', { status: 'accepted' });
    expect(await idsIn(corpus)).toEqual(['one']);
  });

  test('give both their labels to unpaired, once each, and none to an answer between two others', async () => {
    const corpus = await accepting([
      pair('a', 'Best', 'Fair'),
      pair('b', 'Fair', 'Poor'),
      pair('c', 'Best', 'Poor'),
      pair('d', 'A', 'B', 'Q'),
    ]);
    const { rows, leftOut } = await corpus.exportAs('unpaired');
    expect(rows().map(({ id, completion, label }) => [id, completion[0].content, label])).toEqual([
      ['a', 'Best', true],
      ['b (rejected)', 'Poor', false],
      ['d', 'A', true],
      ['d (rejected)', 'B', false],
    ]);
    expect(leftOut()).toEqual(['c no-side']);
  });
});

test.each(['\u200b', '\u00ad', '\ufe0f', '\u3164', '\u034f', '\u2800', '\u0000', '\u00a0\r\n'])(
  'the invisible %j hides no rejected answer, and is no answer by itself',
  async (unseen) => {
    const corpus = await holding(
      ['It is five.', `It is fi${unseen}ve.`, unseen].map((completion) => ({
        prompt: 'Two and two?',
        completion,
      })),
    );
    corpus.review('rows.jsonl:1', { status: 'rejected' });
    expect(corpus.record('rows.jsonl:2').status).toBe('rejected');
    expect(corpus.record('rows.jsonl:3').findings).toMatchObject([{ rule: 'empty-turn' }]);
  },
);

test('prompts that differ in a word stay together, though many answers to a like prompt lie between', async () => {
  const endings = ['please', ...Array(16).fill('answer in French only'), 'thanks'];
  const rows = range(20).flatMap((group) =>
    endings.map((ending, at) => ({
      id: `g${group}-${at}`,
      prompt: `${line(group, 60)} ${ending}?`,
      completion: line(`${group} ${at}`, 45),
    })),
  );
  const splits = await splitsOf(rows, { splits: HALVES });
  const splitsAt = (at) => range(20).map((group) => splits[`g${group}-${at}`]);
  expect(splitsAt(endings.length - 1)).toEqual(splitsAt(0));
  expect(new Set(splitsAt(0)).size).toBe(2);
});
