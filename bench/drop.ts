// Drops a file of a million rows into an empty window, and judges its first record while the import goes on.
import { join } from 'node:path';
import type { Page } from 'playwright';
import { launchApp } from '../e2e/support/launch.ts';
import { formatNumber } from '../shared/wording.ts';
import { writeChatRows } from './chat-rows.ts';
import { buildCorpus } from './corpus.ts';
import { median, printTable, scratchFolder } from './harness.ts';
import { FIRST_ROW, peakMemory, prepareHome, RECORD_TITLE } from './window.ts';

const ROWS = Number(process.argv[2] ?? 1_000_000);
/** All but the last are cut short after the verdict. */
const ROUNDS = 3;
const SOURCES = {
  'Chat rows': (folder: string) => writeChatRows(join(folder, 'chat.jsonl'), ROWS),
  Captures: async (folder: string) => buildCorpus(folder, ROWS, { isShort: true }),
};

async function drop(page: Page, path: string): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await devtools.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
}

/** Playwright's own waits look ever more rarely, and would add up to half a second. */
async function waitFor(page: Page, selector: string): Promise<void> {
  await page.waitForFunction((wanted) => document.querySelector(wanted), selector);
}

/** Gives the seconds from the drop to the first row, and to the saved verdict. */
async function judgeFirstRecord(page: Page, source: string): Promise<[number, number]> {
  await waitFor(page, '.welcome');
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  await drop(page, source);
  await waitFor(page, FIRST_ROW);
  const toRow = elapsed();
  await page.keyboard.press('Enter');
  await waitFor(page, RECORD_TITLE);
  await page.keyboard.press('r');
  // Only the message of a saved verdict offers an undo.
  await waitFor(page, '.toast:not([role=alert]) button');
  return [toRow, elapsed()];
}

async function waitForImport(page: Page): Promise<void> {
  const options = { polling: 1000, timeout: 0 };
  await page.waitForFunction(() => !document.querySelector('.job'), undefined, options);
  await page.getByRole('navigation').getByText(formatNumber(ROWS), { exact: true }).waitFor();
}

async function timeSource(build: (folder: string) => Promise<string>): Promise<string[]> {
  using scratch = scratchFolder();
  const source = await build(scratch.path);
  const times: [number, number][] = [];
  let whole: number[] = [];
  for (let round = 1; round <= ROUNDS; round += 1) {
    const home = join(scratch.path, `home-${round}`);
    prepareHome(home);
    const { app, page } = await launchApp(home);
    const start = performance.now();
    times.push(await judgeFirstRecord(page, source));
    if (round === ROUNDS) {
      await waitForImport(page);
      whole = [(performance.now() - start) / 1000, ...(await peakMemory(app))];
    }
    await app.close();
  }
  const medians = [median(times.map(([toRow]) => toRow)), median(times.map(([, last]) => last))];
  return [...medians.map((time) => time.toFixed(2)), ...whole.map((each) => each.toFixed(0))];
}

const rows = [];
for (const [name, build] of Object.entries(SOURCES))
  rows.push([name, ...(await timeSource(build))]);
printTable(
  [
    `${formatNumber(ROWS)} rows`,
    'First row, s',
    'First verdict, s',
    'Whole import, s',
    'Engine, peak MB',
    'Main process, peak MB',
    'Page, peak MB',
  ],
  rows,
);
