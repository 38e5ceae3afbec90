import type { ReactElement } from 'react';
import { blocksOf, type Mark, segmentsOf } from './segments.ts';

const BLOCK_SIZE = 8000;

/** Record text, always as plain text, with ranges of it marked. Each span knows its offset. */
export function MarkedText({
  text,
  marks = [],
  className = '',
}: {
  text: string;
  marks?: Mark[];
  className?: string;
}): ReactElement {
  const blocks = blocksOf(text, BLOCK_SIZE);
  return (
    <div className={`marked-text ${className}`}>
      {blocks.map((block) => (
        <div key={block.start} className={blocks.length > 1 ? 'block' : undefined}>
          {segmentsOf(block, marks).map(({ start, end, classNames }) => (
            <span key={start} data-offset={start} className={classNames.join(' ') || undefined}>
              {text.slice(start, end)}
            </span>
          ))}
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
