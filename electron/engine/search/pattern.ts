// A query's regular expressions run on RE2, which never backtracks and so takes linear time.
import { RE2JS, RE2JSException } from 're2js';
import { type Pattern, queryError } from '#shared/query/parse.ts';
import type { TextRange } from '#shared/text.ts';
import { formatNumber } from '#shared/wording.ts';
import { MAX_QUERY_PATTERN_LENGTH, MAX_QUERY_PATTERN_MS } from '../limits.ts';
import { testInTime } from '../validation/bounded-pattern.ts';

const FLAGS: Record<string, number> = {
  i: RE2JS.CASE_INSENSITIVE,
  m: RE2JS.MULTILINE,
  s: RE2JS.DOTALL,
};
const NEEDS_BACKTRACKING = /\(\?<?[=!]|\\[1-9k]/;
/** Time is at worst the pattern's size times the text's length. Below this, starting a clock costs more. */
const FEW_STEPS = 1_000_000;

export function compilePattern({ source, flags }: Pattern, range: TextRange): RE2JS {
  if (source.length > MAX_QUERY_PATTERN_LENGTH) {
    const most = formatNumber(MAX_QUERY_PATTERN_LENGTH);
    throw queryError(`A regular expression can have at most ${most} characters.`, range);
  }
  const options = [...flags].reduce((all, flag) => all | (FLAGS[flag] ?? 0), 0);
  try {
    return RE2JS.compile(RE2JS.translateRegExp(source), options);
  } catch (error) {
    if (!(error instanceof RE2JSException)) throw error;
    const cause = error.message.replace('error parsing regexp: ', '');
    const advice = NEEDS_BACKTRACKING.test(cause)
      ? ' Lookahead, lookbehind and backreferences are not supported, since they can take for ever.'
      : '';
    throw queryError(`This regular expression cannot be used: ${cause}.${advice}`, range);
  }
}

/** Gives nothing if it was stopped, since even linear time is long for a large pattern on a huge record. */
export function matchesAny(pattern: RE2JS, texts: string[]): boolean | undefined {
  const test = (): boolean => texts.some((text) => pattern.test(text));
  const steps = texts.reduce((sum, { length }) => sum + length, 0) * pattern.programSize();
  return steps < FEW_STEPS ? test() : testInTime(test, MAX_QUERY_PATTERN_MS);
}
