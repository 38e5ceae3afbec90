import { expect, test } from 'vitest';
import { Corpus, failureOf } from '../testing/corpus.ts';
import { ACCEPTED, answer, capture, jsonLines, pretty } from '../testing/fixtures.ts';

const kind = 'responder-output';

function varied() {
  return Corpus.imported({
    'experiments/one.jsonl': jsonLines([
      capture('a', ACCEPTED, { '/spoken_text': "I don't like foo-bar AND never did." }),
      capture(
        'b',
        {
          '/review_status': 'rejected',
          '/leakage_audit/raw_state_soup': true,
          '/coordinator_review/failure_labels': ['flat'],
        },
        { '/spoken_text': '情報の漏洩です🦊 Déjà' },
      ),
    ]),
    'experiments/two_b.json': capture(
      'c',
      { '/isolation/fork_context': true, '/coordinator_review/reviewer': 'Second Reader' },
      { '/action_label': 'wait' },
    ),
  });
}

test('queries select what they say, and counts agree with lists', async () => {
  const corpus = await varied();
  const expected = {
    "don't": 'a',
    'foo-bar': 'a',
    'AND never': 'a',
    '"never did"': 'a',
    '"did never"': '',
    'nev*': 'a',
    漏洩: 'b',
    洩漏: '',
    '🦊': 'b',
    deja: 'b',
    '-status:accepted': 'bc',
    'status:Accepted OR has:error': 'ac',
    '-(status:accepted OR has:error) has:warning': 'b',
    'flag:raw_state_soup label:flat': 'b',
    'rule:no-fork action:wait': 'c',
    'reviewer:"second reader"': 'c',
    'reviewer:up*': 'ab',
    'lane:packet_only lane:historical_grounded': 'abc',
    'path:experiments\\one': 'ab',
    'path:_': 'c',
    'audit:arrived': 'ab',
    'is:unaudited': 'abc',
    'kind:xray-record': '',
  };
  for (const [query, ids] of Object.entries(expected)) {
    expect(corpus.ids(`kind:${kind} (${query})`).join(''), query).toBe(ids);
    expect(await corpus.run('countRecords', { kind, query }), query).toBe(ids.length);
  }
});

test.each([
  ['staus:accepted', 'staus:accepted', 'Did you mean "status"?'],
  ['x status:acepted', 'status:acepted', 'Did you mean "accepted"?'],
  ['has:luck', 'has:luck', 'Use error'],
  ['(a OR b', '(', 'never closed'],
  ['a)', ')', 'never opened'],
  ['a OR', 'OR', 'each side'],
  ['"open', '"open', 'never closed'],
  ['status:', 'status:', 'Give a value'],
  ['a ...', '...', 'no letter or digit'],
])('the mistake in %s is explained at its place', async (query, marked, message) => {
  const failure = await failureOf(() => new Corpus().ids(query));
  expect(failure.message).toContain(message);
  expect(query.slice(failure.range.start, failure.range.end)).toBe(marked);
});

test('counts of the standing views follow every change', async () => {
  const corpus = await varied();
  const counts = () =>
    Promise.all(
      ['is:unaudited', 'status:rejected', 'is:unwritten'].map((query) =>
        corpus.run('countRecords', { kind, query }),
      ),
    );
  corpus.review('c', { status: 'rejected' });
  expect(await counts()).toEqual([2, 2, 1]);
  await corpus.writeBack();
  corpus.run('undo');
  expect(await counts()).toEqual([3, 1, 1]);
});

test('walking by cursor, either way, visits every record of any sort once', async () => {
  const statuses = ['draft', 'rejected', 'superseded'];
  const rows = Array.from({ length: 11 }, (_, index) =>
    capture(`c${(index * 7) % 11}`, { '/review_status': statuses[index % 3] }),
  );
  const corpus = await Corpus.imported({ 'experiments/r.jsonl': jsonLines(rows) });
  for (const sort of ['id', 'status', 'responder', 'problems'].flatMap((column) =>
    [true, false].map((descending) => ({ column, descending })),
  )) {
    const page = (request) =>
      corpus.run('listRecords', { selection: { kind, query: '' }, sort, limit: 3, ...request });
    const [forwards, backwards] = [[], []];
    while (forwards.length < 11) forwards.push(...page({ from: forwards.at(-1)?.cursor }));
    while (backwards.length < 11)
      backwards.unshift(...page({ from: backwards[0]?.cursor, backwards: true }));
    expect([forwards, backwards]).toEqual([page({ limit: 20 }), page({ limit: 20 })]);
    expect(page({ skip: 4 })).toEqual(forwards.slice(4, 7));
  }
});

test('stepping through a search reaches near and far matches alike', async () => {
  const matching = [0, 1, 70, 72];
  const rows = Array.from({ length: 80 }, (_, index) =>
    capture(
      `c${100 + index}`,
      {},
      { '/spoken_text': matching.includes(index) ? 'Puffin.' : 'Gull.' },
    ),
  );
  const corpus = await Corpus.imported({ 'experiments/r.jsonl': jsonLines(rows) });
  const list = (request) =>
    corpus.run('listRecords', {
      selection: { kind, query: 'puffin' },
      sort: { column: 'id', descending: false },
      ...request,
    });
  const all = list({ limit: 10 });
  const steps = (backwards) =>
    all.map(({ cursor }) => list({ limit: 1, from: cursor, backwards })[0]?.id);
  expect(steps(false)).toEqual(['c101', 'c170', 'c172', undefined]);
  expect(steps(true)).toEqual([undefined, 'c100', 'c101', 'c170']);
});

test('the audit view marks differences field by field, and rounds no number', async () => {
  const exact = JSON.stringify(
    answer({
      '/relationship_update_candidates': [{ target: 'pilot', update: 'Less.' }],
      '/mood': 'grim',
    }),
  );
  const text = pretty(
    capture(
      'a',
      { '/raw_output_exact': `Sure!\n${exact}` },
      { '/state_update_candidates': [{ value: 'x', n: 111 }] },
    ),
  );
  const corpus = await Corpus.imported({
    'experiments/a.json': text.replaceAll('111', '9007199254740993'),
  });
  const { raw, fields } = corpus.record('a').view;
  expect(raw[0]).toMatchObject({ isAllJson: true, differences: [] });
  expect(raw[1].isAllJson).toBe(false);
  expect(raw[1].differences.map(({ pointer }) => pointer)).toEqual([
    '/state_update_candidates/0',
    '/relationship_update_candidates/0',
    '/mood',
  ]);
  expect(fields.find(({ label }) => label === 'State updates').items[0].text).toBe(
    'x\nn: 9007199254740993',
  );
});

test('all kinds are counted at once as they are one by one', async () => {
  const corpus = await varied();
  const expected = {};
  for (const { name } of corpus.run('catalogue').kinds) {
    const count = await corpus.run('countRecords', { kind: name, query: '' });
    if (count > 0) expected[name] = count;
  }
  expect(Object.keys(expected)).toContain(kind);
  expect(corpus.run('countByKind')).toEqual(expected);
});
