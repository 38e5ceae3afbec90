// The row's answer is a list of texts with the best first, as in older LLaMA-Factory files.
import { asList, type JsonObject } from '#shared/json/value.ts';
import { turnsFrom } from '../turns.ts';
import { asPair } from './pairs.ts';
import { questionAndAnswerKeys, questionAt } from './question-answer.ts';
import type { Shape } from './shape.ts';

function isRanked(row: JsonObject): boolean {
  const [, key = ''] = questionAndAnswerKeys(row) ?? [];
  const answers = asList(row[key]);
  // Under `answer`, such a list holds the ways to put one answer.
  return (
    key !== 'answer' && answers.length > 1 && answers.every((answer) => typeof answer === 'string')
  );
}

export const rankedOutputs: Shape = {
  tellingKeys: [],
  isPair: true,
  recognises: isRanked,
  read(row) {
    const [questionKey = '', key = ''] = questionAndAnswerKeys(row) ?? [];
    const question = questionAt(row, questionKey);
    // A third answer is shown with the second, and the rule for pairs reports it.
    const [best = [], ...others] = asList(row[key]).map((answer, index) =>
      turnsFrom('assistant', answer, `/${key}/${index}`),
    );
    return {
      ...asPair(question.turns, best, others.flat()),
      keys: [...question.keys, key],
      pointer: `/${key}/0`,
      rejectedPointer: `/${key}/1`,
    };
  },
};
