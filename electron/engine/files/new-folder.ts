import { mkdirSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import { renameDurably, soleTemporarySibling } from './atomic.ts';
import { isLitter } from './litter.ts';
import { statIfPresent } from './paths.ts';
import { errorCode, unavailable } from './system-errors.ts';

/** Makes a folder whole or not at all. Only one that looks empty is ever replaced. */
export async function createFolder(
  path: string,
  fill: (staging: string) => Promise<void>,
): Promise<void> {
  const staging = soleTemporarySibling(path);
  try {
    const present = statIfPresent(path);
    const entries = present?.isDirectory() ? readdirSync(path, { withFileTypes: true }) : [];
    const isEmpty = entries.every((entry) => entry.isFile() && isLitter(entry.name));
    if (present && (!present.isDirectory() || !isEmpty))
      throw new WinnowError(
        'refused',
        `"${path}" exists already, and nothing in it is ever replaced. Choose a new name.`,
      );
    mkdirSync(dirname(path), { recursive: true });
    mkdirSync(staging);
    await fill(staging);
    for (const { name } of entries) rmSync(join(path, name), { force: true });
    if (present) rmdirSync(path);
    await renameDurably(staging, path);
  } catch (error) {
    throw errorCode(error) ? unavailable(`"${path}" cannot be written`, error) : error;
  } finally {
    if (statIfPresent(staging)) rmSync(staging, { recursive: true });
  }
}
