// The row has a better and a worse answer, each as a text, a turn or a whole conversation.

import { type KeyValue, type Turn, textOf } from '#shared/conversation.ts';
import { isPlainObject } from '#shared/json/exact.ts';
import { asText, type Json, type JsonObject } from '#shared/json/value.ts';
import { wordSegmenter } from '#shared/text.ts';
import { readGiven } from '../given.ts';
import { isTurn, isTurnList, readTurns, turnListIn, turnsAt, turnsFrom } from '../turns.ts';
import { filledKeyAmong, keysBesides } from '../values.ts';
import { asPair, countShared, isSameTurn } from './pairs.ts';
import { questionAt } from './question-answer.ts';
import type { ReadRow, Shape } from './shape.ts';
import { listedTurns, turnListKey } from './turn-list.ts';

const SIDES: [chosen: string, rejected: string][] = [
  ['chosen', 'rejected'],
  ['chosen_messages', 'rejected_messages'],
  ['chosen_response', 'rejected_response'],
  ['response_chosen', 'response_rejected'],
  ['preferred_output', 'non_preferred_output'],
];
const QUESTIONS = ['prompt', 'instruction', 'question', 'query', 'problem', 'input', 'context'];

const isSide = (value: Json | undefined): boolean =>
  typeof value === 'string' || isTurnList(value) || isTurn(value);
const sideKeys = (row: JsonObject): string[] | undefined =>
  SIDES.find((keys) => keys.every((key) => isSide(row[key])) && filledKeyAmong(row, keys));

/** A side may be a whole dialogue in one text, with "Human:" and "Assistant:" before its turns. */
function sideOf(row: JsonObject, key: string): Turn[] {
  const listed = turnListIn(row[key]);
  if (listed) return readTurns(listed, `/${key}`);
  const text = asText(row[key]);
  if (!/^\s*Human:/.test(text)) return turnsAt(row, key, 'assistant');
  const parts = text.split(/(?:^\s*|\n\n)(Human|Assistant): ?/).slice(1);
  return parts.flatMap((part, index) =>
    index % 2 === 0
      ? turnsFrom(part === 'Human' ? 'user' : 'assistant', parts[index + 1], `/${key}`)
      : [],
  );
}

/** OpenAI keeps the messages and the tools of a pair under `input`. */
function ownPrompt(row: JsonObject): Omit<ReadRow, 'pointer'> | undefined {
  const { input } = row;
  if (isPlainObject(input) && isTurnList(input.messages)) {
    const { given, keys } = readGiven(input, [], '/input');
    const otherKeys = keysBesides(input, ['messages', ...keys], '/input');
    return {
      turns: readTurns(input.messages, '/input/messages'),
      given,
      otherKeys,
      keys: ['input'],
    };
  }
  if (turnListKey(row)) return listedTurns(row);
  const key = filledKeyAmong(row, QUESTIONS) ?? QUESTIONS.find((each) => row[each] === '');
  return key === undefined ? undefined : questionAt(row, key);
}

/** Two bare texts continue the words that they both begin with, as TRL takes them. */
function splitAtSharedBeginning(row: JsonObject, keys: string[]): Pick<ReadRow, 'turns' | 'pair'> {
  const [chosen = '', rejected = ''] = keys.map((key) => asText(row[key]));
  let same = 0;
  while (same < chosen.length && chosen[same] === rejected[same]) same += 1;
  const words = wordSegmenter().segment(chosen);
  const wordStart = words.containing(Math.min(same, chosen.length - 1))?.index ?? 0;
  const length = chosen.slice(0, wordStart).trimEnd().length;
  const [chosenAt = '', rejectedAt = ''] = keys.map((key) => `/${key}`);
  return asPair(
    length > 0 ? turnsFrom('user', chosen.slice(0, length), chosenAt) : [],
    turnsFrom('assistant', chosen.slice(length), chosenAt),
    turnsFrom('assistant', rejected.slice(length), rejectedAt),
  );
}

/** Where another key holds a sentence, that may be the prompt, and none is made up. */
function areBareTexts(row: JsonObject, keys: string[]): boolean {
  const isBare = (key: string): boolean => sideOf(row, key).map(textOf).join() === row[key];
  const isSentence = ({ json }: KeyValue): boolean => /\S\s+\S+\s+\S/.test(json);
  return keys.every(isBare) && !keysBesides(row, [...keys, 'system']).some(isSentence);
}

const isWithin = (some: Turn[], others: Turn[]): boolean =>
  some.every((turn) =>
    others.some(
      (other) => other.role === turn.role && textOf(other).startsWith(textOf(turn).trim()),
    ),
  );

/**
 * Gives the prompt of a row that has one of its own, and whose sides begin alike too. Mostly one repeats
 * the other, and the fuller counts. It gives nothing where they have no such relation.
 */
function mergedPrompt(own: Turn[], shared: Turn[]): Turn[] | undefined {
  if (isWithin(own, shared)) return shared;
  if (isWithin(shared, own)) return own;
  const isStart = shared[0]?.role === 'assistant' || own.every(({ role }) => role === 'system');
  return isStart ? [...own, ...shared] : undefined;
}

export const chosenRejected: Shape = {
  tellingKeys: ['chosen', 'rejected'],
  isPair: true,
  recognises: (row) => sideKeys(row) !== undefined,
  read(row) {
    const keys = sideKeys(row) ?? [];
    const sides = keys.map((key) => sideOf(row, key));
    const places = { pointer: `/${keys[0]}`, rejectedPointer: `/${keys[1]}`, keys };
    const count = countShared(sides[0] ?? [], sides[1] ?? []);
    const shared = sides[0]?.slice(0, count) ?? [];
    const [chosen = [], rejected = []] = sides.map((turns) => turns.slice(count));
    const own = ownPrompt(row);
    if (!own && areBareTexts(row, keys)) return { ...places, ...splitAtSharedBeginning(row, keys) };

    // A row may repeat either answer at the end of its messages, where it is no part of the prompt.
    const last = own?.turns.at(-1);
    const repeats = last && sides.some((turns) => isSameTurn(last, turns.at(-1)));
    const asked = repeats ? own?.turns.slice(0, -1) : own?.turns;
    const prompt = asked && count > 0 ? mergedPrompt(asked, shared) : asked;
    if (!own || !prompt) return { ...places, ...asPair(shared, chosen, rejected) };
    return { ...own, ...places, keys: [...keys, ...own.keys], ...asPair(prompt, chosen, rejected) };
  },
};
