import { expect, test } from 'vitest';
import { textOf } from '#shared/conversation.ts';
import { assistant, user } from '../testing/conversations.ts';
import { unwrappedList } from './python-list.ts';
import { conversationOf } from './shapes/index.ts';

const said = (row) => conversationOf(row).turns.map((turn) => `${turn.role}: ${textOf(turn)}`);

test.each([
  [
    String.raw`['a\nb\t\\n', "it's", '\'"', '\xa0\u200b\U000e0001', 'None, [']`,
    ['a\nb\t\\n', "it's", '\'"', '\xa0\u200b\u{e0001}', 'None, ['],
  ],
  [
    "[{'a': None, 'b': [True, False, nan, -1.5]}, ('c', '')]",
    [{ a: null, b: [true, false, null, -1.5] }, ['c', '']],
  ],
  [
    "[{'a': array([{'b': 1}],\n       dtype=object)}\n {'a': array([], dtype=object)}]",
    [{ a: [{ b: 1 }] }, { a: [] }],
  ],
])('a list as Python prints it is read: %s', (text, list) => {
  expect(unwrappedList(text)).toEqual(list);
});

test.each([
  "[{'a': 1} ... {'a': 2}]",
  "[{'a': 'cut",
  "[{'a': 1}] and more",
  '[see above]',
  "[{'a': 1, 'a': 2}]",
])('anything else stays text: %s', (text) => expect(unwrappedList(text)).toBe(text));

test('lists in the cells of a table give the conversation that the lists themselves give', () => {
  const asked = "[{'role': 'user', 'content': 'Why?'}]";
  const answered = "[{'role': 'assistant', 'content': 'Tides'}]";
  for (const row of [
    { messages: asked.replace(']', `\n ${answered.slice(1)}`) },
    { prompt: asked, completion: answered },
    { prompt: JSON.stringify([user('Why?')]), completion: JSON.stringify([assistant('Tides')]) },
    { prompt: 'Why?', chosen: answered, rejected: answered.replace('Tides', 'Wind') },
  ])
    expect(said(row)).toEqual(['user: Why?', 'assistant: Tides']);
  const row = {
    instruction: 'So?',
    output: 'Yes',
    history: "[['a', 'b']]",
    tools: "[{'name': 'f'}]",
  };
  expect(said(row)).toHaveLength(4);
  expect(conversationOf(row).given[0].json).toBe('[{"type":"function","function":{"name":"f"}}]');
  expect(said({ prompt: 'Write a chat.', completion: answered })[1]).toBe(`assistant: ${answered}`);
});
