// Finds the terms of a hidden list, which has one term on each line.
import { memoised } from '#shared/memoised.ts';
import type { Detector } from '../format.ts';
import type { HiddenText } from '../hidden-text.ts';
import { foldedOf, sourceOf, type Term } from '../passage.ts';
import { hasTerm, TermIndex } from '../term-index.ts';
import { spellTerm } from '../term-signs.ts';

function indexTerms({ termLists }: HiddenText): TermIndex<Term[]> {
  const terms = termLists.flatMap((passage) =>
    Array.from(passage.text.matchAll(/\S([^\r\n]*\S)?/g), ({ 0: spelling, index: start }) => {
      return { passage, spelling, start, end: start + spelling.length };
    }),
  );
  return new TermIndex(Map.groupBy(terms, ({ spelling }) => spellTerm(spelling)));
}

export const termDetector: Detector = {
  name: 'term',
  *find(scanned, hidden, comparison) {
    const text = foldedOf(scanned);
    for (const { term, value, range } of hidden.index(indexTerms).find(text)) {
      const isShown = memoised(comparison.shownTerms, term.spelling, () =>
        comparison.shown.some((shown) => hasTerm(foldedOf(shown), term)),
      );
      if (isShown) continue;
      const terms = comparison.firstHiddenPerFlag(value, ({ passage }) => passage);
      for (const { passage, start, end } of terms) {
        yield {
          flag: passage.flag,
          range,
          spelling: term.spelling,
          reason: `Is a term from ${passage.label}.`,
          source: sourceOf(passage, { start, end }, 0),
          weight: 8,
        };
      }
    }
  },
};
