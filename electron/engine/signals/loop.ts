import type { TextRange } from '#shared/text.ts';
import { countOf } from '#shared/wording.ts';
import { WORD, withoutCode } from './prose.ts';
import type { Sign, Signal } from './signal.ts';

interface Words {
  /** Two words have the same number when they are the same word. */
  numbers: number[];
  starts: number[];
}

const LEAST_LENGTH = 80;
/** A long text is read in pieces, so that memory does not grow with it. */
const PIECE_LENGTH = 100_000;
/** A place is taken for a repeat when this many words in a row have stood before. */
const RUN = 6;
/** A chorus may be sung twice over, so a short stretch has to come this often, and for this long. */
const LEAST_COPIES = 3;
const LEAST_REPEATED_WORDS = 20;
/** A stretch of this many words is no chorus, and once again is enough. */
const LONG_STRETCH = 100;
/** A text that goes round with small changes has this share of its words in runs that came twice before. */
const WORN_SHARE = 0.4;
const LEAST_WORN_WORDS = 60;

/** Rows of tables repeat by their nature, and the number of a list's item would hide a repeat. */
const NOT_COUNTED = /^[ \t]{0,12}(?:\|[^\n]*|\d{1,4}[.)](?= ))/gm;
/** Lines and boxes are drawn with these signs. */
const STUTTER = /([^\s\d\-=_*#~.|+─━═]{1,4}?)\1{49}/u;

function readWords(text: string): Words {
  const known = new Map<string, number>();
  const words: Words = { numbers: [], starts: [] };
  for (const { 0: word, index } of text.matchAll(WORD)) {
    if (!known.has(word)) known.set(word, known.size + 1);
    words.numbers.push(known.get(word) as number);
    words.starts.push(index);
  }
  return words;
}

/** Gives, for each word, the place of the last run of the same words before the one that it begins, or -1. */
function earlierRuns(numbers: number[]): Int32Array {
  const earlier = new Int32Array(numbers.length).fill(-1);
  const lastAt = new Map<number, number>();
  for (let at = 0; at + RUN <= numbers.length; at += 1) {
    let hash = 0;
    for (let next = at; next < at + RUN; next += 1)
      hash = (Math.imul(hash, 0x01000193) + (numbers[next] as number)) | 0;
    earlier[at] = lastAt.get(hash) ?? -1;
    lastAt.set(hash, at);
  }
  return earlier;
}

function exactLoop(
  { numbers, starts }: Words,
  earlier: Int32Array,
  length: number,
): Sign | undefined {
  for (let at = 0; at < numbers.length; ) {
    const period = at - (earlier[at] as number);
    let end = at;
    while (period <= at && end < numbers.length && numbers[end] === numbers[end - period]) end += 1;
    const copies = 1 + (end - at) / period;
    const leastCopies = period >= LONG_STRETCH ? 2 : LEAST_COPIES;
    if (copies >= leastCopies && end - at >= LEAST_REPEATED_WORDS)
      return {
        range: { start: starts[at] ?? 0, end: starts[end] ?? length },
        reason: `The same ${period === 1 ? 'word stands' : `${countOf(period, 'word')} stand`} ${countOf(Math.floor(copies), 'time')} in a row.`,
      };
    at = Math.max(at + 1, end);
  }
  return undefined;
}

function looseLoop({ starts }: Words, earlier: Int32Array, length: number): Sign | undefined {
  const isWorn = (at: number): boolean => (earlier[earlier[at] as number] ?? -1) !== -1;
  const worn = [...starts.keys()].filter(isWorn);
  if (worn.length < LEAST_WORN_WORDS || worn.length < WORN_SHARE * starts.length) return undefined;
  const range: TextRange = {
    start: starts[worn[0] as number] ?? 0,
    end: starts[(worn.at(-1) as number) + RUN] ?? length,
  };
  return { range, reason: 'Much of it is the same few phrases, over and over.' };
}

function stutter(text: string): Sign | undefined {
  const found = STUTTER.exec(text);
  if (!found) return undefined;
  const range = { start: found.index, end: found.index + found[0].length };
  return { range, reason: 'The same characters stand 50 times or more in a row.' };
}

function loopIn(prose: string): Sign | undefined {
  const words = readWords(prose);
  const earlier = earlierRuns(words.numbers);
  const { length } = prose.trimEnd();
  return exactLoop(words, earlier, length) ?? looseLoop(words, earlier, length) ?? stutter(prose);
}

export const loop: Signal = {
  id: 'loop',
  label: 'Loop',
  help: 'Text that repeats itself',
  holdsBack: true,
  reads: ['answer', 'reasoning', 'field'],
  find({ text }) {
    if (text.length < LEAST_LENGTH) return [];
    const prose = withoutCode(text).replace(NOT_COUNTED, (found) => ' '.repeat(found.length));
    for (let from = 0; from < prose.length; from += PIECE_LENGTH) {
      const sign = loopIn(prose.slice(from, from + PIECE_LENGTH));
      if (sign)
        return [{ ...sign, range: { start: from + sign.range.start, end: from + sign.range.end } }];
    }
    return [];
  },
};
