// The `meaning` detector. The model is too slow for a scan, so it finds its matches beforehand, and
// each scan looks them up.
import { hash } from 'node:crypto';
import type { Comparison } from '../comparison.ts';
import type { Compared, FoundHit } from '../format.ts';
import type { HiddenText } from '../hidden-text.ts';
import { sourceOf } from '../passage.ts';
import { isSecret } from '../rewording/shared-stems.ts';
import { type HiddenStretch, indexStems } from '../rewording/stem-index.ts';
import { answerSentences, type MeasuredSentence, measure, type VectorSource } from './closeness.ts';
import { hiddenWords, wordsAt } from './sentences.ts';

/** It names both sentences by their hashes, so it holds only while both stand word for word. */
export interface MeaningMatch {
  answer: string;
  hidden: string;
  likeness: number;
}

/** Raise this when the method changes what is found, so that the model reads every record again. */
export const MEANING_VERSION = 2;

const ALARM_SCORE = 0.4;
const STEMS_SHARE = 0.3;
/** The closer a sentence is to what was shown, the likelier that is its source. */
const SHOWN_SHARE = 0.5;
/** A short prompt is close to little, which makes a leak no likelier. */
const LEAST_TO_SHOWN = 0.2;
/** It must be this much closer to the hidden text, or a secret that the prompt gave away would match. */
const LEAST_LEAD = 0.05;
/** Shorter sentences are alike by chance. */
const LEAST_CONTENT_WORDS = 4;
const WEIGHT_AT_ALARM = 4;
const MAX_WEIGHT = 12;
const HASH_LENGTH = 16;

const hashOf = (text: string): string => hash('sha256', text, 'base64url').slice(0, HASH_LENGTH);

function matchOf(sentence: MeasuredSentence): MeaningMatch[] {
  const { scanned, stretch, candidates, toShown, byChance } = sentence;
  const innocent = byChance + SHOWN_SHARE * Math.max(LEAST_TO_SHOWN, toShown);
  const [best] = candidates
    .filter(({ hidden }) => hidden.words.length >= LEAST_CONTENT_WORDS)
    .filter(({ closeness }) => closeness > toShown + LEAST_LEAD)
    .map(({ hidden, closeness, stems }) => ({
      hidden,
      score: closeness + STEMS_SHARE * stems - innocent,
    }))
    .sort((a, b) => b.score - a.score);
  if (!best || best.score <= ALARM_SCORE) return [];
  const likeness = Math.round((best.score / ALARM_SCORE) * 100) / 100;
  const answer = hashOf(wordsAt(scanned, stretch));
  return [{ answer, hidden: hashOf(hiddenWords(best.hidden)), likeness }];
}

export async function findMatches(
  { texts, comparison }: Compared,
  source: VectorSource,
): Promise<MeaningMatch[]> {
  const answer = answerSentences(texts).filter(
    ({ stretch }) => stretch.words.length >= LEAST_CONTENT_WORDS,
  );
  return (await measure(answer, comparison, source)).sentences.flatMap(matchOf);
}

function hashOfHiddenText({ passages, open }: HiddenText): string {
  const described = [passages, open].map((list) =>
    list.map(({ text, owner, from }) => [text, owner, from]),
  );
  return hashOf(JSON.stringify(described));
}

/** It changes with anything that could change what the model finds. */
export function hashOfInputs({ texts, comparison }: Compared, modelId: string): string {
  const { hiddenTexts, shown, options } = comparison;
  const written = [texts, shown].map((list) => list.map(({ text }) => text));
  const hidden = hiddenTexts.map((each) => each.index(hashOfHiddenText));
  return hashOf(JSON.stringify([MEANING_VERSION, modelId, options, written, hidden]));
}

function stretchesByHash(hidden: HiddenText): Map<string, HiddenStretch[]> {
  return Map.groupBy(hidden.index(indexStems).stretches, (each) => hashOf(hiddenWords(each)));
}

function secretNamed(name: string, comparison: Comparison): HiddenStretch | undefined {
  return comparison.hiddenTexts
    .flatMap((hidden) => hidden.index(stretchesByHash).get(name) ?? [])
    .find(({ paragraph }) => isSecret(paragraph, comparison));
}

/** Gives the hits of the matches whose sentence is still in the answer, and whose source is still hidden. */
export function hitsOf(matches: MeaningMatch[], { texts, comparison, flag }: Compared): FoundHit[] {
  if (matches.length === 0) return [];
  const byAnswer = new Map(matches.map((match) => [match.answer, match]));
  return answerSentences(texts).flatMap(({ scanned, stretch }) => {
    const match = byAnswer.get(hashOf(wordsAt(scanned, stretch)));
    const hidden = match && secretNamed(match.hidden, comparison);
    if (!hidden) return [];
    return comparison
      .firstHiddenPerFlag(hidden.paragraph.copies, (each) => each)
      .map((passage) => ({
        flag: flag ?? passage.flag ?? '',
        detector: 'meaning',
        scanned,
        range: { start: stretch.start, end: stretch.end },
        reason: `May reword ${passage.label}: the local model scores its meaning ${match.likeness.toFixed(2)}, where 1 raises an alarm.`,
        source: sourceOf(passage, { start: hidden.start, end: hidden.end }, 0),
        weight: Math.min(MAX_WEIGHT, Math.round(match.likeness * WEIGHT_AT_ALARM)),
        likeness: match.likeness,
      }));
  });
}
