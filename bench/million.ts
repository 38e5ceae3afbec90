// A million short captures: memory and size, and then the window beside an empty and a small workspace.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from 'playwright';
import { launchApp } from '../e2e/support/launch.ts';
import { formatNumber } from '../shared/wording.ts';
import { buildCorpus } from './corpus.ts';
import { CLI, expectCount, measure, median, printTable, scratchFolder, winnow } from './harness.ts';
import { FIRST_ROW, prepareHome, showSection, Timings, timeUntilChanged } from './window.ts';

const SMALL = 20_000;
const LARGE = Number(process.argv[2] ?? 1_000_000);
const ROUNDS = 5;
const QUERIES = {
  'Search for a word that nearly all have': 'the',
  'Search for a rare word': 'quillon',
  'Search for a phrase of two common words': '"bell metal"',
  'Search for a phrase that one in sixty has': '"the bell"',
  'Filter by a common value': 'action:set_condition',
  'Filter by a rare value': 'model:rare-model',
  'Filter by part of an id': 'id:0019999',
};

function timeJobs(source: string, workspace: string, out: string): void {
  const imported = measure(CLI, 'import', source, '-w', workspace, '--json');
  expectCount(imported.stdout, 'added', LARGE);
  const exported = measure(CLI, 'export', out, '-w', workspace, '--json');
  expectCount(exported.stdout, 'rows', LARGE * 0.99);
  printTable(
    [`${formatNumber(LARGE)} captures`, 'Seconds', 'Peak memory, MB'],
    Object.entries({ Import: imported, Export: exported }).map(([name, run]) => [
      name,
      run.seconds.toFixed(0),
      run.megabytes.toFixed(0),
    ]),
  );
  const [from, to] = [source, workspace].map((path) => Math.round(statSync(path).size / 1e6));
  console.log(`\nThe source has ${from} MB, and the workspace ${to} MB.`);
}

const search = (page: Page, query: string): Promise<void> =>
  page.getByRole('combobox', { name: 'Search' }).fill(query);

async function timeQuery(page: Page, query: string): Promise<number> {
  await search(page, 'nowhere');
  await page.keyboard.press('Enter');
  await page.waitForSelector(FIRST_ROW, { state: 'detached' });
  await search(page, query);
  return await timeUntilChanged(page, { key: 'Enter' }, 'main', 'take-');
}

async function timeLists(page: Page, timings: Timings): Promise<void> {
  await showSection(page, 'Captures');
  const chosenRow = '[role=row][aria-selected=true]';
  timings.note(
    'Jump to the last row',
    await timeUntilChanged(page, { key: 'End' }, chosenRow, 'take-'),
  );
  await page.keyboard.press('Home');
  for (const [name, query] of Object.entries(QUERIES))
    timings.note(name, await timeQuery(page, query));

  await showSection(page, 'To audit');
  await showSection(page, 'Captures');
  const header = { click: '[role=columnheader]:has-text("Responder") button' };
  await page.click(header.click);
  timings.note('Sort by a column', await timeUntilChanged(page, header, FIRST_ROW, 'take-'));
  timings.note(
    'Filter whose first match sorts a third of the way down',
    await timeQuery(page, 'action:set_condition'),
  );
  await showSection(page, 'To audit');
}

async function timeRound(home: string, timings: Timings, isEmpty: boolean): Promise<void> {
  const start = performance.now();
  const { app, page } = await launchApp(home);
  await page.waitForFunction(
    (selector) => document.querySelector(selector),
    isEmpty ? '.welcome' : FIRST_ROW,
  );
  timings.note('Launch', performance.now() - start);
  if (!isEmpty) await timeLists(page, timings);
  await app.close();
}

using scratch = scratchFolder();
const desks = [0, SMALL, LARGE].map((size) => {
  const home = join(scratch.path, `home-${size}`);
  const workspace = prepareHome(home);
  const options = { isShort: true, isAccepted: true };
  const source = size > 0 && buildCorpus(join(scratch.path, `corpus-${size}`), size, options);
  if (source && size === LARGE) timeJobs(source, workspace, join(scratch.path, 'out'));
  else if (source) winnow(workspace, 'import', source);
  return { size, home, timings: new Timings() };
});
for (let round = 0; round < ROUNDS; round += 1)
  for (const { home, timings, size } of desks) await timeRound(home, timings, size === 0);

printTable(
  ['Median, ms', 'Empty', formatNumber(SMALL), formatNumber(LARGE)],
  [...(desks.at(-1)?.timings.byName.keys() ?? [])].map((name) => [
    name,
    ...desks.map(({ timings }) =>
      timings.byName.has(name) ? median(timings.byName.get(name)).toFixed(0) : '',
    ),
  ]),
);
