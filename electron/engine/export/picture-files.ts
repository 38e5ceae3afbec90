// A row that leaves in its own shape names its pictures by their paths, so they go along as files.
import { type Conversation, partsOf } from '#shared/conversation.ts';
import { findPicture, isInline, mediaNamer, picturePathsIn } from '../conversation/pictures.ts';
import { allTurnsOf } from '../conversation/sides.ts';
import { normaliseRef } from '../files/paths.ts';
import type { Surroundings } from '../validation/rule.ts';

export interface PictureFile {
  /** It counts from the folder of the data files, as it did from that of the row's own file. */
  path: string;
  bytes: Buffer;
}

export function pictureFilesOf(
  conversation: Conversation,
  surroundings: Surroundings,
): PictureFile[] {
  return picturePathsIn(conversation).flatMap((source) => {
    const path = normaliseRef(source);
    const found = findPicture(source, surroundings);
    return path !== undefined && 'bytes' in found ? { path, bytes: found.bytes } : [];
  });
}

/** Tells whether the row names a picture, a sound or a video besides these files and what is inline. */
export function namesOtherFiles(conversation: Conversation, files: PictureFile[]): boolean {
  const media = partsOf(allTurnsOf(conversation), 'media');
  return media.filter(({ source }) => !isInline(source)).length > files.length;
}

/** Rows from two folders may mean different pictures by one path, and an export has room for one. */
export class PicturePaths {
  readonly #names = new Map<string, string>();

  /** Gives a path that an earlier row has taken for another picture, or else takes the row's own. */
  clashIn(conversation: Conversation, surroundings: Surroundings): string | undefined {
    const nameOf = mediaNamer(surroundings);
    // Some file systems do not tell letter case apart.
    const wanted = picturePathsIn(conversation).map((source) => ({
      path: (normaliseRef(source) ?? source).toLowerCase(),
      name: nameOf(source),
    }));
    const clash = wanted.find(({ path, name }) => (this.#names.get(path) ?? name) !== name);
    if (!clash) for (const { path, name } of wanted) this.#names.set(path, name);
    return clash?.path;
  }
}
