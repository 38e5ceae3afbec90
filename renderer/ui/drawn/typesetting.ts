import 'katex/dist/katex.min.css';
import type { RootContent } from 'hast';
import katex from 'katex';
import { common, createLowlight } from 'lowlight';
import type { Mark } from '../segments.ts';
import type { Formula } from './formulas.ts';

const highlighter = createLowlight(common);

/** Gives nothing for a formula that is not valid TeX. */
export function formulaHtml({ tex, isDisplayed }: Formula): string | undefined {
  try {
    return katex.renderToString(tex, { displayMode: isDisplayed, strict: false, maxSize: 10 });
  } catch {
    return undefined;
  }
}

/** Gives the colours of code that begins at `offset` in its text. */
export function coloursOf(code: string, language: string, offset: number): Mark[] {
  if (!highlighter.registered(language)) return [];
  const marks: Mark[] = [];
  let at = offset;
  const visit = (node: RootContent, className: string): void => {
    if (node.type === 'element') {
      const own = [node.properties.className].flat().join(' ');
      for (const child of node.children) visit(child, own);
    } else if (node.type === 'text') {
      if (className) marks.push({ start: at, end: at + node.value.length, className });
      at += node.value.length;
    }
  };
  for (const node of highlighter.highlight(language, code).children) visit(node, '');
  return marks;
}
