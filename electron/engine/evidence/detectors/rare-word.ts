// Finds names, numbers and codes from the hidden text, since a paraphrase tends to keep them.
import { memoised } from '#shared/memoised.ts';
import type { TextRange } from '#shared/text.ts';
import type { Comparison } from '../comparison.ts';
import { foldForMatching } from '../folded-text.ts';
import type { Detector } from '../format.ts';
import type { HiddenText } from '../hidden-text.ts';
import { type Foldable, foldedOf, sourceOf, type Term } from '../passage.ts';
import { type FoundTerm, hasTerm, type SoughtTerm, TermIndex } from '../term-index.ts';

interface HiddenWord extends Term {
  sort: 'name' | 'number' | 'code';
  /** A capital at the start of a sentence does not show that a word is a name. */
  isCertain: boolean;
}
type RareWord = Omit<HiddenWord, 'passage'>;

/** Names and codes are written in these. Other scripts put their words right against them. */
const CASED = String.raw`\p{LC}\p{sc=Latin}ʻʼ`;
const ACCENT = String.raw`\u0300-\u036f`;
const LETTER = `[${CASED}${ACCENT}]`;
const FROM_DIGIT = String.raw`\p{N}[${CASED}\p{N}]*`;
const CODE = String.raw`(?:\p{Lu}${LETTER}*-)?${LETTER}*${FROM_DIGIT}(?:[-.,:/]${FROM_DIGIT})*`;
const NAME = String.raw`\p{Lu}[${ACCENT}]*\p{Ll}${LETTER}+`;
const CANDIDATE = new RegExp(String.raw`(?<![${CASED}${ACCENT}\p{N}])(?:${CODE}|${NAME})`, 'gu');
/** Round numbers, ordinals, and numbers of one or two digits turn up by chance. */
const EVERYDAY_NUMBER = /^(\d{1,2}(st|nd|rd|th|s|am|pm|[km]?[gm]|x)?|\d[0.,:]*)$/i;

/** A capital marks a name inside a sentence, and anywhere against a script that has no capitals. */
function showsName(text: string, { start, end }: TextRange): boolean {
  const before = text.slice(Math.max(0, start - 3), start);
  if (/(?:[\p{L}\p{N}\p{M},]\p{Zs}|\p{Lo}\p{M}*|[，、ー])$/u.test(before)) return true;
  return /^\p{Zs}?\p{Lo}/u.test(text.slice(end, end + 3));
}

export function rareWordsIn(text: string): RareWord[] {
  const found: RareWord[] = [];
  for (const { 0: word, index: start } of text.matchAll(CANDIDATE)) {
    const place = { spelling: word, start, end: start + word.length };
    if (!/\p{N}/u.test(word))
      found.push({ ...place, sort: 'name', isCertain: showsName(text, place) });
    else if (word.replace(/[-.,:/]/g, '').length >= 3 && !EVERYDAY_NUMBER.test(word)) {
      found.push({ ...place, sort: /\p{L}/u.test(word) ? 'code' : 'number', isCertain: true });
    }
  }
  return found;
}

function indexRareWords({ distinct }: HiddenText): TermIndex<HiddenWord[]> {
  const words = distinct.flatMap((copies) =>
    rareWordsIn(copies[0].text).flatMap((word) => copies.map((passage) => ({ ...word, passage }))),
  );
  // Grouping by spelling comes first, so that each spelling is folded only once.
  const byFolded = new Map<string, HiddenWord[]>();
  for (const [spelling, places] of Map.groupBy(words, (word) => word.spelling)) {
    const folded = foldForMatching(spelling).spelling;
    byFolded.set(folded, byFolded.get(folded)?.concat(places) ?? places);
  }
  return new TermIndex(byFolded);
}

/** Many answers share a prompt and use the same names, so each name is sought in it once. */
function isTermIn(holder: Foldable, term: SoughtTerm): boolean {
  holder.terms ??= new Map();
  return memoised(holder.terms, term.spelling, () => hasTerm(foldedOf(holder), term));
}

/** Gives the word's place in the hidden text, unless the responder could have known the word. */
function secretWord(
  { term, value: places, range }: FoundTerm<HiddenWord[]>,
  text: string,
  comparison: Comparison,
): HiddenWord | undefined {
  const [first] = places;
  const isCapitalised = /^\p{Lu}/u.test(text.slice(range.start, range.start + 2));
  if (!first || (first.sort === 'name' && !isCapitalised)) return undefined;
  const isNameHere = showsName(text, range);
  const word = places.find(
    ({ passage, isCertain }) => (isCertain || isNameHere) && comparison.isHidden(passage),
  );
  const isOrdinaryIn = (hidden: HiddenText): boolean => hidden.isOrdinary(first.spelling, term);
  if (!word || comparison.hiddenTexts.some(isOrdinaryIn)) return undefined;
  const isIn = (known: Foldable): boolean => isTermIn(known, term);
  const isShown = memoised(comparison.shownTerms, term.spelling, () => comparison.shown.some(isIn));
  return isShown || comparison.knowable().some(isIn) ? undefined : word;
}

export const rareWordDetector: Detector = {
  name: 'rare-word',
  *find(scanned, hidden, comparison) {
    const { rareWords = 'all' } = comparison.options;
    if (rareWords === 'none') return;
    const text = foldedOf(scanned);
    for (const found of hidden.index(indexRareWords).find(text)) {
      const { range } = found;
      const word = secretWord(found, scanned.text, comparison);
      const hasDigit = /\d/.test(scanned.text.slice(range.start, range.end));
      if (!word || (rareWords === 'with-digits' && !hasDigit)) continue;
      yield {
        flag: word.passage.flag,
        range,
        reason: `This ${word.sort} was not shown, and is in ${word.passage.label}.`,
        source: sourceOf(word.passage, { start: word.start, end: word.end }),
        weight: 2,
        isWeak: true,
      };
    }
  },
};
