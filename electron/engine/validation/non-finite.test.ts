import { expect, test } from 'vitest';
import { accepting, holding } from '../testing/conversations.ts';
import { Corpus } from '../testing/corpus.ts';
import { capture } from '../testing/fixtures.ts';

const ROW =
  '{"prompt": "Is \\"NaN\\" a number?", "completion": "NaN", "system": NaN, "tools": NaN, "label": NaN, "input": NaN, "score": NaN, "stats": {"range": [-Infinity, Infinity, 1.0]}}';
const PAIR = '{"score": -Infinity, "prompt": "Sum?", "chosen": "5", "rejected": "4"}';

test('NaN in the other keys of a chat row is a missing value, in every export', async () => {
  const corpus = await accepting(`${ROW}\n{"prompt": "One?", "completion": "1", "score": 2}\n`, {
    'list.json': '[\n  {"prompt": "Two?",\n   "completion": "2", "score": Infinity}\n]',
  });
  expect(corpus.ids('kind:chat status:accepted -has:warning')).toHaveLength(3);
  expect(corpus.run('readSourceBytes', corpus.keyOf('rows.jsonl:1')).toString()).toBe(ROW);
  for (const [query, count] of [
    ['$.score:>1', 1],
    ['answer:NaN', 1],
    ['$.prompt:Two?', 1],
  ])
    expect([query, await corpus.run('countRecords', { query })]).toEqual([query, count]);

  const { rows } = await corpus.exportAs('messages', { keep: ['score'] });
  expect(rows().find(({ id }) => id === 'rows.jsonl:1')).toMatchObject({
    messages: [{ content: 'Is "NaN" a number?' }, { content: 'NaN' }],
    score: null,
  });
  const original = await corpus.exportAs('original');
  expect(original.rows()).toHaveLength(3);
  expect(original.read('data/train.jsonl')).toContain('"range": [null, null, 1.0]');
});

test('an edit and a swap keep each NaN as it was written', async () => {
  const corpus = await holding(`${ROW}\n${PAIR}\n${ROW.replace('Is', 'So is')}\n`);
  await corpus.edit('rows.jsonl:1', (text) => text.replace('a number', 'odd'));
  corpus.run('swapPair', corpus.target('rows.jsonl:2'));
  expect(await corpus.writeBack()).toMatchObject({ written: 2, conflicts: 0 });
  expect(corpus.read('rows.jsonl').split('\n')).toEqual([
    ROW.replace('a number', 'odd'),
    PAIR.replace('"5", "rejected": "4"', '"4", "rejected": "5"'),
    ROW.replace('Is', 'So is'),
    '',
  ]);
});

test('NaN for a prompt or an answer is an error that says so', async () => {
  const asked = '{"role": "user", "content": "Sum?"}';
  const rows = {
    completion: '{"prompt": "Sum?", "completion": NaN}',
    prompt: '{"prompt": NaN, "completion": "4"}',
    content: `{"messages": [${asked}, {"role": "assistant", "content": NaN}]}`,
    text: `{"messages": [${asked}, {"role": "assistant", "content": [{"type": "text", "text": NaN}]}]}`,
    value: '{"conversations": [{"from": "human", "value": "Sum?"}, {"from": "gpt", "value": NaN}]}',
    response: `{"messages": [${asked}], "response": NaN}`,
    messages: '{"messages": NaN, "source": "a"}',
    rejected: '{"prompt": "Sum?", "chosen": "4", "rejected": NaN}',
  };
  const corpus = new Corpus({ 'rows.jsonl': Object.values(rows).join('\n') });
  const { findings } = await corpus.validate('rows.jsonl');
  expect(findings.map(({ line, severity, message }) => `${line} ${severity} ${message}`)).toEqual(
    Object.keys(rows).map((key, at) =>
      expect.stringMatching(
        `^${at + 1} error .* There is NaN in ${key}, which counts as a missing`,
      ),
    ),
  );
});

test("a user's own kind allows NaN, and a family does not", async () => {
  const corpus = new Corpus({
    'own/rows.jsonl':
      '{"ticket": "t1", "ask": "Sum?", "reply": "4", "cost": NaN}\n{"ticket": "t2", "ask": "Sum?", "reply": NaN, "cost": 1}\n',
    'own/ticket.kind.json': {
      winnow_kind: 1,
      name: 'ticket',
      label: 'Ticket',
      recognise: { has: ['/ticket'] },
      id: '/ticket',
      prompt: '/ask',
      raw_output: '/reply',
    },
    'experiments/a.json': JSON.stringify(capture('a')).replace('{', '{"score": NaN, '),
  });
  await corpus.import();
  expect(
    ['t1', 't2', 'a'].map((id) => corpus.record(id).findings.map(({ message }) => message)),
  ).toEqual([
    [],
    ['There is no output at /reply. There is NaN in reply, which counts as a missing value.'],
    ['JSON has no NaN.'],
  ]);
});
