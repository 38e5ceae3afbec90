import { createContext, type ReactElement, type Ref, use, useMemo } from 'react';
import { matchesIn } from '#shared/query/matches.ts';
import type { QueryTerm } from '#shared/query/parse.ts';
import type { TextRange } from '#shared/text.ts';
import { blocksOf, type Mark, segmentsOf } from './segments.ts';

const BLOCK_SIZE = 8000;

const MOST_MATCHES = 500;

/** The words of the search that led here, which are marked in every text beneath. */
export const SoughtTerms = createContext<QueryTerm[]>([]);

interface MarkedTextProps {
  text: string;
  marks?: Mark[];
  className?: string;
  ref?: Ref<HTMLDivElement>;
}

export function useSoughtMarks(text: string): Mark[] {
  const terms = use(SoughtTerms);
  return useMemo(
    () =>
      matchesIn(text, terms)
        .slice(0, MOST_MATCHES)
        .map((range) => ({ ...range, className: 'sought' })),
    [text, terms],
  );
}

interface SpansProps {
  text: string;
  range: TextRange;
  marks: Mark[];
}

/** A range of a text, cut wherever a mark starts or ends. Each span knows its offset. */
export function Spans({ text, range, marks }: SpansProps): ReactElement[] {
  return segmentsOf(range, marks).map(({ start, end, classNames }) => (
    <span key={start} data-offset={start} className={classNames.join(' ') || undefined}>
      {text.slice(start, end)}
    </span>
  ));
}

/** Record text, always as plain text, with ranges of it marked. */
export function MarkedText({
  text,
  marks = [],
  className = '',
  ref,
}: MarkedTextProps): ReactElement {
  const allMarks = [...marks, ...useSoughtMarks(text)];
  const blocks = blocksOf(text, BLOCK_SIZE);
  return (
    <div ref={ref} className={`marked-text ${className}`}>
      {blocks.map((block) => (
        <div key={block.start} className={blocks.length > 1 ? 'block' : undefined}>
          <Spans text={text} range={block} marks={allMarks} />
        </div>
      ))}
    </div>
  );
}

/** The offset in a `MarkedText` at which the user has just put the caret, unless they selected text. */
export function caretOffset(): number | undefined {
  const selection = document.getSelection();
  const offset = selection?.isCollapsed
    ? selection.anchorNode?.parentElement?.dataset.offset
    : undefined;
  return offset === undefined ? undefined : Number(offset) + (selection?.anchorOffset ?? 0);
}

/** The part of the selection that lies in an element whose text is exactly one `MarkedText`. */
export function selectedRangeIn(element: HTMLElement | null): TextRange | undefined {
  const selection = document.getSelection();
  const selected = selection && !selection.isCollapsed ? selection.getRangeAt(0) : undefined;
  if (!element || !selected?.intersectsNode(element)) return undefined;
  const offsetOf = (node: Node, offset: number): number => {
    const before = document.createRange();
    before.selectNodeContents(element);
    if (before.comparePoint(node, offset) <= 0) before.setEnd(node, offset);
    return before.toString().length;
  };
  return {
    start: offsetOf(selected.startContainer, selected.startOffset),
    end: offsetOf(selected.endContainer, selected.endOffset),
  };
}
