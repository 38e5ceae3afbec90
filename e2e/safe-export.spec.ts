// What a default export keeps back, as a data lead meets it in the window and on the command line.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import {
  ACCEPTED,
  accepted,
  HIDDEN,
  jsonLines,
  linkedFiles,
  REJECTED,
  said,
} from '../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { expect, parseLines, readLines, test } from './support/test.ts';

const ROWS = 'experiments/rows.jsonl';
const TOKEN = `AKIA${'ZQ7X'.repeat(4)}`;
const WAITING = [
  said('leaky', HIDDEN.author, ACCEPTED),
  said('secret', `The key is ${TOKEN}, so keep it dry.`, ACCEPTED),
];
const turnedDown = accepted('b', {
  ...REJECTED,
  '/coordinator_review/accepted_for_training': false,
});

/** Imports four accepted captures, and then rejects one of them in the file. */
function importThenReject(winnow, folder) {
  const root = writeFiles(join(folder, 'corpus'), linkedFiles());
  const write = (row) => writeFiles(root, { [ROWS]: jsonLines([accepted('a'), row, ...WAITING]) });
  write(accepted('b'));
  winnow(['import', root]);
  write(turnedDown);
}

const exportedIds = (folder) => readLines(join(folder, 'out/data/train.jsonl')).map(({ id }) => id);

test('the export screen takes in what it is behind on, and leads to each decision', async ({
  open,
  winnow,
  folder,
}) => {
  importThenReject(winnow, folder);
  const window = await open();
  const { page, press, button } = window;
  await expect(window.rows.first()).toBeVisible();
  await press('Control+e');
  await expect(page.getByText('Nothing can be exported yet.')).toBeVisible();
  await button('Take them in').click();
  await expect(button('Export 1 row…')).toBeEnabled();
  await expect(page.getByText('2 records wait for a decision')).toBeVisible();

  await page.locator('summary', { hasText: /token/ }).first().click();
  await button('secret').click();
  await expect(page.getByText('This record is left out of exports.')).toBeVisible();
  await button('Dismiss: it is no secret').click();
  await expect(page.getByText('This record is left out of exports.')).toBeHidden();

  await press('Control+e');
  await page.locator('summary', { hasText: /leak/i }).first().click();
  await button('leaky').click();
  await expect(window.heading).toHaveText('leaky');
  await press('a');
  await expect(button('Look first')).toBeFocused();
  await button('Accept anyway').click();

  await press('Control+e');
  await window.answerDialog(join(folder, 'out'));
  await button('Export 3 rows…').click();
  await expect(page.getByText('Exported 3 rows')).toBeVisible();
  expect(exportedIds(folder)).toEqual(['a', 'leaky', 'secret']);
});

test('the command stops when it is behind, and says how many records wait', ({
  winnow,
  folder,
}) => {
  importThenReject(winnow, folder);
  const stopped = winnow(['export', 'out']);
  expect([stopped.status, stopped.stderr]).toEqual([1, expect.stringContaining('--update')]);

  const { status, stdout, stderr } = winnow(['export', 'out', '--update']);
  expect([status, exportedIds(folder)]).toEqual([0, ['a']]);
  expect(stderr.match(/Waiting for a decision: 1 record/g)).toHaveLength(2);
  expect(stdout + stderr).not.toContain(TOKEN);
});

test('an update that cannot read a changed file names the fault', ({ winnow, folder }) => {
  const rows = gzipSync(jsonLines([{ prompt: 'Why?', completion: 'Because.' }]));
  winnow(['import', writeFiles(join(folder, 'corpus'), { 'c.jsonl.gz': rows })]);
  writeFiles(join(folder, 'corpus'), { 'c.jsonl.gz': rows.subarray(0, 20) });
  const { status, stderr } = winnow(['export', 'out', '--update']);
  expect([status, stderr]).toEqual([1, expect.stringContaining('compressed data is cut short')]);
  expect(stderr).not.toContain('Add --update');
});

test('a scan quotes no secret, though another check matches it too', ({ winnow, folder }) => {
  const token = `ghp_${'Zq7'.repeat(12)}`;
  const files = { ...linkedFiles(), [ROWS]: jsonLines([said('a', `Use ${token}.`, ACCEPTED)]) };
  winnow(['import', writeFiles(join(folder, 'corpus'), files)]);
  const { stdout } = winnow(['scan', '--json']);
  const matches = parseLines(stdout);
  expect(matches.map(({ flag }) => flag)).toEqual(['raw_state_soup', 'secret']);
  expect(stdout + winnow(['scan']).stdout).not.toContain(token);

  for (const { match } of matches)
    winnow(['evidence', 'a', '--reviewer', 'one', '--dismiss', match]);
  winnow(['export', 'out']);
  expect(exportedIds(folder)).toEqual(['a']);
});
