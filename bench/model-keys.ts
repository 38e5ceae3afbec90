// Times keys while the model's pass runs, in turns with a window that has no model.
import { join } from 'node:path';
import { launchApp } from '../e2e/support/launch.ts';
import { stop } from '../scripts/setup/run.ts';
import { buildCorpus } from './corpus.ts';
import { scratchFolder, winnow } from './harness.ts';
import { openFirstRecord, prepareHome, RECORD_TITLE, Timings, timeUntilChanged } from './window.ts';

/** The machine's speed changes from one minute to the next, so the rounds are many and short. */
const ROUNDS = 12;
const STEPS = { warmingUp: 10, timed: 15, browsing: 5 };

const model = process.argv[2] ?? stop("Name the model's folder.");
using scratch = scratchFolder();
const corpus = buildCorpus(join(scratch.path, 'corpus'), 2000);
const timings = new Timings();

function prepare(name: string, model?: string): string {
  const home = join(scratch.path, name);
  const workspace = prepareHome(home);
  process.env.WINNOW_HOME = home;
  winnow(workspace, 'import', corpus);
  winnow(workspace, 'list', 'has:evidence has:near-duplicate signal:*', '--count');
  if (model) winnow(workspace, 'model', 'use', model);
  return home;
}

/** It rejects, since accepting a record in which the model has found something asks a question first. */
async function timeKeys(name: string, home: string, hasModel: boolean): Promise<void> {
  const { app, page } = await launchApp(home);
  const pass = page.getByRole('button', { name: 'Pause checking meaning' });
  await openFirstRecord(page);
  if (hasModel) await pass.waitFor();
  const judge = (): Promise<number> => timeUntilChanged(page, { key: 'r' }, RECORD_TITLE);
  for (let step = 0; step < STEPS.warmingUp; step += 1) await judge();
  for (let step = 0; step < STEPS.timed; step += 1)
    timings.note(`Verdict to next record, ${name}`, await judge());
  // The pass reads records in order, so it has read the earliest that were judged.
  await page.keyboard.press('Escape');
  await openFirstRecord(page, 'Judged here');
  for (let step = 0; step < STEPS.browsing; step += 1)
    timings.note(
      `Next record to its closest passages, ${name}`,
      await timeUntilChanged(page, { key: 'j' }, '.closest-passages', '.json'),
    );
  if (hasModel && !(await pass.isVisible())) throw new Error('The pass ended before the verdicts.');
  await app.close();
}

const plain = prepare('plain');
const withModel = prepare('with-model', model);
for (let round = 0; round < ROUNDS; round += 1) {
  await timeKeys('with no model', plain, false);
  await timeKeys('during the pass', withModel, true);
}
timings.print('In 2,000 captures');
