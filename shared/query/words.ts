// What search takes for a word, and which spellings it takes for the same word. The index, the
// query and the marks on screen all go by this. A change here needs a migration that reindexes.
import type { TextRange } from '../text.ts';

const LETTER = String.raw`[\p{L}\p{N}\p{Co}]`;
/** These scripts have no spaces, so each letter counts as a word, and a phrase finds any run of them. */
const UNSPACED = String.raw`[[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ーｰ]&&${LETTER}]`;
const HANGUL = String.raw`[\p{sc=Hangul}&&\p{L}]`;
const SPACED = `[${LETTER}--${UNSPACED}--${HANGUL}]`;
/** A soft hyphen or a joiner is inside its word. A non-joiner is too, but in Persian it sets an ending apart. */
const INSIDE = String.raw`[\p{M}\u00ad\u200d\u2060]|(?<!\p{scx=Arabic})\u200c`;

/** An endless word is cut into pieces, or it would overflow the stack, and its marks take quadratic time to sort. */
const WORD = new RegExp(
  [
    String.raw`(?:[A-Za-z\d]{1,100000}|${SPACED})(?:${SPACED}|${INSIDE}){0,200}`,
    String.raw`${UNSPACED}[\p{M}ﾞﾟ]{0,30}`,
    `${HANGUL}{1,200}`,
    String.raw`\p{So}`,
  ].join('|'),
  'gv',
);
const KOREAN = new RegExp(`^${HANGUL}`, 'v');

/** Accents, points and the nukta of Hindi are optional in writing. The vowel and tone marks of other scripts are not. */
const OPTIONAL =
  /[[\p{M}&&[\p{sc=Inherited}\p{sc=Cyrillic}\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}]]--[\u3099\u309a]]|[\p{Default_Ignorable_Code_Point}\u0640\u093c]|[\p{ASCII}--[a-z\d]]/gv;
/** Unicode writes these with an accent, but to their readers they are letters of their own. */
const NOT_OWN_LETTERS = /[^йїўѓќ]+/g;
/** These are typed in place of each other. The last are the two nasal marks of Hindi. */
const SAME_LETTERS: Record<string, string> = {
  ς: 'σ',
  ł: 'l',
  ø: 'o',
  đ: 'd',
  ٱ: 'ا',
  ة: 'ه',
  ى: 'ي',
  ی: 'ي',
  ک: 'ك',
  '\u0901': '\u0902',
};
const VARIANT = new RegExp(`[${Object.keys(SAME_LETTERS).join('')}]`, 'g');

const MOST_REMEMBERED = 50_000;
/** V8 keeps a longer piece of a text as a view of the whole, which could then not be freed. */
const LONGEST_REMEMBERED = 12;

/** Most words recur, and looking one up is several times quicker than folding it. */
function remembering(make: (text: string) => string): (text: string) => string {
  const remembered = new Map<string, string>();
  return (text) => {
    if (text.length > LONGEST_REMEMBERED) return make(text);
    const known = remembered.get(text);
    if (known !== undefined) return known;
    if (remembered.size >= MOST_REMEMBERED) remembered.clear();
    const made = make(text);
    remembered.set(text, made);
    return made;
  };
}

function foldAnew(written: string): string {
  // A sign such as ™ would otherwise turn into letters.
  if (/^\p{So}/u.test(written)) return written;
  // Going by way of capitals makes ß and ss the same.
  const lowerCased = written.normalize('NFKC').toLowerCase().toUpperCase().toLowerCase();
  return lowerCased
    .replace(NOT_OWN_LETTERS, (run) => run.normalize('NFD').replace(OPTIONAL, '').normalize())
    .replace(VARIANT, (letter) => SAME_LETTERS[letter] ?? letter);
}

/** ASCII and the common Chinese characters need no more than small letters. */
const NEEDS_FOLDING = /[\x80-\u4dff\ua000-\uffff]/;
const foldRemembering = remembering(foldAnew);

function fold(written: string): string {
  return NEEDS_FOLDING.test(written) ? foldRemembering(written) : written.toLowerCase();
}

export interface Word extends TextRange {
  /** It is folded, and so has no case, width, accents or points. */
  word: string;
}

export function wordsOf(text: string): Word[] {
  const words: Word[] = [];
  for (const { 0: written, index: start } of text.matchAll(WORD)) {
    const word = fold(written);
    if (word !== '') words.push({ start, end: start + written.length, word });
  }
  return words;
}

/** Gives the same words as `wordsOf`, with spaces between them. */
export const foldedWords = remembering((text) => text.match(WORD)?.map(fold).join(' ') ?? '');

/** Korean writes its particles and endings onto the word, so a word is sought as a beginning. */
export const takesEndings = (word: string): boolean => KOREAN.test(word);
