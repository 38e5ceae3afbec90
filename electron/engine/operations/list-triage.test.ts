// What a list shows of its records, and what can be done to them there.
import { describe, expect, test } from 'vitest';
import { withTerm } from '#shared/query/parse.ts';
import { BY_ID, cellText, LABELS, NOTES } from '#shared/queue.ts';
import { Corpus, failureOf } from '../testing/corpus.ts';
import { capture, jsonLines } from '../testing/fixtures.ts';

const FILLER = 'The tide came in and went out. '.repeat(20);
const ROWS = [
  {
    id: 'a',
    prompt: 'Where is the ferry?',
    completion: `${FILLER}A puffin sat on it.`,
    'Judge score': 2,
    meta: { tags: ['x y', '007'] },
  },
  {
    id: 'b',
    prompt: 'Is that a puffin?',
    completion: 'Yes, it is.',
    'Judge score': 5,
    meta: { tags: ['7'] },
    file: 'old',
  },
  { id: 'c', prompt: 'And that?', completion: 'A gull.', 'Judge score': '1,234' },
];

const chats = () =>
  Corpus.imported({ 'rows.jsonl': jsonLines(ROWS), 'experiments/d.json': capture('d') });

async function listed(corpus, query, paths = [], caller = {}) {
  const request = { selection: { query }, sort: BY_ID, limit: 100, paths };
  return await corpus.run('listRecords', request, caller);
}
const idsOf = async (corpus, query) => (await listed(corpus, query)).map(({ id }) => id).join('');
const textOf = (corpus, id, query, caller = {}) =>
  corpus.run('readRowText', { ...corpus.keyOf(id), query }, caller);
const fromList = (corpus, id, change) =>
  corpus.run('reviewInBulk', { selection: { query: '' }, only: [corpus.keyOf(id).key], change });

describe('columns', () => {
  test('each is a field of a query, under its heading', async () => {
    const corpus = await chats();
    corpus.review('a', { flag: ['unsafe'], addLabels: ['dull'], addNote: 'Too much tide' });
    corpus.review('d', { status: 'rejected', addNote: 'Low tide' });
    const cases = {
      'judge_score:>3': 'b',
      'note:tide': 'ad',
      'notes:"much tide"': 'a',
      'note:puffin': '',
      'kind:chat -note:*': 'bc',
      'labels:dull flags:1': 'a',
      'excerpt:puffin': 'a',
      'verdict_from:here': 'd',
      'kind:chat record:b findings:0 evidence:0': 'b',
      'file:old': 'b',
    };
    for (const [query, ids] of Object.entries(cases))
      expect(await idsOf(corpus, query), query).toBe(ids);
    corpus.review('c', { addNote: 'High tide' });
    expect(await idsOf(corpus, 'note:tide')).toBe('acd');
    const selection = { query: 'judge_score:>3' };
    expect(await corpus.run('findUnclearNumbers', { selection, sort: BY_ID })).toHaveLength(1);
  });

  test('a wrong field gets the nearest few, and a key that arrives later is known', async () => {
    const corpus = await chats();
    const messageOf = async (query) => (await failureOf(() => listed(corpus, query))).message;
    expect(await messageOf('judge_scroe:1')).toContain('Did you mean "judge_score"?');
    expect(await messageOf('my_judge_score_2:1')).toMatch(
      /The nearest are "judge_score", "\w+" and "\w+"\. A/,
    );
    corpus.write({
      'more.jsonl': jsonLines([{ id: 'e', prompt: 'Hm?', completion: 'Hm.', score: 1 }]),
    });
    await corpus.import();
    // Evaluation samples have a column of this name.
    expect(await idsOf(corpus, 'score:1')).toBe('e');
    expect(await corpus.run('countRecords', { kind: 'chat', query: 'score:<2' })).toBe(1);
  });

  test('the term of each value finds just the records that have it', async () => {
    const corpus = await chats();
    corpus.review('b', { addLabels: ['too "short"'], addNote: 'Ask again (soon)' });
    const columns = ['$.meta.tags', '$["Judge score"]', LABELS, NOTES];
    const rows = await listed(corpus, 'kind:chat', columns);
    const found = [];
    for (const { values } of rows)
      for (const { text, term } of Object.values(values).flat())
        found.push(`${text}: ${await idsOf(corpus, term)}`);
    expect(found).toEqual([
      'x y: a',
      '007: a',
      '2: a',
      '7: b',
      '5: b',
      'too "short": b',
      'Ask again (soon): b',
      '1,234: c',
    ]);
  });

  test.each([
    ['', 'a:1'],
    ['x ', 'x a:1'],
    ['x OR y', '(x OR y) a:1'],
    ['a:1 x', 'a:1 x'],
  ])('a clicked value narrows the query "%s"', (query, narrowed) =>
    expect(withTerm(query, 'a:1')).toBe(narrowed),
  );
});

test("a row's text starts near the hit, or says where else the hit is", async () => {
  const corpus = await chats();
  expect((await textOf(corpus, 'a', '')).text).toBe(ROWS[0].completion);
  expect((await textOf(corpus, 'a', 'puffin')).text).toMatch(/^….{1,30}puffin sat on it\.$/);
  expect(await textOf(corpus, 'b', 'puffin')).toEqual({
    text: 'Yes, it is.',
    elsewhere: { place: 'Prompt', text: 'Is that a puffin?' },
  });
  expect((await textOf(corpus, 'b', 'prompt:is')).elsewhere.place).toBe('Prompt');
});

test.each(['a', 'd'])('a blind reviewer sees only their own labels and notes on %s', async (id) => {
  const corpus = await chats();
  const other = { author: 'reviewer-b' };
  corpus.review(id, { status: 'rejected', addLabels: ['theirs'], addNote: 'A zeppelin' }, other);
  corpus.review(id, { addLabels: ['mine'], addNote: 'My note' });
  const seenBy = async (caller) => {
    const rows = await listed(corpus, '', [LABELS, NOTES, '$.coordinator_review'], caller);
    const cells = Object.values(rows.find((row) => row.id === id).values).map(cellText);
    return [...cells, (await textOf(corpus, id, 'zeppelin', caller)).elsewhere?.text];
  };
  corpus.workspace.store.saveSetting('blind', 'on');
  expect(await seenBy({})).toEqual(['mine', 'My note', '', undefined]);
  expect(await seenBy(other)).toEqual([
    'mine, theirs',
    expect.stringContaining('A zeppelin, My note'),
    expect.any(String),
    'A zeppelin',
  ]);
});

describe('one row', () => {
  test('is accepted as unread, and that can be undone', async () => {
    const corpus = await chats();
    expect(await fromList(corpus, 'b', { status: 'accepted' })).toMatchObject({ changed: 1 });
    expect([await idsOf(corpus, 'is:bulk'), await idsOf(corpus, 'is:read')]).toEqual(['b', '']);
    await corpus.run('undo');
    expect(corpus.record('b').status).toBe('draft');
  });

  test('is checked for leaks and signals before it is accepted, though no scan has run', async () => {
    const secret = 'The harbour master keeps the second ledger under the stairs.';
    const corpus = await Corpus.imported({
      'rows.jsonl': jsonLines([
        { id: 'leaks', prompt: 'Where?', completion: secret },
        { id: 'loops', prompt: 'Sing.', completion: 'Row the boat ashore. '.repeat(60) },
      ]),
    });
    await corpus.run('markHidden', {
      name: 'Plot',
      text: secret,
      form: 'passage',
      knownTo: '',
      flag: 'author_only_leak',
    });
    const reasonFor = async (id) =>
      (await fromList(corpus, id, { status: 'accepted' })).refused[0]?.reason;
    expect(await reasonFor('leaks')).toContain('leak evidence');
    expect(await reasonFor('loops')).toContain('A signal');
  });

  test.each([
    ['b', 'unsafe'],
    ['d', 'author_only_leak'],
  ])('%s loses its acceptance to a flag, and gets it back by an undo', async (id, flag) => {
    const corpus = await chats();
    corpus.review(id, { status: 'accepted' });
    await fromList(corpus, id, { flag: [flag] });
    expect(corpus.record(id).review).toMatchObject({ status: 'draft', flags: [flag] });
    expect(await fromList(corpus, id, { flag: [flag] })).toMatchObject({ unchanged: 1 });
    expect((await fromList(corpus, id, { status: 'accepted' })).refused).toHaveLength(1);
    await corpus.run('undo');
    expect(corpus.record(id).review).toMatchObject({ status: 'accepted', flags: [] });
  });

  test('does not count as read for a flag, and takes only the flags of its kind', async () => {
    const corpus = await chats();
    await fromList(corpus, 'a', { flag: ['unsafe'] });
    await fromList(corpus, 'b', { flag: ['unsafe'], status: 'rejected' });
    await fromList(corpus, 'b', { flag: ['incorrect'] });
    expect(corpus.record('b').review).toMatchObject({
      status: 'rejected',
      flags: ['incorrect', 'unsafe'],
    });
    expect([await idsOf(corpus, 'has:flag'), await idsOf(corpus, 'is:read')]).toEqual(['ab', '']);
    expect((await fromList(corpus, 'd', { flag: ['unsafe'] })).refused).toHaveLength(1);
    const both = await failureOf(() =>
      fromList(corpus, 'c', { flag: ['unsafe'], status: 'accepted' }),
    );
    expect(both.message).toContain('flagged and accepted');
  });
});
