// Turns a value as Parquet stores it into JSON, with every digit.
import { isUtf8 } from 'node:buffer';
import type { SchemaElement } from 'hyparquet';
import { DEFAULT_PARSERS, parseFloat16 } from 'hyparquet/src/convert.js';
import { parseAsWritten } from '#shared/json/exact.ts';
import { readJson } from '../../validation/read-json.ts';
import { decode } from '../encoding.ts';

export type Stored = boolean | number | bigint | Uint8Array;
export type ToJson = (stored: Stored) => unknown;

const DAY_MS = 86_400_000;
const JULIAN_DAY_OF_1970 = 2_440_588n;
const FRACTION_DIGITS = { MILLIS: 3, MICROS: 6, NANOS: 9 };

function bufferOf(stored: Stored): Buffer {
  const { buffer, byteOffset, length } = stored as Uint8Array;
  return Buffer.from(buffer, byteOffset, length);
}

/** A byte that is not UTF-8 is kept, and becomes a finding. */
const text: ToJson = (stored) => decode(bufferOf(stored), 'utf-8');

/** Older writers do not mark text as such. A picture is never valid UTF-8. */
function textOrBase64(stored: Stored): string {
  const bytes = bufferOf(stored);
  return bytes.toString(isUtf8(bytes) ? 'utf8' : 'base64');
}

function json(stored: Stored): unknown {
  const written = String(text(stored));
  const { isJson, problems, value } = readJson(written);
  return isJson && problems.length === 0 ? parseAsWritten(written, value) : written;
}

function integerOf(stored: Stored): bigint {
  if (!(stored instanceof Uint8Array)) return BigInt(stored);
  return BigInt.asIntN(8 * stored.length, BigInt(`0x0${bufferOf(stored).toString('hex')}`));
}

export const exactInteger = (whole: bigint): unknown =>
  Number.isSafeInteger(Number(whole)) ? Number(whole) : JSON.rawJSON(String(whole));

function decimal(whole: bigint, scale: number): unknown {
  if (scale <= 0) return exactInteger(whole);
  const digits = String(whole < 0n ? -whole : whole).padStart(scale + 1, '0');
  return JSON.rawJSON(`${whole < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`);
}

/** Gives 0.1 for the 32-bit number that is nearest to it, and not 0.10000000149011612. */
function shortFloat(stored: Stored): number {
  const value = Number(stored);
  const shorter = [6, 7, 8, 9].map((digits) => Number(value.toPrecision(digits)));
  return shorter.find((each) => Math.fround(each) === value) ?? value;
}

/** A time beyond the calendar, such as DuckDB's infinity, stays a number. */
function timeText(count: bigint, digits: number, zone: string): string {
  const unit = 10n ** BigInt(digits);
  const fraction = ((count % unit) + unit) % unit;
  const date = new Date(Number((count - fraction) / unit) * 1000);
  if (Number.isNaN(date.getTime())) return String(count);
  const decimals = `.${String(fraction).padStart(digits, '0')}`.replace(/\.?0*$/, '');
  return date.toISOString().replace('.000Z', decimals + zone);
}

function dayText(stored: Stored): string {
  const date = new Date(Number(stored) * DAY_MS);
  return Number.isNaN(date.getTime()) ? String(stored) : date.toISOString().replace(/T.*/, '');
}

/** Spark's old timestamps hold a Julian day above the nanoseconds of that day. */
function int96Text(stored: Stored): string {
  const days = (integerOf(stored) >> 64n) - JULIAN_DAY_OF_1970;
  const nanoseconds = days * BigInt(DAY_MS) * 1_000_000n + BigInt.asUintN(64, integerOf(stored));
  return timeText(nanoseconds, FRACTION_DIGITS.NANOS, 'Z');
}

function timeReader({
  logical_type: logical,
  converted_type: old,
}: SchemaElement): ToJson | undefined {
  const isLogical = logical?.type === 'TIMESTAMP' || logical?.type === 'TIME';
  const [type, unit] = isLogical ? [logical.type, logical.unit] : (old?.split('_') ?? []);
  if (unit !== 'MILLIS' && unit !== 'MICROS' && unit !== 'NANOS') return undefined;
  const digits = FRACTION_DIGITS[unit];
  if (type === 'TIME')
    return (stored) => timeText(integerOf(stored), digits, '').replace(/.*T/, '');
  const zone = isLogical && !logical.isAdjustedToUTC ? '' : 'Z';
  return (stored) => timeText(integerOf(stored), digits, zone);
}

/** DuckDB's spans of time are months, days and milliseconds. */
function interval(stored: Stored): unknown {
  const bytes = bufferOf(stored);
  return {
    months: bytes.readUInt32LE(0),
    days: bytes.readUInt32LE(4),
    milliseconds: bytes.readUInt32LE(8),
  };
}

const BY_TYPE: Record<string, ToJson> = {
  STRING: text,
  UTF8: text,
  JSON: json,
  DATE: dayText,
  INTERVAL: interval,
  UUID: (stored) => DEFAULT_PARSERS.uuidFromBytes(bufferOf(stored)),
  FLOAT16: (stored) => parseFloat16(bufferOf(stored)),
  UINT_32: (stored) => Number(stored) >>> 0,
  UINT_64: (stored) => exactInteger(BigInt.asUintN(64, integerOf(stored))),
  INT64: (stored) => exactInteger(integerOf(stored)),
  INT96: int96Text,
  FLOAT: shortFloat,
  BYTE_ARRAY: textOrBase64,
  FIXED_LEN_BYTE_ARRAY: (stored) => bufferOf(stored).toString('base64'),
};

/** JSON has no NaN and no infinity, so those become null, a missing value. */
export function toJsonFor(element: SchemaElement): ToJson {
  const { logical_type: logical, converted_type: old, type } = element;
  if (logical?.type === 'DECIMAL' || old === 'DECIMAL') {
    const scale = logical?.type === 'DECIMAL' ? logical.scale : (element.scale ?? 0);
    return (stored) => decimal(integerOf(stored), scale);
  }
  const isUnsigned = logical?.type === 'INTEGER' && !logical.isSigned;
  const names = [isUnsigned ? `UINT_${logical.bitWidth}` : logical?.type, old, type];
  const named = names.map((name) => BY_TYPE[name ?? '']).find(Boolean);
  return timeReader(element) ?? named ?? ((stored) => stored);
}
