// What a verdict on a conversation is about. A row's other keys, such as its source or a score,
// may come and go without touching the verdict.
import { type Conversation, type Turn, textOf } from '#shared/conversation.ts';
import { canonicalJson, parseExact } from '#shared/json/exact.ts';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { mediaNamer } from '../../conversation/pictures.ts';
import { plainKey } from '../../conversation/plain-keys.ts';
import { isPlainTurn, sidesOf } from '../../conversation/sides.ts';
import { isFilled, unwrapped } from '../../conversation/values.ts';
import { messagesOf, type NameMedia, wordsOf, wordsOfPart } from '../../conversation/words.ts';
import type { Exchange } from '../../review/format.ts';
import type { Surroundings } from '../../validation/rule.ts';

/** Keys that may say whether a row is trained on, or hold more of what the model saw or wrote. */
const BEARS_ON_TRAINING =
  /label|mask|weight|train|loss|desir|_tag$|reason|think|tool|function|document|template|image|video|audio|^input$|^context$/i;

const inOneOrder = (entries: [string, Json][]): Json =>
  entries.sort(([a], [b]) => (a < b ? -1 : 1));

/** A CSV file holds a number, a truth value or a list as text, and the row is the same for that. */
function untyped(value: Json): Json {
  if (typeof value !== 'string') return value;
  if (/^(true|false)$/i.test(value)) return value.toLowerCase() === 'true';
  return /^-?(0|[1-9]\d*)(\.\d+)?(e[-+]?\d+)?$/i.test(value)
    ? parseExact(value)
    : (unwrapped(value) ?? value);
}

export function trainingKeysOf(row: JsonObject): Json {
  return inOneOrder(
    Object.entries(row).filter(([key, value]) => BEARS_ON_TRAINING.test(key) && isFilled(value)),
  );
}

function judgedTurn(turn: Turn, nameMedia: NameMedia): Json {
  const { role = turn.speaker, name = null, mask, parts, otherKeys } = turn;
  if (isPlainTurn(turn)) return [role, textOf(turn), {}];
  const others = otherKeys
    .filter(({ isBookkeeping }) => !isBookkeeping)
    .map(({ key, json }): [string, Json] => [key, parseExact(json)]);
  const said = parts.map((part) => [part.type, wordsOfPart(part, nameMedia)]);
  return [
    turn.speaker === 'developer' ? turn.speaker : role,
    said,
    { name, mask, others: inOneOrder(others) },
  ];
}

/** Gives all of a conversation that an export may carry, in a form that its shape plays no part in. */
export function judgedIn(conversation: Conversation, nameMedia: NameMedia): Json[] {
  const { prompt, answer, after, rejected } = sidesOf(conversation);
  const sides = [prompt, answer, [...after, ...rejected]];
  const given = conversation.given.map(({ key, json }): Json => [key, parseExact(json)]);
  return [sides.map((turns) => turns.map((turn) => judgedTurn(turn, nameMedia))), ...given];
}

export function conversationExchange(
  conversation: Conversation,
  surroundings: Surroundings,
): Exchange {
  const nameMedia = mediaNamer(surroundings);
  const { given, pair, label, otherKeys } = conversation;
  const { prompt, answer, rejected } = sidesOf(conversation);
  const ofRow = otherKeys
    .filter(({ key }) => BEARS_ON_TRAINING.test(key))
    .map(({ key, json }): [string, Json] => [plainKey(key), untyped(parseExact(json))]);
  const labelled = label
    ? [label.meaning === 'unclear' ? canonicalJson(untyped(parseExact(label.json))) : label.meaning]
    : [];
  return {
    prompt: messagesOf({ given, turns: prompt }, nameMedia),
    answer: wordsOf(answer, nameMedia),
    worseAnswer: pair && wordsOf(rejected, nameMedia),
    judged: [...judgedIn(conversation, nameMedia), inOneOrder(ofRow), ...labelled],
  };
}
