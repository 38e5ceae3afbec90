// A schema that a user wrote may be broken or slow, and may use any keyword.
import { type Ajv, type ErrorObject, MissingRefError, type ValidateFunction } from 'ajv';
import { fullFormats } from 'ajv-formats/dist/formats.js';
import { isWithin } from '#shared/json/pointer.ts';
import { asList, asText, isObject, type Json, type JsonObject } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import { quote } from '#shared/wording.ts';
import { createAjv, type Draft } from './ajv.ts';
import { boundedPattern, RunawayPattern } from './bounded-pattern.ts';
import { asksWhatIsEvaluated, countEvaluated } from './schema-evaluated.ts';
import { addKeywords, SchemaRun } from './schema-keywords.ts';
import { BrokenSchema, partsOf, targetOf } from './schema-parts.ts';
import { rewrittenForAjv } from './schema-rewrites.ts';

const CIRCLE = 'its refs lead in a circle';
/** These fail as a whole. What their branches report are alternatives, and not each a fault. */
const COMPOSITES = ['anyOf', 'oneOf', 'contains', 'propertyNames'];

/** A schema that does not say is read in the draft of the main one, or else in the later draft. */
function draftOf({ $schema: declared }: JsonObject, otherwise: Draft = '2020-12'): Draft {
  const uri = asText(declared);
  if (declared === undefined) return otherwise;
  if (/\/draft\/2020-12\/|json-schema\.org\/schema#?$/.test(uri)) return '2020-12';
  if (/\/draft-0[67]\//.test(uri)) return 'draft-07';
  throw new BrokenSchema(`it is written in ${quote(uri)}, and Winnow reads draft-07 and 2020-12`);
}

/** Ajv compiles its meta-schemas once for each instance, which is slow. */
const metaCheckers = new Map<Draft, Ajv>();

function checkAgainstMetaSchema({ $schema: _, ...schema }: JsonObject, draft: Draft): void {
  const ajv = memoised(metaCheckers, draft, () => createAjv({ strict: false }, draft));
  const [fault] = ajv.validateSchema(schema) ? [] : (ajv.errors ?? []);
  if (fault) throw new Error(`${fault.instancePath || 'it'} ${fault.message}`);
}

function compile(files: ReadonlyMap<string, JsonObject>, draft?: Draft): ValidateFunction {
  const options = {
    strict: false,
    passContext: true,
    // This has draft-07 count for `contains` too.
    next: true,
    formats: draft && fullFormats,
    code: { regExp: boundedPattern },
  };
  const ajv = createAjv(options, draft);
  addKeywords(ajv);
  // Counting what is evaluated takes time, and fails on some sound schemas.
  ajv.opts.unevaluated &&= asksWhatIsEvaluated(files);
  if (ajv.opts.unevaluated) countEvaluated(ajv);
  for (const [uri, schema] of files) ajv.addSchema(schema, uri);
  const [mainUri] = files.keys();
  return ajv.compile({ $ref: mainUri });
}

function whyBroken(error: unknown): string {
  if (error instanceof RangeError) return CIRCLE;
  if (!(error instanceof MissingRefError)) return asText((error as Error).message);
  const isRemote =
    /^https?:/.test(error.missingSchema) &&
    !error.message.includes(`from id ${error.missingSchema}`);
  const ref = error.missingRef.replace(/^winnow:\/\/[a-z]+\/([^#/]*(?=#))?/, '');
  return isRemote
    ? `it refers to ${ref}, and nothing is ever fetched. Copy that part into the schema`
    : `its ref to ${ref} leads nowhere`;
}

export class UserSchema {
  readonly #main: JsonObject;
  readonly #files: ReadonlyMap<string, JsonObject>;
  readonly #validate: ValidateFunction;
  readonly #refs: number;
  readonly #beneath = new WeakMap<object, Set<unknown>>();

  /**
   * `files` are by their URI, the main one first. A lenient schema is 2020-12 whatever it says, is
   * not held to the meta-schema, and checks no format but dates.
   */
  constructor(files: ReadonlyMap<string, JsonObject>, { isLenient = false } = {}) {
    try {
      const [first = {}] = files.values();
      const draft = isLenient ? undefined : draftOf(first);
      if (draft) for (const schema of files.values()) checkAgainstMetaSchema(schema, draft);
      this.#files = rewrittenForAjv(files, (schema) =>
        draft ? draftOf(schema, draft) : '2020-12',
      );
      this.#validate = compile(this.#files, draft);
    } catch (error) {
      throw new BrokenSchema(whyBroken(error));
    }
    const [main = {}] = this.#files.values();
    this.#main = main;
    this.#refs = [...this.#files.values()].flatMap(partsOf).filter(({ $ref }) => $ref).length;
    this.#refuseCircle();
  }

  /**
   * Gives one error for each fault: none for a condition, and none for the branches of a choice.
   * `text` is the value's JSON, which has the digits of its long numbers.
   */
  errors(value: Json, text?: string): ErrorObject[] {
    try {
      if (this.#validate.call(new SchemaRun(value, text, this.#refs), value)) return [];
    } catch (error) {
      if (error instanceof RunawayPattern) throw new BrokenSchema(error.message);
      throw error instanceof RangeError ? new BrokenSchema(CIRCLE) : error;
    }
    const kept: ErrorObject[] = [];
    for (const error of this.#validate.errors ?? []) {
      // Ajv lists a keyword's error straight after those of its branches.
      while (COMPOSITES.includes(error.keyword) && this.#isBranchOf(error, kept.at(-1))) kept.pop();
      if (error.keyword !== 'if') kept.push(error);
    }
    return kept;
  }

  /** Finds the parts that describe one place. `isCertain` leaves out those that hold on a condition. */
  partsAt(keys: string[], { isCertain = false } = {}): JsonObject[] {
    const expand = (parts: (Json | undefined)[]): JsonObject[] => {
      const found = new Set(parts.filter(isObject));
      for (const part of found) {
        const possible = isCertain
          ? []
          : [...asList(part.anyOf), ...asList(part.oneOf), part.then, part.else];
        for (const next of [this.#target(part), ...asList(part.allOf), ...possible])
          if (isObject(next)) found.add(next);
      }
      return [...found];
    };
    const childOf = ({ properties, items }: JsonObject, key: string): Json | undefined => {
      if (isObject(properties) && Object.hasOwn(properties, key)) return properties[key];
      return /^\d+$/.test(key) ? items : undefined;
    };
    let parts = expand([this.#main]);
    for (const key of keys) parts = expand(parts.map((part) => childOf(part, key)));
    return parts;
  }

  /** Refs that lead in a circle mostly do so for any value, and are best reported at once. */
  #refuseCircle(): void {
    try {
      this.errors(null);
    } catch (error) {
      if ((error as Error).message === CIRCLE) throw error;
    }
  }

  #target({ $ref }: JsonObject): Json | undefined {
    return targetOf($ref, this.#main, this.#files);
  }

  #isBranchOf(composite: ErrorObject, earlier: ErrorObject | undefined): boolean {
    const { schema, instancePath } = composite;
    if (!earlier || !isWithin(earlier.instancePath, instancePath)) return false;
    if (typeof schema !== 'object' || !schema) return false;
    const beneath = memoised(this.#beneath, schema, () => {
      const found = new Set<unknown>([schema]);
      for (const part of found) {
        if (typeof part !== 'object' || !part) continue;
        for (const child of Object.values(part)) found.add(child);
        if (isObject(part)) found.add(this.#target(part));
      }
      return found;
    });
    return beneath.has(earlier.parentSchema);
  }
}
