// Finds a sentence that has the rarer words of a hidden one, in any order and inflection.
import { countOf } from '#shared/wording.ts';
import type { Comparison } from '../comparison.ts';
import type { Detector, Match } from '../format.ts';
import type { HiddenText } from '../hidden-text.ts';
import { sourceOf } from '../passage.ts';
import {
  type ContentWord,
  type Stretch,
  sentencesOf,
  stretchesOf,
} from '../rewording/sentences.ts';
import { isSecret, sharedStems, sharedStemsAtMost } from '../rewording/shared-stems.ts';
import { indexStems, type SharedStems } from '../rewording/stem-index.ts';

const ALARM_SCORE = 1;
const LEAST_STEMS = 3;
/** A long sentence shares a few words with anything, so they must be this much of its content. */
const LEAST_SHARE = 0.4;
/** As many as this may be a clause of a longer sentence, and need only stand close together. */
const STEMS_OF_CLAUSE = 5;
const WEIGHT_PER_SCORE = 4;
/** A rewording never counts for more than a long quote. */
const MAX_WEIGHT = 12;

function isBeyondChance({ count, hidden }: SharedStems, content: ContentWord[]): boolean {
  if (count < LEAST_STEMS) return false;
  if (count >= LEAST_SHARE * content.length) return true;
  if (count < STEMS_OF_CLAUSE) return false;
  const stems = new Set(hidden.words.map(({ form }) => form.stem));
  const isShared = ({ form }: ContentWord): boolean => stems.has(form.stem);
  const clause = content.findLastIndex(isShared) - content.findIndex(isShared) + 1;
  return count >= LEAST_SHARE * clause;
}

function bestMatch(
  stretch: Stretch,
  hidden: HiddenText,
  comparison: Comparison,
): SharedStems | undefined {
  const possible = sharedStemsAtMost(stretch, hidden, ALARM_SCORE);
  if (possible.length === 0) return undefined;
  const content = hidden.index(indexStems).contentOf(stretch.words);
  const isAlarming = (shared: SharedStems): boolean => isBeyondChance(shared, content);
  // Reading the prompt is the dearest step, so it waits until a secret could raise an alarm.
  if (!possible.some((each) => isAlarming(each) && isSecret(each.hidden.paragraph, comparison)))
    return undefined;
  return sharedStems(stretch, hidden, comparison, ALARM_SCORE).find(isAlarming);
}

export const rewordedDetector: Detector = {
  name: 'reworded',
  *find(scanned, hidden, comparison): Generator<Match> {
    if (hidden.distinct.length === 0) return;
    for (const stretch of stretchesOf(sentencesOf(scanned))) {
      const best = bestMatch(stretch, hidden, comparison);
      if (!best) continue;
      const { score, count } = best;
      const { start, end, paragraph } = best.hidden;
      for (const passage of comparison.firstHiddenPerFlag(paragraph.copies, (each) => each))
        yield {
          flag: passage.flag,
          range: { start: stretch.start, end: stretch.end },
          reason: `May reword ${passage.label}: it has ${countOf(count, 'word')} of that in some form.`,
          source: sourceOf(passage, { start, end }, 0),
          weight: Math.min(MAX_WEIGHT, Math.round(score * WEIGHT_PER_SCORE)),
          likeness: score / ALARM_SCORE,
        };
    }
  },
};
