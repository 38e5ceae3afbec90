import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { childPointer } from '#shared/json/pointer.ts';
import { childrenOf } from '#shared/json/value.ts';
import { applyTextEdits } from '#shared/text.ts';
import { loadRecord, problemsOf } from '../records/load.ts';
import { summarise } from '../records/summary.ts';
import {
  ACCEPTED,
  capture,
  changed,
  packet,
  pretty,
  RETRIEVAL,
  RUNNER_TRACE,
} from '../testing/fixtures.ts';
import { locateProblems } from './problem.ts';

const linkTo = (value) => () => ({ state: 'record', kind: 'responder-packet', value });
const check = (text, follow = linkTo(packet())) =>
  locateProblems(text, problemsOf(loadRecord(text, false), { follow }));
const CLEAN = pretty(capture());

function* pointersIn(value, pointer = '') {
  for (const [key, child] of childrenOf(value)) {
    yield childPointer(pointer, key);
    yield* pointersIn(child, childPointer(pointer, key));
  }
}

describe('a slip gives one finding, at its range, whose fix restores the record', () => {
  test.each([
    ['letter case and a space', '"draft"', '"Draft "', '"Draft "', 'Did you mean "draft"?'],
    ['full-width letters', '"draft"', '"ｄｒａｆｔ"', '"ｄｒａｆｔ"', 'Did you mean "draft"?'],
    [
      'a misspelt key',
      '"failure_labels"',
      '"failure_lables"',
      '"failure_lables"',
      'Did you mean "failure_labels"?',
    ],
    [
      'a key in another style',
      '"fork_context"',
      '"forkContext"',
      '"forkContext"',
      'Did you mean "fork_context"?',
    ],
    [
      'a misspelt schema_version key',
      '"schema_version"',
      '"schema_verison"',
      '"schema_verison"',
      'Did you mean "schema_version"?',
    ],
    [
      'a misspelt format',
      'responder_output.v0',
      'responder_ouput.v0',
      '"ghostlight.responder_ouput.v0"',
      'Did you mean',
    ],
    [
      '"false" for false',
      '"fork_context": false',
      '"fork_context": "false"',
      '"false"',
      'without quotation marks',
    ],
    [
      "Python's False",
      '"fork_context": false',
      '"fork_context": False',
      'False',
      'JSON writes False as false',
    ],
    [
      'a trailing comma',
      '"failure_labels": []',
      '"failure_labels": [],',
      ',',
      'no comma after the last item',
    ],
    ['a comment', '"draft",', '"draft", // check', '// check', 'no comments'],
    ['a missing comma', '"draft",', '"draft"', '"packet_ref"', 'A comma is missing'],
    [
      'a repeated key',
      '"fork_context": false,',
      '"fork_context": false, "fork_context": false,',
      '"fork_context"',
      'given twice',
    ],
  ])('%s', (_name, from, to, marked, message) => {
    const text = CLEAN.replace(from, to);
    const findings = check(text);
    expect(findings).toHaveLength(1);
    expect(text.slice(findings[0].range.start, findings[0].range.end)).toBe(marked);
    expect(findings[0].message).toContain(message);
    expect(JSON.parse(applyTextEdits(text, findings[0].fix.edits))).toEqual(capture());
  });
});

test.each([
  [
    'NaN',
    CLEAN.replace('"fork_context": false', '"fork_context": NaN'),
    'syntax',
    'JSON has no NaN.',
  ],
  ['a record cut inside a text', CLEAN.slice(0, 700), 'syntax', 'cut short'],
  [
    'a record cut after a comma',
    CLEAN.slice(0, CLEAN.indexOf('"packet_ref"')),
    'syntax',
    'cut short',
  ],
  ['single quotes', CLEAN.replace('"draft"', "'draft'"), 'syntax', 'straight double quotes'],
  [
    'a Git merge',
    CLEAN.replace('  "review_status"', '<<<<<<< HEAD\n  "review_status"'),
    'syntax',
    'Git merge',
  ],
  ['nothing but a comment', '// rows follow', 'syntax', 'no comments'],
  ['rows that end in CR', '{}\r{}\r', 'syntax', 'carriage return'],
  ['a later version', CLEAN.replace('.v0', '.v1'), 'unsupported-version', 'is not supported'],
  [
    'a key that hides a value',
    CLEAN.replace(
      '"private_state_leak": false',
      '"private_state_leak": true, "private_state_leak": false',
    ),
    'duplicate-key',
    'given twice',
  ],
  [
    'half an emoji in raw and parsed output',
    pretty(capture('c', {}, { '/spoken_text': 'cut \ud83d' })),
    'encoding',
    'half a character in spoken_text',
  ],
  ['nesting past the limit', `${'['.repeat(201)}${']'.repeat(201)}`, 'limit', '200 levels'],
  ['broken text that nests without end', `["x\n,${'['.repeat(100_000)}`, 'limit', 'nested'],
])('%s is one error in plain words', (_name, text, rule, message) => {
  const findings = check(text);
  expect(findings).toMatchObject([
    { rule, severity: 'error', message: expect.stringContaining(message) },
  ]);
});

test('a range inside a string survives emoji, escapes and CRLF', () => {
  const text = pretty(
    capture('c', {}, { '/spoken_text': '🦊🦊 İ "the"\n Plasticity code' }),
  ).replaceAll('\n', '\r\n');
  const [{ range }] = check(text);
  expect(text.slice(range.start, range.end)).toBe('Plasticity');
});

test.each(['a.b', 'c/d', '~', '__proto__', 'constructor'])('%s is an ordinary key', (key) => {
  const text = CLEAN.replace('"fork_context"', `${JSON.stringify(key)}: 1, "fork_context"`);
  const [finding, ...others] = check(text);
  expect(others).toEqual([]);
  expect(finding.pointer).toBe(childPointer('/isolation', key));
  expect(text.slice(finding.range.start, finding.range.end)).toBe(JSON.stringify(key));
});

test('long integers that a double cannot tell apart still differ', () => {
  const text = pretty(capture('c', {}, { '/state_update_candidates': [{ value: 'x', n: 111 }] }));
  const withDigits = (raw, parsed) =>
    text.replace(':111', `:${raw}`).replace(': 111', `: ${parsed}`);
  expect(check(withDigits('9007199254740993', '9007199254740993.0'))).toEqual([]);
  expect(check(withDigits('9007199254740993', '9007199254740992'))).toMatchObject([
    { rule: 'raw-equals-parsed' },
  ]);
});

describe.each([
  [
    'capture',
    capture('c', { ...ACCEPTED, ...RETRIEVAL, ...RUNNER_TRACE }),
    linkTo(packet(RETRIEVAL)),
  ],
  ['packet', packet(), linkTo(packet())],
])('any one value of a %s', (_kind, record, follow) => {
  const pointers = [...pointersIn(record)];

  test('gives exactly one finding when it has the wrong type', () => {
    for (const pointer of pointers) {
      const findings = check(pretty(changed(record, { [pointer]: null })), follow);
      expect(findings.map((finding) => `${finding.rule} ${finding.pointer}`)).toEqual([
        `schema ${pointer}`,
      ]);
    }
  });

  test('gives at most one finding when it is missing', () => {
    for (const pointer of pointers) {
      expect(
        check(pretty(changed(record, { [pointer]: undefined })), follow).length,
        pointer,
      ).toBeLessThanOrEqual(1);
    }
  });

  test('can be anything without stopping a rule, the summary or the audit view', () => {
    const around = () => ({ follow });
    const links = { follow, resolve: () => ({}), checkContext: around, around };
    const damage = fc.dictionary(
      fc.constantFrom(...pointers),
      fc.option(fc.jsonValue({ maxDepth: 2 }), { nil: undefined }),
      { maxKeys: 3 },
    );
    fc.assert(
      fc.property(damage, (changes) => {
        const loaded = loadRecord(pretty(changed(record, changes)), false);
        loaded.kind.review?.view?.(loaded, follow);
        const { errors, warnings } = summarise(loaded, { links, path: '' }, { arrival: null });
        expect(errors + warnings).toBe(check(loaded.text, follow).length);
      }),
      { seed: 1, numRuns: 400 },
    );
  });
});
