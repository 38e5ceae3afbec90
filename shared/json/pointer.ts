// JSON Pointers (RFC 6901) name places in a record, so any key is an ordinary key.
import { childrenOf, type Json, type JsonObject } from './value.ts';

export function childPointer(parent: string, key: string | number): string {
  const name = String(key);
  return `${parent}/${/[~/]/.test(name) ? name.replaceAll('~', '~0').replaceAll('/', '~1') : name}`;
}

export function parentPointer(pointer: string): string {
  return pointer.slice(0, Math.max(0, pointer.lastIndexOf('/')));
}

export function keysOf(pointer: string): string[] {
  const keys = pointer === '' ? [] : pointer.slice(1).split('/');
  if (!pointer.includes('~')) return keys;
  return keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~'));
}

/** Tells whether `pointer` is `ancestor` or lies beneath it. */
export function isWithin(pointer: string, ancestor: string): boolean {
  return pointer === ancestor || pointer.startsWith(`${ancestor}/`);
}

const REMEMBERED_POINTERS = 1000;

/** Rules ask every record for the same few pointers, and cutting one up costs more than following it. */
function remembering(cutUp: (pointer: string) => string[]): typeof cutUp {
  const known = new Map<string, string[]>();
  const learn = (pointer: string): string[] => {
    const pieces = cutUp(pointer);
    if (known.size === REMEMBERED_POINTERS) known.clear();
    known.set(pointer, pieces);
    return pieces;
  };
  return (pointer) => known.get(pointer) ?? learn(pointer);
}

const rememberedKeysOf = remembering(keysOf);
const stepsBetweenStars = remembering((pattern) => pattern.split('/*'));

export function valueAt(root: Json | undefined, pointer: string): Json | undefined {
  let value = root;
  for (const key of rememberedKeysOf(pointer)) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}

/** Gives the values at a pointer in which the key `*` stands for every child. */
export function valuesAt(root: Json, pattern: string): [pointer: string, value: Json][] {
  const found: [string, Json][] = [];
  const steps = stepsBetweenStars(pattern);
  const follow = (from: Json, above: string, at: number): void => {
    const step = steps[at] as string;
    const value = valueAt(from, step);
    if (value === undefined) return;
    if (at === steps.length - 1) found.push([above + step, value]);
    else
      for (const [key, child] of childrenOf(value))
        follow(child, childPointer(above + step, key), at + 1);
  };
  follow(root, '', 0);
  return found;
}

/** Names a place for a message: `spoken_text`, or `item 2 of unresolved_hooks`. */
export function describePointer(pointer: string): string {
  const key = keysOf(pointer).at(-1);
  if (key === undefined) return 'the record';
  if (!/^\d+$/.test(key)) return key;
  return `item ${Number(key) + 1} of ${describePointer(parentPointer(pointer))}`;
}

/** Gives every string in a value, each with its pointer. `pointer` is that of the value itself. */
export function stringsAt(
  value: Json | undefined,
  pointer: string,
): { pointer: string; text: string }[] {
  if (typeof value === 'string') return [{ pointer, text: value }];
  return childrenOf(value).flatMap(([key, child]) => stringsAt(child, childPointer(pointer, key)));
}
