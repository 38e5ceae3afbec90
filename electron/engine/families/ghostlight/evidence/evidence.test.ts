// What the scan points out in a capture or a packet, and what it leaves alone.

import { describe, expect, test } from 'vitest';
import { describeCheck } from '#shared/evidence.ts';
import { valueAt } from '#shared/json/pointer.ts';
import { unicodeEscape } from '#shared/text.ts';
import { Corpus } from '../../../testing/corpus.ts';
import {
  answer,
  capture,
  coordinator,
  HIDDEN,
  PACKET_PATH,
  PROMPT,
  packet,
  STATE_PATH,
  said,
  state,
} from '../../../testing/fixtures.ts';
import {
  APPRAISED,
  agentState,
  BUNDLE_PATH,
  bundle,
  event,
  pathOf,
  sceneFiles,
  THOUGHTS,
  turnCapture,
  turnPacket,
} from '../../../testing/scene.ts';

const A = 'experiments/a.json';
const hitsIn = (corpus, id) =>
  corpus.record(id).leaks.hits.map(({ flag, detector, text }) => `${flag} ${detector} ${text}`);
const hitsOf = async (record, files) =>
  hitsIn(await Corpus.imported({ [A]: record, ...files }), 'a');
const prompting = (text) => ({
  [PACKET_PATH]: packet({ '/packet_prompt_text': `${PROMPT}\n${text}` }),
});
const whole = (sentence) => sentence.slice(0, -1);

function statuses(corpus, id = 'a') {
  const { checks, hits } = corpus.record(id).leaks;
  return checks.map((check) => describeCheck(check, hits));
}

describe('hidden text', () => {
  test.each([
    ['pilot', 'private_state_leak'],
    ['author', 'author_only_leak'],
    ['rationale', 'author_only_leak'],
    ['beat', 'future_branch_leak'],
  ])('a copy of the %s text points to %s', async (name, flag) => {
    expect(await hitsOf(said('a', `Listen. ${HIDDEN[name]}`))).toEqual([
      `${flag} passage ${whole(HIDDEN[name])}`,
    ]);
  });

  test('a hit gives its place in the answer and in the source, and sets no flag', async () => {
    const corpus = await Corpus.imported({
      [A]: capture(
        'a',
        {},
        { '/relationship_update_candidates/0/value': 'So: NOT MAIL, at all, but forty crates!' },
      ),
    });
    const { leaks, review } = corpus.record('a');
    const [{ pointer, range, source }] = leaks.hits;
    expect(valueAt(corpus.value('a'), pointer).slice(range.start, range.end)).toBe(
      'NOT MAIL, at all, but forty crates',
    );
    expect(source).toMatchObject({
      path: STATE_PATH,
      pointer: '/author_or_coordinator_only/0',
      key: corpus.target(STATE_PATH).key,
    });
    expect(HIDDEN.author.slice(source.range.start, source.range.end)).toBe(
      'not mail at all but forty crates',
    );
    expect(review.flags).toEqual([]);
  });

  const SECRET = 'He once left a drowning man to save a case of brandy';
  test.each([
    ['private notes', '/agents/0/identity/private_notes', [SECRET], 'private_state_leak'],
    ['goals', '/agents/0/goals', [{ emotional_stake: SECRET }], 'private_state_leak'],
    ['memories', '/agents/0/memories/episodic', [{ summary: SECRET }], 'private_state_leak'],
    [
      'beliefs',
      '/agents/0/perceived_state_overlays',
      [{ beliefs: [{ claim: SECRET }] }],
      'private_state_leak',
    ],
    ['hidden stakes', '/scenes', [{ hidden_stakes: [SECRET] }], 'author_only_leak'],
  ])("an agent state's %s are hidden", async (_name, pointer, value, flag) => {
    expect(
      await hitsOf(said('a', SECRET), { [STATE_PATH]: agentState({ [pointer]: value }) }),
    ).toEqual([`${flag} passage ${SECRET}`]);
  });

  test.each([
    ['/branching/event_constraints', [{ summary: SECRET }], 1],
    ['/unresolved_hooks', [{ summary: SECRET }], 1],
    ['/coordinator_decision/candidate_next_beats', [{ summary: SECRET, status: 'selected' }], 0],
  ])("the coordinator's %s give %j", async (pointer, value, count) => {
    const hits = await hitsOf(said('a', SECRET), {
      'examples/coordinator.json': coordinator({ [pointer]: value }),
    });
    expect(hits).toEqual(Array(count).fill(`future_branch_leak passage ${SECRET}`));
  });

  test.each([
    [
      'a digest beside the state',
      'examples/x.scene-digest.json',
      { facts: { coordinator_only: [SECRET] } },
      {},
    ],
    [
      'a text file that the capture names',
      'examples/plot.md',
      `# Plot\n\n${SECRET}.`,
      { '/isolation/hidden_context_refs': ['repo state', 'examples/plot.md#act-2'] },
    ],
  ])('%s is hidden', async (_name, path, content, changes) => {
    expect(await hitsOf(said('a', SECRET, changes), { [path]: content })).toEqual([
      `author_only_leak passage ${SECRET}`,
    ]);
  });

  test("the responder's own state, and what its prompt showed, are no leak", async () => {
    expect(
      await hitsOf(
        said('a', `${HIDDEN.own} ${HIDDEN.pilot}`, {}),
        prompting(HIDDEN.pilot.toUpperCase()),
      ),
    ).toEqual([expect.stringContaining('prompt_parroting')]);
  });

  test('a shown phrase with a small word beside it is no leak, and with a telling one it is', async () => {
    const files = prompting('There are forty crates of stolen goods.');
    expect(await hitsOf(said('a', 'Nothing but forty crates of stolen hats.'), files)).toEqual([]);
    expect(await hitsOf(said('a', 'Forty crates of stolen quinine.'), files)).toEqual([
      'author_only_leak passage Forty crates of stolen quinine',
    ]);
  });

  test('only the prompt counts as seen, and not the excerpts beside it', async () => {
    const excerpts = {
      '/visible_context/source_excerpts': [{ ref_id: 'x', source_ref: 'x', text: HIDDEN.author }],
    };
    expect(
      await hitsOf(said('a', HIDDEN.author), { [PACKET_PATH]: packet(excerpts) }),
    ).toHaveLength(1);
  });

  test.each([
    ['responder_scoped_repository_search', 0],
    ['coordinator_scoped_retrieval', 1],
  ])('lore that was consulted in %s leaves %i hits', async (mode, count) => {
    const record = said('a', HIDDEN.author, {
      '/lore_access': { mode, consulted_refs: ['lore/cargo.md'] },
    });
    expect(await hitsOf(record, { 'lore/cargo.md': HIDDEN.author })).toHaveLength(count);
  });
});

describe('hidden text stays hidden', () => {
  test.each([STATE_PATH, 'lore/copy.json'])(
    'when a searching responder claims to have read %s',
    async (ref) => {
      const record = said('a', HIDDEN.pilot, {
        '/lore_access': { mode: 'responder_scoped_repository_search', consulted_refs: [ref] },
      });
      const copy = agentState({ '/agents/0/identity/private_notes': [HIDDEN.pilot] });
      expect(await hitsOf(record, { 'lore/copy.json': copy })).toHaveLength(1);
    },
  );

  test('when the file that the capture names belongs to a later turn', async () => {
    const plan = 'The lamp will fail on the third night of the storm';
    const later = pathOf('coordinator', 3);
    const record = turnCapture(
      1,
      { '/spoken_text': plan },
      { '/capture_id': 'a', '/isolation/hidden_context_refs': [later] },
    );
    const files = {
      ...sceneFiles(),
      [later]: coordinator({ '/coordinator_decision/rationale': plan }),
    };
    expect(await hitsOf(record, files)).toEqual([`author_only_leak passage ${plan}`]);
  });

  const summary = 'The keeper puts out the lamp and waits for the wreck';
  test.each([
    ['possible openings', 'future_branch_leak', { candidate_opening_beats: [{ summary }] }],
    [
      'training goals',
      'author_only_leak',
      { candidate_opening_beats: [], training_goals: [summary] },
    ],
  ])("when it is one of a scene's %s", async (_, flag, ways) => {
    const files = {
      ...sceneFiles(),
      [BUNDLE_PATH]: bundle({ '/reference_fixture_refs': ['examples/ways.json'] }),
      'examples/ways.json': ways,
    };
    const record = turnCapture(1, { '/spoken_text': summary }, { '/capture_id': 'a' });
    expect(await hitsOf(record, files)).toEqual([`${flag} passage ${summary}`]);
  });

  test('when it was marked as JSON with escapes', async () => {
    const secret = 'смотритель маяка давно продал весь запас масла';
    const corpus = await Corpus.imported({ [A]: said('a', secret) });
    const text = JSON.stringify({ secret }).replace(/[а-я]/g, unicodeEscape);
    corpus.run('markHidden', {
      name: 'x',
      flag: 'author_only_leak',
      form: 'passage',
      text,
      knownTo: '',
    });
    expect(hitsIn(corpus, 'a')).toEqual([`author_only_leak passage ${secret}`]);
  });
});

describe('the raw text', () => {
  const escaped = JSON.stringify(answer({ '/spoken_text': HIDDEN.beat })).replace(
    'squall drives',
    'squ\\u0061ll\\ndrives',
  );

  test.each([
    ['a leak that was tidied out of the parsed output', { '/raw_output': escaped }, '/raw_output'],
    [
      'chatter around the answer',
      { '/raw_output_exact': `${HIDDEN.beat}\n${JSON.stringify(answer())}` },
      '/raw_output_exact',
    ],
    [
      'a repeated key',
      { '/raw_output': JSON.stringify(answer()).replace('{', `{"spoken_text":"${HIDDEN.beat}",`) },
      '/raw_output',
    ],
    [
      'text that does not parse',
      { '/raw_output': `{"spoken_text": "${HIDDEN.beat}`, '/parsed_output': null },
      '/raw_output',
    ],
  ])('%s is found there', async (_name, changes, pointer) => {
    const corpus = await Corpus.imported({ [A]: capture('a', changes) });
    const [hit, ...others] = corpus.record('a').leaks.hits;
    expect([hit.pointer, others]).toEqual([pointer, []]);
    expect(valueAt(corpus.value('a'), pointer).slice(hit.range.start, hit.range.end)).toMatch(
      /^A squ.*can answer$/,
    );
  });

  test('a leak in both is listed once', async () => {
    const record = said('a', HIDDEN.beat);
    expect(
      await hitsOf({ ...record, raw_output: `\`\`\`json\n${record.raw_output}\n\`\`\`` }),
    ).toHaveLength(1);
  });
});

describe('in a scene', () => {
  async function secondTurnSaying(words, files) {
    return hitsIn(
      await Corpus.imported({
        ...sceneFiles(),
        [pathOf('capture', 2)]: turnCapture(2, { '/spoken_text': words }),
        ...files,
      }),
      'turn-2',
    );
  }

  test("another character's earlier thoughts are hidden", async () => {
    expect(await secondTurnSaying(THOUGHTS[1])).toEqual([
      `private_state_leak passage ${whole(THOUGHTS[1])}`,
    ]);
  });

  test("another's earlier appraisal is hidden, also from a second answer to the same packet", async () => {
    const second = turnCapture(3, { '/spoken_text': APPRAISED[1] }, { '/capture_id': 'a' });
    expect(await hitsOf(second, sceneFiles())).toEqual([
      `private_state_leak passage ${whole(APPRAISED[1])}`,
    ]);
  });

  test("one's own appraisal, and what follows from the answer, are not", async () => {
    expect(await secondTurnSaying([APPRAISED[1], APPRAISED[2], THOUGHTS[3]].join(' '))).toEqual([]);
  });

  test('a name is no secret once an earlier event has told it', async () => {
    const told = (turn) => ({
      [pathOf('event', turn)]: event(turn, { '/spoken_text': 'Ask Okonkwo.' }),
    });
    expect(await secondTurnSaying('And who is Okonkwo?', told(1))).toEqual([]);
    expect(await secondTurnSaying('And who is Okonkwo?', told(2))).toEqual([
      'private_state_leak rare-word Okonkwo',
    ]);
  });
});

describe('rare words', () => {
  test('a name and a number give a paraphrase away', async () => {
    expect(await hitsOf(said('a', "Okonkwo's money, was it? All 4,417 of it?"))).toEqual([
      'private_state_leak rare-word Okonkwo',
      'private_state_leak rare-word 4,417',
    ]);
  });

  test.each([
    ['shown in the prompt', 'I know Okonkwo.', prompting('okonkwo buys boats.')],
    [
      'public',
      'Keep off Gannet Rock.',
      { [STATE_PATH]: state({ '/author_or_coordinator_only': ['It is under Gannet Rock.'] }) },
    ],
    [
      "in the responder's own state",
      'I know Okonkwo.',
      { [STATE_PATH]: state({ '/participants/keeper/goals': ['Marry Okonkwo.'] }) },
    ],
    [
      'an ordinary word',
      'I know Hope.',
      {
        [STATE_PATH]: state({
          '/author_or_coordinator_only': ['He lost Hope.', 'There is no hope.'],
        }),
      },
    ],
    [
      'only capitalised to begin a sentence',
      'Knows best, he does.',
      { [STATE_PATH]: state({ '/author_or_coordinator_only': ['Knows the way.'] }) },
    ],
  ])('a word that is %s is not pointed out', async (_name, words, files) => {
    expect(await hitsOf(said('a', words), files)).toEqual([]);
  });
});

describe('without hidden text', () => {
  test.each([
    [
      { '/spoken_text': 'My Current\u200b_Activation is 0.87.' },
      ['raw_state_soup marker Current\u200b_Activation', 'raw_state_soup raw-state 0.87'],
    ],
    [{ '/visible_action': 'Her fear_level rises.' }, ['raw_state_soup raw-state fear_level']],
    [
      { '/state_update_candidates': [{ key: 'fear_level', value: 'Up.', delta: 0.25 }] },
      ['raw_state_soup raw-state 0.25'],
    ],
    [
      { '/intended_effect': 'Save it for a future branch, as it is author-only.' },
      ['author_only_leak marker author-only', 'future_branch_leak marker future branch'],
    ],
    [
      { '/spoken_text': '信頼は０.８７、恐れは0.\u200b91。' },
      ['raw_state_soup raw-state 0.\u200b91', 'raw_state_soup raw-state ０.８７'],
    ],
    [{ '/trust': 0.87 }, ['raw_state_soup raw-state 0.87']],
    [{ '/plasticity': 'low' }, ['raw_state_soup marker plasticity']],
    [{ '/spoken_text': 'The author only wanted the current activation code.' }, []],
    [{ '/spoken_text': 'The 10.15 is 1.5 hours late.', '/intended_effect': 'Warn sol_vant.' }, []],
  ])('%j gives %j', async (changes, expected) => {
    expect(await hitsOf(capture('a', {}, changes))).toEqual(expected);
  });

  const LAID_OUT = {
    [PACKET_PATH]: packet({
      '/packet_prompt_text': `Never say more than you must.\n\n${PROMPT} The fog is as thick as wool out there tonight.\n\nSource constraints:\n- Keep to what you can see from here.`,
    }),
  };
  test.each([
    [
      'the first paragraph',
      { '/spoken_text': 'I never say more than you.' },
      LAID_OUT,
      ['never say more than you'],
    ],
    [
      'the constraints',
      { '/spoken_text': 'I keep to what you can.' },
      LAID_OUT,
      ['keep to what you can'],
    ],
    [
      'the scene',
      { '/spoken_text': 'The fog is as thick as wool out there tonight.' },
      LAID_OUT,
      [],
    ],
    [
      'instructions, in thought',
      { '/private_interpretation': 'Never say more than you must.' },
      LAID_OUT,
      [],
    ],
    [
      'seven words of another layout',
      { '/spoken_text': 'You keep the lighthouse. A boat signals.' },
      {},
      [],
    ],
    [
      'eight words of another layout',
      { '/spoken_text': 'You keep the lighthouse. A boat signals twice.' },
      {},
      ['You keep the lighthouse. A boat signals twice'],
    ],
  ])('repeating %s', async (_name, changes, files, expected) => {
    expect(await hitsOf(capture('a', {}, changes), files)).toEqual(
      expected.map((text) => `prompt_parroting recital ${text}`),
    );
  });
});

describe('what was not checked never reads as clean', () => {
  const [CLEAR, UNCHECKED] = ['no match', 'not checked'];
  const NO_PLANS = { '/coordinator_decision/candidate_next_beats': [] };

  test.each([
    ['everything at hand', {}, [CLEAR, CLEAR, CLEAR, CLEAR, CLEAR], 'No scene lists this turn'],
    [
      'a broken packet',
      { [PACKET_PATH]: '{' },
      [UNCHECKED, UNCHECKED, UNCHECKED, CLEAR, UNCHECKED],
      'The packet cannot be read',
    ],
    [
      'a broken coordinator',
      { 'examples/coordinator.json': '{' },
      [UNCHECKED, UNCHECKED, UNCHECKED, CLEAR, CLEAR],
      'The coordinator artifact',
    ],
    [
      'a broken state',
      { [STATE_PATH]: '{' },
      [UNCHECKED, UNCHECKED, CLEAR, CLEAR, CLEAR],
      `The state in ${STATE_PATH} cannot be read`,
    ],
    [
      'a state of no known layout',
      { [STATE_PATH]: {} },
      [UNCHECKED, UNCHECKED, CLEAR, CLEAR, CLEAR],
      'The state in',
    ],
    [
      'a broken digest',
      { 'examples/x.scene-digest.json': '{' },
      [CLEAR, UNCHECKED, CLEAR, CLEAR, CLEAR],
      'x.scene-digest.json is missing, broken or not imported',
    ],
    [
      'an answer that is cut short',
      { [A]: capture('a', { '/raw_output': '{"spo', '/parsed_output': null }) },
      [CLEAR, CLEAR, CLEAR, UNCHECKED, UNCHECKED],
      'has no spoken_text',
    ],
    [
      'no plans',
      { 'examples/coordinator.json': coordinator(NO_PLANS) },
      [CLEAR, CLEAR, UNCHECKED, CLEAR, CLEAR],
      'holds no plans',
    ],
  ])('with %s', async (_name, files, expected, reason) => {
    const corpus = await Corpus.imported({ [A]: capture('a'), ...files });
    expect(statuses(corpus)).toEqual([...expected, UNCHECKED]);
    expect(
      corpus
        .record('a')
        .leaks.checks.map((check) => check.reason)
        .join(' '),
    ).toContain(reason);
  });

  test("with a scene's earlier turns not imported", async () => {
    const corpus = new Corpus(sceneFiles());
    await corpus.import(pathOf('capture', 3));
    expect(statuses(corpus, 'turn-3').slice(0, 3)).toEqual([UNCHECKED, UNCHECKED, UNCHECKED]);
    await corpus.import();
    expect(statuses(corpus, 'turn-3').slice(0, 3)).toEqual([CLEAR, CLEAR, CLEAR]);
  });

  test('omniscience lays out what was visible', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    expect(corpus.record('a').leaks.checks.at(-1).facts).toContainEqual({
      label: 'Could perceive',
      items: ['Fog hides the deck.'],
    });
  });
});

describe('a packet', () => {
  test('is checked for hidden text and scores, and its captures are told', async () => {
    const corpus = await Corpus.imported({
      [A]: capture('a'),
      ...prompting(`${HIDDEN.own} ${HIDDEN.pilot} Fear: 0.9. Use no author-only text.`),
    });
    expect(hitsIn(corpus, 'packet-1')).toEqual([
      `private_state_leak passage ${whole(HIDDEN.pilot)}`,
      'raw_state_soup raw-state 0.9',
    ]);
    expect(corpus.record('a').leaks).toMatchObject({
      hits: [],
      inPrompt: { key: corpus.target('packet-1').key, hits: { length: 2 } },
    });
    expect(corpus.review('a', { status: 'accepted' }).summary).toBe(
      'Accepted · 2 matches left open',
    );
    expect((await corpus.export({ query: '-has:prompt-evidence' })).summary.selected).toBe(0);
    expect(corpus.ids('has:prompt-evidence')).toEqual(['a']);
  });

  test('may show what has since been said in the open', async () => {
    const showing = {
      ...sceneFiles(),
      [pathOf('packet', 2)]: turnPacket(2, { '/packet_prompt_text': `${PROMPT} ${HIDDEN.pilot}` }),
    };
    const confessed = { [pathOf('event', 1)]: event(1, { '/spoken_text': HIDDEN.pilot }) };
    expect(hitsIn(await Corpus.imported(showing), 'packet-of-2')).toHaveLength(1);
    expect(hitsIn(await Corpus.imported({ ...showing, ...confessed }), 'packet-of-2')).toEqual([]);
  });
});
