import fc from 'fast-check';
import { expect, test } from 'vitest';
import { normaliseQuote, QuotedText } from './quotes.ts';

test.each([
  ['a “b”… c', 'a "b"... c', 'a “b”… c'],
  ['x fish &amp; chips y', 'fish & chips', 'fish &amp; chips'],
  ['x ﬁne cafe\u0301 y', 'fine café', 'ﬁne cafe\u0301'],
  ['x co\u00ADop __a__\n\tb y', 'coop a b', 'co\u00ADop __a__\n\tb'],
  ['😀 \u1112\u1161\u11AB y', '한', '\u1112\u1161\u11AB'],
  ['x \\**a y', '\\**a', '\\**a'],
])('in %j, %j is found at %j', (text, quote, marked) => {
  const { start, end } = new QuotedText(text).rangeOf(quote);
  expect(text.slice(start, end)).toBe(marked);
});

test('occurrences that overlap are two', () => {
  expect(['aba', 'abab', ' ', 'B'].map((quote) => new QuotedText('ababa').faultOf(quote))).toEqual([
    'ambiguous',
    undefined,
    'empty',
    'absent',
  ]);
});

test('any selection gives a quote whose mark reads the same', () => {
  const word = fc.constantFrom('sea', 'the', '“a”', '**b**', '&lt;', 'ﬁ', 'é', '…', '😀');
  const texts = fc
    .array(fc.tuple(word, fc.constantFrom(' ', '\n', '  ', '\u00A0')), {
      minLength: 1,
      maxLength: 30,
    })
    .map((parts) => parts.map((part) => part.join('')));
  fc.assert(
    fc.property(texts, fc.nat(), (words, at) => {
      const [text, index] = [words.join(''), at % words.length];
      const start = words.slice(0, index).join('').length;
      const note = new QuotedText(text);
      const quote = note.quoteFor({ start, end: start + words[index].length });
      const range = note.rangeOf(quote);
      expect(normaliseQuote(text.slice(range.start, range.end))).toBe(normaliseQuote(quote));
      expect(range.start <= start + 2 && range.end > start).toBe(true);
    }),
    { seed: 1 },
  );
});

test('a selection keeps the invisible characters that make it the only one', () => {
  const note = new QuotedText('a b a\uFEFF c');
  expect(note.rangeOf(note.quoteFor({ start: 4, end: 6 }))).toEqual({ start: 4, end: 6 });
});
