// Reads the prompt and the answer of a record from the places that its kind file names.
import type { Conversation, Turn } from '#shared/conversation.ts';
import {
  answerPointersOf,
  type KindDefinition,
  promptPointersOf,
} from '#shared/families/custom/kind-file.ts';
import { canonicalJson } from '#shared/json/exact.ts';
import { isWithin } from '#shared/json/pointer.ts';
import { asList, type JsonObject } from '#shared/json/value.ts';
import { isTurn, readTurns, turnsFrom } from '../../../conversation/turns.ts';
import { keysBesides } from '../../../conversation/values.ts';
import type { Exchange } from '../../../review/format.ts';
import type { Surroundings } from '../../../validation/rule.ts';
import { conversationExchange, trainingKeysOf } from '../exchange.ts';
import { turnsWereShownWhole } from '../shown-when-released.ts';
import {
  isMapped,
  mappedConversation,
  mappedExchange,
  mappedPrompt,
} from './mapped-conversation.ts';
import { at, keysOfTurns, spokenAnswerIn, textAt, withAnswer, withKeysBeside } from './places.ts';

const listsTurns = (definition: KindDefinition, value: JsonObject): boolean =>
  asList(at(value, promptPointersOf(definition)[0])).some(isTurn);

export function promptOf(definition: KindDefinition, value: JsonObject, text?: string): Turn[] {
  if (isMapped(definition)) return mappedPrompt(definition, value);
  const [prompt] = promptPointersOf(definition);
  if (prompt === undefined) return [];
  return listsTurns(definition, value)
    ? readTurns(at(value, prompt), prompt)
    : turnsFrom('user', textAt(value, prompt, text), prompt);
}

function spokenAnswer(definition: KindDefinition, value: JsonObject): Turn[] | undefined {
  const [pointer] = answerPointersOf(definition);
  return spokenAnswerIn(at(value, pointer), pointer ?? '');
}

/** Tells whether the record is shown and checked as a conversation. */
export function hasTurns(definition: KindDefinition, value: JsonObject): boolean {
  const answers = answerPointersOf(definition);
  if (definition.conversation || answers.length > 1) return true;
  if (definition.prompt === undefined || answers.length === 0) return false;
  return (
    isMapped(definition) ||
    listsTurns(definition, value) ||
    spokenAnswer(definition, value) !== undefined
  );
}

export function ownConversation(
  definition: KindDefinition,
  value: JsonObject,
  text?: string,
): Conversation {
  if (isMapped(definition)) return mappedConversation(definition, value);
  const [pointer] = answerPointersOf(definition);
  const spoken = spokenAnswer(definition, value);
  const answer = spoken ?? turnsFrom('assistant', textAt(value, pointer, text), pointer ?? '');
  const turns = withAnswer(promptOf(definition, value, text), answer, spoken !== undefined);
  return hasTurns(definition, value)
    ? withKeysBeside(definition, value, turns)
    : { given: [], turns, otherKeys: keysBesides(value, keysOfTurns(definition)) };
}

/** The released versions showed only the texts at the places that the kind file names. */
export function wasPartlyHidden(definition: KindDefinition, value: JsonObject): boolean {
  if (!hasTurns(definition, value)) return false;
  const { turns, given, label } = ownConversation(definition, value);
  const places = [...promptPointersOf(definition), ...answerPointersOf(definition)];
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
  if (isMapped(definition)) return mappedExchange(definition, value, surroundings);
  const { raw_output: raw, parsed_output: parsed } = definition;
  const [promptAt] = promptPointersOf(definition);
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
