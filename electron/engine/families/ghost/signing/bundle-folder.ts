// Tells a bundle from the folders around it, which may hold files of the same names.
import { join } from 'node:path';
import { statIfPresent } from '../../../files/paths.ts';
import { readHead } from '../../../files/plain-text.ts';

export const BUNDLE_README = 'README.md';
export const BUNDLE_SIGNERS = 'allowed_signers';
export const BUNDLE_HEADING = '# Signed creation record';

/** A project may have an `allowed_signers` too, so the README has to say that it is a bundle. */
export function isBundle(folder: string): boolean {
  const has = (name: string): boolean => statIfPresent(join(folder, name))?.isFile() ?? false;
  return (
    has(BUNDLE_SIGNERS) &&
    has(BUNDLE_README) &&
    readHead(join(folder, BUNDLE_README)).includes(BUNDLE_HEADING)
  );
}
