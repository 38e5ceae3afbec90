// A document gets the same findings by every way in.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RootFiles } from '../../files/root-files.ts';
import { Corpus } from '../../testing/corpus.ts';
import { checkText } from './check.ts';
import {
  bundled,
  DESCRIPTION,
  errorsIn,
  Knowledge,
  PACKET,
  plan,
  typed,
} from './testing/knowledge-base.ts';

test('a scan skips what is beneath an ignore marker, and a named file or a candidate is checked', async () => {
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

test('every bundled file is valid', async () => {
  const library = join(import.meta.dirname, '../../../../schemas/commonplace');
  const paths = readdirSync(library, { recursive: true }).filter((path) =>
    /\.(md|yaml)$/.test(path),
  );
  const kb = new Knowledge(Object.fromEntries(paths.map((path) => [`kb/${path}`, bundled(path)])));
  expect(await kb.validate()).toMatchObject({
    records: 4 + paths.filter((path) => path.endsWith('.md')).length,
    findings: [],
  });
  expect(kb.do('listTypes')).toHaveLength(9);
});

test('a malformed plan is refused alike on import, as a saved file and when it is named', async () => {
  const text = plan(['plain-wording', 'abstractions']).replace('defend', 'must-keep');
  const said = (findings) => findings.map(({ rule, pointer, message }) => [rule, pointer, message]);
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
