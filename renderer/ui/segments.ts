import type { TextRange } from '#shared/text.ts';

export interface Mark extends TextRange {
  className: string;
}

export interface Segment extends TextRange {
  classNames: string[];
}

/** Cuts a range of text wherever a mark starts or ends. Marks may overlap. */
export function segmentsOf({ start, end }: TextRange, marks: Mark[]): Segment[] {
  const inside = marks.filter((mark) => mark.start < end && mark.end > start);
  const edges = inside.flatMap((mark) => [Math.max(start, mark.start), Math.min(end, mark.end)]);
  const cuts = [...new Set([start, ...edges, end])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, index) => {
    const from = cuts[index] ?? start;
    const classNames = inside
      .filter((mark) => mark.start <= from && mark.end >= to)
      .map(({ className }) => className);
    return { start: from, end: to, classNames };
  });
}

/** Cuts a long text into blocks that the browser can lay out one at a time: at a line end, if near. */
export function blocksOf(text: string, size: number): TextRange[] {
  const blocks: TextRange[] = [];
  for (let start = 0; start < text.length; ) {
    const lineEnd = text.slice(start + size, start + 2 * size).indexOf('\n');
    let end = lineEnd === -1 ? start + 2 * size : start + size + lineEnd + 1;
    if (/[\uDC00-\uDFFF]/.test(text.charAt(end))) end += 1;
    blocks.push({ start, end: Math.min(end, text.length) });
    start = end;
  }
  return blocks;
}
