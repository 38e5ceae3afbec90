// Takes the manual's screenshots, on the sample.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchApp, PROJECT } from '../e2e/support/launch.ts';

const home = mkdtempSync(join(tmpdir(), 'winnow-screenshots-'));
writeFileSync(join(home, 'settings.json'), JSON.stringify({ reviewer: 'Reviewer' }));
const { app, page, resize } = await launchApp(home);

async function capture(name: string): Promise<void> {
  await page.locator('.toast').waitFor({ state: 'hidden' });
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(PROJECT, 'docs/images', `${name}.png`) });
}

function winnow(...args: string[]): string {
  const command = [join(PROJECT, 'bin/winnow.js'), ...args, '-w', join(home, 'Sample.winnow')];
  const env = { ...process.env, WINNOW_HOME: home, WINNOW_KEY_PASSPHRASE: 'for a picture' };
  return execFileSync(process.execPath, command, { env, encoding: 'utf8', stdio: 'pipe' });
}

/** Leaves the sample's counselor with one amendment signed, and the next one due. */
function amendCounselor(): void {
  const folder = 'counselors/sounding-line';
  const { path: key } = JSON.parse(winnow('keys', 'new', 'sample-operator', '--json'));
  const sign = (name: string): string =>
    winnow(
      'sign',
      join(home, 'Sample', folder, name),
      '--key',
      key,
      '--signer',
      'sample-operator',
      '--acknowledge',
    );
  const moveTo = (rung: string, reason: string): void => {
    winnow(
      'decide',
      `${folder}/charter.json`,
      '--rung',
      rung,
      '--reviewer',
      'Reviewer',
      '--reason',
      reason,
    );
    winnow('write-back');
  };
  sign('corpus-manifest.json');
  sign('creation-record.json');
  moveTo('1', 'Its questions have paid.');
  sign('creation-record.json');
  moveTo('2', 'Its observations have held for a season.');
}

function disagreeOn(id: string): void {
  winnow(
    'assign',
    `id:${id} kind:responder-output`,
    '--reviewer',
    'Reviewer',
    '--to',
    'First',
    '--to',
    'Second',
    '--overlap',
    '1',
  );
  winnow('review', id, '--reviewer', 'First', '--status', 'accepted');
  winnow(
    'review',
    id,
    '--reviewer',
    'Second',
    '--status',
    'rejected',
    '--flag',
    'private_state_leak',
    '--note',
    'He was never told about the suitcase.',
  );
}

/** Asks a few questions about the sample's enquiries. */
function addRubric(): void {
  const path = join(home, 'Sample', 'enquiries.rubric.json');
  const questions = [
    { id: 'quality', label: 'Quality', type: 'rating', min: 1, max: 5, required: true },
    { id: 'tone', label: 'Tone', type: 'choice', options: ['warm', 'flat', 'rude'] },
    { id: 'errors', label: 'Errors', type: 'span', options: ['wrong', 'says too much'] },
  ];
  const guidelines =
    '# Enquiries\n\nA **5** could be sent as it is. Mark the fewest words that show a fault.';
  const rubric = {
    winnow_rubric: 1,
    name: 'Enquiries',
    applies_to: 'id:enq-*',
    guidelines,
    questions,
  };
  writeFileSync(path, JSON.stringify(rubric));
  winnow('import', path);
}

try {
  await page.emulateMedia({ colorScheme: 'light' });
  await page.getByRole('button', { name: 'Open the whole sample' }).click();
  await page.getByText('short-weight.turn-09').waitFor();
  await page
    .getByText(/^(Scanning|Importing)/)
    .first()
    .waitFor({ state: 'hidden' });
  await resize(1360, 800);
  await capture('queue');

  await page.getByText('short-weight.turn-09').click();
  await page.getByRole('heading', { name: 'Parsed output' }).waitFor();
  await page.keyboard.press('p');
  await capture('audit');

  await page.keyboard.press('Escape');
  await page.getByText('short-weight.turn-03').click();
  await page.locator('.hit-card').waitFor();
  await capture('evidence');

  await page.keyboard.press('Escape');
  await page.getByText('the-crossing.turn-01').click();
  await page.locator('.hit-card').first().waitFor();
  await page.keyboard.press('b');
  await page.locator('.turn').last().scrollIntoViewIfNeeded();
  await capture('scene');

  await page.getByTitle('Counselors', { exact: true }).click();
  await page.getByText('The Sounding Line').click();
  await page.getByText('What blocks Tier 2').waitFor();
  await capture('counselor');

  await page.getByTitle('Knowledge base', { exact: true }).click();
  await page.getByRole('button', { name: /Overclaim: fail/ }).click();
  await page.locator('.review-finding').first().click();
  await capture('review');

  await page.getByTitle('Positions', { exact: true }).click();
  await page.getByTitle('Compare', { exact: true }).click();
  await page.getByRole('button', { name: /^acoustics · causes/ }).click();
  await page.getByRole('button', { name: 'Agree' }).click();
  await page.getByText('1 mark').waitFor();
  await capture('board');

  await page.getByTitle('Enquiries', { exact: true }).click();
  await page.getByText('enq-102').click();
  await page.locator('.hit-card').waitFor();
  await capture('own-kind');

  await page.getByTitle('Captures', { exact: true }).click();
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByText('The first rows').waitFor();
  await capture('export');

  disagreeOn('short-weight.turn-03');
  await page.getByTitle('Disagreements', { exact: true }).click();
  await page.getByText('short-weight.turn-03').click();
  await page.locator('.verdict-cards').waitFor();
  await capture('disagreement');

  await page.getByTitle('Overview', { exact: true }).click();
  await page.getByText('Leak rate by flag').waitFor();
  await capture('overview');

  await page.getByTitle('Quality', { exact: true }).click();
  await page.getByText('That means reading').waitFor();
  await capture('quality');

  amendCounselor();
  await page.getByTitle('Counselors', { exact: true }).click();
  await page.getByText('The Sounding Line').click();
  await page.getByRole('button', { name: 'Review and sign' }).click();
  await page.locator('.monaco-diff-editor .line-insert').first().waitFor();
  await capture('amendment');

  addRubric();
  await page.getByTitle('Enquiries', { exact: true }).click();
  await page.getByText('enq-102').click();
  await page.locator('.question').first().waitFor();
  // Typing presses each key, so this answers two questions, and finds and labels two spans.
  await page.keyboard.type("'b21/one hundred and twenty");
  await page.keyboard.press('ArrowDown');
  await page.keyboard.type('\n1/We can go down to ninety');
  await page.keyboard.press('ArrowDown');
  await page.keyboard.type('\n2nThe floor price\n');
  await page.keyboard.press('Escape');
  await page.locator('.own-span.label-1').first().waitFor();
  await capture('rubric');
} finally {
  await app.close();
  rmSync(home, { recursive: true });
}
