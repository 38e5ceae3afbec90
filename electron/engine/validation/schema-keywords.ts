// Replaces the keywords that Ajv gets wrong on some values, and adds one that stops a runaway schema.
import { _, type Ajv, type FuncKeywordDefinition, type KeywordDefinition, str } from 'ajv';
import { canonicalJson, parseExact } from '#shared/json/exact.ts';
import { valueAt } from '#shared/json/pointer.ts';
import { asList, type Json } from '#shared/json/value.ts';
import { FREE_SCHEMA_STEPS, SCHEMA_STEPS_PER_REF } from '../limits.ts';
import { BrokenSchema } from './schema-parts.ts';

/** It stands beside each `$ref`. */
export const COUNTED_REF = 'winnowCountedRef';

/** One check of one value. The keywords get it as `this`. */
export class SchemaRun {
  readonly #value: Json;
  readonly #text: string | undefined;
  readonly #refs: number;
  #exact: Json | undefined;
  #steps = 0;
  readonly #visited = new Set<string>();

  /** `text` is the value's JSON, if it has any, and `refs` counts those of the schema. */
  constructor(value: Json, text: string | undefined, refs: number) {
    this.#value = value;
    this.#text = text;
    this.#refs = refs;
  }

  /** Gives the value at a place, with all the digits of its long numbers. */
  exactAt(pointer: string): Json | undefined {
    this.#exact ??= this.#text === undefined ? this.#value : parseExact(this.#text, this.#value);
    return valueAt(this.#exact, pointer);
  }

  /** Steps are counted, and not time, so that a record has the same findings on any machine. */
  countStep(value: Json, pointer: string): true {
    this.#steps += 1;
    if (this.#steps <= FREE_SCHEMA_STEPS) return true;
    this.#visited.add(pointer);
    // The keys of an object are all checked at its own place.
    if (typeof value === 'string') this.#visited.add(value);
    const limit = FREE_SCHEMA_STEPS + SCHEMA_STEPS_PER_REF * this.#refs * this.#visited.size;
    if (this.#steps <= limit) return true;
    throw new BrokenSchema(
      `its refs branch so often that it was stopped, after following ${limit.toLocaleString('en')} of them for one record`,
    );
  }
}

type Place = { instancePath: string };

/** An unquoted date in frontmatter is a symbol. */
const identityOf = (value: Json): string =>
  typeof value === 'symbol' ? String(value) : canonicalJson(value);

const isSame = (one: Json, other: Json): boolean =>
  one === other ||
  (typeof one === 'object' && typeof other === 'object' && identityOf(one) === identityOf(other));

/** Works in decimal digits, since 0.07 is no multiple of 0.01 in binary. */
function isMultiple(divisor: number, value: number): boolean {
  if (!Number.isFinite(value) || !Number.isFinite(divisor) || divisor === 0) return false;
  const decimalOf = (number: number): [digits: bigint, power: number] => {
    const [mantissa = '', power] = Math.abs(number).toExponential().split('e');
    const digits = mantissa.replace('.', '');
    return [BigInt(digits), Number(power) - digits.length];
  };
  const [digits, power] = decimalOf(value);
  const [divisorDigits, divisorPower] = decimalOf(divisor);
  const shift = 10n ** BigInt(Math.abs(power - divisorPower));
  return power >= divisorPower
    ? (digits * shift) % divisorDigits === 0n
    : digits % (divisorDigits * shift) === 0n;
}

const KEYWORDS: (FuncKeywordDefinition & { keyword: string })[] = [
  {
    keyword: COUNTED_REF,
    before: '$ref',
    validate(this: SchemaRun, _marker: boolean, value: Json, _part: unknown, place?: Place) {
      return this.countStep(value, place?.instancePath ?? '');
    },
  },
  {
    keyword: 'const',
    before: 'not',
    validate: isSame,
    error: { message: 'is another', params: ({ schemaCode }) => _`{allowedValue: ${schemaCode}}` },
  },
  {
    keyword: 'enum',
    schemaType: 'array',
    before: 'not',
    validate: (allowed: Json[], value: Json) => allowed.some((each) => isSame(each, value)),
    error: { message: 'is another', params: ({ schemaCode }) => _`{allowedValues: ${schemaCode}}` },
  },
  {
    keyword: 'multipleOf',
    type: 'number',
    schemaType: 'number',
    validate: isMultiple,
    error: { message: ({ schemaCode }) => str`must be a multiple of ${schemaCode}` },
  },
  {
    keyword: 'uniqueItems',
    before: 'maxItems',
    type: 'array',
    schemaType: 'boolean',
    validate(this: SchemaRun, isAsked: boolean, items: Json[], _part: unknown, place?: Place) {
      const areUnique = (all: Json[]): boolean =>
        new Set(all.map(identityOf)).size === items.length;
      return (
        !isAsked || areUnique(items) || areUnique(asList(this.exactAt(place?.instancePath ?? '')))
      );
    },
    error: { message: 'must not have the same item twice' },
  },
];

/** `ajv` must pass its context on. */
export function addKeywords(ajv: Ajv): void {
  // Ajv takes `id` for a slip, where the standard gives it no meaning.
  ajv.removeKeyword('id');
  for (const definition of KEYWORDS)
    ajv.removeKeyword(definition.keyword).addKeyword({ ...definition, errors: false });
  // Under a `not` or an `if`, Ajv skips what follows a tuple that is longer than the list.
  const contains = ajv.getKeyword('contains') as KeywordDefinition;
  ajv.removeKeyword('contains').addKeyword({ ...contains, before: 'maxItems' });
}
