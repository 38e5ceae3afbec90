// Writes a turn as a message. TRL and OpenAI differ only in how they spell calls and pictures.
import { type CallPart, type MediaPart, partsOf, type Turn } from '#shared/conversation.ts';
import { parseAsWritten } from '#shared/json/exact.ts';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { loadsExactly } from '../loadable.ts';

export interface Spelling {
  call(call: CallPart): JsonObject;
  picture(picture: MediaPart): JsonObject;
}

function contentOf({ parts }: Turn, spelling: Spelling): Json {
  const content = parts.flatMap((part): JsonObject[] => {
    if (part.type === 'media') return [spelling.picture(part)];
    return part.type === 'text' || part.type === 'result'
      ? [{ type: 'text', text: part.text }]
      : [];
  });
  const [only = { text: '' }, another] = content;
  return another || only.text === undefined ? content : only.text;
}

export function messageOf(turn: Turn, spelling: Spelling): JsonObject {
  const { role = 'user', speaker, name, callId, mask, otherKeys } = turn;
  const message: JsonObject = {
    role: speaker === 'developer' ? speaker : role,
    content: contentOf(turn, spelling),
  };
  const reasoning = partsOf([turn], 'reasoning').map(({ text }) => text);
  const calls = partsOf([turn], 'call').map(spelling.call);
  if (name) message.name = name;
  if (reasoning.length > 0) message.reasoning_content = reasoning.join('\n\n');
  if (calls.length > 0) message.tool_calls = calls;
  if (callId) message.tool_call_id = callId;
  if (mask === 'masked') message.weight = 0;
  if (otherKeys.length === 0) return message;
  const carried = otherKeys
    .filter(({ isBookkeeping }) => !isBookkeeping)
    .map(({ key, json }) => {
      const value = parseAsWritten(json);
      return [key, loadsExactly(value) ? value : json];
    });
  return { ...message, ...Object.fromEntries(carried) };
}

export const BOOKKEEPING =
  "a service's own marks on a turn, such as ids, signatures and cache settings, are left behind";

export const hasBookkeeping = (turns: Turn[]): boolean =>
  turns.some(({ otherKeys }) => otherKeys.some(({ isBookkeeping }) => isBookkeeping));
