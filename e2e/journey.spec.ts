import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { seriousViolations } from './support/axe.ts';
import { PROJECT } from './support/launch.ts';
import { expect, REVIEWER, readLines, test, turn, turnFile } from './support/test.ts';

const bundled = (path) => readFileSync(join(PROJECT, 'resources/sample', path), 'utf8');

test('the sample is audited by keyboard, repaired, found again after a restart, and exported', async ({
  open,
  home,
  folder,
}) => {
  let window = await open([], { isFirstRun: true });

  await test.step('first run', async () => {
    await window.page.getByRole('button', { name: 'Open the whole sample' }).click();
    await window.page.getByRole('textbox', { name: 'Your name' }).fill(REVIEWER);
    await window.press('Enter');
    await expect(window.section('To audit')).toContainText('26');
    await window.section('To audit').click();
    await expect(window.rows.nth(3)).toContainText('Came with the file');
  });

  await test.step('audit', async () => {
    const { page, press, heading } = window;
    for (const [key, next] of [
      ['Enter', 1],
      ['a', 2],
      ['d', 3],
    ]) {
      await press(key);
      await expect(heading).toHaveText(turn(next));
    }
    await expect(window.messages).toContainText(`${turn(2)}. Exports only as a draft, because`);
    await expect(page.getByRole('region', { name: 'Prompt' })).toContainText('Source constraints:');
    await press('1', 'a');
    await expect(page.getByRole('alert')).toContainText('"Private state" is set');
    await press('n');
    await page.keyboard.type("Quotes another's secret.");
    await press('Enter', 'l');
    await page.keyboard.type('private_leak');
    await press('Enter', 'r');
    await expect(heading).toHaveText(turn(4));
    await press('j');
    await expect(window.header).toContainText('5 of 26');
    await press('a');
    await expect(page.getByRole('alert')).toContainText('Did you mean "failure_labels"?');
  });

  await test.step('repair in the editor', async () => {
    const { page, press } = window;
    const findings = page.getByRole('region', { name: 'Findings' });
    await press('e');
    await window.selectInEditor('lables');
    await expect(page.locator('.squiggly-error')).toHaveCount(1);
    await page.keyboard.type('labels');
    await expect(findings).toContainText('No findings');
    await press('Control+s');
    await expect(window.messages).toContainText('Edited the source');
    await page.getByRole('tab', { name: 'Audit' }).click();
    await press('a');
    await expect(window.heading).toHaveText(turn(6));
  });

  await test.step("the verdict's message does not cover the box of Ctrl+F", async () => {
    await window.press('Control+f');
    const bar = await window.page.locator('.find-bar').boundingBox();
    const messages = await window.page.locator('.toasts').boundingBox();
    expect(messages.y).toBeGreaterThanOrEqual(bar.y + bar.height);
    await window.press('Escape');
  });

  await test.step('restart', async () => {
    await window.app.close();
    window = await open();
    await expect(window.heading).toHaveText(turn(6));
    await expect(window.section('Judged here')).toContainText('4');
    await window.press('Control+z');
    await expect(window.header).toContainText(`${turn(5)}No verdict`);
    await window.press('Control+Shift+z');
    await expect(window.header).toContainText('AcceptedGoldAudited here');
    await window.press('h');
    await expect(
      window.page.getByRole('list', { name: 'Revisions' }).getByRole('listitem'),
    ).toHaveText([/Redid/, /Undid/, /Accepted/, /Edited the source/, /Imported/]);
    await expect(window.page.locator('.monaco-diff-editor .line-insert').first()).toBeVisible();
    await window.press('u', 'k', 'k');
    await expect(window.header).toContainText(`${turn(3)}Rejected`);
    await expect(window.page.getByRole('checkbox', { name: 'Private state' })).toBeChecked();
    await expect(window.page.getByRole('list', { name: 'Notes' })).toContainText(
      `Quotes another's secret.${REVIEWER} · `,
    );
    await expect(window.page.getByRole('list', { name: 'Failure labels' })).toHaveText(
      'private_leak',
    );
  });

  await test.step('write back', async () => {
    const { page, press, messages } = window;
    const inFile = () => readFileSync(join(home, 'Sample', turnFile(1)), 'utf8');
    await press('Control+Shift+s');
    await expect(page.getByRole('option').first()).toContainText('AcceptedGold');
    await press('ArrowDown', 'ArrowDown');
    await expect(page.locator('.monaco-diff-editor')).toContainText('private_leak');
    for (const theme of ['dark', 'light']) expect(await seriousViolations(page, theme)).toEqual([]);
    expect(inFile()).toBe(bundled(turnFile(1)));
    await press('Control+Enter');
    await window.button('Undo write-back').click();
    await expect(messages).toContainText('Restored 4 files.');
    expect(inFile()).toBe(bundled(turnFile(1)));

    await window.writeBack(4);
    await expect(messages).toContainText('Wrote 4 records to 4 files.');
    const before = bundled(turnFile(1)).split('\n');
    const changed = inFile()
      .split('\n')
      .filter((line, index) => line !== before[index]);
    expect(changed.map((line) => line.trim())).toEqual([
      '"review_status": "accepted",',
      `"reviewer": "${REVIEWER}",`,
      '"accepted_for_training": true,',
    ]);
  });

  await test.step('export', async () => {
    const destination = join(folder, 'training-set');
    await window.press('Control+e');
    await expect(window.page.locator('summary', { hasText: 'It is rejected' })).toContainText('2');
    await window.answerDialog(destination);
    await window.button('Export 9 rows…').click();
    await expect(window.page.getByText('Exported 9 rows')).toBeVisible();

    const expected = [1, 4, 5, 6, 8, 10, 15, 19, 23].map((number) => {
      const capture = JSON.parse(bundled(turnFile(number)));
      const prompt = [
        { role: 'user', content: JSON.parse(bundled(capture.packet_ref)).packet_prompt_text },
      ];
      return {
        id: turn(number),
        tier: 'gold',
        prompt,
        completion: [{ role: 'assistant', content: capture.raw_output }],
      };
    });
    expect(readLines(join(destination, 'data/train.jsonl'))).toMatchObject(expected);
    expect(readLines(join(destination, 'excluded.jsonl'))).toHaveLength(17);
  });
});
