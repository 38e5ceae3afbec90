// Finds where two texts differ in one word, between the same two neighbours.
import { mix } from './shingles.ts';
import { runsOf, type Wording } from './wording.ts';

type Words = Pick<Wording, 'words'>;

const placeBetween = (before = 0, after = 0): number => mix(mix(before) + after);

/** Gives the place of each word that the other text does not have between the same neighbours. */
function placesOfOwnWords(one: Words, other: Words): Set<number> {
  const theirs = new Set(runsOf(other.words, 3));
  const places = new Set<number>();
  for (const [at, run] of runsOf(one.words, 3).entries())
    if (!theirs.has(run)) places.add(placeBetween(one.words[at], one.words[at + 2]));
  return places;
}

export function hasReplacedWord(one: Words, other: Words): boolean {
  return !placesOfOwnWords(one, other).isDisjointFrom(placesOfOwnWords(other, one));
}

/** Tells whether `one` has a word between two that are neighbours in `other`. */
export function hasAddedWord(one: Words, other: Words): boolean {
  const places = placesOfOwnWords(one, other);
  return other.words.some((word, at) => places.has(placeBetween(word, other.words[at + 1])));
}

/** Tells whether `whole` has all of `part`, in the same order. */
export function isPartOf(part: Int32Array, whole: Int32Array): boolean {
  let found = 0;
  for (const each of whole) if (each === part[found]) found += 1;
  return found === part.length;
}
