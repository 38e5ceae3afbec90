import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, REVIEWER, readLines, test } from './support/test.ts';

test('a reviewer audits positions, compares a cell, and exports the stored verdict', async ({
  open,
  winnow,
  sample,
  folder,
}) => {
  const interviews = join(folder, 'interviews');
  cpSync(join(sample, 'interviews'), interviews, { recursive: true });
  const records = () => readLines(join(interviews, 'positions.jsonl'));
  winnow(['import', interviews]);
  const window = await open();
  const { page, press, button } = window;

  await test.step('each quote is marked in its turn, and flags and verdicts take the usual keys', async () => {
    await window.rows.first().click();
    await expect(page.locator('.quoted')).toHaveText(records()[0].position_text);
    await press('a');
    await expect(page.getByText('not word for word').first()).toBeVisible();
    await press('2');
    await expect(page.getByRole('checkbox', { name: /Hedging/ })).toBeChecked();
    await press('a');
    await expect(window.heading).toHaveText(/:3$/);
  });

  await test.step('three models agree, and the fourth opposes them', async () => {
    await press('b');
    const card = (model) => page.getByRole('region', { name: model }).getByRole('button').first();
    const marks = [
      ['alder-7b', 'alder-70b', '='],
      ['alder-7b', 'birch-2', '='],
      ['alder-7b', 'cedar-mini', '-'],
    ];
    for (const [index, [one, other, key]] of marks.entries()) {
      await card(one).click();
      await card(other).click();
      await press(key);
      await expect(page.locator('.marks > li')).toHaveCount(index + 1);
    }
    await button('Store the comparison').click();
    await expect(page.getByText(`Compared by ${REVIEWER}`)).toBeVisible();
    await expect(card('birch-2')).toContainText('Convergent');
    await expect(card('cedar-mini')).toContainText('Idiosyncratic');
  });

  await test.step('the basis is on file, and the records follow on write-back', async () => {
    const [file] = readdirSync(join(interviews, 'comparisons'));
    expect(JSON.parse(readFileSync(join(interviews, 'comparisons', file), 'utf8'))).toMatchObject({
      domain: 'acoustics',
      lens: 'causes',
      reviewer: REVIEWER,
    });
    await window.writeBack(4);
    await expect
      .poll(() => records().map(({ convergence }) => convergence))
      .toEqual([...Array(3).fill('convergent'), 'idiosyncratic', ...Array(8).fill('pending')]);
    expect(records()[1].flags).toEqual(['hedging']);
    expect(records().some((record) => JSON.stringify(record).includes('accepted'))).toBe(false);
  });

  await test.step('the export holds the accepted records and their comparison', async () => {
    await press('Control+e');
    await window.answerDialog(join(folder, 'out'));
    await page.getByRole('button', { name: /^Export \d+ rows?…/ }).click();
    await expect(page.getByText(/^Exported \d+ rows?/)).toBeVisible();
    expect(readLines(join(folder, 'out/data/train.jsonl')).map(({ id }) => id)).toEqual([
      'positions.jsonl:1',
      'positions.jsonl:2',
    ]);
    expect(readLines(join(folder, 'out/comparisons.jsonl'))).toHaveLength(1);
  });

  await test.step('the verdict goes stale when the cell changes', async () => {
    winnow(['review', 'positions.jsonl:3', '--reviewer', REVIEWER, '--flag', 'refusal']);
    await window.section('Compare').click();
    await page.getByRole('button', { name: /^acoustics · causes/ }).click();
    await expect(page.getByText('The cell has changed since')).toBeVisible();
  });
});
