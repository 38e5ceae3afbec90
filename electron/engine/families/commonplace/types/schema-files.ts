// Loads a type's schema with every file that it refers to. Nothing is ever fetched.
import { LRUCache } from 'lru-cache';
import { isObject, type JsonObject } from '#shared/json/value.ts';
import { sha256Of } from '../../../files/digests.ts';
import { locateRef } from '../../../files/paths.ts';
import { decodeText } from '../../../files/plain-text.ts';
import type { RootFiles } from '../../../files/root-files.ts';
import { readYaml } from '../../../markdown/read-yaml.ts';
import { BrokenSchema } from '../../../validation/schema-parts.ts';
import {
  isAbsoluteRef,
  loadSchemaFiles,
  refuseUnreadable,
  type SchemaFile,
} from '../../../validation/schema-refs.ts';
import { UserSchema } from '../../../validation/user-schema.ts';
import { KB } from '../layout.ts';
import {
  bytesAt,
  isInLibrary,
  kbRelative,
  LIBRARY,
  ownOrBundled,
  refBeside,
} from '../project-files.ts';

export interface LoadedSchema {
  schema: UserSchema;
  /** The bytes of each file, by its ref. */
  files: Map<string, Buffer>;
}

// Both are keyed by content, so an entry can never be out of date.
const parsed = new LRUCache<string, JsonObject>({ max: 500 });
const compiled = new LRUCache<string, UserSchema>({ max: 200 });

function schemaFile(ref: string): SchemaFile {
  const host = isInLibrary(ref) ? 'library' : 'project';
  const encoded = kbRelative(ref).split('/').map(encodeURIComponent).join('/');
  return { path: ref, uri: `winnow://${host}/${encoded}` };
}

function parse(ref: string, bytes: Buffer): JsonObject {
  const text = decodeText(bytes);
  const known = parsed.get(text);
  if (known) return known;
  const { value, problems } = readYaml(text);
  refuseUnreadable(ref, text, problems);
  if (!isObject(value)) throw new BrokenSchema(`${ref} is not a mapping`);
  // A file's own place is its id, and a check is never put off until later.
  const { $id: _, $async: __, ...schema } = value;
  parsed.set(text, schema);
  return schema;
}

function targetOf(files: RootFiles, from: string, path: string): string {
  if (path === '') return from;
  if (path.startsWith(LIBRARY))
    return ownOrBundled(files, kbRelative(path)) ?? KB + kbRelative(path);
  if (isAbsoluteRef(path))
    throw new BrokenSchema(
      `${from} refers to ${path}, and nothing outside the project is ever fetched`,
    );
  return refBeside(from, path);
}

function read(files: RootFiles, ref: string): Buffer {
  if (!isInLibrary(ref)) {
    const located = locateRef(files.root, ref);
    const real = located.state === 'file' ? located.path : ref;
    if (located.state === 'outside' || !real.startsWith(KB))
      throw new BrokenSchema(`${ref} is outside kb/`);
    files.consult(ref);
  }
  const bytes = bytesAt(files, ref);
  if (!bytes) throw new BrokenSchema(`${ref} is missing`);
  return bytes;
}

/** Throws a `BrokenSchema`. */
export function loadSchema(files: RootFiles, main: string): LoadedSchema {
  const loaded = new Map<string, Buffer>();
  const schemas = loadSchemaFiles(schemaFile(main), {
    read(ref) {
      const bytes = read(files, ref);
      loaded.set(ref, bytes);
      return parse(ref, bytes);
    },
    locate: (target, from) => schemaFile(targetOf(files, from.path, target)),
    // These schemas are not checked against the meta-schema, and Ajv would pass this over.
    onNonSchema(name) {
      throw new BrokenSchema(`what it says of "${name}" is not a schema`);
    },
  });
  const key = sha256Of(JSON.stringify([...schemas]));
  const schema = compiled.get(key) ?? new UserSchema(schemas, { isLenient: true });
  compiled.set(key, schema);
  return { schema, files: loaded };
}
