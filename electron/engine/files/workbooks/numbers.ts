// A workbook stores a date, a time or an amount as a number. This gives the text that the sheet shows.
import { LRUCache } from 'lru-cache';
import { dateToSerial, format, getFormatFromId, getFormatInfo, isValidFormat } from 'numfmt';
import { memoised } from '#shared/memoised.ts';

const ISO_DATE = 'yyyy-mm-dd';
const DAYS_FROM_1900_TO_1904 = 1462;
/** Excel allows no longer pattern. */
const MAX_PATTERN_LENGTH = 255;
/** A spreadsheet works to 15 digits. Any more are the noise of binary fractions. */
const DIGITS = 15;
const IN_FULL = new Intl.NumberFormat('en-US', {
  useGrouping: false,
  maximumSignificantDigits: DIGITS,
});
const ISO_MOMENT = /^(\d{4})-(\d\d)-(\d\d)(?:T(\d\d):(\d\d)(?::([\d.]+))?)?/;

/** Some built-in formats leave the order of day and month to the computer that shows them. */
export function builtInPattern(id: number): string {
  return getFormatFromId(id)
    .replace('m/d/yyyy h:', `${ISO_DATE} hh:`)
    .replace('m/d/yyyy', ISO_DATE);
}

interface Display {
  /** Without it, the number is written in full. */
  pattern?: string;
  hasDate?: boolean;
}

function displayFor(pattern: string): Display {
  // These two stand for the long date and the time of the computer that shows them.
  if (/^\[\$-(F800|x-sysdate)\]/i.test(pattern)) return { pattern: ISO_DATE, hasDate: true };
  if (/^\[\$-(F400|x-systime)\]/i.test(pattern)) return { pattern: 'hh:mm:ss' };
  if (pattern.length > MAX_PATTERN_LENGTH || !isValidFormat(pattern)) return {};
  const { type, isDate } = getFormatInfo(pattern);
  // An exponent would cut a long id short.
  if (/^(general|@)?$/i.test(pattern) || type === 'scientific') return {};
  if (isDate) return { pattern, hasDate: type !== 'time' };
  // The locale of a currency, as in [$€-407], has no say in the decimal mark.
  return { pattern: pattern.replace(/(\[\$[^\]-]+)-[^\]]*/g, '$1') };
}

const displays = new LRUCache<string, Display>({ max: 1000 });
const displayOf = (pattern: string): Display =>
  memoised<string, Display>(displays, pattern, () => displayFor(pattern));

function inFull(stored: string): string {
  if (/^-?(0|[1-9]\d*)$/.test(stored)) return stored;
  const value = Number(stored);
  const isOrdinary = Math.abs(value) < 1e21 && Math.abs(value) > 1e-10;
  return isOrdinary ? IN_FULL.format(value) : String(Number(value.toPrecision(DIGITS)));
}

export function shownNumber(stored: string, cellPattern: string, isFrom1904: boolean): string {
  const value = Number(stored);
  if (stored === '' || !Number.isFinite(value)) return stored;
  const { pattern, hasDate } = displayOf(cellPattern);
  if (!pattern || Math.abs(value) >= 10 ** DIGITS) return inFull(stored);
  const serial = hasDate && isFrom1904 ? value + DAYS_FROM_1900_TO_1904 : value;
  // A format may pad a number to line it up, or hide it altogether.
  return format(pattern, serial, { nbsp: false, throws: false }).trim() || inFull(stored);
}

/** Strict OOXML stores a date as text. */
export function shownDate(stored: string, cellPattern: string): string {
  const parts = ISO_MOMENT.exec(stored)?.slice(1);
  const serial = parts && dateToSerial(parts.map((part = '0') => Number(part)));
  if (serial === undefined || !displayOf(cellPattern).pattern) return stored;
  return shownNumber(String(serial), cellPattern, false);
}
