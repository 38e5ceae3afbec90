import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { withMarks } from '#shared/families/custom/marks.ts';
import { Job } from '../../../job.ts';
import { validateBySchema } from '../../../operations/validate-by-schema.ts';
import { failureOf, scratchFolder } from '../../../testing/corpus.ts';
import { jsonLines } from '../../../testing/fixtures.ts';
import { writeFiles } from '../../../testing/folders.ts';
import { turns, workspaceOf } from '../../xray/testing/positions.ts';

const SECRET = 'We can go down to ninety if they hesitate';
const ticket = (number, reply = 'Gladly.', more = {}) => ({
  ticket_id: number,
  team: 'sales',
  request: { question: `Question ${number}?` },
  internal_note: SECRET,
  raw_reply: JSON.stringify({ reply }),
  parsed: { reply },
  ...more,
});
const KIND = {
  winnow_kind: 1,
  name: 'ticket',
  label: 'Tickets',
  recognise: { has: ['/ticket_id'] },
  id: '/ticket_id',
  prompt: '/request/question',
  raw_output: '/raw_reply',
  parsed_output: '/parsed',
  hidden: ['/internal_note'],
  columns: [
    { label: 'Team', pointer: '/team' },
    { label: 'Kind', pointer: '/team' },
  ],
  checklist: [{ id: 'rude', label: 'Rude' }],
  schema: { properties: { team: { enum: ['sales', 'repairs'] } } },
};
const TICKETS = jsonLines([
  ticket(1),
  ticket(2, `${SECRET}.`),
  ticket(3, 'No.', { team: 'sails', parsed: { reply: 'Yes.' } }),
]);
const withKind = (changes = {}, data = TICKETS, path = 'own') =>
  workspaceOf({ 't.jsonl': data, 'ticket.kind.json': { ...KIND, ...changes } }, path);

test('a kind file beside the data gives it a queue, findings, evidence, a checklist and an export', async () => {
  const corpus = await withKind({}, TICKETS, 'own/t.jsonl');
  expect(corpus.report).toMatchObject({ added: 4, updated: 0, unchanged: 0, unreadable: 0 });
  expect([corpus.ids('kind:ticket team:sales'), corpus.ids('column2:sails rule:schema')]).toEqual([
    ['1', '2'],
    ['3'],
  ]);
  expect((await corpus.validate('own/t.jsonl')).findings).toMatchObject([
    { line: 3, pointer: '/team', rule: 'schema' },
  ]);
  expect(corpus.record('3').view.raw[0].differences).toEqual([
    { pointer: '/reply', raw: 'No.', parsed: 'Yes.' },
  ]);
  expect(corpus.record('2').leaks.hits).toMatchObject([
    { pointer: '/parsed/reply', text: SECRET, source: { pointer: '/internal_note' } },
  ]);

  corpus.review('1', { status: 'accepted' });
  corpus.review('2', { status: 'rejected', flag: ['rude'] });
  expect((await failureOf(() => corpus.review('3', { status: 'accepted' }))).code).toBe('refused');
  corpus.restart();
  const { rows } = await corpus.export(corpus.run('suggestOrgan', { query: '' }));
  expect(rows()).toMatchObject([
    { id: '1', prompt: turns('Question 1?'), completion: [{ content: '{"reply":"Gladly."}' }] },
  ]);
  expect([corpus.ids('is:unwritten'), corpus.read('own/t.jsonl')]).toEqual([[], TICKETS]);
});

test('editing the kind file changes the findings, and loses no verdict even while it fits nothing', async () => {
  const corpus = await withKind();
  const change = async (from, to) => {
    await corpus.edit('ticket.kind.json', (text) => text.replace(from, to));
    await corpus.import('own/ticket.kind.json', { root: corpus.path('own') });
  };
  corpus.review('1', { status: 'accepted' });
  await change('"repairs"', '"sails"');
  expect(corpus.ids('has:error')).toEqual([]);
  await change('"/ticket_id"', '"/none"');
  expect(corpus.ids('kind:unreadable')).toHaveLength(3);
  await change('"/none"', '"/ticket_id"');
  expect(corpus.record('1')).toMatchObject({ status: 'accepted', audit: 'here' });
  corpus.review('1', { status: 'rejected' });
  expect(corpus.ids('status:rejected')).toEqual(['1']);
  expect(await corpus.import('own', { root: corpus.path('own') })).toMatchObject({
    added: 0,
    conflicts: 0,
    missing: 0,
  });
});

test('an output that is JSON keeps every digit, and a kind without a prompt exports whole records', async () => {
  const row = '{"ticket_id":1,"request":{"question":"Q"},"parsed":{"n": 12345678901234567890}}\n';
  const corpus = await withKind({ raw_output: undefined }, row.concat(row.replace(':1,', ':2,')));
  corpus.review('1', { status: 'accepted' });
  expect((await corpus.export({ organ: 'ticket' })).rows()[0].completion[0].content).toBe(
    '{"n":12345678901234567890}',
  );
  const bare = await withKind({ prompt: undefined });
  expect(bare.run('suggestOrgan', { query: '' })).toEqual({ organ: 'ticket', format: 'records' });
});

test("a user's kind goes before chat data, and cannot take one of Winnow's names", async () => {
  const data = jsonLines(
    [1, 2].map((number) => ticket(number, 'A', { prompt: 'Q', completion: 'A' })),
  );
  expect((await withKind({}, data)).ids('kind:ticket')).toEqual(['1', '2']);
  expect((await withKind({ name: 'chat' }, data)).said('ticket.kind.json')).toEqual([
    'kind-name error',
  ]);
});

test.each([
  [{ type: 'strng' }, 'must be equal to one of the allowed values'],
  [{ properties: { team: 'string' } }, '/properties/team must be'],
  [{ $ref: '#/$defs/gone' }, 'leads nowhere'],
  [{ $schema: 'http://json-schema.org/draft-04/schema#' }, 'reads draft-07 and 2020-12'],
  [{ properties: { internal_note: { pattern: '^(\\w+\\s?)+!$' } } }, 'was stopped after'],
])('the schema %j is broken, and not the records', async (schema, reason) => {
  const corpus = await withKind(
    { schema },
    jsonLines([1, 2].map((number) => ticket(number, 'A', { internal_note: 'a'.repeat(60) }))),
  );
  expect(corpus.record('1').findings).toMatchObject([
    { rule: 'broken-schema', message: expect.stringContaining(reason) },
  ]);
});

test('a definition is guessed from a sample, tried, written beside it and imported', async () => {
  const corpus = await workspaceOf({ 'My tickets.jsonl': TICKETS });
  const paths = [corpus.path('own/My tickets.jsonl')];
  const draft = await corpus.run('draftKind', { paths });
  const definition = withMarks(draft.definition, draft.marks, draft.columns);
  const { id, prompt, raw_output, parsed_output, hidden } = KIND;
  expect(definition).toMatchObject({
    name: 'my-tickets',
    id,
    prompt,
    raw_output,
    parsed_output,
    hidden,
    columns: [{ pointer: '/team' }],
  });
  expect(
    (await corpus.run('tryKind', { paths, definition: { ...definition, id: '/team' } })).faults[0],
  ).toContain('cannot be their id');
  expect(
    await corpus.run('tryKind', {
      paths,
      definition: { ...definition, schema: KIND.schema },
    }),
  ).toMatchObject({ recognised: 3, withErrors: 1 });
  await corpus.run('createKind', { paths, definition });
  expect(await corpus.run('importFiles', { paths })).toMatchObject({
    added: 4,
    unreadable: 0,
  });
  expect([
    JSON.parse(corpus.read('own/my-tickets.kind.json')),
    corpus.ids('kind:my-tickets -has:error'),
  ]).toEqual([definition, ['1', '2', '3']]);
});

describe('validating against a named schema', () => {
  const NAMED = {
    type: 'object',
    required: ['name'],
    properties: { name: { type: 'string' }, tags: { items: { type: 'string' } } },
  };
  async function check(files, schema = NAMED, schemaName = 's.json') {
    const root = writeFiles(scratchFolder(), { ...files, [schemaName]: schema });
    const { findings, records } = await validateBySchema(
      { paths: [`${root}/${Object.keys(files)[0]}`] },
      `${root}/${schemaName}`,
      new Job(),
    );
    return [records, ...findings.map(({ line, column, rule }) => `${line}:${column} ${rule}`)];
  }

  test.each([
    ['a.json', '{\n  "name": 1\n}', [1, '2:11 schema']],
    ['a.json', '[{"name": "a"},\n {}]', [2, '2:2 schema']],
    [
      'a.jsonl',
      '{"name":"a"}\n{"name":"a","name":"b"}\n{"name":\n',
      [3, '2:13 duplicate-key', '3:8 syntax'],
    ],
    ['a.yaml', 'name: no\ntags: [2026-01-01, 010]\n', [1, '2:20 schema']],
    ['a.yml', 'name: a\r\n---\r\ntags: []\r\n', [2, '3:1 schema']],
    ['a.yaml', 'name: a\nname: b\n', [1, '2:1 duplicate-key']],
  ])('%s, case %#', async (name, text, expected) => {
    expect(await check({ [name]: text })).toEqual(expected);
  });

  test('each draft has its own meaning, and refs reach the files beside it', async () => {
    const pair = { 'a.json': '["a", "b"]' };
    expect(
      await check(pair, {
        $schema: 'http://json-schema.org/draft-07/schema#',
        items: [{}, { type: 'number' }],
      }),
    ).toEqual([1, '1:7 schema']);
    expect(await check(pair, 'prefixItems: [{}, { format: email }]\n', 's.yaml')).toEqual([
      1,
      '1:7 schema',
    ]);
    for (const id of [{}, { $id: 'https://example.org/s.json' }])
      expect(
        await check(
          { 'a.json': '{}', 'parts/named.json': NAMED },
          { ...id, $ref: 'parts/named.json' },
        ),
      ).toEqual([1, '1:1 schema']);
  });

  test('each item of a list is a record, also where a ref says that records are objects', async () => {
    const files = {
      'a.json': '[{"name":1},{}]',
      'parts/named.json': { type: 'object', required: ['name'] },
    };
    expect(await check(files, { $ref: 'parts/named.json' })).toEqual([2, '1:13 schema']);
  });

  test('a remote ref is never fetched', async () => {
    let requests = 0;
    const server = createServer((_request, response) => response.end(String(++requests)));
    await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
    onTestFinished(() => server.close());
    const failure = await failureOf(() =>
      check({ 'a.json': '{}' }, { $ref: `http://127.0.0.1:${server.address().port}/s.json` }),
    );
    expect([failure.code, failure.message, requests]).toEqual([
      'usage',
      expect.stringContaining('nothing is ever fetched'),
      0,
    ]);
  });

  test.each(['{"type":', { pattern: '^(a+)+$' }])(
    'the schema %j ends the check as broken',
    async (schema) => {
      expect(
        (await failureOf(() => check({ 'a.json': `"${'a'.repeat(50)}!"` }, schema))).message,
      ).toContain('The schema is broken');
    },
  );
});

test('an import names the fault for which a kind file was of no use', async () => {
  const { report } = await withKind({ colums: [] });
  expect([report.added, report.skipped]).toEqual([1, 1]);
  expect(report.kindErrors).toMatchObject([{ path: 'ticket.kind.json', pointer: '/colums' }]);
});

async function changeKind(corpus, from, to) {
  await corpus.edit('ticket.kind.json', (text) => text.replace(from, to));
  await corpus.import('own', { root: corpus.path('own') });
}

test('a verdict is stale once the kind file takes the answer from another place', async () => {
  const corpus = await withKind();
  corpus.review('1', { status: 'accepted' });
  await changeKind(corpus, '"/raw_reply"', '"/internal_note"');
  expect(corpus.record('1')).toMatchObject({ audit: 'stale', eligibility: { tier: 'none' } });
});

test('a flag can be cleared after the checklist has dropped it', async () => {
  const corpus = await withKind();
  corpus.review('1', { flag: ['rude'] });
  await changeKind(corpus, '"rude"', '"curt"');
  corpus.review('1', { clear: ['rude'], status: 'accepted' });
  expect(corpus.record('1').review).toMatchObject({ status: 'accepted', flags: [] });
});

test('rows that look like turns are records when a kind claims them', async () => {
  const rows = jsonLines(
    [1, 2].map((number) => ticket(number, 'A', { role: 'assistant', text: 'A' })),
  );
  expect((await withKind({}, rows)).ids('kind:ticket')).toEqual(['1', '2']);
});

test('an edit is written back to a row that looks like a turn', async () => {
  const rowsWith = (...teams) =>
    jsonLines(
      teams.map((team, index) => ticket(index + 1, 'A', { team, role: 'assistant', text: 'A' })),
    );
  const corpus = await withKind({}, rowsWith('sales', 'sales'));
  corpus.edit('2', (text) => text.replace('sales', 'repairs'));
  await corpus.writeBack();
  expect(corpus.read('own/t.jsonl')).toBe(rowsWith('sales', 'repairs'));
});

test('prompts and outputs that are lists of messages are read and checked as turns', async () => {
  const rows = [
    [turns('Q', 'A'), 'A'],
    [turns('R'), [{ role: 'assistant', content: 'B' }]],
    [[], 'C'],
    [turns(' '), 'D'],
  ].map(([given, out], index) => ({ ticket_id: index + 1, given, out }));
  const corpus = await withKind(
    { prompt: '/given', raw_output: '/out', parsed_output: undefined },
    jsonLines(rows),
  );
  expect(['3', '4'].map(corpus.said)).toEqual([['named-place error'], ['empty-turn error']]);
  for (const id of ['1', '2']) corpus.review(id, { status: 'accepted' });
  const { rows: written } = await corpus.export({ organ: 'ticket', format: 'messages' });
  expect(written().map(({ messages }) => messages)).toEqual([turns('Q', 'A'), turns('R', 'B')]);
});

test.each([
  ['a.json', '{"b": 0.07}', { properties: { b: { multipleOf: 0.01 } } }, []],
  ['a.yaml', '- a: 1\n- b: 2\n', { type: 'object', required: ['a'] }, [2]],
  ['a.jsonl', '[1,2]\n[3,"x"]\n', { type: 'array', items: { type: 'number' } }, [2]],
])('%s with %j has errors on the right lines', async (name, text, schema, lines) => {
  const folder = scratchFolder();
  writeFiles(folder, { [name]: text, 's.json': schema });
  const { findings } = await validateBySchema(
    { paths: [`${folder}/${name}`] },
    `${folder}/s.json`,
    new Job(),
  );
  expect(findings.map(({ line, rule }) => `${line} ${rule}`)).toEqual(
    lines.map((line) => `${line} schema`),
  );
});

test('a row without the hidden text that its kind names is not checked, and one with none is', async () => {
  const rows = [
    ticket(1, 'Gladly.', { internal_note: undefined }),
    ticket(2, 'Sure.', { internal_note: '' }),
  ];
  const corpus = await withKind({}, jsonLines(rows));
  const request = { selection: { query: 'kind:ticket' }, change: { status: 'accepted' } };
  await corpus.run('reviewInBulk', request);
  expect(corpus.ids('kind:ticket status:accepted')).toEqual(['2']);
  corpus.review('1', { status: 'accepted' });
  const { read } = await corpus.export({ organ: 'ticket' });
  expect(read('README.md')).toContain('For 1 row, some hidden text was missing or broken');
});
