import { expect, test, turn } from './support/test.ts';

test('the editor helps, and carries edits over', async ({ desk, open, winnow }) => {
  await desk.step('the editor explains, completes and fixes from the schema', async () => {
    const { page, press } = desk;
    await desk.openRecord(turn(21));
    await page.getByRole('button', { name: /Expected true or false/ }).click();
    await expect(page.locator('.squiggly-error')).toBeVisible();
    // A hover that does not come is asked for again only when the mouse comes back.
    await expect(async () => {
      await page.mouse.move(0, 0);
      await desk.editor.getByText('"fork_context"').hover();
      await expect(page.locator('.monaco-hover:visible')).toContainText(
        "inherited the coordinator's conversation",
        { timeout: 3000 },
      );
    }).toPass({ timeout: 15_000 });

    await press('Control+.');
    await expect(page.locator('.action-widget').first()).toContainText('Change to false');
    await press('Enter');
    await expect(page.locator('.squiggly-error')).toHaveCount(0);

    await desk.selectInEditor('"draft"');
    await press('Delete', '"');
    await expect(page.locator('.suggest-widget')).toContainText('useful_needs_revision');
    await page.keyboard.type('super');
    await expect(page.locator('.suggest-widget .focused')).toContainText('superseded');
    await press('Enter', 'Control+s', 'Control+s');
    await expect(desk.header).toContainText('Superseded');
    await expect(desk.button('Save')).toBeDisabled();
    await expect(page.locator('.notice')).toHaveCount(0);
    expect(winnow(['show', turn(21), '--json']).json()).toMatchObject({
      findings: [],
      revision: 2,
    });
  });

  await desk.step(
    'edits begun before a verdict are carried over it, and an old revision can be restored',
    async () => {
      const { page, press } = desk;
      const stored = () => JSON.parse(winnow(['show', turn(2), '--source']).stdout);
      await desk.openRecord(turn(2));
      await press('e');
      await desk.selectInEditor('synthetic-');
      await page.keyboard.insertText('renamed-');
      winnow(['review', turn(2), '--reviewer', 'reviewer-b', '--status', 'rejected']);
      await desk.button('Carry my edits over').click();
      await expect(desk.button('Carry my edits over')).toBeHidden();
      await press('Control+s');
      await expect.poll(stored).toMatchObject({
        review_status: 'rejected',
        isolation: { worker_model_family: expect.stringMatching(/^renamed-/) },
      });

      await page.getByRole('tab', { name: 'History' }).click();
      await page.getByRole('button', { name: /Imported/ }).click();
      await desk.button('Restore revision 1').click();
      await expect.poll(() => stored().review_status).toBe('draft');
    },
  );

  await desk.step(
    'a refused save keeps the text, across a restart too, until an intervention is declared',
    async () => {
      await desk.openRecord(turn(1));
      await desk.press('e');
      await desk.selectInEditor('"intended_effect": "');
      await desk.press('ArrowRight');
      await desk.page.keyboard.insertText('Reworded. ');
      await desk.press('Control+s');
      await expect(
        desk.page.getByRole('alert').filter({ hasText: 'cannot be saved' }),
      ).toContainText('needs a declared intervention');
      await desk.app.close();

      const { page, button, press, messages } = await open();
      await expect(page.getByRole('tab', { name: 'Source' })).toContainText('Unsaved');
      await button('Declare an intervention…').click();
      await page.getByRole('textbox', { name: 'What was changed' }).fill('Reworded the intent.');
      await press('Enter');
      await expect(page.getByRole('region', { name: 'Findings' })).toContainText(
        'An intervention declares it',
      );
      await button('Save').click();
      await expect(messages).toContainText('Edited the source');
      await expect(page.getByRole('tab', { name: 'Source' })).toHaveText('Source');
      const saved = JSON.parse(winnow(['show', turn(1), '--source']).stdout);
      expect(saved.parsed_output.intended_effect).toMatch(/^Reworded\. /);
      expect(saved.coordinator_review.coordinator_interventions).toEqual([
        { intervention_type: 'normalization', description: 'Reworded the intent.' },
      ]);
    },
  );
});
