// The row is a request of OpenAI's Responses, with its `output` items or with its answers in `input`.
import { isPlainObject } from '#shared/json/exact.ts';
import { asList, type Json } from '#shared/json/value.ts';
import { isTurn, readTurns, turnsAt } from '../turns.ts';
import type { Shape } from './shape.ts';

const isItem = (item: Json): boolean =>
  isTurn(item) ||
  (isPlainObject(item) && (item.type === 'function_call' || item.type === 'reasoning'));

export const responses: Shape = {
  tellingKeys: [],
  recognises: ({ input, output, instruction, prompt }) =>
    instruction === undefined &&
    prompt === undefined &&
    (asList(input).some(isTurn) || (input !== undefined && asList(output).some(isItem))),
  read(row) {
    const listedOutput = asList(row.output).some(isItem) || !row.output;
    const answer = listedOutput
      ? readTurns(row.output, '/output')
      : turnsAt(row, 'output', 'assistant');
    return {
      turns: [...turnsAt(row, 'input', 'user'), ...answer],
      keys: ['input', 'output'],
      pointer: row.output ? '/output' : '/input',
    };
  },
};
