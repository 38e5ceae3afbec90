// Parses a record, and finds what JSON.parse would hide: repeated keys and half characters.

import { parse as parseLeniently } from 'jsonc-parser';
import { removeMember } from '#shared/json/edit.ts';
import { withNonFiniteAsNull } from '#shared/json/non-finite.ts';
import { childPointer, describePointer } from '#shared/json/pointer.ts';
import { type JsonNode, pointerOf, rangeOf, treeOf } from '#shared/json/tree.ts';
import { childrenOf, type Json, parseIfValid } from '#shared/json/value.ts';
import { quote } from '#shared/wording.ts';
import { UNPAIRED_SURROGATE } from '../files/encoding.ts';
import { MAX_NESTING } from '../limits.ts';
import { errorAt, type Problem } from './problem.ts';
import { encodingProblem, syntaxProblems } from './syntax.ts';

export interface ReadJson {
  /** For text that is not JSON, this is as much as could be made out. */
  value: Json | undefined;
  isJson: boolean;
  problems: Problem[];
}

export const TOO_DEEP = `This is nested deeper than the limit of ${MAX_NESTING} levels.`;
export const givenTwice = (key: string): string =>
  `${quote(key)} is given twice. Most programs would read only the last, and hide the other.`;

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COLON = 0x3a;
const OPEN_BRACE = 0x7b;
const CLOSE_BRACE = 0x7d;
const OPEN_BRACKET = 0x5b;
const CLOSE_BRACKET = 0x5d;

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at !== -1; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text.charCodeAt(at - backslashes - 1) === BACKSLASH) backslashes += 1;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

/** Counts the keys as written, and stops where nesting passes the limit. */
function survey(text: string): { keys: number; tooDeepAt?: number } {
  let keys = 0;
  let depth = 0;
  for (let at = 0; at < text.length; at += 1) {
    const code = text.charCodeAt(at);
    if (code === QUOTE) at = closingQuote(text, at);
    else if (code === COLON) keys += 1;
    else if (code === CLOSE_BRACE || code === CLOSE_BRACKET) depth -= 1;
    else if (code === OPEN_BRACE || code === OPEN_BRACKET) depth += 1;
    if (depth > MAX_NESTING) return { keys, tooDeepAt: at };
  }
  return { keys };
}

function countKeys(value: Json): number {
  if (typeof value !== 'object' || value === null) return 0;
  let count = 0;
  if (Array.isArray(value)) for (const item of value) count += countKeys(item);
  else for (const key in value) count += 1 + countKeys(value[key] as Json);
  return count;
}

function* repeatedKeys(text: string, node: JsonNode): Generator<Problem> {
  const source = (member: JsonNode): string => text.slice(member.offset, rangeOf(member).end);
  const seen = new Map<string, JsonNode>();
  for (const child of node.children ?? []) {
    const key = child.type === 'property' ? child.children?.[0] : undefined;
    const earlier = key && seen.get(key.value);
    if (earlier) {
      const isCopy = source(earlier) === source(child);
      yield {
        ...errorAt('duplicate-key', givenTwice(key.value), rangeOf(key)),
        pointer: pointerOf(child),
        fix: isCopy ? { title: 'Remove the repeat', edits: removeMember(child) } : undefined,
      };
    }
    if (key) seen.set(key.value, child);
    yield* repeatedKeys(text, child);
  }
}

function* halfCharacters(value: Json, pointer: string): Generator<[context: string, Problem]> {
  const found = (where: string, mark: Problem['mark']): Problem => ({
    rule: 'encoding',
    severity: 'error',
    message: `There is half a character in ${where}, as when an emoji is cut in two. Training tools refuse a file that holds one.`,
    pointer,
    mark,
  });
  if (!pointer.isWellFormed()) {
    yield [pointer, found('this key', 'key')];
  } else if (typeof value === 'string' && !value.isWellFormed()) {
    const start = value.search(UNPAIRED_SURROGATE);
    const upToCut = value.slice(0, start + 1);
    const context = upToCut.split(/["\\\n]/).at(-1) ?? '';
    const mark = { inString: { start, end: start + 1 } };
    yield [context.slice(-12), found(describePointer(pointer), mark)];
  } else {
    for (const [key, child] of childrenOf(value))
      yield* halfCharacters(child, childPointer(pointer, key));
  }
}

function hiddenFaults(text: string, value: Json, keysWritten: number): Problem[] {
  const root = keysWritten === countKeys(value) ? undefined : treeOf(text);
  const repeated = root ? [...repeatedKeys(text, root)] : [];
  if (!text.includes('\\u') || !/\\ud[89a-f]/i.test(text)) return repeated;
  // A record may hold one passage twice, raw and parsed. The same cut in both is one mistake.
  return [...repeated, ...new Map(halfCharacters(value, '')).values()];
}

function tooDeep(offset: number): ReadJson {
  const problem = errorAt('limit', TOO_DEEP, { start: offset, end: offset + 1 });
  return { value: undefined, isJson: false, problems: [problem] };
}

function broken(text: string): ReadJson {
  try {
    const problems = text.isWellFormed() ? syntaxProblems(text) : [encodingProblem(text)];
    const value = parseLeniently(text, [], { allowTrailingComma: true });
    return { value, isJson: false, problems };
  } catch (error) {
    // In broken text, nesting can hide from the survey and exhaust the tolerant parser's stack.
    if (error instanceof RangeError) return tooDeep(0);
    throw error;
  }
}

/** Few texts have a `NaN`, so it is looked for only in those that do not parse. */
function parsed(text: string, allowsNonFinite: boolean): Json | undefined {
  const value = parseIfValid(text);
  return value === undefined && allowsNonFinite ? parseIfValid(withNonFiniteAsNull(text)) : value;
}

export function readJson(text: string, { allowsNonFinite = false } = {}): ReadJson {
  const { keys, tooDeepAt } = survey(text);
  if (tooDeepAt !== undefined) return tooDeep(tooDeepAt);
  const value = text.isWellFormed() ? parsed(text, allowsNonFinite) : undefined;
  if (value === undefined) return broken(text);
  return { value, isJson: true, problems: hiddenFaults(text, value, keys) };
}
