import { z } from 'zod';
import { takes, text } from '../../contract/operation.ts';
import { path } from '../../contract/paths.ts';
import { sources } from '../../contract/sources.ts';
import type { JsonObject } from '../../json/value.ts';
import type { KindDraft, KindTrial } from './kind-file.ts';

const definition = z.record(text, z.json());

/** Each is given what an import would be. Of several files, the largest unknown one is the sample. */
export const customOperations = {
  draftKind: takes(sources).gives<KindDraft>(),
  tryKind: takes({ ...sources, definition }).gives<KindTrial>(),
  /**
   * Writes the kind file beside the sample, where an import finds it, and gives its path. One that
   * is written into another `folder` is imported at once.
   */
  createKind: takes({ ...sources, definition, folder: path('import').optional() }).gives<string>(),
  readSchema: takes({ path: path() }).gives<JsonObject>(),
};
