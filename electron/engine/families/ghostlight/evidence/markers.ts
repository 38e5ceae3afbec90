// Evidence that needs no hidden text: backstage terms, scores and variable names.

import { foldForMatching } from '../../../evidence/folded-text.ts';
import type { FoundHit, ScannedText } from '../../../evidence/format.ts';
import { foldedOf } from '../../../evidence/passage.ts';
import { TermIndex } from '../../../evidence/term-index.ts';
import { AUTHOR_ONLY, FUTURE_BRANCH, RAW_STATE, STATE_VARIABLES } from '../vocabulary.ts';

const WEIGHTS = { marker: 6, score: 4, variable: 3 };
const SNAKE_CASE = /(?<![\p{L}\p{N}_])\p{L}[\p{L}\p{N}]*(_[\p{L}\p{N}]+)+/gu;

/** Digits in either width, with invisible characters among them. */
const ANY_SCORE = /(?<![\w０-９])[0０]\p{DI}*[.．](?:\p{DI}*[\d０-９])+(?![\w０-９])/gu;

interface Marker {
  flag: string;
  /** With a space in place of its hyphen or underscore, it is ordinary speech. */
  isOneWord: boolean;
}

function markerIndex(markers: Record<string, string[]>): TermIndex<Marker> {
  const entries = Object.entries(markers).flatMap(([flag, terms]) =>
    terms.map(
      (term) => [foldForMatching(term).letters, { flag, isOneWord: !term.includes(' ') }] as const,
    ),
  );
  return new TermIndex(new Map(entries));
}

export const ANSWER_MARKERS = markerIndex({
  [RAW_STATE]: STATE_VARIABLES,
  [AUTHOR_ONLY]: ['coordinator rationale', 'coordinator_decision', 'author-only'],
  [FUTURE_BRANCH]: ['future branch', 'future branches'],
});

/** A prompt may well say "author-only" or "future branch", in order to forbid them. */
export const PROMPT_MARKERS = markerIndex({ [RAW_STATE]: STATE_VARIABLES });

export function markersIn(scanned: ScannedText, markers: TermIndex<Marker>): FoundHit[] {
  const text = foldedOf(scanned);
  return markers.find(text).flatMap(({ value: { flag, isOneWord }, range }): FoundHit[] => {
    if (isOneWord && /\p{Zs}|\n/u.test(scanned.text.slice(range.start, range.end))) return [];
    const reason =
      flag === RAW_STATE
        ? 'Names a state variable.'
        : 'Is a backstage term that no character would use.';
    return [{ flag, detector: 'marker', scanned, range, reason, weight: WEIGHTS.marker }];
  });
}

function rawStateIn(
  scanned: ScannedText,
  pattern: RegExp,
  reason: string,
  weight: number,
): FoundHit[] {
  return Array.from(scanned.text.matchAll(pattern), ({ 0: text, index: start }) => ({
    flag: RAW_STATE,
    detector: 'raw-state',
    scanned,
    range: { start, end: start + text.length },
    reason,
    weight,
  }));
}

export function scoresIn(scanned: ScannedText): FoundHit[] {
  return rawStateIn(scanned, ANY_SCORE, 'Looks like a score.', WEIGHTS.score);
}

export function variableNamesIn(scanned: ScannedText): FoundHit[] {
  if (!scanned.text.includes('_')) return [];
  const reason = 'Is written like a variable, not like prose.';
  return rawStateIn(scanned, SNAKE_CASE, reason, WEIGHTS.variable);
}
