import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyJsonEdits } from './edit.ts';
import { relayout } from './layout.ts';

const record = { a: 1, list: ['x'], empty: [], inner: { 'c/d': true } };

test.each([
  [
    { set: '/inner/c~1d', value: false },
    { ...record, inner: { 'c/d': false } },
  ],
  [
    { set: '/new/deep', value: ['é'] },
    { ...record, new: { deep: ['é'] } },
  ],
  [
    { set: '/a/deep', value: 2 },
    { ...record, a: { deep: 2 } },
  ],
  [
    { append: '/list', value: { k: 'v' } },
    { ...record, list: ['x', { k: 'v' }] },
  ],
  [
    { append: '/empty', value: 'y' },
    { ...record, empty: ['y'] },
  ],
  [
    { append: '/a', value: 2 },
    { ...record, a: [1, 2] },
  ],
  [{ remove: '/list/0' }, { ...record, list: [] }],
  [{ remove: '/a' }, { ...record, a: undefined }],
  [{ remove: '/inner' }, { ...record, inner: undefined }],
  [
    { rename: '/inner/c~1d', key: 'e' },
    { ...record, inner: { e: true } },
  ],
])('%j keeps to the layout of the text', (edit, expected) => {
  const layouts = [
    (value) => JSON.stringify(value),
    (value) => JSON.stringify(value).replace(/[:,]/g, '$& '),
    (value) => JSON.stringify(value, null, 2),
    (value) => JSON.stringify(value, null, '\t').replaceAll('\n', '\r\n'),
    (value) => JSON.stringify(value, null, 4).replaceAll('\n', '\n    '),
  ];
  for (const write of layouts) expect(applyJsonEdits(write(record), [edit])).toBe(write(expected));
});

test('what is not edited keeps its spelling', () => {
  const text = '{"2": 1.0, "1": 9007199254740993, "e": "\\u00e9",   "s": "old"}';
  expect(
    applyJsonEdits(text, [
      { set: '/s', value: 'new' },
      { set: '/e', value: 'é' },
    ]),
  ).toBe(text.replace('old', 'new'));
});

test('of a repeated key, the one that counts is edited', () => {
  expect(applyJsonEdits('{"a":1,"a":2}', [{ set: '/a', value: 3 }])).toBe('{"a":1,"a":3}');
});

test('laying any JSON out gives what JSON.stringify would', () => {
  const property = fc.property(fc.jsonValue({ stringUnit: 'binary' }), (value) => {
    expect(relayout(JSON.stringify(value))).toBe(JSON.stringify(value, null, 2));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
