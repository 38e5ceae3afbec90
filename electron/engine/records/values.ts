// A record's top-level values: its own, and those that were attached to it from other files. Attached
// values are no part of its text, so no kind, rule or verdict ever reads them.
import type { Attachment } from '#shared/attachments.ts';
import { isNumber, isPlainObject, parseAsWritten } from '#shared/json/exact.ts';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { type PathSegment, valuesAtPath } from '#shared/query/path.ts';
import { plainKey } from '../conversation/plain-keys.ts';
import type { Store } from '../store/store.ts';

const CLASH_PREFIX = 'attached_';

/** Gives the keys of a text, with every number as it is written. One that is no JSON object has none. */
export function ownValuesIn(text: string): JsonObject {
  try {
    const value = parseAsWritten(text);
    return isPlainObject(value) ? value : {};
  } catch {
    return {};
  }
}

/** Two spellings of one header, such as "Judge score" and `judge_score`, give the same. */
export const foldedKey = (key: string): string => plainKey(key).toLowerCase();

/** Finds a key as it is spelt or, failing that, in another letter case. */
export function keyNamed(values: JsonObject, name: string): string | undefined {
  if (Object.hasOwn(values, name)) return name;
  const wanted = foldedKey(name);
  return Object.keys(values).find((key) => foldedKey(key) === wanted);
}

export function valueNamed(values: JsonObject, name: string): Json | undefined {
  const key = keyNamed(values, name);
  return key === undefined ? undefined : values[key];
}

/** People type a table's headers, so a path finds its first key in any letter case. */
export function valuesAtTypedPath(values: JsonObject, steps: PathSegment[]): Json[] {
  const [first, ...rest] = steps;
  const key = typeof first === 'string' ? keyNamed(values, first) : undefined;
  return valuesAtPath(values, key === undefined ? steps : [key, ...rest]);
}

/** Spells the value of a key so that `7`, `7.0` and `"7"` are the same, and `"007"` is not. */
export function asKeyValue(value: Json | undefined): string | null {
  if (isNumber(value)) return String(value).replace(/^(-?\d+)\.0+$/, '$1');
  return (typeof value === 'string' && value.trim().normalize().toWellFormed()) || null;
}

/** An attached column never takes the name of one of the record's own keys, in any letter case. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  return isTaken(name) ? freeName(CLASH_PREFIX + name, isTaken) : name;
}

/** It knows the attachments that there were when it was made, so it must not outlive a change to them. */
export class RecordValues {
  readonly attachments: Attachment[];
  readonly #store: Store;

  constructor(store: Store) {
    this.#store = store;
    this.attachments = store.attachments.all();
  }

  /** Gives only the attached values. Where two files give one name, the later counts. */
  attachedTo(key: number, readOwn = (): JsonObject => this.ownOf(key)): JsonObject {
    if (this.attachments.length === 0) return {};
    const own = readOwn();
    const entries = this.attachments.flatMap((attachment) => {
      const cells = ownValuesIn(this.#cellsOf(attachment, key, own) ?? '{}');
      return attachment.columns
        .filter(({ inFile }) => Object.hasOwn(cells, inFile))
        .map(({ name, inFile }) => [
          freeName(name, (each) => keyNamed(own, each) !== undefined),
          cells[inFile],
        ]);
    });
    return Object.fromEntries(entries);
  }

  /** Gives the record's own values and then the attached ones. */
  of(key: number, own = this.ownOf(key)): JsonObject {
    return { ...own, ...this.attachedTo(key, () => own) };
  }

  /** Gives the record's value of one key, own or attached, whose name may be in any letter case. */
  named(key: number, name: string): Json | undefined {
    return valueNamed(this.of(key), name);
  }

  ownOf(key: number): JsonObject {
    const [latest] = this.#store.readings.latest([key]);
    return ownValuesIn(latest?.text ?? '');
  }

  /** A later copy of a record, as from another format of its file, has that record's row. */
  #cellsOf(
    { id, on, to = on, lastKey }: Attachment,
    key: number,
    own: JsonObject,
  ): string | undefined {
    const { attachments } = this.#store;
    if (key <= lastKey) return attachments.cellsOf(id, key);
    const keyValue = asKeyValue(valueNamed(own, to));
    return keyValue === null ? undefined : attachments.cellsOfCopy(id, key, keyValue);
  }
}
