// Judging a record is most of a plain export's work, so a second thread judges records ahead of the
// first, which makes and writes their rows.
import { availableParallelism } from 'node:os';
import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ExportRecipe } from '#shared/training.ts';
import { kindOf, kindsOf } from '../records/kinds.ts';
import { connectToSnapshot } from '../store/connection.ts';
import { createStore, type Store } from '../store/store.ts';
import { SecondThread, type Task } from '../threads/share-work.ts';
import type { TrainingExample } from '../training-format.ts';
import { type Candidate, Candidates } from './candidates.ts';
import { EvaluationSet } from './evaluation.ts';
import { fitsEveryFormat } from './format-fit.ts';
import { type Plan, planFor } from './recipe.ts';
import { RejectedAnswers } from './rejected-answers.ts';

const BATCH = { records: 50, characters: 1024 * 1024 };
/** A batch is sent this far ahead, and at most `MOST_SENT` are out, so that it is back in time. */
const BATCHES_AHEAD = 8;
const MOST_SENT = 3;

/** Functions cannot pass between threads. */
type SentCandidate = Omit<Candidate, 'example'> & {
  example: Omit<TrainingExample, 'prose' | 'scene'>;
};
type SentByKey = Map<number, SentCandidate>;

interface Setting {
  workspacePath: string;
  recipe: ExportRecipe;
}

export interface Sharing extends Setting {
  /** Tells whether nothing has been written to the workspace since the export took its snapshot. */
  isUnchanged(): boolean;
}

export interface JudgedBatch {
  keys: number[];
  /** Gives nothing for a record that the caller has to judge itself. */
  candidateAt(key: number): Candidate | undefined;
}

/** The second thread has only the workspace and the recipe, and cannot send numbers as they are written. */
export function canJudgeAhead(store: Store, plan: Plan): boolean {
  return (
    availableParallelism() > 1 &&
    plan.organ === kindOf(store, plan).training &&
    plan.recipe.evaluationFiles.length === 0 &&
    plan.questions.length === 0 &&
    store.attachments.all().length === 0
  );
}

/** Whether any other conversation is left out, and what is said of that, can depend on the rows before it. */
const standsAlone = ({ conversation, original }: TrainingExample): boolean =>
  !original && (!conversation || fitsEveryFormat(conversation));

export const judgingRecords: Task<Setting, number[], SentByKey> = {
  name: 'judge records',
  start({ workspacePath, recipe }) {
    const store = createStore(connectToSnapshot(workspacePath));
    const plan = planFor(recipe, kindsOf(store), []);
    const candidates = new Candidates(store, plan, new EvaluationSet(), new RejectedAnswers());
    return (keys) => {
      const sent: SentByKey = new Map();
      let characters = 0;
      for (const key of keys) {
        const candidate = candidates.at(key);
        if ('excluded' in candidate || !standsAlone(candidate.example)) continue;
        const { prose: _prose, scene: _scene, ...example } = candidate.example;
        sent.set(key, { ...candidate, example });
        characters += example.prompt.length + example.completion.length;
        if (characters > BATCH.characters) break;
      }
      return sent;
    };
  },
};

/** Few rows are asked for their prose or their scene, and those are judged again. */
function received(sent: SentCandidate, candidates: Candidates): Candidate {
  const again = (): TrainingExample => (candidates.at(sent.record.key) as Candidate).example;
  const functions = { prose: () => again().prose(), scene: () => again().scene() };
  return { ...sent, example: Object.assign(sent.example, functions) };
}

/**
 * Gives the keys in batches, each with the candidates that have come by then. It never waits for them,
 * so each thread does as much as it has time for, and a busy machine costs only the help.
 */
export async function* judgedAhead(
  keys: number[],
  candidates: Candidates,
  { isUnchanged, ...setting }: Sharing,
): AsyncGenerator<JudgedBatch> {
  await using second = new SecondThread<number[], SentByKey>(judgingRecords.name, setting);
  const keysOf = (batch: number): number[] =>
    keys.slice(batch * BATCH.records, (batch + 1) * BATCH.records);
  /** Each batch that was sent, and whose turn has not come, has a place for its answer. */
  const awaited = new Map<number, { sent?: SentByKey }>();
  const send = (batch: number): void => {
    const place: { sent?: SentByKey } = {};
    awaited.set(batch, place);
    // A failure is thrown at the next batch.
    second.send(keysOf(batch)).then(
      (sent) => Object.assign(place, { sent }),
      () => {},
    );
  };
  let hasSameSnapshot: boolean | undefined;

  for (let batch = 0; batch * BATCH.records < keys.length; batch += 1) {
    await nextTurn();
    // The second thread has taken its own snapshot by the time that it first has room.
    if (second.hasRoom) hasSameSnapshot ??= isUnchanged();
    if (hasSameSnapshot) second.throwIfFailed();
    if (hasSameSnapshot && second.unanswered < MOST_SENT) send(batch + BATCHES_AHEAD);

    const sent = awaited.get(batch)?.sent;
    awaited.delete(batch);
    const candidateAt = (key: number): Candidate | undefined => {
      const found = sent?.get(key);
      return found && received(found, candidates);
    };
    yield { keys: keysOf(batch), candidateAt };
  }
}
