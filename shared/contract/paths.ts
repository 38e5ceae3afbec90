// The command line gives a request's path as it is. The window gives a token that one of
// its dialogs handed out, so a page can never name a path that the user has not chosen.
import { z } from 'zod';

/** A token is good for one purpose: a folder chosen for importing cannot be exported into. */
export type Purpose =
  'import' | 'workspace' | 'export' | 'create-in' | 'evaluate' | 'copy' | 'key' | 'share' | 'model';

type Redeem = (purpose: Purpose | undefined, token: string) => string;

export const purposes = z.registry<{ purpose?: Purpose }>();

/** No token is handed out for a path without a purpose, so only the command line can give one. */
export function path(purpose?: Purpose): z.ZodString {
  const schema = z.string().min(1, 'A path cannot be empty');
  purposes.add(schema, { purpose });
  return schema;
}

/** Gives the request with each token replaced by its path. Its schema is checked afterwards. */
export function withPaths(
  schema: z.core.$ZodType | undefined,
  value: unknown,
  redeem: Redeem,
): unknown {
  const asPath = schema && purposes.get(schema);
  if (asPath && typeof value === 'string') return redeem(asPath.purpose, value);
  if (schema instanceof z.ZodOptional) return withPaths(schema.unwrap(), value, redeem);
  if (schema instanceof z.ZodUnion)
    return schema.options.reduce((result, option) => withPaths(option, result, redeem), value);
  if (schema instanceof z.ZodArray && Array.isArray(value))
    return value.map((item) => withPaths(schema.element, item, redeem));
  if (!(schema instanceof z.ZodObject) || typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, child]) => [key, withPaths(schema.shape[key], child, redeem)]),
  );
}
