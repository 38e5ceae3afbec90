import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { applyTextEdits } from '#shared/text.ts';
import { RootFiles } from '../../../files/root-files.ts';
import { Job } from '../../../job.ts';
import { recheckAll } from '../../../operations/recheck.ts';
import { Corpus, failureOf, scratchFolder } from '../../../testing/corpus.ts';
import { writeFiles } from '../../../testing/folders.ts';
import { recheckIfTypesChanged } from '../../../workspace.ts';
import { checkText } from '../check.ts';
import {
  DESCRIPTION,
  errorsIn,
  Knowledge,
  NOTE,
  note,
  plan,
  spec,
  TIDES,
  typed,
} from '../testing/knowledge-base.ts';
import { assist } from './assistance.ts';

const ownType = (schema) => ({
  'kb/types/own.md': spec('own'),
  'kb/types/own.schema.yaml': schema,
});
const withFields = (properties, more = '') =>
  ownType(`properties:\n  frontmatter:\n    properties: ${properties}\n${more}`);
const own = (fields, body) => typed('types/own.md', fields, body);
const check = (kb, text) =>
  checkText(text, { files: new RootFiles(kb.root), path: 'kb/notes/subject.md' });
const said = (findings) => findings.map(({ severity, message }) => `${severity}: ${message}`);

describe('resolution', () => {
  const pinning = withFields('{ type: { const: types/own.md } }', '    required: [needed]\n');

  test.each(['types/own.md', 'kb/types/own.md', '../types/own.md', 'own'])(
    '%s names the type',
    (spelled) => {
      expect(errorsIn(check(new Knowledge(pinning), typed(spelled)))).toEqual(['schema needed']);
    },
  );

  test("an older installation's folder is no part of the identity", () => {
    const files = Object.fromEntries(
      Object.entries(pinning).map(([path, text]) => [path.replace('kb/', 'kb/commonplace/'), text]),
    );
    expect(errorsIn(check(new Knowledge(files), typed('kb/commonplace/types/own.md')))).toEqual([
      'schema needed',
    ]);
  });

  test.each([
    ['https://example.org/note.md', 'not an address'],
    ['/types/note.md', 'not an address'],
    ['types/note.yaml', 'ends in .md'],
    ['types/../types/note.md', 'may hold ".."'],
    ['../../note.md', 'out of kb/'],
    ['types/noet.md', 'Did you mean "types/note.md"?'],
    ['notes/moon.md', 'is not a type spec'],
    ['types/linked.md', 'a link leads it out'],
    ['7', 'must be a path'],
  ])('%s is refused', (spelled, reason) => {
    const kb = new Knowledge({ 'outside.md': spec('outside', 'null') });
    mkdirSync(kb.path('kb/types'));
    symlinkSync(kb.path('outside.md'), kb.path('kb/types/linked.md'));
    expect(said(check(kb, typed(spelled, '', '[unchecked](./gone.md)')))).toEqual([
      expect.stringContaining(reason),
    ]);
  });

  test("the project's type wins over the bundled one", () => {
    expect(errorsIn(check(new Knowledge(), typed('types/note.md')))).toEqual([
      'schema description',
    ]);
    expect(
      check(new Knowledge({ 'kb/types/note.md': spec('note', 'null') }), typed('types/note.md')),
    ).toEqual([]);
  });

  test.each([
    ['$ref: https://example.org/a.json', 'nothing outside the project is ever fetched'],
    ['$ref: ./gone.schema.yaml', 'kb/types/gone.schema.yaml is missing'],
    ['$ref: ../../a.schema.yaml', 'is outside kb/'],
    ['$ref: "#/$defs/gone"', 'leads nowhere'],
    ['$ref: "#"', 'in a circle'],
    ['properties: { body: string }', 'is not a schema'],
    ['required: name', 'required value must be'],
    ['type: object\ntype: array', 'line 2 of kb/types/own.schema.yaml'],
    ['properties: { body: { pattern: "(" } }', 'Invalid regular expression'],
    ['properties: { body: { pattern: "^(a+)+$" } }', 'was stopped after'],
  ])('the schema %j is reported as broken', (schema, reason) => {
    const [message, ...others] = said(
      check(new Knowledge(ownType(schema)), own('', `${'a'.repeat(60)}!`)),
    );
    expect([message.includes('its schema is broken'), others]).toEqual([true, []]);
    expect(message).toContain(reason);
  });
});

describe('what a schema finds', () => {
  test('severity belongs to the object that holds the keyword, and is not inherited', () => {
    const kb = new Knowledge(
      withFields(
        '{ a: { severity: warn, maxItems: 0, description: Keep it empty, items: { type: string } }, b: { $ref: "#/$defs/soft" } }',
        '$defs: { soft: { severity: warn, minLength: 3, title: Too short } }',
      ),
    );
    expect(
      check(kb, own('a: [[]]\nb: x')).map(({ severity, pointer, message }) => [
        severity,
        pointer,
        message,
      ]),
    ).toEqual([
      ['warning', '/frontmatter/a', 'Keep it empty'],
      ['error', '/frontmatter/a/0', 'Expected text for item 1 of a, but found a list.'],
      ['warning', '/frontmatter/b', 'Too short'],
    ]);
  });

  test('a choice that fails is one finding, also when its branches are refs', () => {
    const kb = new Knowledge(
      withFields(
        '{ a: { severity: warn, anyOf: [{ $ref: "#/$defs/list" }, { type: "null" }] } }',
        '$defs: { list: { items: { type: string } } }',
      ),
    );
    expect(check(kb, own('a: [1, 2]')).map(({ severity, pointer }) => [severity, pointer])).toEqual(
      [['warning', '/frontmatter/a']],
    );
  });

  test('an unquoted date is no text and no mapping, and passes a lone format', () => {
    const kb = new Knowledge(
      withFields(
        '{ a: { type: string }, b: { format: date-time }, c: { type: object }, d: { format: date } }',
      ),
    );
    expect(
      errorsIn(check(kb, own('a: 2026-01-02\nb: 2026-01-02\nc: 2026-01-02\nd: "2026-02-30"'))),
    ).toEqual(['schema a', 'schema c', 'schema d']);
  });

  test('long titles and names fail, and missing links warn once each', async () => {
    const kb = new Knowledge({ 'kb/notes/a b.md': '' });
    const links =
      '[a](a%20b.md?x#y) [b](../notes) [c](#here) [d](https://example.org) [e](/etc) [f](no.md) [f](no.md) [g](../../../x)';
    const found = (findings) => findings.map(({ rule, pointer }) => `${rule} ${pointer}`);
    expect(
      found(
        await kb.findingsOf(
          note(`# ${'😀'.repeat(100)}\n${links}`),
          `kb/notes/${'n'.repeat(70)}.md`,
        ),
      ),
    ).toEqual([5, 6, 7].map((at) => `link-exists /links/${at}`));
    expect(
      found(await kb.findingsOf(note(`# ${'t'.repeat(101)}\n`), `kb/notes/${'n'.repeat(71)}.md`)),
    ).toEqual(['name-length ', 'title-length /body']);
    expect(found(await kb.findingsOf(spec('broken')))).toEqual([
      'type-definition /frontmatter/schema',
    ]);
  });
});

describe.each(['\n', '\r\n'])('with lines that end in %j', (lineEnd) => {
  const kb = () =>
    new Knowledge(
      withFields(
        '{ type: true, size: { enum: [small, large] }, name: { type: string }, tags: { type: array }, old: false }',
        '    additionalProperties: false\n  headings: { contains: { const: "## Steps" } }\n',
      ),
    );

  test.each([
    ['size:   larg # why', 'larg', 'size:   large # why'],
    ['sizee: small', 'sizee', 'size: small'],
    ['name: 010', '010', 'name: "010"'],
    ['name: 2026-01-02', '2026-01-02', 'name: "2026-01-02"'],
    ['name: One: two', 'One: two', 'name: "One: two"'],
    ['tags: sea', 'sea', 'tags: [sea]'],
    ['old:\n  - a\nname: b', 'old', 'name: b'],
  ])('%j is marked at %j, and its fix keeps all else', (fields, marked, mended) => {
    const file = (line) =>
      own(`# A comment\n${line}\n\n# Another`, '## Steps\n').replaceAll('\n', lineEnd);
    const [{ range, fix }, ...others] = check(kb(), file(fields));
    expect([file(fields).slice(range.start, range.end), others]).toEqual([marked, []]);
    expect(applyTextEdits(file(fields), fix.edits)).toBe(file(mended));
  });

  test.each([
    ['# Title\n### steps\nText', '### steps', '# Title\n## Steps\nText'],
    ['# Title\nText', '# Title', '# Title\nText\n\n## Steps\n'],
  ])('the heading that %j lacks is mended', (body, marked, mended) => {
    const file = (text) => own('', text).replaceAll('\n', lineEnd);
    const [{ range, fix }] = check(kb(), file(body));
    expect([
      file(body).slice(range.start, range.end),
      applyTextEdits(file(body), fix.edits),
    ]).toEqual([marked, file(mended)]);
  });
});

describe('completion and hover', () => {
  const at = (marked, omit = []) =>
    assist(new RootFiles(new Knowledge().root), {
      path: NOTE,
      text: marked.replace('|', ''),
      offset: marked.indexOf('|'),
      omit,
    });
  const result = (fields) => typed('types/review-result.md', fields);

  test.each([
    [
      result('findings:\n  - scope: passage\n    |\n    level: info\n  - reason: x'),
      ['quotes', 'reason'],
    ],
    [result('findings:\n- quotes:\n  - a\n  reason: b\n  level: |'), ['info', 'warn', 'fail']],
    [result('findings:\n  - reason: x\n  - |'), ['scope', 'quotes', 'reason', 'level']],
    [result('findings: [\noutcome: "|" # pass'), ['pass', 'warn', 'fail', 'report']],
    [typed('types/full-pass-decision.md', 'update: none\nd|'), ['disposition', 'merge-target']],
    [
      typed('types/full-pass-decision.md', '', '## Disposition\n## |'),
      ['## Warranted contribution', '## Routed attention'],
    ],
    ['---\n|\n---\n', ['type']],
    [note('Plain | text'), []],
  ])('in %j', (marked, expected) => {
    expect(at(marked).completions.map(({ label }) => label)).toEqual(expected);
  });

  test('types and passes come from the project, and a value is replaced without its comment', () => {
    expect(at('---\ntype: |\n---').completions.map(({ label }) => label)).toContain(
      'types/revision-plan.md',
    );
    expect(at(plan().replace('passes: []', 'passes:\n  - pass: |')).completions[0].label).toBe(
      'split-out-a-treatment',
    );
    const marked = result('outcome: pa|s # which');
    const { replaces, hover } = at(marked);
    expect(marked.replace('|', '').slice(replaces.start, replaces.end)).toBe('pas');
    expect(hover.help).toMatch(/The only verdict.*`pass`.*Required/s);
  });
});

test('a new file comes from the template, or else from the schema, and replaces none', async () => {
  const kb = new Knowledge(
    withFields(
      '{ n: { type: integer }, v: { const: "1" } }',
      '    required: [n, v]\n  headings: { contains: { const: "## Steps" } }\n',
    ),
  );
  await kb.do('createDocument', { type: 'own', path: 'kb/new/first-try.md' });
  expect(kb.read('kb/new/first-try.md')).toBe(
    '---\ntype: types/own.md\n"n": 0\nv: "1"\n---\n\n# First try\n\n## Steps\n',
  );
  for (const path of [NOTE, 'elsewhere.md', 'kb/../a.md', 'kb/a.txt'])
    expect((await failureOf(() => kb.do('createDocument', { type: 'note', path }))).code).toBe(
      'refused',
    );
  expect(kb.read(NOTE)).toBe(TIDES);
});

describe('in a workspace', () => {
  test('stored findings follow a schema that is edited, or that appears', async () => {
    const corpus = await Corpus.imported({
      ...withFields('{ a: { type: string } }'),
      'kb/a.md': own('a: x'),
      [NOTE]: TIDES,
    });
    const failing = async () => {
      recheckIfTypesChanged(corpus.workspace.store);
      await recheckAll(corpus.workspace, new Job());
      return corpus.ids('path:kb/ has:error');
    };
    expect(await failing()).toEqual([]);
    corpus.write(withFields('{ a: { type: integer } }'));
    expect(await failing()).toEqual(['kb/a.md']);
    corpus.write({ 'kb/types/note.md': spec('note', './gone.schema.yaml') });
    expect(await failing()).toEqual(['kb/a.md', NOTE]);
  });

  test('an edit keeps comments, layout and line endings, and can be undone', async () => {
    const text = typed(
      'types/note.md',
      `# Why\n${DESCRIPTION}\ntags:   [ a,b ]  # kept`,
      '# One\n',
    ).replaceAll('\n', '\r\n');
    const corpus = await Corpus.imported({ [NOTE]: `\uFEFF${text}` });
    await corpus.edit(NOTE, (shown) => shown.replace('One', 'Two'));
    await corpus.writeBack();
    expect(corpus.read(NOTE)).toBe(`\uFEFF${text.replace('One', 'Two')}`);
    corpus.run('undo');
    expect(corpus.record(NOTE)).toMatchObject({ text, kind: 'typed-document', errors: 0 });
  });

  test('broken frontmatter is kept, and can be repaired into any type', async () => {
    const corpus = new Corpus({ [NOTE]: '---\ntype: types/note.md\n' });
    expect(await corpus.import()).toMatchObject({
      unreadable: 1,
      findings: [{ path: NOTE, rule: 'syntax' }],
    });
    await corpus.edit(NOTE, () => plan());
    expect(corpus.ids('kind:revision-plan -has:error')).toEqual([NOTE]);
  });
});

test('a scan passes over what the format excludes, and over Markdown that is not its own', async () => {
  const bad = typed('types/note.md');
  const skipped = [
    'kb/COLLECTION.md',
    'kb/a.replaced.1.md',
    'kb/.hidden/a.md',
    'kb/nested/a.md',
    'site/post.md',
    'examples/README.md',
  ];
  const root = writeFiles(scratchFolder(), {
    ...Object.fromEntries(
      skipped.map((path) => [path, path.startsWith('kb') ? bad : typed('post')]),
    ),
    'kb/nested/.git/HEAD': '',
    'kb/a.md': bad,
    'inbox/b.md': bad,
  });
  const kb = Object.assign(new Knowledge(), { root });
  expect((await kb.validate()).findings.map(({ path }) => path)).toEqual(['inbox/b.md', 'kb/a.md']);
  for (const path of skipped) expect((await kb.validate(path)).errors).toBe(1);
});

test('a scan reports frontmatter that is opened wrongly, and warns of what PyYAML refuses', async () => {
  const spaced = note('# Spaced\n').replace('---', '--- ');
  const kb = new Knowledge({
    'kb/notes/spaced.md': spaced,
    'elsewhere/spaced.md': spaced,
    'kb/notes/tab.md': note('# Tab\n', 'brief:\tShort'),
    'kb/notes/bell.md': note('# Bell\n', 'brief: Ring\u0007'),
  });
  const { findings } = await kb.validate();
  expect(
    findings.map(({ path, line, rule, severity }) => `${path}:${line} ${rule} ${severity}`).sort(),
  ).toEqual([
    'elsewhere/spaced.md:1 syntax error',
    'kb/notes/bell.md:4 portable-yaml warning',
    'kb/notes/spaced.md:1 syntax error',
    'kb/notes/tab.md:4 portable-yaml warning',
  ]);
});
