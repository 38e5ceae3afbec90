// Decides what each character counts as, whatever its case, accents or Unicode form.

/** This is the weight of a whole word. */
export const WORD = 24;
/** These weights make five words of eight Chinese or Japanese characters, or twelve Thai letters. */
const UNSPACED: [script: RegExp, weight: number][] = [
  [/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Bopomofo}\p{sc=Yi}ー]/u, 15],
  [/[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{sc=Tibetan}]/u, 10],
];

/** Accents, points and the Indic dot below are optional in writing. Vowel, tone and voicing marks are not. */
const OPTIONAL_MARK =
  /[[\p{sc=Inherited}\p{sc=Cyrillic}\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\u093c\u09bc\u0a3c\u0abc\u0b3c]--[\u3099\u309a]]/v;
/** Unicode writes these with an accent, but to their readers they are letters of their own. */
const OWN_LETTERS = new Set(Array.from('йїўѓќ', (letter) => letter.normalize('NFD')));
/** These are typed in place of each other. The Arabic stroke that stretches a word stands for nothing. */
const VARIANTS: Record<string, string> = {
  ٱ: 'ا',
  ى: 'ي',
  ی: 'ي',
  ک: 'ك',
  '\u0640': '',
  '\u0901': '\u0902',
};
const VARIANT = new RegExp(Object.keys(VARIANTS).join('|'), 'g');
const JOINER = /[\p{Default_Ignorable_Code_Point}'’‘ʼ´`＇]/u;

/** A word has parts where these meet, as in `Java로`, `4417원` and `Acme™`. Digits go with cased letters. */
export type LetterSort = 'cased' | 'caseless' | 'sign';

export interface FoldedCharacter {
  /** A joiner may end a word or stand inside one, as an apostrophe or a zero-width space does. */
  role: 'letter' | 'mark' | 'joiner' | 'separator';
  /** Holds its letters and marks, in order. */
  parts: { code: number; isMark: boolean }[];
  sort?: LetterSort;
  /** Only a character of a script without spaces has a weight of its own. */
  weight?: number;
}

/** Gives a character decomposed and without case, or nothing for a joiner. */
export function plainFormOf(character: string): string {
  if (JOINER.test(character)) return '';
  // Going through upper case makes "ß" and "ss" one, and both forms of sigma.
  return character.normalize('NFKD').toLowerCase().toUpperCase().toLowerCase();
}

function sortOf(character: string, letters: string): LetterSort {
  if (/[[\p{S}\p{No}]--\p{Alphabetic}]/v.test(character)) return 'sign';
  return /\p{Lo}/u.test(letters) ? 'caseless' : 'cased';
}

function partsOf(plain: string): FoldedCharacter['parts'] {
  return (plain.match(/[\p{L}\p{N}\p{M}]/gu) ?? []).flatMap((part): FoldedCharacter['parts'] => {
    const isMark = /\p{M}/u.test(part);
    if (isMark) return [{ code: part.codePointAt(0) as number, isMark }];
    return part.split('').map((half) => ({ code: half.charCodeAt(0), isMark }));
  });
}

function fold(codePoint: number): FoldedCharacter {
  const character = String.fromCodePoint(codePoint);
  if (JOINER.test(character)) return { role: 'joiner', parts: [] };
  const plain = plainFormOf(character).replace(VARIANT, (variant) => VARIANTS[variant] ?? variant);
  const letters = plain.replace(/[^\p{L}\p{N}]/gu, '');
  const parts = partsOf(plain);
  if (letters === '') return { role: /^\p{M}*$/u.test(plain) ? 'mark' : 'separator', parts };
  const weight = UNSPACED.find(([script]) => script.test(letters))?.[1];
  return { role: 'letter', parts, sort: sortOf(character, letters), weight };
}

/** More marks than this on one letter are decoration. */
const MAX_MARKS = 8;

/** Adds a mark to those of a letter, if it changes the word. They are sorted, since typists' orders differ. */
export function withMark(letter: number, marks: string, code: number): string {
  if (letter < 128 || marks.length >= MAX_MARKS) return marks;
  const mark = String.fromCodePoint(code);
  if (OPTIONAL_MARK.test(mark) && !OWN_LETTERS.has(String.fromCharCode(letter) + mark))
    return marks;
  return marks === '' ? mark : [...new Set(marks + mark)].sort().join('');
}

const ASCII = Array.from({ length: 128 }, (_, code) => fold(code));
/** Holds the letter that each ASCII character folds to, or zero. */
export const ASCII_LETTERS = Uint8Array.from(ASCII, ({ parts }) => parts[0]?.code ?? 0);
const others = new Map<number, FoldedCharacter>();

export function foldCharacter(codePoint: number): FoldedCharacter {
  const known = ASCII[codePoint] ?? others.get(codePoint);
  if (known) return known;
  const made = fold(codePoint);
  others.set(codePoint, made);
  return made;
}
