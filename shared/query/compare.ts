// Reads numbers and dates in a query: 5, >5, <=2027-01-31, 1..5, today.
import { addDays, isDateTime, isDay, localDay } from '../days.ts';
import { type QueryTerm, queryError } from './parse.ts';

export type Scale = 'number' | 'time';
type Operator = '<' | '<=' | '>' | '>=';
type Bound = [Operator, number];

export interface ValueComparison {
  scale: Scale;
  bounds: Bound[];
}

/** A day lasts until the next begins. Anything else is a point, and has no end. */
interface ValueSpan {
  scale: Scale;
  start: number;
  end?: number;
}

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;
/** 1,234 is over a thousand in one country, and little more than one in the next. */
const UNCLEAR_NUMBER = /^[-+]?[1-9]\d{0,2},\d{3}$/;
const WITH_DECIMAL_COMMA = /^[-+]?(\d+|[1-9]\d{0,2}([. \u00a0\u202f]\d{3})+),\d+(e[-+]?\d+)?$/i;
const WITH_THOUSANDS_COMMAS = /^[-+]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/;
const DAYS_AGO = new Map([
  ['today', 0],
  ['yesterday', 1],
]);
const EXAMPLES: Record<Scale, string> = {
  number: 'a number, as in >2 or 1..5',
  time: 'a date, as in >=2027-01-31 or today',
};

const midnight = (day: string): number => new Date(`${day}T00:00`).getTime();

export const isUnclearNumber = (text: string): boolean => UNCLEAR_NUMBER.test(text.trim());

function withoutCommas(text: string): string {
  if (!text.includes(',') || isUnclearNumber(text)) return text;
  if (WITH_THOUSANDS_COMMAS.test(text)) return text.replaceAll(',', '');
  return WITH_DECIMAL_COMMA.test(text) ? text.replace(/[.\s]/g, '').replace(',', '.') : text;
}

/** Reads 4.5 and 4,5, and 1,234.5 and 1.234,5. A comma that could be of either sort makes no number. */
export function numberIn(written: string): number | undefined {
  const text = withoutCommas(written.trim());
  return NUMBER.test(text) && Number.isFinite(Number(text)) ? Number(text) : undefined;
}

/** A day, and a time without an offset, are this computer's. */
export function timeIn(text: string): number | undefined {
  if (!/^\d{4}-\d\d-/.test(text)) return undefined;
  const written = text.replace(' ', 'T').replace(/(T\d\d:\d\d)(?!:)/, '$1:00');
  if (isDay(text)) return midnight(text);
  const time = isDateTime(written) || isDateTime(`${written}Z`) ? Date.parse(written) : Number.NaN;
  return Number.isNaN(time) ? undefined : time;
}

function spanOf(text: string): ValueSpan | undefined {
  const ago = DAYS_AGO.get(text.toLowerCase());
  const day = ago === undefined ? text : addDays(localDay(new Date()), -ago);
  if (isDay(day)) return { scale: 'time', start: midnight(day), end: midnight(addDays(day, 1)) };
  const number = numberIn(text);
  const time = timeIn(text);
  if (number !== undefined) return { scale: 'number', start: number };
  return time === undefined ? undefined : { scale: 'time', start: time };
}

function boundOf(operator: Operator, { start, end }: ValueSpan): Bound {
  if (end === undefined || operator === '<' || operator === '>=') return [operator, start];
  return [operator === '>' ? '>=' : '<', end];
}

function sidesOf(value: string): [Operator, string][] {
  const [, operator, operand = ''] = /^([<>]=?)(.*)$/.exec(value) ?? [];
  if (operator) return [[operator as Operator, operand]];
  const [, from = value, to = value] = /^(.+?)\.\.(.+)$/.exec(value) ?? [];
  return [
    ['>=', from],
    ['<=', to],
  ];
}

export function comparisonIn(value: string): ValueComparison | undefined {
  const sides = sidesOf(value).map(([operator, text]) => ({ operator, span: spanOf(text) }));
  const scale = sides[0]?.span?.scale;
  const bounds = sides.flatMap(({ operator, span }) =>
    span && span.scale === scale ? [boundOf(operator, span)] : [],
  );
  return scale && bounds.length === sides.length ? { scale, bounds } : undefined;
}

/** Reads the term of a field that holds nothing but numbers, or nothing but times. */
export function requiredComparison(term: QueryTerm, scale: Scale): ValueComparison {
  const comparison = term.isPrefix ? undefined : comparisonIn(term.value);
  if (comparison?.scale === scale) return comparison;
  throw queryError(`"${term.field}" takes ${EXAMPLES[scale]}.`, term.range);
}

/** Reads the term of a field that may hold anything. Without an operator or a range, it is a text. */
export function explicitComparison(term: QueryTerm): ValueComparison | undefined {
  const { value, isQuoted, isPrefix, range } = term;
  if (isQuoted || isPrefix || !/^[<>]|.\.\../.test(value)) return undefined;
  const comparison = comparisonIn(value);
  if (comparison || !/^[<>]/.test(value)) return comparison;
  throw queryError(
    `Compare with ${EXAMPLES.number}, or ${EXAMPLES.time}. For the text itself, use quotes.`,
    range,
  );
}
