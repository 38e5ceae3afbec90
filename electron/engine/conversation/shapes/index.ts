// Lists the conversation shapes, and reads a row of any shape into the one form.
import { type Conversation, type Turn, textOf } from '#shared/conversation.ts';
import { isPlainObject } from '#shared/json/exact.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { readGiven } from '../given.ts';
import { readLabel, withRowMask } from '../labels.ts';
import { withRowMedia } from '../row-media.ts';
import { turnsFrom } from '../turns.ts';
import { isFilled, keysBesides } from '../values.ts';
import { bareList } from './bare-list.ts';
import { chosenRejected } from './chosen-rejected.ts';
import { questionAnswer } from './question-answer.ts';
import { rankedOutputs } from './ranked-outputs.ts';
import { rejectedResponse } from './rejected-response.ts';
import { responses } from './responses.ts';
import type { ReadRow, Shape } from './shape.ts';
import { turnList } from './turn-list.ts';

/** The first shape that recognises a row reads it. */
export const SHAPES: Shape[] = [
  chosenRejected,
  rejectedResponse,
  turnList,
  responses,
  rankedOutputs,
  questionAnswer,
  bareList,
];

const SYSTEM_KEYS = [
  'system',
  'system_prompt',
  'systemInstruction',
  'system_instruction',
  'instructions',
];

/** A row of any shape may keep its system prompt under a key of its own. */
function ownSystemTurns(row: JsonObject, turns: Turn[]): { system: Turn[]; keys: string[] } {
  for (const key of SYSTEM_KEYS) {
    const held = row[key];
    if (!isFilled(held) || (key === 'instructions' && !responses.recognises(row))) continue;
    const system =
      isPlainObject(held) && held.parts
        ? turnsFrom('system', held.parts, `/${key}/parts`)
        : turnsFrom('system', held, `/${key}`);
    const text = system.map(textOf).join();
    if (text.trim() === '' && typeof held === 'string') continue;
    const isThere = turns.some((turn) => turn.role === 'system' && textOf(turn) === text);
    return { system: isThere ? [] : system, keys: [key] };
  }
  return { system: [], keys: [] };
}

export type ReadConversation = Pick<ReadRow, 'pointer' | 'rejectedPointer'> & {
  conversation: Conversation;
};

function readWhole(row: JsonObject): ReadConversation {
  const read = (SHAPES.find((shape) => shape.recognises(row)) ?? turnList).read(row);
  const { system, keys: systemKeys } = ownSystemTurns(row, read.turns);
  const media = withRowMedia(row, [...system, ...read.turns]);
  const turns = withRowMask(row, media.turns);
  const beside = readGiven(row, read.keys);
  // In a pair, a label more likely says which side is which than whether the row is any good.
  const label = readLabel(row, turns);
  const keys = [...read.keys, ...systemKeys, ...media.keys, ...beside.keys];
  const counts = label && (!read.pair || label.meaning === 'bad');
  const conversation: Conversation = {
    given: [...(read.given ?? []), ...beside.given],
    turns,
    pair: read.pair && { ...read.pair, chosenAt: read.pair.chosenAt + system.length },
    label: counts ? label : undefined,
    otherKeys: keysBesides(row, counts ? [...keys, label.key] : keys),
  };
  return { conversation, pointer: read.pointer, rejectedPointer: read.rejectedPointer };
}

/** Rules, columns, search and identity each ask for the same row, one after another. */
let latest: { row: JsonObject; read: ReadConversation } | undefined;

export function readConversation(row: JsonObject): ReadConversation {
  if (latest?.row !== row) latest = { row, read: readWhole(row) };
  return latest.read;
}

export const conversationOf = (row: JsonObject): Conversation => readConversation(row).conversation;
