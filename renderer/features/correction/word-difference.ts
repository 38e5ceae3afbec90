// Finds the words in which two texts differ. Lines are compared first, and words only within the
// lines that changed, so a small edit to a long text is found at once.
import { type ChangeObject, diffArrays } from 'diff';
import type { TextRange } from '#shared/text.ts';

/** A stretch that is not compared by then is marked whole, so that typing never waits. */
const TIME_LIMIT_MS = 100;

/** It knows the words of Chinese, Japanese and Thai, and keeps an emoji or an accent in one piece. */
const segmenter = new Intl.Segmenter('und', { granularity: 'word' });

export interface WordDifference {
  /** These are ranges of the text before. */
  removed: TextRange[];
  /** These are ranges of the text after. */
  added: TextRange[];
}

/** One range of the text before became one of the text after. Either may be empty. */
interface Replacement {
  removed: TextRange;
  added: TextRange;
}

const linesOf = (text: string): string[] => text.split(/(?<=\n)/);

const wordsOf = (text: string): string[] =>
  Array.from(segmenter.segment(text), ({ segment }) => segment);

/** Gives the places of `changes`, which begin where `within` does. Neighbouring changes become one. */
function placesOf(changes: ChangeObject<string[]>[], within: Replacement): Replacement[] {
  const found: Replacement[] = [];
  let [from, to] = [within.removed.start, within.added.start];
  let open: Replacement | undefined;
  for (const { value, added, removed } of changes) {
    const text = value.join('');
    const starts = { removed: { start: from, end: from }, added: { start: to, end: to } };
    if (!added) from += text.length;
    if (!removed) to += text.length;
    if (added || removed) {
      if (!open) found.push(starts);
      open ??= starts;
      open.removed.end = from;
      open.added.end = to;
    }
    // A shared space between two changed words would cut a new phrase into pieces.
    else if (text !== ' ') open = undefined;
  }
  return found;
}

/** Gives what changed within `within`, comparing the pieces that `cut` gives. */
function replacementsIn(
  [before, after]: [string, string],
  within: Replacement,
  cut: (text: string) => string[],
): Replacement[] {
  const piecesOf = (text: string, { start, end }: TextRange) => cut(text.slice(start, end));
  const changes = diffArrays(piecesOf(before, within.removed), piecesOf(after, within.added), {
    timeout: TIME_LIMIT_MS / 2,
  });
  return changes ? placesOf(changes, within) : [within];
}

const isFilled = ({ start, end }: TextRange): boolean => end > start;

export function wordDifference(before: string, after: string): WordDifference {
  const texts: [string, string] = [before, after];
  const whole = {
    removed: { start: 0, end: before.length },
    added: { start: 0, end: after.length },
  };
  const ofLines = replacementsIn(texts, whole, linesOf);
  const deadline = performance.now() + TIME_LIMIT_MS;
  const ofWords = ofLines.flatMap((lines, index) =>
    index === 0 || performance.now() < deadline ? replacementsIn(texts, lines, wordsOf) : lines,
  );
  return {
    removed: ofWords.map(({ removed }) => removed).filter(isFilled),
    added: ofWords.map(({ added }) => added).filter(isFilled),
  };
}
