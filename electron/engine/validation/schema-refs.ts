// Loads a schema with every file that its `$ref`s lead to. Nothing is ever fetched.
import { childrenOf, isObject, type JsonObject } from '#shared/json/value.ts';
import { positionAt } from '#shared/text.ts';
import { locateProblems, type Problem } from './problem.ts';
import { BrokenSchema, mapParts, NAMING_KEYWORDS } from './schema-parts.ts';

export interface SchemaFile {
  path: string;
  /** Ajv knows the file by this. */
  uri: string;
}

/** Decides which files a schema may reach, and reads them. */
export interface SchemaSource {
  read(path: string): JsonObject;
  /** `target` is a ref without its fragment. Where this gives nothing, the ref stays as written. */
  locate(target: string, from: SchemaFile, schema: JsonObject): SchemaFile | undefined;
  /** Hears of each name, as under `properties`, whose value is no schema. */
  onNonSchema?(name: string): void;
}

/** Tells whether a ref has a scheme or starts with a slash, and so names no file beside its own. */
export const isAbsoluteRef = (ref: string): boolean => /^([a-z][a-z0-9+.-]*:|\/)/i.test(ref);

/** Throws a `BrokenSchema` for the first of the problems that reading a schema's text found. */
export function refuseUnreadable(path: string, text: string, problems: Problem[]): void {
  const [first] = locateProblems(text, problems);
  if (!first) return;
  const { line } = positionAt(text, first.range.start);
  const reason = first.message.replace(/\.$/, '');
  throw new BrokenSchema(`line ${line} of ${path} cannot be read. ${reason}`);
}

function withRefs(
  schema: JsonObject,
  resolve: (ref: string) => string,
  { onNonSchema }: SchemaSource,
): JsonObject {
  return mapParts(schema, (part) => {
    const named = NAMING_KEYWORDS.filter((keyword) => keyword !== 'dependencies');
    for (const [name, value] of named.flatMap((keyword) => childrenOf(part[keyword])))
      if (!isObject(value) && typeof value !== 'boolean') onNonSchema?.(name);
    for (const keyword of ['$ref', '$dynamicRef']) {
      const ref = part[keyword];
      if (typeof ref === 'string') part[keyword] = resolve(ref);
    }
    return part;
  });
}

/** Gives the schemas by their URI, the main one first. Their refs name each other by those URIs. */
export function loadSchemaFiles(main: SchemaFile, source: SchemaSource): Map<string, JsonObject> {
  const schemas = new Map<string, JsonObject>();
  const wanted = new Map([[main.uri, main]]);
  for (const file of wanted.values()) {
    const schema = source.read(file.path);
    const resolve = (ref: string): string => {
      const [target = '', fragment] = ref.split('#');
      const found = source.locate(target, file, schema);
      if (!found) return ref;
      wanted.set(found.uri, found);
      return fragment ? `${found.uri}#${fragment}` : found.uri;
    };
    schemas.set(file.uri, withRefs(schema, resolve, source));
  }
  return schemas;
}
