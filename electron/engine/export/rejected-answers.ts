// The outputs of an organ that somebody rejected, anywhere in the workspace and whatever the query.
// An organ's prompt is put together from several records, so no stored hash can find these.

import { memoised } from '#shared/memoised.ts';
import type { Job } from '../job.ts';
import { Examples } from '../records/eligibility.ts';
import { kindOf } from '../records/kinds.ts';
import { latestValue } from '../records/stored-links.ts';
import { digestOf } from '../review/binding.ts';
import { visibleText } from '../review/visible-text.ts';
import type { QueryFields } from '../store/conditions.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { Store } from '../store/store.ts';
import type { TrainingExample } from '../training-format.ts';
import type { Plan } from './recipe.ts';

const looseDigest = (text: string): string => digestOf(visibleText(text));

/** It stands for a prompt that cannot be put together, and so may be any. */
const ANY_PROMPT = '';

export class RejectedAnswers {
  /** For each answer, it holds the id of the first record that gave it to each prompt. */
  readonly #byAnswer = new Map<string, Map<string, string>>();

  static async read(
    store: Store,
    fields: QueryFields,
    { kind, organ }: Plan,
    job: Job,
  ): Promise<RejectedAnswers> {
    const rejected = new RejectedAnswers();
    if (organ === kindOf(store, { kind }).training) return rejected;
    const examples = new Examples(store);
    const query = organ.status
      ? ''
      : 'status:rejected OR status:useful_needs_revision OR status:superseded OR is:disputed';
    for (const key of store.lists.keys(selectionCondition({ kind, query }, fields))) {
      const record = store.records.get(key);
      const value = latestValue(store, record);
      if (job.isDue) await job.yieldAndReport();
      if (organ.status && organ.status(value) !== 'rejected') continue;
      const judged = examples.judge(record, organ, 'bad', 'rejected');
      const prompt = 'excluded' in judged ? ANY_PROMPT : looseDigest(judged.prompt);
      const answer = looseDigest(organ.answer(value));
      const byPrompt = memoised(rejected.#byAnswer, answer, () => new Map<string, string>());
      if (!byPrompt.has(prompt) && !byPrompt.has(ANY_PROMPT)) byPrompt.set(prompt, record.id);
    }
    return rejected;
  }

  /** Gives the id of a rejected record that says the same, unless it is known to have another prompt. */
  twinOf({ prompt, completion }: TrainingExample): string | undefined {
    if (this.#byAnswer.size === 0) return undefined;
    const byPrompt = this.#byAnswer.get(looseDigest(completion));
    return byPrompt && (byPrompt.get(looseDigest(prompt)) ?? byPrompt.get(ANY_PROMPT));
  }
}
