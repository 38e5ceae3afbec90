// Reads an answer that may still be inside the response of the service that gave it.
import type { Turn } from '#shared/conversation.ts';
import { isPlainObject } from '#shared/json/exact.ts';
import { asList, type Json } from '#shared/json/value.ts';
import { isItem, isTurn, readTurn, readTurns } from './turns.ts';

/** OpenAI lists its answers as `choices`, and Gemini as `candidates`. */
const LISTS = { choices: 'message', candidates: 'content' };
export const REPLY_LISTS = Object.keys(LISTS);

/** Gives nothing for a value that is no such response. Several answers in one make a faulty turn. */
export function replyIn(response: Json | undefined, pointer: string): Turn[] | undefined {
  if (!isPlainObject(response)) return undefined;
  if (asList(response.output).some((item) => isTurn(item) || isItem(item)))
    return readTurns(response.output, `${pointer}/output`);
  for (const [list, key] of Object.entries(LISTS)) {
    const replies = asList(response[list]).map((each) =>
      isPlainObject(each) ? each[key] : undefined,
    );
    if (replies.length === 0 || !replies.every(isTurn)) continue;
    const turns = replies.flatMap((reply, index) =>
      readTurn(reply, `${pointer}/${list}/${index}/${key}`),
    );
    return turns.map((turn, index) => (index > 0 ? { ...turn, isMalformed: true } : turn));
  }
  return undefined;
}
