// A user's schema gives the standard's answer, or is refused by the name of what Winnow lacks.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { jsonSchema, violationsOf } from './json-schema.ts';
import { BrokenSchema } from './schema-parts.ts';

const OLD = { $schema: 'http://json-schema.org/draft-07/schema#' };
const SUITE = join(import.meta.dirname, '../../../../shared/data/public/json-schema-suite');

/** Gives whether the JSON text is valid, or why the schema is refused. */
function answerTo(schema, text) {
  try {
    const compiled = jsonSchema(new Map([['winnow://kinds/test', schema]]));
    return violationsOf(compiled, JSON.parse(text), text).length === 0;
  } catch (error) {
    if (!(error instanceof BrokenSchema)) throw error;
    return error.message;
  }
}

const text = { type: 'string' };
const has = (key) => ({ properties: { [key]: text }, required: [key] });
const closed = { unevaluatedProperties: false };

test.each([
  ['an id', { id: 'ticket', ...text }, '"a"', '1'],
  ['an id that is an object', { id: { a: 1 }, ...text }, '"a"', '1'],
  [
    'a draft-07 ref into what a ref overrules',
    {
      ...OLD,
      $ref: '#/definitions/list',
      properties: { a: text },
      definitions: { list: { items: { $ref: '#/properties/a' } } },
    },
    '["a"]',
    '[1]',
  ],
  [
    'a closed tuple, and a choice elsewhere',
    {
      $ref: '#/$defs/a',
      unevaluatedItems: false,
      $defs: { a: { prefixItems: [{ anyOf: [text] }] } },
    },
    '["a"]',
    '["a", "b"]',
  ],
  ['nullable', { ...text, nullable: true }, '"a"', 'null'],
  ['a root anchor', { $anchor: 'top', type: 'array', items: { $ref: '#top' } }, '[[]]', '[1]'],
  [
    'a dynamic ref',
    { items: { $dynamicRef: '#word' }, $defs: { word: { $dynamicAnchor: 'word', ...text } } },
    '["a"]',
    '[1]',
  ],
  [
    'siblings of a draft-07 ref',
    { ...OLD, $ref: '#/definitions/word', type: 'number', definitions: { word: text } },
    '"a"',
    '1',
  ],
  [
    'unique items after a tuple',
    { prefixItems: [{}, {}], items: text, uniqueItems: true },
    '[1, 2]',
    '[1, 1]',
  ],
  [
    'long unique integers',
    { items: { uniqueItems: true } },
    '[[9007199254740993, 9007199254740992]]',
    '[[9007199254740993, 9007199254740993.0]]',
  ],
  ['a key named valueOf', { enum: [{ valueOf: 1 }] }, '{"valueOf": 1}', '{"valueOf": 2}'],
  [
    'a key named __proto__',
    JSON.parse('{"properties": {"__proto__": false}}'),
    '{}',
    '{"__proto__": 1}',
  ],
  ['a decimal multiple', { multipleOf: 0.01 }, '0.07', '0.0700000000001'],
  ['an empty list after a good one', { items: { contains: text } }, '[["a"]]', '[["a"], []]'],
  ['the same in draft-07', { ...OLD, items: { contains: text } }, '[["a"]]', '[["a"], []]'],
  ['a tuple under not', { not: { prefixItems: [text], contains: text } }, '[]', '["a"]'],
  [
    'patterns beside a choice',
    { patternProperties: { '^x': text }, anyOf: [has('a'), { required: ['b'] }] },
    '{"b": 1, "x": "a"}',
    '{"b": 1, "x": 1}',
  ],
  ['what a condition evaluates', { if: has('a'), ...closed }, '{"a": "a"}', '{"a": 1}'],
  [
    'an unevaluated valueOf',
    { anyOf: [has('a')], ...closed },
    '{"a": ""}',
    '{"a": "", "valueOf": 1}',
  ],
])('a schema with %s', (_name, schema, good, bad) => {
  expect([answerTo(schema, good), answerTo(schema, bad)]).toEqual([true, false]);
});

test('what Winnow cannot check is refused by name', () => {
  expect(answerTo({ contains: text, unevaluatedItems: false }, '[]')).toContain('unevaluatedItems');
  const anchored = (name) => ({ $id: name, $dynamicAnchor: 'item' });
  const $defs = { a: anchored('a'), b: anchored('b') };
  expect(answerTo({ $dynamicRef: 'a#item', $defs }, '1')).toContain('$dynamicRef');
  expect(answerTo({ $ref: '#' }, '1')).toContain('circle');
});

test('forty levels of two refs are stopped, and a long list of refs is not', () => {
  const $defs = { level40: text };
  for (let level = 0; level < 40; level += 1) {
    const next = { $ref: `#/$defs/level${level + 1}` };
    $defs[`level${level}`] = { anyOf: [next, next] };
  }
  const deep = { $ref: '#/$defs/level0', $defs };
  expect(answerTo(deep, '1')).toContain('was stopped');
  expect(answerTo(deep, '"a"')).toBe(true);
  // Values that it never looks at earn it no more steps.
  expect(answerTo(deep, JSON.stringify(Array(30_000).fill(0)))).toBe(answerTo(deep, '1'));
  const words = JSON.stringify(Array.from({ length: 150_000 }, (_, index) => `w${index}`));
  const list = { items: { $ref: '#/$defs/word' }, uniqueItems: true, $defs: { word: text } };
  expect(answerTo(list, words)).toBe(true);
});

// The suite takes `format` for a note, and Winnow checks it.
test.skipIf(!existsSync(SUITE)).each([
  ['draft7', OLD],
  ['draft2020-12', {}],
])('the official cases of %s', (folder, draft) => {
  const answers = readdirSync(join(SUITE, folder))
    .filter((name) => name !== 'format.json')
    .flatMap((name) => JSON.parse(readFileSync(join(SUITE, folder, name), 'utf8')))
    .flatMap(({ schema, description, tests }) => {
      const whole = typeof schema === 'object' ? schema : { allOf: [schema] };
      return tests.map(({ data, valid }) => ({
        description,
        valid,
        answer: answerTo({ ...draft, ...whole }, JSON.stringify(data)),
      }));
    });
  const others = answers.filter(({ answer, valid }) => answer !== valid);
  const named = /\$dynamicRef|unevaluatedItems|nothing is ever fetched|is written in/;
  expect(others.filter(({ answer }) => !named.test(answer))).toEqual([]);
  expect(others.length).toBeLessThan(0.07 * answers.length);
});
