// A span is a stretch of one of a record's texts, with a label. This file ties it to that text.
import { z } from 'zod';
import { type TextRange, withoutSpacing } from '../text.ts';
import { isSamePlace, type MarkableText, PLACE_KEYS } from './markable-texts.ts';

export const MAX_SPAN_NOTE = 2000;

const count = z.int().nonnegative();

export const storedSpan = z.object({
  turn: count.optional(),
  side: z.string().optional(),
  role: z.string().optional(),
  part: z.string().optional(),
  field: z.string().optional(),
  nth: count,
  /** These count code points, and `end` is exclusive. They are null once the quote cannot be found. */
  start: count.nullable(),
  end: count.nullable(),
  quote: z.string(),
  label: z.string(),
  note: z.string(),
  /** Counts what is visible before it, which no change of spacing alters. It finds the span again. */
  visibleBefore: count.optional(),
  /** Only the resolved answer names who marked it. */
  reviewer: z.string().optional(),
});
export type Span = z.infer<typeof storedSpan>;

export const isLost = ({ start }: Span): boolean => start === null;

const codePointsIn = (text: string): number =>
  text.length - (text.match(/[\u{10000}-\u{10FFFF}]/gu)?.length ?? 0);

/** Gives the offset that lies so many code points after another. It may be beyond the text's end. */
function offsetAfter(text: string, codePoints: number, from = 0): number {
  let offset = from;
  for (let left = codePoints; left > 0 && offset <= text.length; left -= 1)
    offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
  return offset;
}

/** Gives the range of a span in JavaScript's units, if its quote stands at its offsets. */
export function rangeOfSpan(
  { start, end, quote }: Pick<Span, 'start' | 'end' | 'quote'>,
  text: string,
): TextRange | undefined {
  if (start === null || end === null) return undefined;
  const from = offsetAfter(text, start);
  const to = offsetAfter(text, end - start, from);
  return to <= text.length && text.slice(from, to) === quote ? { start: from, end: to } : undefined;
}

/** Decomposed, a text is as long as its characters together, whichever Unicode form it had. */
const visibleIn = (text: string): string => withoutSpacing(text).normalize('NFD');

export function spanAt(
  { place, text }: MarkableText,
  range: TextRange,
  { label, note }: Pick<Span, 'label' | 'note'>,
): Span {
  const before = text.slice(0, range.start);
  const quote = text.slice(range.start, range.end);
  const start = codePointsIn(before);
  const end = start + codePointsIn(quote);
  return { ...place, start, end, quote, label, note, visibleBefore: visibleIn(before).length };
}

/** Turns a range of what is visible in a text into a range of the text. */
function rangeOfVisible(text: string, visible: TextRange): TextRange {
  const range = { start: 0, end: 0 };
  let seen = 0;
  // A letter keeps its marks, and an emoji its variation selector.
  for (const { 0: letter, index } of text.matchAll(/\S\p{M}*/gu)) {
    if (seen >= visible.end) break;
    if (seen <= visible.start) range.start = index;
    range.end = index + letter.length;
    seen += visibleIn(letter).length;
  }
  return range;
}

/** The turns move up or down where a converter adds or drops an empty system prompt. */
function textsThatMayHold(span: Span, texts: MarkableText[]): MarkableText[] {
  const own = texts.find(({ place }) => isSamePlace(place, span));
  if (own) return [own];
  const keys = PLACE_KEYS.filter((key) => key !== 'turn' && key !== 'nth');
  return texts.filter(({ place }) => keys.every((key) => place[key] === span[key]));
}

/** Counts what is visible before the quote: where it stood, or else at the only place that has it. */
function whereVisible({ quote, visibleBefore = 0 }: Span, text: string): number[] {
  const [whole, wanted] = [visibleIn(text), visibleIn(quote)];
  if (whole.startsWith(wanted, visibleBefore)) return [visibleBefore];
  const first = whole.indexOf(wanted);
  return first === -1 ? [] : [...new Set([first, whole.lastIndexOf(wanted)])];
}

function stillFits(span: Span, { place, text }: MarkableText): boolean {
  const range = isSamePlace(place, span) && rangeOfSpan(span, text);
  // In "no no no", the same offsets may have come to hold another "no".
  return !!range && visibleIn(text.slice(0, range.start)).length === span.visibleBefore;
}

/** Gives the span with the offsets and the quote that it has in the record now, or without offsets. */
export function foundAgain(span: Span, texts: MarkableText[]): Span {
  const candidates = textsThatMayHold(span, texts);
  if (candidates.some((each) => stillFits(span, each))) return span;
  const [found, another] = candidates.flatMap((markable) =>
    whereVisible(span, markable.text).map((start) => ({ markable, start })),
  );
  if (!found || another) return { ...span, start: null, end: null };
  const { markable, start } = found;
  const end = start + visibleIn(span.quote).length;
  return spanAt(markable, rangeOfVisible(markable.text, { start, end }), span);
}
