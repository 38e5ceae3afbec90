// Parses the query language: words, "phrases", field:value, answer:/pattern/, - for not, OR, and parentheses.

import { WinnowError } from '../errors.ts';
import type { TextRange } from '../text.ts';
import { PATH } from './path.ts';

/** These search one side of a conversation, and alone take a regular expression. */
export const TEXT_FIELDS = ['answer', 'prompt', 'reasoning'] as const;
export type TextField = (typeof TEXT_FIELDS)[number];

const isTextField = (field: string | undefined): field is TextField =>
  TEXT_FIELDS.some((name) => name === field);

export interface Pattern {
  source: string;
  flags: string;
}

export interface QueryTerm {
  type: 'term';
  /** A search of the text has none. */
  field?: string;
  value: string;
  /** The value ended in `*`, outside quotes. */
  isPrefix: boolean;
  isQuoted?: boolean;
  /** The value is a regular expression, and `value` holds it with its slashes. */
  pattern?: Pattern;
  range: TextRange;
}

export type Query =
  QueryTerm | { type: 'not'; operand: Query } | { type: 'and' | 'or'; operands: Query[] };

type Token = QueryTerm | { type: '(' | ')' | '-' | 'OR'; range: TextRange };

const MAX_TOKENS = 400;
const SYMBOL = String.raw`[()]|-(?=\S)|OR(?=[\s()]|$)`;
const VALUE = String.raw`["“]((?:[^"”\\]|\\.)*)(["”])?|([^\s()]*)`;
const NAME = String.raw`[a-z_][a-z\d_]*`;
/** A field is a plain name, a rubric's question such as `q.tone`, or a path. */
export const FIELD = String.raw`${NAME}|q\.[\w.-]+|${PATH}`;
const TOKEN = new RegExp(`(${SYMBOL})|(?:(${FIELD}):)?(?:${VALUE})`, 'y');
/** As in JavaScript, a slash does not end it after a backslash or between square brackets. */
const PATTERN_SOURCE = String.raw`(?:[^/\\[]|\\.|\[(?:[^\]\\]|\\.)*\])+`;
const PATTERN_TERM = new RegExp(
  String.raw`(${TEXT_FIELDS.join('|')}):(/(${PATTERN_SOURCE})/([ims]*))(?=[\s()]|$)`,
  'y',
);
const OPEN_PATTERN = new RegExp(
  String.raw`(?:^|[\s(-])(?:${TEXT_FIELDS.join('|')}):/(?:${PATTERN_SOURCE})?(?:\[(?:[^\]\\]|\\.)*)?\\?$`,
);

export const isFieldName = (text: string): boolean => new RegExp(`^${NAME}$`).test(text);

/** Tells whether a query stops inside a regular expression, as it does while one is typed. */
export const endsInPattern = (query: string): boolean => OPEN_PATTERN.test(query);

export function queryError(message: string, range: TextRange): WinnowError {
  return new WinnowError('invalid-query', message, { range });
}

function toToken(match: RegExpExecArray): Token {
  const [whole, symbol, field, phrase, closingQuote, word = ''] = match;
  const range = { start: match.index, end: match.index + whole.length };
  if (symbol) return { type: symbol as '(' | ')' | '-' | 'OR', range };
  if (phrase !== undefined) {
    if (!closingQuote) throw queryError('This quotation mark is never closed.', range);
    const value = phrase.replace(/\\(["”\\])/g, '$1');
    return { type: 'term', field, value, isPrefix: false, isQuoted: true, range };
  }
  if (word === '') throw queryError(`Give a value after "${field}:".`, range);
  if (!field && /^\$(\.\p{L}|\[)/u.test(word))
    throw queryError('Write a path and its value like $.a.b[0]:value. Any value is *.', range);
  const value = word.replace(/\*$/, '');
  return { type: 'term', field, value, isPrefix: word.endsWith('*'), range };
}

function patternTermAt(text: string, start: number): QueryTerm | undefined {
  PATTERN_TERM.lastIndex = start;
  const [whole, field, value = '', source = '', flags = ''] = PATTERN_TERM.exec(text) ?? [];
  if (whole === undefined) return undefined;
  const range = { start, end: start + whole.length };
  return { type: 'term', field, value, isPrefix: false, pattern: { source, flags }, range };
}

function tokenAt(text: string, start: number): Token | undefined {
  if (/\s/.test(text.charAt(start))) return undefined;
  const patternTerm = patternTermAt(text, start);
  if (patternTerm) return patternTerm;
  TOKEN.lastIndex = start;
  const match = TOKEN.exec(text);
  return match ? toToken(match) : undefined;
}

function tokenise(text: string): Token[] {
  const tokens: Token[] = [];
  let at = 0;
  while (at < text.length) {
    const token = tokenAt(text, at);
    if (token) tokens.push(token);
    at = token?.range.end ?? at + 1;
  }
  const excess = tokens[MAX_TOKENS];
  if (excess) throw queryError(`A query can have at most ${MAX_TOKENS} parts.`, excess.range);
  return tokens;
}

function parseAlternatives(tokens: Token[]): Query {
  const operands = [parseConjunction(tokens)];
  while (tokens[0]?.type === 'OR') {
    const { range } = tokens[0];
    tokens.shift();
    operands.push(parseConjunction(tokens));
    if (operands.some(matchesEverything)) {
      throw queryError('OR needs something on each side. To find the word, write "OR".', range);
    }
  }
  return combine('or', operands);
}

function parseConjunction(tokens: Token[]): Query {
  const operands: Query[] = [];
  for (let next = tokens[0]; next && next.type !== 'OR' && next.type !== ')'; next = tokens[0]) {
    operands.push(parseOperand(next, tokens));
  }
  return combine('and', operands);
}

function parseOperand(token: Token, tokens: Token[]): Query {
  tokens.shift();
  if (token.type === 'term') return token;
  if (token.type === '-' && tokens[0]) {
    return { type: 'not', operand: parseOperand(tokens[0], tokens) };
  }
  if (token.type !== '(') throw queryError('A word or a field is missing here.', token.range);
  const inner = parseAlternatives(tokens);
  if (tokens.shift()?.type !== ')') throw queryError('This bracket is never closed.', token.range);
  return inner;
}

function combine(type: 'and' | 'or', operands: Query[]): Query {
  return operands.length === 1 && operands[0] ? operands[0] : { type, operands };
}

function matchesEverything(query: Query): boolean {
  return query.type === 'and' && query.operands.length === 0;
}

export function parseQuery(text: string): Query {
  const tokens = tokenise(text);
  const query = parseAlternatives(tokens);
  if (tokens[0]) throw queryError('This bracket was never opened.', tokens[0].range);
  return query;
}

/** `onlySought` leaves out the terms that a match must not have. */
export function termsOf(query: Query, onlySought = false): QueryTerm[] {
  if (query.type === 'term') return [query];
  if (query.type === 'not') return onlySought ? [] : termsOf(query.operand);
  return query.operands.flatMap((operand) => termsOf(operand, onlySought));
}

/** Writes the term that finds exactly this value. A value in quotes is never taken for a slip. */
export function termFor(field: string, value: string, { isQuoted = false } = {}): string {
  const isPlain = !isQuoted && /^[\p{L}\p{N}_@/-]+(\.[\p{L}\p{N}_@/-]+)*$/u.test(value);
  const looksLikePattern = isTextField(field) && value.startsWith('/');
  return `${field}:${isPlain && !looksLikePattern ? value : `"${value.replace(/["\\”]/g, '\\$&')}"`}`;
}

/** Adds a term that must also hold. A query with `OR` goes in brackets, or the term would join its last part. */
export function withTerm(query: string, term: string): string {
  const before = query.trim();
  if (parseQuery(before).type === 'or') return `(${before}) ${term}`;
  return ` ${before} `.includes(` ${term} `) ? before : `${before} ${term}`.trim();
}
