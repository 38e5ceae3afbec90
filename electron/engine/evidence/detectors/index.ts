// Every scanned kind runs the detectors that are listed here.
import type { Comparison } from '../comparison.ts';
import type { Detector, FoundHit, ScannedText } from '../format.ts';
import { passageDetector } from './passage.ts';
import { rareWordDetector } from './rare-word.ts';
import { termDetector } from './term.ts';

const DETECTORS: Detector[] = [passageDetector, termDetector, rareWordDetector];

/** A workspace is scanned again when these change. */
export const DETECTOR_NAMES = DETECTORS.map(({ name }) => name);
/** Raise this when folding or a detector changes what is found, so that workspaces are scanned again. */
export const MATCHING_VERSION = 2;

export function findHits(texts: ScannedText[], comparison: Comparison): FoundHit[] {
  const hits: FoundHit[] = [];
  for (const scanned of texts)
    for (const { name, find } of DETECTORS)
      for (const hidden of comparison.hiddenTexts)
        for (const { flag = '', ...match } of find(scanned, hidden, comparison))
          hits.push({ flag, detector: name, scanned, ...match });
  return hits;
}
