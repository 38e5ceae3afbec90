// What an export's manifest holds, and how to read one that may have been tampered with.

import { hash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { parseIfValid } from '#shared/json/value.ts';
import { statIfPresent } from '../files/paths.ts';
import { readHead } from '../files/plain-text.ts';
import { unavailable } from '../files/system-errors.ts';
import { CHUNK_BYTES } from '../files/text-stream.ts';
import type { Job } from '../job.ts';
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
const rowSchema = source.extend({ split: z.string(), rejected: source.optional() });

/** Stands in the list of records for a row that was taken from a line of its own. */
const TAKEN = 0;
const manifestSchema = z.object({
  format: z.literal(MANIFEST_FORMAT),
  recipe: z.unknown(),
  signer: z.string().optional(),
  signedAt: z.string().optional(),
  /** One for each row, in the order of the rows within a split. */
  records: z.array(z.union([z.literal(TAKEN), rowSchema])),
  files: z.record(z.string(), z.object({ sha256: z.string() })),
});

export type RowSource = z.infer<typeof source>;
export type ManifestRow = z.infer<typeof rowSchema>;
/** It is all of a manifest but its rows, which may be millions. */
export type Manifest = Omit<z.infer<typeof manifestSchema>, 'records'>;

/** A correction is no part of its record's text, so the manifest has a hash of that answer too. */
export function correctedHashOf({ original, completion }: TrainingExample): string | undefined {
  return original && hash('sha256', completion);
}

/** Winnow writes the entry for each row on a line of its own, which begins like this. */
const ROW_LINE = '    {"id":';

/** Gives whole lines, many at a time. `readline` would also end one at a separator inside an id. */
async function* linesOf(path: string): AsyncGenerator<string[]> {
  let unfinished = '';
  const options = { encoding: 'utf8', highWaterMark: CHUNK_BYTES } as const;
  try {
    for await (const piece of createReadStream(path, options) as AsyncIterable<string>) {
      const lines = piece.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      yield lines;
    }
  } catch (error) {
    throw unavailable(`"${path}" cannot be read`, error);
  }
  yield [unfinished];
}

/** Gives nothing for a line that is not one whole row. */
function rowOnLine(line: string): { row: ManifestRow; comma: string } | undefined {
  if (!line.startsWith(ROW_LINE)) return undefined;
  const end = line.lastIndexOf('}') + 1;
  const { data: row } = rowSchema.safeParse(parseIfValid(line.slice(0, end)));
  return row && { row, comma: line.slice(end) };
}

/**
 * Hands over the rows one by one, and keeps none. Only a manifest that another program has laid out
 * anew is read in one piece. It gives nothing if the manifest is missing, damaged or not Winnow's.
 */
export async function readManifest(
  folder: string,
  onRow?: (row: ManifestRow) => void,
  job?: Job,
): Promise<Manifest | undefined> {
  const path = join(folder, MANIFEST);
  if (!statIfPresent(path)?.isFile()) return undefined;
  const rest: string[] = [];
  const withoutRow = (line: string): string => {
    const found = rowOnLine(line);
    if (!found) return `${line}\n`;
    onRow?.(found.row);
    return TAKEN + found.comma;
  };
  for await (const lines of linesOf(path)) {
    rest.push(lines.map(withoutRow).join(''));
    await job?.yieldAndReport();
  }
  const { data } = manifestSchema.safeParse(parseIfValid(rest.join('')));
  if (!data) return undefined;
  const { records, ...manifest } = data;
  for (const row of records) if (row !== TAKEN) onRow?.(row);
  return manifest;
}

/** Reads only the manifest's first line or two, since the whole can be large. */
export function isExportFolder(folder: string): boolean {
  return readHead(join(folder, MANIFEST)).includes(`"${MANIFEST_FORMAT}"`);
}
