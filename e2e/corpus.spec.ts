import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, turn } from './support/test.ts';

const PACKET = 'examples/the-crossing/turn-03.packet.json';
const ANSWER = 'inbox/the-crossing.turn-03.txt';
const CAPTURED = 'experiments/captures/the-crossing.turn-03.capture.json';

async function openCrossing(desk) {
  await desk.openRecord('the-crossing.turn-01');
  await desk.press('b');
  await expect(desk.heading).toHaveText('the-crossing');
  return (number) =>
    desk.page
      .getByRole('list', { name: 'Turns' })
      .locator('.turn')
      .nth(number - 1);
}

test('"winnow capture" keeps the text, whether or not it parses', ({
  winnow,
  sample,
  imported: _,
}) => {
  const capture = (input) => {
    const { status, json } = winnow(['capture', join(sample, PACKET), '--json'], { input });
    const { outcome, path } = json();
    return { status, outcome, ...JSON.parse(readFileSync(join(sample, path), 'utf8')) };
  };
  const fenced = readFileSync(join(sample, ANSWER), 'utf8');
  const bare = fenced.slice(fenced.indexOf('{'), fenced.lastIndexOf('}') + 1);
  expect([fenced, bare, 'I would rather not.\r\n'].map(capture)).toMatchObject([
    { status: 0, outcome: 'normalised', raw_output: bare, raw_output_exact: fenced },
    { status: 0, outcome: 'exact', raw_output: bare, parsed_output: JSON.parse(bare) },
    { status: 1, outcome: 'failure', raw_output: 'I would rather not.\r\n', parsed_output: null },
  ]);
  expect(winnow(['list', 'kind:responder-output id:the-crossing.turn-03', '--count']).stdout).toBe(
    '3\n',
  );
});

test('research shows its trace and cited lines, and why it can or cannot be gold', async ({
  open,
  winnow,
  sample,
  folder,
}) => {
  renameSync(join(sample, 'lore'), join(folder, 'lore'));
  winnow(['import', sample]);
  const desk = await open();
  const { page } = desk;
  const research = page.getByRole('region', { name: 'Research' });
  await expect(desk.rows.first()).toBeVisible();
  await desk.openRecord(turn(12));
  await page.getByRole('tab', { name: 'Research' }).click();
  await expect(research).toContainText('cannot be gold');
  await expect(research).toContainText('not at hand');

  await desk.answerDialog(join(folder, 'lore'));
  await desk.button('Choose the lore folder…').click();
  await expect(research.locator('.cited-line').first()).toBeVisible();
  expect(winnow(['lore', '--json']).json()).toEqual({ folder: join(folder, 'lore') });

  await desk.openRecord(turn(18));
  await page.getByRole('tab', { name: 'Research' }).click();
  await expect(research).toContainText('allows gold, because the runner captured the trace');
  const cited = research.locator('.trace-entry figure').first();
  const [, file, line] = /lore\/(\S+\.md)\D+(\d+)/.exec(
    await cited.locator('figcaption').innerText(),
  );
  await expect(cited.locator('.cited-line').first()).toHaveText(
    line + readFileSync(join(folder, 'lore', file), 'utf8').split('\n')[line - 1],
  );
});

test('scenes and coverage are shown, and an answer is captured', async ({ desk, sample }) => {
  await desk.step('coverage shows the progress and the gaps of the ledger', async () => {
    const { page } = desk;
    const { entries } = JSON.parse(readFileSync(join(sample, 'state/coverage.json'), 'utf8'));
    const accepted = entries.filter(({ status }) => status.startsWith('accepted')).length;
    await desk.section('Coverage').click();
    await expect(page.getByRole('region', { name: 'Progress' })).toContainText(`${accepted} of`);
    await expect(page.getByRole('region', { name: 'Tonal mode' })).toContainText(
      'with nothing accepted',
    );
    await page.getByRole('list', { name: 'Fixtures' }).getByRole('button').first().click();
    await expect(desk.editor).toContainText(entries[0].fixture_id);
  });

  await desk.step(
    'a scene shows what each turn lacks, and its receipts take verdicts',
    async () => {
      const { page, press } = desk;
      const turnCard = await openCrossing(desk);
      await expect(page.locator('.readiness')).toContainText('Character responder');
      await expect(turnCard(1).locator('.step')).toContainText([
        'Coordinator',
        'Context',
        'Packet',
        /Answer.*2 matches/,
        'Event',
        'Appraisal',
        'Appraisal',
        'Mutation',
      ]);
      await expect(turnCard(2).locator('.step[data-state=unnamed]')).toContainText('jindra_rehak');
      await expect(turnCard(3).locator('.step[data-state=missing]').first()).toContainText(
        'Answer',
      );
      await expect(turnCard(3)).toContainText('Marked ready, but incomplete');

      await turnCard(1)
        .getByRole('button', { name: /^Event/ })
        .click();
      await expect(desk.heading).toHaveText('the-crossing.turn-01.event');
      await expect(page.locator('.parsed-item', { hasText: 'Zelenka' }).first()).toBeVisible();
      await press('v');
      await expect(desk.header).toContainText('Needs revision');
      await press('Escape');
      await expect(turnCard(1).getByRole('button', { name: /^Event/ })).toContainText(
        'Needs revision',
      );
    },
  );

  await desk.step('an answer is captured from the scene that waits for it', async () => {
    const { page, button } = desk;
    const turnCard = await openCrossing(desk);
    const raw = readFileSync(join(sample, ANSWER), 'utf8');
    await button('Capture its answer…').click();
    await page.getByRole('textbox', { name: "The responder's raw text" }).fill(raw);
    await expect(page.getByRole('dialog')).toContainText('declared as a normalisation');
    await button('Capture').click();
    await expect(desk.messages).toContainText(`Captured as ${CAPTURED}`);
    await expect(page.getByRole('region', { name: 'Parsed output' })).toContainText(
      'Hush a moment',
    );
    expect(JSON.parse(readFileSync(join(sample, CAPTURED), 'utf8'))).toMatchObject({
      review_status: 'draft',
      packet_ref: PACKET,
      raw_output_exact: raw,
    });
    await desk.press('Escape');
    await expect(turnCard(3).getByRole('button', { name: /^Answer/ })).toHaveAttribute(
      'data-state',
      'present',
    );
  });
});
