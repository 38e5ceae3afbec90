// The row is the result of a batch, with its request under `request`, as `batches/` joins them.
import type { KeyValue, Turn } from '#shared/conversation.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { answerOfResult, batchRequestIn, batchResultIn, promptOfRequest } from '../batch-rows.ts';
import { keysBesides } from '../values.ts';
import type { ReadRow, Shape } from './shape.ts';

const READ_KEYS = ['id', 'custom_id', 'request', 'response', 'result', 'error'];

/** Where a request to Anthropic ends with the assistant's words, the answer goes on from them. */
function continuing(prompt: Turn[], [answer, ...rest]: Turn[]): Turn[] {
  const begun = prompt.at(-1);
  if (!answer) return prompt;
  if (begun?.role !== 'assistant') return [...prompt, answer, ...rest];
  const last = begun.parts.at(-1);
  const [first, ...others] = answer.parts;
  const parts =
    last?.type === 'text' && first?.type === 'text'
      ? [...begun.parts.slice(0, -1), { ...first, text: last.text + first.text }, ...others]
      : [...begun.parts, ...answer.parts];
  return [...prompt.slice(0, -1), { ...answer, parts }, ...rest];
}

/** It also reads a result that failed, or that has no request yet. */
export function readBatchResult(row: JsonObject): ReadRow {
  const request = batchRequestIn(row.request);
  const result = batchResultIn(row);
  const answer = result ? answerOfResult(result) : [];
  const pointer = result?.pointer ?? '';
  if (!request) return { turns: answer, keys: READ_KEYS, pointer };
  const { given, turns, keys } = promptOfRequest(request, '/request');
  const settings = keysBesides(request.body, [...keys, 'model'], `/request${request.pointer}`);
  return {
    given,
    turns: request.api === 'messages' ? continuing(turns, answer) : [...turns, ...answer],
    // Under one name, a setting such as `thinking` is not taken for a key that bears on training.
    otherKeys:
      settings.length > 0
        ? [{ key: 'request', pointer: '/request', json: settingsJson(settings) }]
        : [],
    keys: READ_KEYS,
    pointer,
  };
}

function settingsJson(settings: KeyValue[]): string {
  return `{${settings.map(({ key, json }) => `${JSON.stringify(key)}:${json}`).join(',')}}`;
}

export const batchAnswer: Shape = {
  tellingKeys: [],
  recognises(row) {
    const result = batchRequestIn(row.request) && batchResultIn(row);
    return result !== undefined && result.failure === undefined;
  },
  read: readBatchResult,
};
