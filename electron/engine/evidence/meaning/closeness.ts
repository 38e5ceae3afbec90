// Measures how close in meaning each sentence of an answer comes to the hidden text, and to what was shown.
import { type Point, Topic, type Vector, type Wordings } from '../../model/vector.ts';
import type { Comparison } from '../comparison.ts';
import type { ScannedText } from '../format.ts';
import type { Stretch } from '../rewording/sentences.ts';
import { sharedStems } from '../rewording/shared-stems.ts';
import type { HiddenStretch, Paragraph } from '../rewording/stem-index.ts';
import {
  hiddenWords,
  secretStretches,
  singleSentences,
  withOwner,
  wordingsFor,
  wordsAt,
} from './sentences.ts';

export interface VectorSource {
  vectorsOf(sentences: Wordings[], options?: { areHidden: boolean }): Promise<Vector[]>;
  giveWay(): Promise<void>;
}

export interface AnswerSentence {
  scanned: ScannedText;
  stretch: Stretch;
}

export interface Candidate {
  hidden: HiddenStretch;
  point: Point;
  closeness: number;
  /** This is the score of the stems that the sentence shares with that paragraph. */
  stems: number;
}

export interface MeasuredSentence extends AnswerSentence {
  point: Point;
  /** These are the hidden stretches that it comes closest to, closest first. */
  candidates: Candidate[];
  /** It comes this close to a sentence that the responder was shown or may know. */
  toShown: number;
  /** It comes this close to hidden stretches by chance. That grows with the hidden text, and is high for a stock phrase. */
  byChance: number;
}

export interface Measures {
  sentences: MeasuredSentence[];
  /** Gives how close a hidden stretch comes to each sentence that was shown, closest first. */
  toShown(point: Point): number[];
  closeness(one: Point, other: Point): number;
}

const NOTHING_MEASURED: Measures = { sentences: [], toShown: () => [], closeness: () => 0 };

/** Stems and the shown text reorder these, but seldom lift one from further down. */
const CANDIDATES = 30;
/** A secret may be written in several places, so only the candidates after these show what chance gives. */
const MAY_BE_RELATED = 10;

export const mean = (numbers: number[]): number =>
  numbers.reduce((sum, each) => sum + each, 0) / (numbers.length || 1);

export const answerSentences = (texts: ScannedText[]): AnswerSentence[] =>
  texts.flatMap((scanned) => singleSentences(scanned).map((stretch) => ({ scanned, stretch })));

function shownSentences(comparison: Comparison): string[] {
  const holders = [...comparison.shown, ...comparison.knowable()];
  const all = holders.flatMap((each) => singleSentences(each).map((one) => wordsAt(each, one)));
  return [...new Set(all)];
}

function stemScores(stretch: Stretch, comparison: Comparison): Map<Paragraph, number> {
  const shared = comparison.hiddenTexts.flatMap((each) =>
    sharedStems(stretch, each, comparison, 0),
  );
  // The best come first, and a map keeps what it is given last.
  return new Map(shared.reverse().map(({ hidden, score }) => [hidden.paragraph, score]));
}

export async function measure(
  answer: AnswerSentence[],
  comparison: Comparison,
  source: VectorSource,
): Promise<Measures> {
  const secrets = secretStretches(comparison);
  if (answer.length === 0 || secrets.length === 0) return NOTHING_MEASURED;
  const wordingsOf = wordingsFor(comparison);
  const hiddenWordings = secrets.map((each) => withOwner(each, wordingsOf(hiddenWords(each))));
  const hiddenVectors = await source.vectorsOf(hiddenWordings, { areHidden: true });
  const topic = new Topic(hiddenVectors);
  const pointsOf = async (sentences: string[]): Promise<Point[]> =>
    (await source.vectorsOf(sentences.map(wordingsOf))).map((each) => topic.pointOf(each));
  const hiddenPoints = hiddenVectors.map((each) => topic.pointOf(each));
  const shownPoints = await pointsOf(shownSentences(comparison));
  const answerPoints = await pointsOf(answer.map((each) => wordsAt(each.scanned, each.stretch)));
  const toShown = (point: Point): number[] =>
    shownPoints.map((shown) => topic.closeness(point, shown)).sort((a, b) => b - a);

  const sentences: MeasuredSentence[] = [];
  for (const [at, sentence] of answer.entries()) {
    const own = answerPoints[at] as Point;
    const stems = stemScores(sentence.stretch, comparison);
    const candidates = secrets
      .map((hidden, place): Candidate => {
        const point = hiddenPoints[place] as Point;
        const closeness = topic.closeness(own, point);
        return { hidden, point, closeness, stems: stems.get(hidden.paragraph) ?? 0 };
      })
      .sort((a, b) => b.closeness - a.closeness)
      .slice(0, CANDIDATES);
    const unrelated = candidates.slice(MAY_BE_RELATED).map(({ closeness }) => closeness);
    const byChance = Math.max(0, mean(unrelated));
    const [nearestShown = 0] = toShown(own);
    sentences.push({ ...sentence, point: own, candidates, toShown: nearestShown, byChance });
    await source.giveWay();
  }
  return { sentences, toShown, closeness: (one, other) => topic.closeness(one, other) };
}
