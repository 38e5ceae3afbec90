// Tells which range of which text the mouse has selected, from the elements that draw the texts.
import type { MarkableText } from '#shared/rubrics/markable-texts.ts';
import type { TextRange } from '#shared/text.ts';
import { type Selected, trimmed } from './cursor.ts';

/** A text that is laid out anew, as JSON is, has other offsets on screen than in the record. */
export interface Relaid {
  toShown(written: TextRange): TextRange | undefined;
  toWritten(shown: TextRange): TextRange | undefined;
}

const drawn = new Map<HTMLElement, { at: number; relaid?: Relaid }>();

/** Notes that an element draws a text, and gives the function that takes that back. */
export function noteDrawn(element: HTMLElement, at: number, relaid?: Relaid): () => void {
  drawn.set(element, { at, relaid });
  return () => void drawn.delete(element);
}

/** Each piece of a text knows its offset. A formula is drawn from other characters, and is taken whole. */
function selectedOf(piece: HTMLElement, selected: Range): TextRange {
  const offset = Number(piece.dataset.offset);
  if (piece.dataset.end) return { start: offset, end: Number(piece.dataset.end) };
  const { startContainer, startOffset, endContainer, endOffset } = selected;
  const { length } = piece.textContent;
  const within = (node: Node, at: number, otherwise: number): number => {
    if (node === piece) return at === 0 ? 0 : length;
    return node === piece.firstChild ? at : otherwise;
  };
  return {
    start: offset + within(startContainer, startOffset, 0),
    end: offset + within(endContainer, endOffset, length),
  };
}

function rangeIn(element: HTMLElement, selected: Range): TextRange | undefined {
  const ranges = [...element.querySelectorAll<HTMLElement>('[data-offset]')]
    .filter((piece) => selected.intersectsNode(piece))
    .map((piece) => selectedOf(piece, selected))
    .filter(({ start, end }) => start < end);
  const [first, last] = [ranges[0], ranges.at(-1)];
  return first && last && { start: first.start, end: last.end };
}

/** Gives what is selected of each text that the selection reaches into. */
export function selectedByMouse(texts: MarkableText[]): Selected[] {
  const selection = document.getSelection();
  if (!selection || selection.isCollapsed) return [];
  const selected = selection.getRangeAt(0);
  return [...drawn].flatMap(([element, { at, relaid }]) => {
    const shown = selected.intersectsNode(element) ? rangeIn(element, selected) : undefined;
    const written = shown && relaid ? relaid.toWritten(shown) : shown;
    const range = written && trimmed(texts[at]?.text ?? '', written);
    return range ? { at, ...range } : [];
  });
}
