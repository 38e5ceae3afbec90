// A query names a place like this: $.a.b, $.list[0], $.list[*].name, $["key.with dots"].
import { childrenOf, isObject, type Json } from '../json/value.ts';

const STEP = String.raw`\.[^\s.:()["]+|\[(?:\d+|\*|"(?:[^"\\]|\\["\\])*")\]`;
export const PATH = String.raw`\$(?:${STEP})+`;

export const isPath = (text: string): boolean => new RegExp(`^${PATH}$`).test(text);

/** A segment is a key, an index into a list, or null for every child. */
export type PathSegment = string | number | null;

export function stepsOf(path: string): PathSegment[] {
  return Array.from(path.matchAll(new RegExp(STEP, 'g')), ([step]) => {
    const inner = step.startsWith('.') ? step.slice(1) : step.slice(1, -1);
    if (inner === '*') return null;
    if (step.startsWith('.')) return inner;
    return inner.startsWith('"') ? inner.slice(1, -1).replace(/\\(["\\])/g, '$1') : Number(inner);
  });
}

export function childPath(path: string, key: string): string {
  const isPlain = /^[^\s.:()["*]+$/.test(key);
  return isPlain ? `${path}.${key}` : `${path}["${key.replace(/["\\]/g, '\\$&')}"]`;
}

function childrenAt(value: Json, step: PathSegment): Json[] {
  if (step === null) return childrenOf(value).map(([, child]) => child);
  if (typeof step === 'number') return Array.isArray(value) ? value.slice(step, step + 1) : [];
  if (Array.isArray(value)) return value.flatMap((item) => childrenAt(item, step));
  return isObject(value) && Object.hasOwn(value, step) ? [value[step] ?? null] : [];
}

/** A list stands for each of its items, on the way and at the end. */
export function valuesAtPath(record: Json, steps: PathSegment[]): Json[] {
  let values = [record];
  for (const step of steps) values = values.flatMap((value) => childrenAt(value, step));
  return values.flatMap((value) => (Array.isArray(value) ? value : [value]));
}
