// A teammate judges an earlier copy of a file, and their objection arrives after its prompts have changed here.
import { describe, expect, test } from 'vitest';
import { Job } from '../job.ts';
import { receive } from '../sync/receive.ts';
import { scratchFolder } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { exchange, reviewer } from '../testing/team.ts';
import { rowsReadBy } from '../testing/work.ts';
import { NUMBERS_IN_MEMORY } from './row-lists.ts';

const GOOD = { prompt: 'What is the capital of Peru?', completion: 'Lima' };
const SHORT = { prompt: 'What is the capital of Australia?', completion: 'Sydney' };
const LONG = { ...SHORT, completion: 'It is Sydney, which is also the largest city there.' };
const withSystem = (row) => ({ ...row, system: 'Be brief.' });
const reworded = (row) => ({ ...row, prompt: `Tell me: ${row.prompt}` });
const fileOf = (rows) => ({ 'c.jsonl': jsonLines(rows) });

/** The teammate rejects the last row of the first version, and the lead imports all versions in turn. */
async function beforeSync(first, ...later) {
  const [lead, other] = [
    await reviewer('lead', fileOf(first)),
    await reviewer('one', fileOf(first)),
  ];
  const folder = scratchFolder();
  other.review(`c.jsonl:${first.length}`, { status: 'rejected' });
  await other.sync(folder);
  for (const rows of later) {
    lead.write(fileOf(rows));
    await lead.import();
  }
  return { lead, folder };
}

async function exportedAnswers(desk) {
  await desk.run('reviewInBulk', {
    selection: { query: 'kind:chat -is:missing' },
    change: { status: 'accepted' },
  });
  const { rows } = await desk.export({ organ: 'chat', includeDraft: true });
  return rows().map(({ completion }) => completion[0].content);
}

async function answersAfterSync(...versions) {
  const { lead, folder } = await beforeSync(...versions);
  await lead.sync(folder);
  return await exportedAnswers(lead);
}

describe.each([
  ['short', SHORT],
  ['long', LONG],
])('a %s answer stays out', (_name, bad) => {
  test.each([
    ['every row has gained a system prompt', [[GOOD, bad].map(withSystem)]],
    ['it has been reworded and moved', [[reworded(bad), GOOD]]],
    [
      'it has changed twice',
      [
        [reworded(bad), GOOD],
        [withSystem(reworded(bad)), GOOD],
      ],
    ],
  ])('when %s', async (_name, later) => {
    expect(await answersAfterSync([GOOD, bad], ...later)).toEqual(['Lima']);
  });

  test('when its prompt has been changed back', async () => {
    const lead = await reviewer('lead', fileOf([bad, GOOD]));
    const other = await reviewer('one', fileOf([GOOD, reworded(bad)]));
    other.review('c.jsonl:2', { status: 'rejected' });
    for (const rows of [
      [GOOD, reworded(bad)],
      [bad, GOOD],
    ]) {
      lead.write(fileOf(rows));
      await lead.import();
    }
    await exchange(scratchFolder(), other, lead);
    expect(await exportedAnswers(lead)).toEqual(['Lima']);
  });

  test('when it has changed, and a copy of it has not', async () => {
    expect(await answersAfterSync([bad, GOOD, bad], [bad, GOOD, reworded(bad)])).toEqual(['Lima']);
  });
});

test('a row that is put back in a later import is followed only by a long answer', async () => {
  const after = (bad) => answersAfterSync([GOOD, bad], [GOOD], [reworded(bad), GOOD]);
  expect([await after(LONG), await after(SHORT)]).toEqual([['Lima'], ['Sydney', 'Lima']]);
});

test('an objection does not go to a like row that stood beside the rejected one', async () => {
  const answers = await answersAfterSync([reworded(LONG), GOOD, LONG], [reworded(LONG), GOOD]);
  expect(answers).toEqual([LONG.completion, 'Lima']);
});

test('a rejection that is given here, to a record that has just gone missing, is followed too', async () => {
  const { lead } = await beforeSync([GOOD, SHORT], [reworded(SHORT), GOOD]);
  const selection = { query: 'is:missing' };
  const [{ key, revision }] = lead.run('listRecords', {
    selection,
    sort: { column: 'id', descending: false },
    limit: 1,
  });
  lead.run('review', { key, revision, change: { status: 'rejected' } });
  expect(await exportedAnswers(lead)).toEqual(['Lima']);
});

test('an objection is still followed if the sync ends as soon as it is stored', async () => {
  const { lead, folder } = await beforeSync([GOOD, SHORT], [reworded(SHORT), GOOD]);
  await receive(lead.workspace.store, { folder, requiresSignatures: false }, new Job());
  lead.restart();
  expect(await exportedAnswers(lead)).toEqual(['Lima']);
});

test('the work grows with the number of rows that share an answer', async () => {
  async function workFor(count) {
    const rows = Array.from({ length: count }, (_, n) => ({
      prompt: `Is w${n} odd?`,
      completion: 'Yes',
    }));
    const [lead, other] = [
      await reviewer('lead', fileOf(rows)),
      await reviewer('one', fileOf(rows)),
    ];
    const selection = { query: 'kind:chat' };
    await other.run('reviewInBulk', { selection, change: { status: 'rejected' } });
    lead.write(fileOf(rows.map(withSystem).toReversed()));
    await lead.import();
    const work = await rowsReadBy(() => exchange(scratchFolder(), other, lead));
    expect(lead.ids('status:rejected -is:missing')).toHaveLength(count);
    return work;
  }
  expect((await workFor(180)) / (await workFor(60))).toBeLessThan(4);
});

test('rows with more words than are kept in memory each hand on their own rejection', async () => {
  const wordsOf = (n) => Array.from({ length: NUMBERS_IN_MEMORY / 5000 }, (_, at) => `w${n}x${at}`);
  const rows = Array.from({ length: 510 }, (_, n) => ({
    prompt: `Is ${wordsOf(n).join(' ')} ${n % 100 ? 'bad' : 'good'}?`,
    completion: 'Yes',
  }));
  const desk = await reviewer('lead', fileOf(rows));
  const selection = { query: 'kind:chat bad' };
  await desk.run('reviewInBulk', { selection, change: { status: 'rejected' } });
  const reworded = rows.map((row) => ({ ...row, prompt: `${row.prompt} Think.` }));
  desk.write(fileOf(reworded.toReversed()));
  await desk.import();
  const left = 'kind:chat -is:missing -status:rejected';
  expect([desk.ids(left).length, desk.ids(`${left} good`).length]).toEqual([6, 6]);
});
