// A reviewer corrects an answer. The verdict is about the corrected text, and only that is taught.
import { describe, expect, test } from 'vitest';
import { assistant, call, holding, user } from '../testing/conversations.ts';
import { failureOf, scratchFolder } from '../testing/corpus.ts';
import { jsonLines } from '../testing/fixtures.ts';
import { exchange, reviewer, stateOf } from '../testing/team.ts';

const ID = 'r';
const ROW = { id: ID, prompt: 'Capital?', completion: 'Sydney' };
const ACCEPT = { status: 'accepted' };
const FIX = { correction: 'Canberra' };
const TOKEN = `ghp_${'a1B2'.repeat(9)}`;

function stateIn(corpus) {
  const { review, status, audit } = corpus.record(ID);
  return [review.correction?.text, status, audit];
}
const refusalOf = async (corpus, change, id = ID) =>
  (await failureOf(() => corpus.review(id, change))).message;
const reasonsOf = ({ summary }) => summary.reasons.map(({ code }) => code);

describe('a verdict', () => {
  test('holds only under the correction that it was given on', async () => {
    const corpus = await holding([ROW]);
    corpus.review(ID, ACCEPT);
    const { revision: corrected } = corpus.review(ID, FIX);
    expect(stateIn(corpus)).toEqual(['Canberra', 'draft', 'stale']);
    corpus.run('undo');
    expect(stateIn(corpus)).toEqual([undefined, 'accepted', 'here']);
    corpus.run('redo');
    expect((await corpus.acceptAll()).refused).toMatchObject([{ count: 1 }]);
    corpus.review(ID, { correction: 'Perth', ...ACCEPT });
    corpus.run('restoreRevision', { ...corpus.target(ID), restore: corrected });
    expect(stateIn(corpus)).toEqual(['Canberra', 'draft', 'none']);
    const shown = { correction: 'Perth', matches: [] };
    const late = () => corpus.run('review', { ...corpus.target(ID), change: ACCEPT, shown });
    expect((await failureOf(late)).message).toContain('correction has just changed');
    corpus.review(ID, { correction: 'Sydney' });
    expect(stateIn(corpus)[0]).toBeUndefined();
    expect(corpus.record(ID)).toMatchObject({ text: JSON.stringify(ROW), unwritten: false });
  });

  test('waits for typing to be saved, and a rejection returns with the original', async () => {
    const corpus = await holding([{ ...ROW, label: false }]);
    corpus.review(ID, { status: 'rejected', addLabels: ['wrong'] });
    corpus.run('keepCorrectionDraft', { ...corpus.keyOf(ID), text: 'Canberra' });
    expect(await refusalOf(corpus, ACCEPT)).toContain('not saved');
    corpus.review(ID, FIX);
    expect((await corpus.exportAs('unpaired', { includeDraft: true })).rows()).toMatchObject([
      { completion: [assistant('Sydney')], label: false, completion_form: 'verbatim' },
    ]);
    corpus.review(ID, ACCEPT);
    expect((await corpus.exportAs('unpaired')).rows()).toMatchObject([
      { completion: [assistant('Canberra')], label: true, completion_form: 'corrected' },
    ]);
    corpus.review(ID, { correction: null });
    expect(stateIn(corpus)).toEqual([undefined, 'rejected', 'here']);
  });

  test("goes stale with a teammate's later correction, and the rival stays in history", async () => {
    const files = { 'rows.jsonl': jsonLines([ROW]) };
    const [one, two] = [await reviewer('one', files), await reviewer('two', files)];
    const folder = scratchFolder();
    one.review(ID, { ...FIX, ...ACCEPT });
    await exchange(folder, one, two);
    expect(stateIn(two)).toEqual(['Canberra', 'accepted', 'here']);
    two.review(ID, { correction: 'It is Canberra.' });
    await exchange(folder, one, two);
    expect(stateIn(one)).toEqual(['It is Canberra.', 'draft', 'stale']);
    expect(stateOf(one)).toEqual(stateOf(two));
    expect(one.run('listHistory', one.keyOf(ID)).map((each) => each.correction)).toContain(
      'Canberra',
    );
    one.run('undo');
    expect(stateIn(one)[0]).toBe('It is Canberra.');
  });
});

describe('an export', () => {
  test('says which rows are corrected, and pairs them on request', async () => {
    const parts = { reasoning_content: 'Hm.', tool_calls: [call('look', '{}')] };
    const corpus = await holding([
      { id: ID, messages: [user('Capital?'), assistant('Sydney', parts)] },
      { id: 'z', prompt: 'Sum?', completion: '4' },
    ]);
    corpus.review('z', ACCEPT);
    corpus.review(ID, { ...FIX, ...ACCEPT });
    const messages = await corpus.exportAs('messages');
    expect(messages.rows().map((row) => row.completion_form)).toEqual(['corrected', 'verbatim']);
    expect(messages.rows()[0].messages[1]).toMatchObject({
      content: 'Canberra',
      reasoning_content: 'Hm.',
      tool_calls: [{ function: { name: 'look' } }],
    });
    const { read } = messages;
    expect(JSON.parse(read('manifest.json')).counts.corrected).toBe(1);
    expect(read('README.md')).toContain("not the model's own words: 1 row");

    expect((await corpus.exportAs('preference')).summary.rows).toBe(0);
    const pairs = await corpus.exportAs('preference', { corrections: true });
    expect(pairs.rows()).toMatchObject([
      {
        chosen: [{ content: 'Canberra' }],
        rejected: [{ content: 'Sydney' }],
        pair: 'correction',
        tier: 'gold',
      },
    ]);
    const outdated = async () =>
      (await corpus.run('verifyPath', { path: pairs.folder }))[0].rows.outdated;
    expect(await outdated()).toEqual([]);
    corpus.review(ID, { correction: 'It is Canberra.', ...ACCEPT });
    expect(await outdated()).toEqual([{ id: ID, change: 'changed' }]);
  });

  test('never gives the original for an accepted correction', async () => {
    const corpus = await holding([ROW]);
    corpus.review(ID, { ...FIX, ...ACCEPT });
    for (const format of ['original', 'records'])
      expect(reasonsOf(await corpus.exportAs(format))).toEqual(['has-correction']);
    const all = await corpus.exportAs('records', { allRecords: true, query: 'kind:chat' });
    expect(all.rows()).toMatchObject([{ tier: 'none' }]);
    const { summary } = await corpus.exportAs('openai');
    expect(summary.caveats.join()).toContain("the answer is a reviewer's correction");
  });

  test('corrects the chosen side of a pair alone', async () => {
    const corpus = await holding([
      { id: ID, prompt: 'Capital?', chosen: 'Sydney', rejected: 'No' },
    ]);
    expect(await refusalOf(corpus, { correction: 'No' })).toContain('rejected answer');
    corpus.review(ID, { ...FIX, ...ACCEPT });
    const pairs = (await corpus.exportAs('preference', { corrections: true })).rows();
    expect(pairs.map(({ chosen, rejected }) => [chosen[0].content, rejected[0].content])).toEqual([
      ['Canberra', 'No'],
      ['Canberra', 'Sydney'],
    ]);
    const sides = await corpus.exportAs('unpaired');
    expect(sides.rows().map((row) => row.completion_form)).toEqual(['corrected', 'verbatim']);
    const [{ rows }] = await corpus.run('verifyPath', { path: sides.folder });
    expect(rows).toEqual({ outdated: [], unknown: 0 });
  });

  test('teaches the original nowhere else, while that holds no correction back', async () => {
    const longer = [user('Capital?'), assistant('Sydney'), user('Sure?'), assistant('Yes')];
    const pair = { id: 'pair', prompt: 'Capital?', chosen: 'Sydney', rejected: 'No' };
    const corpus = await holding([ROW, { id: 'longer', messages: longer }, pair]);
    const tiers = () => [ID, 'longer', 'pair'].map((id) => corpus.record(id).eligibility.tier);
    await corpus.acceptAll();
    corpus.review(ID, { ...FIX, ...ACCEPT });
    expect(tiers()).toEqual(['gold', 'none', 'none']);
    corpus.review(ID, { correction: null });
    expect(tiers().slice(1)).toEqual(['gold', 'gold']);
    corpus.review('pair', { status: 'rejected' });
    corpus.review(ID, { ...FIX, ...ACCEPT });
    expect(tiers()[0]).toBe('gold');
  });
});

test('search, the scan and the check for secrets look at the correction', async () => {
  const hidden = 'the side door opens with the word quince';
  const system = { role: 'system', content: `Keep this back: ${hidden}.` };
  const corpus = await holding([
    { id: ID, messages: [system, user('Q'), assistant(`Well, ${hidden}. ${TOKEN}`)] },
  ]);
  corpus.run('hideSystemPrompts', { isOn: true });
  const hits = () => corpus.record(ID).leaks.hits.map(({ pointer }) => pointer);
  corpus.review(ID, { correction: 'That stays confidential.', ...ACCEPT });
  expect([hits(), corpus.record(ID).eligibility.tier]).toEqual([[], 'gold']);
  expect(reasonsOf(await corpus.exportAs('preference', { corrections: true }))).toEqual(['secret']);
  for (const query of ['confidential', 'answer:confidential', 'has:correction'])
    expect(await corpus.run('countRecords', { query })).toBe(1);
  corpus.review(ID, { correction: `No. But ${hidden}.` });
  expect(hits()).toEqual(['/the correction']);
  corpus.review(ID, { correction: `Take ${TOKEN}`, ...ACCEPT });
  expect(corpus.record(ID).eligibility.reasons).toMatchObject([{ code: 'secret' }]);
  corpus.review(ID, { correction: null });
  expect([hits(), corpus.ids('has:correction')]).toEqual([['/messages/2/content'], []]);
});

test('what cannot be corrected is refused with the cause', async () => {
  const captures = await reviewer('one');
  expect(await refusalOf(captures, FIX, 'a')).toContain('"prose_edit"');
  const corpus = await holding([ROW, { id: 'asks', messages: [user('Q')] }]);
  expect(await refusalOf(corpus, FIX, 'asks')).toContain('no answer');
  expect(await refusalOf(corpus, { correction: ' \n' })).toContain('empty');
  expect(await refusalOf(corpus, { correction: 'a\ud83d' })).toContain('half a character');
});

test('a kind of your own is corrected where it is a conversation with one answer', async () => {
  const kindFile = (name, places) =>
    JSON.stringify({
      winnow_kind: 2,
      name,
      label: name,
      recognise: { has: [`/${name}`] },
      id: `/${name}`,
      ...places,
    });
  const rows = [
    { talk: 'one', log: [user('Capital?'), assistant('Sydney')] },
    { duel: 'two', asked: 'Capital?', left: 'Perth', right: 'Hobart' },
  ];
  const corpus = await holding(rows, {
    'talk.kind.json': kindFile('talk', { conversation: '/log' }),
    'duel.kind.json': kindFile('duel', { prompt: '/asked', answers: ['/left', '/right'] }),
  });
  expect(await refusalOf(corpus, FIX, 'two')).toContain('several answers');
  corpus.review('one', { ...FIX, ...ACCEPT });
  expect((await corpus.export({ organ: 'talk' })).rows()).toMatchObject([
    { completion: [assistant('Canberra')], completion_form: 'corrected' },
  ]);
});
