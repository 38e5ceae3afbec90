// Exports in the real window, in one sitting, and notes how much memory its processes have needed.
import { join } from 'node:path';
import type { Page } from 'playwright';
import { launchApp, type RunningApp } from '../e2e/support/launch.ts';
import { SIGNATURE_LABELS } from '../shared/signing.ts';
import { printTable } from './harness.ts';
import { FIRST_ROW, peakMemory } from './window.ts';

const PASSPHRASE = 'only for a benchmark';
const HOUR_MS = 3_600_000;

const exportButton = (page: Page) => page.getByRole('button', { name: /^Export [\d,]+ rows/ });

async function signAll(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Create a key…' }).click();
  for (const label of ['New passphrase', 'The same again'])
    await page.getByLabel(label).fill(PASSPHRASE);
  await page.getByRole('button', { name: 'Create', exact: true }).click();
  await page.getByLabel('Sign as').selectOption({ index: 1 });
  await page.getByLabel('Passphrase', { exact: true }).fill(PASSPHRASE);
}

/** The button names a number of rows only once the preview is done. */
async function previewAndExport({ page, answerDialog }: RunningApp, folder: string): Promise<void> {
  await answerDialog(folder);
  await exportButton(page).click();
  await page.getByText(folder).waitFor();
}

function stepsIn(window: RunningApp, home: string): Record<string, () => Promise<void>> {
  const { page } = window;
  return {
    'Preview the accepted rows': async () => {
      await page.keyboard.press('Control+e');
      await exportButton(page).waitFor();
    },
    'Preview and sign pairs': async () => {
      await signAll(page);
      await page.getByLabel('Format').selectOption('preference');
      await previewAndExport(window, join(home, 'pairs'));
    },
    'Preview and sign all rows, with splits': async () => {
      await page.getByLabel('Format').selectOption('unpaired');
      await page.getByLabel('Shares').selectOption({ index: 1 });
      await previewAndExport(window, join(home, 'splits'));
    },
    'Compare the two, and verify the second': async () => {
      await page.getByRole('tab', { name: 'Past exports' }).click();
      await page.getByRole('button', { name: 'Verify' }).first().click();
      await page.getByText(SIGNATURE_LABELS.trusted).waitFor();
    },
  };
}

/** `home` has the default workspace, in which some answers to each prompt are accepted and some rejected. */
export async function printWindowExports(home: string): Promise<void> {
  const window = await launchApp(home);
  window.page.setDefaultTimeout(HOUR_MS);
  await window.page.waitForSelector(`${FIRST_ROW}, .empty`);
  const rows = [];
  for (const [name, step] of Object.entries(stepsIn(window, home))) {
    const start = performance.now();
    await step();
    const figures = [(performance.now() - start) / 1000, ...(await peakMemory(window.app))];
    rows.push([name, ...figures.map((each) => each.toFixed(0))]);
  }
  await window.app.close();
  printTable(['In the window', 'Seconds', 'Peak MB so far: engine', 'Main process', 'Page'], rows);
}
