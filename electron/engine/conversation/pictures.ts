// Finds the pictures of a conversation: inline, or in a file inside the root. None is ever fetched.
import { hash } from 'node:crypto';
import { isAbsolute, posix } from 'node:path';
import { type Conversation, type Part, partsOf } from '#shared/conversation.ts';
import { WinnowError } from '#shared/errors.ts';
import { memoised } from '#shared/memoised.ts';
import { listOf, quote, shorten } from '#shared/wording.ts';
import { locateRef, rootRelative } from '../files/paths.ts';
import type { RootFiles } from '../files/root-files.ts';
import type { Surroundings } from '../validation/rule.ts';
import { allTurnsOf } from './sides.ts';
import type { NameMedia } from './words.ts';

const MEDIA_TYPES = new Map([
  ['.png', 'image/png'],
  ['.jpg', 'image/jpeg'],
  ['.jpeg', 'image/jpeg'],
  ['.gif', 'image/gif'],
  ['.webp', 'image/webp'],
  ['.bmp', 'image/bmp'],
  ['.avif', 'image/avif'],
]);
const INLINE = /^data:(image\/[\w.+-]+);base64,/i;

export type FoundPicture = { mediaType: string; bytes: Buffer } | { fault: string };

export const isWebAddress = (source: string): boolean => /^https?:\/\//i.test(source);
export const isInline = (source: string): boolean => source.startsWith('data:');

/** A path counts from the folder of the row's file, or else from the root. */
function inFile(source: string, { files, path }: Surroundings): FoundPicture {
  const name = quote(shorten(source, 200));
  const written = source.replaceAll('\\', '/');
  const mediaType = MEDIA_TYPES.get(posix.extname(written).toLowerCase());
  if (!mediaType)
    return { fault: `${name} does not end in ${listOf([...MEDIA_TYPES.keys()], 'or')}.` };
  const refs = isAbsolute(source)
    ? [rootRelative(files.root, source)]
    : [posix.join(posix.dirname(path), written), written];
  for (const ref of refs) {
    const bytes = files.bytes(ref);
    if (bytes) return { mediaType, bytes };
  }
  return locateRef(files.root, refs[0] ?? '').state === 'outside'
    ? { fault: `${name} lies outside the root. Import a folder that holds it too.` }
    : { fault: `There is no picture at ${name}.` };
}

export function findPicture(source: string, surroundings: Surroundings): FoundPicture {
  if (source === '') return { fault: 'The row has no picture for this place.' };
  if (isWebAddress(source)) return { fault: 'It is on the web, and Winnow fetches nothing.' };
  const [start, mediaType] = INLINE.exec(source) ?? [];
  if (start && mediaType)
    return { mediaType, bytes: Buffer.from(source.slice(start.length), 'base64') };
  try {
    return inFile(source.replace(/^file:\/\/(\/(?=[a-z]:))?/i, ''), surroundings);
  } catch (error) {
    if (!(error instanceof WinnowError)) throw error;
    return { fault: error.message };
  }
}

export function addressOfPicture({
  mediaType,
  bytes,
}: Exclude<FoundPicture, { fault: string }>): string {
  return `data:${mediaType};base64,${bytes.toString('base64')}`;
}

const namesByFiles = new WeakMap<RootFiles, Map<string, string>>();

/** A picture is known by its bytes, wherever they are. Other media are known by their source. */
export function mediaNamer(surroundings: Surroundings): NameMedia {
  const nameOf = (source: string): string => {
    const found = findPicture(source, surroundings);
    return hash('sha256', 'bytes' in found ? found.bytes : source, 'base64url');
  };
  return (source) => {
    if (isInline(source)) return nameOf(source);
    const names = memoised(namesByFiles, surroundings.files, () => new Map<string, string>());
    return memoised(names, `${surroundings.path}\0${source}`, () => nameOf(source));
  };
}

/** Gives the paths of the pictures that are files, and so can change while the row does not. */
export function picturePathsIn(conversation: Conversation): string[] {
  return partsOf(allTurnsOf(conversation), 'media')
    .filter(({ medium }) => medium === 'image')
    .map(({ source }) => source)
    .filter((source) => source !== '' && !isInline(source) && !isWebAddress(source));
}

export function withPicturesInline(
  conversation: Conversation,
  surroundings: Surroundings,
): Conversation {
  const inline = (part: Part): Part => {
    if (part.type !== 'media' || isInline(part.source)) return part;
    const found = findPicture(part.source, surroundings);
    return 'fault' in found ? part : { ...part, source: addressOfPicture(found) };
  };
  const turns = conversation.turns.map((turn) => ({ ...turn, parts: turn.parts.map(inline) }));
  return { ...conversation, turns };
}
