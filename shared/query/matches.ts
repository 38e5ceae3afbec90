// Finds a query's words and phrases in a text, as the search index does.
import type { TextRange } from '../text.ts';
import { parseQuery, type QueryTerm, TEXT_FIELDS, termsOf } from './parse.ts';
import { takesEndings, type Word, wordsOf } from './words.ts';

/** A run of one sign counts as one, so that "C+" does not find C++. Between spaces, - and / are signs too. */
const SIGNS = /([\p{Sm}\p{Sc}#%&@*^＃％＆＠＊])\1{0,99}|(?<= )[-/](?= )/gu;

const SEARCHES_WORDS = [...TEXT_FIELDS, 'note', 'excerpt'];

export interface SoughtWord extends Word {
  isPrefix: boolean;
}

/** In quotes, signs count as they are written. The index does not know of them. */
export function hasSigns({ value, isQuoted }: QueryTerm): boolean {
  return isQuoted === true && value.search(SIGNS) >= 0;
}

function wordsAndSignsOf(text: string): Word[] {
  const signs = Array.from(text.matchAll(SIGNS), ({ 0: sign, index: start }) => ({
    start,
    end: start + sign.length,
    word: sign.normalize('NFKC'),
  }));
  return [...wordsOf(text), ...signs].sort((a, b) => a.start - b.start);
}

export function soughtWords({ value, isPrefix }: QueryTerm, split = wordsOf): SoughtWord[] {
  return split(value).map((each, index, { length }) => ({
    ...each,
    isPrefix: takesEndings(each.word) || (isPrefix && index === length - 1),
  }));
}

const touchesPrevious = (words: Word[], index: number): boolean =>
  words[index - 1]?.end === words[index]?.start;

/** Makes the function that finds every place of a word or a phrase. */
export function finderOf(term: QueryTerm): (text: string) => TextRange[] {
  const isAsWritten = hasSigns(term);
  const split = isAsWritten ? wordsAndSignsOf : wordsOf;
  const sought = soughtWords(term, split);
  const standsAt = (words: Word[], first: number): boolean =>
    sought.every(({ word, isPrefix }, step) => {
      const found = words[first + step]?.word;
      if (isPrefix ? !found?.startsWith(word) : found !== word) return false;
      // "C#" is not a C with a heading after it.
      const mustTouch = isAsWritten && touchesPrevious(sought, step);
      return !mustTouch || touchesPrevious(words, first + step);
    });
  return (text) => {
    const words = sought.length > 0 ? split(text) : [];
    const places: TextRange[] = [];
    for (const [first, { start }] of words.entries()) {
      const last = standsAt(words, first) && words[first + sought.length - 1];
      if (last) places.push({ start, end: last.end });
    }
    return places;
  };
}

/** Gives the words and phrases that a valid query looks for. */
export function soughtIn(query: string): QueryTerm[] {
  return termsOf(parseQuery(query), true).filter(
    ({ field, pattern }) => field === undefined || (SEARCHES_WORDS.includes(field) && !pattern),
  );
}

/** A list's text is the answer, so a word that is sought in the prompt or in a note is no hit there. */
export const soughtInExcerpt = (terms: QueryTerm[]): QueryTerm[] =>
  terms.filter(({ field }) => field === undefined || field === 'answer' || field === 'excerpt');

export function matchesIn(text: string, terms: QueryTerm[]): TextRange[] {
  return terms.flatMap((term) => finderOf(term)(text));
}
