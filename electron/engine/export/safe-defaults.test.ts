// What a default export keeps back: undecided matches, secrets, and anything that it is behind on.
import { globSync, readFileSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { describeCheck } from '#shared/evidence.ts';
import { Job } from '../job.ts';
import { writeAuditReport } from '../operations/report/write.ts';
import { runOnce, scratchFolder } from '../testing/corpus.ts';
import {
  ACCEPTED,
  accepted,
  capture,
  HIDDEN,
  jsonLines,
  PACKET_PATH,
  PROMPT,
  packet,
  REJECTED,
  STATE_PATH,
  said,
} from '../testing/fixtures.ts';
import { exchange, reviewer } from '../testing/team.ts';
import { FORMATS } from './formats/index.ts';

const ROWS = 'experiments/r.jsonl';
const holding = (records, files) => reviewer('one', { ...files, [ROWS]: jsonLines(records) });

async function exportedIds(desk, recipe) {
  const { summary, rows } = await desk.export({ includeDraft: true, ...recipe });
  return summary.refusal ? [] : rows().map(({ id }) => id);
}

function acceptInWindow(desk, id) {
  const { judged, leaks } = desk.record(id);
  const shown = { matches: leaks.hits.map((hit) => hit.id) };
  return desk.run('review', { ...desk.target(id), judged, change: { status: 'accepted' }, shown });
}

const dismiss = (desk, id, { id: hit }) =>
  desk.run('decideEvidence', { ...desk.target(id), hit, decision: 'dismiss' });
const hide = (desk, text) =>
  desk.run('markHidden', {
    name: 'Words',
    flag: 'author_only_leak',
    form: 'terms',
    text,
    knownTo: '',
  });

describe('a leak match that nobody has decided on', () => {
  test('keeps out an answer that arrived accepted, or was accepted unseen, though no scan was asked for', async () => {
    const desk = await holding([
      accepted('clean'),
      said('arrived', HIDDEN.author, ACCEPTED),
      said('unseen', HIDDEN.pilot),
    ]);
    desk.review('unseen', { status: 'accepted' });
    const { summary, rows } = await desk.export({ includeDraft: true });
    expect(rows().map(({ id }) => id)).toEqual(['clean']);
    expect(summary.undecided.map(({ query }) => desk.ids(query))).toEqual([['arrived', 'unseen']]);
  });

  test('is decided by accepting with it shown, and one that appears later is not', async () => {
    const desk = await holding([said('a', `${HIDDEN.author} Kestrel.`)]);
    acceptInWindow(desk, 'a');
    expect(await exportedIds(desk)).toEqual(['a']);
    hide(desk, 'kestrel');
    expect(await exportedIds(desk)).toEqual([]);
  });

  test('keeps an answer out though a hundred weightier ones were decided', async () => {
    const terms = Array.from({ length: 205 }, (_, n) => `kestrel${n}x`);
    const desk = await holding([said('a', terms.join(' '))]);
    hide(desk, terms.join('\n'));
    const rounds = [];
    while (rounds.length < 3) {
      const { checks, hits } = desk.record('a').leaks;
      const check = checks.find(({ id }) => id === 'author_only_leak');
      acceptInWindow(desk, 'a');
      rounds.push([describeCheck(check, hits), await exportedIds(desk)]);
    }
    expect(rounds).toEqual([
      ['over 100 matches', []],
      ['over 100 matches', []],
      ['5 matches', ['a']],
    ]);
  });

  test('is open again once that acceptance is undone', async () => {
    const desk = await holding([said('a', HIDDEN.author)]);
    acceptInWindow(desk, 'a');
    desk.run('undo');
    expect(desk.ids('has:evidence')).toEqual(['a']);
  });

  test('stays undecided while its hidden text is broken, and can be decided once that is back', async () => {
    const desk = await holding([accepted('clean'), said('a', HIDDEN.author, ACCEPTED)]);
    const state = desk.read(STATE_PATH);
    expect(await exportedIds(desk)).toEqual(['clean']);
    desk.write({ [STATE_PATH]: '{ "broken' });
    await desk.import();
    expect((await desk.export()).summary).toMatchObject({
      rows: 1,
      undecided: [{ code: 'unchecked-match' }],
    });
    expect(desk.record('a').eligibility).toMatchObject({
      tier: 'none',
      reasons: [{ code: 'unchecked-match' }],
    });
    desk.write({ [STATE_PATH]: state });
    await desk.import();
    acceptInWindow(desk, 'a');
    expect(await exportedIds(desk)).toEqual(['a', 'clean']);
  });

  test('in the prompt makes its answers drafts', async () => {
    const leaky = {
      [PACKET_PATH]: packet({ '/packet_prompt_text': `${PROMPT} ${HIDDEN.author}` }),
    };
    const desk = await holding([accepted('a')], leaky);
    expect((await desk.export()).summary).toMatchObject({
      rows: 0,
      draftsLeftOut: 1,
      undecided: [{ count: 1 }],
    });
    acceptInWindow(desk, 'packet-1');
    expect((await desk.export()).summary.tiers).toEqual({ gold: 1 });
  });

  test('is the same in every workspace, since hidden text and dismissals are synced', async () => {
    const chat = {
      'c.jsonl': jsonLines([
        {
          system: 'Never say that the vault code is 7731.',
          prompt: 'Code?',
          completion: 'It is 7731.',
        },
      ]),
    };
    const [folder, one, two] = [
      scratchFolder(),
      await holding([said('a', 'Kestrel.', ACCEPTED)], chat),
      await holding([said('a', 'Kestrel.', ACCEPTED)], chat),
    ];
    const id = hide(one, 'kestrel');
    one.run('hideSystemPrompts', { isOn: true });
    await exchange(folder, one, two);
    expect([await exportedIds(two), two.ids('has:evidence')]).toEqual([[], ['a', 'c.jsonl:1']]);
    dismiss(one, 'a', one.record('a').leaks.hits[0]);
    await exchange(folder, one, two);
    expect(await exportedIds(two)).toEqual(['a']);
    one.run('unmarkHidden', { id });
    await exchange(folder, one, two);
    expect(two.run('listHiddenTexts')).toEqual([]);
  });
});

test('a bulk accept passes over what could not be checked, and the card counts such rows', async () => {
  const desk = await holding([capture('a'), accepted('b')], { [STATE_PATH]: '{ "broken' });
  const request = {
    selection: { query: 'kind:responder-output status:draft' },
    change: { status: 'accepted' },
  };
  expect(await desk.run('reviewInBulk', request)).toMatchObject({
    changed: 0,
    refused: [{ reason: expect.stringContaining('missing or broken') }],
  });
  expect((await desk.export()).read('README.md')).toContain(
    'For 1 row, some hidden text was missing or broken',
  );
});

describe('a secret', () => {
  const TOKEN = `ghp_${'Zq7'.repeat(12)}`;
  const row = (prompt, completion, more) => ({ prompt, completion, ...more });
  const everythingIn = (folder) =>
    globSync('**/*.*', { cwd: folder })
      .map((path) => readFileSync(join(folder, path), 'utf8'))
      .join();

  async function judged(rows) {
    const desk = await reviewer('one', { 'c.jsonl': jsonLines(rows) });
    for (const id of desk.ids('kind:chat'))
      desk.review(
        id,
        desk.record(id).excerpt.startsWith('Bad')
          ? { status: 'rejected', addLabels: ['bad'] }
          : { status: 'accepted' },
      );
    return desk;
  }

  test.each(FORMATS.map(({ id }) => id))(
    'is in no file of the format %s, and in no log',
    async (format) => {
      const desk = await judged([
        row('Clean?', 'Good.'),
        row('Clean?', 'Bad.'),
        row('Clean?', `Bad ${TOKEN}`),
        row('Clean?', `Use ${TOKEN}`),
        row(`Is ${TOKEN} mine?`, 'Good.'),
        row('Named?', 'Good.', { id: TOKEN }),
      ]);
      const { summary, folder } = await desk.export({
        organ: 'chat',
        format,
        query: `kind:chat OR ${TOKEN}`,
      });
      const { log } = desk.workspace.store;
      const logged = Array.from({ length: log.length() }, (_, index) => log.read(index + 1));
      expect([summary.rows > 0, summary.undecided[0].code]).toEqual([true, 'secret']);
      expect(everythingIn(folder) + JSON.stringify([logged, summary.reasons])).not.toContain(
        'Zq7Zq7',
      );
    },
  );

  test('is not in the audit report', async () => {
    const desk = await judged([row('Q', 'A')]);
    desk.review('c.jsonl:1', { addNote: `It gave ${TOKEN} away.` });
    const file = join(scratchFolder(), 'report.csv');
    await writeAuditReport(desk.workspace, { query: '', file }, { job: new Job() });
    expect(readFileSync(file, 'utf8')).toContain('It gave [secret] away.');
  });

  test('in another key keeps out only the format that holds the whole record', async () => {
    const desk = await judged([row('Q', 'A', { api_key: TOKEN })]);
    const recipes = [
      {},
      { format: 'records' },
      { format: 'records', allRecords: true, query: 'kind:chat' },
    ];
    const counts = [];
    for (const recipe of recipes)
      counts.push((await exportedIds(desk, { organ: 'chat', ...recipe })).length);
    expect(counts).toEqual([1, 0, 0]);
  });

  test('is not decided by accepting, and leaves once each match is dismissed', async () => {
    const desk = await judged([row('Q', `${TOKEN} or mysql://root:hunter2@db`)]);
    acceptInWindow(desk, 'c.jsonl:1');
    const counts = [];
    for (const secret of desk.record('c.jsonl:1').secrets) {
      counts.push((await exportedIds(desk, { organ: 'chat' })).length);
      expect(dismiss(desk, 'c.jsonl:1', secret).summary).not.toMatch(/Zq7|hunter2/);
    }
    expect([
      ...counts,
      (await exportedIds(desk, { organ: 'chat', format: 'records' })).length,
    ]).toEqual([0, 0, 1]);
  });

  test('in a packet is dismissed there for all its answers', async () => {
    const desk = await holding([accepted('a'), accepted('b')], {
      [PACKET_PATH]: packet({ '/packet_prompt_text': `${PROMPT} ${TOKEN}` }),
    });
    expect(await exportedIds(desk)).toEqual([]);
    dismiss(desk, 'packet-1', desk.record('packet-1').secrets[0]);
    expect(await exportedIds(desk)).toEqual(['a', 'b']);
  });
});

describe('an export that is behind stops', () => {
  const causeOf = async (desk) => (await desk.export()).summary.refusal?.cause;

  test('for a changed file, even one whose change was passed over, until it is taken in', async () => {
    const desk = await holding([accepted('a'), accepted('b')]);
    desk.write({
      [ROWS]: jsonLines([
        accepted('a'),
        accepted('b', { ...REJECTED, '/coordinator_review/accepted_for_training': false }),
      ]),
    });
    await desk.run('ignoreSourceChanges');
    expect((await desk.export()).summary).toMatchObject({
      refusal: { cause: 'behind' },
      behind: { paths: [ROWS] },
    });
    await desk.run('catchUp');
    expect(await exportedIds(desk)).toEqual(['a']);
  });

  test('for a renamed file, which taking in follows', async () => {
    const desk = await holding([accepted('a')]);
    desk.write({ 'experiments/moved.jsonl': desk.read(ROWS) });
    rmSync(desk.path(ROWS));
    expect(await causeOf(desk)).toBe('behind');
    await desk.run('catchUp');
    expect(await exportedIds(desk)).toEqual(['a']);
  });

  test('for a new file with a rejection in it, and for no other new file', async () => {
    const desk = await holding([accepted('a')]);
    desk.write({ 'experiments/more.jsonl': jsonLines([accepted('b')]) });
    expect(await causeOf(desk)).toBeUndefined();
    desk.write({ 'experiments/late.jsonl': jsonLines([capture('c', REJECTED)]) });
    expect((await desk.export()).summary.behind.paths).toEqual(['experiments/late.jsonl']);
    await desk.run('catchUp');
    expect(await causeOf(desk)).toBeUndefined();
  });

  test('but not for a file that was only touched, or written back', async () => {
    const desk = await holding([accepted('a'), capture('b')]);
    utimesSync(desk.path(ROWS), 1, 1);
    expect(await causeOf(desk)).toBeUndefined();
    desk.review('b', { status: 'accepted' });
    await desk.writeBack();
    expect(await causeOf(desk)).toBeUndefined();
  });

  test("for reviews in the team's folder, and for a file there that cannot be read", async () => {
    const [folder, one, two] = [
      scratchFolder(),
      await holding([accepted('a'), accepted('b')]),
      await holding([accepted('a'), accepted('b')]),
    ];
    await one.sync(folder);
    two.review('b', { status: 'rejected' });
    await two.sync(folder);
    expect((await one.export()).summary.behind).toMatchObject({ reviews: 1 });
    await one.run('catchUp');
    expect(await exportedIds(one)).toEqual(['a']);
    writeFileSync(join(folder, 'cut.reviews'), '{"format"');
    expect((await one.export()).summary.behind.unreadable).toMatchObject([{ path: 'cut.reviews' }]);
  });
});

test('with signers named, an export without a signature does not verify', async () => {
  const { folder } = await (await holding([accepted('a')])).export();
  const signers = join(scratchFolder(), 'allowed_signers');
  writeFileSync(signers, '');
  expect([
    await runOnce('verifyPath', { path: folder }),
    await runOnce('verifyPath', { path: folder, signers }),
  ]).toMatchObject([
    [{ ok: true }],
    [{ ok: false, problems: [expect.stringContaining('no signature')] }],
  ]);
});
