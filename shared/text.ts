import { lazily } from './memoised.ts';

/** Offsets count UTF-16 units, as JavaScript strings and the editor do. `end` is exclusive. */
export interface TextRange {
  start: number;
  end: number;
}

export interface TextEdit extends TextRange {
  text: string;
}

/** Both numbers start at 1. */
export interface TextPosition {
  line: number;
  column: number;
}

export const TEXT_START: TextPosition = { line: 1, column: 1 };

/** Applies edits that do not overlap, each given in offsets of the original text. */
export function applyTextEdits(text: string, edits: readonly TextEdit[]): string {
  return edits
    .toSorted((a, b) => b.start - a.start)
    .reduce(
      (result, edit) => result.slice(0, edit.start) + edit.text + result.slice(edit.end),
      text,
    );
}

/** Gives the position of `offset` in a text that itself begins at `origin` of some file. */
export function positionAt(text: string, offset: number, origin = TEXT_START): TextPosition {
  let line = origin.line;
  let lineStart = 1 - origin.column;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) {
    line += 1;
    lineStart = at + 1;
  }
  return { line, column: offset - lineStart + 1 };
}

/** Finds every place where `needle` stands in `text`, whatever the letter case. */
export function findIgnoringCase(text: string, needle: string): TextRange[] {
  // A regular expression keeps offsets true where lower-casing would change the text's length.
  const pattern = new RegExp(RegExp.escape(needle), 'gi');
  return Array.from(text.matchAll(pattern), ({ index }) => ({
    start: index,
    end: index + needle.length,
  }));
}

/** Writes one UTF-16 unit as JSON's escape for it. */
export function unicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Besides spaces, these are control characters, characters that are never drawn, and a blank in Braille. */
const UNSEEN = String.raw`\s\p{Cc}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800`;
const SPACING = new RegExp(`[${UNSEEN}]+`, 'gu');
const VISIBLE = new RegExp(`[^${UNSEEN}]`, 'u');

/** Sorting the marks of one letter takes quadratic time, so a joiner parts them after thirty (UAX #15). */
export function inUnicodeForm(text: string, form: 'NFC' | 'NFKC' = 'NFC'): string {
  return text.replace(/\p{M}{30}(?=\p{M})/gu, '$&\u034f').normalize(form);
}

/** Leaves only what a reader sees, in one Unicode form. */
export const withoutSpacing = (text: string): string => inUnicodeForm(text.replace(SPACING, ''));

export const isBlank = (text: string): boolean => !VISIBLE.test(text);

/** Finds the words of scripts without spaces too. Making it loads Unicode's tables. */
export const wordSegmenter = lazily(() => new Intl.Segmenter('und', { granularity: 'word' }));
