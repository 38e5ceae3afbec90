import { expect, test } from 'vitest';
import { outlineOf } from './outline.ts';
import { offsetsOf } from './outline-offsets.ts';

test('keeps every digit and every repeated key, and tells a number from a string', () => {
  const json =
    '{"id":9007199254740993,"id":"1.50","to":[{"a":1.50,"b":[]},"\\u00e9\\n"],"c":{"d":null}}';
  const { text, starts } = outlineOf(json);
  expect(text).toBe(
    'id: 9007199254740993\nid: "1.50"\nto:\n  - a: 1.50\n    b: []\n  - "é\n"\nc:\n  d: null',
  );
  expect(text[starts.get('/to/1')]).toBe('é');
});

test.each([
  ['a trailing comma', '{"a": 1,}'],
  ['words after it', '{"a": 1} and more'],
  ['endless nesting', '['.repeat(50_000) + ']'.repeat(50_000)],
])('leaves JSON with %s as it is written', (_name, json) => {
  expect(outlineOf(json)).toBeUndefined();
});

test('a range is carried between the outline and the JSON, over keys and escapes', () => {
  const json = String.raw`{"city":"Troms\u00f8\n\"N\" 😀","days":[1.50,true]}`;
  const outline = outlineOf(json);
  const { toShown, toWritten } = offsetsOf(outline, json);
  const cases = [
    ['city', '"city"'],
    ['ø\n"N" 😀', String.raw`\u00f8\n\"N\" 😀`],
    ['days:\n  - 1.50', '"days":[1.50'],
  ];
  for (const [shown, written] of cases) {
    const start = outline.text.indexOf(shown);
    const range = toWritten({ start, end: start + shown.length });
    expect(json.slice(range.start, range.end)).toBe(written);
    expect(toShown(range)).toEqual({ start, end: start + shown.length });
  }
});
