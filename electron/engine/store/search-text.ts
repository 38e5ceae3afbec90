// The index splits text at ASCII's spaces and punctuation, and folds ASCII's letters. Whatever else
// a text has is split and folded here, before the index sees it.
import { soughtWords } from '#shared/query/matches.ts';
import { type QueryTerm, queryError } from '#shared/query/parse.ts';
import { foldedWords } from '#shared/query/words.ts';
import { quote } from '#shared/wording.ts';

/** Matches what the index would take for one word, where that has more than ASCII in it. */
const BEYOND_ASCII = /(?<![A-Za-z\d])[A-Za-z\d]*[\x80-\uffff][A-Za-z\d\x80-\uffff]*/g;
/** The index takes this for a word, and no query does, so no phrase reaches across it. */
const BETWEEN_TEXTS = ' ¶ ';

function folded(text: string): string {
  const isAscii = Buffer.byteLength(text) === text.length;
  return isAscii ? text : text.replace(BEYOND_ASCII, (run) => ` ${foldedWords(run)} `);
}

export function toIndexedText(texts: string[]): string {
  return texts.filter(Boolean).map(folded).join(BETWEEN_TEXTS);
}

/** Gives the MATCH expression for a word or a phrase. */
export function toMatchExpression(term: QueryTerm): string {
  const words = soughtWords(term);
  if (words.length === 0)
    throw queryError(`${quote(term.value)} has no letter or digit to search for.`, term.range);
  return words.map(({ word, isPrefix }) => `"${word}"${isPrefix ? '*' : ''}`).join(' + ');
}
