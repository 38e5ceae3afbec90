// Chooses the sentences of a comparison that the model reads, and words them for it.
import { memoised } from '#shared/memoised.ts';
import type { Wordings } from '../../model/vector.ts';
import type { Comparison } from '../comparison.ts';
import { foldForMatching } from '../folded-text.ts';
import type { Compared } from '../format.ts';
import type { HiddenText } from '../hidden-text.ts';
import type { Foldable } from '../passage.ts';
import { type Sentence, type Stretch, sentencesOf, stretchesOf } from '../rewording/sentences.ts';
import { isSecret } from '../rewording/shared-stems.ts';
import {
  type HiddenStretch,
  indexStems,
  otherLanguageOf,
  type Paragraph,
} from '../rewording/stem-index.ts';

/** The model takes any two texts of a language that it does not know for alike. */
export function isEnglish(sentences: Sentence[]): boolean {
  const words = sentences.flatMap((each) => each.words);
  const inOtherScripts = words.filter(({ form }) => !/^[\p{sc=Latin}\p{N}]/u.test(form.stem));
  return inOtherScripts.length * 2 <= words.length && otherLanguageOf(sentences) === undefined;
}

function englishParagraphs(hidden: HiddenText): Set<Paragraph> {
  return new Set(hidden.index(indexStems).paragraphs.filter((each) => isEnglish(each.sentences)));
}

/** Tells whether the model can read at least half of the answer, and of the hidden text. */
export function isMostlyEnglish({ texts, comparison }: Compared): boolean {
  let [english, all] = [0, 0];
  for (const hidden of comparison.hiddenTexts) {
    english += hidden.index(englishParagraphs).size;
    all += hidden.index(indexStems).paragraphs.length;
  }
  return english * 2 >= all && isEnglish(texts.flatMap(sentencesOf));
}

export function secretStretches(comparison: Comparison): HiddenStretch[] {
  return comparison.hiddenTexts.flatMap((hidden) => {
    const english = hidden.index(englishParagraphs);
    return hidden
      .index(indexStems)
      .stretches.filter(
        ({ paragraph }) => english.has(paragraph) && isSecret(paragraph, comparison),
      );
  });
}

/** Pairs of sentences are left out here, since they would triple the model's work on each answer. */
export function singleSentences(holder: Foldable): Stretch[] {
  const english = sentencesOf(holder).filter((sentence) => isEnglish([sentence]));
  return stretchesOf(english).filter(({ isPair }) => !isPair);
}

export const wordsAt = ({ text }: Foldable, { start, end }: Stretch): string =>
  text.slice(start, end);

export const hiddenWords = (hidden: HiddenStretch): string =>
  wordsAt(hidden.paragraph.copies[0], hidden);

const folded = (word: string): string => foldForMatching(word).spelling;

/** It finds a word that may be a name, and its possessive ending. */
const NAME = /(\p{Lu}\p{L}+)(['’]s)?/gu;

const namesOf = (owner: string): string[] => owner.split(/\P{L}+/u).filter((name) => name !== '');

function castOf({ passages, open }: HiddenText): string[] {
  return [...new Set([...passages, ...open].flatMap(({ owner }) => owner ?? []))];
}

/** Gives the characters who own hidden text, by each part of their names. */
function castByName({ hiddenTexts }: Comparison): Map<string, string[]> {
  const cast = new Map<string, string[]>();
  for (const owner of new Set(hiddenTexts.flatMap((hidden) => hidden.index(castOf))))
    for (const name of namesOf(owner)) memoised(cast, folded(name), () => []).push(owner);
  return cast;
}

/** Gives the characters, other than the responder, whom a sentence names. */
export function othersNamedFor(comparison: Comparison): (sentence: string) => string[] {
  const cast = castByName(comparison);
  return (sentence) =>
    [...sentence.matchAll(NAME)]
      .flatMap(([, name = '']) => cast.get(folded(name)) ?? [])
      .filter((owner) => owner !== comparison.options.responder);
}

/**
 * A shared name makes any two sentences alike, but says whose secret is meant. So a sentence is read
 * both as it stands and with "they" for the names of the cast.
 */
export function wordingsFor(comparison: Comparison): (sentence: string) => Wordings {
  const cast = castByName(comparison);
  if (cast.size === 0) return (sentence) => [sentence];
  const toPronoun = (whole: string, name: string, possessive: string | undefined): string => {
    if (!cast.has(folded(name))) return whole;
    return possessive ? 'their' : 'they';
  };
  return (sentence) => {
    const nameless = sentence.replace(NAME, toPronoun).replace(/\bthey (?=they\b|their\b)/g, '');
    return nameless === sentence ? [sentence] : [sentence, nameless];
  };
}

/** A private note often has no subject, as in "Needs to be seen helping", so its owner's name goes first. */
export function withOwner({ paragraph }: HiddenStretch, wordings: Wordings): Wordings {
  const [name] = namesOf(paragraph.copies[0].owner ?? '');
  const [written, nameless = written] = wordings;
  return name === undefined ? wordings : [`${name}: ${written}`, nameless];
}
