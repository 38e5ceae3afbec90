import { join } from 'node:path';
import { capture, linkedFiles } from '../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { expect, parseLines, test, turn } from './support/test.ts';

const audited = (winnow) =>
  parseLines(winnow(['list', 'is:audited', '--json']).stdout).map(
    ({ id, status }) => `${id} ${status}`,
  );
const notesOn = (winnow, id) =>
  winnow(['show', id, '--json'])
    .json()
    .review.notes.map(({ text }) => text);

/** Matches a list with this one note, and its author and time. */
const onlyNote = (text) => new RegExp(`^${text}reviewer-a · [^·]+$`);

test('keys are silent while typing, and a held key accepts one record', async ({
  desk,
  winnow,
}) => {
  const { page, press, heading } = desk;
  await press('Enter');
  await expect(heading).toHaveText(turn(1));
  await test.step('no text is drawn with ligatures, which would turn -> into an arrow', async () => {
    const withLigatures = await page.$$eval('body *', (elements) =>
      elements
        .filter(
          (each) => each.textContent && getComputedStyle(each).fontVariantLigatures !== 'none',
        )
        .map((each) => `${each.tagName}.${each.className}`),
    );
    expect(withLigatures).toEqual([]);
  });
  await press('n', 'a', '1', 'r', 'Escape', 'e');
  await expect(page.locator('.monaco-editor.focused')).toBeVisible();
  await press('a', '1', 'r');
  await expect(desk.editor).toContainText('a1r');
  await desk.button('Discard').click();
  await press('u');
  await expect(page.getByRole('list', { name: 'Notes' })).toHaveText(onlyNote('a1r'));
  expect(audited(winnow)).toEqual([]);

  await page.keyboard.down('a');
  await expect(heading).toHaveText(turn(2));
  for (let repeat = 0; repeat < 5; repeat += 1) await page.keyboard.down('a');
  await page.keyboard.up('a');
  await press('j');
  await expect(heading).toHaveText(turn(3));
  expect(audited(winnow)).toEqual([`${turn(1)} accepted`]);

  await test.step('a record that has changed since it was fetched ahead never shows as it was', async () => {
    await page.waitForTimeout(500);
    const shown = await page.evaluateHandle(async () => {
      // The page is not told of a change that is made this way.
      const call = async (name, request) => (await window.winnow.call(name, request)).value;
      const [{ key, revision }] = await call('listRecords', {
        selection: { kind: 'responder-output', query: 'id:turn-04' },
        sort: { column: 'id', descending: false },
        limit: 1,
      });
      await call('review', { key, revision, change: { addNote: 'Meanwhile' } });
      const first = Promise.withResolvers();
      new MutationObserver(() => {
        if (document.querySelector('h1').textContent.endsWith('turn-04'))
          first.resolve(document.querySelector('.review-panel').textContent);
      }).observe(document.body, { subtree: true, childList: true, characterData: true });
      return { first: first.promise };
    });
    await press('j');
    expect(await shown.evaluate(({ first }) => first)).toContain('Meanwhile');
  });

  await desk.step(
    'an intervention lets an edited answer through, and the rare statuses have keys',
    async () => {
      await desk.search('id:turn-09 OR id:turn-1');
      await expect(desk.rows.first()).toContainText(turn(9));
      await press('Enter');
      await expect(page.getByRole('region', { name: 'Findings' })).toContainText(
        'differs from the raw output in spoken_text',
      );
      await press('i');
      await page.getByRole('combobox', { name: 'Kind of edit' }).selectOption('prose_edit');
      await page.getByRole('textbox', { name: 'What was changed' }).fill('Polished the speech.');
      await press('Enter');
      await expect(page.getByRole('dialog')).toBeHidden();
      for (const [key, next] of [
        ['a', 10],
        ['s', 11],
        ['v', 12],
      ]) {
        await press(key);
        await expect(heading).toHaveText(turn(next));
      }
      await press('w');
      await expect(desk.header).toContainText('No verdict');
      expect(audited(winnow)).toEqual([
        `${turn(1)} accepted`,
        `${turn(9)} accepted`,
        `${turn(10)} superseded`,
        `${turn(11)} useful_needs_revision`,
      ]);
      expect(winnow(['show', turn(9), '--json']).json().eligibility.reasons[0].code).toBe(
        'rewritten',
      );
    },
  );
});

test('keys that fall before the next record is here type on it, and never judge it', async ({
  desk,
  winnow,
}) => {
  const { page, heading } = desk;
  // In one go, so that every key falls while the first is still being answered.
  const burst = (keys) =>
    page.evaluate((all) => {
      for (const key of all)
        document.activeElement.dispatchEvent(
          new KeyboardEvent('keydown', { key, code: '', bubbles: true, cancelable: true }),
        );
    }, keys);
  await desk.press('Enter');
  await expect(heading).toHaveText(turn(1));
  await burst([...'rnbad', 'Enter']);
  await expect(page.getByRole('list', { name: 'Notes' })).toHaveText(onlyNote('bad'));
  await expect(heading).toHaveText(turn(2));
  await burst([...'ja']);
  await expect(desk.messages).toContainText('"Accept" was ignored');
  await expect(heading).toHaveText(turn(3));
  expect(audited(winnow)).toEqual([`${turn(1)} rejected`]);

  await desk.step('notes typed in a hurry each land on their own record', async () => {
    const { press } = desk;
    await desk.search('id:turn-16 OR id:turn-17');
    await expect(desk.rows).toHaveCount(2);
    await press('Enter');
    for (const [number, note, move] of [
      [16, 'first', 'j'],
      [17, 'second', 'k'],
    ]) {
      await expect(heading).toHaveText(turn(number));
      await press('n');
      await page.keyboard.type(note);
      await press('Escape', move);
    }
    await expect(page.getByRole('list', { name: 'Notes' })).toHaveText(onlyNote('first'));
    await expect(page.getByRole('textbox', { name: 'New note' })).toHaveValue('');
    await expect
      .poll(() => [notesOn(winnow, turn(16)), notesOn(winnow, turn(17))])
      .toEqual([['first'], ['second']]);
  });
});

test('a verdict shown as saved, and a half-typed note, survive a kill', async ({
  desk,
  open,
  winnow,
}) => {
  await desk.press('j', 'j', 'j', 'Enter');
  await expect(desk.header).toContainText(`${turn(4)}Accepted`);
  await desk.press('r');
  await expect(desk.heading).toHaveText(turn(5));
  await desk.press('n');
  await desk.page.keyboard.type('half a thou');
  const stored = () =>
    desk.page.evaluate(async () => {
      const [row] = (
        await winnow.call('listRecords', {
          selection: { kind: 'responder-output', query: 'id:turn-05' },
          sort: { column: 'id', descending: false },
          limit: 1,
        })
      ).value;
      return (await winnow.call('getRecord', { key: row.key })).value.noteDraft;
    });
  await expect.poll(stored).toBe('half a thou');
  const pids = await desk.app.evaluate(({ app }) =>
    app
      .getAppMetrics()
      .filter(({ type }) => type === 'Browser' || type === 'Utility')
      .map(({ pid }) => pid),
  );
  const closed = desk.app.waitForEvent('close');
  for (const pid of pids.toReversed()) process.kill(pid, 'SIGKILL');
  await closed;

  const { status, history, eligibility } = winnow(['show', turn(4), '--json']).json();
  expect([status, history.map((entry) => entry.status), eligibility.tier]).toEqual([
    'rejected',
    ['accepted', 'rejected'],
    'none',
  ]);
  const again = await open();
  await again.section('Captures').click();
  await again.openRecord(turn(5));
  await expect(again.page.getByRole('textbox', { name: 'New note' })).toHaveValue('half a thou');
});

test('the audit screen marks differences, fixes findings and takes labels', async ({
  desk,
  winnow,
}) => {
  await desk.step(
    'differences are marked in both panes, and choosing a place in one marks it in the other',
    async () => {
      const { page, press } = desk;
      const parsed = page.getByRole('region', { name: 'Parsed output' });
      await desk.openRecord(turn(13));
      await expect(page.locator('.agreement')).toContainText(
        /exact text differs .* The raw output agrees/,
      );
      await expect(parsed.locator('.removed').first()).toHaveText('target');
      await press('c');
      await expect(page.locator('.raw-text .differs.chosen').nth(1)).toHaveText('"target"');
      await press('x');
      await expect(page.locator('.raw-text .differs')).toHaveCount(0);

      await parsed.getByRole('button', { name: 'Thinks' }).click();
      await expect(page.locator('.raw-text .chosen').first()).toHaveText(
        '"private_interpretation"',
      );
      await page.locator('.raw-text').getByText('"spoken_text"').click();
      await expect(parsed.locator('.speech .chosen')).toBeVisible();
    },
  );

  await desk.step('a key goes to a pane and enlarges it, for that kind alone', async () => {
    const { page, press } = desk;
    const pane = (name) => page.getByRole('region', { name, exact: true });
    const heightOf = async (name) => (await pane(name).boundingBox()).height;
    await desk.openRecord(turn(1));
    await expect(pane('Parsed output')).toBeFocused();
    expect(await heightOf('Prompt')).toBeGreaterThan(3 * (await heightOf('Raw output')));
    await press('Control+3');
    await expect(pane('Prompt')).toBeFocused();
    await press('Control+3');
    await expect(pane('Raw output')).toBeHidden();
    await expect(pane('Parsed output')).toBeVisible();

    await desk.section('Enquiries').click();
    await desk.openRecord('enq-101');
    await expect(pane('Raw output')).toBeVisible();
    await desk.section('Captures').click();
    await desk.openRecord(turn(2));
    await page.reload();
    await expect(pane('Prompt')).toBeVisible();
    await expect(pane('Raw output')).toBeHidden();
    await press('Control+1');
    await expect(pane('Raw output')).toBeFocused();
  });

  await desk.step('finding reaches a hidden pane and a tab that is not chosen', async () => {
    const { page, press } = desk;
    const prompt = page.getByRole('region', { name: 'Prompt' });
    await desk.openRecord(turn(3));
    await press('p', 'Control+2', 'Control+2', 'Control+f');
    await page.keyboard.type('SHUT and strapped');
    await expect(page.locator('.find-bar output')).toHaveText(/^1 of/);
    await expect(prompt).toBeVisible();
    await press('Escape');
    await expect(prompt).toBeFocused();
    await press('Control+3', 'Control+3');
  });

  await desk.step('the focus returns to the text after a note and a dialog', async () => {
    const parsed = desk.page.getByRole('region', { name: 'Parsed output' });
    await desk.openRecord(turn(4));
    await desk.press('n', 'x', 'Enter');
    await expect(parsed).toBeFocused();
    await desk.button('Declare…').click();
    await desk.button('Cancel').click();
    await expect(parsed).toBeFocused();
  });

  await desk.step('a quick fix has a key on the audit screen', async () => {
    await desk.openRecord(turn(5));
    await desk.press('Control+.');
    await expect(desk.messages).toContainText('failure_labels');
  });

  await desk.step(
    "a typed label goes with the verdict, and a message's Undo goes when it would mean another change",
    async () => {
      await desk.press('Enter');
      await expect(desk.heading).toHaveText(turn(1));
      await desk.press('l', 'x', 'Escape', 'r');
      await expect(desk.heading).toHaveText(turn(2));
      await expect(desk.button('Undo')).toBeVisible();
      await desk.press('2');
      await expect(desk.page.getByRole('checkbox', { name: 'Author only' })).toBeChecked();
      expect(await desk.button('Undo').count()).toBe(0);
      expect(winnow(['show', turn(1), '--json']).json().review.labels).toEqual(['x']);
    },
  );
});

test('a huge record opens and scrolls, and its text is only ever text', async ({
  open,
  folder,
}) => {
  const markup = '<img src="x" onerror="document.title = 1"><b>bold</b>';
  const answer = {
    '/visible_action': markup,
    '/private_interpretation': `${'word '.repeat(400_000)}THE-END`,
    '/unresolved_hooks': Array.from({ length: 5000 }, (_, index) => `hook ${index}`),
  };
  const window = await open([
    writeFiles(join(folder, 'big'), {
      ...linkedFiles(),
      'experiments/a.json': capture('big', {}, answer),
    }),
  ]);
  await window.rows.first().click();
  // Selectors by role or text would make Playwright itself walk megabytes of page.
  const { page } = window;
  await expect(page.locator('.parsed-field.prose .parsed-item').first()).toHaveText(markup);
  await expect(page.locator('main img, main b')).toHaveCount(0);
  await page.locator('.parsed .button').click();
  const hook = page.locator('.parsed-field:last-child .parsed-item').nth(700);
  await hook.scrollIntoViewIfNeeded();
  await expect(hook).toHaveText('hook 700');
  await window.press('Control+f');
  await page.keyboard.insertText('hook 999');
  const count = () => page.evaluate(() => document.querySelector('.find-bar output').textContent);
  await expect.poll(count).toBe('2 of 2');
  await expect(page.locator('.parsed-field:last-child .parsed-item').last()).toBeInViewport();
  await window.press('Escape', 'r');
  await page.locator('.queue').waitFor();
  await expect(window.rows.first()).toContainText('Rejected');
});
