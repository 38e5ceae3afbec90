// Goes through the parts of a schema, and tells them from the names and the data in it.
import { valueAt } from '#shared/json/pointer.ts';
import { isObject, type Json, type JsonObject } from '#shared/json/value.ts';

/** Its message is a clause: "its pattern … was stopped". */
export class BrokenSchema extends Error {}

/** Their values are data, in which a `$ref` is just a key. */
const DATA_KEYWORDS = ['const', 'enum', 'default', 'examples', 'dependentRequired'];
/** Their keys are names, which may well be those of keywords. */
export const NAMING_KEYWORDS = [
  'properties',
  'patternProperties',
  '$defs',
  'definitions',
  'dependentSchemas',
  'dependencies',
];

const mapValues = (object: JsonObject, map: (value: Json, key: string) => Json): JsonObject =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, map(value, key)]));

/** Gives a copy in which each part is changed, the innermost first. `change` may alter what it gets. */
export function mapParts(schema: JsonObject, change: (part: JsonObject) => JsonObject): JsonObject {
  const inValue = (value: Json): Json => {
    if (Array.isArray(value)) return value.map(inValue);
    return isObject(value) ? mapParts(value, change) : value;
  };
  const underKeyword = (value: Json, keyword: string): Json => {
    if (DATA_KEYWORDS.includes(keyword)) return value;
    const holdsNames = NAMING_KEYWORDS.includes(keyword) && isObject(value);
    return holdsNames ? mapValues(value, inValue) : inValue(value);
  };
  return change(mapValues(schema, underKeyword));
}

export function partsOf(schema: JsonObject): JsonObject[] {
  const parts: JsonObject[] = [];
  mapParts(schema, (part) => {
    parts.push(part);
    return part;
  });
  return parts;
}

/** Follows a ref that is a file and a pointer. An anchor or an inner `$id` gives nothing. */
export function targetOf(
  ref: Json | undefined,
  own: JsonObject,
  files: ReadonlyMap<string, JsonObject>,
): Json | undefined {
  if (typeof ref !== 'string') return undefined;
  const [uri = '', fragment = ''] = ref.split('#');
  return /^(\/|$)/.test(fragment) ? valueAt(uri ? files.get(uri) : own, fragment) : undefined;
}
