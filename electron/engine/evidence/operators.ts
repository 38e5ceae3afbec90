// Tells the signs of arithmetic and code from punctuation, so that `12 + 7` is not `12 * 7`.
import type { TextRange } from '#shared/text.ts';

const SPELLINGS: Record<string, string> = {
  '×': '*',
  '⋅': '*',
  '÷': '/',
  '⁄': '/',
  '−': '-',
  '–': '-',
  '≤': '<=',
  '≥': '>=',
  '≠': '!=',
  '♯': '#',
};
const OTHER_SPELLING = new RegExp(`[${Object.keys(SPELLINGS).join('')}]`, 'g');
const MAX_GAP = 12;
const ANY_SIGN = /[-#%&*/–＃％＆＊－／\p{S}]/u;

const ALWAYS = /[+=<>^%√∪∩]|&&|\|\||^#/;
/** Emphasis has a space on one side only. A single bar is left out, since it draws tables. */
const BALANCED = /^[)\]]*(?: +(?:\*\*?|\/\/?|&) +|\*\*?|\/\/?)[-([]*$/;
const MINUS = /^[)\]]* *- *[-([]*$/;
const NEGATIVE = /[ ([,:$]-$/;
/** A number or a one-letter variable stands on each side of a minus. Between words it is a hyphen. */
const OPERAND = /^(?:\p{N}+\p{LC}?|\p{LC})$/u;

function isOperator(gap: string, before: string, after: string): boolean {
  if (ALWAYS.test(gap)) return true;
  // Without spaces between words, emphasis looks like a product.
  if (BALANCED.test(gap)) return !/\p{Lo}/u.test(before + after);
  if (NEGATIVE.test(gap) && /^\p{N}/u.test(after)) return true;
  return MINUS.test(gap) && OPERAND.test(before) && OPERAND.test(after);
}

/** Gives the operators between two words of a text, without spaces and in one spelling. */
export function operatorsBetween(text: string, before: TextRange, after: TextRange): string {
  const written = text.slice(before.end, Math.min(after.start, before.end + MAX_GAP));
  if (!ANY_SIGN.test(written)) return '';
  // What begins a line is a bullet, a heading or a quotation.
  const gap = written
    .normalize('NFKC')
    .replace(/[\r\n].*|\p{DI}/gsu, '')
    .replace(OTHER_SPELLING, (sign) => SPELLINGS[sign] ?? sign);
  if (!isOperator(gap, text.slice(before.start, before.end), text.slice(after.start, after.end)))
    return '';
  return gap.match(/[-+=<>^%√∪∩&|#*/()]|!(?==)/g)?.join('') ?? '';
}
