import { expect, test, vi } from 'vitest';
import { Corpus } from '../../../testing/corpus.ts';
import { ACCEPTED, distinctAnswer, HIDDEN, jsonLines, PROMPT } from '../../../testing/fixtures.ts';
import {
  APPRAISED,
  appraisal,
  BUNDLE_PATH,
  bundle,
  event,
  mutation,
  pathOf,
  sceneFiles,
  THOUGHTS,
  turnCapture,
  turnPacket,
} from '../../../testing/scene.ts';

const ORGANS = [
  'projector',
  'event_resolver',
  'participant_appraiser',
  'state_mutator',
  'relationship_perception_updater',
  'coordinator_story_runtime',
];
const RECEIPT_ACCEPTED = { '/review_status': 'accepted', '/review/accepted_for_training': true };
const delta = (type, summary, status) => ({
  ...mutation(1).accepted_deltas[0],
  delta_id: `${type}-${status}`,
  delta_type: type,
  summary,
  status,
});
const DELTAS = {
  '/accepted_deltas': [
    delta('world_fact_update', 'The boat is nearer.', 'accepted'),
    delta('relationship_update', 'Trust falls.', 'accepted'),
  ],
  '/rejected_deltas': [delta('relationship_update', 'UNFIT', 'rejected')],
};

function readyScene(bundleChanges = {}) {
  const turns = [1, 2, 3].flatMap((turn) => [
    [pathOf('capture', turn), turnCapture(turn, {}, ACCEPTED)],
    [pathOf('event', turn), event(turn, RECEIPT_ACCEPTED)],
    [pathOf('appraisal', turn), appraisal(turn, RECEIPT_ACCEPTED)],
    [pathOf('mutation', turn), mutation(turn, { ...RECEIPT_ACCEPTED, ...DELTAS })],
  ]);
  const ready = Object.fromEntries(
    ORGANS.map((organ) => [`/training_usability/${organ}`, 'training_ready']),
  );
  return Corpus.imported({
    ...sceneFiles(),
    ...Object.fromEntries(turns),
    [BUNDLE_PATH]: bundle({ ...ready, ...bundleChanges }),
  });
}

async function idsByOrgan(corpus) {
  const ids = {};
  for (const organ of ORGANS.slice(1, 4))
    ids[organ] = (await corpus.export({ organ, includeDraft: true }))
      .rows()
      .map(({ turn }) => turn.at(-1))
      .join('');
  return Object.values(ids);
}

test.each([
  ['projector', HIDDEN.pilot, 'The fog is thick.', THOUGHTS[1]],
  ['event_resolver', THOUGHTS[1], 'A lantern swings.', APPRAISED[1]],
  ['participant_appraiser', 'A lantern swings.', APPRAISED[1], THOUGHTS[1]],
  ['state_mutator', APPRAISED[1], 'The boat is nearer.', THOUGHTS[1]],
  ['relationship_perception_updater', APPRAISED[1], 'Trust falls.', 'world_fact_update'],
  ['coordinator_story_runtime', 'The lamp is lit.', 'She answers.', THOUGHTS[1]],
])('%s pairs its input with its reviewed output', async (organ, given, answer, unseen) => {
  const rows = (await (await readyScene()).export({ organ })).rows();
  const [{ prompt, completion }] = rows;
  expect(rows[0]).toMatchObject({ organ, scene: 'light', turn: 'turn-1', tier: 'gold' });
  expect(prompt[0].content).toContain(given);
  expect(completion[0].content).toContain(answer);
  expect(JSON.stringify([prompt, completion])).not.toContain(unseen);
  expect(JSON.stringify(rows)).not.toMatch(/UNFIT|upstream|Unread|"log\\"|\.json/);
});

test('an organ or a turn that is not ready gives no rows', async () => {
  const corpus = await readyScene({
    '/training_usability/state_mutator': undefined,
    '/turns/1/training_usability': 'reference_only',
  });
  expect(await idsByOrgan(corpus)).toEqual(['13', '13', '']);
});

test.each([
  ['turn-2', { status: 'rejected' }, ['13', '13', '13']],
  ['turn-2', { flag: ['author_only_leak'] }, ['13', '13', '13']],
  ['event-1', { status: 'rejected' }, ['23', '23', '23']],
  ['appraisal-3', { status: 'rejected' }, ['123', '12', '12']],
])(
  'nothing is learnt from %s after %j, nor from what follows from it',
  async (id, change, expected) => {
    const corpus = await readyScene();
    corpus.review(id, change);
    expect(await idsByOrgan(corpus)).toEqual(expected);
  },
);

test('nor from an answer whose packet is rejected', async () => {
  const corpus = await readyScene();
  corpus.write({ [pathOf('packet', 2)]: turnPacket(2, { '/review_status': 'rejected' }) });
  await corpus.import();
  expect(await idsByOrgan(corpus)).toEqual(['13', '13', '13']);
});

test('a scene stays in one split on request', async () => {
  const turns = [1, 2, 3].flatMap((turn) => [
    [pathOf('packet', turn), turnPacket(turn, { '/packet_prompt_text': `${PROMPT} ${turn}` })],
    [pathOf('capture', turn), turnCapture(turn, distinctAnswer(`turn${turn}`), ACCEPTED)],
  ]);
  const corpus = await Corpus.imported({ ...sceneFiles(), ...Object.fromEntries(turns) });
  const refusalOf = async (groupByScene) => {
    const recipe = { splits: { a: 0.5, b: 0.5 }, groupByScene };
    return (await corpus.export(recipe)).summary.refusal;
  };
  expect(await refusalOf(false)).toBeUndefined();
  expect((await refusalOf(true)).message).toContain('1 group of the 3 rows');
});

test('opening a coordinator artifact does not read the answers that refer to it', async () => {
  const corpus = await readyScene();
  const takes = Array.from({ length: 300 }, (_, at) =>
    turnCapture(1, {}, { '/capture_id': `take-${at}` }),
  );
  corpus.write({ 'experiments/takes.jsonl': jsonLines(takes) });
  await corpus.import();
  const reads = vi.spyOn(corpus.workspace.store.records, 'get');
  expect(corpus.record(takes[0].coordinator_artifact_ref).secrets).toEqual([]);
  expect(reads.mock.calls.length).toBeLessThan(takes.length);
});
