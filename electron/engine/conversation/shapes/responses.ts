// The row is a request of OpenAI's Responses, with its `output` items or with its answers in `input`.
import { asList, type Json } from '#shared/json/value.ts';
import { isItem, isTurn, readTurns, turnsAt } from '../turns.ts';
import type { Shape } from './shape.ts';

const isListed = (item: Json): boolean => isTurn(item) || isItem(item);

export const responses: Shape = {
  tellingKeys: [],
  recognises: ({ input, output, instruction, prompt }) =>
    !instruction &&
    !prompt &&
    (asList(input).some(isTurn) || (input !== undefined && asList(output).some(isListed))),
  read(row) {
    const listedOutput = asList(row.output).some(isListed) || !row.output;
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
