// The row has a list of turns, as OpenAI, Anthropic, Gemini and ShareGPT have it, perhaps as JSON text.
import { asList, type JsonObject } from '#shared/json/value.ts';
import { readTurns, turnListIn, turnsAt } from '../turns.ts';
import { filledKeyAmong } from '../values.ts';
import type { ReadRow, Shape } from './shape.ts';

const USUAL_KEYS = ['messages', 'conversations'];
const OTHER_KEYS = ['conversation', 'contents', 'traj', 'trajectory', 'dialog', 'dialogue', 'chat'];
const ANSWER_KEYS = ['response', 'completion', 'output', 'answer'];

export function turnListKey(row: JsonObject): string | undefined {
  return (
    USUAL_KEYS.find((key) => turnListIn(row[key])) ??
    OTHER_KEYS.find((key) => asList(turnListIn(row[key])).length > 0)
  );
}

export function listedTurns(row: JsonObject): ReadRow {
  const key = turnListKey(row) ?? '';
  return { turns: readTurns(turnListIn(row[key]), `/${key}`), keys: [key], pointer: `/${key}` };
}

export const turnList: Shape = {
  tellingKeys: USUAL_KEYS,
  recognises: (row) => turnListKey(row) !== undefined,
  read(row) {
    const listed = listedTurns(row);
    const { turns, keys, pointer } = listed;
    // Winnow's own export may repeat its messages as a prompt and a completion, for TRL.
    if (Array.isArray(row.prompt) && Array.isArray(row.completion))
      return { ...listed, keys: [...keys, 'prompt', 'completion'] };
    const key = turns.at(-1)?.role === 'assistant' ? undefined : filledKeyAmong(row, ANSWER_KEYS);
    const answer = key ? turnsAt(row, key, 'assistant') : [];
    // In the record of a whole run, such a key holds the expected answer, or repeats one.
    const isRun = turns.some(({ role }) => role === 'assistant') && key !== 'response';
    if (!key || isRun) return listed;
    return { turns: [...turns, ...answer], keys: [...keys, key], pointer };
  },
};
