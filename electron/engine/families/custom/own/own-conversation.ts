// Reads the prompt and the answer of a record from the places that its kind file names.
import { type Conversation, type Turn, textOf } from '#shared/conversation.ts';
import type { KindDefinition } from '#shared/families/custom/kind-file.ts';
import { canonicalJson } from '#shared/json/exact.ts';
import { COMPACT, relayout } from '#shared/json/layout.ts';
import { keysOf, valueAt } from '#shared/json/pointer.ts';
import { nodeAt, treeOf } from '#shared/json/tree.ts';
import { asList, type Json, type JsonObject } from '#shared/json/value.ts';
import { readGiven } from '../../../conversation/given.ts';
import { mediaNamer, picturePathsIn } from '../../../conversation/pictures.ts';
import { withRowMedia } from '../../../conversation/row-media.ts';
import { isSameTurn } from '../../../conversation/shapes/pairs.ts';
import { isTurn, readTurn, readTurns, turnsFrom } from '../../../conversation/turns.ts';
import { keysBesides } from '../../../conversation/values.ts';
import type { Exchange } from '../../../review/format.ts';
import type { Surroundings } from '../../../validation/rule.ts';
import { conversationExchange, trainingKeysOf } from '../exchange.ts';

export const at = (value: JsonObject, pointer: string | undefined): Json | undefined =>
  pointer === undefined ? undefined : valueAt(value, pointer);

/** Anything but text is given as JSON, cut from the record's `text` where that is at hand, so that no digit is rounded. */
export function textAt(value: JsonObject, pointer: string | undefined, text?: string): string {
  const found = at(value, pointer) ?? '';
  if (typeof found === 'string') return found;
  const root = text ? treeOf(text) : undefined;
  const node = root && nodeAt(root, pointer ?? '');
  return node && text
    ? relayout(text.slice(node.offset, node.offset + node.length), COMPACT)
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

/** Gives the output where that is one assistant turn, alone or in a list. */
function spokenAnswer(definition: KindDefinition, value: JsonObject): Turn | undefined {
  const pointer = answerPointerOf(definition) ?? '';
  const said = at(value, answerPointerOf(definition));
  const listed = asList(said).every(isTurn) ? readTurns(said, pointer) : [];
  const [reply, another] = isTurn(said) ? readTurn(said, pointer) : listed;
  return reply?.role === 'assistant' && !another ? reply : undefined;
}

export function hasTurns(definition: KindDefinition, value: JsonObject): boolean {
  if (definition.prompt === undefined || answerPointerOf(definition) === undefined) return false;
  return listsTurns(definition, value) || spokenAnswer(definition, value) !== undefined;
}

/** A log may keep the whole conversation, answer and all, beside the answer. */
function turnsOf(definition: KindDefinition, value: JsonObject, text?: string): Turn[] {
  const pointer = answerPointerOf(definition);
  const spoken = spokenAnswer(definition, value);
  const answer = spoken
    ? [spoken]
    : turnsFrom('assistant', textAt(value, pointer, text), pointer ?? '');
  const prompt = promptOf(definition, value, text);
  const last = prompt.at(-1);
  if (last?.role !== 'assistant' || textOf(last) !== answer.map(textOf).join())
    return [...prompt, ...answer];
  // Beside a bare text, the turn in the conversation may have reasoning and calls too.
  if (!spoken) return prompt;
  return [...(isSameTurn(last, spoken) ? prompt.slice(0, -1) : prompt), ...answer];
}

/** Beside a list of turns, a record's `tools` and pictures count too, unless they are hidden. */
export function ownConversation(
  definition: KindDefinition,
  value: JsonObject,
  text?: string,
): Conversation {
  const { prompt, hidden = [] } = definition;
  const topKeyOf = (pointer = ''): string => keysOf(pointer)[0] ?? '';
  const named = [prompt, answerPointerOf(definition)].map(topKeyOf);
  const isFree = ([key]: [string, Json]): boolean =>
    /^(tools|functions|images?)$/.test(key) && ![...named, ...hidden.map(topKeyOf)].includes(key);
  const beside = Object.fromEntries(
    listsTurns(definition, value) ? Object.entries(value).filter(isFree) : [],
  );
  const { turns } = withRowMedia(beside, turnsOf(definition, value, text));
  const otherKeys = keysBesides(value, [...named, ...Object.keys(beside)]);
  return { given: readGiven(beside).given, turns, otherKeys };
}

export function ownExchange(
  definition: KindDefinition,
  value: JsonObject,
  surroundings: Surroundings,
): Exchange {
  const { prompt: promptAt, raw_output: raw, parsed_output: parsed } = definition;
  // A structured prompt or answer must read the same whatever the order of its keys.
  const conversation = ownConversation(definition, JSON.parse(canonicalJson(value)));
  const { prompt, answer } = conversationExchange(conversation, surroundings);
  const places = [promptAt, raw, parsed].map((pointer) => [
    pointer ?? null,
    at(value, pointer) ?? null,
  ]);
  // Without a prompt, only whole records are exported.
  const judged = [places, promptAt === undefined ? value : trainingKeysOf(value)];
  const pictures = picturePathsIn(conversation).map(mediaNamer(surroundings));
  return { prompt, answer, judged: [...judged, ...pictures] };
}
