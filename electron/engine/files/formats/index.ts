// Lists the input formats. The main process loads this too, so a format imports a large library
// only inside its `read`.

import { isMarkdownName } from '#shared/markdown.ts';
import { conversationFile } from './conversation-file.ts';
import { delimited } from './delimited.ts';
import type { BinaryFormat, TextFormat } from './format.ts';
import { inspectArchive, inspectJson } from './inspect-log.ts';
import { jsonArray } from './json-array.ts';
import { jsonDocument } from './json-document.ts';
import { jsonLines } from './json-lines.ts';
import { markdown } from './markdown.ts';
import { parquet } from './parquet.ts';
import { requestList } from './request-list.ts';
import { workbook } from './workbook.ts';

/** These are asked first, so that their files are never decoded as text. */
export const BINARY_FORMATS: BinaryFormat[] = [inspectArchive, parquet, workbook];

/** The first format that claims a file reads it. The last claims any file, so add yours on top. */
export const TEXT_FORMATS: TextFormat[] = [
  markdown,
  inspectJson,
  delimited,
  requestList,
  conversationFile,
  jsonLines,
  jsonArray,
  jsonDocument,
];

/** Most Markdown files are not records, so they count only where a caller asks for them. */
const DATA_FORMATS = [...TEXT_FORMATS.filter((format) => format !== markdown), ...BINARY_FORMATS];
const DATA_EXTENSIONS = [...new Set(DATA_FORMATS.flatMap(({ extensions }) => extensions))];

const endingIn = (extensions: string[]): RegExp =>
  new RegExp(`\\.(${extensions.map((each) => each.replace('.', '\\.')).join('|')})(\\.gz)?$`, 'i');
const BINARY_EXTENSION = endingIn(BINARY_FORMATS.flatMap(({ extensions }) => extensions));
const DATA_EXTENSION = endingIn(DATA_EXTENSIONS);

export const IMPORTED_EXTENSIONS = [...DATA_EXTENSIONS, 'gz', ...markdown.extensions];
export const JSON_EXTENSION = endingIn([...jsonDocument.extensions, ...jsonLines.extensions]);

/** Only such files are reached by refs, or searched for records that others seek. */
export const isJsonName = (name: string): boolean => JSON_EXTENSION.test(name);
export const isBinaryName = (name: string): boolean => BINARY_EXTENSION.test(name);
export const isDataName = (name: string): boolean => DATA_EXTENSION.test(name);
export const isImportedName = (name: string): boolean => isDataName(name) || isMarkdownName(name);
