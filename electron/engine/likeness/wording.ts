// A text as its pairs of neighbouring words, whatever their case, spacing and punctuation. Numbers
// and signs count as words, since `a + b` is not `a * b`.
import { inUnicodeForm, wordSegmenter } from '#shared/text.ts';
import { mix } from './shingles.ts';

export interface Wording {
  /** These are the hashes of its words in order, between a mark for its start and one for its end. */
  words: Int32Array;
  /** The pair at each place is that of the word there and the next. */
  pairs: Int32Array;
  /** These are the hashes of its numbers and signs, in order. */
  signs: Int32Array;
  /** It counts words, where a Chinese or Japanese character is part of one. */
  length: number;
}

const BY_CHARACTER = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
const BY_DICTIONARY = String.raw`\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const LETTER = String.raw`[[\p{L}\p{M}\p{N}_]--[${BY_CHARACTER}${BY_DICTIONARY}]]`;
/** A minus or a point belongs to a number only where no word or bracket stands before it. */
const NUMBER = String.raw`(?:(?<![\p{L}\p{N}.\)\]])-?\.?)?\p{Nd}+(?:[.,]\p{Nd}+)*${LETTER}*|[〇零一二两三四五六七八九十百千万亿]`;
/** A hyphen counts only where it joins no two words, and these marks only where they end no clause. */
const MARK = String.raw`(?<!\p{L}{2})-|-(?!\p{L}{2})|(?<![\p{L}!])!(?=[\p{L}\(])|(?<=\p{Nd})!|(?<=\[):|:(?=\])`;
const SIGN = String.raw`[!\-]?[\p{Sm}*\/%&^]+|${MARK}|[\p{Sc}\p{So}#@\(\)\[\]]`;
const TOKEN = new RegExp(
  `(${NUMBER}|${SIGN})|([${BY_CHARACTER}])|([${BY_DICTIONARY}]+)|${LETTER}+`,
  'gv',
);
const UNSEEN = /[\p{Default_Ignorable_Code_Point}'’]/gu;
/** Markdown's bullets and bold type are written with signs, and mean none. */
const MARKUP = /^[ \t]*[-*] |(?<![\w*)])\*\*(?=[^\s*])([^*\n]+)\*\*(?![\w*])/gm;
const WORDS_PER_CHARACTER = 0.6;
const EDGE = 1;

function hashOf(text: string, from = 0, to = text.length): number {
  let hash = 0;
  for (let at = from; at < to; at += 1) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return mix(hash);
}

const SPACE = ' '.charCodeAt(0);
const A = 'a'.charCodeAt(0);
const Z = 'z'.charCodeAt(0);

/**
 * Hashes the words from `from` on that have only the letters a to z and a space after them, and gives
 * the place after the last. Most words are such, and this is quicker than matching each with `TOKEN`.
 */
function addPlainWords(hashes: number[], text: string, from: number): number {
  let start = from;
  for (let at = from; at < text.length; at += 1) {
    const code = text.charCodeAt(at);
    if (code >= A && code <= Z) continue;
    if (code !== SPACE) break;
    if (at > start) hashes.push(hashOf(text, start, at));
    start = at + 1;
  }
  return start;
}

/** Going through upper case makes "ß" and "ss" one, and both forms of sigma. */
export function withoutCase(text: string): string {
  const isAscii = Buffer.byteLength(text) === text.length;
  return (isAscii ? text : inUnicodeForm(text, 'NFKC').toUpperCase()).toLowerCase();
}

/** Gives the hash of each run of `length` words. */
export function runsOf(words: Int32Array, length: number): Int32Array {
  const runs = new Int32Array(Math.max(0, words.length - length + 1));
  for (let at = 0; at < runs.length; at += 1) {
    let hash = 0;
    for (let step = 0; step < length; step += 1) hash = mix(hash + (words[at + step] as number));
    runs[at] = hash;
  }
  return runs;
}

/** Spreading the hashes into a list would take many times their memory, which a huge text cannot spare. */
function betweenEdges(hashes: number[]): Int32Array {
  if (hashes.length === 0) return new Int32Array();
  const words = new Int32Array(hashes.length + 2).fill(EDGE);
  words.set(hashes, 1);
  return words;
}

export function wordingOf(written: string): Wording {
  const text = withoutCase(written).replace(UNSEEN, '').replace(MARKUP, '$1');
  const hashes: number[] = [];
  const signs: number[] = [];
  let characters = 0;
  TOKEN.lastIndex = addPlainWords(hashes, text, 0);
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const [token, sign, character, unspaced] = match;
    if (unspaced)
      for (const { segment } of wordSegmenter().segment(token)) hashes.push(hashOf(segment));
    else hashes.push(hashOf(token));
    if (sign) signs.push(hashOf(token));
    if (character) characters += 1;
    TOKEN.lastIndex = addPlainWords(hashes, text, TOKEN.lastIndex);
  }
  const words = betweenEdges(hashes);
  return {
    words,
    pairs: runsOf(words, 2),
    signs: Int32Array.from(signs),
    length: hashes.length - characters * (1 - WORDS_PER_CHARACTER),
  };
}

/** Gives the distinct numbers in rising order, in which two lists are compared in one pass. */
export function distinct(numbers: Int32Array): Int32Array {
  const sorted = numbers.toSorted();
  let count = 0;
  for (let at = 0; at < sorted.length; at += 1)
    if (count === 0 || sorted[at] !== sorted[count - 1]) sorted[count++] = sorted[at] as number;
  return sorted.subarray(0, count);
}

/** Counts what two sorted lists have in common. */
export function countShared(one: Int32Array, other: Int32Array): number {
  let shared = 0;
  for (let left = 0, right = 0; left < one.length && right < other.length; ) {
    const difference = (one[left] as number) - (other[right] as number);
    if (difference === 0) shared += 1;
    if (difference <= 0) left += 1;
    if (difference >= 0) right += 1;
  }
  return shared;
}
