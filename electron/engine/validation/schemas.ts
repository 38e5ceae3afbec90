import type { ValidateFunction } from 'ajv';
import { childPointer, keysOf, valueAt } from '#shared/json/pointer.ts';
import { asText, isObject, type Json, type JsonObject } from '#shared/json/value.ts';
import { createAjv } from './ajv.ts';
import { toViolations, type Violation } from './schema-messages.ts';

/** Holds a schema with the schemas that its refs lead to. Nothing is ever fetched. */
export interface SchemaSet {
  main: JsonObject;
  referenced: JsonObject[];
  /** The format is still changing, so a violation is only a warning. */
  isLenient?: boolean;
}

const validators = new WeakMap<SchemaSet, ValidateFunction>();

/** A test checks these schemas against the meta-schema, which spares every start the work. */
function compile({ main, referenced }: SchemaSet): ValidateFunction {
  return createAjv({
    schemas: referenced,
    allowUnionTypes: true,
    // Counting a string's characters means reading it, which asking for a single one does not need.
    unicode: /"maxLength"|"minLength":(?!1\b)/.test(JSON.stringify([main, referenced])),
  }).compile(main);
}

/** The first call for a set compiles it, which takes tens of milliseconds. */
export function validatorOf(schemas: SchemaSet): ValidateFunction {
  const validate = validators.get(schemas) ?? compile(schemas);
  validators.set(schemas, validate);
  return validate;
}

export function schemaViolations(schemas: SchemaSet, value: Json): Violation[] {
  const validate = validatorOf(schemas);
  return validate(value) ? [] : toViolations(validate.errors ?? []);
}

/** Finds the part of a schema that describes one place in a record. It follows only plain `$ref`s. */
export function schemaAt({ main, referenced }: SchemaSet, pointer: string): JsonObject | undefined {
  let document: JsonObject | undefined = main;
  const resolve = (schema: Json | undefined): JsonObject | undefined => {
    if (!isObject(schema)) return undefined;
    if (schema.$ref === undefined) return schema;
    const [file, fragment = ''] = asText(schema.$ref).split('#');
    if (file) document = referenced.find(({ $id }) => asText($id).endsWith(`/${file}`));
    return resolve(valueAt(document, fragment));
  };
  const childOf = (parent: JsonObject | undefined, key: string): JsonObject | undefined => {
    const property = valueAt(parent, childPointer('/properties', key));
    return resolve(property ?? parent?.items ?? parent?.additionalProperties);
  };
  return keysOf(pointer).reduce(childOf, main);
}
