import { cpSync, existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { BY_ID } from '#shared/queue.ts';
import { describeBulk } from '#shared/queues.ts';
import { describeEligibility } from '#shared/training.ts';
import { assistant, holding, user } from '../testing/conversations.ts';
import { Corpus } from '../testing/corpus.ts';
import {
  accepted,
  capture,
  declaring,
  distinctAnswer,
  HIDDEN,
  PACKET_PATH,
  PROMPT,
  packet,
} from '../testing/fixtures.ts';

const PROJECT = join(import.meta.dirname, '../../..');
const GHOSTLIGHT = resolve(PROJECT, process.env.GHOSTLIGHT_CORPUS ?? '../shared/data/ghostlight');
const CAPTURES = { kind: 'responder-output', query: '' };
const rowsOf = (corpus, selection) =>
  corpus.run('listRecords', { selection, sort: BY_ID, limit: 1000 });

/** Accepts each record as a reviewer would, and gives what the last verdict on each said. */
function acceptEach(corpus, selection) {
  const said = {};
  for (const { id, key, errors, flags } of rowsOf(corpus, selection)) {
    if (errors + flags > 0) continue;
    const { revision } = corpus.run('getRecord', { key });
    said[id] = corpus.run('review', { key, revision, change: { status: 'accepted' } }).eligibility;
  }
  return said;
}

/** Checks the record and the list against real exports, and gives each record's tier and reasons. */
async function checkedAgainstExports(corpus, selection) {
  const rows = rowsOf(corpus, selection);
  const shown = rows.map(({ key }) => corpus.run('getRecord', { key }).eligibility);
  const { organ, format = 'prompt-completion' } = corpus.run('suggestOrgan', { query: '' });
  const recipe = { organ, format, mixLanes: true };
  const usual = await corpus.export(recipe, 'usual');
  const withDrafts = await corpus.export({ ...recipe, includeDraft: true }, 'with-drafts');

  const listed = await corpus.run('listEligibility', { keys: rows.map(({ key }) => key) });
  expect(rows.map(({ key }) => listed[key])).toEqual(shown);

  const fates = shown.map((eligibility, at) => ({ id: rows[at].id, ...eligibility }));
  const isRow = ({ tier, repeats }) => tier !== 'none' && !repeats;
  const tiersOf = (some) => some.map(({ id, tier }) => `${id} ${tier}`).sort();
  expect(tiersOf(usual.rows())).toEqual(
    tiersOf(fates.filter((f) => isRow(f) && f.tier === 'gold')),
  );
  expect(tiersOf(withDrafts.rows())).toEqual(tiersOf(fates.filter(isRow)));
  expect(withDrafts.lines('excluded.jsonl').map(({ id, reason }) => `${id} ${reason}`)).toEqual(
    fates
      .filter((fate) => !isRow(fate))
      .map(({ id, repeats, reasons }) => `${id} ${repeats ? 'duplicate' : reasons[0].code}`),
  );
  return Object.fromEntries(fates.map(({ id, ...eligibility }) => [id, eligibility]));
}

const inBrief = (byId) =>
  Object.values(byId).map(({ tier, reasons, repeats }) =>
    [tier, ...reasons.map(({ code }) => code), repeats ?? []].flat().join(' '),
  );

const MIXED = [
  capture('a', {}, distinctAnswer('a')),
  capture('b', { '/raw_output_exact': '{}' }, distinctAnswer('b')),
  capture('c', declaring('prose_edit'), distinctAnswer('c')),
  capture('d', {}, distinctAnswer('a')),
];

test('a verdict on a capture says what the export then does', async () => {
  const corpus = await Corpus.holding(MIXED);
  const said = acceptEach(corpus, CAPTURES);
  expect(inBrief(said)).toEqual(['gold', 'draft normalised', 'none rewritten', 'gold a']);
  expect(await checkedAgainstExports(corpus, CAPTURES)).toEqual(said);
  expect(corpus.review('a', { status: 'rejected' }).eligibility).toBeUndefined();
});

test('a bulk acceptance counts the tiers, and its groups open as lists', async () => {
  const corpus = await Corpus.holding([...MIXED, accepted('e', { '/lore_access': 1 })]);
  const report = await corpus.run('reviewInBulk', {
    selection: CAPTURES,
    change: { status: 'accepted' },
  });
  expect(describeBulk(report)).toBe(
    'Accepted: 4 records, 1 refused. For export: 2 gold, 1 draft, 1 held back, with 1 duplicate among them',
  );
  expect(report.eligibility.notGold.map(({ tier, query }) => [tier, corpus.ids(query)])).toEqual([
    ['none', ['c']],
    ['draft', ['b']],
  ]);
});

test('a match in a prompt that was never scanned makes a draft at once', async () => {
  const corpus = await Corpus.holding([capture('a')], {
    [PACKET_PATH]: packet({ '/packet_prompt_text': `${PROMPT} ${HIDDEN.author}` }),
  });
  expect(inBrief(acceptEach(corpus, CAPTURES))).toEqual(['draft undecided-prompt-match']);
});

test('what the format or the text of a chat row keeps out is said at the verdict', async () => {
  const asking = (question, answer = assistant('Yes.'), more = {}) => ({
    messages: [user(question), answer],
    ...more,
  });
  const token = `ghp_${'a1B2c3D4e5'.repeat(4).slice(0, 36)}`;
  const sound = { type: 'input_audio', input_audio: { data: 'AAAA', format: 'wav' } };
  const corpus = await holding([
    asking('Plain?'),
    asking([{ type: 'text', text: 'Hear this?' }, sound]),
    asking('A token?', assistant(`Use ${token}`)),
    asking('A token beside the row?', undefined, { source: token }),
    asking('Bad?', undefined, { label: false }),
    asking('Plain?'),
  ]);
  const chats = { kind: 'chat', query: '' };
  const said = acceptEach(corpus, chats);
  expect(inBrief(said)).toEqual([
    'gold',
    'none has-other-media',
    'none secret',
    'gold',
    'none marked-bad',
    'gold rows.jsonl:1',
  ]);
  expect(describeEligibility(said['rows.jsonl:2'])).toBe(
    'Held back from exports, because the format cannot hold sound, video or an attached file (the format "original" can).',
  );
  expect(await checkedAgainstExports(corpus, chats)).toEqual(said);
});

test('pairs are judged in the format that they are exported in', async () => {
  const pair = (prompt) => ({ prompt, chosen: 'Right.', rejected: 'Wrong.' });
  const corpus = await holding([pair('One?'), pair('Two?')]);
  corpus.review('rows.jsonl:1', { status: 'accepted' });
  corpus.review('rows.jsonl:2', { status: 'superseded' });
  const fates = await checkedAgainstExports(corpus, { kind: 'preference-pair', query: '' });
  expect(inBrief(fates)).toEqual(['gold', 'none superseded']);
});

test('a list gives away no tier under blind review', async () => {
  const corpus = await Corpus.holding([accepted('a')]);
  await corpus.export();
  const { key } = corpus.keyOf('a');
  expect(await corpus.run('listEligibility', { keys: [key] })).toMatchObject({
    [key]: { tier: 'gold' },
  });
  corpus.workspace.store.saveSetting('blind', 'on');
  expect(await corpus.run('listEligibility', { keys: [key] })).toEqual({});
});

test.skipIf(!existsSync(GHOSTLIGHT))(
  "Ghostlight's captures export as their verdicts said",
  async () => {
    const corpus = new Corpus();
    cpSync(GHOSTLIGHT, join(corpus.scratch, 'real'), { recursive: true });
    await corpus.run('importFiles', { paths: [join(corpus.scratch, 'real')] });
    const said = acceptEach(corpus, CAPTURES);
    expect(await checkedAgainstExports(corpus, CAPTURES)).toEqual(said);
    const tiers = Object.groupBy(Object.values(said), ({ tier }) => tier);
    expect([tiers.gold.length, tiers.draft.length]).toEqual([7, 11]);
  },
);
