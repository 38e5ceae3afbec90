import { realpathSync, type Stats, statSync } from 'node:fs';
import { dirname, isAbsolute, join, posix, relative, resolve, sep } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import { unavailable } from './system-errors.ts';

/** A record that came from standard input has this path. */
export const STANDARD_INPUT = '-';

/** Nearly every ref is one of these, which is already in its normal form. */
const PLAIN_PATH = /^\w[\w.-]*(\/\w[\w.-]*)*$/;

/** Nearly every path is a folder's and then a plain name or two, for which `relative` is slow. */
function pathFrom(folder: string, path: string): string {
  const rest = path.startsWith(folder + sep) ? path.slice(folder.length + 1) : '';
  return folder !== '' && PLAIN_PATH.test(rest) ? rest : relative(folder, path);
}

/** Gives what `join` does for a folder in its normal form, and is many times as quick for a plain path. */
export function pathIn(folder: string, path: string): string {
  const isPlain = sep === '/' && folder.length > 1 && PLAIN_PATH.test(path);
  return isPlain ? `${folder}/${path}` : join(folder, path);
}

export function isInside(folder: string, path: string): boolean {
  const rest = pathFrom(folder, path);
  return rest !== '..' && !rest.startsWith(`..${sep}`) && !isAbsolute(rest);
}

/** Gives the form in which paths are stored and reported: root-relative, with forward slashes. */
export function rootRelative(root: string, path: string): string {
  return pathFrom(root, path).replaceAll(sep, '/');
}

/** Gives a ref as a root-relative path, or nothing when it points outside the root. */
export function normaliseRef(ref: string): string | undefined {
  if (PLAIN_PATH.test(ref)) return ref;
  const path = posix.normalize(ref.replaceAll('\\', '/'));
  return /^(\/|\.\.(\/|$)|[a-z]:\/)/i.test(path) ? undefined : path;
}

/** Gives one spelling for each file that a ref can name. */
export function refKey(ref: string): string {
  return (normaliseRef(ref) ?? ref).normalize();
}

export function sameRef(one: string, other: string): boolean {
  return one === other || refKey(one) === refKey(other);
}

export function statIfPresent(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Tells whether a new file at this root-relative path would lie inside the root, links and all. */
export function isWritablePlace(root: string, path: string): boolean {
  let folder = dirname(join(root, path));
  while (!statIfPresent(folder) && dirname(folder) !== folder) folder = dirname(folder);
  return isInside(root, realpathSync.native(folder));
}

export type Located = { state: 'file'; path: string } | { state: 'absent' } | { state: 'outside' };

/**
 * Finds the file that a ref names, and gives its real root-relative path. A ref may spell accents
 * in the other Unicode form than the disk does, which is common with files from macOS.
 */
export function locateRef(root: string, ref: string): Located {
  const path = normaliseRef(ref);
  if (path === undefined) return { state: 'outside' };
  for (const spelling of new Set([path, path.normalize('NFC'), path.normalize('NFD')])) {
    if (!statIfPresent(join(root, spelling))?.isFile()) continue;
    const real = realpathSync.native(join(root, spelling));
    return isInside(root, real)
      ? { state: 'file', path: rootRelative(root, real) }
      : { state: 'outside' };
  }
  return { state: 'absent' };
}

/** `target` is a ref. `alternative` is where it leads when the root has no such file. */
export interface Address {
  target: string;
  alternative?: string;
}

/** Gives each ref by which the address may lead to its file. */
export function spellingsOf({ target, alternative }: Address): string[] {
  return alternative === undefined ? [target] : [target, alternative];
}

/** The alternative is what the ref means when counted from the folder of the file at `from`. */
export function addressFrom(from: string, target: string): Address {
  const ref = target.replaceAll('\\', '/');
  const alternative = posix.join(posix.dirname(from), ref);
  return /^(\/|[a-z][a-z0-9+.-]*:\/)/i.test(ref) || alternative === normaliseRef(ref)
    ? { target }
    : { target, alternative };
}

/** Looks an address up, and gives what its alternative leads to only where that is better. */
export function either<Found>(
  { target, alternative }: Address,
  find: (ref: string) => Found,
  stateOf: (found: Found) => string,
): Found {
  const first = find(target);
  const isThere = (found: Found): boolean => !['absent', 'outside'].includes(stateOf(found));
  if (alternative === undefined || isThere(first)) return first;
  const second = find(alternative);
  // "../name" leaves the root only as it is written, so its alternative says more.
  return isThere(second) || normaliseRef(target) === undefined ? second : first;
}

export function locateEither(root: string, address: Address): Located {
  const locate = (ref: string): Located => locateRef(root, ref);
  return either(address, locate, ({ state }) => state);
}

export function hasFolder(root: string, address: Address): boolean {
  return spellingsOf(address).some((ref) => {
    const path = normaliseRef(ref);
    if (path === undefined || !statIfPresent(join(root, path))?.isDirectory()) return false;
    return isInside(root, realpathSync.native(join(root, path)));
  });
}

export function realPath(path: string): string {
  try {
    return realpathSync.native(resolve(path));
  } catch (error) {
    throw unavailable(`"${path}" cannot be read`, error);
  }
}

export function realFolder(path: string): string {
  const real = realPath(path);
  if (!statSync(real).isDirectory()) throw new WinnowError('usage', `"${path}" is not a folder.`);
  return real;
}

/** Gives the same path for a file and for a link to it. */
export const realPathIfPresent = (path: string): string =>
  statIfPresent(path) ? realPath(path) : resolve(path);
