// Makes a schema from a sample of JSON records. A sample has not seen everything, so it closes nothing.
import { asList, isObject, type Json, type JsonObject } from '#shared/json/value.ts';

const MAX_DEPTH = 4;
const MAX_KEYS = 200;

/** Any value may be missing from a later record, or be text in another format, and `true` is an answer too. */
function typesOf(values: Json[]): string[] {
  const isScalar = (value: Json): boolean => value !== null && typeof value !== 'object';
  return [
    ...(values.some(isObject) ? ['object'] : []),
    ...(values.some(Array.isArray) ? ['array'] : []),
    ...(values.some(isScalar) ? ['number', 'boolean'] : []),
    'string',
    'null',
  ];
}

function schemaFor(values: Json[], depth: number): JsonObject {
  if (values.every((value) => value === null)) return {};
  const objects = values.filter(isObject);
  const items = values.flatMap(asList);
  const keys =
    depth < MAX_DEPTH ? [...new Set(objects.flatMap(Object.keys))].slice(0, MAX_KEYS) : [];
  const valuesOf = (key: string): Json[] =>
    objects.flatMap((object) => (Object.hasOwn(object, key) ? [object[key] ?? null] : []));
  const isAlwaysFilled = (key: string): boolean =>
    valuesOf(key).filter((value) => value !== null && value !== '').length === objects.length;
  return {
    type: depth === 0 ? 'object' : typesOf(values),
    ...(keys.length > 0 && {
      required: depth === 0 ? keys.filter(isAlwaysFilled) : [],
      properties: Object.fromEntries(keys.map((key) => [key, schemaFor(valuesOf(key), depth + 1)])),
    }),
    ...(items.length > 0 && depth < MAX_DEPTH && { items: schemaFor(items, depth + 1) }),
  };
}

export function inferSchema(records: JsonObject[]): JsonObject {
  return { $schema: 'https://json-schema.org/draft/2020-12/schema', ...schemaFor(records, 0) };
}
