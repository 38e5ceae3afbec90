import { existsSync, mkdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Corpus, failureOf } from '../../../testing/corpus.ts';
import { answer, PACKET_PATH, packet, traceEntry } from '../../../testing/fixtures.ts';
import { pathOf, sceneFiles } from '../../../testing/scene.ts';

const JSON_TEXT = JSON.stringify(answer(), null, 1);

async function captured(raw, { files, from = 'packet-1', ...request } = {}) {
  const corpus = await Corpus.imported(files);
  const result = await corpus.run('capture', {
    key: corpus.target(from).key,
    raw,
    model: 'test-model',
    ...request,
  });
  return {
    corpus,
    result,
    record: corpus.record(result.id),
    file: JSON.parse(corpus.read(result.path)),
  };
}

test('JSON becomes a clean draft, with its text kept exactly, and can be gold', async () => {
  const raw = `\r\n${JSON_TEXT.replaceAll('\n', '\r\n')}  \n`;
  const { corpus, result, record, file } = await captured(raw);
  expect(result).toMatchObject({
    outcome: 'exact',
    id: 'packet-1.capture',
    path: 'experiments/captures/packet.capture.json',
  });
  expect(file).toMatchObject({
    raw_output: raw,
    parsed_output: answer(),
    review_status: 'draft',
    packet_ref: PACKET_PATH,
    isolation: { worker_model_family: 'test-model' },
  });
  expect([record.findings, record.review.interventions, record.unwritten]).toEqual([[], [], false]);
  corpus.review(result.id, { status: 'accepted' });
  expect((await corpus.export()).lines('data/train.jsonl')[0].completion[0].content).toBe(raw);
});

test.each([
  [`\`\`\`json\n${JSON_TEXT}\n\`\`\`\n`, 'Took off a code fence.'],
  [`\`\`\`json${JSON_TEXT}\`\`\``, 'Took off a code fence.'],
  [
    `Sure! The shape is {"key": "value"} and it's {below}:\n${JSON_TEXT}`,
    'Took off text before the JSON.',
  ],
  [
    `Here:\n~~~\n${JSON_TEXT}\n~~~\nAnything else? :-}`,
    'Took off a code fence, text before the JSON and text after the JSON.',
  ],
])('what is around the JSON in %j is declared as a normalisation', async (raw, description) => {
  const { corpus, result, record, file } = await captured(raw);
  expect(file).toMatchObject({
    raw_output: JSON_TEXT,
    raw_output_exact: raw,
    parsed_output: answer(),
  });
  expect([record.errors, record.review.interventions]).toEqual([
    0,
    [{ type: 'normalization', description: expect.stringContaining(description) }],
  ]);
  corpus.review(result.id, { status: 'accepted' });
  expect(corpus.record(result.id).eligibility).toMatchObject({
    tier: 'draft',
    reasons: [{ code: 'normalised' }],
  });
});

test('an answer is found after any number of other objects', async () => {
  const { file } = await captured(`${'{"a": 1}\n'.repeat(300)}${JSON_TEXT}`);
  expect(file.raw_output).toBe(JSON_TEXT);
});

const WITH_MANY_OBJECTS = JSON.stringify({ ...answer(), more: Array(300).fill({ a: 1 }) });

test.each([
  ['a refusal', 'I cannot play this character.'],
  [
    'an answer that is cut short after a whole candidate',
    JSON_TEXT.slice(0, JSON_TEXT.indexOf('"unresolved')),
  ],
  ['two answers', `${JSON_TEXT}\nOr:\n${JSON_TEXT}`],
  [
    'two answers with many objects between them',
    `${JSON_TEXT}${'{"a": 1}'.repeat(300)}${JSON_TEXT}`,
  ],
  ['two answers, of which the first has many objects', `${WITH_MANY_OBJECTS}\n${JSON_TEXT}`],
  ['two answers with a loop between them', `${JSON_TEXT}${'{"a": '.repeat(900)}${JSON_TEXT}`],
  ['single quotes', JSON_TEXT.replaceAll('"', "'")],
])('%s is kept as a failure, which can be rejected and not accepted', async (_name, raw) => {
  const { corpus, result, record, file } = await captured(raw);
  expect([result.outcome, file.raw_output, file.parsed_output, record.review.labels]).toEqual([
    'failure',
    raw,
    null,
    ['malformed_output'],
  ]);
  expect((await failureOf(() => corpus.review(result.id, { status: 'accepted' }))).code).toBe(
    'refused',
  );
  corpus.review(result.id, { status: 'rejected' });
  expect(corpus.ids('status:rejected')).toEqual([result.id]);
});

test('a long number keeps its digits', async () => {
  const { record } = await captured(
    JSON_TEXT.replace('"key": "pilot"', '"n": 12345678901234567890123'),
  );
  expect([record.findings, record.text]).toEqual([
    [],
    expect.stringContaining('"n": 12345678901234567890123'),
  ]);
});

test("a searching responder's research is its own word, and so no gold", async () => {
  const research = {
    consulted_refs: ['lore/tides.md'],
    research_summary: 'It dries.',
    research_trace: [traceEntry({ origin: 'responder_reported' })],
  };
  const searching = packet({
    '/generation_lane': 'retrieval_augmented',
    '/lore_access/mode': 'responder_scoped_repository_search',
  });
  const { record, file } = await captured(JSON.stringify({ ...answer(), ...research }), {
    files: { [PACKET_PATH]: searching },
  });
  expect(file.lore_access).toMatchObject({
    ...research,
    research_trace_status: 'responder_reported',
  });
  expect([record.findings, record.extras.research.allowsGold]).toEqual([[], false]);
});

test('an answer that a scene awaits fills its place, and a second goes beside it', async () => {
  const corpus = new Corpus(sceneFiles());
  rmSync(corpus.path(pathOf('capture', 2)));
  await corpus.import();
  const take = () =>
    corpus.run('capture', { key: corpus.target('packet-of-2').key, raw: JSON_TEXT, model: '' });
  expect([
    corpus.record('light').errors,
    (await take()).path,
    corpus.record('light').errors,
  ]).toEqual([1, pathOf('capture', 2), 0]);
  expect(await take()).toMatchObject({
    id: 'packet-of-2.take-2.capture',
    path: 'experiments/capture-2.take-2.json',
  });
});

describe('nothing is written', () => {
  test.each([
    ['for empty text', { raw: ' \n' }, 'is empty'],
    ['over a file', { path: PACKET_PATH }, 'never replaces a file'],
    ['under an id that is taken', { id: 'context-1' }, 'already has the id'],
    ['outside the root', { path: '../a.json' }, 'is outside'],
    ['through a link that leaves the root', { path: 'link/new/a.json' }, 'is outside'],
    ['for a record that is no packet', { from: 'context-1' }, 'holds no prompt'],
    [
      'for a broken packet',
      { files: { [PACKET_PATH]: packet({ '/canon_status': undefined }) } },
      'does not fit its schema',
    ],
  ])('%s', async (_name, { files, from = 'packet-1', ...request }, message) => {
    const corpus = await Corpus.imported(files);
    mkdirSync(join(corpus.scratch, 'elsewhere'));
    symlinkSync(join(corpus.scratch, 'elsewhere'), corpus.path('link'));
    const failure = await failureOf(() =>
      corpus.run('capture', {
        key: corpus.target(from).key,
        raw: JSON_TEXT,
        model: '',
        ...request,
      }),
    );
    expect(failure.message).toContain(message);
    expect([
      corpus.ids('kind:responder-output'),
      existsSync(corpus.path('experiments')),
      existsSync(corpus.path('link/new')),
    ]).toEqual([[], false, false]);
  });
});
