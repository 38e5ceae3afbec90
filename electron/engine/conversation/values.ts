// Reads the values of a row, in which anything can stand in any place.
import type { KeyValue } from '#shared/conversation.ts';
import { isNumber, isPlainObject, parseAsWritten } from '#shared/json/exact.ts';
import { childPointer } from '#shared/json/pointer.ts';
import { childrenOf, type Json, type JsonObject } from '#shared/json/value.ts';
import { readJson } from '../validation/read-json.ts';

/** Converters give every row every key, and fill those that it lacks with null or something empty. */
export function isFilled(value: Json | undefined): value is Json {
  if (typeof value !== 'object') return value !== undefined && value !== '';
  return isNumber(value) || childrenOf(value).length > 0;
}

export function filledKeyAmong(object: JsonObject, keys: string[]): string | undefined {
  return keys.find((key) => isFilled(object[key]));
}

/** Gives a text as it is, and anything else as JSON. */
export function asWritten(value: Json | undefined): string {
  if (value === undefined || value === null) return '';
  return typeof value === 'string' ? value : JSON.stringify(value);
}

/** Gives the object or list that a text holds as JSON, and any other value as it is. */
export function unwrapped(value: Json | undefined): Json | undefined {
  if (typeof value !== 'string' || !/^\s*[[{]/.test(value)) return value;
  const json = readJson(value);
  return json.isJson && json.problems.length === 0 ? parseAsWritten(value, json.value) : value;
}

/** Reads `true`, `1.0`, `"False"` and the like. Any other value is neither a yes nor a no. */
export function yesOrNo(value: Json | undefined): boolean | undefined {
  const written = asWritten(value).trim();
  if (/^(true|1(\.0*)?)$/i.test(written)) return true;
  return /^(false|-?0(\.0*)?)$/i.test(written) ? false : undefined;
}

export function keyValue(object: JsonObject, key: string, pointer = ''): KeyValue {
  return { key, pointer: childPointer(pointer, key), json: JSON.stringify(object[key]) };
}

/** Gives the keys of an object that say something, and that are not among those that were read. */
export function keysBesides(value: Json | undefined, read: string[], pointer = ''): KeyValue[] {
  if (!isPlainObject(value)) return [];
  return Object.keys(value)
    .filter((key) => !read.includes(key) && holdsSomething(value[key]))
    .map((key) => keyValue(value, key, pointer));
}

/** It is false too for an object of nothing but nulls, which a converter writes for one that is absent. */
export function holdsSomething(value: Json | undefined): value is Json {
  return isPlainObject(value) ? Object.values(value).some(isFilled) : isFilled(value);
}
