import { createTwoFilesPatch } from 'diff';
import type { ChangedFile } from '#shared/signing.ts';

/** Gives null when the file is gone, or no copy of what was signed is at hand. */
export function diffOf({ path, signed, current }: ChangedFile): string | null {
  if (signed === undefined || current === undefined) return null;
  const options = { stripTrailingCr: true };
  return createTwoFilesPatch(path, path, signed, current, 'as signed', 'now', options);
}
