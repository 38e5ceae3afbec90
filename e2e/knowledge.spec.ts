import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from './support/test.ts';

const PROCEDURE = 'kb/procedures/check-that-a-mould-is-dry.md';
const TUNING = 'kb/notes/tuning-only-goes-one-way.md';
const read = (root, path) => readFileSync(join(root, path), 'utf8');
const change = (root, path, from, to) =>
  writeFileSync(join(root, path), read(root, path).replace(from, to));

/** Drags the mouse across words, as a reviewer would. */
async function dragOver(page, words) {
  const { left, right, y } = await page.locator('.quoted-note').evaluate((note, wanted) => {
    const node = [...note.querySelectorAll('span')].find((span) =>
      span.textContent.includes(wanted),
    ).firstChild;
    const range = document.createRange();
    range.setStart(node, node.data.indexOf(wanted));
    range.setEnd(node, node.data.indexOf(wanted) + wanted.length);
    const box = range.getBoundingClientRect();
    return { left: box.left, right: box.right, y: box.top + box.height / 2 };
  }, words);
  await page.mouse.move(left + 1, y);
  await page.mouse.down();
  await page.mouse.move(right - 1, y, { steps: 3 });
  await page.mouse.up();
}

test('frontmatter is repaired from a live finding, a review is written by selecting text, and a revision is outdated, abandoned, reopened and published', async ({
  desk,
  sample,
}) => {
  const { page, press, button } = desk;
  const findings = page.getByRole('region', { name: 'Findings' });
  const before = read(sample, PROCEDURE);
  await desk.section('Knowledge base').click();
  await page.getByRole('button', { name: /^Check that a mould/ }).click();
  await button('Change to "high"').click();
  await expect(findings).toContainText('No findings');
  await page.getByRole('button', { name: /^Save/ }).click();
  await desk.writeBack(1);
  await expect.poll(() => read(sample, PROCEDURE)).toBe(before.replace('hihg', 'high'));

  // The schema is edited in another program, with the editor still open.
  change(sample, 'kb/types/procedure.schema.yaml', 'minimum: 1', 'minimum: 3');
  await expect(findings).toContainText('The value of crew must be 3 or more.');

  await desk.section('Knowledge base').click();
  const tuning = page.getByRole('row', { name: /Tuning only/ });
  await tuning.getByRole('button', { name: 'Padding: not reviewed' }).click();
  await expect(page.getByRole('dialog').getByLabel('Padding')).toBeChecked();
  await button('Request').click();
  // The panes may still be finding their size under the mouse.
  await expect(async () => {
    await page.evaluate(() => getSelection().empty());
    await dragOver(page, 'Utilise small cuts');
    expect(await page.evaluate(() => String(getSelection()))).toBe('Utilise small cuts');
  }).toPass();
  await press('t');
  await expect(page.getByLabel('Reason')).toBeFocused();
  await page.keyboard.type('"Make" is enough: no');
  await page.getByRole('radio', { name: 'Pass' }).check();
  await button('Hand in').click();
  await expect(page.getByText('A pass can have only info findings')).toBeVisible();
  await page.getByRole('radio', { name: 'Warn' }).check();
  await button('Hand in').click();
  await button('Read the result').click();
  await expect(page.locator('.quote')).toHaveText('Utilise small cuts');
  await expect(page.getByRole('region', { name: 'Review findings' })).toContainText(
    /"Make" is enough: no.*A person/s,
  );

  await desk.section('Knowledge base').click();
  await page.getByRole('tab', { name: 'Runs' }).click();
  await page.getByRole('button', { name: /To approve/ }).click();
  await expect(page.locator('.line-insert').first()).toBeVisible();
  await expect(page.getByText('2 other files have changed')).toBeVisible();
  await expect(button('Publish')).toBeDisabled();
  const original = read(sample, TUNING);
  change(sample, TUNING, 'by removal', 'by cutting');
  await button('Back (Esc)').click();
  await page.getByRole('button', { name: /The note has changed.*Outdated/ }).click();
  await button('Abandon…').click();
  await expect(button('Publish')).toHaveCount(0);
  await page.getByLabel('Reason').fill('Edited by hand');
  await button('Abandon').click();
  await expect(page.getByText('Abandoned by reviewer-a: Edited by hand')).toBeVisible();
  writeFileSync(join(sample, TUNING), original);
  await button('Reopen the run').click();
  await expect(page.getByText('To approve')).toBeVisible();

  await page.getByRole('tab', { name: /^Plain wording (?!:)/ }).click();
  await button('Reopen…').click();
  await button('Reopen').click();
  await expect(button('Hand in')).toBeVisible();
  await page.getByRole('tab', { name: 'Plan Accepted' }).click();
  await page.getByLabel('Purpose').fill('Plain: no more');
  await press('Control+j');
  await expect(desk.editor).toContainText('purpose: "Plain: no more"');
  await desk.selectInEditor('stop: null');
  await press('End');
  await page.keyboard.insertText(' # Go on');
  await expect(desk.editor).toContainText('# Go on');
  await press('Control+j');
  await page.getByLabel('Scope').fill('The end');
  await page.getByRole('button', { name: /^YAML/ }).click();
  await expect(desk.editor).toContainText('scope: The end');
  await expect(desk.editor).toContainText('stop: null # Go on');
  await page.getByRole('tab', { name: /^Plain wording (?!:)/ }).click();
  await button('Hand in').click();
  await page.getByLabel('I have read these changes').check();
  await button('Publish').click();
  await expect(page.getByText('Approved and published by reviewer-a')).toBeVisible();
  expect(read(sample, TUNING)).toContain('Make small cuts');
  await desk.section('Knowledge base').click();
  await expect(tuning.getByRole('button', { name: /Padding: warn, stale/ })).toBeVisible();

  await test.step('a new file is completed and explained from its type, and its preview is inert', async () => {
    await desk.section('Knowledge base').click();
    await button('New from type…').click();
    await page.getByLabel('Type', { exact: true }).selectOption('types/procedure.md');
    await page.getByLabel('File').fill('kb/procedures/skim');
    await button('Create').click();
    await desk.selectInEditor('hazard: ""');
    await press('End', 'Control+Space');
    await expect(page.locator('.suggest-widget .monaco-list-row')).toHaveText([
      /low/,
      /medium/,
      /high/,
    ]);
    await press('ArrowDown', 'Enter');
    await expect(desk.editor).toContainText('hazard: medium');
    await desk.editor.getByText('hazard').hover();
    await expect(page.locator('.monaco-hover:visible')).toContainText(
      'The worst that a slip can do',
    );

    await press('Control+End');
    await page.keyboard.insertText(
      '\n**Bold** <img src=x onerror=alert(1)> ![far](https://example.org/a.png) [go](javascript:alert(1))',
    );
    const preview = page.getByRole('region', { name: 'Preview' });
    await expect(preview.locator('strong')).toHaveText('Bold');
    await expect(preview).toContainText('<img src=x onerror=alert(1)>');
    await expect(preview.locator('img, a, script')).toHaveCount(0);
  });
});

test('a script requests, is refused, retries, and publishes', ({ winnow, sample }) => {
  const kb = (args, input) =>
    winnow(['kb', ...args, '--json'], { cwd: join(sample, 'kb/notes'), input });
  const { id, steps } = kb(['request', 'tuning-only-goes-one-way.md', 'prose']).json();
  const { output } = steps[0];
  const refused = kb(['submit', id]);
  expect([refused.status, refused.json()]).toMatchObject([
    1,
    {
      accepted: false,
      attemptsLeft: 2,
      findings: [{ path: output, pointer: '/frontmatter/outcome', rule: 'schema' }],
    },
  ]);
  change(sample, output, 'outcome: ""', 'outcome: pass');
  const { stored } = kb(['submit', id, '--model', 'some-model']).json();
  expect(kb(['result', stored]).json()).toMatchObject({ outcome: 'pass', freshness: 'fresh' });
  expect(winnow(['validate', '-', '--root', sample], { input: read(sample, stored) }).status).toBe(
    0,
  );

  const run = kb(['revise', TUNING]).json().id;
  expect(kb(['abandon', run, '--reason', 'Not now']).json().state).toBe('abandoned');
  expect(kb(['reopen', run]).json().state).toBe('ready');
  expect(kb(['publish', run])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('needs your approval'),
  });
  expect(kb(['publish', run, '--approve', kb(['diff', run]).json().key]).json()).toMatchObject({
    note: TUNING,
    written: true,
  });
  expect(kb(['result', stored]).json().freshness).toBe('stale');
});
