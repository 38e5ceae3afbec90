// A text as the hashes of its overlapping runs of words, whatever their case or punctuation.
// The operators between the words of a run are part of it.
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

/** Holds, for each word, its hash, the hash of the operators before it, and its weight. */
interface HashedWords {
  letters: number[];
  operators: number[];
  weights: number[];
}

/** A word is taken whole, with its parts after an apostrophe or an invisible character. */
function hashedWords(folded: FoldedText): HashedWords {
  const words: HashedWords = { letters: [], operators: [], weights: [] };
  let previous = 0;
  for (let first = 0; first < folded.units; ) {
    let last = first + 1;
    while (last < folded.units && folded.weight(last) === 0) last += 1;
    const from = folded.at(first);
    words.letters.push(mix(folded.hashWithMarks(from, folded.at(last) - from)));
    words.weights.push(folded.weight(first));
    if (first === 0 || folded.followsSpace(first)) words.operators.push(0);
    else {
      const before = folded.rangeOf({ first: previous, last: first });
      const signs = operatorsBetween(folded.written, before, folded.rangeOf({ first, last }));
      words.operators.push(hashOfLetters(signs));
    }
    previous = first;
    first = last;
  }
  return words;
}

/** In scripts without spaces, several characters count as one word. */
export function shinglesOf(text: string, length: number): Shingles {
  const { letters, operators, weights } = hashedWords(foldForMatching(text));
  const words = letters.length;
  const hashes = new Int32Array(words);
  const ends = new Int32Array(words);
  let count = 0;
  for (; count < words; count += 1) {
    let hash = 0;
    let weight = 0;
    let end = count;
    for (; end < words && weight < length * WORD; end += 1) {
      const signs = end > count ? (operators[end] as number) : 0;
      hash = mix((hash + (letters[end] as number) + signs) | 0);
      weight += weights[end] as number;
    }
    if (weight < length * WORD) break;
    hashes[count] = hash;
    ends[count] = end;
  }
  return { hashes: hashes.subarray(0, count), ends: ends.subarray(0, count), words };
}
