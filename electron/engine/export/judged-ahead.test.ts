import { setTimeout } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { DEFAULT_RECIPE } from '#shared/training.ts';
import { kindsOf } from '../records/kinds.ts';
import { accepting, assistant, call, user } from '../testing/conversations.ts';
import { Candidates } from './candidates.ts';
import { EvaluationSet } from './evaluation.ts';
import { judgedAhead } from './judged-ahead.ts';
import { planFor } from './recipe.ts';
import { RejectedAnswers } from './rejected-answers.ts';

const ROWS = [
  { messages: [user('Is it so?'), assistant('Yes.')] },
  { messages: [user('Look it up.'), assistant('', { tool_calls: [call('find', '{}')] })] },
  { messages: [user('Is it not?'), assistant('No.')] },
];

async function judging() {
  const corpus = await accepting(ROWS);
  corpus.review('rows.jsonl:3', { status: 'rejected' });
  const { store } = corpus.workspace;
  const recipe = { ...DEFAULT_RECIPE, ...corpus.run('suggestOrgan', { query: '' }) };
  const plan = planFor(recipe, kindsOf(store), []);
  const candidates = new Candidates(store, plan, new EvaluationSet(), new RejectedAnswers());
  const keys = [1, 2, 3].map((line) => corpus.target(`rows.jsonl:${line}`).key);
  const version = store.version();
  const checks = [];
  const isUnchanged = () => checks[checks.push(store.version() === version) - 1];
  const many = Array.from({ length: 300_000 }, (_, at) => keys[at % 3]);
  const sharing = { workspacePath: corpus.workspacePath, recipe, isUnchanged };
  return { corpus, candidates, keys, checks, batches: judgedAhead(many, candidates, sharing) };
}

test('the second thread gives what the first would, and leaves it the rows that depend on others', async () => {
  const { candidates, keys, batches } = await judging();
  let given = [];
  let pause = 0;
  for await (const { candidateAt } of batches) {
    given = keys.map(candidateAt);
    if (given[0]) break;
    // On a busy machine, the second thread needs longer to get ahead.
    pause += 1;
    await setTimeout(pause);
  }
  const plain = ({ example, ...rest }) => ({
    ...rest,
    ...example,
    prose: example.prose(),
    scene: example.scene(),
  });
  expect(plain(given[0])).toStrictEqual(plain(candidates.at(keys[0])));
  expect(given.slice(1)).toEqual([undefined, undefined]);
}, 90_000);

test('it is not asked once the workspace has changed since the snapshot', async () => {
  const { corpus, keys, checks, batches } = await judging();
  corpus.review('rows.jsonl:3', { status: 'accepted' });
  let batchesSinceCheck = 0;
  for await (const { candidateAt } of batches) {
    expect(keys.filter(candidateAt)).toEqual([]);
    if (checks.length > 0) batchesSinceCheck += 1;
    if (batchesSinceCheck > 30) break;
    await setTimeout(10);
  }
  expect(checks).toEqual([false]);
}, 90_000);
