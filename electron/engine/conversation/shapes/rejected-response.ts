// The row is a whole conversation, with a worse answer beside it, as ms-swift has it.
import type { JsonObject } from '#shared/json/value.ts';
import { sidesOf } from '../sides.ts';
import { turnsAt } from '../turns.ts';
import { filledKeyAmong } from '../values.ts';
import { asPair, countShared } from './pairs.ts';
import { questionAnswer } from './question-answer.ts';
import type { Shape } from './shape.ts';
import { turnList } from './turn-list.ts';

const KEYS = ['rejected_response', 'rejected_messages'];

const shapeOf = (row: JsonObject): Shape | undefined =>
  [turnList, questionAnswer].find((shape) => shape.recognises(row));

export const rejectedResponse: Shape = {
  tellingKeys: [],
  isPair: true,
  recognises: (row) => filledKeyAmong(row, KEYS) !== undefined && shapeOf(row) !== undefined,
  read(row) {
    const key = filledKeyAmong(row, KEYS) ?? '';
    const read = (shapeOf(row) ?? turnList).read(row);
    const { turns } = read;
    const worse = turnsAt(row, key, 'assistant');
    const shared = countShared(turns, worse);
    const chosenAt = shared || sidesOf({ turns }).prompt.length;
    const chosen = turns.slice(chosenAt);
    return {
      ...asPair(turns.slice(0, chosenAt), chosen, worse.slice(shared)),
      keys: [...read.keys, key],
      pointer: (shared === 0 && chosen[0]?.pointer) || read.pointer,
      rejectedPointer: (shared === 0 && worse[0]?.pointer) || `/${key}`,
    };
  },
};
