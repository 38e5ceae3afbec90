import '../markdown.css';
import './drawn.css';
import { createElement, type ReactElement, type Ref, useEffect, useMemo } from 'react';
import { useWordsFoundIn } from '../find/words.ts';
import { MarkedText, Spans, useSoughtMarks } from '../MarkedText.tsx';
import type { Mark } from '../segments.ts';
import { loadLibraries, useLibraries } from './libraries.ts';
import { canBeDrawn, type Piece, piecesOf } from './pieces.ts';

/** At the top of a text, these take their direction from their own first letter. */
const DIRECTED = ['p', 'ul', 'table', 'blockquote'];

interface PieceProps<Type extends Piece['type'] = Piece['type']> {
  piece: Extract<Piece, { type: Type }>;
  text: string;
  marks: Mark[];
}

/** A formula with a mark or a found word in it is shown as written, where the mark has a place. */
function DrawnFormula({ piece, text, marks }: PieceProps<'formula'>): ReactElement {
  const { formulaHtml } = useLibraries();
  const html = useMemo(() => formulaHtml?.(piece), [formulaHtml, piece]);
  const isMarked = marks.some(({ start, end }) => start < piece.end && end > piece.start);
  const isFound = useWordsFoundIn(piece.tex) !== undefined;
  if (!html || isMarked || isFound) return <Spans text={text} range={piece} marks={marks} />;
  return (
    <span
      className={piece.isDisplayed ? 'formula displayed' : 'formula'}
      dir="ltr"
      title={piece.tex}
      data-offset={piece.start}
      data-end={piece.end}
      // KaTeX escapes the text, and makes no link or image
      dangerouslySetInnerHTML={{ __html: html }}
    />
  );
}

function DrawnCode({ piece, text, marks }: PieceProps<'code'>): ReactElement {
  const { coloursOf } = useLibraries();
  const colours = useMemo(
    () => coloursOf?.(text.slice(piece.start, piece.end), piece.language, piece.start) ?? [],
    [coloursOf, piece, text],
  );
  return (
    <code dir="ltr">
      <Spans text={text} range={piece} marks={[...colours, ...marks]} />
    </code>
  );
}

function drawAll(
  pieces: Piece[],
  text: string,
  marks: Mark[],
  isOutermost = false,
): ReactElement[] {
  return pieces.map((piece, index) => {
    const key = `${index} ${piece.type}`;
    if (piece.type === 'text') return <Spans key={key} text={text} range={piece} marks={marks} />;
    if (piece.type === 'code')
      return <DrawnCode key={key} piece={piece} text={text} marks={marks} />;
    if (piece.type === 'formula')
      return <DrawnFormula key={key} piece={piece} text={text} marks={marks} />;
    const { tag, className, children } = piece;
    const dir = isOutermost && DIRECTED.includes(tag) ? 'auto' : undefined;
    const inside = children.length > 0 ? drawAll(children, text, marks) : undefined;
    return createElement(tag, { key, className, dir }, inside);
  });
}

interface DrawnTextProps {
  ref?: Ref<HTMLDivElement>;
  text: string;
  marks: Mark[];
}

function Drawn({ text, marks, ref }: DrawnTextProps): ReactElement {
  const pieces = useMemo(() => piecesOf(text), [text]);
  const sought = useSoughtMarks(text);
  useEffect(loadLibraries, []);
  return (
    <div ref={ref} className="markdown drawn" data-written={text}>
      {drawAll(pieces, text, [...marks, ...sought], true)}
    </div>
  );
}

/** What a model saw or wrote, with its Markdown, code and formulas drawn, and ranges of it marked. */
export function DrawnText(props: DrawnTextProps): ReactElement {
  return canBeDrawn(props.text) ? <Drawn {...props} /> : <MarkedText {...props} />;
}
