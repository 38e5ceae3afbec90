// The columns of an export. Loaders need each one declared with one type, and which of them an export
// has, and of what type, depends on its rows.
import { fitsDouble, isNumber, isPlainObject, parseAsWritten } from '#shared/json/exact.ts';
import { asList, type Json, type JsonObject } from '#shared/json/value.ts';
import { asWritten } from '../conversation/values.ts';
import { loadsExactly } from './loadable.ts';

/**
 * `messages` are turns of a role and a text, and `turns` are turns with any keys. `input` is an
 * object whose one key holds messages. A `json` column holds any value, and `mixed` any value as text.
 */
export type ColumnType =
  | 'string'
  | 'bool'
  | 'int'
  | 'long-int'
  | 'float'
  | 'strings'
  | 'messages'
  | 'turns'
  | 'input'
  | 'json'
  | 'mixed';
export type Columns = Record<string, ColumnType>;

/** TRL fails on a null in these. */
const WHEN_ABSENT: JsonObject = { chat_template_kwargs: {}, images: [], after: [] };

function isMessage(turn: Json): boolean {
  return isPlainObject(turn) && typeof turn.content === 'string' && Object.keys(turn).length === 2;
}

function typeOfNumber(written: string): ColumnType | undefined {
  if (!/^-?\d+$/.test(written)) return fitsDouble(written) ? 'float' : undefined;
  if (Number.isSafeInteger(Number(written))) return 'int';
  return BigInt.asIntN(64, BigInt(written)) === BigInt(written) ? 'long-int' : undefined;
}

/** It gives nothing for a value that no simple type holds exactly. */
function simpleTypeOf(value: Json): ColumnType | undefined {
  if (typeof value === 'string') return 'string';
  if (typeof value === 'boolean') return 'bool';
  return isNumber(value) ? typeOfNumber(String(value)) : undefined;
}

function commonType(one: ColumnType, other: ColumnType | undefined): ColumnType | undefined {
  if (one === other || other === undefined) return other;
  if (one === 'int' && ['long-int', 'float'].includes(other)) return other;
  return other === 'int' && ['long-int', 'float'].includes(one) ? one : undefined;
}

/** Finds the columns that the rows need, starting from those that were planned. */
export class ColumnSurvey {
  readonly columns: Columns;
  /** Some row did not fit the planned columns. */
  hasGrown = false;
  readonly #declared: Columns;
  readonly #anyType: ColumnType;

  /** A column that is not `declared` takes its type from its values, and is `anyType` where they differ. */
  constructor(planned: Columns, declared: Columns, anyType: 'json' | 'mixed') {
    this.columns = Object.assign(Object.create(null), planned);
    this.#declared = declared;
    this.#anyType = anyType;
  }

  add(values: JsonObject): void {
    for (const name in values) {
      const value = values[name] ?? null;
      const known = this.columns[name];
      const type = value === null ? known : this.#typeFor(name, value, known);
      if (type === known || type === undefined) continue;
      this.columns[name] = type;
      this.hasGrown = true;
    }
  }

  #typeFor(name: string, value: Json, known: ColumnType | undefined): ColumnType {
    if (!Object.hasOwn(this.#declared, name)) {
      const own = simpleTypeOf(value);
      const isAsText = known === 'mixed' || !loadsExactly(value);
      return (known ? commonType(known, own) : own) ?? (isAsText ? 'mixed' : this.#anyType);
    }
    const type = known ?? this.#declared[name] ?? 'json';
    if (type === 'messages') return asList(value).every(isMessage) ? type : 'turns';
    if (type !== 'input' || !isPlainObject(value)) return type;
    return Object.keys(value).length === 1 && asList(value.messages).every(isMessage)
      ? type
      : 'json';
  }
}

/** Gives a row with every column, in their order. */
export function withEveryColumn(values: JsonObject, columns: Columns): JsonObject {
  // As a copy of `columns`, it has its keys already, and so takes even `__proto__` as a column.
  const row: JsonObject = { ...columns };
  for (const name in columns) {
    const value = Object.hasOwn(values, name) ? (values[name] ?? null) : null;
    if (value !== null) row[name] = columns[name] === 'mixed' ? asWritten(value) : value;
    else row[name] = Object.hasOwn(WHEN_ABSENT, name) ? (WHEN_ABSENT[name] ?? null) : null;
  }
  return row;
}

/** Gives the columns of a row's text. A bare list of turns has the one column `messages`. */
export function valuesIn(line: string): JsonObject {
  const value = parseAsWritten(line);
  return isPlainObject(value) ? value : { messages: value };
}
