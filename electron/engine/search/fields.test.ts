// The fields that look into a conversation: answer, prompt, reasoning, tool, length and turns.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { endsInPattern, parseQuery, termFor } from '#shared/query/parse.ts';
import { Job } from '../job.ts';
import { Corpus, failureOf } from '../testing/corpus.ts';
import { inFirstFormat } from '../testing/first-format.ts';
import { jsonLines, said } from '../testing/fixtures.ts';
import { idsFound } from '../testing/queries.ts';

const user = (content) => ({ role: 'user', content });
const assistant = (content, more) => ({ role: 'assistant', content, ...more });
const call = (name, values) => ({
  tool_calls: [{ id: 'c1', type: 'function', function: { name, arguments: values } }],
});
const offered = (name) => ({ type: 'function', function: { name, parameters: {} } });

const ROWS = [
  {
    id: 'run',
    tools: [offered('get_weather'), offered('book_flight')],
    messages: [
      { role: 'system', content: 'Be brief.' },
      user('Is it raining in the harbour'),
      assistant('Checking now', {
        reasoning_content: 'The gauge will know.',
        ...call('get_weather', '{"place": "north\\nZ\\u00fcrich", "days": 14}'),
      }),
      { role: 'tool', tool_call_id: 'c1', content: '{"sky": "drizzle"}' },
      assistant('Yes 🌧'),
    ],
  },
  {
    id: 'parts',
    documents: [{ title: 'Atlas', text: 'Lima lies on the coast.' }],
    messages: [
      user([
        { type: 'text', text: 'Name the capital' },
        { type: 'text', text: 'Peru' },
      ]),
      assistant('See docs/peru (page 4).\nThe harbour city Lima.'),
    ],
  },
  { id: 'pair', prompt: 'Pick a fruit.', chosen: 'A quince.', rejected: 'A turnip, sadly.' },
];
const chats = (rows = ROWS) => Corpus.imported({ 'rows.jsonl': jsonLines(rows) });

async function expectFound(corpus, cases, scope = '(kind:chat OR kind:preference-pair)') {
  const results = {};
  for (const query of Object.keys(cases))
    results[query] = await idsFound(corpus, `${scope} (${query})`);
  expect(results).toEqual(cases);
}

describe('in a conversation', () => {
  test('each field looks at its own side, in every turn', async () => {
    await expectFound(await chats(), {
      'answer:harbour': 'parts',
      'prompt:harbour': 'run',
      'answer:checking': 'run',
      'answer:zurich answer:14 zurich': 'run',
      'answer:gauge OR prompt:gauge OR answer:drizzle': '',
      'reasoning:gauge': 'run',
      'reasoning:*': 'run',
      '-reasoning:*': 'pair parts',
      'prompt:brief prompt:drizzle': 'run',
      'prompt:"on the coast"': 'parts',
      'answer:quince answer:turn*': 'pair',
      'answer:quince OR -answer:lima': 'pair run',
      'tool:get_weather': 'run',
      'tool:GET_*': 'run',
      'tool:book_flight OR tool:get': '',
      '-tool:*': 'pair parts',
      'length:5': 'run',
      'length:6..9': 'pair',
      'turns:>2': 'run',
      '-turns:5': 'pair parts',
    });
  });

  test('no phrase or pattern reaches across two turns or parts', async () => {
    await expectFound(await chats(), {
      'prompt:"the capital"': 'parts',
      'prompt:"capital Peru" OR "capital Peru" OR prompt:/capital\\s*Peru/': '',
      '"harbour checking" OR "harbour the" OR answer:"quince a"': '',
    });
  });

  test('a regular expression sees the text as it is written', async () => {
    await expectFound(await chats(), {
      'answer:/docs\\/peru \\(page [0-9]\\)/': 'parts',
      'answer:/s[/]p/': 'parts',
      'answer:/lima/': '',
      'answer:/lima/i': 'parts',
      'answer:/^The/': '',
      'answer:/^The/m': 'parts',
      'answer:/page.*city/s': 'parts',
      'answer:/^Yes .$/': 'run',
      'answer:/"days": \\d+/ answer:/Zürich/ answer:/\\\\u00fc/': 'run',
      '-answer:/quince|Lima/': 'run',
      'reasoning:/will know/ OR prompt:/fruit\\.$/': 'pair run',
    });
  });

  test('counts, completion, bulk actions, the overview and exports take the fields', async () => {
    const corpus = await chats();
    const completion = { selection: { query: 'turns:>1' }, field: 'tool', typed: 'w' };
    expect(await corpus.run('completeValue', completion)).toEqual([
      { text: 'get_weather', count: 1 },
    ]);
    expect(await corpus.run('countRecords', { view: 'answer:yes', query: '' })).toBe(1);
    expect((await corpus.run('readOverview', { query: 'prompt:/fruit/' })).records).toBe(1);
    const bulk = { selection: { query: 'answer:quince' }, change: { status: 'accepted' } };
    expect((await corpus.run('reviewInBulk', bulk)).changed).toBe(1);
    const suggested = await corpus.run('suggestOrgan', { query: 'answer:sadly' });
    expect(suggested.organ).toBe('preference-pair');
    expect((await corpus.export({ ...suggested, query: 'length:9' })).summary.rows).toBe(1);
  });

  test('a long number among the arguments is found by its digits', async () => {
    const turn =
      '{"role":"assistant","content":[{"type":"tool_use","id":"t","name":"refund","input":{"order":9007199254740993}}]}';
    const corpus = await Corpus.imported({
      'rows.jsonl': `{"id":"long","messages":[{"role":"user","content":"Refund it."},${turn}]}\n`,
    });
    await expectFound(corpus, {
      'answer:9007199254740993 tool:refund': 'long',
      'answer:9007199254740992': '',
    });
  });

  test('what was found follows edits and later imports', async () => {
    const corpus = await chats();
    await expectFound(corpus, { 'answer:quince': 'pair', 'length:9': 'pair' });
    await corpus.edit('pair', (text) => text.replace('quince', 'fig'));
    corpus.write({
      'more.jsonl': jsonLines([{ id: 'new', prompt: 'Q', completion: 'A quince.' }]),
    });
    await corpus.import();
    await expectFound(corpus, { 'answer:quince': 'new', 'length:9': 'new', 'answer:fig': 'pair' });
  });
});

describe('a regular expression', () => {
  const LONG = [{ id: 'long', prompt: 'Q', completion: `${'a'.repeat(50_000)}!` }];

  test('that would backtrack for ever is answered', async () => {
    await expectFound(await chats(LONG), { 'answer:/^(a+)+$/': '', 'answer:/(a|aa)*!/': 'long' });
  });

  test('that is too large for a huge record is stopped, and the record is named', async () => {
    const corpus = await chats([{ ...LONG[0], completion: 'a'.repeat(1_000_000) }]);
    const failure = await failureOf(() =>
      idsFound(corpus, `answer:/${'\\pL{1000}'.repeat(100)}\\d/`),
    );
    expect(failure.message).toContain('stopped after 2 seconds on long');
  });

  test('that cannot be used is explained in place', async () => {
    const corpus = await chats();
    const cases = {
      'answer:/(a/': 'missing closing )',
      'answer:/(a)\\1/': 'backreferences are not supported',
      'prompt:/(?<!a)b/': 'lookbehind',
      'answer:/a/g': 'Write a regular expression like',
      'answer:/a b': 'Write a regular expression like',
      [`answer:/${'a'.repeat(1001)}/`]: 'at most 1,000 characters',
      'answer:?': 'no letter or digit',
      'length:long': 'takes a number',
    };
    for (const [query, message] of Object.entries(cases))
      expect(await failureOf(() => idsFound(corpus, `x ${query}`))).toMatchObject({
        message: expect.stringContaining(message),
        range: { start: 2 },
      });
  });

  test('is known while it is typed, and a text with slashes is not taken for one', () => {
    const typed = [
      'answer:/',
      '(prompt:/a b',
      '-answer:/[/',
      'answer:/a\\/',
      'answer:/a/',
      'path:/a',
    ];
    expect(typed.map(endsInPattern)).toEqual([true, true, true, true, false, false]);
    const { value, pattern } = parseQuery(termFor('answer', '/a/'));
    expect([value, pattern]).toEqual(['/a/', undefined]);
  });
});

test('a search that is cancelled, or asked twice at once, still gives the whole answer', async () => {
  const completion = 'the tide '.repeat(400);
  const corpus = await chats(
    Array.from({ length: 300 }, (_, n) => ({ id: `r${n}`, prompt: `Q${n}`, completion })),
  );
  const count = (job) => corpus.run('countRecords', { query: 'answer:"the tide"' }, { job });
  // A job that shares its thread stops after each short transaction.
  const inWindow = (signal) => new Job({ signal, giveWay: async () => {} });
  expect((await failureOf(() => count(inWindow(AbortSignal.abort())))).code).toBe('cancelled');
  expect(await Promise.all([count(inWindow()), count(inWindow())])).toEqual([300, 300]);
});

test('more searches at once than are kept do not drop each other', async () => {
  const corpus = await chats();
  const counts = Array.from({ length: 20 }, (_, n) =>
    corpus.run('countRecords', { query: `answer:/quince|${n}x/` }),
  );
  expect(await Promise.all(counts)).toEqual(Array(20).fill(1));
});

test("a capture's prompt is that of its packet, also after the packet has changed", async () => {
  const corpus = await Corpus.imported({ 'experiments/a.json': said('a', 'Ring\nthe gong.') });
  const scope = 'kind:responder-output';
  const { raw_output: raw, packet_ref: packet } = corpus.value('a');
  const cases = { 'answer:"ring the gong"': 'a', [`length:${raw.length} turns:2`]: 'a' };
  await expectFound(corpus, { ...cases, 'prompt:*': 'a', 'prompt:zeppelin': '' }, scope);
  const changed = JSON.parse(corpus.read(packet));
  changed.packet_prompt_text += ' A zeppelin lands.';
  corpus.write({ [packet]: changed });
  await corpus.import();
  await expectFound(corpus, { 'prompt:zeppelin': 'a', zeppelin: '' }, scope);
});

test('a column with the name of a field keeps that name in its own kind', async () => {
  const corpus = await Corpus.imported({
    'rows.jsonl': jsonLines(ROWS),
    'quiz.kind.json': {
      winnow_kind: 1,
      name: 'quiz',
      label: 'Quiz',
      recognise: { has: ['/riddle'] },
      id: '/code',
      prompt: '/riddle',
      raw_output: '/guess',
      columns: [
        { label: 'Answer', pointer: '/key' },
        { label: 'Length', pointer: '/size' },
      ],
    },
    'quiz.jsonl': jsonLines([
      { code: 'q1', riddle: 'Which fruit?', guess: 'A medlar.', key: 'quince', size: 'short' },
      { code: 'q2', riddle: 'Which tree?', guess: 'A quince.', key: '/usr/bin', size: '5' },
    ]),
  });
  const cases = {
    'answer:quince': 'pair q1',
    'answer:medlar': '',
    'answer:/medlar/': 'q1',
    'answer:/usr/bin': 'q2',
    'length:short': 'q1',
    'length:<6': 'q2 run',
    'prompt:fruit': 'pair q1',
  };
  await expectFound(corpus, cases, '');
});

test('while the index fills again after an upgrade or a repair, a search waits for it', async () => {
  const corpus = await chats();
  corpus.restart();
  corpus.workspacePath = inFirstFormat(corpus.workspacePath, join(corpus.scratch, 'first.winnow'));
  expect(await idsFound(corpus, 'harbour')).toBe('parts run');
  // Once it is full, the window is answered at once again.
  expect(corpus.ids('quince')).toEqual(['pair']);

  const { store } = corpus.workspace;
  for (const query of ['quince', 'answer:quince']) {
    store.transaction(() => store.checks.rebuildIndexes());
    expect(await idsFound(corpus, query)).toBe('pair');
  }
});

test('readings that have gone unused make room for new ones', () => {
  const { readings } = new Corpus().workspace.store;
  const names = Array.from({ length: 13 }, (_, n) => `$.key${n}`);
  for (const [time, name] of names.entries()) readings.noteUse([name], time);
  const dropped = () => names.filter((name) => !readings.position(name));
  expect(dropped()).toEqual([]);
  readings.noteUse(['$.key0', 'turns'], 24 * 60 * 60_000);
  expect(dropped()).toEqual(['$.key1', '$.key2']);
});
