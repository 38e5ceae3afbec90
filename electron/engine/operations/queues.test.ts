import { rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { localDay } from '#shared/days.ts';
import { matchesIn, soughtIn } from '#shared/query/matches.ts';
import { BY_ID } from '#shared/queue.ts';
import { workspaceOf } from '../families/xray/testing/positions.ts';
import { Job } from '../job.ts';
import { Corpus, failureOf } from '../testing/corpus.ts';
import { accepted, capture, HIDDEN, jsonLines, said } from '../testing/fixtures.ts';
import { capturesNamed, LEAK } from '../testing/team.ts';

const OUTPUTS = { kind: 'responder-output', query: '' };
const found = async (corpus, query, selection = {}) =>
  (
    await corpus.run('listRecords', {
      selection: { ...selection, query },
      sort: BY_ID,
      limit: 1000,
    })
  ).map(({ id }) => id);

describe('queries', () => {
  const ROWS = [
    '{"id":"a","prompt":"Q","completion":"A","model":"7","meta":{"score":0.9,"made":"2026-03-01T12:00:00","tags":[{"name":"X y"}],"a.b":true,"n":9007199254740993}}',
    '{"id":"b","prompt":"Q","completion":"B","model":"12","meta":{"score":10,"made":"2026-04-01","tags":[],"n":9007199254740992}}',
    '{"id":"c","prompt":"R","completion":"","model":"new","meta":{"score":"high","made":null}}',
  ].join('\n');
  const chat = () => workspaceOf({ 'c.jsonl': ROWS });

  test('filter on any path, and compare numbers and dates', async () => {
    const corpus = await chat();
    const cases = {
      '$.meta.score:>1': 'b',
      '-$.meta.score:>1': 'ac',
      '$.meta.score:0.90': 'a',
      '$.meta.score:0..10': 'ab',
      '$.meta.score:HIGH': 'c',
      '$.meta.made:2026-03-01': 'a',
      '$.meta.made:>2026-03-01': 'b',
      '$.meta.made:<=2026-04-01': 'ab',
      '$.meta.made:null': 'c',
      '$.meta.tags.name:"x y"': 'a',
      '$.meta.tags[0].name:x*': 'a',
      '$.meta.tags[*]:*': 'a',
      '$.meta["a.b"]:true': 'a',
      '$.meta.n:9007199254740993': 'a',
      '$.constructor:*': '',
      'model:>8': 'b',
      'errors:>0': 'c',
      'imported:today': 'abc',
      'imported:<yesterday': '',
      'has:alternative': 'ab',
    };
    const results = {};
    for (const query of Object.keys(cases)) results[query] = (await found(corpus, query)).join('');
    expect(results).toEqual(cases);
  });

  test('a path follows later edits, in lists, counts and exports', async () => {
    const corpus = await chat();
    expect(await found(corpus, '$.meta.score:>1')).toEqual(['b']);
    await corpus.edit('a', (text) => text.replace('0.9', '5'));
    for (const id of ['a', 'b']) corpus.review(id, { status: 'accepted' });
    expect((await corpus.export({ organ: 'chat', query: '$.meta.score:5' })).summary.rows).toBe(1);
    expect(await corpus.run('countRecords', { query: '$.meta.score:>1' })).toBe(2);
  });

  test.each([
    ['x errors:many', 'takes a number', 2],
    ['judged:>2026-02-30', 'takes a date', 0],
    ['x $.meta.score:>high', 'Compare with', 2],
    ['$.meta.score', 'Write a path', 0],
  ])('%s is explained in place', async (query, message, start) => {
    const corpus = await chat();
    expect(await failureOf(() => found(corpus, query))).toMatchObject({
      message: expect.stringContaining(message),
      range: { start },
    });
  });

  test('values are completed with their counts in the list, and paths with their keys', async () => {
    const corpus = await chat();
    const complete = (name, field, typed, query = '') =>
      corpus.run(name, { selection: { query }, field, typed });
    expect(await complete('completeValue', 'asked', '')).toEqual([
      { text: 'Q', count: 2 },
      { text: 'R', count: 1 },
    ]);
    expect(await complete('completeValue', 'has', 'err', 'asked:R')).toEqual([
      { text: 'error', count: 1 },
    ]);
    expect(await complete('completeValue', '$.meta.score', 'h')).toEqual([
      { text: 'high', count: 1 },
    ]);
    expect(await complete('completePath', '$.meta', 'a')).toEqual(
      ['.made:', '.tags.', '["a.b"]:'].map((end) => ({ text: `$.meta${end}` })),
    );
  });

  test('what was searched for is found in a text as the index finds it', () => {
    const text = '🦊🦊 The Vault-code, déjà vaulted. 機密漏洩';
    const marked = (query) =>
      matchesIn(text, soughtIn(query)).map(({ start, end }) => text.slice(start, end));
    expect(marked('"vault code" OR deja -the status:draft')).toEqual(['Vault-code', 'déjà']);
    expect(marked('vault* 漏洩')).toEqual(['Vault', 'vaulted', '漏洩']);
  });

  test('a view is kept over a restart, and one with a mistake is refused', async () => {
    const corpus = await chat();
    const view = { name: 'Broken', selection: { kind: 'chat', query: 'has:error' }, sort: BY_ID };
    corpus.run('saveView', view);
    expect(
      (await failureOf(() => corpus.run('saveView', { ...view, selection: { query: 'has:eror' } })))
        .code,
    ).toBe('invalid-query');
    corpus.restart();
    expect(corpus.run('listViews')).toEqual([view]);
  });
});

describe('a bulk action', () => {
  const corpusOf = () =>
    Corpus.holding([
      ...capturesNamed('a', 'b', 'c'),
      capture('wrong', { '/isolation/fork_context': true }),
      said('leaky', HIDDEN.author),
    ]);
  const acceptAll = (corpus, more) =>
    corpus.run('reviewInBulk', { selection: OUTPUTS, change: { status: 'accepted' }, ...more });

  test('passes the gate, says what was refused, and is told apart in the log and on the card', async () => {
    const corpus = await corpusOf();
    corpus.review('a', { status: 'accepted' });
    const { changed, unchanged, refused } = await acceptAll(corpus, {
      except: [corpus.target('c').key],
    });
    expect([changed, unchanged]).toEqual([1, 1]);
    expect(refused.map(({ reason, query }) => [reason, corpus.ids(query)])).toEqual([
      [expect.stringContaining('leak evidence'), ['leaky']],
      [expect.stringContaining('has an error'), ['wrong']],
    ]);
    expect([corpus.ids('is:read'), corpus.ids('is:bulk'), corpus.reasons('b').at(-1)]).toEqual([
      ['a'],
      ['b'],
      'Accepted · In bulk',
    ]);
    const { log } = corpus.workspace.store;
    expect(log.read(log.length()).reason).toBe('Accepted · In bulk');
    expect((await corpus.export()).read('README.md')).toContain(
      'Audited in Winnow: 1 row. Judged in bulk, and not read one by one: 1 row.',
    );
    corpus.review('b', { status: 'accepted' });
    expect(corpus.ids('is:bulk')).toEqual([]);
  });

  test('is undone and redone in one step, and leaves what others have said since', async () => {
    const corpus = await corpusOf();
    const before = corpus.record('a').text;
    await acceptAll(corpus);
    corpus.review('b', { status: 'rejected' }, { author: 'other' });
    corpus.restart();
    expect((await corpus.run('undo')).summary).toBe('Undid: Accepted, on 3 records');
    expect([corpus.record('a').text, corpus.ids('is:audited')]).toEqual([before, ['b']]);
    await corpus.run('redo');
    expect(corpus.ids('is:bulk')).toEqual(['a', 'c']);
  });

  test('that is cancelled keeps what it has done, and that too is one step', async () => {
    const corpus = await Corpus.holding(
      capturesNamed(...Array.from({ length: 300 }, (_, n) => `r${n}`)),
    );
    const abort = new AbortController();
    const job = new Job({
      signal: abort.signal,
      onProgress: ({ label }) => label.startsWith('Labelled') && abort.abort(),
    });
    const failure = await failureOf(() =>
      corpus.run('reviewInBulk', { selection: OUTPUTS, change: { addLabels: ['late'] } }, { job }),
    );
    const done = corpus.ids('label:late').length;
    expect([failure.code, (await corpus.run('undo')).records, corpus.ids('label:late')]).toEqual([
      'cancelled',
      done,
      [],
    ]);
  });
});

const model = (n) => (n % 4 === 0 ? 'small' : 'Large one');
const forty = () =>
  Array.from({ length: 40 }, (_, n) =>
    accepted(`r${n}`, { '/isolation/worker_model_family': model(n) }),
  );

test('a sample is the same in any workspace, keeps to its strata, and counts only what was read', async () => {
  const [corpus, other] = [await Corpus.holding(forty()), await Corpus.holding(forty().reverse())];
  const request = { name: 's', selection: { query: '' }, size: 8, seed: 1, by: 'model' };
  for (const each of [corpus, other]) await each.run('drawSample', request);
  await corpus.run('drawSample', { ...request, name: 't', seed: 2 });
  const drawn = corpus.ids('sample:s');
  expect(other.ids('sample:s')).toEqual(drawn);
  expect(corpus.ids('sample:t')).not.toEqual(drawn);
  const small = corpus.ids('sample:s model:small');
  expect([drawn.length, small.length]).toEqual([8, 2]);

  await corpus.run('reviewInBulk', {
    selection: { query: 'sample:s' },
    change: { status: 'rejected' },
  });
  const report = async () => (await corpus.run('listSamples')).find(({ name }) => name === 's');
  expect(await report()).toMatchObject({ read: 0, estimate: undefined });
  for (const id of drawn)
    corpus.review(
      id,
      id === small[0] ? { status: 'rejected', flag: [LEAK] } : { status: 'accepted' },
    );
  const { estimate, ...counts } = await report();
  expect([counts, estimate.rate]).toMatchObject([
    { read: 8, found: 1, population: 40, leaks: { found: 1 } },
    0.125,
  ]);
  expect(
    (await failureOf(() => corpus.run('drawSample', { ...request, name: 'u', size: 1 }))).message,
  ).toContain('has 2 values');
});

test('each bar of the overview counts the records that it opens', async () => {
  const corpus = await Corpus.holding([
    ...forty(),
    capture('wrong', { '/isolation/fork_context': true }),
  ]);
  corpus.review('r0', { status: 'rejected', flag: [LEAK] });
  corpus.review('r1', { status: 'rejected', flag: [LEAK, 'author_only_leak'] });
  await corpus.run('reviewInBulk', {
    selection: { query: 'id:r39' },
    change: { status: 'rejected' },
  });
  const { charts, ...totals } = await corpus.run('readOverview', { query: '' });
  expect(totals).toEqual({
    kind: 'responder-output',
    records: 41,
    arrived: 37,
    judged: 39,
    found: 2,
    measure: 'leak',
  });
  expect(charts.map(({ id }) => id)).toEqual([
    'progress',
    'status',
    'days',
    'flag',
    'responder',
    'lane',
    'fixture',
    'model',
    'rule',
  ]);
  expect(charts[2].bars).toMatchObject([{ label: localDay(new Date()), count: 3 }]);
  expect(charts[5].bars.map(({ label }) => label)).toEqual(['packet_only']);
  expect(charts[7].bars).toMatchObject([
    { label: 'Large one', count: 1, of: 29 },
    { label: 'small', count: 1, of: 10 },
  ]);
  for (const { query, count } of charts.flatMap(({ bars }) => bars))
    expect([query, (await found(corpus, query, OUTPUTS)).length]).toEqual([query, count]);
});

test("changes in a source folder are offered until they are imported or ignored, and Winnow's own are not", async () => {
  const corpus = await Corpus.imported(
    Object.fromEntries(['a', 'b', 'c'].map((id) => [`experiments/${id}.json`, capture(id)])),
  );
  const offered = async () =>
    (await corpus.run('findSourceChanges')).files.map(({ change, path }) => `${change} ${path}`);
  corpus.review('c', { status: 'rejected' });
  await corpus.writeBack();
  expect(await offered()).toEqual([]);

  rmSync(corpus.path('experiments/b.json'));
  corpus.write({
    'experiments/a.json': said('a', 'New words.'),
    'experiments/later/d.jsonl': jsonLines(capturesNamed('d', 'e')),
    'experiments/rows.jsonl': jsonLines([{ x: 1 }, { x: 2 }]),
  });
  expect(await offered()).toEqual([
    'changed experiments/a.json',
    'gone experiments/b.json',
    'new experiments/later/d.jsonl',
  ]);
  expect(await corpus.run('importSourceChanges')).toMatchObject({
    added: 2,
    updated: 1,
    missing: 1,
  });
  expect(await offered()).toEqual([]);
  corpus.write({ 'experiments/f.json': capture('f') });
  await corpus.run('ignoreSourceChanges');
  expect([await offered(), corpus.ids('id:f kind:responder-output')]).toEqual([[], []]);
});
