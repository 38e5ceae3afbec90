import { chmodSync, cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readMarkdown } from '../../../markdown/document.ts';
import { RUNS } from '../layout.ts';
import {
  closing,
  decision,
  Knowledge,
  NOTE,
  note,
  PACKET,
  plan,
  RESULTS,
  review,
  spec,
  TIDES,
  typed,
} from '../testing/knowledge-base.ts';

const EDITED = TIDES.replace('falls again', 'then falls');
const OTHERWISE = TIDES.replace('falls again', 'ebbs');
const PASSES = ['narrow-overclaims', 'readability-and-flow'];
const STARTS = {
  review: (kb) => kb.request(),
  'full pass': async (kb) =>
    (await kb.answer(await kb.fullPass(), decision(), EDITED, closing())).id,
  revision: async (kb) =>
    (await kb.answer((await kb.revise(plan(PASSES))).run.id, EDITED, EDITED)).id,
};
const listed = (kb) => kb.do('listRuns', { limit: 9 }).runs[0];
const recordOf = (kb, run) => JSON.parse(kb.read(`${RUNS}${run}/run.json`));

describe.each(Object.entries(STARTS))('a %s', (_kind, start) => {
  test('is abandoned with a reason, takes nothing more, and can be taken up again', async () => {
    const kb = new Knowledge();
    const run = await start(kb);
    const before = kb.do('readRun', { run });
    await expect(kb.do('abandonRun', { run, reason: ' ' })).rejects.toThrow('Give a reason');
    expect(await kb.do('abandonRun', { run, reason: 'Merged' })).toMatchObject({
      hasCandidate: false,
      packet: null,
    });
    expect(listed(kb)).toMatchObject({
      state: 'abandoned',
      summary: 'Abandoned by operator-a: Merged',
    });
    await expect(kb.submit(run, review())).rejects.toThrow('Abandoned');
    await expect(kb.submit(run, review(), before.steps[0].name)).rejects.toThrow('abandoned');
    await expect(kb.do('publish', { run })).rejects.toThrow('nothing to publish');
    await expect(kb.do('abandonRun', { run, reason: 'Twice' })).rejects.toThrow('has ended');
    expect([kb.read(NOTE), kb.has(PACKET)]).toEqual([TIDES, false]);

    expect(await kb.do('reopenRun', { run })).toEqual(before);
    expect(recordOf(kb, run)).toMatchObject({
      format: 2,
      reopenings: [{ ended: { reason: 'Merged' } }],
    });
  });

  test('is outdated while its note is changed or gone, and can then be abandoned', async () => {
    const kb = new Knowledge();
    const run = await start(kb);
    const before = listed(kb);
    kb.write({ [NOTE]: OTHERWISE });
    expect(listed(kb)).toMatchObject({
      state: 'outdated',
      summary: expect.stringMatching(/^The note has changed/),
    });
    kb.write({ [NOTE]: TIDES.replaceAll('\n', '\r\n') });
    expect(listed(kb)).toEqual(before);
    rmSync(kb.path(NOTE));
    expect(kb.do('readRun', { run })).toMatchObject({
      state: 'outdated',
      summary: expect.stringMatching(/^The note is gone/),
    });
    expect((await kb.do('abandonRun', { run, reason: 'Gone' })).state).toBe('abandoned');
  });
});

test('abandoning keeps stored results, ends a damaged run, and lets a revision start afresh', async () => {
  const kb = new Knowledge();
  const bundle = await kb.request(['prose']);
  await kb.submit(bundle, review(), 'prose/clear');
  await kb.do('abandonRun', { run: bundle, reason: 'Enough' });
  expect(kb.do('readReviewFile', { path: `${RESULTS}/prose/clear.md` }).freshness).toBe('fresh');
  await expect(kb.do('abandonRun', { run: await kb.request(), reason: 'Late' })).rejects.toThrow(
    'is done',
  );

  const run = await STARTS.revision(kb);
  await kb.do('abandonRun', { run, reason: 'Wrong plan' });
  const next = (await kb.do('startRevision', { note: NOTE })).id;
  expect(kb.states(next)).toEqual(['plan open']);

  const damaged = await STARTS['full pass'](kb);
  rmSync(kb.path(`${RUNS}${damaged}/attempts`), { recursive: true });
  expect(kb.do('listRuns', { limit: 9 }).damaged).toMatchObject([
    { id: damaged, canAbandon: true },
  ]);
  await kb.do('abandonRun', { run: damaged, reason: 'Files lost' });
  await expect(kb.do('reopenRun', { run: damaged })).rejects.toThrow('is missing');
  expect(kb.do('listRuns', { limit: 9 }).damaged).toEqual([]);
});

test('a reopened pass starts from its answer, sets the later ones aside, and voids the key', async () => {
  const kb = new Knowledge();
  const run = await STARTS.revision(kb);
  const { key } = kb.do('readPublication', { run });
  await expect(kb.do('reopenRun', { run, step: 'plan' })).rejects.toThrow('cannot be reopened');
  await kb.do('reopenRun', { run, step: '1-narrow-overclaims' });
  expect(kb.states(run)).toEqual(['plan accepted', '1-narrow-overclaims open']);
  expect(kb.do('readStep', { run }).text).toBe(EDITED);
  const { answers } = recordOf(kb, run).reopenings[0];
  expect(Object.values(answers).map(({ accepted }) => kb.read(accepted.file))).toEqual([
    EDITED,
    EDITED,
  ]);

  await kb.answer(run, OTHERWISE);
  expect(kb.do('readStep', { run }).text).toBe(OTHERWISE);
  await kb.do('skipStep', { run });
  expect((await kb.do('reopenRun', { run })).steps.at(-1).state).toBe('open');
  await kb.answer(run, OTHERWISE);
  await expect(kb.do('publish', { run, approve: key })).rejects.toThrow('another candidate');
  await kb.approve(run);
  expect(kb.read(NOTE)).toBe(OTHERWISE);
  await expect(kb.do('reopenRun', { run })).rejects.toThrow('was published');
});

test('a full pass that was handed back is reopened while its packet is pending', async () => {
  const kb = new Knowledge();
  const run = await kb.fullPass();
  await kb.answer(run, decision(), EDITED, closing('hand-back'));
  await kb.do('reopenRun', { run, step: 'candidate' });
  await kb.answer(run, OTHERWISE);
  expect(kb.do('readStep', { run, step: 'copyedit' }).text).toBe(OTHERWISE);
  await kb.answer(run, closing());
  await kb.approve(run);
  expect(readMarkdown(kb.read(PACKET)).frontmatter.resolution).toBe('not-required');

  const next = (await kb.answer(await kb.fullPass(), decision('delete', 'none'))).id;
  await kb.do('resolvePacket', {
    note: NOTE,
    resolution: 'rejected',
    summary: 'Kept',
    rationale: 'Useful',
    resultingPaths: [],
  });
  await expect(kb.do('reopenRun', { run: next })).rejects.toThrow('has been resolved');
});

describe('a finished candidate is outdated, and says why,', () => {
  async function expectOutdated(kb, run, cause) {
    expect(listed(kb)).toMatchObject({ state: 'outdated', summary: expect.stringMatching(cause) });
    await expect(kb.approve(run)).rejects.toThrow(/Nothing was published|cannot be written/);
  }

  test('once the packet is resolved', async () => {
    const kb = new Knowledge();
    const run = (await kb.answer(await kb.fullPass(), decision('delete', 'none'))).id;
    await kb.do('reopenRun', { run });
    expect((await kb.answer(run, decision(), EDITED, closing())).state).toBe('ready');
    const resolution = { resolution: 'rejected', summary: 's', rationale: 'r', resultingPaths: [] };
    await kb.do('resolvePacket', { note: NOTE, ...resolution });
    await expectOutdated(kb, run, /resolved since this run began/);
  });

  test('while its brief is changed or gone', async () => {
    const files = { 'kb/notes/brief.md': 'For all.' };
    const start = note('# Tides\n', 'brief: brief.md');
    const kb = new Knowledge({ ...files, [NOTE]: start });
    const run = await kb.fullPass();
    await kb.answer(run, decision(), `${start}\nThey turn.\n`, closing());
    kb.write({ 'kb/notes/brief.md': 'For sailors.' });
    await expectOutdated(kb, run, /brief has changed/);
    rmSync(kb.path('kb/notes/brief.md'));
    await expectOutdated(kb, run, /brief .* is missing/);
    kb.write(files);
    expect(listed(kb).state).toBe('ready');
  });

  test('when its type no longer allows it', async () => {
    const schema = 'kb/types/tide.schema.yaml';
    const start = typed('types/tide.md', '', '# Tides\n');
    const kb = new Knowledge({
      'kb/types/tide.md': spec('tide'),
      [schema]: 'type: object',
      [NOTE]: start,
    });
    const run = await kb.fullPass();
    await kb.answer(run, decision(), `${start}\nThey turn twice a day.\n`, closing());
    kb.write({ [schema]: 'properties: { body: { maxLength: 12 } }' });
    await expectOutdated(kb, run, /no longer valid/);
  });

  // The system lets root write anything.
  test.skipIf(process.getuid?.() === 0)('while the note is read-only', async () => {
    const kb = new Knowledge();
    const run = await STARTS.revision(kb);
    chmodSync(kb.path(NOTE), 0o444);
    await expectOutdated(kb, run, /read-only/);
  });
});

test("the sample's runs, which the released version wrote, open and can be reopened", async () => {
  const kb = new Knowledge();
  cpSync(join(import.meta.dirname, '../../../../../resources/sample/kb'), kb.path('kb'), {
    recursive: true,
  });
  const { runs } = kb.do('listRuns', { limit: 9 });
  expect(runs.map(({ id, state }) => [recordOf(kb, id).format, state])).toEqual([
    [1, 'ready'],
    [1, 'done'],
    [1, 'done'],
  ]);
  expect((await kb.do('reopenRun', { run: runs[0].id })).state).toBe('open');
});
