// The difference is found in the model's words as one plain text, and a span counts in one part as it is.
import { withPlainLineEnds } from '#shared/corrections.ts';
import type { TextRange } from '#shared/text.ts';

/** A turn's text has an empty line between its parts. */
const BETWEEN_PARTS = 2;

/** Gives the offset in `text` of the place that has this offset once the line ends are plain. */
function writtenOffset(text: string, plain: number): number {
  let offset = plain;
  for (const { index } of text.matchAll(/\r\n/g)) {
    if (index >= offset) break;
    offset += 1;
  }
  return offset;
}

/** Turns ranges of the parts' joined, plain text into ranges of each part. */
export function rangesByPart(texts: string[], ranges: TextRange[]): TextRange[][] {
  let next = 0;
  return texts.map((text) => {
    const from = next;
    const { length } = withPlainLineEnds(text);
    next += length + BETWEEN_PARTS;
    const within = (offset: number): number =>
      writtenOffset(text, Math.min(Math.max(offset - from, 0), length));
    return ranges
      .map(({ start, end }) => ({ start: within(start), end: within(end) }))
      .filter(({ start, end }) => start < end);
  });
}
