// The tables of operations are written with these helpers.
import { z } from 'zod';
import { reasonText } from '../decisions.ts';

export interface Operation<Request, Response> {
  request: z.ZodType<Request>;
  /** It is never set, and only carries the type. */
  response?: Response;
}

export function takes<Shape extends z.ZodRawShape>(shape: Shape) {
  const request = z.strictObject(shape);
  return { gives: <Response>(): Operation<z.infer<typeof request>, Response> => ({ request }) };
}

export const key = z.int();
/** A record's prompt, pictures and kind can change without a new revision, so a write names what was shown. */
export const judged = z.string().optional();
export const revision = z.int();
export const text = z.string();
/** Some changes are allowed only with a logged reason. */
export const reason = reasonText.optional();

/** This is the id of a root of the workspace. A path in it counts from there, and cannot leave it. */
export const root = z.int();
