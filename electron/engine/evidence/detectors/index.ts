// Every scanned kind runs the detectors that are listed here.
import { memoised } from '#shared/memoised.ts';
import { TakenRanges } from '#shared/taken-ranges.ts';
import type { Comparison } from '../comparison.ts';
import type { Detector, FoundHit, ScannedText } from '../format.ts';
import { passageDetector } from './passage.ts';
import { rareWordDetector } from './rare-word.ts';
import { rewordedDetector } from './reworded.ts';
import { termDetector } from './term.ts';

const DETECTORS: Detector[] = [passageDetector, termDetector, rareWordDetector, rewordedDetector];

/** A workspace is scanned again when these change. */
export const DETECTOR_NAMES = DETECTORS.map(({ name }) => name);
/** Raise this when folding or a detector changes what is found, so that workspaces are scanned again. */
export const MATCHING_VERSION = 4;

const overlap = (one: FoundHit, other: FoundHit): boolean =>
  one.range.start < other.range.end && other.range.start < one.range.end;

/** A sentence is pointed out once: for a copy in it, or else for the passage that it is most like. */
function withoutRepeatedLikenesses(hits: FoundHit[]): FoundHit[] {
  const alike = hits.filter(({ likeness }) => likeness !== undefined);
  if (alike.length === 0) return hits;
  const kept = hits.filter(({ likeness }) => likeness === undefined);
  const byText = new Map<ScannedText, Map<string, TakenRanges>>();
  const pointedOutLike = ({ scanned, flag }: FoundHit): TakenRanges => {
    const byFlag = memoised(byText, scanned, () => new Map<string, TakenRanges>());
    return memoised(byFlag, flag, () => new TakenRanges(scanned.text));
  };
  for (const hit of kept)
    if (hit.detector === passageDetector.name) pointedOutLike(hit).take(hit.range);
  for (const hit of alike.sort((a, b) => (b.likeness ?? 0) - (a.likeness ?? 0)))
    if (pointedOutLike(hit).takeIfFree(hit.range)) kept.push(hit);
  return kept;
}

/** Tells whether a copy or a rewording under the same flag is already pointed out in the hit's sentence. */
export function isPointedOutBy(others: FoundHit[], hit: FoundHit): boolean {
  return others.some(
    (other) =>
      (other.detector === passageDetector.name || other.likeness !== undefined) &&
      other.scanned === hit.scanned &&
      other.flag === hit.flag &&
      overlap(hit, other),
  );
}

export function findHits(texts: ScannedText[], comparison: Comparison): FoundHit[] {
  const hits: FoundHit[] = [];
  for (const scanned of texts)
    for (const { name, find } of DETECTORS)
      for (const hidden of comparison.hiddenTexts)
        for (const { flag = '', ...match } of find(scanned, hidden, comparison))
          hits.push({ flag, detector: name, scanned, ...match });
  return withoutRepeatedLikenesses(hits);
}
