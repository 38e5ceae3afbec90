import { Ajv2020, type ValidateFunction } from 'ajv/dist/2020.js';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { toViolations, type Violation } from './schema-messages.ts';

/** A schema, with the schemas that its refs lead to. Nothing is ever fetched. */
export interface SchemaSet {
  main: JsonObject;
  referenced: JsonObject[];
}

const validators = new WeakMap<SchemaSet, ValidateFunction>();

function compile({ main, referenced }: SchemaSet): ValidateFunction {
  return new Ajv2020({
    schemas: referenced,
    allErrors: true,
    // Messages need the offending data and its schema.
    verbose: true,
    // Otherwise an inherited "constructor" would satisfy `required`.
    ownProperties: true,
    allowUnionTypes: true,
    // The bundled schemas are checked by a test, which spares every start the work.
    validateSchema: false,
    meta: false,
  }).compile(main);
}

export function schemaViolations(schemas: SchemaSet, value: Json): Violation[] {
  const validate = validators.get(schemas) ?? compile(schemas);
  validators.set(schemas, validate);
  return validate(value) ? [] : toViolations(validate.errors ?? []);
}
