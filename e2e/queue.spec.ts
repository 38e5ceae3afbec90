import { join } from 'node:path';
import { capture, jsonLines, linkedFiles } from '../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { expect, test, turn } from './support/test.ts';

test('the queue is searched, sorted and left', async ({ desk, folder }) => {
  await desk.step('the query bar completes, filters and explains a mistake', async () => {
    const { page, press, rows } = desk;
    await press('/', 's', 't', 'ArrowDown', 'Enter', 'r', 'e', 'j', 'ArrowDown', 'Enter');
    await expect(page.getByRole('combobox')).toHaveValue('status:rejected ');
    await expect(rows).toHaveText([new RegExp(turn(11))]);
    await press('Escape');
    await desk.search('staus:draft');
    await expect(page.getByRole('alert')).toContainText('Did you mean "status"?');
    await desk.search('zeppelin');
    await desk.button('Clear the search').click();
    await expect(page.getByText('26 records')).toBeVisible();
  });

  await desk.step('linked records open, and going back returns', async () => {
    await desk.openRecord(turn(1));
    await desk.press('g');
    await desk.page.getByRole('button', { name: `${turn(1)}.packet` }).click();
    await expect(desk.heading).toHaveText(`${turn(1)}.packet`);
    await expect(desk.page.locator('.parsed-item').last()).toBeVisible();
    await desk.press('Escape');
    await expect(desk.heading).toHaveText(turn(1));
  });

  await desk.step(
    'a search of answers takes a pattern, and marks its words in the record',
    async () => {
      const { page, press, rows } = desk;
      await desk.search('answer:/(suit/');
      await expect(page.getByRole('alert')).toContainText('missing closing )');
      await desk.search('answer:suitcase answer:/SUIT(case| case)/i id:turn-03');
      await expect(rows).toHaveText([new RegExp(turn(3))]);
      await expect(rows.locator('.sought').first()).toHaveText('suitcase');
      await press('Enter');
      await expect(desk.heading).toHaveText(turn(3));
      await expect(page.locator('.sought').first()).toHaveText('suitcase');
    },
  );

  await desk.step('keys act on the highlighted row, as unread, and are undone', async () => {
    const { page, press, rows, messages } = desk;
    const row = (number) => rows.filter({ hasText: turn(number) });
    await desk.section('Conversations').click();
    await expect(page.getByRole('columnheader', { name: 'Asked' })).toBeVisible();
    await expect(page.getByRole('columnheader', { name: 'Flags' })).toBeHidden();
    await desk.section('Captures').click();
    await desk.section('To audit').click();
    await expect(row(1)).toBeVisible();
    // The first two leave the list while the keys come, and the third has a leak match.
    await press('a', 'r', 'a');
    await expect(page.getByText(`${turn(3)} was not changed`)).toBeVisible();
    await desk.button('Dismiss').click();
    await expect(page.getByRole('row', { selected: true })).toContainText(turn(4));
    await desk.section('Captures').click();
    await expect(row(1)).toContainText(/Accepted.*Given in bulk/);
    await expect(row(2)).toContainText(/Rejected.*Given in bulk/);
    await press('1');
    await expect(row(1)).toContainText(/No verdict.*1 flag/);
    await press('l');
    await page.getByLabel('Failure label').fill('too long');
    await press('Enter');
    await expect(row(1)).toContainText('too long');
    await expect(page.getByRole('dialog')).toBeHidden();
    await press('Control+z', 'Control+z', 'Control+z', 'Control+z');
    await expect(messages).toContainText('Undid: Accepted');
    await expect(rows.filter({ hasText: 'Given in bulk' })).toHaveCount(0);
  });

  await desk.step('a value filters the list, and the export starts from that', async () => {
    const { page, press, rows } = desk;
    const search = page.getByRole('combobox', { name: 'Search' });
    await rows.nth(1).getByText('oda_brezina').click();
    await expect(search).toHaveValue('responder:oda_brezina');
    await expect(rows.first()).toContainText(turn(2));
    await press('f');
    await desk.button('Leave out: Status No verdict').press('Enter');
    await expect(search).toHaveValue('responder:oda_brezina -status:draft');
    await desk.section('Export').click();
    await expect(search).toHaveValue('responder:oda_brezina -status:draft');
    await desk.button('Clear it').click();
    await expect(search).toHaveValue('');
  });

  await desk.step('a search with a mistake keeps the focus, to be corrected', async () => {
    const search = desk.page.getByRole('combobox', { name: 'Search' });
    await search.fill('stauts:accepted');
    await expect(desk.page.getByRole('alert')).toContainText('Did you mean "status"?');
    await desk.press('Enter');
    await expect(search).toBeFocused();
    await search.clear();
    await desk.press('Enter');
  });

  await desk.step('a nested key becomes a column, and rows can be taller', async () => {
    const { page, press, rows } = desk;
    await desk.button('Choose columns').click();
    await page.getByRole('menuitem', { name: 'Any other key…' }).click();
    await page.getByLabel('Key', { exact: true }).fill('lore_access.mo');
    await desk.button('lore_access.mode').click();
    await press('Enter');
    await expect(rows.first()).toContainText('curated_excerpts_only');
    await expect(page.getByRole('dialog')).toBeHidden();
    await press('t');
    await expect(page.getByRole('grid')).toHaveAttribute('data-layout', 'tall');
    await press('t');
    await desk.button('Choose columns').click();
    await page.getByRole('menuitem', { name: 'Reset the columns' }).click();
    await expect(rows.first()).not.toContainText('curated_excerpts_only');
  });

  await desk.step('columns sort and can be chosen, and a walk follows the order', async () => {
    const { page, press, rows } = desk;
    await desk.button('Findings').click();
    await expect(rows.first()).toContainText(turn(21));
    await desk.button('Choose columns').click();
    await page.getByRole('menuitemcheckbox', { name: 'Lane', exact: true }).click();
    await press('Escape');
    await expect(rows.first()).toContainText('packet_only');
    await rows.first().click();
    await expect(desk.heading).toHaveText(turn(21));
    await press('j');
    await expect(desk.heading).toHaveText(turn(9));
    await press('Escape');
    await expect(page.getByRole('row', { selected: true })).toContainText(turn(9));

    const scores = `Capture ID;Score\n${turn(2)};10\n${turn(3)};4,5\nnobody;1\n`;
    await desk.answerDialog(join(writeFiles(folder, { 'scores.csv': scores }), 'scores.csv'));
    await desk.button('Choose columns').click();
    await page.getByRole('menuitem', { name: 'Attach columns…' }).click();
    await expect(page.getByRole('dialog')).toContainText('1 row without a record: "nobody"');
    await desk.button('Attach').click();
    await desk.button('Score').click();
    await expect(rows.first()).toContainText(new RegExp(`${turn(3)}.*4,5`));
    await rows.first().click();
    await expect(desk.heading).toHaveText(turn(3));
    await press('j');
    await expect(desk.heading).toHaveText(turn(2));
    await page.getByRole('tab', { name: 'Attached' }).click();
    await expect(page.locator('.facts')).toHaveText('Score10');
  });
});

test('a long list draws only what is in view, wherever it is scrolled to', async ({
  open,
  winnow,
  folder,
}) => {
  const id = (index) => `c${String(index).padStart(4, '0')}`;
  const template = JSON.stringify(capture('ID'));
  const rows = jsonLines(
    Array.from({ length: 2050 }, (_, index) => JSON.parse(template.replace('ID', id(index)))),
  );
  winnow([
    'import',
    writeFiles(join(folder, 'many'), { ...linkedFiles(), 'experiments/rows.jsonl': rows }),
  ]);
  const window = await open();
  const { page, press } = window;
  await expect(page.getByText('2,050 records')).toBeVisible();
  await expect(window.rows.first()).toContainText(id(0));
  await press('End');
  await expect(page.getByRole('row', { selected: true })).toContainText(id(2049));
  await expect(page.getByRole('row', { selected: true })).toBeInViewport({ ratio: 0.9 });
  expect(await window.rows.count()).toBeLessThan(60);

  const { height } = await window.rows.first().boundingBox();
  for (const index of [1495, 395]) {
    await page.getByRole('grid').evaluate((grid, top) => grid.scrollTo(0, top), index * height);
    for (const near of [index, index + 10])
      await expect(page.locator(`[aria-rowindex="${near + 2}"]`)).toContainText(id(near));
  }
  await page.getByText(id(399)).click();
  await expect(window.heading).toHaveText(id(399));
  await press('j');
  await expect(window.header).toContainText(new RegExp(`${id(400)}.*401 of 2,050`));
});
