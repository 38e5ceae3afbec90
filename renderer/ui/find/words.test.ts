import { expect, test } from 'vitest';
import { mayShow, patternOf } from './words.ts';

test.each([
  ['a Bell\n  rings', 'bell rings', ['Bell\n  rings']],
  ['ΣΟΦΟΣ', 'σοφος', ['ΣΟΦΟΣ']],
  ['a.b axb (c', 'a.b', ['a.b']],
  ['f(x) - [y]', '(x) - [', ['(x) - [']],
  ['concatenate', ' cat', null],
  ['鐘が鳴る鐘', '鐘', ['鐘', '鐘']],
])('in %j, %j is found as typed', (text, words, found) => {
  expect(text.match(patternOf(words))).toEqual(found);
});

test.each([
  ['It is **surely** so', 'is surely', true],
  ['{"note": "one\\ntwo"}', 'one two', true],
  ['{"name": "Mat\\u00fa\\u0161"}', 'matúš', true],
  ['C:\\new\\table', '\\new\\t', true],
  ['{"rung":true}', 'rung: true', true],
  ['a <|> b', '<|>', true],
  ['a b', '<|>', false],
  ['It is not surely so', 'is surely', false],
  ['anything', '', false],
])('%j may show %j: %s', (text, words, expected) => {
  expect(mayShow(text, words)).toBe(expected);
});
