// Exchanges the two sides of a pair in the row's own text, and changes nothing else.

import type { Turn } from '#shared/conversation.ts';
import { parseRecord } from '#shared/json/non-finite.ts';
import { nodeAt, rangeOf, treeOf } from '#shared/json/tree.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { applyTextEdits } from '#shared/text.ts';
import { conversationOf, readConversation } from './shapes/index.ts';
import { sidesOf } from './sides.ts';
import { wordsOf } from './words.ts';

const wordsIn = (...sides: Turn[][]): string =>
  JSON.stringify(sides.map((turns) => wordsOf(turns, (source) => source)));

/** Gives nothing where the result would not read as the same pair the other way round. */
export function withSidesSwapped(text: string): string | undefined {
  const {
    conversation,
    pointer,
    rejectedPointer = '',
  } = readConversation(parseRecord(text) as JsonObject);
  const root = treeOf(text);
  const [one, other] = [pointer, rejectedPointer].map((each) => root && nodeAt(root, each));
  if (!one || !other) return undefined;
  const textOf = ({ offset, length }: typeof one): string => text.slice(offset, offset + length);
  const swapped = applyTextEdits(text, [
    { ...rangeOf(one), text: textOf(other) },
    { ...rangeOf(other), text: textOf(one) },
  ]);
  const was = sidesOf(conversation);
  const is = sidesOf(conversationOf(parseRecord(swapped) as JsonObject));
  const isSamePair =
    wordsIn(was.prompt, was.answer, was.rejected) === wordsIn(is.prompt, is.rejected, is.answer);
  return isSamePair ? swapped : undefined;
}
