// Python writes `NaN`, `Infinity` and `-Infinity`, which JSON lacks. Where a kind allows them, each
// is read as null, while the record's text stays as it was written.
import type { TextRange } from '../text.ts';
import type { Json } from './value.ts';

const ESCAPE_QUOTE_OR_WORD = /\\.|"|(?<![\w.+-])(?:NaN|-?Infinity)(?![\w.])/g;

/** Finds those that stand outside any string. */
export function nonFiniteIn(text: string): TextRange[] {
  if (!text.includes('NaN') && !text.includes('Infinity')) return [];
  const found: TextRange[] = [];
  let isInString = false;
  for (const { 0: token, index: start } of text.matchAll(ESCAPE_QUOTE_OR_WORD)) {
    if (token === '"') isInString = !isInString;
    else if (!isInString && token[0] !== '\\') found.push({ start, end: start + token.length });
  }
  return found;
}

export function replaceNonFinite(text: string, replacement: (word: string) => string): string {
  let result = '';
  let from = 0;
  for (const { start, end } of nonFiniteIn(text)) {
    result += text.slice(from, start) + replacement(text.slice(start, end));
    from = end;
  }
  return result + text.slice(from);
}

export const withNonFiniteAsNull = (text: string): string => replaceNonFinite(text, () => 'null');

/** Use this in the place of `JSON.parse` for the text of a record. */
export function parseRecord(text: string, reviver?: Parameters<typeof JSON.parse>[1]): Json {
  return JSON.parse(withNonFiniteAsNull(text), reviver);
}
