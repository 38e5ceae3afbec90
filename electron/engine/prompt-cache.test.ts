import { expect, test } from 'vitest';
import { promptCache } from './prompt-cache.ts';

test('a prompt is worked on once, whether it is empty or huge', () => {
  const made = [];
  const cache = promptCache((prompt) => made.push(prompt.length));
  const huge = 'a'.repeat(5_000_000);
  for (const prompt of ['', 'Why?', '', 'Why?', huge, huge]) cache.memo(prompt);
  expect(made).toEqual([0, 4, huge.length]);
});

test('long prompts do not add up', () => {
  const cache = promptCache((prompt) => prompt.length);
  for (const letter of 'abcdefgh') cache.memo(letter.repeat(3_000_000));
  expect([...cache.keys()].map((prompt) => prompt[0])).toEqual(['h']);
});
