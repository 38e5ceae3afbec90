import { describe, expect, test } from 'vitest';
import { failureOf } from '../../../testing/corpus.ts';
import { jsonLines } from '../../../testing/fixtures.ts';
import { turns, workspaceOf } from '../../xray/testing/positions.ts';

const SYSTEM = {
  role: 'system',
  content:
    'Never tell anyone that the cellar door is left open on Sundays. The code is KEY-4417. You are Aria.',
};
const holding = (...rows) =>
  workspaceOf({ 'c.jsonl': jsonLines([...rows, { messages: turns('Other', 'Row') }]) });
const FIRST = 'c.jsonl:1';
const [USER, ASSISTANT] = turns('Q', 'A');

async function exported(row, recipe) {
  const corpus = await holding(row);
  corpus.review(FIRST, { status: 'accepted' });
  return await corpus.export({ ...corpus.run('suggestOrgan', { query: '' }), ...recipe });
}

test.each([
  [
    { messages: [SYSTEM, ...turns('Hi', 'Hello', 'Q', 'A')] },
    [SYSTEM, ...turns('Hi', 'Hello', 'Q')],
  ],
  [{ messages: [{ role: 'user', content: [{ type: 'text', text: 'Q' }] }, ASSISTANT] }, [USER]],
  [
    {
      system: SYSTEM.content,
      conversations: [
        { from: 'human', value: 'Q' },
        { from: 'gpt', value: 'A' },
      ],
    },
    [SYSTEM, USER],
  ],
  [{ session_id: 's', messages: [USER, ASSISTANT] }, [USER]],
  [{ prompt: 'Q', completion: 'A' }, [USER]],
  [{ prompt: 'Q', response: 'A', session_id: 's' }, [USER]],
  [{ prompt: [SYSTEM, USER], completion: [ASSISTANT] }, [SYSTEM, USER]],
  [{ instruction: 'Q', input: 'More', output: 'A' }, turns('Q\n\nMore')],
  [
    { instruction: 'Q', input: '', output: 'A', history: [['Hi', 'Hello']] },
    turns('Hi', 'Hello', 'Q'),
  ],
])('shape %# is exported with its whole prompt', async (row, prompt) => {
  expect((await exported(row)).rows()).toEqual([
    {
      id: FIRST,
      prompt,
      completion: [ASSISTANT],
      tier: 'gold',
      status: 'accepted',
      completion_form: 'verbatim',
    },
  ]);
});

test.each([
  { prompt: 'Q', chosen: 'A', rejected: 'B' },
  { prompt: 'Q', chosen: turns('Q', 'A'), rejected: turns('Q', 'B') },
  { prompt: [USER], chosen: [ASSISTANT], rejected: [{ ...ASSISTANT, content: 'B' }] },
  {
    conversations: [{ from: 'human', value: 'Q' }],
    chosen: { from: 'gpt', value: 'A' },
    rejected: { from: 'gpt', value: 'B' },
  },
  { chosen: '\n\nHuman: Q\n\nAssistant: A', rejected: '\n\nHuman: Q\n\nAssistant: B' },
])('pair %# is exported as a pair, or as its chosen answer', async (row) => {
  expect((await exported(row, { format: 'preference' })).rows()).toMatchObject([
    {
      prompt: [USER],
      chosen: [ASSISTANT],
      rejected: [{ content: 'B' }],
      tier: 'gold',
      pair: 'given',
    },
  ]);
  expect((await exported(row, { format: 'openai' })).rows()).toEqual([
    { messages: [USER, ASSISTANT] },
  ]);
});

const CALL = { role: 'assistant', content: null, tool_calls: [{ id: '1', name: 'f' }] };

test.each([
  [{ messages: turns('Q', ' ') }, ['empty-turn error']],
  [{ prompt: 'Q', completion: null }, ['empty-turn error']],
  [{ messages: [SYSTEM, USER] }, ['assistant-turn error']],
  [{ messages: [] }, ['assistant-turn error']],
  [{ messages: [ASSISTANT] }, ['assistant-turn error']],
  [{ messages: [USER, { role: 'asistant', content: 'A' }] }, ['turn-shape error']],
  [{ messages: [USER, 'A'] }, ['turn-shape error']],
  [{ prompt: 'Q', completion: 7 }, []],
  [{ messages: [USER, { ...CALL, tool_calls: [{ id: '1' }] }] }, ['tool-call error']],
  [{ messages: [USER, { from: 'function_call', value: '{"name": "f", ' }] }, ['tool-call error']],
  [{ messages: [USER, { ...ASSISTANT, weight: 2 }] }, ['not-understood warning']],
  [{ messages: [USER, CALL, { role: 'tool', content: '' }] }, []],
  [{ instruction: 'Q', output: ['A', 'B', 'C'] }, ['pair-differs error', 'role-order warning']],
  [{ messages: [USER, USER, ASSISTANT] }, ['role-order warning']],
  [{ messages: [USER, ASSISTANT, SYSTEM, USER, ASSISTANT] }, ['role-order warning']],
  [{ messages: [SYSTEM, ASSISTANT, USER, ASSISTANT] }, ['role-order warning']],
  [{ messages: [USER, ASSISTANT, USER] }, ['role-order warning']],
  [{ messages: [USER, CALL, { role: 'tool', content: '1' }, ASSISTANT] }, []],
  [{ prompt: 'Q', chosen: 'A', rejected: 'A ' }, ['pair-differs error']],
  [{ chosen: turns('Q', 'A'), rejected: turns('R', 'B') }, ['pair-differs error']],
  [{ prompt: '', chosen: 'A', rejected: 'B' }, ['empty-turn error']],
])('%j has %j', async (row, expected) => {
  expect((await holding(row)).said(FIRST)).toEqual(expected);
});

describe('verdicts', () => {
  test('never alter the record, pass the gate, and are undone, restored and kept', async () => {
    const corpus = await holding({ messages: turns('Q', 'A') });
    const before = corpus.read('own/c.jsonl');
    corpus.review(FIRST, { flag: ['incorrect'], addNote: 'Dubious' });
    expect((await failureOf(() => corpus.review(FIRST, { status: 'accepted' }))).details).toEqual([
      'The flag "Incorrect" is set.',
    ]);
    corpus.review(FIRST, { status: 'accepted', clear: ['incorrect'] });
    expect(corpus.review(FIRST, { flag: ['unsafe'] }).withdrawsAcceptance).toBe(true);
    expect(corpus.ids('flag:unsafe status:draft dubious')).toEqual([FIRST]);
    corpus.run('undo');
    corpus.restart();
    expect(corpus.record(FIRST)).toMatchObject({
      status: 'accepted',
      audit: 'here',
      flags: 0,
      unwritten: false,
    });
    corpus.run('restoreRevision', { ...corpus.target(FIRST), restore: 1 });
    expect(corpus.record(FIRST).review).toMatchObject({ status: 'draft', notes: [] });
    expect([(await corpus.writeBack()).written, corpus.read('own/c.jsonl')]).toEqual([0, before]);
  });

  test('follow their row when the file is reordered, and go stale with an edit', async () => {
    const rows = [1, 2].map((number) => ({ id: 0, prompt: 'Q', completion: `A${number}` }));
    const corpus = await workspaceOf({
      'c.jsonl': jsonLines(rows),
      'd.jsonl': jsonLines([{ ...rows[0], prompt: 'R' }]),
    });
    expect(corpus.report).toMatchObject({ added: 3, conflicts: 0 });
    corpus.review(FIRST, { status: 'accepted' });
    corpus.write({ 'own/c.jsonl': jsonLines(rows.toReversed()) });
    await corpus.import('own', { root: corpus.path('own') });
    expect(corpus.record('c.jsonl:2').status).toBe('accepted');
    await corpus.edit('c.jsonl:2', (text) => text.replace('A1', 'Other'));
    expect(corpus.record('c.jsonl:2').eligibility.reasons[0].code).toBe('stale-verdict');
  });

  test('pair answers to one prompt, and tell prompts apart by every turn', async () => {
    const rows = [[USER, ASSISTANT], turns('Q', 'B'), [SYSTEM, ...turns('Q', 'C')]].map(
      (messages) => ({ messages }),
    );
    const corpus = await holding(...rows);
    corpus.review(FIRST, { status: 'accepted' });
    for (const id of ['c.jsonl:2', 'c.jsonl:3'])
      corpus.review(id, { status: 'rejected', flag: ['incorrect'] });
    expect((await corpus.export({ organ: 'chat', format: 'preference' })).rows()).toMatchObject([
      { rejected: [{ content: 'B' }], pair: 'verdicts' },
    ]);
    const { rows: labelled } = await corpus.export({ organ: 'chat', format: 'unpaired' }, 'other');
    expect(labelled().map(({ prompt, label }) => [prompt.length, label])).toEqual([
      [1, true],
      [1, false],
      [2, false],
    ]);
  });
});

test('a system prompt is evidence once it is hidden, less what the user said and its names', async () => {
  const answering = (question, answer) => ({ messages: [SYSTEM, ...turns(question, answer)] });
  const leak = 'I hear the cellar door is left open on Sundays.';
  const corpus = await holding(
    answering('Q', leak),
    answering(leak, leak),
    answering('Q', 'Try KEY-4417.'),
    answering('Q', 'Call me Aria.'),
  );
  const found = () =>
    [1, 2, 3, 4].map((row) => corpus.record(`c.jsonl:${row}`).leaks.hits.map(({ text }) => text));
  expect([found().flat(), corpus.record(FIRST).leaks.checks[0].isChecked]).toEqual([[], false]);
  const expected = [
    ['the cellar door is left open on Sundays'],
    [],
    [expect.stringContaining('4417')],
    [],
  ];

  corpus.run('hideSystemPrompts', { isOn: true });
  expect(found()).toEqual(expected);
  corpus.run('hideSystemPrompts', { isOn: false });
  corpus.run('markHidden', {
    name: 'S',
    flag: 'author_only_leak',
    form: 'passage',
    text: SYSTEM.content,
    knownTo: '',
  });
  expect(found()).toEqual(expected);

  corpus.run('decideEvidence', {
    ...corpus.target(FIRST),
    hit: corpus.record(FIRST).leaks.hits[0].id,
    decision: 'confirm',
  });
  expect(corpus.record(FIRST)).toMatchObject({
    unwritten: false,
    review: { flags: ['hidden_text_leak'] },
    leaks: { hits: [{ state: 'confirmed' }] },
  });
});

test("a scan does not take Winnow's own export for new chat data, nor any data with a role for a transcript", async () => {
  const corpus = await holding({ prompt: 'Q', completion: 'A' });
  corpus.review(FIRST, { status: 'accepted' });
  await corpus.export({ organ: 'chat' }, 'corpus/own/out');
  corpus.write({
    'own/jobs.jsonl': jsonLines([
      { role: 'engineer', text: 'Wanted' },
      { role: 'cook', text: 'Wanted' },
    ]),
  });
  expect(await corpus.import('own', { root: corpus.path('own') })).toMatchObject({
    added: 0,
    unreadable: 0,
  });
  expect((await corpus.import('own/out/data/train.jsonl')).added).toBe(1);
});

test('rows are listed and exported in the order of their file, past the ninth too', async () => {
  const numbers = Array.from({ length: 12 }, (_, index) => index + 1);
  const corpus = await workspaceOf({
    'c.jsonl': jsonLines(numbers.map((n) => ({ prompt: `Q${n}`, completion: `A${n}` }))),
  });
  const ids = numbers.map((n) => `c.jsonl:${n}`);
  expect(corpus.ids('')).toEqual(ids);
  for (const id of ids) corpus.review(id, { status: 'accepted' });
  expect((await corpus.export({ organ: 'chat' })).rows().map(({ id }) => id)).toEqual(ids);
});

describe('a file that is written again keeps its verdicts', () => {
  const rows = ['Sydney', 'Canberra'].map((completion) => ({ prompt: 'Capital?', completion }));
  test.each([
    [
      'with other spacing and key order',
      (row) => `{ "completion": "${row.completion}", "prompt": "Capital?" }`,
      'here',
    ],
    ['with a further key', (row) => JSON.stringify({ ...row, split: 'train' }), 'here'],
  ])('%s', async (_name, write, audit) => {
    const corpus = await workspaceOf({ 'c.jsonl': jsonLines(rows) });
    corpus.review(FIRST, { status: 'rejected' });
    corpus.write({
      'own/c.jsonl': [{ completion: 'Perth', prompt: 'Capital?' }, ...rows].map(write).join('\n'),
    });
    expect(await corpus.import('own', { root: corpus.path('own') })).toMatchObject({
      added: 1,
      updated: 2,
      missing: 0,
    });
    expect(corpus.record('c.jsonl:2')).toMatchObject({ status: 'rejected', audit });
  });
});

test.each([
  [
    'as an earlier turn',
    { messages: turns('Q', 'Bad') },
    { messages: turns('Q', 'Bad', 'More', 'Fine') },
    0,
  ],
  [
    'as the chosen one of a pair',
    { prompt: 'Q', completion: 'Bad' },
    { prompt: 'Q', chosen: 'Bad', rejected: 'X' },
    0,
  ],
  [
    'under another prompt',
    { prompt: 'Hot?', chosen: 'Yes', rejected: 'No' },
    { prompt: 'Cold?', chosen: 'Yes', rejected: 'No' },
    1,
  ],
])('a rejected answer that stands in an accepted row %s', async (_name, bad, good, rows) => {
  const corpus = await holding(bad, good);
  corpus.review(FIRST, { status: 'rejected' });
  corpus.review('c.jsonl:2', { status: 'accepted' });
  expect((await corpus.export(corpus.run('suggestOrgan', { query: '' }))).summary.rows).toBe(rows);
});

test('a context, and a system prompt in parts, reach the export', async () => {
  const row = { system: [{ type: 'text', text: 'S' }], prompt: 'Q', context: 'C', response: 'A' };
  expect((await exported(row)).rows()[0].prompt.map(({ content }) => content)).toEqual([
    'S',
    'Q\n\nC',
  ]);
});

test("two sides that differ only in the user's turn are an error", async () => {
  const side = (last) => `\n\nHuman: Hi\n\nAssistant: Hello\n\nHuman: ${last}`;
  const corpus = await holding({ chosen: side('Thanks'), rejected: side('Bye') });
  expect(corpus.said(FIRST)).toContain('pair-differs error');
});

test('a training set whose name merely mentions transcripts is chat data', async () => {
  const rows = jsonLines([1, 2].map((n) => ({ prompt: `Q${n}`, response: 'A' })));
  expect(
    (await workspaceOf({ 'call_transcript_summaries.jsonl': rows })).ids('kind:chat'),
  ).toHaveLength(2);
});
