// Finds the TeX formulas in a text. Markdown's own extensions take "$5 or $6" for one, and know
// neither \( \) nor \[ \], which is how most models write them.
import type { TextRange } from '#shared/text.ts';

/** The range includes the delimiters, and `tex` does not. */
export interface Formula extends TextRange {
  tex: string;
  isDisplayed: boolean;
}

/** A formula holds no code and no empty line, so a stray delimiter cannot reach far. */
const LINES = String.raw`(?:(?!\n\s*\n|~~~)[^\x60]){1,2000}?`;

/** Code and escapes come first, so that what stands in them is passed over. */
const CANDIDATE = new RegExp(
  [
    String.raw`(?<fence>\x60{3,}|~{3,})[^]*?(?:\k<fence>|$)`,
    String.raw`(?<ticks>\x60{1,2})[^\n]*?\k<ticks>`,
    String.raw`\\[\\$]`,
    String.raw`\$\$(?<displayed>${LINES})\$\$`,
    String.raw`\\\[(?<bracketed>${LINES})\\\]`,
    String.raw`\\\((?<inline>${LINES})\\\)`,
    String.raw`(?<!\w)\$(?<dollars>(?:\\.|[^\\$\n\x60]){1,500})\$(?!\w)`,
  ].join('|'),
  'g',
);

const HAS_MATHS = /[\\^_=]|^\s*[a-z]\s*$/i;

/** These can keep part of what was written off the screen, so their formula stays as it is written. */
const CAN_HIDE =
  /(?<!\\)(?:\\\\)*%|\\(?:[hv]?phantom|[a-z]*color[a-z]*|[gex]?def|[a-z]*let|[a-z]*command|[a-z]*[lrc]lap|smash|m?kern|[hm]skip|hspace|raisebox|rule|mathchoice|TextOrMath|(?:err)?message|show|href|url|includegraphics|html[A-Z][a-z]*)(?![a-zA-Z])|\\@/;

/** Single dollars also mark prices and variables of the shell. */
function isFormulaInDollars(tex: string): boolean {
  const isPadded = /^\s/.test(tex);
  if (isPadded !== /\s$/.test(tex)) return false;
  const looksLikePrice = /^\d/.test(tex) && /\p{L}{2}|\s\|\s|\P{ASCII}/u.test(tex);
  return isPadded || looksLikePrice ? HAS_MATHS.test(tex) : true;
}

function formulaOf({ 0: written, index, groups = {} }: RegExpExecArray): Formula | undefined {
  const { displayed, bracketed, inline, dollars } = groups;
  const tex = displayed ?? bracketed ?? inline ?? dollars;
  if (!tex?.trim() || (dollars && !isFormulaInDollars(dollars))) return undefined;
  // Markdown escapes ordinary brackets in the same way, as in the citation \[1\].
  if (bracketed && /^[\w ,.]+$/.test(bracketed) && !HAS_MATHS.test(bracketed)) return undefined;
  const isDisplayed = inline === undefined && dollars === undefined;
  return { start: index, end: index + written.length, tex, isDisplayed };
}

export function formulasIn(text: string): Formula[] {
  const formulas: Formula[] = [];
  const candidates = new RegExp(CANDIDATE);
  for (let match = candidates.exec(text); match; match = candidates.exec(text)) {
    const formula = formulaOf(match);
    if (formula) formulas.push(formula);
    // The dollar that did not close a formula may open one.
    else if (match.groups?.dollars) candidates.lastIndex -= 1;
  }
  return formulas;
}

export const canHideText = ({ tex }: Formula): boolean => CAN_HIDE.test(tex);
