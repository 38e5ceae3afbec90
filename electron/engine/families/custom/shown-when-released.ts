// Tells whether the released versions showed a conversation whole. They showed only the text of each
// turn, so an acceptance from then holds only where there was nothing else to see.
import type { Conversation, Part, Turn } from '#shared/conversation.ts';
import { valueAt } from '#shared/json/pointer.ts';
import { asText, type JsonObject } from '#shared/json/value.ts';
import { allTurnsOf } from '../../conversation/sides.ts';
import { isFilled } from '../../conversation/values.ts';

/** They read these keys of a row, besides its system prompt. */
function keysRead(row: JsonObject): string[] {
  const listed = ['messages', 'conversations'].find((key) => Array.isArray(row[key]));
  const asked = listed ? [listed] : ['history', 'prompt', 'instruction', 'question', 'input'];
  const answered = listed ? [] : ['completion', 'response', 'output'];
  const isPair = Object.hasOwn(row, 'chosen') && Object.hasOwn(row, 'rejected');
  return [...asked, ...(isPair ? ['chosen', 'rejected'] : answered), 'system', 'system_prompt'];
}

function isShownPart(part: Part, turn: Turn, row: JsonObject): boolean {
  const isText = part.type === 'result' || (part.type === 'text' && !part.isRefusal);
  // Of a list of parts they showed the texts, and what stood under `text`.
  const isRead = /^(\/\d+(\/text)?)?$/.test(part.pointer.slice(turn.pointer.length));
  return (
    isText &&
    isRead &&
    !turn.pointer.endsWith('/parts') &&
    asText(valueAt(row, part.pointer)) !== ''
  );
}

export function turnsWereShownWhole(turns: Turn[], row: JsonObject): boolean {
  return turns.every(
    (turn) =>
      !turn.name &&
      turn.mask === 'none' &&
      turn.otherKeys.every(({ isBookkeeping }) => isBookkeeping) &&
      turn.parts.every((part) => isShownPart(part, turn, row)),
  );
}

export function wasShownWhole(conversation: Conversation, row: JsonObject): boolean {
  const { given, pair, label } = conversation;
  const turns = allTurnsOf(conversation);
  const keys = keysRead(row);
  const isText = (key: string): boolean => !isFilled(row[key]) || typeof row[key] === 'string';
  return (
    given.length === 0 &&
    (label?.meaning ?? 'good') === 'good' &&
    (!pair || keys.includes('chosen')) &&
    (!keys.includes('input') || ['input', 'context'].every(isText)) &&
    turns.every(({ pointer }) => keys.includes(pointer.split('/')[1] ?? '')) &&
    turnsWereShownWhole(turns, row)
  );
}
