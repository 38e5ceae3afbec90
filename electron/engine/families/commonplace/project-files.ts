// A ref names a file of the project by its root-relative path, or one of the bundled library.
import { createRequire } from 'node:module';
import { dirname, join, posix } from 'node:path';
import { refuse, WinnowError } from '#shared/errors.ts';
import { isMarkdownName } from '#shared/markdown.ts';
import { lazily } from '#shared/memoised.ts';
import { locateRef, rootRelative } from '../../files/paths.ts';
import { decodeText } from '../../files/plain-text.ts';
import { RootFiles } from '../../files/root-files.ts';
import { walk } from '../../files/walk.ts';
import { type MarkdownDocument, readMarkdown } from '../../markdown/document.ts';
import { KB } from './layout.ts';

export const LIBRARY = 'commonplace:';

const libraryFiles = lazily(() => {
  const note = createRequire(import.meta.url).resolve('#schemas/commonplace/types/note.md');
  return new RootFiles(dirname(dirname(note)));
});

export const isInLibrary = (ref: string): boolean => ref.startsWith(LIBRARY);

/** The path that a ref has, or would have, beneath `kb/`. */
export const kbRelative = (ref: string): string =>
  ref.slice((isInLibrary(ref) ? LIBRARY : KB).length);

export function bytesAt(files: RootFiles, ref: string): Buffer | undefined {
  return isInLibrary(ref) ? libraryFiles().bytes(kbRelative(ref)) : files.bytes(ref);
}

export function documentAt(files: RootFiles, ref: string): MarkdownDocument | undefined {
  const bytes = bytesAt(files, ref);
  return bytes && readMarkdown(decodeText(bytes));
}

/** The project's file at a path beneath `kb/`, or else the library's. */
export function ownOrBundled(files: RootFiles, path: string): string | undefined {
  files.consult(KB + path);
  if (locateRef(files.root, KB + path).state !== 'absent') return KB + path;
  return libraryFiles().exists(path) ? LIBRARY + path : undefined;
}

/** What a relative path means in the file at `from`. It may lead anywhere. */
export function refBeside(from: string, path: string): string {
  return isInLibrary(from)
    ? LIBRARY + posix.join(posix.dirname(kbRelative(from)), path)
    : posix.join(posix.dirname(from), path);
}

/** The Markdown files beneath a folder, by their refs. */
export function* markdownUnder(files: RootFiles, folder: string): Generator<string> {
  const isBundled = isInLibrary(folder);
  const { root } = isBundled ? libraryFiles() : files;
  const start = join(root, isBundled ? kbRelative(folder) : folder);
  for (const entry of walk(start, root, isMarkdownName)) {
    if (entry.type === 'file') yield (isBundled ? LIBRARY : '') + rootRelative(root, entry.path);
  }
}

/** Gives the real path of a note, and refuses anything that is not one. */
export function notePath({ root }: RootFiles, path: string): string {
  const located = locateRef(root, path);
  if (located.state === 'absent')
    throw new WinnowError('not-found', `There is no note "${path}" in ${root}.`);
  if (located.state === 'file' && located.path.startsWith(KB) && isMarkdownName(located.path))
    return located.path;
  refuse(`"${path}" is not a Markdown file beneath ${join(root, KB)}.`);
}
