import { renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { quotingNote } from '#shared/evidence.ts';
import { PassageIndex } from '../evidence/passage-index.ts';
import { Job } from '../job.ts';
import { Corpus, failureOf } from '../testing/corpus.ts';
import {
  ACCEPTED,
  capture,
  HIDDEN,
  jsonLines,
  PACKET_PATH,
  PROMPT,
  packet,
  STATE_PATH,
  said,
  state,
} from '../testing/fixtures.ts';
import { writeFiles } from '../testing/folders.ts';
import {
  BUNDLE_PATH,
  bundle,
  pathOf,
  sceneFiles,
  THOUGHTS,
  turnCapture,
} from '../testing/scene.ts';
import { scanWaiting } from './scan.ts';

const A = 'experiments/a.json';
const NEW_SECRET = 'The lamp has been burning on credit since the autumn';

const hitsOf = (corpus, id = 'a') => corpus.record(id).leaks.hits;
const decide = (corpus, decision, id = 'a') =>
  corpus.run('decideEvidence', { ...corpus.target(id), hit: hitsOf(corpus, id)[0].id, decision });

/** The stored result, as the queue has it once the background scan is through. */
async function withEvidence(corpus) {
  await scanWaiting(corpus.workspace, new Job());
  return corpus.ids('has:evidence');
}

describe('deciding on a hit', () => {
  test('confirming sets the flag, quotes the words, withdraws acceptance, and is undone in one step', async () => {
    const corpus = await Corpus.imported({ [A]: said('a', HIDDEN.beat, ACCEPTED) });
    expect(decide(corpus, 'confirm')).toMatchObject({ withdrawsAcceptance: true });
    expect(corpus.record('a').review).toMatchObject({
      status: 'draft',
      flags: ['future_branch_leak'],
      notes: [
        {
          text: `Future branch: “${HIDDEN.beat.slice(0, -1)}” Shares 12 words with a beat that was not chosen. See examples/coordinator.json.`,
        },
      ],
    });
    expect(hitsOf(corpus)).toMatchObject([{ state: 'confirmed' }]);
    expect((await failureOf(() => decide(corpus, 'confirm'))).message).toContain(
      'This match is confirmed',
    );
    corpus.run('undo');
    expect([corpus.record('a').text, hitsOf(corpus)[0].state]).toEqual([corpus.read(A), 'open']);
  });

  test('a dismissal outlasts a restart, a verdict and a moved file, and leaves the file alone', async () => {
    const corpus = await Corpus.imported({ [A]: said('a', HIDDEN.beat) });
    decide(corpus, 'dismiss');
    expect([corpus.ids('has:evidence'), corpus.ids('is:unwritten')]).toEqual([[], []]);
    corpus.restart();
    renameSync(corpus.path(A), corpus.path('experiments/b.json'));
    await corpus.import();
    expect(corpus.review('a', { status: 'accepted' }).summary).toBe('Accepted');
    expect([hitsOf(corpus)[0].state, await withEvidence(corpus)]).toEqual(['dismissed', []]);
    decide(corpus, 'reopen');
    expect([corpus.ids('has:evidence'), corpus.record('a').audit]).toEqual([['a'], 'here']);
  });

  test('a dismissal is in the history, and is undone and redone', async () => {
    const corpus = await Corpus.imported({ [A]: said('a', 'Ask Okonkwo.') });
    decide(corpus, 'dismiss');
    expect(corpus.reasons('a').at(-1)).toBe('Dismissed the match "Okonkwo"');
    corpus.run('undo');
    expect(corpus.ids('has:evidence')).toEqual(['a']);
    corpus.run('redo');
    expect(corpus.ids('has:evidence')).toEqual([]);
  });

  test('a dismissal does not cover other words', async () => {
    const corpus = await Corpus.imported({ [A]: said('a', 'A squall drives the boat.') });
    decide(corpus, 'dismiss');
    corpus.write({ [A]: said('a', HIDDEN.beat) });
    await corpus.import();
    expect(await withEvidence(corpus)).toEqual(['a']);
  });

  test('accepting with open evidence is allowed, and the history says so', async () => {
    const corpus = await Corpus.imported({ [A]: said('a', HIDDEN.beat) });
    expect(corpus.review('a', { status: 'accepted' }).summary).toBe('Accepted · 1 match left open');
  });

  test("confirming a packet's hit keeps its captures out of exports", async () => {
    const corpus = await Corpus.imported({
      [A]: capture('a', ACCEPTED),
      [PACKET_PATH]: packet({ '/packet_prompt_text': `${PROMPT} ${HIDDEN.author}` }),
    });
    expect(corpus.record('a').eligibility.tier).toBe('draft');
    decide(corpus, 'confirm', 'packet-1');
    expect(corpus.value('packet-1').review).toMatchObject({
      accepted_for_sandbox_use: false,
      failure_labels: ['author_only_leak'],
    });
    expect(hitsOf(corpus, 'packet-1')[0].state).toBe('confirmed');
    expect(corpus.record('a').eligibility.reasons[0].code).toBe('packet-not-cleared');
  });

  test('a passage that a reviewer attached is found again from its note, and is not evidence of the scan', async () => {
    const corpus = await Corpus.imported({ [A]: capture('a') });
    corpus.review('a', {
      flag: ['body_or_object_omniscience'],
      addNote: quotingNote('Omniscience', 'the mail boat'),
    });
    expect(hitsOf(corpus)).toMatchObject([
      {
        detector: 'attached',
        pointer: '/parsed_output/private_interpretation',
        range: { start: 8, end: 21 },
      },
    ]);
    expect(await withEvidence(corpus)).toEqual([]);
  });
});

describe('the stored result follows', () => {
  const NO_SECOND_TURN = {
    '/turns/1/responder_packet_ref': 'x.json',
    '/turns/1/raw_responder_output_ref': 'y.json',
  };
  const repeating = (words) => ({
    ...sceneFiles(),
    [pathOf('capture', 2)]: turnCapture(2, { '/spoken_text': words }),
  });

  test.each([
    [
      'the state',
      NEW_SECRET,
      {},
      { [STATE_PATH]: state({ '/author_or_coordinator_only': [NEW_SECRET] }) },
    ],
    [
      'an earlier turn',
      NEW_SECRET,
      {},
      { [pathOf('capture', 1)]: turnCapture(1, { '/intended_effect': NEW_SECRET }) },
    ],
    [
      'a new digest',
      NEW_SECRET,
      {},
      { 'examples/scene/new.scene-digest.json': { facts: { coordinator_only: [NEW_SECRET] } } },
    ],
    [
      'a bundle that now lists it',
      THOUGHTS[1],
      { [BUNDLE_PATH]: bundle(NO_SECOND_TURN) },
      { [BUNDLE_PATH]: bundle() },
    ],
    [
      'a bundle that was not there',
      THOUGHTS[1],
      { [BUNDLE_PATH]: {} },
      { 'examples/other.json': bundle() },
    ],
    [
      'a file that is no record',
      NEW_SECRET,
      {
        [pathOf('capture', 2)]: turnCapture(
          2,
          { '/spoken_text': NEW_SECRET },
          { '/isolation/hidden_context_refs': ['plot.md'] },
        ),
        'plot.md': 'Nothing yet.',
      },
      { 'plot.md': NEW_SECRET },
    ],
  ])('a change to %s', async (_name, words, before, after) => {
    const corpus = await Corpus.imported({ ...repeating(words), ...before });
    expect(await withEvidence(corpus)).toEqual([]);
    corpus.write(after);
    await corpus.import();
    expect(await withEvidence(corpus)).toEqual(['turn-2']);
  });

  test('an edit here, and its undo', async () => {
    const corpus = await Corpus.imported(repeating(HIDDEN.author));
    expect(await withEvidence(corpus)).toEqual(['turn-2']);
    await corpus.edit(STATE_PATH, (text) => text.replace(HIDDEN.author, 'Nothing.'));
    expect([hitsOf(corpus, 'turn-2'), await withEvidence(corpus)]).toEqual([[], []]);
    corpus.run('undo');
    expect(await withEvidence(corpus)).toEqual(['turn-2']);
  });

  test('a bundle that has gone', async () => {
    const corpus = await Corpus.imported(repeating(THOUGHTS[1]));
    expect(await withEvidence(corpus)).toEqual(['turn-2']);
    rmSync(corpus.path(BUNDLE_PATH));
    await corpus.import();
    expect(await withEvidence(corpus)).toEqual([]);
  });

  test.each([
    ['has:evidence', { label: 'Scanning for leaks' }],
    ['-has:prompt-evidence', { label: 'Scanning for leaks' }],
    ['has:near-duplicate', { label: 'Looking for near-duplicates' }],
    ['status:draft', null],
  ])('the window is told while its list for %s may be partial', async (query, work) => {
    const corpus = await Corpus.imported(sceneFiles());
    const unfinished = () =>
      [{ query }, { query: '', view: query }].map((each) => corpus.run('findUnfinishedWork', each));
    expect(unfinished()).toEqual([work, work]);
    await corpus.run('countRecords', { query }, { isInWindow: false });
    expect(unfinished()).toEqual([null, null]);
  });

  test('a verdict, and an import that changes nothing, leave nothing to scan', async () => {
    const corpus = await Corpus.imported(sceneFiles());
    expect(await corpus.run('countWaitingScans')).toBe(7);
    await withEvidence(corpus);
    corpus.review('turn-1', { status: 'rejected', addNote: 'Flat.' });
    corpus.review('event-1', { status: 'accepted' });
    await corpus.import();
    expect(await corpus.run('countWaitingScans')).toBe(0);
  });
});

test("a scene's hidden text is indexed once, however many captures and batches there are", async () => {
  const takes = Array.from({ length: 700 }, (_, take) =>
    turnCapture(2, {}, { '/capture_id': `take-${take}` }),
  );
  const corpus = await Corpus.imported({
    ...sceneFiles(),
    'experiments/takes.jsonl': jsonLines(takes),
  });
  const find = vi.spyOn(PassageIndex.prototype, 'find');
  await withEvidence(corpus);
  const uses = [...Map.groupBy(find.mock.contexts, (index) => index).values()].map(
    ({ length }) => length,
  );
  find.mockRestore();
  // The scene's index and the marked text's. Any other serves one answer's speech, or the lone packet.
  expect(uses.filter((count) => count > 700)).toHaveLength(2);
  expect(uses.filter((count) => count > 2)).toHaveLength(2);
});

test('the riskiest come first, and an export can leave them out', async () => {
  const corpus = await Corpus.imported({
    'experiments/all.jsonl': jsonLines([
      said('name', 'Ask Okonkwo.', ACCEPTED),
      said('clean', 'Yes.', ACCEPTED),
      said('passage', HIDDEN.author, ACCEPTED),
    ]),
  });
  const { lines } = await corpus.export({ query: '-has:evidence' });
  expect(lines('data/train.jsonl').map(({ id }) => id)).toEqual(['clean']);
  const request = {
    selection: { kind: 'responder-output', query: '' },
    sort: { column: 'risk', descending: true },
    limit: 5,
  };
  expect(corpus.run('listRecords', request).map(({ id }) => id)).toEqual([
    'passage',
    'name',
    'clean',
  ]);
});

describe('text that the user marks', () => {
  const mark = (corpus, input) =>
    corpus.run('markHidden', {
      name: 'plot',
      flag: 'future_branch_leak',
      form: 'passage',
      knownTo: '',
      ...input,
    });

  test.each([
    ['a passage', { text: `Act two.\n\n${NEW_SECRET}, they say.` }, NEW_SECRET],
    ['a term', { form: 'terms', text: 'Heron\r\n  on CREDIT  \r\n' }, 'on credit'],
    ['a list given as a passage', { text: 'heron\ncredit\nswan\ncrane\nstork' }, 'credit'],
  ])('%s is looked for until it is removed', async (_name, input, expected) => {
    const corpus = await Corpus.imported({ [A]: said('a', NEW_SECRET) });
    expect(await withEvidence(corpus)).toEqual([]);
    const id = mark(corpus, input);
    expect(await withEvidence(corpus)).toEqual(['a']);
    expect(hitsOf(corpus)).toMatchObject([
      { flag: 'future_branch_leak', text: expected, source: { marked: id } },
    ]);
    corpus.run('unmarkHidden', { id });
    expect(await withEvidence(corpus)).toEqual([]);
  });

  test('is no leak from one who may know it, or from an answer whose prompt showed it', async () => {
    const corpus = await Corpus.imported({ [A]: said('a', `${NEW_SECRET} at the lighthouse.`) });
    mark(corpus, { text: NEW_SECRET, knownTo: 'keeper' });
    mark(corpus, { text: 'lighthouse', form: 'terms' });
    expect(await withEvidence(corpus)).toEqual(['packet-1']);
  });

  test.each([
    [{ text: ' … ' }, 'no letter or digit'],
    [{ text: 'caf\udce9 noir' }, 'not UTF-8'],
    [
      { text: 'x', flag: 'prompt_parroting' },
      'Use author_only_leak, private_state_leak or future_branch_leak',
    ],
  ])('%j is refused', async (input, message) => {
    const corpus = await Corpus.imported({});
    expect((await failureOf(() => mark(corpus, input))).message).toContain(message);
    expect(corpus.run('listHiddenTexts')).toEqual([]);
  });
});

test('lore in a folder of its own counts as seen once that folder is named', async () => {
  const lore = {
    mode: 'responder_scoped_repository_search',
    consulted_refs: ['E:\\Projects\\Lore\\Coast\\Cargo.md'],
  };
  const corpus = await Corpus.imported({ [A]: said('a', HIDDEN.author, { '/lore_access': lore }) });
  expect(await withEvidence(corpus)).toEqual(['a']);
  corpus.run('setLoreFolder', {
    path: writeFiles(join(corpus.scratch, 'lore'), { 'Coast/Cargo.md': HIDDEN.author }),
  });
  expect(await withEvidence(corpus)).toEqual([]);
});
