export type Json = null | boolean | number | string | Json[] | JsonObject;

export interface JsonObject {
  [key: string]: Json;
}

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function parseIfValid(text: string): Json | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

// These read records that may be invalid, where anything can stand in any place.

export function asText(value: unknown): string {
  return typeof value === 'string' ? value : '';
}

export function asList(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function asTexts(value: Json | undefined): string[] {
  return asList(value).filter((item) => typeof item === 'string');
}

export function childrenOf(value: Json | undefined): [key: string, child: Json][] {
  return typeof value === 'object' && value !== null ? Object.entries(value) : [];
}

/** Gives every string value at any depth, in document order. */
export function stringsIn(value: Json | undefined): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** Tells whether a string at any depth passes the test. */
export function hasString(value: Json | undefined, test: (text: string) => boolean): boolean {
  if (typeof value === 'string') return test(value);
  if (typeof value !== 'object' || value === null) return false;
  return Object.values(value).some((child) => hasString(child, test));
}
