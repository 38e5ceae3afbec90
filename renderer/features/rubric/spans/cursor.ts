// Selects text by keyboard, in the order in which it is read, whichever way it is written.
import type { MarkableText } from '#shared/rubrics/markable-texts.ts';
import { findIgnoringCase, isBlank, type TextRange } from '#shared/text.ts';

/** This is a range of one of the record's texts. */
export interface Selected extends TextRange {
  /** It is the text's place in the list of them. */
  at: number;
  /** Its start is the end that moves. */
  isBackward?: boolean;
}

export type Unit = 'grapheme' | 'word' | 'sentence';
type Direction = 1 | -1;
type Texts = Pick<MarkableText, 'text'>[];

/** A step by words passes over these, some of which are Markdown that is not drawn. */
const SIGNS = /^[\p{P}`|~>]+$/u;

export function trimmed(text: string, { start, end }: TextRange): TextRange | undefined {
  const words = text.slice(start, end);
  if (isBlank(words)) return undefined;
  return { start: end - words.trimStart().length, end: start + words.trimEnd().length };
}

/** Gives the units from an offset onwards, or backwards. One that the offset cuts is cut there. */
function* unitsFrom(text: string, offset: number, by: Direction, unit: Unit): Generator<TextRange> {
  const segments = new Intl.Segmenter(undefined, { granularity: unit }).segment(text);
  for (let edge = offset; ; ) {
    const found = segments.containing(by === 1 ? edge : edge - 1);
    if (!found) return;
    const next = by === 1 ? found.index + found.segment.length : found.index;
    const range = trimmed(text, { start: Math.min(edge, next), end: Math.max(edge, next) });
    if (range && !(unit === 'word' && SIGNS.test(found.segment))) yield range;
    edge = next;
  }
}

/** Selects the next unit, in this text or another. */
export function moved(texts: Texts, from: Selected, by: Direction, unit: Unit): Selected {
  for (let at = from.at; texts[at]; at += by) {
    const text = texts[at]?.text ?? '';
    const { start, end } = at === from.at ? from : { start: text.length, end: 0 };
    const [found] = unitsFrom(text, by === 1 ? end : start, by, unit);
    if (found) return { at, ...found };
  }
  return from;
}

/** Moves one end of the selection. One that cannot shrink any further grows the other way. */
export function extended(texts: Texts, from: Selected, by: Direction, unit: Unit): Selected {
  const { at, start, end, isBackward = false } = from;
  const text = texts[at]?.text ?? '';
  if (isBackward === (by === 1)) {
    const [, kept] = unitsFrom(text, isBackward ? start : end, by, unit);
    const shrunk =
      kept && trimmed(text, isBackward ? { start: kept.start, end } : { start, end: kept.end });
    if (shrunk) return { at, ...shrunk, isBackward };
  }
  const [added] = unitsFrom(text, by === 1 ? end : start, by, unit);
  if (!added) return from;
  return by === 1
    ? { at, start, end: added.end }
    : { at, start: added.start, end, isBackward: true };
}

/** Selects the first word of a text, or of the first one after it that has any. */
export const firstWordOf = (texts: Texts, at: number): Selected =>
  moved(texts, { at, start: 0, end: 0 }, 1, 'word');

export function inNeighbouringText(texts: Texts, from: Selected, by: Direction): Selected {
  for (let at = from.at + by; texts[at]; at += by)
    if (!isBlank(texts[at]?.text ?? '')) return firstWordOf(texts, at);
  return from;
}

/** Selecting begins at the model's answer, or at the first of several. */
export function placeOfAnswer(texts: MarkableText[]): number {
  const places = [
    texts.findIndex(({ place }) => place.side || (place.field && place.field !== 'prompt')),
    texts.findLastIndex(({ place }) => place.role === 'assistant'),
  ];
  return places.find((at) => at !== -1) ?? 0;
}

/** Finds the words wherever they stand, from the answer onwards and then from the top. */
export function matchesOf(texts: MarkableText[], words: string): Selected[] {
  if (isBlank(words)) return [];
  const all = texts.flatMap(({ text }, at) =>
    findIgnoringCase(text, words.trim()).map((range) => ({ at, ...range })),
  );
  const answer = placeOfAnswer(texts);
  return [...all.filter(({ at }) => at >= answer), ...all.filter(({ at }) => at < answer)];
}
