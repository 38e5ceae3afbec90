import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { writeTinyModel } from '../electron/engine/testing/tiny-model.ts';
import { expect, parseLines, test, turn, turnFile } from './support/test.ts';

const SUITCASE = 'carried it to the foundry gate on three evenings and carried it home again';
const statusOf = (page, label) => page.locator('.check-status', { hasText: `${label}:` });
const cardsOf = (page, label) =>
  page.getByRole('list', { name: `Evidence for ${label}` }).getByRole('listitem');

test('evidence is marked, attached, confirmed and dismissed', async ({ desk, open, winnow }) => {
  await desk.step(
    'a hit is marked in both panes, leads to its source, and is confirmed by key',
    async () => {
      const { page, press } = desk;
      const flag = page.getByRole('checkbox', { name: 'Private state' });
      await desk.openRecord(turn(3));
      for (const pane of ['Raw output', 'Parsed output'])
        await expect(page.getByRole('region', { name: pane }).locator('.hit')).toHaveText([
          SUITCASE,
        ]);
      await expect(cardsOf(page, 'Private state')).toContainText([
        'His suitcase holds her ice moulds',
      ]);
      await expect(statusOf(page, 'Private state')).toContainText('1 match');
      await expect(statusOf(page, 'Author only')).toContainText('no match');
      await expect(flag).not.toBeChecked();

      await press('o');
      await expect(desk.heading).toContainText('short-weight.initial-state');
      await expect(desk.editor).toContainText('His suitcase holds');
      await press('Escape');
      await expect(desk.heading).toHaveText(turn(3));

      await expect(cardsOf(page, 'Private state')).toHaveAttribute('data-state', 'open');
      await press('y');
      await expect(flag).toBeChecked();
      await expect(page.getByRole('list', { name: 'Notes' })).toContainText(SUITCASE);
      await press('Control+z');
      await expect(flag).not.toBeChecked();
      await expect(cardsOf(page, 'Private state')).toHaveAttribute('data-state', 'open');
    },
  );

  await desk.step(
    'any text can be attached to a flag, beside what the packet says was visible',
    async () => {
      const { page, press } = desk;
      await desk.openRecord(turn(1));
      await expect(statusOf(page, 'Omniscience')).toContainText('not checked');
      await desk.button('What it saw').click();
      await expect(page.getByRole('region', { name: 'Evidence' })).toContainText('Did not have');

      const parsed = page.getByRole('region', { name: 'Parsed output' });
      const speech = parsed.locator('.parsed-item > .marked-text', {
        hasText: 'One bell, to be cast',
      });
      await speech.selectText();
      const words = await speech.innerText();
      await desk.button('Attach to Omniscience').click();
      await expect(page.getByRole('checkbox', { name: 'Omniscience' })).toBeChecked();
      await expect(page.getByRole('list', { name: 'Notes' })).toContainText(words);
      await expect(parsed.locator('.hit')).toHaveText([words]);

      await parsed.getByText('If I am strict enough').click();
      await press('q', '2');
      await expect(cardsOf(page, 'Author only')).toContainText(['Attached']);

      const closest = page.getByRole('region', { name: 'Closest hidden passages' });
      await expect(closest.getByRole('listitem')).toHaveCount(3);
      await parsed.getByText('One bell, to be cast by six').selectText();
      const first = closest.getByRole('listitem').first();
      await expect(first.locator('.hidden-passage .shared')).toContainText(['Cast', 'bell']);
      await press('7');
      await expect(cardsOf(page, 'Private state')).toContainText(['One bell, to be cast']);
    },
  );

  await desk.step(
    'a leak in the prompt is shown and decided beside the answer, and that holds for the packet',
    async () => {
      const { page, press } = desk;
      await desk.openRecord('the-crossing.turn-02');
      await expect(page.getByRole('region', { name: 'Prompt' }).locator('.hit')).toHaveText([
        'has been steering by the sound of the weir since spring',
        '0.72',
      ]);
      await press('p', 'Control+2', 'Control+2', 'a');
      await desk.button('Look first').click();
      const prompt = page.getByRole('region', { name: 'Prompt' });
      await expect(prompt).toBeFocused();
      await expect(prompt.locator('.hit.current')).toBeInViewport();
      await press('f');
      await expect(prompt.locator('.hit.current')).toHaveText('0.72');
      await press('y');
      const cards = page.getByRole('list', { name: 'Evidence in the prompt' });
      await expect(cards.getByRole('listitem')).toHaveText([/0\.72.*Confirmed/]);
      await expect(desk.header).toContainText('No verdict');
      await desk.button('Open its packet').click();
      await expect(desk.heading).toHaveText('the-crossing.turn-02.packet');
      await expect(cardsOf(page, 'Private state')).toHaveAttribute('data-state', 'dismissed');
      await expect(desk.header).toContainText('Needs revision');
    },
  );

  await desk.step(
    'accepting with open evidence asks first, and a dismissal outlives a restart',
    async () => {
      await desk.openRecord('the-crossing.turn-01');
      await desk.press('a');
      await expect(desk.page.getByRole('dialog')).toContainText('Accept with 2 open matches?');
      await desk.button('Look first').click();
      await expect(desk.header).toContainText('No verdict');
      await desk.press('m', 'f');
      await expect(desk.page.locator('.hit-card[data-state=dismissed]')).toContainText('7731');
      await desk.app.close();

      const { page, press, button } = await open();
      await expect(page.locator('.hit-card[data-state=dismissed]')).toContainText('7731');
      await press('a');
      await expect(page.getByRole('dialog')).toContainText('Accept with 1 open match?');
      await button('Accept anyway').click();
      await expect
        .poll(() => winnow(['show', 'the-crossing.turn-01', '--json']).json().status)
        .toBe('accepted');
    },
  );
});

test('text that is marked as hidden is looked for everywhere, riskiest first', async ({
  desk,
  sample,
  folder,
  winnow,
}) => {
  const { page, button, rows } = desk;
  const withEvidence = desk.section('With evidence');
  await expect(withEvidence).toContainText('6');
  await desk.section('Hidden text').click();
  await button('Mark text as hidden…').click();
  await page.locator('input[type=file]').setInputFiles(join(sample, 'hidden/spoilers.txt'));
  await expect(page.getByRole('textbox', { name: 'Text' })).toHaveValue(/Nightjar/);
  await button('Mark as hidden').click();
  await expect(withEvidence).toContainText('7');

  await withEvidence.click();
  await expect(rows).toContainText([turn(7), turn(14), turn(3), 'the-crossing.turn-02']);
  await page.getByText('the-crossing.turn-02').click();
  await cardsOf(page, 'Author only').getByRole('button', { name: 'Hidden text' }).click();
  await expect(page.getByRole('region', { name: 'Text of spoilers.txt' })).toContainText('夜鷹');
  await button('Remove spoilers.txt').click();
  await expect(withEvidence).toContainText('6');
  await button('Put back').click();
  await expect(withEvidence).toContainText('7');

  await desk.step(
    'a change to a linked record scans its answers again, and so does a local model',
    async () => {
      const path = 'examples/scene/short-weight.initial-state.json';
      const read = (file) => JSON.parse(readFileSync(join(sample, file), 'utf8'));
      const state = read(path);
      state.author_or_coordinator_only.push(read(turnFile(1)).parsed_output.private_interpretation);
      writeFiles(sample, { [path]: state });
      await desk.section('Sources').click();
      await desk.button('Import again').click();
      await expect(desk.section('With evidence')).toContainText('8');
      await desk.section('Captures').click();
      await desk.search('has:evidence id:turn-01');
      await expect(desk.rows).toContainText([turn(1), 'the-crossing.turn-01']);

      await desk.press('Enter');
      const closest = desk.page.getByRole('region', { name: 'Closest hidden passages' });
      await expect(closest).toContainText('Meaning was not checked: no local model is chosen.');
      await desk.button('Add one').click();
      await desk.answerDialog(writeTinyModel(join(folder, 'tiny')));
      await desk.button('Use a folder…').click();
      await expect(desk.button('Turn off')).toBeVisible();
      expect(winnow(['model', '--json']).json()).toEqual({
        name: 'tiny',
        folder: join(folder, 'tiny'),
      });
      await desk.press('Escape');
      await desk.page.getByRole('tab', { name: /^Evidence/ }).click();
      await expect(desk.page.getByRole('main')).toContainText('Meaning was checked with tiny.');
    },
  );
});

test('the command line scans, decides and hides', ({ winnow, imported: _ }) => {
  const scan = (...args) => parseLines(winnow(['scan', ...args, '--json']).stdout);
  const decide = (id, ...args) => winnow(['evidence', id, '--reviewer', 'b', ...args, '--json']);
  expect(scan().map(({ id, flag, detector }) => `${id} ${flag} ${detector}`)).toEqual([
    'enq-102 hidden_text_leak passage',
    `${turn(3)} private_state_leak passage`,
    `${turn(7)} author_only_leak passage`,
    `${turn(11)} raw_state_soup marker`,
    `${turn(11)} raw_state_soup raw-state`,
    `${turn(14)} future_branch_leak passage`,
    `${turn(17)} prompt_parroting recital`,
    'the-crossing.turn-01 private_state_leak rare-word',
    'the-crossing.turn-01 private_state_leak rare-word',
    'the-crossing.turn-02.packet private_state_leak passage',
    'the-crossing.turn-02.packet raw_state_soup raw-state',
  ]);

  const [{ match }] = scan(`id:${turn(3)}`);
  decide(turn(3), '--dismiss', match);
  expect([scan(`id:${turn(3)}`), scan(`id:${turn(3)}`, '--all')]).toMatchObject([
    [],
    [{ text: SUITCASE, state: 'dismissed' }],
  ]);
  expect(winnow(['list', 'has:evidence', '--count']).stdout).toBe('7\n');
  decide(turn(3), '--reopen', match);
  expect(decide(turn(3), '--confirm', match).json().review.flags).toEqual(['private_state_leak']);
  expect(decide(turn(7), '--confirm', match).status).toBe(1);

  winnow(['hide', '-', '--terms', '--name', 'birds'], { input: 'night-jar\n' });
  const ofTheAnswer = ['id:the-crossing.turn-02', 'kind:responder-output'];
  expect(scan(...ofTheAnswer)).toMatchObject([{ text: 'Nightjar', source: 'hidden:1' }]);
  winnow(['unhide', '1']);
  expect([scan(...ofTheAnswer), winnow(['hide', '--json']).stdout]).toEqual([[], '']);
});
