// Reads the prompt and the answer of a record from the places that its kind file names.

import { type Conversation, type Turn, textOf } from '#shared/conversation.ts';
import type { KindDefinition } from '#shared/families/custom/kind-file.ts';
import { canonicalJson } from '#shared/json/exact.ts';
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
import type { Exchange } from '../../../review/format.ts';
import type { Surroundings } from '../../../validation/rule.ts';
import { conversationExchange, trainingKeysOf } from '../exchange.ts';
import { turnsWereShownWhole } from '../shown-when-released.ts';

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

const answerPointerOf = (definition: KindDefinition): string | undefined =>
  definition.raw_output ?? definition.parsed_output;

const listsTurns = ({ prompt }: KindDefinition, value: JsonObject): boolean =>
  asList(at(value, prompt)).some(isTurn);

export function promptOf(definition: KindDefinition, value: JsonObject, text?: string): Turn[] {
  const { prompt } = definition;
  if (prompt === undefined) return [];
  return listsTurns(definition, value)
    ? readTurns(at(value, prompt), prompt)
    : turnsFrom('user', textAt(value, prompt, text), prompt);
}

/** Gives the output where that is turns, a list of parts or a service's response, and not just data. */
function spokenAnswer(definition: KindDefinition, value: JsonObject): Turn[] | undefined {
  const pointer = answerPointerOf(definition) ?? '';
  const said = at(value, answerPointerOf(definition));
  const areTurns = asList(said).every((item) => isTurn(item) || isItem(item));
  const listed = isTurn(said) ? readTurn(said, pointer) : readTurns(areTurns ? said : [], pointer);
  const turns = replyIn(said, pointer) ?? listed;
  if (turns[0]?.role === 'assistant') return turns;
  return asKnownParts(said, pointer) && turnsFrom('assistant', said, pointer);
}

export function hasTurns(definition: KindDefinition, value: JsonObject): boolean {
  if (definition.prompt === undefined || answerPointerOf(definition) === undefined) return false;
  return listsTurns(definition, value) || spokenAnswer(definition, value) !== undefined;
}

/** A log may keep the whole conversation, answer and all, beside the answer. */
function turnsOf(definition: KindDefinition, value: JsonObject, text?: string): Turn[] {
  const pointer = answerPointerOf(definition);
  const spoken = spokenAnswer(definition, value);
  const answer = spoken ?? turnsFrom('assistant', textAt(value, pointer, text), pointer ?? '');
  const prompt = promptOf(definition, value, text);
  const last = prompt.at(-1);
  if (last?.role !== 'assistant' || textOf(last) !== answer.map(textOf).join())
    return [...prompt, ...answer];
  // Beside a bare text, the turn in the conversation may have reasoning and calls too.
  if (!spoken) return prompt;
  return [...(isSameTurn(last, spoken[0]) ? prompt.slice(0, -1) : prompt), ...answer];
}

/** Gives the keys of the object at `pointer`, less a `context` and what the kind file has a use for. */
function freeKeysAt(definition: KindDefinition, value: JsonObject, pointer: string): JsonObject {
  const { prompt, raw_output: raw, parsed_output: parsed, hidden = [] } = definition;
  const named = [prompt, raw, parsed, ...hidden].flatMap((each) => each ?? []);
  const isFree = ([key]: [string, Json]): boolean =>
    key !== 'context' && !named.some((each) => isWithin(each, childPointer(pointer, key)));
  return Object.fromEntries(childrenOf(valueAt(value, pointer)).filter(isFree));
}

/** What stands beside a list of turns counts as it does in a row of chat data. */
export function ownConversation(
  definition: KindDefinition,
  value: JsonObject,
  text?: string,
): Conversation {
  const { prompt = '' } = definition;
  const topKeys = [prompt, answerPointerOf(definition) ?? ''].map((each) => keysOf(each)[0] ?? '');
  let turns = turnsOf(definition, value, text);
  if (!hasTurns(definition, value))
    return { given: [], turns, otherKeys: keysBesides(value, topKeys) };

  const given: Conversation['given'] = [];
  const read = [...topKeys];
  for (const pointer of new Set(['', parentPointer(prompt)])) {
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

/** The released versions showed only the texts at the places that the kind file names. */
export function wasPartlyHidden(definition: KindDefinition, value: JsonObject): boolean {
  if (!hasTurns(definition, value)) return false;
  const { turns, given, label } = ownConversation(definition, value);
  const places = [definition.prompt, answerPointerOf(definition)].flatMap((each) => each ?? []);
  const wasNamed = ({ pointer }: Turn): boolean => places.some((each) => isWithin(pointer, each));
  return (
    given.length > 0 || !!label || !turns.every(wasNamed) || !turnsWereShownWhole(turns, value)
  );
}

export function ownExchange(
  definition: KindDefinition,
  value: JsonObject,
  surroundings: Surroundings,
): Exchange {
  const { prompt: promptAt, raw_output: raw, parsed_output: parsed } = definition;
  // A structured prompt or answer must read the same whatever the order of its keys.
  const conversation = ownConversation(definition, JSON.parse(canonicalJson(value)));
  const { prompt, answer, judged: ofTurns } = conversationExchange(conversation, surroundings);
  const places = [promptAt, raw, parsed].map((pointer) => [
    pointer ?? null,
    at(value, pointer) ?? null,
  ]);
  // Without a prompt, only whole records are exported.
  const judged = [places, promptAt === undefined ? value : trainingKeysOf(value)];
  return { prompt, answer, judged: hasTurns(definition, value) ? [...judged, ofTurns] : judged };
}
