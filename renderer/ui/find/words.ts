// What the reviewer is looking for with Ctrl+F. Finding works on the text that is in the page, so
// whatever folds a text away, or puts off drawing it, asks here whether it has to show it.
import { createContext, use, useMemo } from 'react';

export const WordsToFind = createContext('');

/** Matches the words in any letter case, with any white space between them. */
export function patternOf(words: string): RegExp {
  return new RegExp(words.split(/\s+/).map(RegExp.escape).join('\\s+'), 'giu');
}

const withoutEscapes = (json: string): string =>
  json.replace(/\\(?:u([\da-f]{4})|[nrt])/gi, (_, code?: string) =>
    code ? String.fromCharCode(Number.parseInt(code, 16)) : ' ',
  );

/**
 * Tells whether a text could show the words once it is drawn. Drawing takes away the signs of
 * Markdown and the escapes of JSON, so only letters and digits are compared.
 */
export function mayShow(text: string, words: string): boolean {
  if (words === '') return false;
  const letters = words.match(/[\p{L}\p{N}]/gu);
  const pattern = letters ? new RegExp(letters.join('[^\\p{L}\\p{N}]*'), 'iu') : patternOf(words);
  return text.search(pattern) !== -1 || withoutEscapes(text).search(pattern) !== -1;
}

/** Gives the words that are being looked for if the text may show them, and otherwise nothing. */
export function useWordsFoundIn(text: string): string | undefined {
  const words = use(WordsToFind);
  return useMemo(() => (mayShow(text, words) ? words : undefined), [text, words]);
}
