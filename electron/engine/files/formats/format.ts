// An input format says how its files are found and read.
import type { JsonObject } from '#shared/json/value.ts';
import type { ReadingOptions } from '#shared/reading-options.ts';
import type { FilePart } from '../record-text.ts';

/** Says how records are laid out in a file that Winnow can write. Workspaces store these values. */
export type Container = 'document' | 'array' | 'lines';

export interface FileStart {
  /** This is the file's path, or `-` for standard input. */
  name: string;
  /** Holds at least four lines that are not blank, unless the file ends or is too long first. */
  head: string;
  /** Tells whether one of the user's own kinds claims a row. */
  isOwnRecord?: (row: JsonObject) => boolean;
}

/** Says which part of a file is wanted. A format takes from it what applies. */
export interface Reading extends Pick<ReadingOptions, 'encoding' | 'sheets' | 'hasNoHeader'> {
  isOwnRecord?: FileStart['isOwnRecord'];
  /** Only the rows at these positions are wanted, so a format may pass over others. They ascend. */
  positions?: number[];
}

/** An error that `read` throws is reported as the file's fault, after "This cannot be read:". */
export interface TextFormat {
  /** Folders are searched for files with these extensions, which are written without the dot. */
  extensions: string[];
  /** Leave it out for a format that is only read. Its rows are then JSON text, each on one line. */
  container?: Container;
  claims(start: FileStart): boolean;
  /** `text` is the file, unzipped and decoded. */
  read(text: AsyncIterable<string>, reading: Reading & FileStart): AsyncIterable<FilePart>;
}

/** Some files tell this without a row being read. Their rows have the positions 1, 2, 3 and so on. */
export interface Outline {
  rows: number;
  columns: string[];
}

/** Such a format reads from any place in a file, and never writes. Each row becomes a line of JSON. */
export interface BinaryFormat {
  extensions: string[];
  /** `signature` is the file's first bytes, as Latin-1. */
  claims(start: { name: string; signature: string }): boolean;
  read(path: string, reading: Reading): AsyncIterable<FilePart>;
  outline?(path: string): Promise<Outline>;
}
