// Some names are told from an ordinary word or letter only by a sign: C++, F#, A* and .NET.
import type { TextRange } from '#shared/text.ts';
import { type FoldedText, foldForMatching, type Span } from './folded-text.ts';

/** Holds signs, and the number of the term's letters that come before them. */
export type Signs = [after: number, signs: string];

/** One sign between two words, as in `Ctrl+Alt`, is punctuation. So are the stars of emphasis. */
const IN_TERM =
  /(?<=[\p{L}\p{N}])(?:[+#]{2,3}|[+#](?![\p{LC}\p{N}]))|(?<=^\p{L})\*(?=\s|$)|^\.(?=\p{L})/gu;
/** Markdown may put a backslash before each. */
const IN_TEXT = { plus: /(?:[\\\p{DI}]{0,9}[+#＋＃♯]){1,4}/uy, star: /\\?[*＊]/y };

const plain = (text: string): string =>
  text
    .normalize('NFKC')
    .replaceAll('♯', '#')
    .replace(/[\\\p{DI}]/gu, '');

/** Gives a term's folded letters and marks, with the signs that belong to it. */
export function spellTerm(term: string): string {
  const written = plain(term);
  let spelling = '';
  let done = 0;
  for (const { 0: signs, index } of written.matchAll(IN_TERM)) {
    spelling += foldForMatching(written.slice(done, index)).spelling + signs;
    done = index + signs.length;
  }
  return spelling + foldForMatching(done === 0 ? term : written.slice(done)).spelling;
}

export function signsIn(spelling: string): Signs[] {
  const found: Signs[] = [];
  let letters = 0;
  for (const [part] of spelling.matchAll(/[+#*.]+|[\p{L}\p{N}]+/gu)) {
    if (/^[+#*.]/.test(part)) found.push([letters, part]);
    else letters += part.length;
  }
  return found;
}

/** Gives the range of a term's letters and signs in the text, if the text has those signs. */
export function rangeWithSigns(
  text: FoldedText,
  span: Span,
  wanted: Signs[],
): TextRange | undefined {
  const range = text.rangeOf(span);
  let last = span.first;
  for (const [after, signs] of wanted) {
    if (after === 0) {
      range.start -= 1;
      if (plain(text.written.charAt(range.start)) !== signs) return undefined;
      continue;
    }
    while (text.at(last) < text.at(span.first) + after) last += 1;
    const pattern = signs === '*' ? IN_TEXT.star : IN_TEXT.plus;
    pattern.lastIndex = text.rangeOf({ first: span.first, last }).end;
    if (plain(pattern.exec(text.written)?.[0] ?? '') !== signs) return undefined;
    range.end = Math.max(range.end, pattern.lastIndex);
  }
  return range;
}
