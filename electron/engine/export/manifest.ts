// What an export's manifest holds, and how to read one that may have been tampered with.

import { hash } from 'node:crypto';
import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readHead } from '../files/plain-text.ts';
import type { TrainingExample } from '../training-format.ts';

export const MANIFEST = 'manifest.json';
export const SIGNATURE = `${MANIFEST}.sig`;
/** Also the namespace of its signature. */
export const MANIFEST_FORMAT = 'winnow-export-v1';

const source = z.object({
  id: z.string(),
  sha256: z.string(),
  audit: z.string(),
  correctedSha256: z.string().optional(),
});
const manifestSchema = z.object({
  format: z.literal(MANIFEST_FORMAT),
  recipe: z.unknown(),
  signer: z.string().optional(),
  signedAt: z.string().optional(),
  /** One for each row, in the order of the rows within a split. */
  records: z.array(source.extend({ split: z.string(), rejected: source.optional() })),
  files: z.record(z.string(), z.object({ sha256: z.string() })),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** A correction is no part of its record's text, so the manifest has a hash of that answer too. */
export function correctedHashOf({ original, completion }: TrainingExample): string | undefined {
  return original && hash('sha256', completion);
}

/** Gives nothing if the folder has no such file, and no `manifest` if it is not one of Winnow's. */
export function readManifest(folder: string): { bytes: Buffer; manifest?: Manifest } | undefined {
  let bytes: Buffer | undefined;
  try {
    bytes = readFileSync(join(folder, MANIFEST));
    return { bytes, manifest: manifestSchema.safeParse(JSON.parse(bytes.toString())).data };
  } catch {
    return bytes && { bytes };
  }
}

/** Winnow writes the entry for each row on a line of its own, like these. */
const ROW_ENTRIES = /\n {4}\{"id":[^\n]*(?=\n)/g;

/** Gives nothing where the folder has no manifest of Winnow's. It keeps nothing of the rows, which may be millions. */
export async function filesListedIn(folder: string): Promise<Manifest['files'] | undefined> {
  try {
    let rest = '';
    const options = { encoding: 'utf8', highWaterMark: 1024 * 1024 } as const;
    for await (const piece of createReadStream(join(folder, MANIFEST), options))
      rest = (rest + piece).replace(ROW_ENTRIES, '');
    return manifestSchema.safeParse(JSON.parse(rest)).data?.files;
  } catch {
    return undefined;
  }
}

/** Reads only the manifest's first line or two, since the whole can be large. */
export function isExportFolder(folder: string): boolean {
  return readHead(join(folder, MANIFEST)).includes(`"${MANIFEST_FORMAT}"`);
}
