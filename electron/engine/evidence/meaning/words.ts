// Compares two sentences word by word, since "cliff" for "ledge" is lost in the meaning of a whole sentence.
import { dot, toUnit, type Vector } from '../../model/vector.ts';
import type { Foldable } from '../passage.ts';
import type { Stretch } from '../rewording/sentences.ts';
import { mean, type VectorSource } from './closeness.ts';

export interface WordsOfPair {
  answer: string[];
  hidden: string[];
}

/** Synonyms come about this close. The same word counts no more, since the stems have counted it. */
const MOST_PER_WORD = 0.65;

export function contentWordsOf({ text }: Foldable, { words }: Stretch): string[] {
  return [...new Set(words.map(({ start, end }) => text.slice(start, end).toLowerCase()))];
}

/** Gives, for each pair, how close the answer's nearest word comes to a hidden word, on average. */
export async function closenessOfWords(
  pairs: WordsOfPair[],
  source: VectorSource,
): Promise<number[]> {
  const words = [...new Set(pairs.flatMap(({ answer, hidden }) => [...answer, ...hidden]))];
  const vectors = await source.vectorsOf(words.map((word) => [word]));
  const units = new Map(words.map((word, at) => [word, toUnit(vectors[at] as Vector)]));
  const unitsOf = (some: string[]): Float32Array[] => some.flatMap((word) => units.get(word) ?? []);
  return pairs.map(({ answer, hidden }) => {
    const others = unitsOf(answer);
    const nearest = unitsOf(hidden).map((word) =>
      Math.max(0, ...others.map((other) => dot(word, other))),
    );
    return mean(nearest.map((closeness) => Math.min(MOST_PER_WORD, closeness)));
  });
}
