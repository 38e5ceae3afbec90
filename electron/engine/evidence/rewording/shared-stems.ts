// Scores an answer against what was hidden from its model, less what the prompt gave.
import type { TextRange } from '#shared/text.ts';
import type { Comparison } from '../comparison.ts';
import type { HiddenText } from '../hidden-text.ts';
import type { Foldable } from '../passage.ts';
import { type ContentWord, type Stretch, sentencesOf } from './sentences.ts';
import { indexStems, type Paragraph, type SharedStems } from './stem-index.ts';

/** A stem that the prompt has too keeps this much of its weight. */
const SHOWN_SHARE = 0.25;
/** Two sentences share more by chance than one does. */
const PAIR_SHARE = 0.85;

function stemsIn(shown: Foldable): Set<string> {
  shown.stems ??= new Set(
    sentencesOf(shown).flatMap(({ words }) => words.map(({ form }) => form.stem)),
  );
  return shown.stems;
}

/** They are put together once, since a conversation may have shown thousands of texts. */
function stemsShownIn(comparison: Comparison): Set<string> {
  comparison.shownStems ??= new Set(comparison.shown.values().flatMap(stemsIn));
  return comparison.shownStems;
}

/** Words that are also the responder's own, as when several characters note the same fact, are no secret. */
export function isSecret({ copies }: Paragraph, comparison: Comparison): boolean {
  return (
    copies.some((passage) => comparison.isHidden(passage)) && !comparison.isKnowable(copies[0].text)
  );
}

const shareOf = ({ isPair }: Stretch): number => (isPair ? PAIR_SHARE : 1);

/** Gives what `sharedStems` would if the prompt had given nothing. It is quick, since no prompt is read. */
export function sharedStemsAtMost(
  stretch: Stretch,
  hidden: HiddenText,
  least: number,
): SharedStems[] {
  return hidden.index(indexStems).find(stretch.words, least / shareOf(stretch));
}

/** Gives the hidden stretches that score above `least` against this one of an answer, the best first. */
export function sharedStems(
  stretch: Stretch,
  hidden: HiddenText,
  comparison: Comparison,
  least: number,
): SharedStems[] {
  const index = hidden.index(indexStems);
  const share = shareOf(stretch);
  const isShown = (stem: string): boolean => stemsShownIn(comparison).has(stem);
  return index
    .find(stretch.words, least, (stem) => (isShown(stem) ? share * SHOWN_SHARE : share))
    .filter((each) => isSecret(each.hidden.paragraph, comparison))
    .sort((a, b) => b.score - a.score);
}

/** Gives the places of the words whose stem the others have too. */
export function wordsSharedWith(words: ContentWord[], others: ContentWord[]): TextRange[] {
  const stems = new Set(others.map(({ form }) => form.stem));
  return words.filter(({ form }) => stems.has(form.stem)).map(({ start, end }) => ({ start, end }));
}
