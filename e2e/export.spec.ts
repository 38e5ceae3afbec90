import { appendFileSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { expect, parseLines, readLines, test, turn, turnFile } from './support/test.ts';

const PHRASE = 'a long passphrase';
const TWIN = 'second-take';

/** Adds a second answer to a turn's packet, one word apart from the first. */
function addTwin(sample) {
  const capture = JSON.parse(readFileSync(join(sample, turnFile(4)), 'utf8'));
  const parsed = {
    ...capture.parsed_output,
    spoken_text: `Well. ${capture.parsed_output.spoken_text}`,
  };
  const twin = {
    ...capture,
    capture_id: TWIN,
    parsed_output: parsed,
    raw_output: JSON.stringify(parsed),
  };
  writeFiles(sample, { 'experiments/captures/twin.json': twin });
}

test('a data lead cleans, signs, saves, repeats and compares an export', async ({
  open,
  winnow,
  sample,
  folder,
}) => {
  addTwin(sample);
  winnow(['import', sample]);
  const gold = winnow(['export', 'none', '--preview', '--json']).json();
  const window = await open();
  const { page, button, press } = window;
  const exportTo = async (name, rows) => {
    await window.answerDialog(join(folder, name));
    await button(`Export ${rows} rows…`).click();
    await expect(page.getByText(`Exported ${rows} rows`)).toBeVisible();
  };

  await test.step('near-duplicates in the queue and the audit screen', async () => {
    await expect(window.rows.first()).toBeVisible();
    await window.search('has:near-duplicate');
    await expect(window.rows).toHaveCount(2);
    await window.rows.filter({ hasText: turn(4) }).dblclick();
    await page.getByRole('tab', { name: 'Near-duplicates' }).click();
    await expect(page.locator('.similar ins')).toContainText('Well');
  });

  await test.step('the funnel opens its records', async () => {
    await press('Control+e');
    await expect(
      page.getByText("starts from the queue's search, has:near-duplicate"),
    ).toBeVisible();
    await button('Clear it').click();
    const count = gold.reasons['no-verdict'];
    await page.getByText('It has no verdict yet').click();
    await button(`Open all ${count} in the queue`).click();
    await expect(window.rows).toHaveCount(count);
    await press('Control+e');
    await page.getByLabel('Format').selectOption('messages');
    await exportTo('first', gold.rows);
  });

  await test.step('a signed export with one of the twins, saved as a recipe', async () => {
    await page.getByRole('checkbox', { name: 'Near-duplicates' }).check();
    await expect(
      page.getByText('Its prompt and answer are nearly the same as another'),
    ).toBeVisible();
    await button('Recipes').click();
    await page.getByRole('menuitem', { name: 'Save…' }).click();
    await page.getByLabel('Name').fill('clean');
    await button('Save').click();
    await button('Create a key…').click();
    for (const label of ['New passphrase', 'The same again'])
      await page.getByLabel(label).fill(PHRASE);
    await button('Create').click();
    await page.getByLabel('Sign as').selectOption({ index: 1 });
    await page.getByLabel('Passphrase', { exact: true }).fill(PHRASE);
    await exportTo('second', gold.rows - 1);
    expect(winnow(['verify', 'second', '--json']).json()).toMatchObject({
      ok: true,
      state: 'trusted',
    });

    winnow(['export', 'third', '--recipe', 'clean']);
    const [second, third] = ['second', 'third'].map((name) =>
      readFileSync(join(folder, name, 'data/train.jsonl'), 'utf8'),
    );
    expect(third).toBe(second);
  });

  await test.step('an evaluation file and the audit report', async () => {
    const [, { messages }] = readLines(join(folder, 'second/data/train.jsonl')).toReversed();
    await window.answerDialog(
      join(
        writeFiles(folder, { 'eval.txt': messages[1].content.replaceAll('\n', ' ') }),
        'eval.txt',
      ),
    );
    await button('Add evaluation files…').click();
    await expect(page.locator('summary', { hasText: 'evaluation file' })).toContainText('−1');
    await window.answerDialog(join(folder, 'report.csv'));
    await button('Audit report…').click();
    await button('Save…').click();
    await expect(page.getByText('Wrote a report on')).toBeVisible();
    expect(await window.savePathOffered()).toBe(join(folder, 'audit-report.csv'));
    expect(readFileSync(join(folder, 'report.csv'), 'utf8')).toContain(`\r\n${TWIN},`);
  });

  await test.step('past exports', async () => {
    await page.getByRole('tab', { name: 'Past exports' }).click();
    await expect(page.getByRole('listitem', { name: 'Export 2' })).toContainText('Signed by');
    await expect(page.getByRole('listitem', { name: 'Export 3' })).toBeVisible();
    await page.getByLabel('Earlier').selectOption('1');
    await expect(page.getByText('kept → dropped')).toBeVisible();
    await page.getByText('Only in the earlier export').click();
    await button(turn(4)).click();
    await button('In 1 export').click();
    await expect(page.getByText('Export 1 · messages · train')).toBeVisible();
  });

  await test.step('a past export is verified in the window', async () => {
    const entry = page.getByRole('listitem', { name: 'Export 1' });
    await press('Control+e');
    await page.getByRole('tab', { name: 'Past exports' }).click();
    await entry.getByRole('button', { name: 'Verify' }).click();
    await expect(entry).toContainText('Intact, and not signed.');
    appendFileSync(join(folder, 'first/data/train.jsonl'), '{}\n');
    await entry.getByRole('button', { name: 'Verify' }).click();
    await expect(entry).toContainText(/Changed since its export.*train.jsonl/);
  });
});

test('the command line exports, repeats, compares and verifies', ({
  winnow,
  folder,
  imported: _,
}) => {
  const run = (...args) => winnow(args);
  const preview = run('export', 'out', '--preview', '--json').json();
  expect(existsSync(join(folder, 'out'))).toBe(false);
  run('export', 'out', '--format', 'messages', '--parquet', '--save-recipe', 'shards');
  expect(readdirSync(join(folder, 'out/data'))).toEqual(['train-00000.parquet']);
  expect(parseLines(run('recipes', '--json').stdout)).toMatchObject([{ name: 'shards' }]);

  expect(run('review', turn(4), '--status', 'rejected', '--reviewer', 'b').status).toBe(0);
  expect(run('verify', 'out', '--json').json()).toMatchObject({
    ok: true,
    outdated: [{ id: turn(4), change: 'rejected' }],
  });
  expect(run('export', 'again', '--recipe', 'shards', '--json').json().rows).toBe(preview.rows - 1);
  run('export', 'lines', '--recipe', 'shards', '--no-parquet');
  expect(readdirSync(join(folder, 'lines/data'))).toEqual(['train.jsonl']);
  expect(run('exports', '1', '2').stdout).toContain(`only in the earlier export:\n  ${turn(4)}`);
  expect(run('report', 'r.csv', 'kind:responder-output', '--json').json()).toEqual({ rows: 26 });

  const env = { WINNOW_HOME: join(folder, 'stranger') };
  expect(winnow(['verify', 'again'], { env }).stdout).toBe('again: Intact, and not signed\n');
  appendFileSync(join(folder, 'again/data/train-00000.parquet'), 'x');
  const tampered = winnow(['verify', 'again'], { env });
  expect([tampered.status, tampered.stdout, existsSync(env.WINNOW_HOME)]).toEqual([
    1,
    expect.stringContaining('train-00000.parquet has changed'),
    false,
  ]);
});
