// Reads the first records of the file that a kind is to be made for.
import { basename, dirname, extname, join } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import { parseAsWritten } from '#shared/json/exact.ts';
import { isObject, type JsonObject } from '#shared/json/value.ts';
import { isMarkdownName } from '#shared/markdown.ts';
import type { Reading } from '../../../files/formats/format.ts';
import { statIfPresent } from '../../../files/paths.ts';
import { openRows } from '../../../files/record-file.ts';
import { type FileFault, isFault } from '../../../files/record-text.ts';
import { unavailable } from '../../../files/system-errors.ts';
import { fileBytes } from '../../../files/text-stream.ts';
import type { Job } from '../../../job.ts';
import { kindsOf } from '../../../records/kinds.ts';
import { loadRecord } from '../../../records/load.ts';
import { planSources, type SourceRequest } from '../../../sources/plan.ts';
import type { SourceFile } from '../../../sources/scan.ts';
import { readJson } from '../../../validation/read-json.ts';
import type { Workspace } from '../../../workspace.ts';
import { BUILT_IN, type Kinds } from '../../index.ts';
import type { Sample } from '../own/draft.ts';

const SAMPLE = { records: 200, textLength: 8 * 1024 * 1024 };
const TABLE_NAME = /\.([ct]sv|tab|txt|xlsx)(\.gz)?$/i;

export interface FileSample extends Sample {
  folder: string;
  texts: string[];
  /** Says why some of the file could not be read. */
  fault?: FileFault;
  /** These are the first records of another shard, where ids may start again. */
  ofNextShard: JsonObject[];
}

export const kindsIn = (workspace?: Workspace): Kinds =>
  workspace ? kindsOf(workspace.store) : BUILT_IN;

async function readSample(
  { root, path }: SourceFile,
  reading?: Reading,
  records = SAMPLE.records,
): Promise<FileSample> {
  const file = join(root, path);
  const rows = { texts: [] as string[], values: [] as JsonObject[] };
  let fault: FileFault | undefined;
  let length = 0;
  try {
    const { form, parts } = await openRows(fileBytes(file), file, reading);
    for await (const part of parts) {
      const json = isFault(part) ? undefined : readJson(part.text, { allowsNonFinite: true });
      if (isFault(part)) fault ??= part;
      else if (json?.isJson && isObject(json.value)) {
        rows.texts.push(part.text);
        // Long ids would look alike if they were rounded.
        rows.values.push(parseAsWritten(part.text, json.value) as JsonObject);
      }
      length += isFault(part) ? SAMPLE.textLength / SAMPLE.records : part.text.length;
      if (rows.texts.length === records || length > SAMPLE.textLength) break;
    }
    const isConverted = form.isReadOnly === true;
    const isTable = isConverted && TABLE_NAME.test(path);
    return { ...rows, path, folder: dirname(file), fault, isConverted, isTable, ofNextShard: [] };
  } catch (error) {
    throw unavailable(`"${file}" cannot be read`, error);
  }
}

/** Data is larger than the settings and notes that lie beside it. */
function largestFirst(files: SourceFile[]): SourceFile[] {
  return files
    .filter(({ path }) => !isMarkdownName(path))
    .map((file) => ({ file, size: statIfPresent(join(file.root, file.path))?.size ?? 0 }))
    .sort((a, b) => b.size - a.size)
    .map(({ file }) => file);
}

async function firstUnknown(
  files: SourceFile[],
  kinds: Kinds,
  { options }: SourceRequest,
  job: Job,
): Promise<SourceFile | undefined> {
  for (const file of files) {
    // The import's own report tells of a file that cannot be read.
    const sample = await readSample(file, options).catch(() => undefined);
    const [text] = sample?.texts ?? [];
    if (text ? !loadRecord(text, true, '', kinds).isRecognised : sample?.fault?.question)
      return file;
    await job.yieldAndReport();
  }
  return undefined;
}

export async function sampleFor(
  workspace: Workspace | undefined,
  request: SourceRequest,
  job: Job,
  records?: number,
): Promise<FileSample> {
  const { only, options } = request;
  const roots = workspace?.store.sources.roots().map(({ path }) => path);
  const files = largestFirst(
    (await planSources({ ...request, only: undefined }, job, roots)).files,
  );
  const wanted = files.filter(({ path }) => only === undefined || path === only);
  const file =
    wanted.length === 1 ? wanted[0] : await firstUnknown(wanted, kindsIn(workspace), request, job);
  if (!file) throw new WinnowError('refused', 'There is no file of unknown columns there.');
  const sample = await readSample(file, options, records);
  const { fault } = sample;
  if (fault?.question) {
    const question = { ...fault.question, path: file.path };
    throw new WinnowError('refused', `${basename(file.path)}: ${fault.message}`, { question });
  }
  if (sample.values.length === 0) {
    const cause = fault?.message ?? 'Records are the rows of a table, or JSON objects.';
    throw new WinnowError('refused', `${basename(file.path)} holds no record. ${cause}`);
  }
  const shard = files.find((each) => each !== file && extname(each.path) === extname(file.path));
  const next = shard && (await readSample(shard, options).catch(() => undefined));
  const keys = Object.keys(sample.values[0] ?? {});
  const ofNextShard = next?.values.filter((value) => keys.every((key) => key in value)) ?? [];
  return { ...sample, ofNextShard };
}
