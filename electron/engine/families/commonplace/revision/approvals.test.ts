// Which plans and selections a revision goes on with.
import { expect, test } from 'vitest';
import { failureOf } from '../../../testing/corpus.ts';
import { errorsIn, Knowledge, NOTE, plan, TIDES } from '../testing/knowledge-base.ts';

const EDITED = TIDES.replace('falls again', 'then falls');

test.each([
  [['polish'], 'pass-known passes/0/pass'],
  [['abstractions, scope: one', 'abstractions, scope: two'], 'pass-once passes/1/pass'],
  [['plain-wording', 'audit-a-prior-pass', 'abstractions'], 'pass-order passes/2/pass'],
])('a plan of %j is refused', async (passes, expected) => {
  const { findings, run } = await new Knowledge().revise(plan(passes));
  expect([errorsIn(findings), run]).toEqual([[expected], null]);
});

test('only a named plan replaces a stopped one', async () => {
  const kb = new Knowledge();
  const { id, steps } = await kb.do('startRevision', { note: NOTE });
  await kb.answer(id, plan([], 'It is fine.'));
  kb.write({ [steps[0].output]: plan(['narrow-overclaims']) });
  expect(await kb.do('startRevision', { note: NOTE })).toMatchObject({
    id,
    state: 'stopped',
    steps: [{ hasIgnoredEdits: true }],
  });
  expect((await failureOf(() => kb.submit(id, plan(), 'plan'))).code).toBe('refused');
  expect((await kb.revise(plan(['narrow-overclaims']))).run).toMatchObject({ id, state: 'open' });
});

test('an edit of an approved selection does nothing until it is approved', async () => {
  const kb = new Knowledge();
  const run = (await kb.revise(plan(['plain-wording']))).run.id;
  await kb.answer(run, '- First\n- Second\n');
  expect((await failureOf(() => kb.submit(run, '- First\n'))).message).toContain(
    'approved by the operator',
  );
  const { output, name: step } = (await kb.do('approveSelection', { run, chosen: [1] })).steps[2];
  kb.change(output, '[ ]', '[x]');
  const given = () =>
    kb.do('readStep', { run }).inputs.find(({ label }) => label === 'Selection').text;
  expect([given(), kb.do('readRun', { run }).steps[2].hasIgnoredEdits]).toEqual([
    '- [x] First\n- [ ] Second\n',
    true,
  ]);

  await kb.answer(run, EDITED);
  await kb.do('approveSelection', { run, step });
  expect([given(), kb.states(run).at(-1)]).toEqual([
    '- [x] First\n- [x] Second\n',
    '1-plain-wording open',
  ]);
});
