// What a family provides so that its records are recognised. `families/index.ts` lists them.

import type { JsonObject } from '#shared/json/value.ts';
import type { Assistance } from '#shared/markdown.ts';
import type { RootFiles } from './files/root-files.ts';
import type { Kind } from './kind.ts';
import type { MarkdownDocument } from './markdown/document.ts';
import type { Problem } from './validation/problem.ts';

export type Recognition = { kind: Kind } | { obstacle: Problem };

export interface PlaceInFile {
  /** It is one of several in its file. */
  isRow: boolean;
  path: string;
}

/** Says how a family reads the Markdown files that are its records. */
export interface MarkdownRecords {
  kindOf(document: MarkdownDocument): Kind;
  /** Tells whether a file that is found in a folder is one of its records. */
  claims(path: string, document: MarkdownDocument): boolean;
  /** Gives the root of the project that a folder is in. */
  rootAbove(folder: string): string | undefined;
  /** Gives a test for the root-relative paths that a search of the root passes over. */
  scanFilter(root: string): (path: string) => boolean;
  /** Gives the editor's completions and hover at an offset of a document's text. */
  assist(files: RootFiles, place: { path: string; text: string; offset: number }): Assistance;
}

/** One of the user's kind files defines such a kind. */
export interface DefinedKind extends Kind {
  recognises(value: JsonObject): boolean;
}

/** A family with this lets users define kinds of their own, in files. */
export interface KindFiles {
  /** A kind file is itself a record, of this kind. */
  kind: Kind;
  /** Files whose names end in this are imported with the data beside them. */
  suffix: string;
  isKindFile(value: JsonObject): boolean;
  /** Leaves out the kind files that are invalid, or whose name is taken. */
  usable(kindFiles: JsonObject[]): JsonObject[];
  /** Gives the kinds in the order in which they may claim a record. */
  define(usable: JsonObject[]): DefinedKind[];
}

export interface Family {
  kinds: Kind[];
  /** Tells which of its kinds a JSON value is, if any. */
  recognise?(value: JsonObject, placeInFile: PlaceInFile): Recognition | undefined;
  /** Its records are not recognised without these keys, so a slip in one is pointed out. */
  tellingKeys?: string[];
  /** These folders stand directly in a corpus root. JSON beneath them belongs to the corpus. */
  corpusFolders?: string[];
  /** It keeps files whose names end in this beside its records, and they hold no records. */
  companionSuffix?: string;
  /** Such a folder is a root of its own, even if its refs also resolve from a folder above it. */
  isSelfContained?(folder: string): boolean;
  markdown?: MarkdownRecords;
  kindFiles?: KindFiles;
}
