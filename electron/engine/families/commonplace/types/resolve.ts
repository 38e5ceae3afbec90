// From a file's `type` to the spec and schema that govern it.
import { refuse, WinnowError } from '#shared/errors.ts';
import { asText, type Json } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import { locateRef } from '../../../files/paths.ts';
import { decodeText } from '../../../files/plain-text.ts';
import type { RootFiles } from '../../../files/root-files.ts';
import { type MarkdownDocument, readMarkdown } from '../../../markdown/document.ts';
import { BrokenSchema } from '../../../validation/schema-parts.ts';
import type { UserSchema } from '../../../validation/user-schema.ts';
import { KB, STATE, TYPES } from '../layout.ts';
import {
  bytesAt,
  isInLibrary,
  kbRelative,
  LIBRARY,
  markdownUnder,
  ownOrBundled,
  refBeside,
} from '../project-files.ts';
import { type LoadedSchema, loadSchema } from './schema-files.ts';
import { identityOf, specPath, spelledIdentity } from './spelling.ts';

export interface DocumentType {
  /** The spec's path from `kb/`, which is also how new files spell it. */
  identity: string;
  ref: string;
  spec: MarkdownDocument;
  /** What the schema expects to find in `type`. */
  pinned: string;
  schema?: UserSchema;
  /** The bytes of the spec and of every schema that it reaches, by their refs. */
  files: Map<string, Buffer>;
}

/** A fault is worded to follow "because". */
export type ResolvedType = { type: DocumentType } | { fault: string };

const resolved = new WeakMap<RootFiles, Map<string, ResolvedType>>();

/** The schema that a spec at `ref` names. It throws a `BrokenSchema`. */
export function schemaOfSpec(
  files: RootFiles,
  ref: string,
  { frontmatter = {} }: MarkdownDocument,
): LoadedSchema | undefined {
  const { schema } = frontmatter;
  if (schema === null) return undefined;
  const isSchemaFile = typeof schema === 'string' && schema.endsWith('.schema.yaml');
  if (!isSchemaFile || /^([a-z]+:|\/)/i.test(schema))
    throw new BrokenSchema('"schema" must be null, or the path of a .schema.yaml file');
  return loadSchema(files, schema.startsWith(KB) ? schema : refBeside(ref, schema));
}

function faultOfSpec(
  ref: string,
  { frontmatter = {}, problems }: MarkdownDocument,
): string | undefined {
  if (problems.length > 0)
    return `${ref} cannot be read. ${problems[0]?.message.replace(/\.$/, '')}`;
  if (spelledIdentity(frontmatter.type, ref) !== TYPES.spec)
    return `${ref} is not a type spec, whose own type is ${TYPES.spec}`;
  const blank = ['name', 'description'].find((key) => asText(frontmatter[key]).trim() === '');
  return blank && `${ref} has no ${blank}`;
}

function load(files: RootFiles, path: string): ResolvedType {
  files.consult(path);
  const located = locateRef(files.root, path);
  if (located.state === 'outside' || (located.state === 'file' && !located.path.startsWith(KB)))
    return { fault: 'a link leads it out of kb/' };
  const isShared = /^types\/[^/]+$/.test(identityOf(path));
  const ref =
    located.state === 'file' ? located.path : isShared && ownOrBundled(files, identityOf(path));
  const bytes = ref && bytesAt(files, ref);
  if (!ref || !bytes) return { fault: `there is no ${path}` };

  const spec = readMarkdown(decodeText(bytes));
  const fault = faultOfSpec(ref, spec);
  if (fault) return { fault };
  const identity = isInLibrary(ref) ? kbRelative(ref) : identityOf(ref);
  const pinned = asText(spec.frontmatter?.type).startsWith(KB) ? KB + identity : identity;
  const loaded = schemaOfSpec(files, ref, spec);
  const typeFiles = new Map([[ref, bytes], ...(loaded?.files ?? [])]);
  return { type: { identity, ref, spec, pinned, schema: loaded?.schema, files: typeFiles } };
}

/** `from` is the file that names the type. */
export function resolveType(
  files: RootFiles,
  spelled: Json | undefined,
  from: string,
): ResolvedType {
  const named = specPath(spelled, from);
  if ('fault' in named) return named;
  const known = memoised(resolved, files, () => new Map<string, ResolvedType>());
  return memoised(known, named.path, () => {
    try {
      return load(files, named.path);
    } catch (error) {
      if (error instanceof BrokenSchema) return { fault: `its schema is broken: ${error.message}` };
      if (error instanceof WinnowError) return { fault: error.message.replace(/\.$/, '') };
      throw error;
    }
  });
}

/** Refuses the operation if the type cannot be used. */
export function requireType(files: RootFiles, identity: string): DocumentType {
  const found = resolveType(files, identity, KB);
  if ('type' in found) return found.type;
  refuse(`The type ${identity} cannot be used, because ${found.fault}.`);
}

/** Every type that can be used, from the project's `types` folders and the library. */
export function listTypes(files: RootFiles): DocumentType[] {
  const own = markdownUnder(files, KB).filter(
    (path) => /\/types\/[^/]+$/.test(path) && !path.startsWith(STATE),
  );
  const types = [...own, ...markdownUnder(files, `${LIBRARY}types`)].flatMap((ref) => {
    const found = resolveType(files, kbRelative(ref), KB);
    return 'type' in found ? [found.type] : [];
  });
  return [...new Map(types.map((type) => [type.identity, type])).values()].sort((a, b) =>
    a.identity.localeCompare(b.identity),
  );
}
