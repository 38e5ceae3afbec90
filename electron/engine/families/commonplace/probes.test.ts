// The format's eleven acceptance probes.
import { chmodSync, existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RootFiles } from '../../files/root-files.ts';
import { Job } from '../../job.ts';
import { readMarkdown } from '../../markdown/document.ts';
import { validateFiles } from '../../operations/validate.ts';
import { Corpus, failureOf } from '../../testing/corpus.ts';
import { checkText } from './check.ts';
import { projectHandlers } from './operations/project.ts';
import { CODE_OWNED } from './review/acceptance.ts';
import {
  bundled,
  closing,
  DESCRIPTION,
  decision,
  errorsIn,
  finding,
  Knowledge,
  NOTE,
  note,
  OTHER,
  PACKET,
  plan,
  RESULTS,
  review,
  TIDES,
  typed,
  warning,
} from './testing/knowledge-base.ts';

const CLEAR = `${RESULTS}/prose/clear.md`;
const EDITED = TIDES.replace('falls again', 'then falls');
const CRITIQUE_BODY =
  '# Critique\n## Strongest case against it\n## How the note engages it\n## Constructive findings\n';
const critique = (findings = ' []') =>
  review(`findings:${findings}\nattack-outcome: lands\noutcome: report`, CRITIQUE_BODY);
const ownCopyOf = (...names) =>
  Object.fromEntries(names.map((name) => [`kb/types/${name}`, bundled(`types/${name}`)]));
const OWN_RESULT_TYPE = ownCopyOf(
  'review-result.md',
  'review-result.schema.yaml',
  'document.schema.yaml',
);

describe('1: one fragment for pairs and bundles', () => {
  test('both accept the same file, and store one result for each gate', async () => {
    const kb = new Knowledge();
    expect((await kb.submit(await kb.request(), warning('twice a day'))).stored).toBe(CLEAR);
    const bundle = await kb.request(['prose'], { again: true });
    for (const step of ['prose/clear', 'prose/short'])
      expect((await kb.submit(bundle, warning('twice a day'), step)).stored).toBe(
        `${RESULTS}/${step}.md`,
      );
  });

  test.each([
    ['no type', '---\nfindings: []\noutcome: pass\n---\n# R\n', ['type type']],
    ['another type', review().replace('review-result', 'note'), ['type type']],
    [
      'a repeated key',
      review('findings: []\noutcome: fail\noutcome: pass'),
      ['duplicate-key outcome'],
    ],
    ['an unknown outcome', review('findings: []\noutcome: fine'), ['schema outcome']],
    ['a warning without a finding', review('findings: []\noutcome: warn'), ['schema findings']],
    [
      'a pass with a warning',
      review(`findings:${finding('twice')}\noutcome: pass`),
      ['schema findings/0/level'],
    ],
    [
      'a finding without a level',
      review(`findings:${finding('twice', '')}\noutcome: warn`),
      ['schema findings/0/level'],
    ],
    ['a critique', critique(), ['schema attack-outcome', 'schema outcome']],
    ['no title', review(undefined, 'Fine.\n'), ['schema /headings']],
    ['a footer', review(undefined, '# R\n## Result: PASS\n'), ['one-verdict /headings/1']],
  ])('a gate refuses %s', async (_name, text, expected) => {
    const kb = new Knowledge();
    expect(errorsIn((await kb.submit(await kb.request(), text)).findings)).toEqual(expected);
    expect(kb.has(CLEAR)).toBe(false);
  });

  test('a critique takes a report, and no verdict', async () => {
    const kb = new Knowledge();
    const run = await kb.request(['critique']);
    expect(await kb.rehearse(run, review(undefined, CRITIQUE_BODY))).toEqual([
      'schema attack-outcome',
      'schema outcome',
    ]);
    expect(await kb.rehearse(run, critique(finding('twice')))).toEqual(['schema findings/0/level']);
    const { stored } = await kb.submit(run, critique(finding('twice', '')));
    expect(kb.do('readReviewFile', { path: stored })).toMatchObject({
      criterion: 'commonplace:instructions/critique-note.md',
      freshness: 'fresh',
    });
  });

  test('a malformed output of a bundle goes back for correction, three times at most', async () => {
    const kb = new Knowledge();
    const run = await kb.request(['prose']);
    await kb.submit(run, review(), 'prose/short');
    const left = [];
    for (let attempt = 0; attempt < 3; attempt += 1)
      left.push((await kb.submit(run, warning('never said'))).attemptsLeft);
    expect(left).toEqual([2, 1, 0]);
    expect((await failureOf(() => kb.submit(run, review(), 'prose/clear'))).message).toContain(
      'refused 3 times',
    );
    expect(kb.states(run)).toEqual(['prose.clear stopped', 'prose.short accepted']);
    expect(readdirSync(kb.path(`${RESULTS}/prose`))).toEqual(['short.md']);
  });
});

test('2: quotes are looked up in the captured note, and never in the live one', async () => {
  const kb = new Knowledge();
  const run = await kb.request();
  kb.write({ [NOTE]: note('# Tides\n\nThe sea is invented.\n') });
  for (const quote of ['is invented', 'The sea', 'the SUN helps', '**'])
    expect(await kb.rehearse(run, warning(quote))).toEqual(['quote-anchored findings/0/quotes/0']);
  const whole = (quotes) =>
    review(
      `findings: [{ scope: document, quotes: ${quotes}, reason: No source., level: fail }]\noutcome: fail`,
    );
  expect(await kb.rehearse(run, whole('[]'))).toEqual([]);
  expect(await kb.rehearse(run, whole('[twice]'))).toEqual(['schema findings/0/quotes']);

  await kb.answer(run, warning("It's the moon that pulls it"));
  const { captured, findings, freshness } = kb.do('readReviewFile', { path: CLEAR });
  const { start, end } = findings[0].quotes[0].range;
  expect([captured.slice(start, end), freshness]).toEqual([
    'It’s the **moon** that\npulls it',
    'stale',
  ]);
});

test('3: a scan skips what is beneath an ignore marker, and a named file or a candidate is checked', async () => {
  const text = typed('types/full-pass-report.md', DESCRIPTION);
  const kb = new Knowledge({
    'kb/reports/state/.commonplace-validation-ignore': '',
    [PACKET]: text,
  });
  for (const folder of ['.', 'kb/reports/state/review'])
    expect((await kb.validate(folder)).errors).toBe(0);
  const named = (await kb.validate(PACKET)).findings.map(({ message }) => message);
  expect(named.filter((message) => /is missing from frontmatter/.test(message))).toHaveLength(16);
  expect(
    checkText(text, { files: new RootFiles(kb.root), path: `${PACKET}.new.md` }).map(
      ({ message }) => message,
    ),
  ).toEqual(named);
  expect(named).toHaveLength(16);
});

describe('4: provenance is Winnow’s', () => {
  test('every code-owned field is refused from a worker', async () => {
    const kb = new Knowledge();
    const run = await kb.request();
    for (const key of CODE_OWNED)
      expect(
        await kb.rehearse(run, review(`findings: []\noutcome: pass\n${key}: 2020-01-01`)),
      ).toEqual([`code-owned ${key}`]);
    await kb.answer(run, review());
    expect(Object.keys(readMarkdown(kb.read(CLEAR)).frontmatter).slice(3)).toEqual([...CODE_OWNED]);
    expect(CODE_OWNED).toHaveLength(18);
  });

  test('a saved result has the findings of its candidate, until a retained file is altered', async () => {
    const kb = new Knowledge();
    const { findings } = await kb.submit(
      await kb.request(),
      review(undefined, '# R\n[gone](./gone.md)\n'),
    );
    const said = (list) => list.map(({ rule, pointer, message }) => [rule, pointer, message]);
    expect(findings).toHaveLength(1);
    expect(said((await kb.validate(CLEAR)).findings)).toEqual(said(findings));

    const fields = readMarkdown(kb.read(CLEAR)).frontmatter;
    kb.change(fields['target-capture'], 'twice', 'once');
    kb.change(fields['raw-output'], 'pass', 'fail');
    expect(errorsIn((await kb.validate(CLEAR)).findings)).toEqual([
      'retained-file target-capture',
      'retained-file raw-output',
    ]);
  });
});

describe('5: decisions, closings and packets', () => {
  test.each([
    [decision('revise', 'undetermined'), 'schema disposition'],
    [decision('keep', 'none'), 'schema disposition'],
    [decision('merge', 'none'), 'schema merge-target'],
    [decision('keep', 'determined', OTHER), 'schema merge-target'],
    [decision().replace('## Routed attention\n', ''), 'schema /headings'],
    [decision('merge', 'none', 'kb/notes/gone.md'), 'merge-target merge-target'],
    [decision('merge', 'none', `./${NOTE}`), 'merge-target merge-target'],
    [decision('merge', 'none', '../outside.md'), 'merge-target merge-target'],
  ])('decision %# is refused', async (text, expected) => {
    const kb = new Knowledge();
    expect(await kb.rehearse(await kb.fullPass(), text)).toEqual([expected]);
  });

  test.each([
    [closing('ready', 'weakened'), 'schema closing-status'],
    [closing('repair-needed', 'changed'), 'schema closing-status'],
    [closing('repair-needed', 'preserved', '[]'), 'schema defects'],
    [closing('ready', 'preserved', '[A slip]'), 'schema defects'],
    [closing().replace('update:', 'status: ready\nupdate:'), 'schema status'],
    [closing().replace('It is ready.', ''), 'schema /body'],
  ])('closing %# is refused', async (text, expected) => {
    expect(errorsIn(await new Knowledge().findingsOf(text))).toEqual([expected]);
  });

  test.each([
    ['resolution: pending', 'resolution: not-required', ['schema closing-status']],
    ['closing-status: null', 'closing-status: ready', ['schema disposition', 'schema update']],
    ['resolution-authority: null', 'resolution-authority: user', ['schema resolution-authority']],
    ['merge-target-sha256: null', 'merge-target-sha256: abc', ['schema merge-target-sha256']],
    ['disposition: delete', 'disposition: keep', ['schema disposition']],
    [
      'resolution: pending',
      'resolution: accepted',
      [
        'schema resolution-authority',
        'schema resolved-at',
        'schema resolution-summary',
        'schema resolution-rationale',
      ],
    ],
  ])('a packet fails when "%s" becomes "%s"', async (from, to, expected) => {
    const kb = new Knowledge();
    await kb.answer(await kb.fullPass(), decision('delete', 'none'));
    expect((await kb.validate(PACKET)).findings).toEqual([]);
    kb.change(PACKET, from, to);
    expect(errorsIn((await kb.validate(PACKET)).findings)).toEqual(expected);
  });
});

describe('6: plans', () => {
  test.each([
    [['polish'], 'pass-known passes/0/pass'],
    [['abstractions, scope: one', 'abstractions, scope: two'], 'pass-once passes/1/pass'],
    [['plain-wording', 'audit-a-prior-pass', 'abstractions'], 'pass-order passes/2/pass'],
  ])('%j is refused', async (passes, expected) => {
    const { findings, run } = await new Knowledge().revise(plan(passes));
    expect([errorsIn(findings), run]).toEqual([[expected], null]);
  });

  test('only a named plan replaces a stopped one', async () => {
    const kb = new Knowledge();
    const { id, steps } = await kb.do('startRevision', { note: NOTE });
    await kb.answer(id, plan([], 'It is fine.'));
    kb.write({ [steps[0].output]: plan(['narrow-overclaims']) });
    expect(await kb.do('startRevision', { note: NOTE })).toMatchObject({
      id,
      state: 'stopped',
      steps: [{ hasIgnoredEdits: true }],
    });
    expect((await failureOf(() => kb.submit(id, plan(), 'plan'))).code).toBe('refused');
    expect((await kb.revise(plan(['narrow-overclaims']))).run).toMatchObject({ id, state: 'open' });
  });

  test('an edit of an approved selection does nothing until it is approved', async () => {
    const kb = new Knowledge();
    const run = (await kb.revise(plan(['plain-wording']))).run.id;
    await kb.answer(run, '- First\n- Second\n');
    expect((await failureOf(() => kb.submit(run, '- First\n'))).message).toContain(
      'approved by the operator',
    );
    const { output, name: step } = (await kb.do('approveSelection', { run, chosen: [1] })).steps[2];
    kb.change(output, '[ ]', '[x]');
    const given = () =>
      kb.do('readStep', { run }).inputs.find(({ label }) => label === 'Selection').text;
    expect([given(), kb.do('readRun', { run }).steps[2].hasIgnoredEdits]).toEqual([
      '- [x] First\n- [ ] Second\n',
      true,
    ]);

    await kb.answer(run, EDITED);
    await kb.do('approveSelection', { run, step });
    expect([given(), kb.states(run).at(-1)]).toEqual([
      '- [x] First\n- [x] Second\n',
      '1-plain-wording open',
    ]);
  });
});

describe('7: publication', () => {
  const PASS = 'kb/instructions/simplification-passes/trim.md';
  const START = TIDES.replace('\n---', '\nbrief: tides.brief.md\n---');
  const CANDIDATE = START.replace('falls again', 'then falls');
  async function ready() {
    const kb = new Knowledge({
      [NOTE]: START,
      'kb/notes/tides.brief.md': 'For children.',
      [PASS]: note('Cut.', 'effort: simple'),
    });
    const run = (await kb.revise(plan(['trim']))).run.id;
    await kb.answer(run, CANDIDATE);
    return { kb, run, approve: kb.do('readPublication', { run }).key };
  }

  test.each([
    [
      'brief',
      (kb) => kb.write({ 'kb/notes/tides.brief.md': 'For sailors.' }),
      /write brief has changed/,
    ],
    ['instruction', (kb) => kb.change(PASS, 'Cut.', 'Cut hard.'), /Read the diff again/],
    [
      'direction',
      (kb) => kb.do('startRevision', { note: NOTE, direction: 'Be brief.' }),
      /Read the diff again/,
    ],
    [
      'profile',
      (kb) => kb.do('startRevision', { note: NOTE, profile: { harness: 'other' } }),
      /Read the diff again/,
    ],
    [
      'contract',
      (kb) =>
        kb.write({
          'kb/types/note.md': bundled('types/note.md').replace('./note.schema.yaml', 'null'),
        }),
      /Read the diff again/,
    ],
    ['note', (kb) => kb.change(NOTE, 'twice', 'once'), /changed on disk/],
    [
      'candidate',
      async (kb, run) => {
        await kb.revise(plan(['trim']).replace('Clarity', 'Brevity'));
        await kb.answer(run, `${CANDIDATE}More.\n`);
      },
      /Read the diff again/,
    ],
  ])('a changed %s blocks it', async (_name, change, reason) => {
    const { kb, run, approve } = await ready();
    await change(kb, run);
    const before = kb.read(NOTE);
    const { message, details } = await failureOf(() => kb.do('publish', { run, approve }));
    expect([message, ...details].join(' ')).toMatch(reason);
    expect(kb.read(NOTE)).toBe(before);
    expect(kb.do('readPublication', { run }).candidate).toContain('then falls');
  });

  test('it needs the key, and writes once however often it is asked', async () => {
    const { kb, run, approve } = await ready();
    chmodSync(kb.path(NOTE), 0o640);
    kb.change(OTHER, 'Moon', 'The moon');
    expect((await failureOf(() => kb.do('publish', { run }))).message).toContain(
      'needs your approval',
    );
    const results = await Promise.all([1, 2, 3].map(() => kb.do('publish', { run, approve })));
    expect(results.filter(({ written }) => written)).toEqual([
      { note: NOTE, written: true, packet: null, changedFiles: [OTHER] },
    ]);
    expect([kb.read(NOTE), statSync(kb.path(NOTE)).mode & 0o777]).toEqual([CANDIDATE, 0o640]);
    kb.write({ [NOTE]: START });
    expect((await failureOf(() => kb.do('publish', { run, approve }))).message).toContain(
      'published before',
    );
    expect(kb.read(NOTE)).toBe(START);
  });
});

test('8: editing a spec or a schema that it refers to changes acceptance, and prevents reuse', async () => {
  const kb = new Knowledge(OWN_RESULT_TYPE);
  const isReused = async () => kb.states(await kb.request())[0].endsWith('reused');
  await kb.answer(await kb.request(), warning('twice a day'));
  expect(await isReused()).toBe(true);
  kb.change('kb/types/review-result.md', '# Review result', '# Results');
  expect([await isReused(), kb.do('readReviewFile', { path: CLEAR }).freshness]).toEqual([
    false,
    'fresh',
  ]);

  const run = await kb.request();
  expect(await kb.rehearse(run, warning('twice a day'))).toEqual([]);
  kb.change('kb/types/document.schema.yaml', '  filled:\n', '  filled:\n    minLength: 20\n');
  expect(await kb.rehearse(run, warning('twice a day'))).toEqual(['schema findings/0/reason']);
  expect(kb.do('readReviewFile', { path: CLEAR }).freshness).toBe('invalid');
});

test.each([
  ['bundled', {}],
  [
    "project's",
    ownCopyOf(
      'connect-report.md',
      'connect-report.schema.yaml',
      'note.schema.yaml',
      'note-base.schema.yaml',
      'document.schema.yaml',
    ),
  ],
])('9: a connect report of the %s type is checked at its intended path', async (_name, files) => {
  const kb = new Knowledge(files);
  const run = await kb.request([], { connect: true });
  const report = kb.do('readStep', { run }).text.replace('description: ""', DESCRIPTION);
  expect(await kb.rehearse(run, report.replace('## Flags\n', ''))).toEqual(['schema /headings']);
  expect(await kb.rehearse(run, report.replace(NOTE, OTHER))).toEqual(['connect-source source']);
  expect(await kb.rehearse(run, 'Some connections.')).toEqual(['type']);
  const { findings, stored } = await kb.submit(
    run,
    `${report}[a](../../../../notes/moon.md) [b](./moon.md) and kb/none.md\n`,
  );
  expect(findings.map(({ severity, pointer }) => `${severity} ${pointer}`)).toEqual([
    'warning /links/1',
  ]);
  expect(stored).toBe('kb/reports/state/connect/notes/tides.connect.md');
});

describe('10: one contract everywhere', () => {
  test('every bundled file is valid', async () => {
    const library = join(import.meta.dirname, '../../../../schemas/commonplace');
    const paths = readdirSync(library, { recursive: true }).filter((path) =>
      /\.(md|yaml)$/.test(path),
    );
    const kb = new Knowledge(
      Object.fromEntries(paths.map((path) => [`kb/${path}`, bundled(path)])),
    );
    expect(await kb.validate()).toMatchObject({
      records: 4 + paths.filter((path) => path.endsWith('.md')).length,
      findings: [],
    });
    expect(kb.do('listTypes')).toHaveLength(9);
  });

  test('a malformed plan is refused alike on import, as a saved file and when it is named', async () => {
    const text = plan(['plain-wording', 'abstractions']).replace('defend', 'must-keep');
    const said = (findings) =>
      findings.map(({ rule, pointer, message }) => [rule, pointer, message]);
    const kb = new Knowledge();
    const saved = await kb.findingsOf(text);
    expect(errorsIn(saved)).toEqual([
      'schema defend',
      'schema must-keep',
      'pass-order passes/1/pass',
    ]);
    expect(said((await kb.revise(text)).findings)).toEqual(said(saved));
    expect(
      said((await Corpus.imported({ 'kb/plan.md': text })).record('kb/plan.md').findings),
    ).toEqual(said(saved));
  });
});

const REAL =
  process.env.COMMONPLACE_SAMPLES ??
  join(import.meta.dirname, '../../../../../shared/data/commonplace');

describe.skipIf(!existsSync(REAL))("11: Commonplace's own files", () => {
  const rows = () => {
    const [names, ...lines] = readFileSync(join(REAL, 'expected.tsv'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => line.split('\t'));
    return lines.map((cells) =>
      Object.fromEntries(names.map((name, index) => [name, cells[index]])),
    );
  };

  test('each has the failures and warnings that its own validator finds', async () => {
    const { findings, records } = await validateFiles(
      { paths: rows().map(({ path }) => join(REAL, path)) },
      new Job(),
    );
    const count = (path, severity, rule) =>
      String(
        findings.filter(
          (each) =>
            each.path === path && each.severity === severity && (!rule || each.rule === rule),
        ).length,
      );
    expect(records).toBe(118);
    expect(
      rows().map(({ path }) => [
        path,
        count(path, 'error'),
        count(path, 'error', 'schema'),
        count(path, 'warning', 'schema'),
        count(path, 'warning', 'link-exists'),
      ]),
    ).toEqual(
      rows().map((row) => [
        row.path,
        row.failures,
        row.schema_failures,
        row.schema_warnings,
        row.link_warnings,
      ]),
    );
  });

  test('note hashes recompute, and every quote is found', () => {
    const results = rows()
      .filter(({ path }) => path.includes('/results/'))
      .map(({ path }) =>
        projectHandlers.readReviewFile({ files: new RootFiles(realpathSync(REAL)) }, { path }),
      );
    expect(results.map(({ causes }) => causes)).toEqual([['The criterion has changed.'], [], []]);
    const quotes = results.flatMap(({ findings }) => findings.flatMap((each) => each.quotes));
    expect(new Set(quotes.map(({ range }) => range !== undefined))).toEqual(new Set([true]));
  });

  test("the workers' fragments pass acceptance, under the project's type and the bundled one", async () => {
    const real = (path) => readFileSync(join(REAL, path), 'utf8');
    const own = {
      'kb/types/review-result.md': real('kb/types/review-result.md'),
      'kb/types/review-result.schema.yaml': real('kb/types/review-result.schema.yaml'),
    };
    const fragments = rows().filter(({ path }) => path.includes('/outputs/'));
    for (const files of [own, {}]) {
      const kb = new Knowledge({
        ...files,
        [NOTE]: real(rows().find(({ path }) => path.startsWith('kb/theory/')).path),
      });
      const run = await kb.request();
      expect(await Promise.all(fragments.map(({ path }) => kb.rehearse(run, real(path))))).toEqual([
        [],
        [],
        [],
      ]);
      expect(await kb.rehearse(run, kb.do('readStep', { run }).text)).toEqual(['schema outcome']);
      expect(kb.do('readStep', { run }).body).toMatch(/^# Review(\n\n## Summary)?$/);
    }
  });
});
