// What holds for every corpus and every recipe.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parquetReadObjects } from 'hyparquet';
import { expect, test } from 'vitest';
import { Corpus } from '../testing/corpus.ts';
import {
  ACCEPTED,
  answer,
  answering,
  capture,
  declaring,
  distinctAnswer,
  HIDDEN,
  jsonLines,
  numberedPackets,
  packet,
  REJECTED,
} from '../testing/fixtures.ts';
import { exportChoices } from './recipe.ts';

const FLAGS = Object.keys(capture().leakage_audit).filter((key) => key !== 'notes');
const UNSEEN = 'UNSEEN';
const REVIEW_TEXT = {
  '/coordinator_review/review_notes': [UNSEEN],
  '/leakage_audit/notes': [UNSEEN],
  '/isolation/hidden_context_refs': [UNSEEN],
};
const PACKETS = {
  ...numberedPackets(3),
  'examples/p3.json': packet({ '/packet_id': 'p3', '/packet_prompt_text': 'UNFIT plasticity' }),
  'examples/p4.json': packet({
    '/packet_id': 'p4',
    '/packet_prompt_text': 'UNFIT',
    '/review_status': 'rejected',
  }),
};
const withRaw = (words) => JSON.stringify(answer({ '/spoken_text': words }));

/** Each sort of record: whether its answer may be learnt from, what it changes, and what is then done to it. */
const SORTS = [
  { isFit: true, changes: ACCEPTED },
  { isFit: true, changes: ACCEPTED },
  { isFit: true, changes: { ...ACCEPTED, '/review_status': 'accepted_as_draft' } },
  { isFit: true, changes: {}, review: { status: 'accepted' } },
  {
    isFit: true,
    changes: { ...ACCEPTED, ...declaring('leakage_removal'), '/raw_output': withRaw('UNFIT') },
  },
  {
    isFit: true,
    changes: { ...ACCEPTED, ...declaring('schema_repair'), '/raw_output_exact': '{UNFIT' },
  },
  { changes: REJECTED },
  { changes: REJECTED },
  { changes: { ...REJECTED, '/coordinator_review/accepted_for_training': true } },
  { changes: ACCEPTED, review: { status: 'rejected' } },
  { changes: {} },
  { changes: { ...ACCEPTED, '/review_status': 'useful_needs_revision' } },
  { changes: { ...ACCEPTED, '/coordinator_review/accepted_for_training': false } },
  { changes: { ...ACCEPTED, ...declaring('rejection') } },
  { changes: { ...ACCEPTED, '/isolation/fork_context': 'no' } },
  { changes: { ...ACCEPTED, ...answering(3) } },
  { changes: { ...ACCEPTED, ...answering(4) } },
  { changes: { ...ACCEPTED, ...answering(9) } },
  ...FLAGS.map((flag) => ({ changes: { ...ACCEPTED, [`/leakage_audit/${flag}`]: true } })),
];

const { formats, organs } = exportChoices();
const FORMATS = formats.filter(({ id }) => organs[0].formats.includes(id));

const plans = fc.array(
  fc.record({ sort: fc.constantFrom(...SORTS), turn: fc.nat(2), words: fc.nat(12) }),
  { minLength: 25, maxLength: 45 },
);
const options = fc.record({
  includeDraft: fc.boolean(),
  auditedOnly: fc.constantFrom(false, false, false, true),
  dropNearDuplicates: fc.boolean(),
  groupByScene: fc.boolean(),
  repairs: fc.boolean(),
  container: fc.constantFrom('jsonl', 'parquet'),
  splits: fc.constantFrom({ train: 1 }, { train: 0.5, test: 0.5 }),
  seed: fc.nat(9),
  query: fc.constantFrom('', '', '-id:r1', 'status:rejected OR status:accepted'),
});

const recipeFor = ({ id, takes, isBare }, { repairs, container, ...others }) => ({
  ...others,
  format: id,
  repairs: repairs && takes === 'pairs',
  container: isBare ? 'jsonl' : container,
});

/** Few wordings, so that there are exact duplicates, and near ones across verdicts. */
function recordOf({ sort, turn, words }, index) {
  const text = `${distinctAnswer(`text${words}`)['/spoken_text']} ${sort.isFit ? 'FIT' : 'UNFIT'}`;
  const changes = { ...REVIEW_TEXT, ...answering(turn), ...sort.changes };
  return capture(`r${index}`, changes, { '/spoken_text': text });
}

/** Imports the records in `order`, a few at a time. */
async function corpusOf(plan, order = [...plan.keys()]) {
  const corpus = await Corpus.imported(PACKETS);
  for (const part of [0, 1, 2].sort((a, b) => order[a] - order[b])) {
    const path = `experiments/${part}.jsonl`;
    const records = plan.map(recordOf).filter((_, index) => index % 3 === part);
    corpus.write({ [path]: jsonLines(records) });
    await corpus.import(path);
  }
  for (const index of order) {
    const { review } = plan[index].sort;
    if (review) corpus.review(`r${index}`, review);
  }
  return corpus;
}

function dataFiles({ folder, summary }) {
  const names = summary.refusal ? [] : readdirSync(join(folder, 'data')).sort();
  return names.map((name) => [name, readFileSync(join(folder, 'data', name))]);
}

async function rowsOf(exported, { container }) {
  if (exported.summary.refusal) return [];
  if (container === 'jsonl') return exported.rows();
  const shards = dataFiles(exported).map(([, bytes]) =>
    parquetReadObjects({ file: Uint8Array.from(bytes).buffer }),
  );
  return (await Promise.all(shards)).flat();
}

const withoutNegatives = ({ rejected: _, non_preferred_output: __, ...row }) =>
  row.label === false ? [] : [JSON.stringify(row)];

function expectOnlyFit(rows, format) {
  const [everything, positives] = [JSON.stringify(rows), rows.flatMap(withoutNegatives)];
  for (const row of positives) expect(row).toContain(' FIT');
  for (const secret of Object.values(HIDDEN)) expect(everything).not.toContain(secret);
  if (format === 'records') {
    // A whole record carries its own review, and its text from before a repair.
    for (const { source } of rows) expect(JSON.parse(source).raw_output).not.toContain('UNFIT');
  } else {
    expect(positives.join()).not.toContain('UNFIT');
    expect(everything).not.toContain(UNSEEN);
  }
}

test('no rejected, flagged, invalid or hidden text reaches a positive row', async () => {
  const seen = new Set();
  const property = fc.asyncProperty(plans, options, options, async (plan, ...choices) => {
    const corpus = await corpusOf(plan);
    for (const recipe of FORMATS.flatMap((format) =>
      choices.map((each) => recipeFor(format, each)),
    )) {
      const rows = await rowsOf(await corpus.export(recipe), recipe);
      if (rows.length > 0) seen.add(`${recipe.format} ${recipe.container}`);
      expectOnlyFit(rows, recipe.format);
    }
    corpus.restart();
  });
  await fc.assert(property, { seed: 5, numRuns: 10, endOnFailure: true });
  expect(seen.size).toBe(FORMATS.length + FORMATS.filter(({ isBare }) => !isBare).length);
}, 120_000);

test('two workspaces that were imported in different orders export the same bytes', async () => {
  let files = 0;
  const shuffled = plans.chain((plan) =>
    fc.tuple(fc.constant(plan), fc.shuffledSubarray([...plan.keys()], { minLength: plan.length })),
  );
  const property = fc.asyncProperty(shuffled, options, async ([plan, order], choice) => {
    const corpora = [await corpusOf(plan), await corpusOf(plan, order)];
    for (const recipe of FORMATS.map((format) => recipeFor(format, choice))) {
      const [one, other] = [await corpora[0].export(recipe), await corpora[1].export(recipe)];
      const asText = (exported) =>
        dataFiles(exported).map(([name, bytes]) => [name, bytes.toString('latin1')]);
      expect(asText(other)).toEqual(asText(one));
      files += asText(one).length;
    }
    for (const corpus of corpora) corpus.restart();
  });
  await fc.assert(property, { seed: 5, numRuns: 8, endOnFailure: true });
  expect(files).toBeGreaterThan(30);
}, 120_000);
