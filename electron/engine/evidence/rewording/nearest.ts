// Ranks the hidden passages by how close they come to an answer, whether or not any raises an alarm.
import type { NearPassage } from '#shared/evidence.ts';
import type { TextRange } from '#shared/text.ts';
import type { Comparison } from '../comparison.ts';
import type { Compared, ScannedText } from '../format.ts';
import { sourceOf } from '../passage.ts';
import { type Stretch, sentencesOf, stretchesOf } from './sentences.ts';
import { sharedStems, wordsSharedWith } from './shared-stems.ts';
import type { Paragraph } from './stem-index.ts';

export interface Pairing {
  scanned: ScannedText;
  stretch: Stretch;
  paragraph: Paragraph;
  score: number;
}

/** One word in common is mostly chance, however rare it is in the hidden text. */
const LONE_STEM_SHARE = 0.6;
/** Most of a long hidden text shares some word with an answer, so the close passages are sought first. */
const LEAST_SCORES = [0.8, 0.55, 0.3, 0];

/** A selection may be a few words, which are then compared as they are. */
export function stretchesIn(scanned: ScannedText, isSelection: boolean): Stretch[] {
  const sentences = sentencesOf(scanned);
  const stretches = stretchesOf(sentences);
  if (stretches.length > 0 || !isSelection) return stretches;
  const words = sentences.flatMap((each) => each.words);
  return [{ start: 0, end: scanned.text.length, words, isPair: false }];
}

function* pairingsOf(
  scanned: ScannedText,
  comparison: Comparison,
  isSelection: boolean,
  least: number,
): Generator<Pairing> {
  for (const stretch of stretchesIn(scanned, isSelection))
    for (const hiddenText of comparison.hiddenTexts)
      for (const shared of sharedStems(stretch, hiddenText, comparison, least)) {
        const score = shared.score * (shared.count === 1 ? LONE_STEM_SHARE : 1);
        if (score > least) yield { scanned, stretch, paragraph: shared.hidden.paragraph, score };
      }
}

const within = (outer: TextRange, ranges: TextRange[]): TextRange[] =>
  ranges.map(({ start, end }) => ({ start: start - outer.start, end: end - outer.start }));

/** Takes in the punctuation that ends a sentence, so that a quotation reads as it was written. */
function withClosingSigns(text: string, { start, end }: TextRange): TextRange {
  const signs = /^[.!?…。！？]{1,3}/.exec(text.slice(end, end + 3))?.[0] ?? '';
  return { start, end: end + signs.length };
}

function toNearPassage(pairing: Pairing, { comparison, flag }: Compared): NearPassage {
  const { scanned, stretch, paragraph, score } = pairing;
  const passage = paragraph.copies.find((each) => comparison.isHidden(each)) ?? paragraph.copies[0];
  const inPassage = withClosingSigns(passage.text, paragraph);
  const range = withClosingSigns(scanned.text, stretch);
  const hiddenWords = paragraph.sentences.flatMap(({ words }) => words);
  return {
    flag: flag ?? passage.flag ?? '',
    source: sourceOf(passage, inPassage, 0),
    sharedInPassage: within(inPassage, wordsSharedWith(hiddenWords, stretch.words)),
    pointer: scanned.pointer,
    range,
    text: (scanned.original ?? scanned.text).slice(range.start, range.end),
    sharedInText: within(range, wordsSharedWith(stretch.words, hiddenWords)),
    score: Math.round(score * 100) / 100,
  };
}

/** Each passage comes once, beside the sentence that is closest to it. */
export function nearestPassages(
  compared: Compared,
  pairings: Iterable<Pairing>,
  limit: number,
): NearPassage[] {
  const best = new Map<Paragraph, Pairing>();
  for (const pairing of pairings)
    if (pairing.score > (best.get(pairing.paragraph)?.score ?? 0))
      best.set(pairing.paragraph, pairing);
  const near = new Map<string, NearPassage>();
  for (const pairing of [...best.values()].sort((a, b) => b.score - a.score)) {
    if (near.size === limit) break;
    const { copies, start, end } = pairing.paragraph;
    const words = copies[0].text.slice(start, end);
    if (!near.has(words)) near.set(words, toNearPassage(pairing, compared));
  }
  return [...near.values()];
}

/** With `selection`, that text is compared in place of the whole answer. */
export function nearestByStems(
  compared: Compared,
  limit: number,
  selection?: string,
): NearPassage[] {
  const texts = selection === undefined ? compared.texts : [{ pointer: '', text: selection }];
  let passages: NearPassage[] = [];
  for (const least of LEAST_SCORES) {
    const pairings = texts
      .values()
      .flatMap((each) => pairingsOf(each, compared.comparison, selection !== undefined, least));
    passages = nearestPassages(compared, pairings, limit);
    if (passages.length === limit) break;
  }
  return passages;
}
