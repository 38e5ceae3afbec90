// Reads one source file as records, and decides whether it holds any.

import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import { withNonFiniteAsNull } from '#shared/json/non-finite.ts';
import { asText, parseIfValid } from '#shared/json/value.ts';
import { isMarkdownName } from '#shared/markdown.ts';
import type { SkipReason } from '#shared/skipped-files.ts';
import { TEXT_START } from '#shared/text.ts';
import { CORPUS_FOLDERS, type Kinds } from '../families/index.ts';
import { detectEncoding } from '../files/encoding.ts';
import type { Reading } from '../files/formats/format.ts';
import { BINARY_FORMATS } from '../files/formats/index.ts';
import { WHOLE_FILE } from '../files/formats/json-document.ts';
import { JSONC_FAULTS } from '../files/jsonc.ts';
import { normaliseRef, pathIn, STANDARD_INPUT } from '../files/paths.ts';
import { decodeText } from '../files/plain-text.ts';
import { type FileForm, formatOf, openRecordFile, type RecordFile } from '../files/record-file.ts';
import { type FileFault, isFault, type RecordText } from '../files/record-text.ts';
import { causeOf } from '../files/system-errors.ts';
import { type Bytes, fileBytes, peek } from '../files/text-stream.ts';
import { type LoadedRecord, loadRecord } from '../records/load.ts';
import { exportWithRowsIn } from './own-exports.ts';

type LoadedText = RecordText & { loaded?: LoadedRecord };

export interface SourceFile {
  root: string;
  /** It is root-relative, or `-` for standard input. */
  path: string;
  /** Says how it was come upon. A file found in a folder may well be unrelated to any corpus. */
  reached: 'named' | 'linked' | 'found';
  bytes?: Bytes;
  /** Without these, only the built-in kinds are recognised. */
  kinds?: Kinds;
  reading?: Reading;
  /** If only a sample of it was imported before, all of it is now. */
  endsSample?: boolean;
  /** It is told why a file gives nothing. */
  onSkip?(reason: SkipReason): void;
  /** Sees the file's parts first, and may load their records ahead of time. */
  readAhead?(parts: RecordFile['parts']): AsyncIterable<LoadedText | FileFault>;
}

export interface ScannedRecord extends RecordText {
  loaded: LoadedRecord;
  form: FileForm;
  /** A record from a row of an export once had this file to itself. */
  home?: string;
}

export type Scanned = ScannedRecord | FileFault;

/** A file counts as unrelated when this much of it has been read without finding a record. */
const SEARCH_LIMIT = { parts: 1000, textLength: 64 * 1024 * 1024 };

const NO_RECORDS: FileFault = {
  rule: 'unknown-kind',
  origin: TEXT_START,
  message:
    'This holds no record of any kind that Winnow knows. Mark its prompt and answer in the window, or with "winnow kind FILE".',
};

const NO_ROWS: FileFault = { rule: 'file', origin: TEXT_START, message: 'This has no rows.' };

const RAW_PLAN: FileFault = {
  rule: 'unknown-kind',
  origin: TEXT_START,
  message:
    'Raw YAML is not accepted. A plan is Markdown: put it between two lines of "---" in plan.md, with "type: types/revision-plan.md".',
};

export function readFault(error: unknown): FileFault {
  return { rule: 'file', origin: TEXT_START, message: `This cannot be read: ${causeOf(error)}.` };
}

function belongsToCorpus({ path, reached }: SourceFile): boolean {
  if (reached !== 'found') return true;
  return CORPUS_FOLDERS.flat().some((folder) => path.startsWith(`${folder}/`));
}

/** JSON counts as sound even with Python's NaN, or the comments and trailing commas of settings. */
function isSoundJson(part: Scanned): boolean {
  if (isFault(part)) return false;
  const { isJson, isRecognised, problems } = part.loaded;
  if (isJson || (!isRecognised && parseIfValid(withNonFiniteAsNull(part.text)))) return true;
  return problems.every(({ message }) => Object.values(JSONC_FAULTS).includes(message));
}

/** Decides on a file in which no family recognised anything. */
function isWorthKeeping(parts: Scanned[], source: SourceFile, form: FileForm): boolean {
  if (isMarkdownName(source.path) && source.reached === 'found') return false;
  if (form.container === 'document' && belongsToCorpus(source)) return true;
  // Text that is too broken to tell may be a record, so it is not passed over in silence.
  return parts.length > 0 && !parts.some(isSoundJson);
}

/** A row of the export format `records` stands for the record that it holds. */
function unwrapped(row: ScannedRecord, kinds: Kinds | undefined): ScannedRecord {
  if (row.loaded.isRecognised || !row.loaded.isJson) return row;
  const { id, kind, path, source, position } = row.loaded.value;
  const isWrapper = [id, kind, path].every((each) => typeof each === 'string');
  if (!isWrapper || typeof source !== 'string') return row;
  const home = position === '0' ? normaliseRef(asText(path)) : undefined;
  const form: FileForm = { ...row.form, container: 'document', isUnwrapped: true };
  const loaded = { ...loadRecord(source, home === undefined, home, kinds), isRecognised: true };
  return { ...row, text: source, form, home, loaded };
}

function toRecord(part: LoadedText, form: FileForm, { path, kinds }: SourceFile): ScannedRecord {
  const loaded = part.loaded ?? loadRecord(part.text, part.position > 0, path, kinds);
  return unwrapped({ ...part, form, loaded }, kinds);
}

async function* readParts(file: RecordFile, source: SourceFile): AsyncGenerator<Scanned> {
  for await (const part of source.readAhead?.(file.parts) ?? file.parts)
    yield isFault(part) ? part : toRecord(part, file.form, source);
}

const ifRecognised = (part: Scanned | undefined): ScannedRecord | undefined =>
  part && !isFault(part) && part.loaded.isRecognised ? part : undefined;

function isDecided(seen: Scanned[]): boolean {
  const textLength = seen.reduce((sum, part) => sum + (isFault(part) ? 0 : part.text.length), 0);
  const isPastLimit = seen.length > SEARCH_LIMIT.parts || textLength > SEARCH_LIMIT.textLength;
  return isPastLimit || ifRecognised(seen.at(-1)) !== undefined;
}

function isOwnExport(record: ScannedRecord, { root, path, reached }: SourceFile): boolean {
  if (reached !== 'found' || record.form.isUnwrapped) return false;
  return exportWithRowsIn(join(root, path)) !== undefined;
}

const whyUnknown = ({ path }: SourceFile): 'plain-markdown' | 'unknown-kind' =>
  isMarkdownName(path) ? 'plain-markdown' : 'unknown-kind';

async function* recordsIfAny(file: RecordFile, source: SourceFile): AsyncGenerator<Scanned> {
  const parts = readParts(file, source);
  try {
    const { head, all } = await peek(parts, isDecided);
    const first = ifRecognised(head.at(-1));
    const last = head.at(-1);
    if (first && isOwnExport(first, source)) source.onSkip?.('own-export');
    else if (source.reached === 'found' && last && isFault(last) && last.mayBeUnrelated)
      source.onSkip?.('unknown-kind');
    else if (first || isWorthKeeping(head, source, file.form)) yield* all;
    else if (last && isFault(last) && last.rule === 'file') yield last;
    else if (source.reached === 'named') yield last ? NO_RECORDS : NO_ROWS;
    else source.onSkip?.(last ? whyUnknown(source) : 'empty');
  } finally {
    await parts.return(undefined);
  }
}

/** Most corpora are many small files of one record, for which streaming would cost more than checking. */
function smallDocument(bytes: Bytes, source: SourceFile): ScannedRecord | undefined {
  const [whole, more] = Array.isArray(bytes) ? bytes : [];
  if (!whole || more || !isUtf8(whole) || source.reading?.encoding) return undefined;
  const encoding = detectEncoding(whole);
  // The bytes of English in UTF-16 are valid UTF-8 too.
  if (encoding.charset !== 'utf-8') return undefined;
  const start = { name: source.path, signature: whole.toString('latin1', 0, 8) };
  if (source.reading?.positions || BINARY_FORMATS.some((each) => each.claims(start)))
    return undefined;
  const text = decodeText(whole);
  const isOwnRecord = source.kinds?.isOwnRecord;
  const format = formatOf({ name: source.path, head: text, isOwnRecord });
  if (format.container !== 'document') return undefined;
  const form: FileForm = { ...encoding, gzip: false, container: 'document' };
  return toRecord({ text, ...WHOLE_FILE }, form, source);
}

/** Gives nothing for a file that is skipped. A fault of rule `file` means that reading broke off. */
export async function* scanFile(source: SourceFile): AsyncGenerator<Scanned> {
  if (/(^|\/)plan\.ya?ml$/.test(source.path)) return yield RAW_PLAN;
  if (source.reading?.positions?.length === 0) return;
  try {
    const path = source.path === STANDARD_INPUT ? source.path : pathIn(source.root, source.path);
    const bytes = source.bytes ?? fileBytes(path);
    const document = smallDocument(bytes, source);
    if (document?.loaded.markdown) {
      if (document.loaded.isRecognised || source.reached !== 'found') yield document;
      else source.onSkip?.('plain-markdown');
    } else if (document?.loaded.isRecognised && !isOwnExport(document, source)) yield document;
    else {
      const options = { ...source.reading, path, isOwnRecord: source.kinds?.isOwnRecord };
      yield* recordsIfAny(await openRecordFile(bytes, source.path, options), source);
    }
  } catch (error) {
    yield readFault(error);
  }
}
