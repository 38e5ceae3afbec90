// Compiles a JSON Schema that a user brings, in draft-07 or 2020-12.
import { LRUCache } from 'lru-cache';
import type { Json, JsonObject } from '#shared/json/value.ts';
import type { Problem } from './problem.ts';
import { toViolations } from './schema-messages.ts';
import { BrokenSchema } from './schema-parts.ts';
import { UserSchema } from './user-schema.ts';

/** The key is the schema's content, so an entry can never be out of date. */
const compiled = new LRUCache<string, UserSchema | BrokenSchema>({ max: 50 });

/** `files` are by their URI, the main one first. */
export function jsonSchema(files: ReadonlyMap<string, JsonObject>): UserSchema | BrokenSchema {
  const key = JSON.stringify([...files]);
  const known = compiled.get(key);
  if (known) return known;
  let schema: UserSchema | BrokenSchema;
  try {
    schema = new UserSchema(files);
  } catch (error) {
    if (!(error instanceof BrokenSchema)) throw error;
    schema = error;
  }
  compiled.set(key, schema);
  return schema;
}

export const describeBroken = ({ message }: BrokenSchema): string =>
  `The schema is broken: ${message}.`;

/** Throws a `BrokenSchema`, which may show only now, as when a pattern runs away. */
export function violationsOf(
  schema: UserSchema | BrokenSchema,
  value: Json,
  text?: string,
): Problem[] {
  if (schema instanceof BrokenSchema) throw schema;
  return toViolations(schema.errors(value, text)).map(({ problem }) => problem);
}
