import { seriousViolations } from './support/axe.ts';
import { expect, test, turn } from './support/test.ts';

test('no screen has a serious accessibility violation, in either theme', async ({ desk }) => {
  test.slow();
  const { page, press } = desk;
  const violations = [];
  const check = async (screen, ready) => {
    await expect(ready).toBeVisible();
    for (const colorScheme of ['dark', 'light']) {
      const found = await seriousViolations(page, colorScheme);
      violations.push(...found.map((each) => `${screen}, ${colorScheme}: ${each}`));
    }
  };
  await check('queue', desk.rows.first());
  await desk.openRecord(turn(9));
  await press('2', 'a');
  await check('audit', page.getByRole('alert'));
  await press('h');
  await check('history', page.locator('.line-insert').first());
  await press('g');
  await check('links', page.getByText('This record refers to'));
  await press('e');
  await check('source', page.getByText('differs from the raw output'));
  await press('Control+e');
  await check('export', page.getByText('The first rows'));
  await page.getByRole('tab', { name: 'Past exports' }).click();
  await check('past exports', page.getByText('Nothing has been exported yet'));
  await desk.section('Sources').click();
  await check('sources', desk.button('Import again'));
  await desk.section('Hidden text').click();
  await check('hidden text', desk.button('Mark text as hidden…'));
  await desk.section('Coverage').click();
  await check('coverage', page.getByText('fixtures accepted'));
  await desk.section('Captures').click();
  await desk.openRecord(turn(18));
  await page.getByRole('tab', { name: 'Research' }).click();
  await check('research', page.locator('.cited-line').first());
  await desk.openRecord('the-crossing.turn-01');
  await page.getByRole('tab', { name: 'Evidence' }).click();
  await check('evidence', page.locator('.evidence-pair').first());
  await press('b');
  await check('scene', page.getByText('Training readiness'));
  await desk.section('Health').click();
  await check('health', page.getByText('Not measurable'));
  await page.getByText('The Sounding Line').click();
  await check('counselor', page.getByText('Hash matches').first());
  await desk.button('Review and sign').click();
  await desk.button('Leave the manifest as it is').click();
  await check('signing', page.getByText('Confirm what only you can judge'));
  await desk.section('Keys and trust').click();
  await check('keys', desk.button('Create a key…'));
  await desk.section('Counselors').click();
  await desk.button('New counselor…').click();
  await check('new counselor', page.getByLabel('Lens'));
  await desk.section('Knowledge base').click();
  await check('knowledge base', page.getByRole('table'));
  await page.getByRole('button', { name: /Overclaim: fail/ }).click();
  await check('review', page.getByText('Provenance'));
  await desk.button('Review again…').click();
  await check('request', page.getByLabel('Title holds'));
  await desk.button('Request').click();
  await desk.button('On the whole note').click();
  await check('writing a review', page.getByLabel('Reason'));
  await desk.section('Conversations').click();
  await desk.rows.first().click();
  await check('conversation', desk.button('Mark as hidden'));
  await press('t');
  await check('two answers', page.getByText('Left is better'));
  await press('Escape');
  await expect(desk.rows.first()).toBeVisible();
  await press('x');
  await check('selection', page.getByText('1 selected'));
  await desk.section('Overview').click();
  await check('overview', page.getByText('Commonest findings'));
  await desk.section('Quality').click();
  await check('quality', page.getByText('That means reading'));
  await desk.section('Team').click();
  await check('team', page.getByText('No record has a verdict from two'));
  await desk.section('Positions').click();
  await desk.rows.nth(1).click();
  await check('position', page.getByText('Integrity flags'));
  await desk.section('Compare').click();
  await check('positions', page.getByText('Models by domain'));
  await page.getByRole('button', { name: /^acoustics · causes/ }).click();
  await check('board', page.getByText('These read alike'));
  await press('Control+k');
  await check('palette', page.getByRole('dialog'));
  await press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await press('?');
  await check('help', page.getByRole('dialog'));
  expect(violations).toEqual([]);
});

test('the first screen has no serious violation, and leads to the sample by keyboard', async ({
  open,
}) => {
  const { page, press, rows } = await open();
  const sample = page.getByRole('button', { name: 'Try the sample' });
  await expect(sample).toBeVisible();
  expect(await seriousViolations(page, 'light')).toEqual([]);
  await page.emulateMedia({ colorScheme: 'dark', reducedMotion: 'reduce' });
  expect(await seriousViolations(page, 'dark')).toEqual([]);
  await expect(async () => {
    await press('Tab');
    await expect(sample).toBeFocused({ timeout: 50 });
  }).toPass({ intervals: [0] });
  await press('Enter');
  await expect(rows.first()).toBeVisible();

  const header = page.getByRole('columnheader', { name: 'Responder' });
  const { width } = await header.boundingBox();
  await header.getByRole('button').press('Shift+ArrowRight');
  await expect.poll(async () => (await header.boundingBox()).width).toBe(width + 24);
});
