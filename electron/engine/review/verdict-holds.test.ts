// Ordinary handling of files, by which a verdict could be lost or a rejected answer reach an export.
import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { failureOf, scratchFolder } from '../testing/corpus.ts';
import {
  ACCEPTED,
  accepted,
  capture,
  jsonLines,
  PACKET_PATH,
  PROMPT,
  packet,
  pretty,
  REJECTED,
  said,
} from '../testing/fixtures.ts';
import { exchange, LEAK, reviewer } from '../testing/team.ts';

const A = 'experiments/a.json';
const GOOD = { prompt: 'What is the capital of Peru?', completion: 'Lima' };
const BAD = { prompt: 'What is the capital of Australia?', completion: 'Sydney' };
const LONG = { ...BAD, completion: 'It is Sydney, which is also the largest city there.' };
const LONG_REWORDED = { ...LONG, prompt: `Tell me: ${LONG.prompt}` };
const promptEnding = (ending) => ({
  [PACKET_PATH]: packet({ '/packet_prompt_text': PROMPT + ending }),
});

const acceptAll = (desk, status = 'accepted') =>
  desk.run('reviewInBulk', {
    selection: { query: 'kind:chat OR kind:responder-output' },
    change: { status },
  });

async function change(desk, files) {
  desk.write(files);
  return await desk.import();
}

async function chatAnswers(desk, recipe) {
  const { summary, rows } = await desk.export({ organ: 'chat', includeDraft: true, ...recipe });
  return summary.refusal ? [] : rows().map(({ completion }) => completion[0].content);
}

const exportedCaptures = async (desk) => (await desk.export({ includeDraft: true })).summary.rows;

async function withRejectedRow(rows = [GOOD, BAD]) {
  const desk = await reviewer('one', { 'c.jsonl': jsonLines(rows) });
  desk.review(`c.jsonl:${rows.length}`, { status: 'rejected' });
  return desk;
}

describe('an answer that its own label calls bad stays out of a bulk accept', () => {
  const labelled = (label) => ({ ...BAD, ...label });
  test.each([
    ['by kto_tag', [labelled({ kto_tag: false })]],
    ['by a zero', [labelled({ label: 0 })]],
    ['in a copy', [labelled({ label: false }), BAD]],
  ])('%s', async (_name, rows) => {
    const desk = await reviewer('one', { 'c.jsonl': jsonLines([GOOD, ...rows]) });
    await acceptAll(desk);
    expect(await chatAnswers(desk)).toEqual(['Lima']);
  });

  test('when the label is dropped, until somebody reads it', async () => {
    const desk = await reviewer('one', {
      'c.jsonl': jsonLines([GOOD, labelled({ label: false })]),
    });
    await change(desk, { 'c.jsonl': jsonLines([GOOD, BAD]) });
    await acceptAll(desk);
    expect(await chatAnswers(desk)).toEqual(['Lima']);
    desk.review('c.jsonl:2', { status: 'accepted' });
    expect(await chatAnswers(desk)).toEqual(['Lima', 'Sydney']);
  });
});

test('a moved folder of chat rows is known again, so that a replaced answer is not exported', async () => {
  const rows = [GOOD, { ...GOOD, prompt: 'And of Peru?' }];
  const desk = await reviewer('one', { 'c.jsonl': jsonLines([...rows, BAD]) });
  await acceptAll(desk);
  desk.write({ 'c.jsonl': jsonLines([...rows, { ...BAD, completion: 'Canberra' }]) });
  const moved = join(desk.scratch, 'moved');
  renameSync(desk.root, moved);
  await desk.run('importFiles', { paths: [moved] });
  expect(await chatAnswers(desk)).toEqual(['Lima', 'Lima']);
});

describe('a rejected chat row stays out', () => {
  const each = (change) => jsonLines([GOOD, BAD].map(change));
  test.each([
    ['every row gains a key', each((row) => ({ ...row, source: 'web' }))],
    [
      'its spacing changes',
      each(({ prompt, completion }) => ({
        prompt: `${prompt}\n`,
        completion: completion.replace('Syd', 'Syd\u200b'),
      })),
    ],
    ['every row gains a system prompt', each((row) => ({ ...row, system: 'Be brief.' }))],
    [
      'its question is reworded and the rows are reordered',
      jsonLines([{ ...BAD, prompt: `Tell me: ${BAD.prompt}` }, GOOD]),
    ],
    ['its question is replaced in place', jsonLines([GOOD, { ...BAD, prompt: 'Name one city.' }])],
    [
      'the rows take another shape',
      each(({ prompt, completion }) => ({
        conversations: [
          { from: 'human', value: prompt },
          { from: 'gpt', value: completion },
        ],
      })),
    ],
    [
      'it becomes an earlier turn of another row',
      jsonLines([
        GOOD,
        { instruction: 'Sure?', output: 'Yes', history: [[BAD.prompt, BAD.completion]] },
      ]),
    ],
  ])('when %s', async (_name, text) => {
    const desk = await withRejectedRow();
    await change(desk, { 'c.jsonl': text });
    await acceptAll(desk);
    expect(await chatAnswers(desk)).toEqual(['Lima']);
  });

  test.each([
    ['had no verdict', undefined, 'c.jsonl'],
    ['was accepted', 'accepted', 'c.jsonl'],
    ['is in a renamed file', undefined, 'd.jsonl'],
  ])('when it goes back to an earlier question, which %s', async (_name, status, path) => {
    const desk = await reviewer('one', { 'c.jsonl': jsonLines([GOOD, BAD]) });
    if (status) desk.review('c.jsonl:2', { status });
    const reworded = { ...BAD, prompt: `Tell me: ${BAD.prompt}` };
    await change(desk, { 'c.jsonl': jsonLines([GOOD, reworded]) });
    desk.review('c.jsonl:2', { status: 'rejected' });
    rmSync(desk.path('c.jsonl'));
    await change(desk, { [path]: jsonLines([GOOD, BAD]) });
    await acceptAll(desk);
    expect(await chatAnswers(desk)).toEqual(['Lima']);
    desk.review(`${path}:2`, { status: 'accepted' });
    expect(await chatAnswers(desk)).toEqual(['Lima', 'Sydney']);
  });

  test('when it is taken out, and comes back later with an earlier question', async () => {
    const desk = await reviewer('one', { 'c.jsonl': jsonLines([GOOD, LONG]) });
    await change(desk, { 'c.jsonl': jsonLines([GOOD, LONG_REWORDED]) });
    desk.review('c.jsonl:2', { status: 'rejected' });
    await change(desk, { 'c.jsonl': jsonLines([GOOD]) });
    await change(desk, { 'c.jsonl': jsonLines([GOOD, LONG]) });
    await acceptAll(desk);
    expect(await chatAnswers(desk)).toEqual(['Lima']);
  });

  test.each([
    ['before it', [[GOOD, LONG], [GOOD]]],
    ['together with it', [[GOOD]]],
  ])(
    'and alone, when a like row returns that it stood beside and left %s',
    async (_name, steps) => {
      const desk = await withRejectedRow([GOOD, LONG, LONG_REWORDED]);
      for (const rows of [...steps, [GOOD, LONG]])
        await change(desk, { 'c.jsonl': jsonLines(rows) });
      await acceptAll(desk);
      expect(await chatAnswers(desk)).toEqual(['Lima', LONG.completion]);
    },
  );

  test('when a copy of it has an empty system prompt', async () => {
    const desk = await withRejectedRow();
    const turns = [
      ['system', ''],
      ['user', BAD.prompt],
      ['assistant', BAD.completion],
    ];
    const messages = turns.map(([role, content]) => ({ role, content }));
    await change(desk, { 'd.jsonl': jsonLines([{ messages }]) });
    await acceptAll(desk);
    expect(await chatAnswers(desk)).toEqual(['Lima']);
  });

  test('when a converted copy with its id is imported first, and its file is deleted later', async () => {
    const row = {
      ...BAD,
      id: 'q1',
      completion: 'Sydney, as anybody who has seen a map will tell you.',
    };
    const desk = await reviewer('one', { 'c.jsonl': jsonLines([row]) });
    desk.review('q1', { status: 'rejected' });
    await change(desk, { 'd.jsonl': jsonLines([GOOD, { ...row, system: 'Be brief.' }]) });
    rmSync(desk.path('c.jsonl'));
    await desk.import();
    await acceptAll(desk);
    expect(await chatAnswers(desk)).toEqual(['Lima']);
  });

  test('when it stood twice, and the rejected copy is removed', async () => {
    const desk = await withRejectedRow([BAD, GOOD, BAD]);
    await change(desk, { 'c.jsonl': jsonLines([BAD, GOOD]) });
    await acceptAll(desk);
    expect(await chatAnswers(desk)).toEqual(['Lima']);
  });

  test('when its file is renamed and saved as an array in another order, and it keeps its history', async () => {
    const desk = await withRejectedRow();
    rmSync(desk.path('c.jsonl'));
    expect(await change(desk, { 'd.json': pretty([BAD, GOOD]) })).toMatchObject({
      added: 0,
      missing: 0,
      moved: 2,
    });
    expect([desk.ids('status:rejected'), desk.reasons('d.json:1')[1]]).toEqual([
      ['d.json:1'],
      'Rejected',
    ]);
  });

  test('when a copy is imported from another folder, and the first source is removed', async () => {
    const desk = await withRejectedRow();
    const other = await reviewer('two', { 'copy.jsonl': jsonLines([GOOD, BAD]) });
    await desk.run('importFiles', { paths: [other.path('copy.jsonl')] });
    await desk.run('removeSource', {
      source: desk.run('listRoots').find(({ path }) => path === desk.root).id,
    });
    await acceptAll(desk);
    expect(await chatAnswers(desk)).toEqual(['Lima']);
  });

  test('but the same short answer to another question does not', async () => {
    const desk = await withRejectedRow();
    await change(desk, {
      'c.jsonl': jsonLines([{ prompt: 'Where is the opera house?', completion: 'Sydney' }, GOOD]),
    });
    await acceptAll(desk);
    expect(await chatAnswers(desk)).toEqual(['Sydney', 'Lima']);
  });

  test('nor, after a sync, does another question with its id and its answer', async () => {
    const other = { ...BAD, prompt: 'Where is the opera house?' };
    const files = {
      'train.jsonl': jsonLines([{ id: 1, ...BAD }]),
      'test.jsonl': jsonLines([{ id: 1, ...other }]),
    };
    const [one, two] = [await reviewer('one', files), await reviewer('two', files)];
    await one.run('reviewInBulk', {
      selection: { query: 'kind:chat -opera' },
      change: { status: 'rejected' },
    });
    await exchange(scratchFolder(), one, two);
    for (const desk of [one, two])
      expect([desk.ids('status:rejected'), desk.ids('status:draft opera')]).toEqual([['1'], ['1']]);
  });

  test('an id that over fifty new rows have does not pass a review on to them all', async () => {
    const rows = (word) =>
      jsonLines(
        Array.from({ length: 51 }, (_, n) => ({ id: 'task', prompt: word + n, completion: 'Yes' })),
      );
    const desk = await reviewer('one', { 'c.jsonl': rows('old') });
    await desk.run('reviewInBulk', {
      selection: { query: 'old7' },
      change: { status: 'rejected' },
    });
    await change(desk, { 'c.jsonl': rows('new') });
    expect(desk.ids('status:rejected -is:missing')).toEqual([]);
  });

  test('until a person reads it and accepts it', async () => {
    const desk = await withRejectedRow();
    await change(desk, { 'c.jsonl': jsonLines([GOOD, { ...BAD, system: 'Be wrong.' }]) });
    const [key] = desk.workspace.store.lists.keys({
      sql: "missing = 0 AND status = 'rejected'",
      parameters: [],
    });
    desk.run('review', {
      key,
      revision: desk.run('getRecord', { key }).revision,
      change: { status: 'accepted' },
    });
    expect(await chatAnswers(desk)).toEqual(['Sydney']);
  });
});

describe('an accepted chat row', () => {
  const turns = (more) => ({
    messages: [
      { role: 'user', content: 'Q' },
      { role: 'assistant', content: 'A', ...more },
    ],
  });
  test.each([
    ['stays so with another key', { ...turns(), source: 'web', score: 3 }, 1],
    ['does not with a label', { ...turns(), label: 'bad' }, 0],
    ['does not with a mask', turns({ train: false }), 0],
    ['does not with a space more in its answer', turns({ content: 'A ' }), 0],
  ])('%s', async (_name, row, count) => {
    const desk = await reviewer('one', { 'c.jsonl': jsonLines([turns()]) });
    desk.review('c.jsonl:1', { status: 'accepted' });
    await change(desk, { 'c.jsonl': jsonLines([row]) });
    expect(await chatAnswers(desk)).toHaveLength(count);
  });
});

describe('a bulk action does not overrule', () => {
  test.each([
    ['a file that asks for revision', { '/review_status': 'useful_needs_revision' }],
    ['a file that calls it superseded', { '/review_status': 'superseded' }],
    ['a rejection in the file', REJECTED],
    ['a misspelt rejection in the file', { '/review_status': 'Rejected' }],
    ['a file that withholds it from training', { '/review_status': 'accepted' }],
  ])('%s, not even by withdrawing first', async (_name, changes) => {
    const desk = await reviewer('one', { [A]: capture('a', changes) });
    for (const status of ['draft', 'accepted']) await acceptAll(desk, status);
    expect([desk.record('a').text, await exportedCaptures(desk)]).toEqual([desk.read(A), 0]);
  });

  test('a rejection that was itself given in bulk, though its undo does', async () => {
    const desk = await reviewer('one', { [A]: capture('a') });
    await acceptAll(desk, 'rejected');
    expect(await acceptAll(desk)).toMatchObject({ changed: 0, refused: [{ count: 1 }] });
    await desk.run('undo');
    expect(await acceptAll(desk)).toMatchObject({ changed: 1 });
  });

  test("the same person's rejection on another computer", async () => {
    const files = { 'c.jsonl': jsonLines([GOOD, BAD]) };
    const [laptop, desktop] = [await withRejectedRow(), await reviewer('one', files)];
    await acceptAll(desktop);
    await exchange(scratchFolder(), laptop, desktop);
    for (const desk of [laptop, desktop])
      expect([desk.ids('is:disputed'), await chatAnswers(desk)]).toEqual([['c.jsonl:2'], ['Lima']]);
  });

  test.each(['here', 'by a teammate'])(
    'a rejection %s, on a prompt that differs by a newline',
    async (where) => {
      const [desk, other] = [
        await reviewer('one', { [A]: capture('a') }),
        await reviewer('two', { [A]: capture('a') }),
      ];
      (where === 'here' ? desk : other).review('a', { status: 'rejected' });
      await change(desk, promptEnding('\n'));
      await exchange(scratchFolder(), other, desk);
      await acceptAll(desk);
      expect([desk.record('a').status, await exportedCaptures(desk)]).toEqual(['rejected', 0]);
    },
  );

  test('a rejection of a record that is gone, and has come back under another id', async () => {
    const desk = await reviewer('one', {
      'experiments/r.jsonl': jsonLines([capture('a', REJECTED), said('b', 'No.')]),
    });
    await change(desk, { 'experiments/r.jsonl': jsonLines([capture('again'), said('b', 'No.')]) });
    await acceptAll(desk);
    expect(desk.ids('status:accepted kind:responder-output')).toEqual(['b']);
  });
});

describe('a rejection that came with a file, once its record is deleted there,', () => {
  const ROWS = 'experiments/r.jsonl';
  const before = { [ROWS]: jsonLines([capture('a', REJECTED), capture('twin', ACCEPTED)]) };
  const after = { [ROWS]: jsonLines([capture('twin', ACCEPTED)]) };

  test.each([
    ['keeps its answer out for a teammate who never had it', false, 0],
    ['stays lifted if a ruling has lifted it', true, 1],
  ])('%s', async (_name, isRuled, rows) => {
    const [one, two] = [await reviewer('one', before), await reviewer('two', after)];
    if (isRuled) one.rule('twin', { status: 'accepted' });
    await change(one, after);
    const folder = scratchFolder();
    await exchange(folder, one, two);
    expect([await exportedCaptures(one), await exportedCaptures(two)]).toEqual([rows, rows]);

    two.review('twin', { status: 'accepted' });
    await exchange(folder, two, one);
    expect(await exportedCaptures(two)).toBe(1);
  });
});

test('a bulk verdict is no reading: not for an export, and not for whoever imports the file', async () => {
  const desk = await reviewer('one', { [A]: capture('a') });
  await acceptAll(desk);
  expect((await desk.export({ auditedOnly: true })).summary.reasons).toMatchObject([
    { code: 'not-read' },
  ]);
  await desk.writeBack();
  const other = await reviewer('two', { [A]: desk.read(A) });
  expect([other.ids('is:bulk reviewer:one'), other.ids('is:read')]).toEqual([['a'], []]);
  expect((await other.export()).read('README.md')).toContain(
    'Judged in bulk, and not read one by one: 1 row.',
  );
  desk.review('a', { status: 'accepted' });
  expect(desk.value('a').coordinator_review.reviewer).toBe('one');
});

describe('write-back puts no stale acceptance into a file', () => {
  const inFile = (desk) => JSON.parse(desk.read(A)).review_status;
  test.each([
    ['that is imported', (desk) => change(desk, promptEnding(' Be brief.'))],
    ['that is not imported yet', (desk) => desk.write(promptEnding(' Be brief.'))],
  ])('after a change to the prompt %s', async (_name, changePrompt) => {
    for (const isWritten of [false, true]) {
      const desk = await reviewer('one', { [A]: capture('a') });
      desk.review('a', { status: 'accepted' });
      if (isWritten) await desk.writeBack();
      desk.review('a', { addNote: 'Good.' });
      await changePrompt(desk);
      await desk.writeBack();
      expect([inFile(desk), desk.record('a').audit]).toEqual(['draft', 'stale']);
      await change(desk, promptEnding(''));
      expect(desk.record('a').eligibility.tier).toBe('gold');
    }
  });

  test('nor one for a prompt that was edited here, until that is written too', async () => {
    const desk = await reviewer('one', { [A]: capture('a') });
    await desk.edit('packet-1', (text) => text.replace('Answer in JSON', 'Reply in JSON'));
    desk.review('packet-1', { status: 'accepted' });
    desk.review('a', { status: 'accepted' });
    expect([(await desk.writeBack('kind:responder-output')).conflicts, inFile(desk)]).toEqual([
      1,
      'draft',
    ]);
    expect([(await desk.writeBack()).written, inFile(desk)]).toEqual([2, 'accepted']);
  });
});

test.each([
  ['an acceptance', 'review', () => ({ change: { status: 'accepted' } })],
  ['a rejection', 'review', () => ({ change: { status: 'rejected' } })],
  ['an edit', 'saveSource', (desk) => ({ text: `${desk.record('a').text} ` })],
  ['a pick', 'pick', (desk) => ({ other: desk.target('b'), outcome: 'better' })],
])(
  '%s is refused when the prompt has changed since it was shown',
  async (_name, operation, rest) => {
    const desk = await reviewer('one', { [A]: capture('a'), 'experiments/b.json': accepted('b') });
    const { judged } = desk.record('a');
    await change(desk, promptEnding('!'));
    const write = (shown) =>
      desk.run(operation, { ...desk.target('a'), ...rest(desk), judged: shown });
    expect((await failureOf(() => write(judged))).code).toBe('stale');
    await write(desk.record('a').judged);
  },
);

test('an answer that arrives accepted together with its changed prompt is not stale', async () => {
  const desk = await reviewer('one', { [A]: capture('a') });
  await change(desk, {
    [A]: capture('a', ACCEPTED),
    'experiments/b.json': accepted('b'),
    ...promptEnding('!'),
  });
  expect(desk.ids('audit:arrived kind:responder-output')).toEqual(['a', 'b']);
});

describe('a file that goes back to its old text', () => {
  async function reverted(review) {
    const desk = await reviewer('one', { [A]: capture('a') });
    desk.review('a', review);
    await desk.writeBack();
    expect(await change(desk, { [A]: capture('a') })).toMatchObject({ conflicts: 1, updated: 0 });
    return desk;
  }

  test.each([
    ['ours', 'accepted', 1],
    ['merge', 'accepted', 1],
    ['theirs', 'draft', 0],
  ])('is a conflict, and keeping %s leaves it %s', async (keep, status, notes) => {
    const desk = await reverted({ status: 'accepted', addNote: 'Good.' });
    expect(desk.record('a').review).toMatchObject({
      status: 'accepted',
      notes: [{ text: 'Good.' }],
    });
    desk.resolve('a', keep);
    const { review, unwritten } = desk.record('a');
    expect([review.status, review.notes.length, unwritten]).toEqual([
      status,
      notes,
      keep !== 'theirs',
    ]);
  });

  test('does not take back a rejection, even when its version is taken', async () => {
    const desk = await reverted({ status: 'rejected', addNote: 'No.' });
    expect(desk.resolve('a', 'theirs').summary).toContain('The objection by one stands');
    expect(desk.record('a').review).toMatchObject({ status: 'rejected', notes: [{ text: 'No.' }] });
  });

  test('does not drop a repair', async () => {
    const desk = await reviewer('one', { 'c.jsonl': jsonLines([GOOD, BAD]) });
    await desk.edit('c.jsonl:2', (text) => text.replace('Sydney', 'Canberra'));
    await desk.writeBack();
    expect(await change(desk, { 'c.jsonl': jsonLines([GOOD, BAD]) })).toMatchObject({
      conflicts: 1,
      added: 0,
    });
  });

  test.each([
    ['rejection', REJECTED, 'rejected'],
    ['flag', { [`/leakage_audit/${LEAK}`]: true }, 'draft'],
  ])("does not drop the file's own %s", async (_name, objection, status) => {
    const desk = await reviewer('one', { [A]: capture('a', objection) });
    expect(await change(desk, { [A]: capture('a', ACCEPTED) })).toMatchObject({ conflicts: 1 });
    desk.resolve('a', 'theirs');
    await acceptAll(desk);
    expect([desk.record('a').status, await exportedCaptures(desk)]).toEqual([status, 0]);
    desk.review('a', { status: 'accepted', clear: [LEAK] });
    expect(await exportedCaptures(desk)).toBe(1);
  });

  test('is a conflict for whoever only imported the verdict, and they can keep it', async () => {
    const desk = await reviewer('one', { [A]: capture('a') });
    await change(desk, {
      [A]: capture('a', { ...ACCEPTED, '/coordinator_review/review_notes': ['Good.'] }),
    });
    expect(await change(desk, { [A]: capture('a') })).toMatchObject({ conflicts: 1 });
    desk.resolve('a', 'ours');
    expect(desk.record('a')).toMatchObject({
      status: 'accepted',
      audit: 'arrived',
      review: { notes: [{ text: 'Good.' }] },
    });
  });
});

test('a namesake in another root keeps its own review, and is held back by a rejection of the same answer', async () => {
  const [desk, other] = [
    await reviewer('one', { [A]: capture('a') }),
    await reviewer('two', { [A]: capture('a') }),
  ];
  desk.review('a', { status: 'rejected' });
  await change(desk, promptEnding(' Changed.'));
  await desk.run('importFiles', { paths: [other.root] });
  expect(await acceptAll(desk)).toMatchObject({
    changed: 0,
    refused: [{ count: 1 }, { count: 1 }],
  });
  expect(desk.ids('is:unwritten')).toEqual(['a']);
});

test('a new answer under the same id starts without the rejection of the old one', async () => {
  const desk = await reviewer('one', { [A]: capture('a') });
  desk.review('a', { status: 'rejected' });
  await desk.writeBack();
  expect(await change(desk, { [A]: said('a', 'Other words.') })).toMatchObject({
    updated: 1,
    conflicts: 0,
  });
  await acceptAll(desk);
  expect(await exportedCaptures(desk)).toBe(1);
});

test("taking the file's version keeps a teammate's rejection and note", async () => {
  const [desk, other] = [
    await reviewer('one', { [A]: capture('a') }),
    await reviewer('two', { [A]: capture('a') }),
  ];
  other.review('a', { status: 'rejected', addNote: 'No.' });
  await exchange(scratchFolder(), other, desk);
  await change(desk, { [A]: capture('a', ACCEPTED) });
  desk.resolve('a', 'theirs');
  expect(desk.record('a').review).toMatchObject({ status: 'rejected', notes: [{ text: 'No.' }] });
});

test('a conflict with a file that was only ahead of the sync ends with that sync', async () => {
  const folder = scratchFolder();
  const [desk, other] = [
    await reviewer('one', { [A]: capture('a') }),
    await reviewer('two', { [A]: capture('a') }),
  ];
  other.review('a', { status: 'rejected' });
  await exchange(folder, other, desk);
  other.review('a', { status: 'accepted' });
  await other.writeBack();
  expect(await change(desk, { [A]: other.read(A) })).toMatchObject({ conflicts: 1 });
  await exchange(folder, other, desk);
  expect(desk.record('a')).toMatchObject({
    conflicted: false,
    unwritten: false,
    status: 'accepted',
  });
});

test('reviews of records that arrive later are applied by their import', async () => {
  const [other, desk] = [await withRejectedRow(), await reviewer('two', {})];
  await exchange(scratchFolder(), other, desk);
  desk.write({ 'later.jsonl': jsonLines([BAD, GOOD]) });
  await desk.import();
  expect(desk.ids('status:rejected')).toEqual(['later.jsonl:1']);
});
