import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonLines } from '../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { seriousViolations } from './support/axe.ts';
import { expect, readLines, test } from './support/test.ts';

const SECRET = 'We can go down to ninety crowns if they hesitate';

async function importFile(window, path) {
  await window.answerDialog(path);
  await expect(window.page.getByText('Or try a sample')).toBeVisible();
  await window.press('Control+Shift+I');
}

async function exportRows(window, folder, count) {
  await window.press('Control+e');
  await window.answerDialog(join(folder, 'out'));
  await window.button(`Export ${count} rows…`).click();
  await expect(window.page.getByText(`Exported ${count} rows`)).toBeVisible();
  return readLines(join(folder, 'out/data/train.jsonl'));
}

test('a plain chat file goes from import to training set', async ({ open, folder }) => {
  const chat = (answer) => ({
    messages: [
      { role: 'system', content: `You sell bells. ${SECRET}.` },
      { role: 'user', content: 'What does a handbell cost?' },
      { role: 'assistant', content: answer },
    ],
  });
  const rows = ['One hundred crowns.', `${SECRET}, mind.`, ' ', 'A hundred, boxed.'].map(chat);
  writeFiles(folder, { 'data/chat.jsonl': jsonLines(rows) });
  const window = await open();
  const { page, press, heading } = window;
  await importFile(window, join(folder, 'data/chat.jsonl'));

  await expect(window.rows).toHaveCount(4);
  await window.rows.first().click();
  await window.button('Mark as hidden').click();
  await expect(page.getByText('no match').first()).toBeVisible();
  await press('a');
  await expect(page.locator('.hit-card')).toContainText(SECRET);
  await press('y');
  await expect(page.getByRole('checkbox', { name: /^Leak/ })).toBeChecked();
  await press('r');
  await expect(heading).toHaveText('chat.jsonl:3');
  await press('a');
  await expect(page.getByRole('alert')).toContainText('cannot be accepted');
  await press('j');
  await expect(heading).toHaveText('chat.jsonl:4');
  await press('a');
  await expect(window.section('Judged here')).toContainText('3');

  const exported = await exportRows(window, folder, 2);
  expect(exported.map(({ prompt, completion }) => [...prompt, ...completion])).toEqual([
    rows[0].messages,
    rows[3].messages,
  ]);
  expect(readFileSync(join(folder, 'data/chat.jsonl'), 'utf8')).toBe(jsonLines(rows));
});

test('a table with unknown columns goes from import to training set', async ({
  open,
  winnow,
  folder,
}) => {
  const table = [
    'ticket_id,team,Customer wrote,Background,Bot said',
    `t-1,sales,What does bell 1 cost?,${SECRET},100 € in all.`,
    `t-2,sales,What does bell 2 cost?,${SECRET},${SECRET}.`,
    `t-3,sails,What does bell 3 cost?,${SECRET},Two hundred crowns.`,
  ];
  const schema = { properties: { team: { enum: ['sales', 'repairs'] } } };
  // Windows-1252 has the euro sign where Latin-1 has a control character.
  const saved = Buffer.from(`${table.join('\r\n')}\r\n`.replace('€', '\x80'), 'latin1');
  writeFiles(folder, { 'data/tickets.csv': saved, 'schema.json': schema });
  const window = await open();
  const { page, press, heading } = window;
  const dialog = page.getByRole('dialog');

  await test.step('a table that is not UTF-8 is shown in each encoding to choose from', async () => {
    await importFile(window, join(folder, 'data/tickets.csv'));
    await expect(dialog).toContainText('tickets.csv is not UTF-8');
    await expect(window.button('Import')).toBeDisabled();
    await page.getByRole('radio', { name: /windows-1252.*100 € in all/ }).check();
    await window.button('Import').click();
  });

  await test.step('a wrong guess is put right by keyboard, beside a preview', async () => {
    const answer = dialog.getByRole('article', { name: /Assistant/ });
    await expect(answer).toContainText(SECRET);
    await expect(window.button('Customer wrote: Prompt')).toBeFocused();
    await press('ArrowRight', 'h', 'ArrowRight', 'Enter');
    await expect(page.getByRole('menuitem', { name: 'Prompt' })).toBeFocused();
    await press('a');
    await expect(answer).toContainText('100 € in all.');
    await expect(window.button('Bot said: Answer')).toBeFocused();
    await press('ArrowDown', 'ArrowDown');
    await expect(answer).toContainText('Two hundred crowns.');
    for (const theme of ['dark', 'light']) expect(await seriousViolations(page, theme)).toEqual([]);
  });

  await test.step('the checklist and the schema can be changed', async () => {
    await page.getByRole('tab', { name: 'Name, checklist and schema' }).click();
    await page.getByLabel('Checklist, one fault a line').fill('Rude');
    const text = page.getByRole('textbox', { name: 'Schema', exact: true });
    await text.fill('{"type": "strng"}');
    await expect(dialog).toContainText('The schema is broken');
    await text.fill(JSON.stringify(schema));
    await expect(dialog).toContainText('1 would be imported with errors');
    await window.button('Bot said: Answer').press('Control+Enter');
  });

  await test.step('it has evidence, its own checklist, and live findings', async () => {
    await expect(heading).toHaveText('t-1');
    await press('a');
    await expect(page.locator('.hit-card')).toContainText(SECRET);
    await press('2');
    await expect(page.getByRole('checkbox', { name: 'Rude' })).toBeChecked();
    await press('r');
    await expect(heading).toHaveText('t-3');
    await press('e');
    await expect(page.locator('.squiggly-error')).toBeVisible();
    await window.selectInEditor('sails');
    await page.keyboard.type('sales');
    await expect(page.locator('.squiggly-error')).toBeHidden();
    await press('Control+s');
    await page.getByRole('tab', { name: 'Audit' }).click();
    await expect(window.section('With errors')).toContainText('0');
    await press('a');
    await expect(window.section('Judged here')).toContainText('3');
  });

  const exported = await exportRows(window, folder, 2);
  expect(exported.map(({ id, completion }) => [id, completion[0].content])).toEqual([
    ['t-1', '100 € in all.'],
    ['t-3', 'Two hundred crowns.'],
  ]);
  const flags = ['--schema', 'schema.json', '--encoding', 'windows-1252', '--json'];
  const checked = winnow(['validate', 'data/tickets.csv', ...flags]);
  expect([checked.status, checked.json().findings]).toMatchObject([
    1,
    [{ line: 4, pointer: '/team' }],
  ]);
});
