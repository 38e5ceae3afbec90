// A pattern from a user's schema can take for ever. One that might is run against a time limit.
import { createContext, Script } from 'node:vm';
import { lazily } from '#shared/memoised.ts';
import { quote } from '#shared/wording.ts';
import { errorCode } from '../files/system-errors.ts';
import { MAX_PATTERN_MS } from '../limits.ts';

export class RunawayPattern extends Error {}

/** Up to this length, even quadratic time is nothing. Starting the clock costs more. */
const SHORT_TEXT = 2000;

const TEST = new Script('test()');
const sandbox = lazily(() => createContext({}));

/** Gives nothing if the test was stopped for taking too long. */
export function testInTime(test: () => boolean, timeout: number): boolean | undefined {
  try {
    return TEST.runInContext(Object.assign(sandbox(), { test }), { timeout });
  } catch (error) {
    if (errorCode(error) !== 'ERR_SCRIPT_EXECUTION_TIMEOUT' && !/timed out/.test(String(error)))
      throw error;
    return undefined;
  }
}

/** With at most one repeat, of a single character, and no alternatives, time is at worst quadratic. */
function isTame(source: string): boolean {
  const bare = source.replace(/\\.|\[(\\.|[^\]\\])*\]/g, 'c');
  return !/[(|]/.test(bare) && (bare.match(/[*+?{]/g) ?? []).length <= 1;
}

function compilePattern(source: string, flags: string): RegExp {
  try {
    return new RegExp(source, flags);
  } catch {
    // Other validators allow escapes such as "\-", which Unicode mode refuses.
    return new RegExp(source);
  }
}

export function boundedPattern(
  source: string,
  flags: string,
): { test(text: string): boolean; toString(): string } {
  const pattern = compilePattern(source, flags);
  const mayRunAway = !isTame(source);
  let ranAwayAt = Number.POSITIVE_INFINITY;
  const runaway = (): Error =>
    new RunawayPattern(`its pattern ${quote(source)} was stopped after ${MAX_PATTERN_MS} ms`);
  return {
    toString: () => String(pattern),
    test(text) {
      if (!mayRunAway && text.length <= SHORT_TEXT) return pattern.test(text);
      // A folder of such texts would otherwise cost the whole limit for each.
      if (text.length >= ranAwayAt) throw runaway();
      const isMatch = testInTime(() => pattern.test(text), MAX_PATTERN_MS);
      if (isMatch !== undefined) return isMatch;
      ranAwayAt = text.length;
      throw runaway();
    },
  };
}
// Ajv asks for this, and uses it only when it writes a validator out as source.
boundedPattern.code = 'boundedPattern';
