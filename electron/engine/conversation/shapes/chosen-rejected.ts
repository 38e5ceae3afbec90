// The row has a better and a worse answer, each as a text, a turn or a whole conversation.
import { type Turn, textOf } from '#shared/conversation.ts';
import { isPlainObject } from '#shared/json/exact.ts';
import { asText, type Json, type JsonObject } from '#shared/json/value.ts';
import { readGiven } from '../given.ts';
import { isTurn, isTurnList, readTurns, turnListIn, turnsAt, turnsFrom } from '../turns.ts';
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
const QUESTIONS = ['prompt', 'instruction', 'question', 'query', 'input'];

const isSide = (value: Json | undefined): boolean =>
  typeof value === 'string' || isTurnList(value) || isTurn(value);
const sideKeys = (row: JsonObject): string[] | undefined =>
  SIDES.find((keys) => keys.every((key) => isSide(row[key])));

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
    const { given } = readGiven(input, [], '/input');
    return { turns: readTurns(input.messages, '/input/messages'), given, keys: ['input'] };
  }
  if (turnListKey(row)) return listedTurns(row);
  const key = QUESTIONS.find((each) => Object.hasOwn(row, each));
  return key === undefined ? undefined : questionAt(row, key);
}

/** Two bare texts continue the words that they both begin with, as TRL takes them. */
function splitAtSharedBeginning(row: JsonObject, keys: string[]): Pick<ReadRow, 'turns' | 'pair'> {
  const [chosen = '', rejected = ''] = keys.map((key) => asText(row[key]));
  let same = 0;
  while (same < chosen.length && chosen[same] === rejected[same]) same += 1;
  const words = new Intl.Segmenter('und', { granularity: 'word' }).segment(chosen);
  const wordStart = words.containing(Math.min(same, chosen.length - 1))?.index ?? 0;
  const length = chosen.slice(0, wordStart).trimEnd().length;
  const [chosenAt = '', rejectedAt = ''] = keys.map((key) => `/${key}`);
  return asPair(
    length > 0 ? turnsFrom('user', chosen.slice(0, length), chosenAt) : [],
    turnsFrom('assistant', chosen.slice(length), chosenAt),
    turnsFrom('assistant', rejected.slice(length), rejectedAt),
  );
}

export const chosenRejected: Shape = {
  tellingKeys: ['chosen', 'rejected'],
  isPair: true,
  recognises: (row) => sideKeys(row) !== undefined,
  read(row) {
    const keys = sideKeys(row) ?? [];
    const [chosen = [], rejected = []] = keys.map((key) => sideOf(row, key));
    const places = { pointer: `/${keys[0]}`, rejectedPointer: `/${keys[1]}`, keys };
    const shared = countShared(chosen, rejected);
    const own = ownPrompt(row);
    if (shared > 0) {
      // The row's own prompt mostly repeats the shared turns, but not where those lack their start.
      const lacksStart =
        chosen[0]?.role === 'assistant' ||
        (chosen[0]?.role === 'user' && own?.turns.every(({ role }) => role === 'system'));
      const start = lacksStart ? own : undefined;
      const prompt = [...(start?.turns ?? []), ...chosen.slice(0, shared)];
      const read = { given: start?.given, keys: [...keys, ...(start?.keys ?? [])] };
      return {
        ...places,
        ...read,
        ...asPair(prompt, chosen.slice(shared), rejected.slice(shared)),
      };
    }
    if (!own) {
      const areBare = [chosen, rejected].every(
        ([only, another], side) => only && !another && textOf(only) === row[keys[side] ?? ''],
      );
      const sides = areBare ? splitAtSharedBeginning(row, keys) : asPair([], chosen, rejected);
      return { ...places, ...sides };
    }
    // A row may repeat either answer at the end of its messages, where it is no part of the prompt.
    const last = own.turns.at(-1);
    const repeats = last && [chosen, rejected].some((side) => isSameTurn(last, side.at(-1)));
    const prompt = repeats ? own.turns.slice(0, -1) : own.turns;
    const read = { given: own.given, keys: [...keys, ...own.keys] };
    return { ...places, ...read, ...asPair(prompt, chosen, rejected) };
  },
};
