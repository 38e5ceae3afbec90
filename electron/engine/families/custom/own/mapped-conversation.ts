// Reads a record of a kind of version 2. Each of its places may be a table's cell, which holds a
// number or a list of turns as text, so the record reads the same in every format.
import type { Conversation, Turn } from '#shared/conversation.ts';
import {
  answerPointersOf,
  columnNameOf,
  type KindDefinition,
  promptPointersOf,
} from '#shared/families/custom/kind-file.ts';
import { isPlainObject, sameValue } from '#shared/json/exact.ts';
import { valueAt } from '#shared/json/pointer.ts';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { isBlank } from '#shared/text.ts';
import { readTurns, turnListIn, turnsFrom } from '../../../conversation/turns.ts';
import { asWritten, holdsSomething, unwrapped } from '../../../conversation/values.ts';
import { canonicalText } from '../../../conversation/words.ts';
import type { Exchange } from '../../../review/format.ts';
import type { Surroundings } from '../../../validation/rule.ts';
import { conversationExchange } from '../exchange.ts';
import { spokenAnswerIn, withAnswer, withKeysBeside } from './places.ts';

/** A file that uses what version 2 added is read as one, whichever version it states. */
export function isMapped({ winnow_kind, prompt, answers, conversation }: KindDefinition): boolean {
  return winnow_kind === 2 || Array.isArray(prompt) || !!answers || !!conversation;
}

/** Texts that follow one another are one turn, with a blank line between them, as in Alpaca. */
export function mappedPrompt(definition: KindDefinition, value: JsonObject): Turn[] {
  const pieces: (Turn[] | { pointer: string; texts: string[] })[] = [];
  for (const pointer of promptPointersOf(definition)) {
    const listed = turnListIn(valueAt(value, pointer));
    const text = asWritten(valueAt(value, pointer));
    const last = pieces.at(-1);
    if (listed) pieces.push(readTurns(listed, pointer));
    else if (isBlank(text)) continue;
    else if (last && 'texts' in last) last.texts.push(text);
    else pieces.push({ pointer, texts: [text] });
  }
  return pieces.flatMap((piece) =>
    'texts' in piece ? turnsFrom('user', piece.texts.join('\n\n'), piece.pointer) : piece,
  );
}

function answerAt(value: JsonObject, pointer: string): Turn[] {
  const said = valueAt(value, pointer);
  return spokenAnswerIn(said, pointer) ?? turnsFrom('assistant', asWritten(said), pointer);
}

function turnsOf(definition: KindDefinition, value: JsonObject): Turn[] {
  const { conversation } = definition;
  if (conversation) return readTurns(turnListIn(valueAt(value, conversation)), conversation);
  const prompt = mappedPrompt(definition, value);
  const [only, another] = answerPointersOf(definition);
  if (!only || another) return prompt;
  const isSpoken = spokenAnswerIn(valueAt(value, only), only) !== undefined;
  return withAnswer(prompt, answerAt(value, only), isSpoken);
}

export function mappedConversation(definition: KindDefinition, value: JsonObject): Conversation {
  const conversation = withKeysBeside(definition, value, turnsOf(definition, value));
  const pointers = answerPointersOf(definition);
  if (pointers.length < 2) return conversation;
  const answers = pointers.map((pointer) => ({
    name: columnNameOf(pointer),
    turns: answerAt(value, pointer),
  }));
  return { ...conversation, answers };
}

function withSortedKeys(value: Json): Json {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isPlainObject(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(entries.map(([key, child]) => [key, withSortedKeys(child)]));
}

/** Gives one text for a value and for a cell that holds it. Python and spreadsheets write True and TRUE. */
function asCell(value: Json | undefined): string {
  const text = canonicalText(asWritten(unwrapped(value)));
  return /^(true|false)$/i.test(text) ? text.toLowerCase() : text;
}

/** A table has an empty cell for a missing value, and a sheet shows 1.0 as 1. */
export function haveSameCells(left: JsonObject, right: JsonObject): boolean {
  const cellsOf = (row: JsonObject): JsonObject => {
    const cells = Object.entries(row).map(([key, value]) => [
      key,
      asCell(withSortedKeys(unwrapped(value) ?? null)).replace(/^(-?\d+)\.0+$/, '$1'),
    ]);
    return Object.fromEntries(cells.filter(([, cell]) => cell !== ''));
  };
  return sameValue(cellsOf(left), cellsOf(right));
}

export function mappedExchange(
  definition: KindDefinition,
  record: JsonObject,
  surroundings: Surroundings,
): Exchange {
  const value = withSortedKeys(record) as JsonObject;
  const conversation = mappedConversation(definition, value);
  const otherKeys = conversation.otherKeys.map((each) => ({
    ...each,
    json: JSON.stringify(asCell(value[each.key])),
  }));
  const exchange = conversationExchange({ ...conversation, otherKeys }, surroundings);
  const { prompt, conversation: whole, parsed_output: parsed } = definition;
  // Without a prompt, only whole records are exported.
  const cells = Object.entries(prompt || whole ? {} : value)
    .filter(([, cell]) => holdsSomething(cell))
    .map(([key, cell]) => [key, asCell(cell)]);
  const sides = conversation.answers?.map(({ name, turns }) => [name, turns.length]) ?? [];
  const parsedCell = parsed ? asCell(valueAt(value, parsed)) : '';
  return { ...exchange, judged: [exchange.judged, sides, parsedCell, cells] };
}
