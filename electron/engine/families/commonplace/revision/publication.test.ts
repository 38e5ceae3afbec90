// A revised note is written once, and only as it was approved.
import { chmodSync, statSync } from 'node:fs';
import { expect, test } from 'vitest';
import { failureOf } from '../../../testing/corpus.ts';
import { bundled, Knowledge, NOTE, note, OTHER, plan, TIDES } from '../testing/knowledge-base.ts';

const PASS = 'kb/instructions/simplification-passes/trim.md';
const START = TIDES.replace('\n---', '\nbrief: tides.brief.md\n---');
const CANDIDATE = START.replace('falls again', 'then falls');
async function ready() {
  const kb = new Knowledge({
    [NOTE]: START,
    'kb/notes/tides.brief.md': 'For children.',
    [PASS]: note('Cut.', 'effort: simple'),
  });
  const run = (await kb.revise(plan(['trim']))).run.id;
  await kb.answer(run, CANDIDATE);
  return { kb, run, approve: kb.do('readPublication', { run }).key };
}

test.each([
  [
    'brief',
    (kb) => kb.write({ 'kb/notes/tides.brief.md': 'For sailors.' }),
    /write brief has changed/,
  ],
  ['instruction', (kb) => kb.change(PASS, 'Cut.', 'Cut hard.'), /Read the diff again/],
  [
    'direction',
    (kb) => kb.do('startRevision', { note: NOTE, direction: 'Be brief.' }),
    /Read the diff again/,
  ],
  [
    'profile',
    (kb) => kb.do('startRevision', { note: NOTE, profile: { harness: 'other' } }),
    /Read the diff again/,
  ],
  [
    'contract',
    (kb) =>
      kb.write({
        'kb/types/note.md': bundled('types/note.md').replace('./note.schema.yaml', 'null'),
      }),
    /Read the diff again/,
  ],
  ['note', (kb) => kb.change(NOTE, 'twice', 'once'), /changed on disk/],
  [
    'candidate',
    async (kb, run) => {
      await kb.revise(plan(['trim']).replace('Clarity', 'Brevity'));
      await kb.answer(run, `${CANDIDATE}More.\n`);
    },
    /Read the diff again/,
  ],
])('a changed %s blocks publication', async (_name, change, reason) => {
  const { kb, run, approve } = await ready();
  await change(kb, run);
  const before = kb.read(NOTE);
  const { message, details } = await failureOf(() => kb.do('publish', { run, approve }));
  expect([message, ...details].join(' ')).toMatch(reason);
  expect(kb.read(NOTE)).toBe(before);
  expect(kb.do('readPublication', { run }).candidate).toContain('then falls');
});

test('publication needs the key, and writes once however often it is asked', async () => {
  const { kb, run, approve } = await ready();
  chmodSync(kb.path(NOTE), 0o640);
  kb.change(OTHER, 'Moon', 'The moon');
  expect((await failureOf(() => kb.do('publish', { run }))).message).toContain(
    'needs your approval',
  );
  const results = await Promise.all([1, 2, 3].map(() => kb.do('publish', { run, approve })));
  expect(results.filter(({ written }) => written)).toEqual([
    { note: NOTE, written: true, packet: null, changedFiles: [OTHER] },
  ]);
  expect([kb.read(NOTE), statSync(kb.path(NOTE)).mode & 0o777]).toEqual([CANDIDATE, 0o640]);
  kb.write({ [NOTE]: START });
  expect((await failureOf(() => kb.do('publish', { run, approve }))).message).toContain(
    'published before',
  );
  expect(kb.read(NOTE)).toBe(START);
});
