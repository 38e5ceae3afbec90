import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { wordDifference } from './word-difference.ts';

// With the clock stopped, a busy machine cannot make the comparison give up.
beforeAll(() => vi.useFakeTimers());
afterAll(() => vi.useRealTimers());

const quoted = (text, ranges) => ranges.map(({ start, end }) => text.slice(start, end));
const without = (text, ranges) =>
  ranges.reduceRight((rest, { start, end }) => rest.slice(0, start) + rest.slice(end), text);

test.each([
  ['The capital is Sydney.', 'The capital is Canberra.', ['Sydney'], ['Canberra']],
  ['It is very bad, sadly.', 'It is quite good, sadly.', ['very bad'], ['quite good']],
  ['日本の首都は大阪です。', '日本の首都は東京です。', ['大阪'], ['東京']],
  ['ฉันชอบแมวมาก', 'ฉันชอบหมามาก', ['แมว'], ['หมา']],
  ['العاصمة هي دبي', 'العاصمة هي أبوظبي', ['دبي'], ['أبوظبي']],
  ['Well done 👍🏻', 'Well done 👍🏽', ['👍🏻'], ['👍🏽']],
  ['if a:\nb\nc\n', 'if a:\n  b\nc\n', [], ['  ']],
  ['', 'Now there is one.', [], ['Now there is one.']],
])('from %j to %j', (before, after, removed, added) => {
  const difference = wordDifference(before, after);
  expect(quoted(before, difference.removed)).toEqual(removed);
  expect(quoted(after, difference.added)).toEqual(added);
});

test('what is not marked is the same in both texts', () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'bc', ' ', '\n', '.', '語', '😀') });
  fc.assert(
    fc.property(text, text, (before, after) => {
      const { removed, added } = wordDifference(before, after);
      expect(without(before, removed)).toBe(without(after, added));
    }),
    { seed: 1 },
  );
});
