import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { capture, linkedFiles } from '../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { expect, test, turn, turnFile } from './support/test.ts';

test('a dropped folder is imported, and what could not be read is listed and kept', async ({
  open,
  sample,
}) => {
  writeFiles(sample, {
    'experiments/cut.json': '{"schema_version": "ghostlight.responder_output.v0",\n "capture',
  });
  const { page, section, button, rows } = await open();
  await expect(page.getByText('Open a folder')).toBeVisible();
  const devtools = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', {
      type,
      x: 300,
      y: 300,
      data: { items: [], files: [sample], dragOperationsMask: 1 },
    });
  }
  await expect(page.getByRole('dialog')).toContainText('experiments/cut.json:2:');
  await button('Repair unreadable records').click();
  await expect(rows).toHaveText([/cut short/]);
  await expect(section('Captures')).toContainText('26');
});

test('a conflict is shown as a diff and resolved, after its folder was relocated', async ({
  desk,
  sample,
  folder,
}) => {
  const { page, press, button } = desk;
  await desk.openRecord(turn(1));
  await press('r');
  await expect(button('Write back 1')).toBeVisible();
  const moved = join(folder, 'moved');
  renameSync(sample, moved);
  const read = () => readFileSync(join(moved, turnFile(1)), 'utf8');
  writeFiles(moved, { [turnFile(1)]: read().replace('synthetic-', 'renamed-') });

  await desk.section('Sources').click();
  await expect(page.getByText('The folder is no longer there')).toBeVisible();
  await desk.answerDialog(moved);
  await button('Relocate…').click();
  await button('Resolve conflicts').click();
  await desk.rows.first().click();
  await expect(page.locator('.monaco-diff-editor')).toContainText('renamed-');
  await button("Take the file's version, add Winnow's review").click();
  await expect(desk.header).toContainText('RejectedChanged since');
  await desk.writeBack(1);
  await expect(desk.messages).toContainText('Wrote 1 record');
  expect(JSON.parse(read())).toMatchObject({
    review_status: 'rejected',
    isolation: { worker_model_family: expect.stringMatching(/^renamed-/) },
  });
});

test('screens, menus, stored places and workspaces lead where they say', async ({
  desk,
  folder,
}) => {
  await desk.step(
    'the export screen explains the lane rule, and opens what it leaves out',
    async () => {
      const { page, press, button } = desk;
      await press('Control+e');
      await page.getByRole('checkbox', { name: 'Include drafts' }).check();
      await expect(page.getByText('are not mixed unless you ask')).toBeVisible();
      await expect(button('Export…')).toBeDisabled();
      await button('Use packet_only').click();
      await page.getByText('It is in another lane').click();
      await button(turn(12)).click();
      await expect(desk.heading).toHaveText(turn(12));
      await press('Escape');
      await expect(button('Export 9 rows…')).toBeEnabled();
    },
  );

  await desk.step('the palette and the native menu run the same commands as the keys', async () => {
    await desk.openRecord(turn(1));
    await desk.press('Control+k');
    await desk.page.keyboard.type('flag author');
    await desk.press('Enter');
    await expect(desk.page.getByRole('checkbox', { name: 'Author only' })).toBeChecked();
    await desk.app.evaluate(({ Menu }) =>
      Menu.getApplicationMenu().getMenuItemById('undo').click(),
    );
    await expect(desk.page.getByRole('checkbox', { name: 'Author only' })).not.toBeChecked();
  });

  await desk.step(
    'the place that the first release stored is restored, and an unknown screen gives the queue',
    async () => {
      const { page, press, heading, rows } = desk;
      await rows.first().click();
      await expect(page.locator('.stepper')).toContainText('1 of');
      const first = await heading.innerText();
      await press('j');
      await expect(page.locator('.stepper')).toContainText('2 of');

      const [name, text] = await page.evaluate(() =>
        Object.entries(localStorage).find(([key]) => key.startsWith('navigation ')),
      );
      const { openQueue, ...place } = JSON.parse(text);
      const { visited, ...list } = openQueue;
      const released = { ...place, walk: { ...list, trail: visited } };
      const reopenAt = async (screen) => {
        const stored = JSON.stringify({ ...released, screen });
        await page.evaluate(([key, value]) => localStorage.setItem(key, value), [name, stored]);
        await page.reload();
      };

      await reopenAt(released.screen);
      await expect(page.locator('.stepper')).toContainText('2 of');
      await press('k');
      await expect(heading).toHaveText(first);

      await reopenAt({ name: 'health' });
      await expect(heading).toHaveText('Counselor health');
      await reopenAt({ name: 'of-a-removed-family' });
      await expect(rows.first()).toBeVisible();
    },
  );

  await desk.step(
    'workspaces are made, reopened from the recent list, and refused when they are something else',
    async () => {
      const { page, press, messages } = desk;
      await desk.answerDialog(join(folder, 'Second'));
      await press('Control+n');
      await expect(page.getByText('the workspace “Second”')).toBeVisible();

      await desk.answerDialog(
        join(
          writeFiles(folder, { 'notes.winnow': 'plain text that is no database at all' }),
          'notes.winnow',
        ),
      );
      await press('Control+o');
      await expect(messages).toContainText('not a Winnow workspace');

      await page.getByRole('button', { name: /^Default/ }).click();
      await expect(desk.section('Captures')).toContainText('26');
    },
  );
});

test('a zipped UTF-16 file with an odd name and a long integer reads alike in both front ends', async ({
  open,
  winnow,
  folder,
}) => {
  const text = JSON.stringify(
    capture('odd', {}, { '/state_update_candidates': [{ value: '漏洩 🦊', n: 1234 }] }),
  ).replaceAll('1234', '9007199254740993');
  const bytes = gzipSync(Buffer.from(`\uFEFF${text}\r\n\r\n`, 'utf16le'));
  const root = writeFiles(join(folder, 'déjà vu'), {
    ...linkedFiles(),
    'experiments/漏 洩.NDJSON.GZ': bytes,
  });
  const piped = ['-w', 'piped.winnow', '--root', root];
  winnow(['import', '-', ...piped], { input: bytes });
  expect(winnow(['show', 'odd', ...piped]).stdout).toMatch(/漏洩 🦊[\s\S]*9007199254740993/);

  const window = await open();
  await test.step('"winnow open" hands its folder to the window that is already open', async () => {
    await expect(window.page.getByText('Open a folder')).toBeVisible();
    expect(winnow(['open', root]).status).toBe(0);
    await expect(window.section('Captures')).toContainText('1');
  });
  await window.rows.first().click();
  await expect(window.page.getByRole('region', { name: 'Parsed output' })).toContainText(
    /漏洩 🦊[\s\S]*9007199254740993/,
  );
});
