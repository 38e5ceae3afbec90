// Times what a reviewer's keys do, at rest and while 60,000 more captures are imported.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import type { Page } from 'playwright';
import { launchApp } from '../e2e/support/launch.ts';
import { buildCorpus } from './corpus.ts';
import { CLI, scratchFolder, winnow } from './harness.ts';
import { openFirstRecord, prepareHome, RECORD_TITLE, Timings, timeUntilChanged } from './window.ts';

const STEPS = 60;
const FINDINGS = '[aria-label="Findings"]';

const timings = new Timings();

async function timeKey(page: Page, name: string, key: string): Promise<void> {
  for (let step = 0; step < STEPS; step += 1)
    timings.note(name, await timeUntilChanged(page, { key }, RECORD_TITLE));
}

/** A stray letter before the text is a syntax error, and taking it back mends it. */
async function timeTyping(page: Page): Promise<void> {
  await page.keyboard.press('e');
  await page.waitForSelector('.monaco-editor.focused');
  await page.keyboard.press('Control+Home');
  for (let step = 0; step < STEPS; step += 1) {
    const key = step % 2 === 0 ? ',' : 'Backspace';
    timings.note('Keystroke to updated findings', await timeUntilChanged(page, { key }, FINDINGS));
  }
  await page.getByRole('tab', { name: /^Audit/ }).click();
}

using scratch = scratchFolder();
const workspace = prepareHome(join(scratch.path, 'home'));
const [more, yetMore] = ['upon', 'via'].map((name) =>
  buildCorpus(join(scratch.path, name), 60_000, { name }),
) as [string, string];
winnow(workspace, 'import', buildCorpus(join(scratch.path, 'corpus'), 10_000));
winnow(workspace, 'list', 'has:evidence has:near-duplicate signal:*', '--count');

const { app, page, answerDialog } = await launchApp(join(scratch.path, 'home'));
await openFirstRecord(page);
await timeKey(page, 'Next record', 'j');
await timeKey(page, 'Verdict to next record', 'a');
await timeTyping(page);

const importer = spawn(process.execPath, [CLI, 'import', more, '-w', workspace]);
await timeKey(page, 'Verdict, while the command line imports', 'a');
if (importer.exitCode !== null) throw new Error('The import ended before the verdicts did.');
importer.kill();
await once(importer, 'exit');

await answerDialog(yetMore);
await page.keyboard.press('Control+i');
await page.waitForSelector('.job');
await timeKey(page, 'Verdict, while the window imports', 'a');
if ((await page.locator('.job').count()) === 0)
  throw new Error('The import ended before the verdicts did.');
await app.close();

timings.print('In 10,000 captures');
