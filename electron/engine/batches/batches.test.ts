import { renameSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { textOf } from '#shared/conversation.ts';
import { BY_ID } from '#shared/queue.ts';
import { Job } from '../job.ts';
import { findBehind } from '../operations/behind.ts';
import { assistant, call, user } from '../testing/conversations.ts';
import { Corpus, failureOf, runOnce } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { writeFiles } from '../testing/folders.ts';

const request = (id, body, url = '/v1/chat/completions') => ({
  custom_id: id,
  method: 'POST',
  url,
  body: { model: 'small', ...body },
});
const asking = (id, question) => request(id, { messages: [user(question)] });
const result = (id, body, status = 200) => ({
  id: `batch_req_${id}`,
  custom_id: id,
  response: { status_code: status, body: { model: 'small-2026-01-31', ...body } },
  error: null,
});
const answering = (id, text, reason = 'stop', more = {}) =>
  result(id, { choices: [{ message: assistant(text), finish_reason: reason }], ...more });
const failing = (id) => ({
  custom_id: id,
  response: null,
  error: { code: 'batch_expired', message: 'Too late.' },
});

const INPUT = jsonLines(['bird', 'lake', 'moon', 'town'].map((id) => asking(id, `A ${id}?`)));
const OUTPUT = jsonLines([
  answering('moon', 'Io is', 'length'),
  answering('bird', 'Wren.'),
  failing('lake'),
]);
const PAIR = { 'quiz-input.jsonl': INPUT, 'quiz-output.jsonl': OUTPUT };
const numbered = (make, ...texts) => jsonLines(texts.map((text, at) => make(`q${at + 1}`, text)));

async function importing(files, ...imports) {
  const corpus = new Corpus(files);
  for (const paths of imports.length > 0 ? imports : [Object.keys(files)])
    corpus.report = await corpus.run('importFiles', { paths: paths.map(corpus.path) });
  corpus.said = (id) => corpus.record(id).conversation.turns.map(textOf);
  corpus.chats = () =>
    corpus
      .run('listRecords', {
        selection: { query: 'kind:chat' },
        sort: BY_ID,
        limit: 100,
      })
      .map(({ key }) => corpus.run('getRecord', { key }).conversation.turns.map(textOf).join(' '))
      .sort();
  corpus.told = (id) =>
    corpus
      .record(id)
      .findings.map(({ severity, message }) => `${severity}: ${message}`)
      .join('\n');
  corpus.exportAs = (format, more = {}) =>
    corpus.export({ organ: 'chat', format, ...more }, format);
  return corpus;
}

test('results are joined in any order of import, to the same records, findings and export', async () => {
  const files = { 'sent/quiz.jsonl': INPUT, 'got/batch_67ab_output.jsonl': OUTPUT };
  const [input, output] = Object.keys(files);
  const states = [];
  for (const imports of [[[input, output]], [[input], [output]], [[output], [input]]]) {
    const corpus = await importing(files, ...imports);
    expect(corpus.report.batches).toEqual({ answered: 2, failed: 1, unanswered: 1, unjoined: 0 });
    for (const id of ['bird', 'moon']) corpus.review(id, { status: 'accepted' });
    for (const id of ['lake', 'town'])
      expect((await failureOf(() => corpus.review(id, { status: 'accepted' }))).code).toBe(
        'refused',
      );
    const stateOf = () =>
      corpus.ids('').map((id) => [id, corpus.record(id).revision, corpus.told(id)]);
    const before = stateOf();
    const paths = [input, output].map(corpus.path);
    expect(await corpus.run('importFiles', { paths })).toMatchObject({ added: 0, unchanged: 7 });
    expect(stateOf()).toEqual(before);
    const { read } = await corpus.exportAs('messages', { keep: ['model'] });
    states.push({ records: before, data: read('data/train.jsonl') });

    const { findings } = await runOnce('validateFiles', { paths });
    expect(findings.map(({ severity, message }) => `${severity}: ${message}`).sort()).toEqual(
      before.flatMap(([, , told]) => told || []).sort(),
    );
  }
  expect(states).toEqual([states[0], states[0], states[0]]);
  expect(Object.fromEntries(states[0].records.map(([id, , told]) => [id, told]))).toEqual({
    bird: '',
    lake: 'error: The request failed: Too late. (batch_expired)',
    moon: 'warning: The answer is cut off: the model ran out of tokens ("length").',
    town: expect.stringMatching(/^error: The request "town" is unanswered/),
    'quiz.jsonl:1': '',
    'quiz.jsonl:2': '',
    'quiz.jsonl:3': '',
  });
  expect(JSON.parse(states[0].data.split('\n')[0])).toMatchObject({
    id: 'bird',
    messages: [user('A bird?'), assistant('Wren.')],
    model: 'small-2026-01-31',
  });
});

test("each of the services' formats gives its conversation, or its reason", async () => {
  const tool = { name: 'tides', input_schema: { type: 'object' } };
  const params = (id, messages) => ({
    custom_id: id,
    params: { model: 'm', max_tokens: 9, system: 'Be brief.', tools: [tool], messages },
  });
  const ended = (id, ending) => ({ custom_id: id, result: ending });
  const message = (text, reason) => ({
    type: 'succeeded',
    message: { role: 'assistant', content: [{ type: 'text', text }], stop_reason: reason },
  });
  const error = { type: 'error', error: { type: 'overloaded_error', message: 'Busy.' } };
  const output = [
    {
      type: 'message',
      id: 'm1',
      role: 'assistant',
      content: [{ type: 'output_text', text: 'Su' }],
    },
  ];
  const corpus = await importing({
    'a-requests.json': {
      requests: [
        params('begun', [user('Tide?'), assistant('It is')]),
        ...['errored', 'canceled', 'expired'].map((id) => params(id, [user('Tide?')])),
      ],
    },
    'a-results.jsonl': jsonLines([
      ended('begun', message(' high at', 'max_tokens')),
      ended('errored', { type: 'errored', error }),
      ended('canceled', { type: 'canceled' }),
      ended('expired', { type: 'expired' }),
    ]),
    'o-input.jsonl': jsonLines([
      request('items', { instructions: 'Be brief.', input: 'Star?' }, '/v1/responses'),
      request('stored', { input: 'And?', previous_response_id: 'resp_1' }, '/v1/responses'),
      request('legacy', { prompt: '1, 2,' }, '/v1/completions'),
      asking('calls', 'Tide?'),
      asking('refused', 'Tide?'),
    ]),
    'o-output.jsonl': jsonLines([
      result('items', { output, incomplete_details: { reason: 'max_output_tokens' } }),
      result('stored', { output }),
      result('legacy', { choices: [{ text: ' 3', finish_reason: 'stop' }] }),
      result('calls', {
        choices: [{ message: assistant(null, { tool_calls: [call('tides', '{}')] }) }],
      }),
    ]),
    'o-error.jsonl': jsonLines([result('refused', { error: { message: 'No such model.' } }, 404)]),
  });
  expect(corpus.report).toMatchObject({ unreadable: 0, added: 18 });
  expect(['begun', 'items', 'legacy'].map(corpus.said)).toEqual([
    ['Be brief.', 'Tide?', 'It is high at'],
    ['Be brief.', 'Star?', 'Su'],
    ['1, 2,', ' 3'],
  ]);
  expect(corpus.record('begun').conversation.given[0].json).toContain('"function":{"name":"tides"');
  expect(corpus.record('calls').excerpt).toBe('Calls tides {}');
  expect(corpus.ids('rule:cut-off')).toEqual(['begun', 'items']);
  expect(['errored', 'canceled', 'expired', 'refused', 'stored'].map(corpus.told)).toEqual(
    [
      /Busy. \(overloaded_error\)/,
      /was canceled/,
      /expired/,
      /No such model/,
      /^error.*stored/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

describe('ids that every batch uses', () => {
  const birds = numbered(asking, 'Bird?', 'Duck?');
  const lakes = numbered(asking, 'Lake?', 'Loch?');
  const ofBirds = numbered(answering, 'Wren.', 'Teal.');
  const ofLakes = numbered(answering, 'Como.', 'Ness.');
  const RIGHT = ['Bird? Wren.', 'Duck? Teal.', 'Lake? Como.', 'Loch? Ness.'];

  test('are told apart by name or folder, and otherwise joined to nothing until they are', async () => {
    const files = {
      'a/birds.jsonl': birds,
      'a/batch_1_output.jsonl': ofBirds,
      'b/lakes.jsonl': lakes,
      'b/batch_2_output.jsonl': ofLakes,
    };
    const corpus = await importing(files, ['a'], ['b']);
    expect(corpus.chats()).toEqual(RIGHT);
    corpus.review('batch_1_output.jsonl:1', { status: 'accepted' });
    corpus.review('batch_1_output.jsonl:2', { status: 'rejected' });

    corpus.write({ 'a/more.jsonl': numbered(asking, 'Fish?', 'Eel?') });
    await corpus.import('a');
    expect(corpus.chats()).toEqual(RIGHT.slice(2));
    expect(corpus.told('batch_1_output.jsonl:1')).toMatch(
      /^error: Different requests .* "birds.jsonl" and "more.jsonl".* Name the files/,
    );

    renameSync(corpus.path('a/batch_1_output.jsonl'), corpus.path('a/birds-output.jsonl'));
    await corpus.import('a');
    expect(corpus.chats()).toEqual(RIGHT);
    expect([1, 2].map((line) => corpus.record(`birds-output.jsonl:${line}`).status)).toEqual([
      'accepted',
      'rejected',
    ]);
    expect(await corpus.writeBack()).toMatchObject({ written: 0, conflicts: 0 });
    expect(corpus.read('a/birds-output.jsonl')).toBe(ofBirds);
  });

  test('are not joined to the only batch that is imported, where a sign speaks against it', async () => {
    const files = {
      'birds-input.jsonl': birds,
      'lakes-input.jsonl': lakes,
      'lakes-output.jsonl': ofLakes,
      'longer.jsonl': numbered(answering, 'A.', 'B.', 'C.'),
    };
    const corpus = await importing(files, [
      'birds-input.jsonl',
      'lakes-output.jsonl',
      'longer.jsonl',
    ]);
    expect(corpus.chats()).toEqual([]);
    expect(corpus.told('lakes-output.jsonl:1')).toContain('Import "lakes-input.jsonl"');
    expect(corpus.told('longer.jsonl:1')).toContain('may be of another batch');
    expect(corpus.told('longer.jsonl:3')).toContain('"q3" is not imported');
  });

  test.each(['sent', 'got'])(
    'are not joined while another input lies unread in %s',
    async (folder) => {
      const files = {
        'sent/birds.jsonl': birds,
        [`${folder}/lakes.jsonl`]: lakes,
        'got/batch_2_output.jsonl': ofLakes,
      };
      const corpus = await importing(files, ['sent/birds.jsonl', 'got/batch_2_output.jsonl']);
      expect(corpus.chats()).toEqual([]);
      expect(corpus.told('batch_2_output.jsonl:1')).toMatch(
        /^error: .*lakes.jsonl", which is not imported/,
      );

      corpus.write({ [`${folder}/lakes.jsonl`]: jsonLines([asking('other', 'Lake?')]) });
      await corpus.import('got/batch_2_output.jsonl');
      expect(corpus.chats()).toHaveLength(2);
    },
  );

  test('are joined to nothing where one file holds two batches', async () => {
    const corpus = await importing({ 'in.jsonl': birds + lakes, 'out.jsonl': ofBirds + ofLakes });
    expect(corpus.chats()).toEqual([]);
    expect(corpus.told('out.jsonl:1')).toContain('an output file of its own');
  });

  test('give two answers for two models, and one for a retry', async () => {
    const corpus = await importing({
      ...PAIR,
      'large.jsonl': jsonLines([answering('bird', 'Rook.', 'stop', { model: 'large' })]),
      'retry.jsonl': jsonLines([asking('lake', 'A lake?'), asking('town', 'A town?')]),
      'batch_9_output.jsonl': jsonLines([answering('lake', 'Como.'), answering('town', 'Oban.')]),
    });
    expect(corpus.report.batches).toEqual({ answered: 5, failed: 0, unanswered: 0, unjoined: 0 });
    expect(['lake', 'town', 'large.jsonl:1'].map(corpus.said)).toEqual([
      ['A lake?', 'Como.'],
      ['A town?', 'Oban.'],
      ['A bird?', 'Rook.'],
    ]);
    expect(corpus.told('large.jsonl:1')).toMatch(/^warning: Only its id joins this/);
    expect(corpus.ids('has:error')).toEqual([]);
  });
});

test('a verdict follows the conversation, and is stale once the request changes', async () => {
  const copy = jsonLines([{ messages: [user('A bird?'), assistant('Wren.')] }]);
  const corpus = await importing(PAIR);
  corpus.review('bird', { status: 'accepted' });
  corpus.write({ 'copy.jsonl': copy });
  await corpus.import('copy.jsonl');
  expect(corpus.record('copy.jsonl:1').status).toBe('accepted');

  corpus.write({ 'quiz-input.jsonl': INPUT.replace('A bird?', 'A small bird?') });
  expect((await findBehind(corpus.workspace, new Job())).behind.paths).toEqual([
    'quiz-input.jsonl',
  ]);
  await corpus.import('quiz-input.jsonl');
  expect(corpus.said('bird')).toEqual(['A small bird?', 'Wren.']);
  expect(corpus.record('bird')).toMatchObject({ status: 'draft', audit: 'stale' });
  expect(corpus.record('copy.jsonl:1').status).toBe('accepted');

  rmSync(corpus.path('quiz-input.jsonl'));
  await corpus.import();
  expect(corpus.told('bird')).toContain('The request "bird" is not imported');
  corpus.write(PAIR);
  await corpus.import();
  expect(corpus.record('bird').status).toBe('accepted');
});

test('results lose their prompts in an import that only finds their requests gone', async () => {
  const corpus = await importing({ 'sent/quiz.jsonl': INPUT, 'got/quiz.jsonl': OUTPUT });
  expect(corpus.said('bird')).toEqual(['A bird?', 'Wren.']);
  rmSync(corpus.path('sent/quiz.jsonl'));
  await corpus.run('importFiles', { paths: [corpus.path('sent')] });
  expect(corpus.told('bird')).toContain('The request "bird" is not imported');
});

test('any import notices an input file that has appeared beside the results', async () => {
  const corpus = await importing({ 'a/sent.jsonl': INPUT, 'a/quiz-output.jsonl': OUTPUT });
  expect(corpus.ids('rule:batch-join')).toEqual([]);
  const other = jsonLines([{ prompt: 'Why?', completion: 'So.' }]);
  writeFiles(corpus.root, { 'a/quiz-input.jsonl': INPUT, 'b/other.jsonl': other });
  await corpus.run('importFiles', { paths: [corpus.path('b')] });
  expect(corpus.ids('rule:batch-join')).toHaveLength(3);
});

test('results lose their prompts when a kind file elsewhere claims their requests', async () => {
  const corpus = await importing({ 'a/quiz-input.jsonl': INPUT, 'a/quiz-output.jsonl': OUTPUT });
  const marks = { recognise: { has: ['/method'] }, prompt: ['/url'], raw_output: '/method' };
  const kind = { winnow_kind: 2, name: 'mine', label: 'Mine', ...marks };
  writeFiles(corpus.root, { 'b/mine.kind.json': kind });
  await corpus.run('importFiles', { paths: [corpus.path('b')] });
  expect(corpus.ids('rule:batch-join')).toHaveLength(3);
});

test('a long batch is joined whole, and its findings come in the order of its files', async () => {
  const ids = Array.from({ length: 1100 }, (_, at) => `q${at}`);
  const results = ids.slice(1).map((id, at) => (at < 2 ? failing(id) : answering(id, 'Yes.')));
  const files = {
    'a.jsonl': jsonLines(ids.map((id) => asking(id, `Is it ${id}?`))),
    'b.jsonl': jsonLines(results.reverse()),
  };
  const corpus = await importing(files);
  expect(corpus.report.batches).toEqual({ answered: 1097, failed: 2, unanswered: 1, unjoined: 0 });
  const { findings } = await runOnce('validateFiles', { paths: [corpus.root] });
  expect(findings.map(({ path, line }) => `${path}:${line}`)).toEqual([
    'a.jsonl:1',
    'b.jsonl:1098',
    'b.jsonl:1099',
  ]);
});

test('an edit of a joined answer stays in the workspace', async () => {
  const corpus = await importing(PAIR);
  await corpus.edit('bird', (text) => text.replace('Wren.', 'A wren.'));
  corpus.write({ 'quiz-output.jsonl': `\n${OUTPUT}` });
  await corpus.import();
  expect(await corpus.writeBack()).toMatchObject({ written: 0, conflicts: 0 });
  expect(corpus.said('bird')).toEqual(['A bird?', 'A wren.']);
  const refusal = await failureOf(() => corpus.edit('town', (text) => text.replace('A t', 'T')));
  expect(refusal.message).toContain('Change its file');
});

test('any chat row is cut off when its own record says so', async () => {
  const messages = [user('Moon?'), assistant('Io is')];
  const corpus = await importing({
    'rows.jsonl': jsonLines([
      { messages, finish_reason: 'length' },
      { messages: [user('Moon?'), assistant('Io is', { stop_reason: 'max_tokens' })] },
      { prompt: 'Moon?', response: answering('', 'Io is', 'length').response.body },
      { messages, finish_reason: 'stop', metadata: { length: 5 } },
      { messages, stop_reason: 'refusal' },
    ]),
  });
  expect(corpus.ids('rule:cut-off')).toEqual([1, 2, 3, 5].map((line) => `rows.jsonl:${line}`));
  expect(corpus.record('rows.jsonl:1').conversation.cutOff).toEqual({
    cause: 'tokens',
    reason: 'length',
    pointer: '/finish_reason',
  });
});
