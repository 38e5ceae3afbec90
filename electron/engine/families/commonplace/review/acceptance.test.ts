// What a worker's output must be like before it is stored.
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readMarkdown } from '../../../markdown/document.ts';
import { failureOf } from '../../../testing/corpus.ts';
import {
  bundled,
  DESCRIPTION,
  errorsIn,
  finding,
  Knowledge,
  NOTE,
  note,
  OTHER,
  RESULTS,
  review,
  warning,
} from '../testing/knowledge-base.ts';
import { CODE_OWNED } from './acceptance.ts';

const CLEAR = `${RESULTS}/prose/clear.md`;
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

describe('one fragment for pairs and bundles', () => {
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

test('quotes are looked up in the captured note, and never in the live one', async () => {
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

describe('provenance is Winnow’s', () => {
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

test('editing a spec or a schema that it refers to changes acceptance, and prevents reuse', async () => {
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
])('a connect report of the %s type is checked at its intended path', async (_name, files) => {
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
