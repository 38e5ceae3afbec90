import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { jsonLines } from '../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { seriousViolations } from './support/axe.ts';
import { expect, REVIEWER, test } from './support/test.ts';

const ANSWER = '👩‍👩‍👧 The **cafe\u0301** shuts\r\nat nine. שלום עולם';
const CALL = { name: 'hours', arguments: '{"town":"Troms\\u00f8"}' };
const ROWS = [
  { id: 'a', prompt: 'Where is my parcel?', chosen: 'Look it up yourself.', rejected: 'Lost.' },
  { id: 'b', prompt: 'Is it open?', chosen: 'Until nine.', rejected: 'No idea.' },
  {
    id: 'c',
    prompt: [
      { role: 'user', content: 'When does it shut?' },
      { role: 'assistant', tool_calls: [{ id: '1', type: 'function', function: CALL }] },
      { role: 'tool', tool_call_id: '1', content: 'At eight' },
    ],
    chosen: [{ role: 'assistant', content: ANSWER }],
    rejected: [{ role: 'assistant', content: 'Never.' }],
  },
];
const QUESTIONS = [
  ['Quality', 'rating'],
  ['Faults', 'several-choices', 'long\nwrong'],
  ['Better', 'ranking'],
  ['Why', 'text'],
  ['Errors', 'span', 'false\nrude'],
];

async function expectAccessible(page) {
  for (const theme of ['dark', 'light']) expect(await seriousViolations(page, theme)).toEqual([]);
}

async function buildRubric({ page, button }) {
  await button('New rubric…').click();
  await page.getByLabel('Name', { exact: true }).fill('Support');
  for (const [at, [label, type, options]] of QUESTIONS.entries()) {
    if (at > 0) await button('Add a question').click();
    const fields = page.locator('.question-fields').nth(at);
    await fields.getByLabel('Label', { exact: true }).fill(label);
    await fields.getByLabel('Type').selectOption(type);
    if (options) await fields.getByLabel('one on each line').fill(options);
  }
  await page.getByLabel('Required').first().check();
  await page.getByLabel('Guidelines').fill('Be **fair**. [More](more.html) ![Chart](chart.png)');
  await expect(page.getByText('It finds 3 records.')).toBeVisible();
  await expect(page.getByRole('region', { name: 'Preview' }).getByRole('group')).toHaveCount(5);
  await expectAccessible(page);
  await button('Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

/** Presses keys within one task, so that all of them fall before any write has finished. */
function pressAtOnce(page, keys) {
  return page.evaluate((all) => {
    for (const key of all) {
      const press = new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true });
      document.activeElement.dispatchEvent(press);
    }
  }, keys);
}

test('a rubric is built, answered by keyboard with spans, ruled on and edited', async ({
  open,
  folder,
  winnow,
}) => {
  writeFiles(folder, { 'data/rows.jsonl': jsonLines(ROWS) });
  winnow(['import', 'data']);
  const window = await open();
  const { page, press, heading, button } = window;
  const question = (name) => page.getByRole('group', { name: new RegExp(`^${name}`) });
  const shown = (id) => winnow(['show', id, '--json']).json();
  const resolved = (id) =>
    Object.fromEntries(shown(id).answers.map((each) => [each.question, each.resolved]));
  await window.rows.first().click();
  await buildRubric(window);

  await press("'", 'a');
  await expect(question('Quality')).toContainText('Answer this before you accept.');
  await expect(question('Quality')).toBeFocused();
  // A digit that picks nothing, and one beyond the last question, reach no flag.
  await press('9', '2', '1', '2', '1', 'Enter', '0');
  await page.keyboard.type('Too curt');
  await press('Escape', 'b', 'Enter', '1');
  // The 4 falls before the next record shows. It is dropped, and the keys after it keep their places.
  await pressAtOnce(page, ['r', 'b', '4', 'ArrowDown']);
  await expect(heading).toHaveText('b');
  await expect(question('Better')).toBeFocused();
  expect(resolved('a')).toEqual({
    quality: 2,
    faults: ['wrong'],
    better: [['chosen', 'rejected']],
    why: 'Too curt',
    errors: null,
  });
  expect(shown('a').review).toMatchObject({ status: 'rejected', flags: [] });
  const guidelines = page.getByRole('region', { name: 'Guidelines' });
  await expect(guidelines.locator('strong')).toHaveText('fair');
  await expect(guidelines.locator('a, img')).toHaveCount(0);

  await press('2');
  await page.keyboard.type('Left unsaved');
  await press('Escape', 'j');
  await expect(heading).toHaveText('c');
  await press(
    'b',
    '3',
    '0',
    '1',
    'Enter',
    'ArrowRight',
    'Shift+ArrowRight',
    'Shift+ArrowRight',
    '1',
    'n',
  );
  await page.keyboard.type('Which?');
  await press('Enter', 'ArrowLeft', '/');
  await page.keyboard.type('שלום');
  await press('Enter', 'Shift+ArrowRight', '1', '2');
  const selectByMouse = async (words) => {
    const box = await page.locator('.conversation').getByText(words).boundingBox();
    await page.mouse.move(box.x + 1, box.y + box.height / 2);
    await page.mouse.down();
    await page.mouse.move(box.x + box.width - 1, box.y + box.height / 2, { steps: 2 });
    await page.mouse.up();
  };
  await selectByMouse('"Tromsø"');
  await question('Errors').getByRole('button', { name: 'false', exact: true }).click();
  await selectByMouse('cafe\u0301');
  await press('b', '2');
  await expect(page.locator('.span-overlap')).toHaveText('cafe\u0301');
  await expectAccessible(page);
  const spans = resolved('c').errors;
  expect(spans.map(({ turn, quote, label, note }) => [turn, quote, label, note])).toEqual([
    [4, '👩‍👩‍👧 The **cafe\u0301', 'false', 'Which?'],
    [4, 'שלום עולם', 'rude', ''],
    [2, '"Troms\\u00f8"', 'false', ''],
    [4, 'cafe\u0301', 'rude', ''],
  ]);
  for (const { part, start, end, quote } of spans)
    expect([...(part === 'call' ? CALL.arguments : ANSWER)].slice(start, end).join('')).toBe(quote);
  await press('Backspace');
  await expect(page.locator('.span-overlap')).toHaveCount(0);
  expect(resolved('b')).toMatchObject({
    quality: null,
    better: [['rejected'], ['chosen']],
    why: 'Left unsaved',
  });

  winnow(['review', 'c', '--reviewer', 'reviewer-b', '--answer', 'quality=5']);
  await expect(question('Quality')).toContainText('reviewer-b: 5');
  await press('z', 'b', '4');
  await expect(question('Quality')).toContainText(`${REVIEWER}: 3`);
  await expect.poll(() => resolved('c').quality).toBe(4);

  await button('Edit the rubric Support').click();
  await page.getByLabel('Label', { exact: true }).first().fill('Worth');
  await page.getByLabel('To', { exact: true }).fill('7');
  await expect(page.getByText('Saving makes 4 stored answers outdated.')).toBeVisible();
  await button('Save').click();
  await expect(question('Worth')).toContainText('Outdated. It was given while');
  const file = JSON.parse(readFileSync(join(folder, 'data/support.rubric.json'), 'utf8'));
  expect(file.questions[0]).toMatchObject({ id: 'quality', label: 'Worth', max: 7 });
});
