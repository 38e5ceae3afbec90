// Finds words in the text of a page, however its marks and its Markdown cut that into elements.
import type { TextRange } from '#shared/text.ts';
import { patternOf } from './words.ts';

/** These are controls, or hold a copy of some text that is not seen. */
const SKIPPED =
  'button:not(.hit-quote), textarea, .pane-header, .keys, .visually-hidden, .formula, .turn-number, .monaco-editor';
const BLOCKS = 'div, p, li, td, th, dd, dt, pre, h1, h2, h3, h4, h5, h6, label, legend';
/** Nobody can type it, so no match runs from one block into the next. */
const BETWEEN_BLOCKS = '\0';

/** A piece of the page's text, with its offset in the whole. */
interface Piece {
  node: Node;
  start: number;
}

export interface PageMatches {
  pieces: Piece[];
  /** Their offsets count in the text of all pieces. Ranges of the page are made only when needed. */
  places: TextRange[];
}

function* textNodesIn(root: Element): Generator<Node> {
  const shown = NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT;
  const walker = document.createTreeWalker(root, shown, (node) => {
    if (!(node instanceof Element)) return NodeFilter.FILTER_ACCEPT;
    return node.matches(SKIPPED) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_SKIP;
  });
  while (walker.nextNode()) yield walker.currentNode;
}

/** A long `MarkedText` is cut into blocks of its own, perhaps in the middle of a word. */
const blockOf = ({ parentElement }: Node): Element | null | undefined =>
  parentElement?.closest('.marked-text') ?? parentElement?.closest(BLOCKS);

export function findInPage(root: Element, words: string): PageMatches {
  const pieces: Piece[] = [];
  let text = '';
  let lastBlock: Element | null | undefined;
  for (const node of textNodesIn(root)) {
    const block = blockOf(node);
    if (block !== lastBlock) text += BETWEEN_BLOCKS;
    lastBlock = block;
    pieces.push({ node, start: text.length });
    text += node.nodeValue;
  }
  const places = Array.from(text.matchAll(patternOf(words)), ({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
  }));
  return { pieces, places };
}

function pieceAt(pieces: Piece[], offset: number): Piece | undefined {
  let [low, high] = [0, pieces.length - 1];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((pieces[middle]?.start ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return pieces[low];
}

export function rangeOfMatch({ pieces, places }: PageMatches, at: number): StaticRange | undefined {
  const place = places[at];
  const first = place && pieceAt(pieces, place.start);
  const last = place && pieceAt(pieces, place.end - 1);
  if (!place || !first || !last) return undefined;
  return new StaticRange({
    startContainer: first.node,
    startOffset: place.start - first.start,
    endContainer: last.node,
    endOffset: place.end - last.start,
  });
}

/** Gives the place in the list of the first match from a point in the page on, or -1. */
export function firstMatchFrom({ pieces, places }: PageMatches, from: Node, offset = 0): number {
  const piece =
    pieces.find(({ node }) => node === from) ??
    pieces.find(
      ({ node }) => from.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING,
    );
  return piece ? places.findIndex(({ start }) => start >= piece.start + offset) : -1;
}
