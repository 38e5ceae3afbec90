// Any conversation, exported and imported again, is the same conversation.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { canonicalText } from '../conversation/words.ts';
import { accepting, holding, inline, PICTURES } from '../testing/conversations.ts';

const words = fc.oneof(
  fc.string({ unit: 'grapheme', minLength: 1, maxLength: 12 }).map((text) => `w${text}`),
  fc.constantFrom(
    '123',
    '{"a": 1}',
    '[{"role":"user","content":"x"}]',
    '<image>',
    'null',
    ' a\r\n\u2028',
  ),
);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const some = (arbitrary, minLength, maxLength) => fc.array(arbitrary, { minLength, maxLength });
const numbers = fc.constantFrom(
  '1',
  '1.0',
  '0.3',
  '-2.5',
  '1e-12',
  '9007199254740993',
  '1'.repeat(25),
);
const texts = some(words, 1, 2).map((list) => list.map((text) => ({ type: 'text', text })));
const picture = fc
  .constantFrom(...PICTURES)
  .map((bytes) => ({ type: 'media', source: inline(bytes) }));
const calls = fc
  .tuple(fc.constantFrom('add', 'look_up'), numbers, words)
  .map(([name, number, text]) => ({
    type: 'call',
    name,
    arguments: `{"n":${number},"s":${JSON.stringify(text)}}`,
  }));

const question = fc
  .tuple(some(picture, 0, 1), texts, maybe(fc.constant('guest')))
  .map(([pictures, said, name]) => ({ role: 'user', name, parts: [...pictures, ...said] }));
const answer = (parts, isMasked) =>
  fc.tuple(maybe(words), parts, isMasked, maybe(words)).map(([reasoning, said, masked, mood]) => ({
    role: 'assistant',
    parts: [...(reasoning ? [{ type: 'reasoning', text: reasoning }] : []), ...said],
    isMasked: masked,
    mood,
  }));
const step = fc
  .tuple(answer(some(calls, 1, 2), fc.boolean()), words)
  .map(([turn, text]) => [
    turn,
    ...turn.parts
      .filter(({ type }) => type === 'call')
      .map(() => ({ role: 'tool', parts: [{ type: 'result', text }] })),
  ]);
const exchanges = some(fc.tuple(question, some(step, 0, 2), answer(texts, fc.boolean())), 0, 2);
const lastAnswer = answer(fc.oneof(texts, some(calls, 1, 2)), fc.constant(false));
const trailing = some(
  texts.map((parts) => ({ role: 'user', parts })),
  0,
  1,
);
const conversations = fc.record({
  turns: fc.tuple(exchanges, question, lastAnswer).map((turns) => turns.flat(4)),
  trailing,
  rejected: lastAnswer,
  given: fc.subarray([
    ['tools', [{ type: 'function', function: { name: 'add', parameters: { default: 0.3 } } }]],
    ['documents', [{ title: 'T', text: 'D' }]],
    ['chat_template_kwargs', { enable_thinking: false }],
  ]),
  spelling: fc.constantFrom('openai', 'llamaFactory'),
});

const SPELLINGS = {
  openai({ parts }) {
    const of = (...types) => parts.filter(({ type }) => types.includes(type));
    return {
      thinking: of('reasoning')[0]?.text,
      content: of('text', 'result', 'media').map(({ text, source }) =>
        source ? { type: 'image_url', image_url: { url: source } } : { type: 'text', text },
      ),
      tool_calls: of('call').map(({ name, arguments: written }) => ({
        function: { name, arguments: written },
      })),
    };
  },
  llamaFactory: ({ parts }) => ({
    content: parts.map(({ type, text, source, name, arguments: written }) => {
      if (type === 'call')
        return { type: 'tool_call', value: `{"name":"${name}","arguments":${written}}` };
      if (type === 'media') return { type: 'image_url', value: source };
      return { type: type === 'result' ? 'text' : type, value: text };
    }),
  }),
};

function rowOf({ turns, trailing, rejected, given, spelling }, index, isPair) {
  const spelt = (turn) => {
    const { role, name, isMasked, mood } = turn;
    return {
      role,
      name,
      ...SPELLINGS[spelling](turn),
      loss_weight: isMasked ? 0 : undefined,
      mood,
    };
  };
  const start = { role: 'system', parts: [{ type: 'text', text: `Row ${index}` }] };
  const worse = {
    ...rejected,
    parts: [
      { type: 'reasoning', text: 'Worse' },
      ...rejected.parts.filter(({ type }) => type !== 'reasoning'),
    ],
  };
  const all = [start, ...turns, ...(isPair ? [] : trailing)];
  const sides = isPair
    ? { chosen_messages: all.map(spelt), rejected_messages: all.with(-1, worse).map(spelt) }
    : { messages: all.map(spelt) };
  return {
    row: { ...sides, ...Object.fromEntries(given) },
    expected: {
      turns: [...all, ...(isPair ? [worse] : [])].map(essenceOfTurn),
      given: given.map(([key, value]) => [key, value]),
    },
  };
}

const essenceOfPart = ({ type, text, source, name, arguments: written }) =>
  type === 'call' ? [type, name, canonicalText(written)] : [type, text ?? source];

function essenceOfTurn({ role, name, parts, isMasked = false, mood }) {
  return { role, name, parts: parts.map(essenceOfPart), isMasked, mood };
}

/** Gives what a conversation says, without where it stood and the ids of its calls. */
function essenceOf({ turns, pair, given }) {
  const asMade = ({ mask, otherKeys, ...turn }) => ({
    ...turn,
    isMasked: mask !== 'none',
    mood: otherKeys.length > 0 ? JSON.parse(otherKeys.map(({ json }) => json).join()) : undefined,
  });
  return {
    turns: [...turns, ...(pair?.rejected ?? [])].map(asMade).map(essenceOfTurn),
    given: given.map(({ key, json }) => [key, JSON.parse(json)]),
  };
}

function essencesIn(corpus, ids) {
  return ids.map((id) => essenceOf(corpus.record(id).conversation));
}

/** Gives the ids of the first exported records, and their conversations after a new import. */
async function throughExport(corpus, format, most = 60) {
  const { read, summary } = await corpus.exportAs(format);
  const ids = JSON.parse(read('manifest.json'))
    .records.slice(0, most)
    .map(({ id }) => id);
  const again = await holding(read('data/train.jsonl'));
  const idsAgain = ['original', 'openai', 'openai-preference'].includes(format)
    ? ids.map((_, index) => `rows.jsonl:${index + 1}`)
    : ids;
  return { ids, summary, essences: essencesIn(again, idsAgain) };
}

const hasNoMoreThanOpenaiHolds = ({ turns, given }) =>
  given.every(([key]) => key === 'tools') &&
  turns.every(({ mood, parts }) => !mood && parts.every(([type]) => type !== 'reasoning'));

test.each([
  [false, ['messages', 'prompt-completion', 'unpaired', 'original']],
  [true, ['preference', 'original']],
])('generated conversations come back the same, as pairs: %s', async (isPair, formats) => {
  const property = fc.asyncProperty(some(conversations, 1, 40), async (made) => {
    const all = made.map((each, index) => rowOf(each, index, isPair));
    const corpus = await accepting(all.map(({ row }) => row));
    for (const format of formats)
      expect((await throughExport(corpus, format)).essences, format).toEqual(
        all.map(({ expected }) => expected),
      );
  });
  await fc.assert(property, { seed: 3, numRuns: Number(process.env.PROPERTY_RUNS ?? 3) });
});

test('generated conversations that OpenAI holds come back the same', async () => {
  const plainer = ({ parts, mood: _, ...turn }) => ({
    ...turn,
    parts: parts.filter(({ type }) => type !== 'reasoning'),
  });
  const all = fc
    .sample(conversations, { seed: 4, numRuns: 60 })
    .map((each, index) =>
      rowOf(
        { ...each, trailing: [], turns: index % 4 ? each.turns.map(plainer) : each.turns },
        index,
        false,
      ),
    );
  const held = all.map(({ expected }) => expected).filter(hasNoMoreThanOpenaiHolds);
  const { essences } = await throughExport(await accepting(all.map(({ row }) => row)), 'openai');
  expect(held.length).toBeGreaterThan(5);
  expect(essences).toEqual(held);
});

const PUBLIC = join(import.meta.dirname, '../../../../shared/data/public');
const REAL_FILES = ['llama-factory', 'tau-bench']
  .map((folder) => join(PUBLIC, folder))
  .filter(existsSync)
  .flatMap((folder) => readdirSync(folder).map((name) => [name, join(folder, name)]));

// `npm run check:real-data` runs these.
describe.skipIf(REAL_FILES.length === 0 || process.env.npm_lifecycle_event !== 'check:real-data')(
  'real files',
  () => {
    test.each(REAL_FILES)('each distinct row of %s exports whole', async (name, path) => {
      const corpus = await accepting('', { [name]: readFileSync(path) });
      const usual = name.includes('kto') ? 'unpaired' : 'messages';
      const { ids, summary, essences } = await throughExport(
        corpus,
        name.includes('dpo') ? 'preference' : usual,
      );
      expect(summary.reasons.filter(({ code }) => code !== 'duplicate')).toEqual([]);
      expect(essences).toEqual(essencesIn(corpus, ids));
    });
  },
);
