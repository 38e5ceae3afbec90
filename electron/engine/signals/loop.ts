import type { TextRange } from '#shared/text.ts';
import { countOf } from '#shared/wording.ts';
import { WORD, withoutCode } from './prose.ts';
import { repeatedItems } from './repeated-items.ts';
import type { Sign, Signal } from './signal.ts';

interface Words {
  /** Holds a hash of each word, which is much cheaper to make than a string. */
  numbers: number[];
  starts: number[];
}

interface Limits {
  /** A short stretch has to come this often in a row. */
  copies: number;
  /** A text that goes round with small changes has this share of its words in runs that came twice before. */
  wornShare: number;
}

const IN_PROSE: Limits = { copies: 3, wornShare: 0.4 };
const IN_VERSE: Limits = { copies: 6, wornShare: 0.7 };
const WANTS_VERSE = /\b(?:song|lyrics|chorus|refrain|chant|lullaby|shanty|poem|rhyme)s?\b/i;
const WANTS_REPEATS =
  /\b(?:repeat|write|say|print)\b[^\n]{0,120} (?:\d+|five|ten|twenty|hundred) times\b/i;
const QUESTION_LENGTH = 500;

const LEAST_LENGTH = 80;
/** A long text is read in pieces, so that memory does not grow with it. */
const PIECE_LENGTH = 100_000;
/** A place is taken for a repeat when this many words in a row have stood before. */
const RUN = 6;
const LEAST_REPEATED_WORDS = 16;
/** A word or two need not go on for that long, if they come this often. */
const MANY_COPIES = 12;
/** A grid or a matrix has long runs of one number. */
const LEAST_REPEATED_NUMBERS = 100;
/** A stretch of this many words is no chorus, and once again is enough. So is a paragraph of a third of that. */
const LONG_STRETCH = 100;
const LONG_LINE = 30;
const LEAST_WORN_WORDS = 60;

/** Rows of tables repeat by their nature, and the number of a list's item would hide a repeat. */
const NOT_COUNTED = /^[ \t]{0,12}(?:(?:\||[^\n|]{1,80} \| )[^\n]*|\d{1,4}[.)](?= ))/gm;
/** Lines and boxes are drawn with these signs. */
const STUTTER = /([^\s\d\-=_*#~.|+─━═]{1,4}? ?)\1{49}/u;
/** The longest unit is four emoji and a space. */
const STUTTER_SAMPLES = { every: 25, length: 16, longestUnit: 9 };
const BLANK_LINES = /\n(?:[ \t\r]{0,8}\n){50}/;

const NEXT_WORD = new RegExp(WORD.source, 'vy');
const GAP = /[^\p{L}\p{N}\p{M}]*/uy;

/** This and `mixed` are the hash FNV-1a. */
const FIRST_HASH = 0x811c9dc5;
const mixed = (hash: number, number: number): number => Math.imul(hash ^ number, 0x01000193);

function endOf(pattern: RegExp, text: string, from: number): number {
  pattern.lastIndex = from;
  return pattern.test(text) ? pattern.lastIndex : from + 1;
}

function readWords(text: string): Words {
  const words: Words = { numbers: [], starts: [] };
  for (let start = endOf(GAP, text, 0); start < text.length; ) {
    const end = endOf(NEXT_WORD, text, start);
    let hash = FIRST_HASH;
    for (let at = start; at < end; at += 1) hash = mixed(hash, text.charCodeAt(at));
    words.numbers.push(hash);
    words.starts.push(start);
    start = endOf(GAP, text, end);
  }
  return words;
}

/** Gives, for each word, the place of the last run of the same words before the one that it begins, or -1. */
function earlierRuns(numbers: number[]): Int32Array {
  const earlier = new Int32Array(numbers.length).fill(-1);
  const lastAt = new Map<number, number>();
  for (let at = 0; at + RUN <= numbers.length; at += 1) {
    let hash = FIRST_HASH;
    for (let next = at; next < at + RUN; next += 1) hash = mixed(hash, numbers[next] as number);
    earlier[at] = lastAt.get(hash) ?? -1;
    lastAt.set(hash, at);
  }
  return earlier;
}

function isLoop(stretch: string, period: number, repeated: number, limits: Limits): boolean {
  const copies = 1 + repeated / period;
  if (/\d\D/.test(stretch) && !/\p{L}/u.test(stretch))
    return copies >= limits.copies && repeated >= LEAST_REPEATED_NUMBERS;
  const lines = stretch.trim().split(/\n+/).length;
  if (period >= LONG_STRETCH || period / lines >= LONG_LINE) return true;
  return copies >= MANY_COPIES || (copies >= limits.copies && repeated >= LEAST_REPEATED_WORDS);
}

function exactLoop(
  prose: string,
  { numbers, starts }: Words,
  earlier: Int32Array,
  limits: Limits,
): Sign | undefined {
  const { length } = prose.trimEnd();
  for (let at = 0; at < numbers.length; ) {
    const period = at - (earlier[at] as number);
    let end = at;
    while (period <= at && end < numbers.length && numbers[end] === numbers[end - period]) end += 1;
    const copies = 1 + (end - at) / period;
    if (
      copies >= 2 &&
      isLoop(prose.slice(starts[at - period], starts[at]), period, end - at, limits)
    )
      return {
        range: { start: starts[at] ?? 0, end: starts[end] ?? length },
        reason: `The same ${period === 1 ? 'word stands' : `${countOf(period, 'word')} stand`} ${countOf(Math.floor(copies), 'time')} in a row.`,
      };
    at = Math.max(at + 1, end);
  }
  return undefined;
}

function looseLoop(
  { starts }: Words,
  earlier: Int32Array,
  length: number,
  { wornShare }: Limits,
): Sign | undefined {
  const isWorn = (at: number): boolean =>
    earlier[at] !== -1 && earlier[earlier[at] as number] !== -1;
  const worn = starts.map((_, at) => at).filter(isWorn);
  if (worn.length < LEAST_WORN_WORDS || worn.length < wornShare * starts.length) return undefined;
  const range: TextRange = {
    start: starts[worn[0] as number] ?? 0,
    end: starts[(worn.at(-1) as number) + RUN] ?? length,
  };
  return { range, reason: 'Much of it is the same few phrases, over and over.' };
}

/** Any stutter covers one of these samples, so most texts are spared the slow pattern. */
function mayStutter(text: string): boolean {
  const { every, length, longestUnit } = STUTTER_SAMPLES;
  for (let at = 0; at + every <= text.length; at += every) {
    const sample = text.slice(at, at + length);
    for (let unit = 1; unit <= longestUnit; unit += 1)
      if (text.startsWith(sample, at + unit)) return true;
  }
  return false;
}

function stutter(text: string): Sign | undefined {
  const found = mayStutter(text) && STUTTER.exec(text);
  if (!found) return undefined;
  const range = { start: found.index, end: found.index + found[0].length };
  return { range, reason: 'The same characters stand 50 times or more in a row.' };
}

function blankLines(text: string): Sign | undefined {
  const found = BLANK_LINES.exec(text);
  if (!found) return undefined;
  const range = { start: found.index, end: found.index + found[0].length };
  return { range, reason: 'It has 50 empty lines or more in a row.' };
}

function loopIn(prose: string, limits: Limits): Sign | undefined {
  const words = readWords(prose);
  const earlier = earlierRuns(words.numbers);
  return (
    exactLoop(prose, words, earlier, limits) ??
    looseLoop(words, earlier, prose.trimEnd().length, limits) ??
    stutter(prose)
  );
}

function loopInPieces(text: string, limits: Limits): Sign | undefined {
  const prose = text.replace(NOT_COUNTED, (found) => ' '.repeat(found.length));
  for (let from = 0; from < prose.length; from += PIECE_LENGTH) {
    const sign = loopIn(prose.slice(from, from + PIECE_LENGTH), limits);
    if (sign)
      return { ...sign, range: { start: from + sign.range.start, end: from + sign.range.end } };
  }
  return undefined;
}

export const loop: Signal = {
  id: 'loop',
  label: 'Loop',
  help: 'Text that repeats itself',
  holdsBack: true,
  reads: ['answer', 'reasoning', 'field'],
  find({ text, question }) {
    const asked = question.slice(0, QUESTION_LENGTH);
    if (text.length < LEAST_LENGTH || WANTS_REPEATS.test(asked)) return [];
    const prose = withoutCode(text);
    const limits = WANTS_VERSE.test(asked) ? IN_VERSE : IN_PROSE;
    const sign = loopInPieces(prose, limits) ?? repeatedItems(prose, question) ?? blankLines(prose);
    return sign ? [sign] : [];
  },
};
