// Pairs an answer's sentences with hidden passages by meaning, for the list of the closest.
import { memoised } from '#shared/memoised.ts';
import type { Point } from '../../model/vector.ts';
import type { Compared } from '../format.ts';
import { type Pairing, stretchesIn } from '../rewording/nearest.ts';
import { sentencesOf } from '../rewording/sentences.ts';
import {
  type AnswerSentence,
  answerSentences,
  type Candidate,
  type MeasuredSentence,
  type Measures,
  mean,
  measure,
  type VectorSource,
} from './closeness.ts';
import { isEnglish } from './sentences.ts';

type Allowance = (sentence: MeasuredSentence, candidate: Candidate) => number;

const STEMS_SHARE = 0.1;
/** Only a few sentences are averaged, so that one near twin does not decide. */
const NEIGHBOURS = 3;

function selectedSentences(text: string): AnswerSentence[] {
  const scanned = { pointer: '', text };
  const sentences = sentencesOf(scanned);
  // The model gives even a lone emoji a meaning, which is close to something.
  if (sentences.every(({ words }) => words.length === 0) || !isEnglish(sentences)) return [];
  return stretchesIn(scanned, true).map((stretch) => ({ scanned, stretch }));
}

/** Gives how much of a pair's closeness comes from the scene, which most of both sides are about. */
function allowanceForScene({ toShown }: Measures): Allowance {
  const known = new Map<Point, number>();
  return ({ toShown: answerToShown, byChance }, { point }) => {
    const hiddenToShown = memoised(known, point, () => mean(toShown(point).slice(0, NEIGHBOURS)));
    return answerToShown + byChance + hiddenToShown / 2;
  };
}

/** A whole answer's sentences compete with each other. A selection is what the reviewer suspects, and is taken as it is. */
export async function pairingsByMeaning(
  { texts, comparison }: Compared,
  source: VectorSource,
  selection?: string,
): Promise<Pairing[]> {
  const isWhole = selection === undefined;
  const answer = isWhole ? answerSentences(texts) : selectedSentences(selection);
  const measures = await measure(answer, comparison, source);
  const allowance: Allowance = isWhole ? allowanceForScene(measures) : () => 0;
  const pairings: Pairing[] = [];
  for (const sentence of measures.sentences) {
    const { scanned, stretch } = sentence;
    for (const candidate of sentence.candidates) {
      const { hidden, closeness, stems } = candidate;
      const left = closeness + STEMS_SHARE * stems - allowance(sentence, candidate);
      // What is left lies between about -1 and 1, and a score is never negative.
      pairings.push({ scanned, stretch, paragraph: hidden.paragraph, score: (1 + left) / 2 });
    }
    await source.giveWay();
  }
  return pairings;
}
