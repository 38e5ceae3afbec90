// Reads what stands at the places that a kind file names, and beside them.
import { type Conversation, type Turn, textOf } from '#shared/conversation.ts';
import {
  answerPointersOf,
  type KindDefinition,
  promptPointersOf,
} from '#shared/families/custom/kind-file.ts';
import { COMPACT, relayout } from '#shared/json/layout.ts';
import { withNonFiniteAsNull } from '#shared/json/non-finite.ts';
import { childPointer, isWithin, keysOf, parentPointer, valueAt } from '#shared/json/pointer.ts';
import { nodeAt, treeOf } from '#shared/json/tree.ts';
import { asList, childrenOf, type Json, type JsonObject } from '#shared/json/value.ts';
import { readGiven } from '../../../conversation/given.ts';
import { readLabel, withRowMask } from '../../../conversation/labels.ts';
import { replyIn } from '../../../conversation/replies.ts';
import { withRowMedia } from '../../../conversation/row-media.ts';
import { isSameTurn } from '../../../conversation/shapes/pairs.ts';
import { readSystemPrompt } from '../../../conversation/system-prompt.ts';
import {
  asKnownParts,
  isItem,
  isTurn,
  readTurn,
  readTurns,
  turnsFrom,
} from '../../../conversation/turns.ts';
import { keysBesides } from '../../../conversation/values.ts';

export const at = (value: JsonObject, pointer: string | undefined): Json | undefined =>
  pointer === undefined ? undefined : valueAt(value, pointer);

/** Anything but text is given as JSON, cut from the record's `text` where that is at hand, so that no digit is rounded. */
export function textAt(value: JsonObject, pointer: string | undefined, text?: string): string {
  const found = at(value, pointer) ?? '';
  if (typeof found === 'string') return found;
  const root = text ? treeOf(text) : undefined;
  const node = root && nodeAt(root, pointer ?? '');
  return node && text
    ? relayout(withNonFiniteAsNull(text.slice(node.offset, node.offset + node.length)), COMPACT)
    : JSON.stringify(found);
}

/** Gives the output where that is turns, a list of parts or a service's response, and not just data. */
export function spokenAnswerIn(said: Json | undefined, pointer: string): Turn[] | undefined {
  const areTurns = asList(said).every((item) => isTurn(item) || isItem(item));
  const listed = isTurn(said) ? readTurn(said, pointer) : readTurns(areTurns ? said : [], pointer);
  const turns = replyIn(said, pointer) ?? listed;
  if (turns[0]?.role === 'assistant') return turns;
  return asKnownParts(said, pointer) && turnsFrom('assistant', said, pointer);
}

/** A log may keep the whole conversation, answer and all, beside the answer. */
export function withAnswer(prompt: Turn[], answer: Turn[], isSpoken: boolean): Turn[] {
  const last = prompt.at(-1);
  if (last?.role !== 'assistant' || textOf(last) !== answer.map(textOf).join())
    return [...prompt, ...answer];
  // Beside a bare text, the turn in the conversation may have reasoning and calls too.
  if (!isSpoken) return prompt;
  return [...(isSameTurn(last, answer[0]) ? prompt.slice(0, -1) : prompt), ...answer];
}

const askingPointersOf = (definition: KindDefinition): string[] =>
  definition.conversation ? [definition.conversation] : promptPointersOf(definition);

/** Gives the top-level keys under which the turns stand. */
export function keysOfTurns(definition: KindDefinition): string[] {
  const pointers = [...askingPointersOf(definition), ...answerPointersOf(definition)];
  return pointers.map((pointer) => keysOf(pointer)[0] ?? '');
}

/** Gives the keys of the object at `pointer`, less a `context` and what the kind file has a use for. */
function freeKeysAt(definition: KindDefinition, value: JsonObject, pointer: string): JsonObject {
  const { parsed_output: parsed = [], hidden = [] } = definition;
  const named = [askingPointersOf(definition), answerPointersOf(definition), parsed, hidden].flat();
  const isFree = ([key]: [string, Json]): boolean =>
    key !== 'context' && !named.some((each) => isWithin(each, childPointer(pointer, key)));
  return Object.fromEntries(childrenOf(valueAt(value, pointer)).filter(isFree));
}

/** What stands beside the turns counts as it does in a row of chat data. */
export function withKeysBeside(
  definition: KindDefinition,
  value: JsonObject,
  ownTurns: Turn[],
): Conversation {
  let turns = ownTurns;
  const given: Conversation['given'] = [];
  const read = keysOfTurns(definition);
  for (const pointer of new Set(['', ...askingPointersOf(definition).map(parentPointer)])) {
    const holder = freeKeysAt(definition, value, pointer);
    const { system, keys } = readSystemPrompt(holder, turns, pointer);
    const media = withRowMedia(holder, [...system, ...turns]);
    const beside = readGiven(holder, [], pointer);
    turns = withRowMask(holder, media.turns);
    given.push(...beside.given);
    if (pointer === '') read.push(...keys, ...media.keys, ...beside.keys);
  }
  // Any other value may well be a class, which the kind file shows as a column.
  const said = readLabel(freeKeysAt(definition, value, ''), turns);
  const label = said?.meaning === 'bad' ? said : undefined;
  return { given, turns, label, otherKeys: keysBesides(value, [...read, label?.key ?? '']) };
}
