import { describe, expect, test } from 'vitest';
import { DEFAULT_RECIPE } from '#shared/training.ts';
import { failureOf, scratchFolder } from '../testing/corpus.ts';
import {
  accepted,
  answering,
  capture,
  jsonLines,
  numberedPackets,
  REJECTED,
  rejected,
} from '../testing/fixtures.ts';
import { capturesNamed, corpusOf, exchange, LEAK, reviewer } from '../testing/team.ts';
import { deal } from './split.ts';

const OUTPUTS = { kind: 'responder-output', query: '' };
const SPLIT = { reviewers: ['one', 'two'], overlap: 1, copies: 2, seed: 0, isBlind: false };
const as = (author) => ({ author });

async function assigned(split, files) {
  const desk = await reviewer('lead', files);
  await desk.run('assign', { selection: OUTPUTS, split: { ...SPLIT, ...split } });
  return desk;
}

test('in one workspace a verdict replaces the one before, unless second opinions were asked for', async () => {
  for (const [desk, status] of [
    [await reviewer('lead'), 'accepted'],
    [await assigned(), 'draft'],
  ]) {
    desk.review('a', { status: 'rejected', flag: [LEAK] }, as('one'));
    desk.review('a', { status: 'accepted', clear: [LEAK] }, as('two'));
    expect([desk.record('a').status, desk.ids('by:one by:two')]).toEqual([status, ['a']]);
  }
});

test('a ruling settles what it saw, is undone in one step, and gives way to a new dissent', async () => {
  const desk = await assigned();
  desk.review('a', { status: 'accepted' }, as('one'));
  desk.review('a', { flag: [LEAK] }, as('two'));
  expect((await failureOf(() => desk.rule('a', { status: 'accepted' }))).code).toBe('refused');
  desk.rule('a', { status: 'accepted', clear: [LEAK] });
  desk.review('a', { addNote: 'Still unsure.' }, as('two'));
  expect(desk.record('a')).toMatchObject({
    reviewer: 'lead',
    eligibility: { tier: 'gold' },
    team: { state: 'adjudicated' },
  });
  desk.run('undo');
  expect(desk.ids('is:disputed has:flag')).toEqual(['a']);
  desk.run('redo');
  expect(desk.ids('is:disputed')).toEqual([]);
  desk.review('a', { status: 'rejected' }, as('three'));
  expect(desk.ids('is:disputed')).toEqual(['a']);
});

test('an export can require reviewers who agree, and neither bulk verdicts nor spellings add any', async () => {
  const desk = await assigned();
  for (const id of ['a', 'b', 'c']) desk.review(id, { status: 'accepted' }, as('one'));
  desk.review('a', { status: 'accepted' }, as('two'));
  desk.review('b', { status: 'accepted' }, as('ONE'));
  await desk.run('reviewInBulk', { selection: OUTPUTS, change: { status: 'accepted' } }, as('two'));
  const { rows, leftOut, read } = await desk.export({ agreeing: 2 });
  expect([rows().map(({ id }) => id), leftOut()]).toEqual([
    ['a'],
    ['b too-few-agree 1 of 2', 'c too-few-agree 1 of 2'],
  ]);
  expect(read('README.md')).toContain('at least 2 reviewers');
});

describe('blind', () => {
  test("earlier verdicts, flags, labels and notes are hidden until one's own verdict is in", async () => {
    const desk = await assigned({ isBlind: true });
    const seen = (author) => desk.run('getRecord', desk.keyOf('a'), { author });
    desk.review(
      'a',
      { status: 'rejected', flag: [LEAK], addNote: 'Leaks.', addLabels: ['leak'] },
      as('one'),
    );
    desk.review('a', { addNote: 'Mine.' }, as('two'));
    const { text: _, ...blind } = seen('two');
    expect(blind).toMatchObject({
      isBlind: true,
      review: { flags: [], labels: [], notes: [{ text: 'Mine.' }] },
    });
    expect(JSON.stringify({ ...blind, leaks: blind.leaks.hits })).not.toMatch(
      /rejected|Leaks\.|private_state|"one"/,
    );
    const request = {
      selection: { query: 'id:a kind:responder-output' },
      sort: { column: 'id', descending: false },
      limit: 1,
    };
    expect(desk.run('listRecords', request, as('two'))).toMatchObject([
      { status: 'draft', flags: 0, isBlind: true },
    ]);
    expect(seen('lead').status).toBe('rejected');

    desk.review('a', { status: 'accepted' }, as('two'));
    expect(seen('two')).toMatchObject({
      isDisputed: true,
      review: { flags: [] },
      team: { flags: [LEAK] },
    });
  });

  test('an acceptance does not lift a rejection that came with the file unseen', async () => {
    const desk = await reviewer('one', {
      'experiments/r.jsonl': jsonLines([capture('a', REJECTED), accepted('b')]),
    });
    desk.run('setTeamOptions', { isBlind: true });
    desk.review('a', { status: 'accepted' });
    desk.review('b', { status: 'rejected' });
    expect([desk.ids('is:disputed'), desk.ids('status:rejected')]).toEqual([['a'], ['b']]);
    expect(desk.record('a').team.verdicts.map(({ status }) => status)).toEqual([
      'rejected',
      'accepted',
    ]);
  });
});

describe('a split', () => {
  test.each([2, 3, 4, 6])(
    'among %i is even, has the overlap asked for, and lets every pair be compared',
    (count) => {
      const reviewers = Array.from({ length: count }, (_, index) => `r${index}`);
      const hands = deal(1000, { reviewers, overlap: 0.3, copies: 2 });
      const loads = reviewers.map((name) => hands.filter((hand) => hand.includes(name)).length);
      const pairs = Map.groupBy(
        hands.filter(({ length }) => length === 2),
        String,
      )
        .values()
        .map(({ length }) => length)
        .toArray();
      expect([hands.flat().length, pairs.length]).toEqual([1300, (count * (count - 1)) / 2]);
      expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(1);
      expect(Math.max(...pairs) - Math.min(...pairs)).toBeLessThanOrEqual(3);
    },
  );

  test('reaches each reviewer, shrinks as they work, and is undone in one step', async () => {
    const files = corpusOf(...'abcdefghij');
    const [folder, lead, one] = [
      scratchFolder(),
      await assigned({ overlap: 0.2 }, files),
      await reviewer('one', files),
    ];
    await exchange(folder, lead, one);
    const [{ selection }] = one.run('listAssignments');
    const [first, ...rest] = one.ids(selection.query);
    one.review(first, { status: 'accepted' });
    expect([
      rest.length,
      one.ids(selection.query),
      one.ids('assigned:one assigned:two').length,
    ]).toEqual([5, rest, 2]);
    expect(one.run('readTeam').reviewers[0]).toEqual({
      name: 'one',
      assigned: 6,
      left: 5,
      verdicts: 1,
    });
    await lead.run('undo');
    await exchange(folder, lead, one);
    expect(one.ids('assigned:*')).toEqual([]);
  });
});

test('agreement is measured on first-hand verdicts, for the verdict and for each flag', async () => {
  const desk = await assigned({}, corpusOf('a', 'b', 'c', 'd', 'e'));
  const give = (author, statuses) => {
    for (const [id, status] of Object.entries(statuses))
      desk.review(id, { status, [status === 'rejected' ? 'flag' : 'clear']: [LEAK] }, { author });
  };
  give('one', { a: 'accepted', b: 'accepted', c: 'rejected', d: 'rejected', e: 'accepted' });
  give('two', { a: 'accepted', b: 'accepted', c: 'rejected', d: 'accepted' });
  desk.run(
    'review',
    { ...desk.target('d'), change: { status: 'rejected' }, isRuling: true },
    as('two'),
  );
  const [{ records, questions }] = await desk.run('readAgreement', { query: '' });
  const measured = {
    alpha: expect.closeTo(8 / 15),
    pairs: [{ reviewers: ['one', 'two'], records: 4, agreed: 3, kappa: 0.5 }],
  };
  expect([records, ...questions.slice(0, 3)]).toMatchObject([
    4,
    measured,
    { id: LEAK, ...measured },
    { alpha: null },
  ]);
});

describe('a pick between two answers', () => {
  const FILES = {
    ...numberedPackets(1),
    'experiments/r.jsonl': jsonLines([
      accepted('a'),
      accepted('b'),
      ...capturesNamed('c'),
      accepted('far', answering(0)),
    ]),
  };
  const pick = (desk, one, other, outcome = 'better') =>
    desk.run('pick', { ...desk.target(one), other: desk.target(other), outcome });
  const pairsOf = async (desk) => {
    const { samples } = await desk.run('previewExport', {
      recipe: { ...DEFAULT_RECIPE, format: 'preference' },
    });
    return samples.map(({ id, row }) => `${id} ${row.pair}`);
  };

  test('makes a preference pair when the better is accepted, whatever the other is', async () => {
    const desk = await reviewer('one', FILES);
    expect(desk.run('readAlternatives', desk.keyOf('a')).others.map(({ id }) => id)).toEqual([
      'b',
      'c',
    ]);
    expect((await failureOf(() => pick(desk, 'a', 'far'))).message).toContain(
      'not two answers to one prompt',
    );
    pick(desk, 'b', 'a', 'worse');
    pick(desk, 'a', 'c');
    pick(desk, 'c', 'b');
    expect(await pairsOf(desk)).toEqual(['a > b picked', 'a > c picked']);
    expect((await desk.export({ format: 'unpaired' })).rows().map(({ id }) => id)).toEqual([
      'a',
      'b',
      'far',
    ]);
    desk.run('undo');
    desk.run('undo');
    expect(await pairsOf(desk)).toEqual(['a > b picked']);
  });

  test('is shared, and makes no pair once reviewers differ or an answer changes', async () => {
    const [folder, one, two] = [
      scratchFolder(),
      await reviewer('one', FILES),
      await reviewer('two', FILES),
    ];
    pick(one, 'a', 'b');
    pick(one, 'a', 'c');
    await exchange(folder, one, two);
    expect(await pairsOf(two)).toHaveLength(2);
    pick(two, 'b', 'a');
    two.write({
      'experiments/r.jsonl': jsonLines([
        accepted('a'),
        accepted('b'),
        rejected('c', {}, { '/spoken_text': 'New.' }),
      ]),
    });
    await two.import();
    expect(await pairsOf(two)).toEqual(['a > c verdicts', 'b > c verdicts']);
  });
});

test('one person is one reviewer in any case and script, and only their last word agrees', async () => {
  const desk = await assigned({ reviewers: ['Łukasz', 'two'] });
  const rule = (id, status) =>
    desk.run('review', { ...desk.target(id), change: { status }, isRuling: true }, as('Łukasz'));
  for (const id of ['a', 'b']) desk.review(id, { status: 'accepted' }, as('łukasz'));
  await new Promise((resolve) => setTimeout(resolve, 2));
  rule('a', 'accepted');
  rule('b', 'rejected');
  desk.rule('b', { status: 'accepted' });
  expect([desk.ids('agreeing:1'), desk.ids('todo:ŁUKASZ')]).toEqual([['a', 'b'], ['c']]);
});

test('a bulk acceptance leaves a verdict that was read as it is, and does not overrule one', async () => {
  const desk = await reviewer('lead');
  desk.review('a', { status: 'accepted' }, as('one'));
  desk.review('b', { status: 'rejected' }, as('one'));
  const report = await desk.run('reviewInBulk', {
    selection: OUTPUTS,
    change: { status: 'accepted' },
  });
  expect([report, desk.ids('is:read')]).toMatchObject([
    { changed: 1, unchanged: 1, refused: [{ records: [{ id: 'b', detail: 'one' }] }] },
    ['a', 'b'],
  ]);
});

test('rows whose ids repeat are still drawn and dealt at random', async () => {
  const rows = Array.from({ length: 80 }, (_, n) => ({
    id: `t${n % 4}`,
    prompt: `Q${n}`,
    completion: 'A',
  }));
  const [desk, selection] = [
    await reviewer('lead', { 'c.jsonl': jsonLines(rows) }),
    { kind: 'chat', query: '' },
  ];
  await desk.run('drawSample', { name: 's', selection, size: 20, seed: 1 });
  await desk.run('assign', { selection, split: { ...SPLIT, overlap: 0.25 } });
  expect(
    ['sample:s', 'assigned:one assigned:two'].map((query) => new Set(desk.ids(query)).size),
  ).toEqual([4, 4]);
});
