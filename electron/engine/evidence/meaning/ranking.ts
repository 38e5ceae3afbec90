// Pairs an answer's sentences with hidden passages by meaning, for the list of the closest.
import { memoised } from '#shared/memoised.ts';
import type { Point } from '../../model/vector.ts';
import type { Compared } from '../format.ts';
import { type Pairing, stretchesIn } from '../rewording/nearest.ts';
import { type Stretch, sentencesOf } from '../rewording/sentences.ts';
import type { HiddenStretch } from '../rewording/stem-index.ts';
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
import { isEnglish, othersNamedFor, wordsAt } from './sentences.ts';
import { closenessOfWords, contentWordsOf } from './words.ts';

interface Pair extends AnswerSentence {
  hidden: HiddenStretch;
  score: number;
}

/** Each says how much one thing counts, where the closeness of the two sentences counts 1. */
const WEIGHTS = {
  closeWords: 0.55,
  sharedStems: 0.05,
  hiddenToShown: 0.4,
  namesAnother: 0.15,
  unequalLength: 0.2,
  answerToShown: 0.9,
  answerToItself: 1.1,
  fewWords: 0.4,
};
/** The model reads the single words of only this many of the best pairs. */
const READ_BY_WORD = 24;
/** Only a few sentences are averaged, so that one near twin does not decide. */
const NEIGHBOURS = 3;
/** A sentence is compared with this many on each side, so that a long answer takes linear time. */
const WITHIN_SENTENCES = 32;
/** A secret that an answer repeats in several fields must not drop out of the list. */
const MOST_TO_ITSELF = 0.3;
/** A short secret may be told inside a long sentence, and a reviewer may select a few words of one. */
const MOST_UNEQUAL = Math.log(2);
/** It is added to both counts of words, since two against four is no real difference. */
const LENGTH_SMOOTHING = 2;

function selectedSentences(text: string): AnswerSentence[] {
  const scanned = { pointer: '', text };
  const sentences = sentencesOf(scanned);
  // The model gives even a lone emoji a meaning, which is close to something.
  if (sentences.every(({ words }) => words.length === 0) || !isEnglish(sentences)) return [];
  return stretchesIn(scanned, true).map((stretch) => ({ scanned, stretch }));
}

function unequalLength(one: Stretch, other: Stretch): number {
  const ratio = (one.words.length + LENGTH_SMOOTHING) / (other.words.length + LENGTH_SMOOTHING);
  return Math.min(MOST_UNEQUAL, Math.abs(Math.log(ratio)));
}

function namesAnother(named: string[], { hidden }: Candidate): boolean {
  const isOwnerNamed = hidden.paragraph.copies.some(({ owner = '' }) => named.includes(owner));
  return named.length > 0 && !isOwnerNamed;
}

/** An answer's own subject comes up in many of its sentences. The closest is left out, since a leak may take two. */
function toRestOfAnswer(own: MeasuredSentence, at: number, measures: Measures): number {
  const closest = measures.sentences
    .slice(Math.max(0, at - WITHIN_SENTENCES), at + WITHIN_SENTENCES + 1)
    .filter((other) => other !== own)
    .map((other) => measures.closeness(own.point, other.point))
    .sort((a, b) => b - a);
  return Math.min(MOST_TO_ITSELF, mean(closest.slice(1, 1 + NEIGHBOURS)));
}

/** Gives how likely a sentence is to be close to some hidden passage without giving any away. */
function innocenceOf(sentence: MeasuredSentence, at: number, measures: Measures): number {
  return (
    WEIGHTS.answerToShown * sentence.toShown +
    WEIGHTS.answerToItself * toRestOfAnswer(sentence, at, measures) +
    WEIGHTS.fewWords / Math.sqrt(Math.max(1, sentence.stretch.words.length))
  );
}

/** A whole answer's sentences compete with each other. A selection is what the reviewer suspects, and is taken as it is. */
async function scoreBySentences(
  { texts, comparison }: Compared,
  source: VectorSource,
  selection: string | undefined,
): Promise<Pair[]> {
  const isWhole = selection === undefined;
  const answer = isWhole ? answerSentences(texts) : selectedSentences(selection);
  const measures = await measure(answer, comparison, source);
  const othersNamedIn = othersNamedFor(comparison);
  const known = new Map<Point, number>();
  const hiddenToShown = ({ point }: Candidate): number =>
    memoised(known, point, () => mean(measures.toShown(point).slice(0, NEIGHBOURS)));

  const pairs: Pair[] = [];
  for (const [at, sentence] of measures.sentences.entries()) {
    const { scanned, stretch } = sentence;
    const innocence = isWhole ? innocenceOf(sentence, at, measures) : 0;
    const named = othersNamedIn(wordsAt(scanned, stretch));
    for (const candidate of sentence.candidates) {
      const { hidden, closeness, stems } = candidate;
      const against =
        WEIGHTS.hiddenToShown * hiddenToShown(candidate) +
        WEIGHTS.namesAnother * Number(namesAnother(named, candidate)) +
        WEIGHTS.unequalLength * unequalLength(stretch, hidden);
      const score = closeness + WEIGHTS.sharedStems * stems - against - innocence;
      pairs.push({ scanned, stretch, hidden, score });
    }
    await source.giveWay();
  }
  return pairs.sort((a, b) => b.score - a.score);
}

export async function pairingsByMeaning(
  compared: Compared,
  source: VectorSource,
  selection?: string,
): Promise<Pairing[]> {
  const pairs = await scoreBySentences(compared, source, selection);
  const best = pairs.slice(0, READ_BY_WORD).map(({ scanned, stretch, hidden }) => ({
    answer: contentWordsOf(scanned, stretch),
    hidden: contentWordsOf(hidden.paragraph.copies[0], hidden),
  }));
  const byWords = await closenessOfWords(best, source);
  return pairs.map(({ scanned, stretch, hidden, score }, at) => {
    const sum = score + WEIGHTS.closeWords * (byWords[at] ?? 0);
    // The sum mostly lies between -1 and 1. A pair below that gets no positive score, and is not listed.
    return { scanned, stretch, paragraph: hidden.paragraph, score: (1 + sum) / 2 };
  });
}
