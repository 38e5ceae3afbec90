// Each model's answers are in a file of their own, so many records have the same id.

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findRecord } from '../operations/find-record.ts';
import { failureOf, scratchFolder } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { writeFiles } from '../testing/folders.ts';
import { exchange, reviewer } from '../testing/team.ts';

const MODELS = Array.from({ length: 60 }, (_, n) => `m${String(n).padStart(2, '0')}`);
const LAST = `path:${MODELS.at(-1)}`;

function filesAsking(prompt) {
  const rowOf = (model) => ({ id: 'q1', prompt, completion: `It is Lima, says ${model}.` });
  return Object.fromEntries(MODELS.map((model) => [`${model}.jsonl`, jsonLines([rowOf(model)])]));
}

const judge = (desk, query, status) =>
  desk.run('reviewInBulk', { selection: { query }, change: { status } });

test('an objection reaches the row with its id and answer, under another prompt', async () => {
  const one = await reviewer('one', filesAsking('What is the capital of Peru?'));
  const other = await reviewer('other', filesAsking('Name the capital of Peru.'));
  await judge(one, LAST, 'rejected');
  await exchange(scratchFolder(), one, other);
  expect([other.ids('status:rejected'), other.ids(`status:rejected ${LAST}`)]).toEqual([
    ['q1'],
    ['q1'],
  ]);
});

test('an id is ambiguous among the rows that are left, however many have gone', async () => {
  const desk = await reviewer('one', filesAsking('What is the capital of Peru?'));
  const left = [MODELS[0], MODELS.at(-1)];
  for (const model of MODELS.filter((each) => !left.includes(each)))
    rmSync(desk.path(`${model}.jsonl`));
  await desk.import();
  const { details } = await failureOf(() => desk.target('q1'));
  expect(details).toEqual(left.map((model) => `${model}.jsonl:1 in ${desk.root}`));
});

test('its root picks a record from any number of roots with that id', async () => {
  const desk = await reviewer('one', {});
  const rootOf = (model) => join(desk.scratch, model);
  for (const model of MODELS)
    writeFiles(rootOf(model), {
      'r.jsonl': jsonLines([{ id: 'q1', prompt: 'Who?', completion: model }]),
    });
  await desk.run('importFiles', { paths: MODELS.map(rootOf) });
  const { key } = findRecord(desk.workspace, 'q1', rootOf(MODELS.at(-1)));
  expect(JSON.parse(desk.run('getRecord', { key }).text).completion).toBe(MODELS.at(-1));
});

test('verifying an export finds each of its records', async () => {
  const desk = await reviewer('one', filesAsking('What is the capital of Peru?'));
  await judge(desk, 'kind:chat', 'accepted');
  const { folder } = await desk.export({ organ: 'chat' });
  await judge(desk, LAST, 'rejected');
  const [{ rows }] = await desk.run('verifyPath', { path: folder });
  expect(rows).toMatchObject({ outdated: [{ id: 'q1', change: 'unfit' }], unknown: 0 });
});
