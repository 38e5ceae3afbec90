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
const keysByPointer = new Map<string, string[]>();

function rememberKeysOf(pointer: string): string[] {
  const keys = keysOf(pointer);
  if (keysByPointer.size === REMEMBERED_POINTERS) keysByPointer.clear();
  keysByPointer.set(pointer, keys);
  return keys;
}

export function valueAt(root: Json | undefined, pointer: string): Json | undefined {
  let value = root;
  for (const key of keysByPointer.get(pointer) ?? rememberKeysOf(pointer)) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, key)) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}

/** Gives the values at a pointer in which the key `*` stands for every child. */
export function valuesAt(root: Json, pattern: string): [pointer: string, value: Json][] {
  const star = pattern.indexOf('/*');
  if (star === -1) {
    const value = valueAt(root, pattern);
    return value === undefined ? [] : [[pattern, value]];
  }
  const parent = pattern.slice(0, star);
  return childrenOf(valueAt(root, parent)).flatMap(([key, child]) =>
    valuesAt(child, pattern.slice(star + 2)).map(([rest, value]): [string, Json] => [
      childPointer(parent, key) + rest,
      value,
    ]),
  );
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
