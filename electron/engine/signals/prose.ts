// Tells the prose of an answer from its code, in which other rules hold.
import type { TextRange } from '#shared/text.ts';

const FENCE = /^[ \t]{0,12}(?:```|~~~)[^\n]*|```[ \t]*$/gm;

/** Gives the fenced blocks of code. `open` is the last, if nothing closes it. */
export function codeBlocksIn(text: string): { closed: TextRange[]; open?: TextRange } {
  const closed: TextRange[] = [];
  let start: number | undefined;
  if (!text.includes('```') && !text.includes('~~~')) return { closed };
  for (const { 0: line, index } of text.matchAll(FENCE)) {
    const closesItself = start === undefined && line.trim().includes('```', 3);
    if (start === undefined && !closesItself) start = index;
    else {
      closed.push({ start: start ?? index, end: index + line.length });
      start = undefined;
    }
  }
  return { closed, open: start === undefined ? undefined : { start, end: text.length } };
}

/** Puts spaces in the place of the closed blocks of code, so that no offset moves. */
export function withoutCode(text: string): string {
  const pieces: string[] = [];
  let from = 0;
  for (const { start, end } of codeBlocksIn(text).closed) {
    pieces.push(text.slice(from, start), ' '.repeat(end - start));
    from = end;
  }
  return from === 0 ? text : pieces.join('') + text.slice(from);
}

/** A word is a run of letters and digits, or one character of a script without spaces. */
export const WORD =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]|[[\p{L}\p{N}\p{M}]--[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]]{1,100}/gv;

export const wordsIn = (text: string): string[] => text.toLowerCase().match(WORD) ?? [];

/** Gives the range from the text's first word, of at most this length. */
export function openingOf(text: string, length: number): TextRange {
  const start = text.length - text.trimStart().length;
  const end = Math.min(text.trimEnd().length, start + length);
  // The cut must not leave half a character behind.
  return { start, end: /[\uD800-\uDBFF]/.test(text.charAt(end - 1)) ? end - 1 : end };
}
