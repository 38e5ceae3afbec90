// A workspace, a review folder and an export that the released version made.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Job } from '../job.ts';
import { verifyPath } from '../operations/verify.ts';
import { Corpus, scratchFolder } from '../testing/corpus.ts';
import { jsonLines, PROMPT, packet } from '../testing/fixtures.ts';
import { copyReleased, RELEASED } from '../testing/released.ts';
import { exchange, LEAK, reviewer } from '../testing/team.ts';

const SHOWN = JSON.parse(readFileSync(join(RELEASED, 'shown.json'), 'utf8'));
const SHARED = [
  'agreed',
  'disputed',
  'ruled',
  'repaired',
  'theirs',
  'chat.jsonl:1',
  'chat.jsonl:5',
];
/** Where the release showed an acceptance that should not have counted. */
const MENDED = {
  stale: { status: 'draft' },
  overridden: { status: 'draft', audit: 'none', isBulk: false, isDisputed: true },
};

async function opened() {
  const desk = new Corpus();
  copyReleased(desk.workspacePath, desk.root);
  const { run } = desk;
  desk.run = (name, request, caller) => run(name, request, { author: 'one', ...caller });
  expect(await desk.import()).toMatchObject({ added: 0, updated: 0, conflicts: 0, missing: 0 });
  return desk;
}

function reviewOf(desk, id) {
  const { status, audit, isBulk, isDisputed, review } = desk.run('getRecord', desk.keyOf(id), {
    author: 'one',
  });
  const { flags, labels, notes } = review;
  return { status, audit, isBulk, isDisputed, flags, labels, notes: notes.map(({ text }) => text) };
}

function releasedFolder() {
  const folder = scratchFolder();
  cpSync(join(RELEASED, 'reviews'), folder, { recursive: true });
  return folder;
}

async function newcomer(changes = {}) {
  const desk = await reviewer('late', {});
  cpSync(join(RELEASED, 'corpus'), desk.root, { recursive: true });
  desk.write(changes);
  await desk.import();
  return desk;
}

test('every verdict, note, history, sample, recipe and export is there', async () => {
  const desk = await opened();
  for (const [id, { history, ...review }] of Object.entries(SHOWN.records)) {
    expect([id, reviewOf(desk, id)]).toEqual([id, { ...review, ...MENDED[id] }]);
    // A capture that was accepted in bulk gains the mark for its file, and so does a teammate's note.
    const added = id in MENDED || ['bulk', 'agreed'].includes(id) ? 1 : 0;
    expect([id, desk.reasons(id).slice(0, history.length), desk.reasons(id).length]).toEqual([
      id,
      history,
      history.length + added,
    ]);
  }
  expect(desk.ids('sample:"spot check"')).toEqual(SHOWN.sampled);
  expect(desk.run('listRecipes')).toMatchObject([
    { name: 'weekly', recipe: { format: 'messages' } },
  ]);
  expect(desk.ids('export:1')).toEqual(['chat.jsonl:2', 'chat.jsonl:3', 'chat.jsonl:5']);
  expect([desk.ids('assigned:two'), desk.ids('is:adjudicated'), desk.ids('agreeing:2')]).toEqual([
    ['agreed'],
    ['ruled'],
    ['agreed'],
  ]);
  expect(
    desk.run('readAlternatives', desk.keyOf('agreed')).others.filter(({ own }) => own),
  ).toMatchObject([{ id: 'repaired', own: 'better' }]);
  expect(desk.record('dismissed').eligibility.tier).toBe('gold');
  expect(await desk.run('checkWorkspace', { repairs: false })).toMatchObject({ ok: true });
});

test('its steps can be redone and undone, back through a bulk action and a dismissal', async () => {
  const desk = await opened();
  desk.run('redo');
  expect(desk.record('undone').status).toBe('rejected');
  const after = async (id) => [(await desk.run('undo')).summary, reviewOf(desk, id)];
  expect(await after('undone')).toMatchObject(['Undid: Rejected', { status: 'draft' }]);
  expect((await after('rejected'))[1]).toMatchObject({ status: 'accepted', flags: [], notes: [] });
  expect((await after('rejected'))[1]).toMatchObject({ status: 'draft' });
  expect(await after('overridden')).toMatchObject([
    'Undid: Accepted, on 3 records',
    { status: 'useful_needs_revision', audit: 'arrived' },
  ]);
  expect((await after('chat.jsonl:2'))[1]).toMatchObject({
    status: 'draft',
    labels: [],
    notes: [],
  });
  await after('dismissed');
  await after('dismissed');
  expect(desk.record('dismissed').leaks.hits).toMatchObject([{ state: 'open' }]);
  await after('stale');
  expect((await after('written'))[1]).toMatchObject({ status: 'draft', notes: [] });
  expect(desk.value('written').coordinator_review.reviewer).toBe('upstream');
});

test('its verdicts follow a change to the file, and a stale one returns with its prompt', async () => {
  const desk = await opened();
  const rows = desk
    .read('chat.jsonl')
    .trim()
    .split('\n')
    .map((row) => ({ source: 'web', ...JSON.parse(row) }));
  desk.write({
    'chat.jsonl': jsonLines(rows.slice(0, 4).reverse()),
    'examples/p0.json': packet({ '/packet_id': 'p0', '/packet_prompt_text': `${PROMPT} 0` }),
  });
  await desk.import();
  expect(desk.ids('-is:missing status:rejected kind:chat')).toEqual(['chat.jsonl:4']);
  expect([desk.record('chat.jsonl:3').audit, desk.record('stale').audit]).toEqual(['here', 'here']);
});

test('a new workspace reads the released folder, and the upgraded one then shares the rest', async () => {
  const [folder, late, desk] = [releasedFolder(), await newcomer(), await opened()];
  expect(await late.sync(folder)).toMatchObject({ problems: [], unmatched: 0, disputed: 1 });
  for (const id of SHARED) expect([id, reviewOf(late, id)]).toEqual([id, reviewOf(desk, id)]);

  desk.sync = (path) => {
    desk.run('setSharedFolder', { path });
    return desk.run('sync');
  };
  await exchange(folder, desk, late);
  for (const id of ['rejected', 'written', 'bulk', 'overridden', 'arrived-stale', 'chat.jsonl:2'])
    expect([id, reviewOf(late, id)]).toEqual([id, reviewOf(desk, id)]);
  expect(late.record('dismissed').eligibility.tier).toBe('gold');
  expect(late.run('listHiddenTexts')).toMatchObject([{ text: 'kestrel', author: 'one' }]);
});

test('a released rejection holds where the prompt differs by a newline, and an acceptance does not', async () => {
  const late = await newcomer({
    'examples/packet.json': packet({ '/packet_prompt_text': `${PROMPT}\n` }),
  });
  await late.sync(releasedFolder());
  expect([
    reviewOf(late, 'theirs').status,
    reviewOf(late, 'disputed').flags,
    reviewOf(late, 'agreed').status,
  ]).toEqual(['rejected', [LEAK], 'draft']);
});

test('the released export verifies, and its rows stand', async () => {
  const { workspace } = await opened();
  expect(
    await verifyPath(workspace, { path: join(RELEASED, 'export') }, { job: new Job() }),
  ).toMatchObject([{ ok: true, rows: { outdated: [], unknown: 0 } }]);
});
