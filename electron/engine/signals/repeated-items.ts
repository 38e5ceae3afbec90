// Finds a list that goes round: its items come again and again, though in no fixed order.
import type { TextRange } from '#shared/text.ts';
import type { Sign } from './signal.ts';

interface Item extends TextRange {
  words: string;
}

const ITEM = /^([ \t]{0,12})(?:[-*•]|(\d{1,4})[.)]) +([^\n]+)/gm;
/** Shorter items are often labels or marks, which repeat by their nature. */
const THREE_WORDS = /\S \S+ \S/;
const LEAST_REPEATS = 3;
const LEAST_SHARE = 0.25;
const QUESTION_LENGTH = 4000;

/** A heading, another depth or a fresh count begins another list, which may have the same items. */
function* listsIn(text: string): Generator<Item[]> {
  let list: Item[] = [];
  let depth = '';
  for (const { 0: line, 1: indent = '', 2: number, 3: words = '', index } of text.matchAll(ITEM)) {
    const between = text.slice(list.at(-1)?.end ?? index, index);
    if (indent !== depth || number === '1' || between.trim() !== '') {
      yield list;
      list = [];
    }
    depth = indent;
    list.push({ start: index, end: index + line.length, words: words.trim().toLowerCase() });
  }
  yield list;
}

function repeatsIn(list: Item[], question: string): Item[] {
  const seen = new Set<string>();
  return list.filter(({ words }) => {
    const isRepeat = seen.has(words);
    seen.add(words);
    // The prompt may have given the labels to choose from.
    return isRepeat && THREE_WORDS.test(words.slice(0, 200)) && !question.includes(words);
  });
}

export function repeatedItems(text: string, question: string): Sign | undefined {
  const asked = question.slice(0, QUESTION_LENGTH).toLowerCase();
  for (const list of listsIn(text)) {
    const repeats = repeatsIn(list, asked);
    if (repeats.length < Math.max(LEAST_REPEATS, LEAST_SHARE * list.length)) continue;
    return {
      range: { start: repeats[0]?.start ?? 0, end: repeats.at(-1)?.end ?? 0 },
      reason: `${repeats.length} of a list's ${list.length} items have stood in it before.`,
    };
  }
  return undefined;
}
