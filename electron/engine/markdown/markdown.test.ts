import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { applyTextEdits } from '#shared/text.ts';
import { documentValue, readMarkdown } from './document.ts';
import { withFields } from './places.ts';
import { firstBareTab } from './pyyaml-syntax.ts';
import { withFrontmatter } from './write-yaml.ts';

const frontmatterOf = (yaml) => readMarkdown(`---\n${yaml}\n---\n`);

test.each([
  ['yes', true],
  ['Off', false],
  ['y', 'y'],
  ['n', 'n'],
  ['"no"', 'no'],
  ['010', 8],
  ['09', '09'],
  ['-0x1F', -31],
  ['0o7', '0o7'],
  ['12:30', 750],
  ['1_000', 1000],
  ['1e3', '1e3'],
  ['1.0e+3', 1000],
  ['~', null],
  ['', null],
  ['!!str 1', '1'],
  ['!!int "1"', 1],
  ['!!float 1', 1],
])('%j is read as YAML 1.1 reads it', (source, value) => {
  expect(frontmatterOf(`a: ${source}`)).toMatchObject({ frontmatter: { a: value }, problems: [] });
});

test('merges and aliases are followed, and no key is special', () => {
  const { frontmatter } = frontmatterOf('a: &x { b: 1, c: 2 }\nd: { <<: *x, c: 3 }\n__proto__: 4');
  expect(Object.entries(frontmatter).slice(1)).toEqual([
    ['d', { b: 1, c: 3 }],
    ['__proto__', 4],
  ]);
});

test.each([
  ['---\na: 1\n', 'syntax'],
  ['---\na: 1\n--- \n', 'syntax'],
  ['---\n- a\n---\n', 'syntax'],
  ['---\na: [1\n---\n', 'syntax'],
  ['---\na: "b\nc: "d"\n---\n', 'syntax'],
  ['---\na: *gone\n---\n', 'syntax'],
  ['---\na: !python/object b\n---\n', 'syntax'],
  ['---\na: 2026-13-01\n---\n', 'syntax'],
  ['---\na:\n  - { 1: x, "1": y }\n---\n', 'duplicate-key'],
  ['---\na: &a [*a]\n---\n', 'limit'],
  [`---\na: &a []\nb: &b [${'*a,'.repeat(20)}]\nc: [${'*b,'.repeat(20)}]\n---\n`, 'limit'],
  [`---\na: &a [1]\nb: &b [${'*a,'.repeat(20)}]\nc: [${'*b,'.repeat(20)}]\n---\n`, 'limit'],
  [`---\na: ${'['.repeat(300)}${']'.repeat(300)}\n---\n`, 'limit'],
  [`---\na: ${'['.repeat(30_000)}\n---\n`, 'limit'],
  ['# caf\uDCE9', 'encoding'],
])('broken text %# has one problem', (text, rule) => {
  expect(readMarkdown(text).problems.map((problem) => problem.rule)).toEqual([rule]);
});

test.each([
  ...['--- ', '---\t', '---\u00A0', '\u200B---', ' ---', '\n\n---', '----', '--- # c', '—'].map(
    (opening) => `${opening}\n# Why\na: 1\n---\nText\n`,
  ),
  '--- \ra: 1\r---\r',
  '---\na: 1\n--- \nText\n',
  '---\na: 1\n--- \nText\n\n---\nMore\n',
  '---\na: 1\n----\nText\n',
])('a mistyped line of dashes is an error, which its fix mends: %j', (text) => {
  const broken = readMarkdown(text);
  expect(broken.problems).toMatchObject([
    { severity: 'error', message: expect.stringContaining('exactly "---"') },
  ]);
  const mended = readMarkdown(applyTextEdits(broken.text, broken.problems[0].fix.edits));
  expect([mended.frontmatter, mended.problems]).toEqual([{ a: 1 }, []]);
});

test.each([
  '--- \ndc.title: x\ntype: t\n---\n',
  '--- \nlast edited: x\n\ntype: t\n\n---\n',
  '--- \ntype : t\n---\n',
  '--- \n{ type: t }\n---\n',
  '--\n"type": t\n---\n',
  '---type: t\n---\n',
  '--- # Some words\ntype: t\n---\n',
  '---yaml\ntype: t\n---\n',
])('any fields under a mistyped opening are noticed, and its fix keeps every word: %j', (text) => {
  const { frontmatter, problems } = readMarkdown(text);
  expect([frontmatter.type, problems]).toMatchObject([
    't',
    [{ message: expect.stringContaining('first line must be') }],
  ]);
  const mended = applyTextEdits(text, problems[0].fix.edits);
  expect([mended.slice(0, 4), mended.match(/\w+/g)]).toEqual(['---\n', text.match(/\w+/g)]);
});

test.each([
  '--- \nProse: no.\n',
  '\n---\n\nSome prose\n\n---\n',
  '\n---\n\nShe said this: hello.\n\n---\n',
  '— Who: me\nSo it is\n',
  '— A quotation from somebody\n\nNote: this is plain.\n\n---\n\nmore\n',
  '– Hello\nAnna: hi\n– Bye\n',
  '—\nAnna: hi\n— Bye\n',
  '--- Part one ---\nAnna: hi\n---\n',
])('a rule or a dash above prose is plain text: %j', (text) => {
  const { frontmatter, problems } = readMarkdown(text);
  expect([frontmatter, problems]).toEqual([undefined, []]);
});

// The values in these two tables are those of `safe_load` in PyYAML 6.0.
test.each([
  ['a: "b\nc"\nd: 1', { a: 'b c', d: 1 }],
  ["a: 'it''s\n\n\tc'", { a: "it's\nc" }],
  ['a: "b\nc: d\n# e"\nf: |\n  g\nh: 1', { a: 'b c: d # e', f: 'g\n', h: 1 }],
  ['a:\n  - "b\\\nc"\n  - d', { a: ['bc', 'd'] }],
  ['a:\n  b: [\nc,\n{d: "e\nf"}\n]\n  g: 1', { a: { b: ['c', { d: 'e f' }], g: 1 } }],
])('what is in quotes or brackets may go on at column 0: %j', (yaml, frontmatter) => {
  expect(frontmatterOf(yaml)).toMatchObject({ frontmatter, problems: [] });
});

test.each([
  ['a:\tb', true],
  ['a: b\tc', true],
  ['a: b\t', true],
  ['a: [b,\tc]', true],
  ['a: 1\n\t\nb: 2', true],
  ['a: |\n  b\nc: d\te', true],
  ['a: "b\n\tc"', false],
  ["a: 'b\tc' # d\te", false],
  ['a: | # b\n  c\td', false],
])('PyYAML refuses the tab in %j: %s', (yaml, isRefused) => {
  expect(firstBareTab(yaml)).toBe(isRefused ? yaml.indexOf('\t') : undefined);
});

test('the body is scanned as text', () => {
  const body = [
    '',
    'a ```',
    '# Fenced [x](fenced) 2020-01-01',
    '``` b',
    '##   Spaced  ',
    '#tag',
    'Underlined',
    '===',
    '~~~',
    '### In tildes 2021-99-99 x2022-01-01 `2023-01-01` 2021-99-99',
    '~~~',
    '`[x](code)` [`y`](a(b)) ![i](p.png "t") [](none) [r][ref] [z](a(b)',
    '``` unclosed [u](u)',
  ].join('\n');
  const document = readMarkdown(`---\na: 1\n---\n${body}`);
  expect(documentValue(document)).toEqual({
    frontmatter: { a: 1 },
    body,
    headings: ['## Spaced', '### In tildes 2021-99-99 x2022-01-01 `2023-01-01` 2021-99-99'],
    links: ['a(b', 'p.png "t"', 'a(b', 'u'],
    body_dates: ['2021-99-99'],
  });
  expect(document.title.text).toBe('Fenced [x](fenced) 2020-01-01');
  expect(document.links.map(({ start, end }) => document.text.slice(start, end))).toEqual(
    documentValue(document).links,
  );
});

test('what is written reads back the same in YAML 1.1 and 1.2, whole or as an edit', () => {
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.string(),
    fc.constantFrom(
      'no',
      'y',
      '010',
      '1e3',
      '2026-01-01',
      '12:30',
      '---',
      'a\n---\nb',
      '\u2028',
      '<<',
      'a #b',
    ),
  );
  fc.assert(
    fc.property(text, fc.array(text), (one, many) => {
      const fields = { one, many, nested: [{ one }] };
      const edited = withFields(frontmatterOf('one: # kept\nmany:\n  - a\n# too'), fields);
      expect(edited).toMatch(/# kept\n[\s\S]*# too\n/);
      for (const written of [withFrontmatter(fields, ''), edited]) {
        const { frontmatter, unquotedDates, closingAt } = readMarkdown(written);
        expect([frontmatter, unquotedDates, parse(written.slice(0, closingAt))]).toEqual([
          fields,
          [],
          fields,
        ]);
      }
    }),
    { seed: 1 },
  );
});
