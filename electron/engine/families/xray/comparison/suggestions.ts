// Pairs of positions that read alike. Likeness of words cannot tell agreement from opposition.

import type { Board, Member } from '#shared/families/xray/positions.ts';
import { wordSegmenter } from '#shared/text.ts';

const LEAST_SIMILARITY = 0.12;
const SMALL_WORDS = new Set(
  `the and for that this with are was were not but its from have has had will would can
  could should than then they their them there what which when who does more most much
  very also into over only such some any all about because been being`.split(/\s+/),
);
const MAX_LENGTH = 2000;

function termsOf({ claim, quote }: Member): string[] {
  // The claim counts twice, since it is the position without the model's manner.
  const text = `${claim} ${claim} ${quote}`.slice(0, MAX_LENGTH).normalize('NFKC').toLowerCase();
  return [...wordSegmenter().segment(text)]
    .filter(({ isWordLike }) => isWordLike)
    .filter(({ segment }) => !SMALL_WORDS.has(segment) && !/^[a-z]{1,2}$/.test(segment))
    .map(({ segment }) => segment.replace(/(?<=[a-z]{3})(ing|ed|es|s|e)$/, ''));
}

/** Gives TF-IDF vectors of unit length, since a word that the whole cell uses says little. */
function vectorsOf(members: Member[]): Map<string, number>[] {
  const counts = members.map((member) => Map.groupBy(termsOf(member), (term) => term));
  const terms = counts.flatMap((each) => [...each.keys()]);
  const spread = Map.groupBy(terms, (term) => term);
  return counts.map((each) => {
    const weights = [...each].map(([term, { length }]): [string, number] => [
      term,
      (1 + Math.log(length)) * Math.log(1 + members.length / (spread.get(term)?.length ?? 1)),
    ]);
    const size = Math.sqrt(weights.reduce((sum, [, weight]) => sum + weight ** 2, 0));
    return new Map(weights.map(([term, weight]) => [term, weight / size]));
  });
}

function cosine(
  one: Map<string, number> = new Map(),
  other: Map<string, number> = new Map(),
): number {
  let sum = 0;
  for (const [term, weight] of one) sum += weight * (other.get(term) ?? 0);
  return sum;
}

/** Pairs each position with the one of each other model that is most like it. */
export function likelyPairs(members: Member[]): Board['suggestions'] {
  const vectors = vectorsOf(members);
  const best = new Map<string, Board['suggestions'][number]>();
  const offer = (one: Member, other: Member, similarity: number): void => {
    const pair = { one: one.key, other: other.key, similarity };
    for (const name of [`${one.key} ${other.model}`, `${other.key} ${one.model}`]) {
      if (similarity > (best.get(name)?.similarity ?? LEAST_SIMILARITY)) best.set(name, pair);
    }
  };
  for (const [index, one] of members.entries()) {
    for (const [otherIndex, other] of members.entries()) {
      if (otherIndex > index && one.model !== other.model)
        offer(one, other, cosine(vectors[index], vectors[otherIndex]));
    }
  }
  return [...new Set(best.values())].sort((a, b) => b.similarity - a.similarity);
}
