// Winnow agrees with Commonplace's own validator on that project's files.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { RootFiles } from '../../files/root-files.ts';
import { Job } from '../../job.ts';
import { validateFiles } from '../../operations/validate.ts';
import { projectHandlers } from './operations/project.ts';
import { Knowledge, NOTE } from './testing/knowledge-base.ts';

const REAL =
  process.env.COMMONPLACE_SAMPLES ??
  join(import.meta.dirname, '../../../../../shared/data/commonplace');

describe.skipIf(!existsSync(REAL))("Commonplace's own files", () => {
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
