// What the two formats of OpenAI's fine-tuning service have in common.
import {
  type CallPart,
  type Conversation,
  callsAnswered,
  partsOf,
  type Turn,
} from '#shared/conversation.ts';
import { isPlainObject, parseAsWritten } from '#shared/json/exact.ts';
import { asList, type JsonObject } from '#shared/json/value.ts';
import type { Reason } from '#shared/training.ts';
import { countOf } from '#shared/wording.ts';
import { isWebAddress } from '../../conversation/pictures.ts';
import { allTurnsOf } from '../../conversation/sides.ts';
import { those } from './format.ts';
import { cannotHold, reasonAgainstMessages } from './limits.ts';
import { BOOKKEEPING, hasBookkeeping, messageOf, type Spelling } from './message.ts';

const FEWEST_ROWS = 10;

/** The limit is on the training file, which is the split `train` or else the largest. */
export function tooFewRows(rowsBySplit: Record<string, number>): string[] {
  const rows = rowsBySplit.train ?? Math.max(0, ...Object.values(rowsBySplit));
  if (rows === 0 || rows >= FEWEST_ROWS) return [];
  return [
    `OpenAI refuses a training file with fewer than ${FEWEST_ROWS} rows, and this one has ${countOf(rows, 'row')}.`,
  ];
}

/** The service ties a result to its call by an id, so calls that have none are numbered. */
export function openaiMessagesOf(turns: Turn[]): JsonObject[] {
  const numbers = new Map(partsOf(turns, 'call').map((call, index) => [call, index + 1]));
  const idOf = (call: CallPart): string => call.id ?? `call_${numbers.get(call)}`;
  const spelling: Spelling = {
    call: (call) => ({
      id: idOf(call),
      type: 'function',
      function: { name: call.name, arguments: call.arguments },
    }),
    picture: ({ source: url, detail }) => ({
      type: 'image_url',
      image_url: { url, ...(detail && { detail }) },
    }),
  };
  const answered = callsAnswered(turns);
  return turns.map((turn) => {
    const call = answered.get(turn);
    const message = messageOf(call ? { ...turn, callId: idOf(call) } : turn, spelling);
    if (message.tool_calls && message.content === '') delete message.content;
    return message;
  });
}

export function settingsOf({ given }: Conversation): JsonObject {
  return Object.fromEntries(given.map(({ key, json }) => [key, parseAsWritten(json)]));
}

function takesAllGiven(conversation: Conversation): boolean {
  const { tools = [], parallel_tool_calls: _, ...others } = settingsOf(conversation);
  const areFunctions = asList(tools).every((tool) => isPlainObject(tool) && tool.function);
  return areFunctions && Object.keys(others).length === 0;
}

/** Only the calls of the very last turn may wait for their results. */
function hasUnmatchedCalls(turns: Turn[]): boolean {
  const { size } = callsAnswered(turns);
  const results = turns.filter(({ role }) => role === 'tool');
  return size < results.length || size < partsOf(turns.slice(0, -1), 'call').length;
}

/** `turns` are those that go into the row, up to its last answer. */
export function reasonAgainstOpenai(conversation: Conversation, turns: Turn[]): Reason | undefined {
  const reason = reasonAgainstMessages(conversation);
  if (reason) return reason;
  const all = allTurnsOf(conversation);
  const results = all.filter(({ role }) => role === 'tool');
  if (partsOf(all, 'reasoning').length > 0) return cannotHold('reasoning');
  if (partsOf(results, 'media').length > 0) return cannotHold('picture-place');
  if (all.some(({ otherKeys }) => otherKeys.some(({ isBookkeeping }) => !isBookkeeping)))
    return cannotHold('other-key');
  if (!takesAllGiven(conversation)) return cannotHold('more-given');
  return hasUnmatchedCalls(turns) ? cannotHold('unmatched-call') : undefined;
}

export function openaiCaveats(turns: Turn[]): string[] {
  return those([
    [
      turns.some(({ parts }) => parts.length === 0),
      "a tool's result or a system turn is empty, which OpenAI may refuse",
    ],
    [
      turns.some(({ name = 'none' }) => !/^[\w-]{1,64}$/.test(name)),
      'a name has more than letters, digits, "_" and "-", which OpenAI may refuse',
    ],
    [
      partsOf(turns, 'media').some(({ source }) => isWebAddress(source)),
      'a picture is a web address, which no reviewer has seen in Winnow',
    ],
    [hasBookkeeping(turns), BOOKKEEPING],
  ]);
}
