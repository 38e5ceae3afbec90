// Cuts a long passage down to the stretch in which most of its marked words stand.
import type { TextRange } from '#shared/text.ts';

export interface Extract {
  text: string;
  ranges: TextRange[];
}

/** A cut moves this far at most in order to fall between two words. */
const LONGEST_WORD = 20;

/** `ranges` are in order. */
function densestStretch(ranges: TextRange[], length: number): TextRange {
  let best = { start: 0, end: 0, count: 0 };
  let first = 0;
  for (const [last, { end }] of ranges.entries()) {
    while (first < last && end - (ranges[first]?.start ?? 0) > length) first += 1;
    const count = last - first + 1;
    if (count > best.count) best = { start: ranges[first]?.start ?? 0, end, count };
  }
  return best;
}

/** Moves a cut outwards to a space, and never leaves it inside a surrogate pair. */
function cutNear(text: string, at: number, direction: 1 | -1): number {
  for (let step = 0; step < LONGEST_WORD; step += 1) {
    const cut = at + step * direction;
    if (cut <= 0 || cut >= text.length || /\s/.test(text.charAt(cut))) return cut;
  }
  return /[\uDC00-\uDFFF]/.test(text.charAt(at)) ? at + direction : at;
}

export function extractOf({ text, ranges }: Extract, length: number): Extract {
  // Leaving out a few words would save no room.
  if (text.length <= length + 3 * LONGEST_WORD) return { text, ranges };
  const dense = densestStretch(
    ranges.toSorted((a, b) => a.start - b.start),
    length,
  );
  const centred = Math.round((dense.start + dense.end - length) / 2);
  const from = Math.max(0, Math.min(centred, text.length - length));
  const start = cutNear(text, from, -1);
  const end = cutNear(text, from + length, 1);
  const head = start > 0 ? '…' : '';
  const place = (offset: number): number =>
    Math.min(Math.max(offset, start), end) - start + head.length;
  return {
    text: `${head}${text.slice(start, end)}${end < text.length ? ' …' : ''}`,
    ranges: ranges
      .filter((range) => range.end > start && range.start < end)
      .map((range) => ({ start: place(range.start), end: place(range.end) })),
  };
}
