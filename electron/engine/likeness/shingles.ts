// A text as the hashes of its overlapping runs of words, whatever their case or punctuation.
// The operators between the words of a run are part of it.
import type { TextRange } from '#shared/text.ts';
import { WORD } from '../evidence/fold.ts';
import { type FoldedText, foldForMatching, hashOfLetters } from '../evidence/folded-text.ts';
import { operatorsBetween } from '../evidence/operators.ts';

export interface Shingles {
  /** One for each word at which a whole run begins. */
  hashes: Int32Array;
  /** The word after each run. */
  ends: Int32Array;
  words: number;
}

export function mix(value: number): number {
  const spread = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const again = Math.imul(spread ^ (spread >>> 13), 0xc2b2ae35);
  return again ^ (again >>> 16);
}

interface HashedWord {
  hash: number;
  /** This is the hash of the operators before it. */
  operators: number;
  weight: number;
}

/** A word is taken whole, with its parts after an apostrophe or an invisible character. */
function hashedWords(folded: FoldedText): HashedWord[] {
  const words: HashedWord[] = [];
  let previous: TextRange | undefined;
  for (let first = 0, last = 1; first < folded.units; first = last++) {
    while (last < folded.units && folded.weight(last) === 0) last += 1;
    const range = folded.rangeOf({ first, last });
    words.push({
      hash: mix(folded.hashWithMarks(folded.at(first), folded.at(last) - folded.at(first))),
      operators: previous ? hashOfLetters(operatorsBetween(folded.written, previous, range)) : 0,
      weight: folded.weight(first),
    });
    previous = range;
  }
  return words;
}

/** In scripts without spaces, several characters count as one word. */
export function shinglesOf(text: string, length: number): Shingles {
  const words = hashedWords(foldForMatching(text));
  const hashes = new Int32Array(words.length);
  const ends = new Int32Array(words.length);
  let count = 0;
  for (; count < words.length; count += 1) {
    let hash = 0;
    let weight = 0;
    let end = count;
    for (; end < words.length && weight < length * WORD; end += 1) {
      const word = words[end] as HashedWord;
      hash = mix(hash + word.hash + (end > count ? word.operators : 0));
      weight += word.weight;
    }
    if (weight < length * WORD) break;
    hashes[count] = hash;
    ends[count] = end;
  }
  return { hashes: hashes.subarray(0, count), ends: ends.subarray(0, count), words: words.length };
}
