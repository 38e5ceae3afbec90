// Finds runs of words that were copied from a hidden passage.
import { memoised } from '#shared/memoised.ts';
import { countOf } from '#shared/wording.ts';
import type { Comparison } from '../comparison.ts';
import { WORD } from '../fold.ts';
import type { FoldedText, Span } from '../folded-text.ts';
import type { Detector } from '../format.ts';
import { type HiddenText, MIN_WORDS } from '../hidden-text.ts';
import { foldedOf, sourceOf } from '../passage.ts';
import { PassageIndex } from '../passage-index.ts';

/** A run this long is reported unless all of it was shown. */
const SURE_WORDS = 8;
const MAX_WEIGHT = 40;

function indexPassages({ distinct }: HiddenText): PassageIndex {
  const texts = distinct.map(([first]) => foldedOf(first));
  return new PassageIndex(texts, MIN_WORDS);
}

/** A short run is often a phrase that was shown, with a chance "and the" at one end. */
function withoutSmallEnds(text: FoldedText, run: Span): Span {
  const isSmall = (first: number): boolean =>
    text.weight(first) === WORD &&
    /^[\p{L}\p{M}]{1,3}$/u.test(text.spellingOf({ first, last: first + 1 }));
  let { first, last } = run;
  while (first < last && isSmall(first)) first += 1;
  while (first < last && isSmall(last - 1)) last -= 1;
  // One or two words are in any prompt, and prove nothing.
  return last - first >= 3 ? { first, last } : run;
}

function isShown(text: FoldedText, run: Span, words: number, comparison: Comparison): boolean {
  const spelling = text.spellingOf(words < SURE_WORDS ? withoutSmallEnds(text, run) : run);
  return memoised(comparison.shownRuns, spelling, () =>
    comparison.shown.some((each) => foldedOf(each).spelling.includes(spelling)),
  );
}

export const passageDetector: Detector = {
  name: 'passage',
  *find(scanned, hidden, comparison) {
    const text = foldedOf(scanned);
    for (const run of hidden.index(indexPassages).find(text)) {
      const { inPassage, inText, words } = run;
      const copies = hidden.distinct[run.passage];
      const passages = comparison.firstHiddenPerFlag(copies ?? [], (passage) => passage);
      if (!copies || passages.length === 0) continue;
      if (isShown(text, inText, words, comparison)) continue;
      // The two may differ in a mark or an ending, and the hidden words may be the ones that were shown.
      const original = foldedOf(copies[0]);
      const differs = original.spellingOf(inPassage) !== text.spellingOf(inText);
      if (differs && isShown(original, inPassage, words, comparison)) continue;
      for (const passage of passages) {
        yield {
          flag: passage.flag,
          range: text.rangeOf(inText),
          reason: `Shares ${countOf(Math.round(words), 'word')} with ${passage.label}.`,
          source: sourceOf(passage, original.rangeOf(inPassage)),
          weight: Math.min(MAX_WEIGHT, Math.round(words)),
        };
      }
    }
  },
};
