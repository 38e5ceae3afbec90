import { seriousViolations } from './support/axe.ts';
import { expect, test } from './support/test.ts';

test('a newcomer is led through a sample by keyboard, and finds help there', async ({
  open,
  folder,
}) => {
  const { page, press, rows, heading, section, button, answerDialog } = await open();
  const nextStep = page.getByRole('region', { name: 'What to do next' });
  const dialog = page.getByRole('dialog');
  const expectAccessible = async () => {
    for (const colorScheme of ['light', 'dark'])
      expect(await seriousViolations(page, colorScheme)).toEqual([]);
  };

  await test.step('the first screen', async () => {
    const sample = page.getByRole('button', { name: 'Review chat and agent data' });
    await expect(sample).toBeVisible();
    await expectAccessible();
    await expect(async () => {
      await press('Tab');
      await expect(sample).toBeFocused({ timeout: 50 });
    }).toPass({ intervals: [0] });
    await press('Enter');
    await expect(rows).toHaveCount(9);
    await expect(nextStep).toContainText('click a row');
    await expect(section('Export')).toBeVisible();
    for (const name of ['Captures', 'Keys and trust', 'Other records'])
      await expect(section(name)).toHaveCount(0);
  });

  await test.step('a term explains itself', async () => {
    // Another test's window may take the display's focus, and the tip then waits for the pointer to come back.
    await expect(async () => {
      await heading.hover();
      await section('To audit').hover();
      // The window may move the focus by itself while the pointer rests, as when a list has loaded.
      await section('Export').focus();
      await page.getByRole('grid').focus();
      await expect(page.getByRole('tooltip')).toContainText('nobody has yet given a verdict', {
        timeout: 3000,
      });
    }).toPass({ timeout: 15_000 });
    await expect(section('To audit')).toHaveAccessibleDescription(/nobody has yet/);
    await press('Enter');
    await expect(page.getByRole('tooltip')).toHaveCount(0);
  });

  await test.step('the keys and words are those of the screen', async () => {
    await expect(nextStep).toContainText('accepts');
    await press('?');
    await expect(dialog).toContainText('Flag: Incorrect');
    await expect(dialog).not.toContainText(/Toggle flag|positions agree|Select every match/);
    await press('ArrowRight');
    // The tabs move the focus a moment after the key.
    await expect(dialog.getByRole('tab').nth(1)).toBeFocused();
    await press('Enter');
    await expect(dialog).toContainText('Failure label');
    await expect(dialog).not.toContainText('Rung');
    await press('Escape');
  });

  await test.step('the manual opens at the page about the screen', async () => {
    await press('F1');
    const title = dialog.getByRole('article').getByRole('heading').first();
    await expect(title).toHaveText('Reading conversations');
    await dialog.getByRole('searchbox').fill('idiosyncratic domain board lens angle');
    await press('Enter');
    await expect(title).toHaveText('Terms');
    await dialog.getByRole('link', { name: 'One claim' }).click();
    await expect(title).toHaveText('Positions');
    const picture = dialog.getByRole('article').getByRole('img').first();
    await expect.poll(() => picture.evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
    await expectAccessible();
    await press('Escape');
    await expect(dialog).toHaveCount(0);
  });

  await test.step('the line leads on to an export', async () => {
    for (const [index, key] of ['a', 'a', 'r'].entries()) {
      await press(key);
      await expect(heading).toContainText(`.jsonl:${index + 2}`);
    }
    await expect(nextStep).toContainText('to export');
    await press('Control+e');
    await answerDialog(`${folder}/set`);
    await button('Export 2 rows…').click();
    await expect(nextStep).toContainText('That is the whole job');
  });

  await test.step('what only scenes need is not offered', async () => {
    await page.getByLabel('Shares').selectOption({ index: 1 });
    await expect(page.getByLabel('Stratify by')).toBeVisible();
    await expect(page.getByLabel('Keep each scene')).toHaveCount(0);
    await section('Hidden text').click();
    await expect(page.getByRole('heading', { name: 'System prompts' })).toBeVisible();
    await expect(button('Choose the lore folder…')).toHaveCount(0);
  });

  await test.step('another sample has other sections', async () => {
    await button('Other samples…').click();
    await page.getByRole('button', { name: 'Sign a counselor' }).click();
    await page.getByText('The Sounding Line', { exact: true }).click();
    await expect(nextStep).toContainText('Review and sign');
    await expect(section('Keys and trust')).toBeVisible();
    await expect(section('Export')).toHaveCount(0);
  });

  await test.step('the line of a revision does not ask for what only a review has', async () => {
    await button('Other samples…').click();
    await page.getByRole('button', { name: 'Review a note' }).click();
    await expect(nextStep).toContainText('Runs to publish');
    await button('Start work on Keep the failed castings').click();
    await dialog.getByRole('radio', { name: 'Revision' }).check();
    await dialog.getByRole('button', { name: 'Start' }).click();
    await expect(nextStep).toContainText('Each tab is one step');
  });
});
