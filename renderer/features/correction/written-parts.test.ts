import { expect, test } from 'vitest';
import { rangesByPart } from './written-parts.ts';

test('a range of the joined, plain text finds the same words in each part as it was written', () => {
  const texts = ['a\r\nb\r\nold end', 'next\r\nword'];
  const plain = 'a\nb\nold end\n\nnext\nword';
  const ranges = ['old', 'end\n\nnext', 'word'].map((words) => {
    const start = plain.indexOf(words);
    return { start, end: start + words.length };
  });
  const found = rangesByPart(texts, ranges).map((inPart, at) =>
    inPart.map(({ start, end }) => texts[at].slice(start, end)),
  );
  expect(found).toEqual([
    ['old', 'end'],
    ['next', 'word'],
  ]);
});
