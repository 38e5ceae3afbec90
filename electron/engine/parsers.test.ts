import { expect, test } from 'vitest';
import { canonicalJson, parseAsWritten, parseExact } from '#shared/json/exact.ts';
import { readYamlFile } from './markdown/yaml-file.ts';
import { fuzz, PARSERS } from './testing/fuzzing.ts';

test.each(Object.keys(PARSERS))('damaged %s end in a result or a placed refusal', (name) =>
  fuzz(PARSERS[name], { seed: 1, numRuns: 300 }),
);

test('a very long run of digits is read, in YAML and in JSON', () => {
  const digits = `1${'0'.repeat(500_000)}1`;
  expect(readYamlFile(`a: ${digits}x\nb: 1.\n`)[0].value).toEqual({ a: `${digits}x`, b: 1 });
  expect(canonicalJson(parseExact(`${digits}00`))).toBe(`${digits}e2`);
});

test.each(['#', ' #\n', '[#]', '[1,\n\t#]', '{"a": #}', '{"a":# ,"b":1}'])(
  'a number in %j keeps its digits, and its spelling',
  (place) => {
    const withNumber = (number) => place.replace('#', number);
    const bare = (number) => withNumber(number).replace(/\s/g, '');
    for (const number of ['9007199254740993', '-0.10000000000000001', '1e400', '-1.25E-400'])
      expect(JSON.stringify(parseExact(withNumber(number)))).toBe(bare(number));
    for (const number of ['-0', '1.0', '-2.50', '1e2', '0.0000001', '9007199254740993'])
      expect(JSON.stringify(parseAsWritten(withNumber(number)))).toBe(bare(number));
  },
);

test('the one spelling of a value stays as it is, since stored verdicts are bound to it', () => {
  const text = '{"b": [1.0, {"z": null, "10": [], "9": {}}, "é\\n\\""], "a\\"": true}';
  expect(canonicalJson(parseExact(text))).toBe(
    '{"a\\"":true,"b":[1,{"10":[],"9":{},"z":null},"é\\n\\""]}',
  );
});
