// Opens a file with the input format that claims it, as a stream of records.
import { isMarkdownName } from '#shared/markdown.ts';
import { MAX_RECORD_BYTES } from '../limits.ts';
import { conversationFile } from './formats/conversation-file.ts';
import { delimited } from './formats/delimited.ts';
import type { BinaryFormat, Container, FileStart, Reading, TextFormat } from './formats/format.ts';
import { BINARY_FORMATS, isJsonName, TEXT_FORMATS } from './formats/index.ts';
import { jsonArray } from './formats/json-array.ts';
import { jsonDocument } from './formats/json-document.ts';
import { isNamedJsonLines, jsonLines } from './formats/json-lines.ts';
import { markdown } from './formats/markdown.ts';
import { unmarkedUtf16Fault } from './named-encodings.ts';
import { STANDARD_INPUT } from './paths.ts';
import { type FilePart, isFault, isTooLarge, tooLargeAt } from './record-text.ts';
import {
  type Bytes,
  firstLines,
  openText,
  peek,
  peekSignature,
  type TextForm,
} from './text-stream.ts';

/** Workspaces store this for each file. */
export interface FileForm extends TextForm {
  container: Container;
  /** Its rows were converted to JSON, so nothing can be written back. */
  isReadOnly?: boolean;
  /** Only the rows of a sample were imported, and only those are read again. */
  isSample?: boolean;
  /** Its records came wrapped in the rows of an export, and have no file to go back to. */
  isUnwrapped?: boolean;
  /** This is the path of that export's file, where the records are filed under another. */
  wrapper?: string;
}

export interface RecordFile {
  form: FileForm;
  parts: AsyncGenerator<FilePart>;
}

/** `path` is where the file is on disk, if its name is relative to a root. */
type FileReading = Reading & { path?: string };

const HEAD_LINES = 4;
const READ_ONLY = { container: 'lines', isReadOnly: true } as const;
export const READ_ONLY_FORM: FileForm = { charset: 'utf-8', bom: false, gzip: false, ...READ_ONLY };
const ROW_FORMATS = TEXT_FORMATS.filter((each) => each !== markdown && each !== conversationFile);

export function formatOf(start: FileStart, formats = TEXT_FORMATS): TextFormat {
  return formats.find((format) => format.claims(start)) ?? jsonDocument;
}

function isWholeHead(chunks: string[]): boolean {
  const length = chunks.reduce((sum, chunk) => sum + chunk.length, 0);
  if (length > MAX_RECORD_BYTES) return true;
  const endsLine = Boolean(chunks.at(-1)?.includes('\n'));
  return endsLine && firstLines(chunks.join(''), HEAD_LINES).length === HEAD_LINES;
}

/** Leaves out the rows that are not wanted, and puts a fault in the place of one that is too large. */
async function* wantedParts(
  parts: AsyncIterable<FilePart>,
  { positions }: Reading,
): AsyncGenerator<FilePart> {
  const waiting = positions && new Set(positions);
  for await (const part of parts) {
    if (isFault(part)) yield part;
    else if (!waiting || waiting.delete(part.position))
      yield isTooLarge(part.text) ? tooLargeAt(part.origin) : part;
    if (waiting?.size === 0) return;
  }
}

async function openAsText(
  bytes: Bytes,
  name: string,
  reading: Reading,
  choose: (start: FileStart) => TextFormat,
): Promise<RecordFile> {
  // JSON and Markdown are written back to, which only Unicode allows without loss.
  const encoding = isJsonName(name) || isMarkdownName(name) ? undefined : reading.encoding;
  const { form, chunks } = await openText(bytes, encoding);
  const { head, all } = await peek(chunks, isWholeHead);
  const start = { ...reading, name, head: head.join('') };
  const format = choose(start);
  const isGuessed = format === delimited && !encoding && !form.bom && form.charset !== 'utf-8';
  async function* parts(): AsyncGenerator<FilePart> {
    try {
      if (isGuessed) yield unmarkedUtf16Fault(start.head, form.charset);
      else yield* wantedParts(format.read(all, start), reading);
    } finally {
      await chunks.return(undefined);
    }
  }
  const { container } = format;
  const layout = container && !encoding ? { container } : READ_ONLY;
  return { form: { ...form, ...layout }, parts: parts() };
}

/** Gives the file's bytes again, unless a binary format claims it. */
async function sortOut(
  bytes: Bytes,
  name: string,
): Promise<{ binary: BinaryFormat } | { bytes: Bytes }> {
  const { signature, all } = await peekSignature(bytes);
  const start = { name, signature: signature.toString('latin1') };
  const binary = BINARY_FORMATS.find((format) => format.claims(start));
  if (!binary) return { bytes: all };
  // Leaving the loop closes the stream.
  for await (const _chunk of all) break;
  if (name === STANDARD_INPUT)
    throw new Error('only text can come from standard input. Name the file instead');
  return { binary };
}

async function open(
  bytes: Bytes,
  name: string,
  { path = name, ...reading }: FileReading,
  choose: (start: FileStart) => TextFormat,
): Promise<RecordFile> {
  const sorted = await sortOut(bytes, name);
  if ('bytes' in sorted) return openAsText(sorted.bytes, name, reading, choose);
  return { form: READ_ONLY_FORM, parts: wantedParts(sorted.binary.read(path, reading), reading) };
}

export function openRecordFile(
  bytes: Bytes,
  name: string,
  reading: FileReading = {},
): Promise<RecordFile> {
  return open(bytes, name, reading, formatOf);
}

/** Never reads Markdown, or joins rows into a conversation. Without `splitsLists`, a list is one value. */
export function openRows(
  bytes: Bytes,
  path: string,
  { splitsLists = true, ...reading }: Reading & { splitsLists?: boolean } = {},
): Promise<RecordFile> {
  return open(bytes, path, reading, (start) => {
    const format = formatOf(start, ROW_FORMATS);
    if (format !== jsonArray || splitsLists) return format;
    return isNamedJsonLines(path) ? jsonLines : jsonDocument;
  });
}

/** Gives each line that is not blank, whatever it holds. */
export async function openLines(bytes: Bytes): Promise<RecordFile['parts']> {
  return (await openAsText(bytes, '', {}, () => jsonLines)).parts;
}
