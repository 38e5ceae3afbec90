// The key asks for the next row, and leaves the last message up, while its verdict is on its way.
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { jsonLines } from '../electron/engine/testing/fixtures.ts';
import { writeFiles } from '../electron/engine/testing/folders.ts';
import { expect, parseLines, test } from './support/test.ts';

const row = (id, answer) => ({ id, prompt: 'Which way is the ferry?', completion: answer });

test('a verdict on its way passes over its twin, and the last Undo cannot take it back', async ({
  folder,
  home,
  open,
  winnow,
}) => {
  const rows = [row('a', 'Left.'), row('b', 'Left.'), row('c', 'Right.'), row('d', 'Up.')];
  writeFiles(folder, { 'rows.jsonl': jsonLines(rows) });
  winnow(['import', 'rows.jsonl']);
  const { press, heading, section, button, messages, rows: listed } = await open();
  await section('To audit').click();
  await expect(listed).toHaveCount(4);
  await press('Enter');
  await expect(heading).toHaveText('a');
  await press('r');
  await expect(heading).toHaveText('c');

  const otherProgram = new Sqlite(join(home, 'Default.winnow')).exec('BEGIN IMMEDIATE');
  await press('r');
  await button('Undo').click();
  await expect(heading).toHaveText('c');
  otherProgram.close();
  await expect(messages).toContainText('Rejected: c');
  await press('k');
  await expect(heading).toHaveText('c');
  const rejected = parseLines(winnow(['list', 'status:rejected', '--json']).stdout);
  expect(rejected.map(({ id }) => id)).toEqual(['a', 'b', 'c']);

  await button('Undo').click();
  await expect(messages).not.toContainText('Rejected: c');
  expect(winnow(['list', 'status:rejected', '--count']).stdout.trim()).toBe('2');
});
