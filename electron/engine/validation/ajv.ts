// Sets Ajv up, both for the bundled schemas and for those that users write.
import { Ajv, type Options } from 'ajv';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { isDateTime, isDay } from '#shared/days.ts';

export type Draft = 'draft-07' | '2020-12';

/** Without a draft, a schema is 2020-12, and is spared loading the meta-schema. */
export function createAjv(options: Options, draft?: Draft): Ajv | Ajv2020 {
  const AjvOfDraft = draft === 'draft-07' ? Ajv : Ajv2020;
  return new AjvOfDraft({
    ...options,
    allErrors: true,
    // Messages need the offending data and its schema.
    verbose: true,
    // Otherwise an inherited "constructor" would satisfy `required`.
    ownProperties: true,
    logger: false,
    validateSchema: false,
    meta: draft !== undefined,
    formats: { ...options.formats, date: isDay, 'date-time': isDateTime },
    // Optimising the generated code takes longer than it ever saves.
    code: { ...options.code, optimize: false },
  });
}
