// Reads Markdown into pieces to draw. No piece holds text of its own: each shows a range of the
// text as it was written. So whatever is not known to be markup stays on screen, and a mark or a
// selection has the same offsets in the drawn text as in the exact one.
import type { Code, List, Nodes, Parents, PhrasingContent, Table } from 'mdast';
import { fromMarkdown, type Options } from 'mdast-util-from-markdown';
import { gfmStrikethroughFromMarkdown } from 'mdast-util-gfm-strikethrough';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmStrikethrough } from 'micromark-extension-gfm-strikethrough';
import { gfmTable } from 'micromark-extension-gfm-table';
import type { TextRange } from '#shared/text.ts';
import { canHideText, type Formula, formulasIn } from './formulas.ts';

type BlockTag = 'p' | 'blockquote' | 'ul' | 'li' | 'hr' | 'div';
type TableTag = 'table' | 'tbody' | 'tr' | 'th' | 'td';
type InlineTag = 'span' | 'strong' | 'em' | 'del' | 'code';
type Tag = BlockTag | TableTag | InlineTag;

export type Piece =
  | ({ type: 'text' } & TextRange)
  | ({ type: 'formula' } & Formula)
  | ({ type: 'code'; language: string } & TextRange)
  | { type: 'element'; tag: Tag; className?: string; children: Piece[] };

/** HTML and link definitions are left as text. So is a line above dashes, which is seldom meant as a heading. */
const NOT_MARKUP = ['htmlFlow', 'htmlText', 'definition', 'setextUnderline'];

const SYNTAX: Options = {
  extensions: [
    gfmTable(),
    gfmStrikethrough({ singleTilde: false }),
    { disable: { null: NOT_MARKUP } },
  ],
  mdastExtensions: [gfmTableFromMarkdown(), gfmStrikethroughFromMarkdown()],
};

const MAX_LENGTH = 50_000;
const MAX_SIGNS = 3000;
const MAX_DEPTH = 24;
const STYLES = { strong: 'strong', emphasis: 'em', delete: 'del' } as const;

interface Source {
  text: string;
  formulas: Formula[];
  /** Counts the nodes around the one that is being read. */
  depth: number;
  /** A list or a quote begins each line of this block with up to this many characters. */
  margin: number;
}

const startOf = (node?: Nodes): number => node?.position?.start.offset ?? 0;
const endOf = (node?: Nodes): number => node?.position?.end.offset ?? 0;
const written = (start: number, end: number): Piece => ({ type: 'text', start, end });

function element(tag: Tag, children: Piece[], className?: string): Piece {
  return { type: 'element', tag, className, children };
}

/** Keeps every line break, and any indentation beyond the margin. */
function lines({ text, margin }: Source, start: number, end: number): Piece[] {
  const pieces: Piece[] = [];
  let from = start;
  const margins = new RegExp(`(?<=\\n)[ >]{1,${Math.max(1, margin)}}`, 'g');
  for (const found of margin > 0 ? text.slice(start, end).matchAll(margins) : []) {
    pieces.push(written(from, start + found.index));
    from = start + found.index + found[0].length;
  }
  return from < end ? [...pieces, written(from, end)] : pieces;
}

function words(source: Source, start: number, end: number): Piece[] {
  const pieces: Piece[] = [];
  let from = start;
  for (const formula of source.formulas) {
    if (formula.start < start || formula.end > end || canHideText(formula)) continue;
    pieces.push(...lines(source, from, formula.start), { type: 'formula', ...formula });
    from = formula.end;
  }
  return [...pieces, ...lines(source, from, end)];
}

/** The stars of 2*3*4 and the underscores of __init__ are no emphasis. */
function isMeantAsStyle(text: string, node: Nodes): boolean {
  const start = startOf(node);
  return !/[\w)\]/]/.test(text.charAt(start - 1)) && !/^(__\w+__|\*[./])/.test(text.slice(start));
}

function inline(source: Source, node: PhrasingContent): Piece | undefined {
  const start = startOf(node);
  const end = endOf(node);
  switch (node.type) {
    case 'strong':
    case 'emphasis':
    case 'delete':
      if (!isMeantAsStyle(source.text, node)) return undefined;
      return element(STYLES[node.type], phrase(source, node));
    case 'inlineCode': {
      const ticks = source.text.slice(start, end).search(/[^`]/);
      return element('code', lines(source, start + ticks, end - ticks));
    }
    case 'link': {
      if (node.children.length === 0) return undefined;
      const labelEnd = endOf(node.children.at(-1));
      // In code such as handlers[0](event), the brackets are no link.
      if (source.text[labelEnd] !== ']' || !isMeantAsStyle(source.text, node)) return undefined;
      const label = element('span', phrase(source, node), 'inert-link');
      return element('span', [label, element('span', lines(source, labelEnd + 1, end), 'target')]);
    }
    default:
      return undefined;
  }
}

/** Gives the styled children of a node, and everything between them as it was written. */
function phrase(outer: Source, { children }: { children: PhrasingContent[] }): Piece[] {
  const source = { ...outer, depth: outer.depth + 1 };
  const pieces: Piece[] = [];
  let from = startOf(children[0]);
  for (const child of source.depth < MAX_DEPTH ? children : []) {
    const piece = inline(source, child);
    if (!piece) continue;
    pieces.push(...words(source, from, startOf(child)), piece);
    from = endOf(child);
  }
  return [...pieces, ...words(source, from, endOf(children.at(-1)))];
}

function codeBlock({ text }: Source, node: Code): Piece {
  const start = startOf(node);
  const block = text.slice(start, endOf(node));
  const [opening, fence, info = ''] = /^(`{3,}|~{3,})(.*)(?:\r?\n|$)/.exec(block) ?? [];
  const language = node.lang ?? '';
  if (!opening || !fence)
    return element('div', [{ type: 'code', language, start, end: endOf(node) }], 'code-block');
  const closingAt = block.search(new RegExp(`\\n[ \\t>]*${fence}${fence[0]}*[ \\t]*$`));
  // A fence that is never closed stays in view, since it tells of an answer that was cut off.
  const infoAt = start + fence.length;
  const label = written(closingAt === -1 ? start : infoAt, infoAt + info.length);
  const codeAt = start + opening.length;
  const end = closingAt === -1 ? endOf(node) : Math.max(codeAt, start + closingAt);
  const code: Piece = { type: 'code', language, start: codeAt, end };
  const hasLabel = info.trim() !== '' || closingAt === -1;
  const children = hasLabel ? [element('div', [label], 'language'), code] : [code];
  return element('div', children, 'code-block');
}

/** Each item keeps the number or the sign that it was written with. */
function list(source: Source, node: List): Piece {
  const items = node.children.map((item) => {
    const start = startOf(item);
    const sign = /^\s*\S+/.exec(source.text.slice(start, endOf(item)))?.[0] ?? '';
    const className = /\d|\+/.test(sign) ? 'marker' : 'marker bullet';
    const marker = element('span', [written(start, start + sign.length)], className);
    return element('li', [marker, element('div', blocks(source, item))]);
  });
  return element('ul', items);
}

/** A row keeps the cells that it has beyond those of the heading. */
function table(source: Source, node: Table): Piece {
  const rows = node.children.map((row, index) =>
    element(
      'tr',
      row.children.map((cell, column) =>
        element(index === 0 ? 'th' : 'td', phrase(source, cell), node.align?.[column] ?? undefined),
      ),
    ),
  );
  return element('table', [element('tbody', rows)]);
}

function block(source: Source, node: Nodes): Piece {
  const asWritten = element('p', [written(startOf(node), endOf(node))]);
  if (source.depth >= MAX_DEPTH) return asWritten;
  switch (node.type) {
    case 'paragraph':
      return element('p', phrase(source, node));
    case 'heading':
      if (node.children.length === 0) return asWritten;
      return element('p', phrase(source, node), `heading level-${node.depth}`);
    case 'blockquote':
      return node.children.length === 0 ? asWritten : element('blockquote', blocks(source, node));
    case 'list':
      // An answer such as "5." is no list.
      return node.children.some((item) => item.children.length > 0)
        ? list(source, node)
        : asWritten;
    case 'table':
      return table(source, node);
    case 'code':
      return codeBlock(source, node);
    case 'thematicBreak':
      return element('hr', []);
    default:
      return asWritten;
  }
}

function blocks(source: Source, parent: Parents): Piece[] {
  return parent.children.map((node) => {
    const margin = parent.type === 'root' ? 0 : (node.position?.start.column ?? 1) - 1;
    return block({ ...source, depth: source.depth + 1, margin }, node);
  });
}

/** Puts letters in the place of each formula, so that its signs are not read as Markdown. */
function withoutFormulas(text: string, formulas: Formula[]): string {
  let result = '';
  for (const { start, end } of formulas)
    result += text.slice(result.length, start) + 'x'.repeat(end - start);
  return result + text.slice(result.length);
}

/**
 * The parser's time grows faster than the number of signs, and fastest with lists inside lists. A
 * model that is stuck in a loop writes just such texts, and they would hold up the window.
 */
export function canBeDrawn(text: string): boolean {
  if (text.length > MAX_LENGTH) return false;
  const signs = text.match(/[*_~]+|[[\]|>\n]|[-+][ \t]/g)?.length ?? 0;
  return signs <= MAX_SIGNS && !/(?:[-+*>][ \t]+|\d[.)][ \t]+){24}/.test(text);
}

export function piecesOf(text: string): Piece[] {
  const formulas = formulasIn(text);
  // The parser would leave a byte order mark out of its offsets.
  const markdown = withoutFormulas(text, formulas).replace(/^\uFEFF/, 'x');
  return blocks({ text, formulas, depth: 0, margin: 0 }, fromMarkdown(markdown, SYNTAX));
}
