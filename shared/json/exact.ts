// Compares JSON values without the rounding that JSON.parse applies to long numbers.
import { parseRecord } from './non-finite.ts';
import { childPointer } from './pointer.ts';
import { isObject, type Json, type JsonObject } from './value.ts';

/** Keeps the digits of a number that a double may not hold. */
class ExactNumber {
  readonly #source: string;

  constructor(source: string) {
    this.#source = source;
  }

  /** Equal numbers have the same digits, however they are spelt. */
  get digits(): string {
    const [, sign = '', whole = '', fraction = '', power = '0'] =
      /^(-?)(\d+)(?:\.(\d+))?(?:e([+-]?\d+))?$/i.exec(this.#source) ?? [];
    const significant = (whole + fraction).replace(/^0+/, '');
    const trimmed = significant.replace(/(?<!0)0+$/, '');
    const exponent = BigInt(power) + BigInt(significant.length - trimmed.length - fraction.length);
    return trimmed === '' ? '0' : `${sign}${trimmed}e${exponent}`;
  }

  toString(): string {
    return this.#source;
  }

  toJSON(): unknown {
    return JSON.rawJSON(this.#source);
  }
}

/** It may hold exact numbers, which only `JSON.stringify` and the functions of this file know. */
export type ExactJson = Json;

/** As a part of the patterns for other numbers, this would make them many times slower. */
const IS_A_NUMBER = /^\s*[-\d]/;
/** It begins where a value can, since a hash or a picture's base64 often has the like of `3e412`. */
const MAY_ROUND = /[:,[]\s*-?\d([\d.]{15}|[\d.]*[eE][+-]?\d{3})/;

/** Tells whether a double gives the number that is written back, if perhaps in another spelling. */
export function fitsDouble(written: string): boolean {
  const value = Number(written);
  return (
    Number.isFinite(value) &&
    new ExactNumber(String(value)).digits === new ExactNumber(written).digits
  );
}

function keepDigits(_key: string, value: unknown, context?: { source?: string }): unknown {
  if (typeof value !== 'number' || !context?.source) return value;
  return fitsDouble(context.source) ? value : new ExactNumber(context.source);
}

function keepSpelling(_key: string, value: unknown, context?: { source?: string }): unknown {
  if (typeof value !== 'number' || !context?.source) return value;
  return String(value) === context.source ? value : new ExactNumber(context.source);
}

/** Parses valid JSON. `parsed` saves the work when the caller has the ordinary value already. */
export function parseExact(text: string, parsed?: Json): ExactJson {
  if (MAY_ROUND.test(text) || IS_A_NUMBER.test(text)) return parseRecord(text, keepDigits);
  return parsed ?? parseRecord(text);
}

/** Finds a number with an exponent, with many digits or with a zero at its end. */
const MAY_BE_RESPELT =
  /[:,[]\s*(-?(\d[\d.]*[eE]|[\d.]{16}|0\.0{6}|\d+\.\d*0\s*[,}\]])|-0\s*[,}\]])/;

/** Parses valid JSON so that `JSON.stringify` writes each number as it was written, `1.0` too. */
export function parseAsWritten(text: string, parsed?: Json): ExactJson {
  if (MAY_BE_RESPELT.test(text) || IS_A_NUMBER.test(text)) return parseRecord(text, keepSpelling);
  return parsed ?? parseRecord(text);
}

export const isNumber = (value: unknown): boolean =>
  typeof value === 'number' || value instanceof ExactNumber;

export const isPlainObject = (value: unknown): value is JsonObject =>
  isObject(value) && !(value instanceof ExactNumber);

/** Gives one spelling for each value, whatever the key order and layout of its text. */
export function canonicalJson(value: ExactJson | undefined): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value) ?? '';
  if (value instanceof ExactNumber) return value.digits;
  // Joining lists would copy each long text again at every level.
  let members = '';
  let comma = '';
  if (Array.isArray(value)) {
    for (const item of value) {
      members += comma + canonicalJson(item);
      comma = ',';
    }
    return `[${members}]`;
  }
  for (const key of Object.keys(value).sort()) {
    members += `${comma}${JSON.stringify(key)}:${canonicalJson(value[key])}`;
    comma = ',';
  }
  return `{${members}}`;
}

const own = (object: JsonObject, key: string): Json | undefined =>
  Object.hasOwn(object, key) ? object[key] : undefined;

/**
 * Points at the places where two values differ. A list item whose keys changed counts as one
 * difference, because a reader sees one reshaped item rather than several lost and gained keys.
 */
export function differingPointers(
  left: ExactJson | undefined,
  right: ExactJson | undefined,
  pointer = '',
): string[] {
  if (left === right) return [];
  if (Array.isArray(left) && Array.isArray(right)) {
    return Array.from({ length: Math.max(left.length, right.length) }).flatMap((_, index) =>
      differingPointers(left[index], right[index], childPointer(pointer, index)),
    );
  }
  if (!isPlainObject(left) || !isPlainObject(right)) {
    return canonicalJson(left) === canonicalJson(right) ? [] : [pointer];
  }
  const keys = [...new Set([...Object.keys(right), ...Object.keys(left)])];
  const reshaped = keys.some((key) => !Object.hasOwn(left, key) || !Object.hasOwn(right, key));
  if (reshaped && /\/\d+$/.test(pointer)) return [pointer];
  return keys.flatMap((key) =>
    differingPointers(own(left, key), own(right, key), childPointer(pointer, key)),
  );
}

export function sameValue(left: ExactJson | undefined, right: ExactJson | undefined): boolean {
  return differingPointers(left, right).length === 0;
}

/** This quick test spares the search for long digits. It fails wherever it meets a number. */
export function sameWithoutNumbers(left: Json | undefined, right: Json | undefined): boolean {
  if (typeof left !== 'object' || typeof right !== 'object' || !left || !right)
    return typeof left !== 'number' && left === right;
  const keys = Object.keys(left);
  return (
    Array.isArray(left) === Array.isArray(right) &&
    keys.length === Object.keys(right).length &&
    keys.every((key) =>
      sameWithoutNumbers(own(left as JsonObject, key), own(right as JsonObject, key)),
    )
  );
}
