// A table's headers are typed by people, so "Prompt" and "System prompt" mean what `prompt` and
// `system_prompt` do. A row is read under plain keys, and what was read then points at its own.
import { childPointer, keysOf } from '#shared/json/pointer.ts';
import type { JsonObject } from '#shared/json/value.ts';

const NOT_PLAIN = /[A-Z\s-]/;
/** Services spell some keys so, as `systemInstruction`, and those are read as they are. */
const CAMEL_CASE = /^[a-z]+(?:[A-Z][a-z]+)+$/;

export const plainKey = (key: string): string =>
  NOT_PLAIN.test(key) && !CAMEL_CASE.test(key)
    ? key
        .trim()
        .toLowerCase()
        .replace(/[\s-]+/g, '_')
    : key;

/** `written` gives the row's own spelling of each key that was changed. */
export function withPlainKeys(row: JsonObject): { row: JsonObject; written: Map<string, string> } {
  const written = new Map<string, string>();
  if (!Object.keys(row).some((key) => NOT_PLAIN.test(key))) return { row, written };
  const entries = Object.entries(row).map(([key, value]) => {
    const plain = plainKey(key);
    if (Object.hasOwn(row, plain) || written.has(plain)) return [key, value];
    written.set(plain, key);
    return [plain, value];
  });
  return { row: Object.fromEntries(entries), written };
}

function pointerAsWritten(pointer: string, written: Map<string, string>): string {
  const [first = '', ...rest] = keysOf(pointer);
  const key = written.get(first);
  return key === undefined ? pointer : [key, ...rest].reduce(childPointer, '');
}

/** What a model was given goes by Winnow's own names, and any other key of the row by the row's. */
function withOwnKey(members: Record<string, unknown>, under: string): Record<string, unknown> {
  if (under === 'given' || !('key' in members)) return members;
  const [key, deeper] = keysOf(String(members.pointer));
  return key !== undefined && deeper === undefined ? { ...members, key } : members;
}

/** Gives a copy in which each pointer, and each key of the row that is named, is as written. */
export function withKeysAsWritten<Read>(read: Read, written: Map<string, string>): Read {
  const copy = (value: unknown, under: string): unknown => {
    if (typeof value === 'string')
      return /pointer$/i.test(under) ? pointerAsWritten(value, written) : value;
    if (typeof value !== 'object' || value === null) return value;
    if (Array.isArray(value)) return value.map((item) => copy(item, under));
    const members = Object.entries(value).map(([key, member]) => [key, copy(member, key)]);
    return withOwnKey(Object.fromEntries(members), under);
  };
  return written.size === 0 ? read : (copy(read, '') as Read);
}
