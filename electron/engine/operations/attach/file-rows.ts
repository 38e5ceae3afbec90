// Reads the file that is to be attached. Any fault in it stops the whole, so that nothing is half done.
import { basename } from 'node:path';
import { placeOfRow } from '#shared/attachments.ts';
import { refuse, WinnowError } from '#shared/errors.ts';
import { isError } from '#shared/findings.ts';
import { isPlainObject, parseAsWritten, sameValue } from '#shared/json/exact.ts';
import type { JsonObject } from '#shared/json/value.ts';
import type { ReadingOptions, ReadingQuestion } from '#shared/reading-options.ts';
import { listOf, quote } from '#shared/wording.ts';
import { openRows } from '../../files/record-file.ts';
import { type FilePart, isFault } from '../../files/record-text.ts';
import { unavailable } from '../../files/system-errors.ts';
import { fileBytes } from '../../files/text-stream.ts';
import type { Job } from '../../job.ts';
import { asKeyValue, keyNamed, ownValuesIn } from '../../records/values.ts';
import type { KeyedRow, KeyedRows } from '../../store/keyed-rows.ts';
import { readJson } from '../../validation/read-json.ts';
import { type Shard, shardsAt } from './shards.ts';

export interface AttachedFile {
  path: string;
  options?: ReadingOptions;
}

const MAX_COLUMNS = 1000;

export class FaultInFile extends WinnowError {
  readonly question: ReadingQuestion | undefined;

  constructor(path: string, line: number, message: string, question?: ReadingQuestion) {
    super('refused', `${basename(path)}:${line}: ${message} Nothing was attached.`);
    this.question = question;
  }
}

function valuesIn(part: FilePart, path: string): JsonObject {
  const { line } = part.origin;
  if (isFault(part)) throw new FaultInFile(path, line, part.message, part.question);
  const { value, problems } = readJson(part.text, { allowsNonFinite: true });
  const problem = problems.find(isError);
  if (problem) throw new FaultInFile(path, line, problem.message);
  const values = parseAsWritten(part.text, value);
  if (isPlainObject(values)) return values;
  throw new FaultInFile(path, line, 'This row is not an object, so it has no columns.');
}

interface RowInFile {
  shard: Shard;
  line: number;
  values: JsonObject;
}

async function* rowsOfShard(
  shard: Shard,
  { encoding, sheets }: ReadingOptions,
): AsyncGenerator<RowInFile> {
  const { path } = shard;
  try {
    const { parts } = await openRows(fileBytes(path), path, { encoding, sheets });
    for await (const part of parts)
      yield { shard, line: part.origin.line, values: valuesIn(part, path) };
  } catch (error) {
    throw error instanceof WinnowError ? error : unavailable(`"${path}" cannot be read`, error);
  }
}

export async function* rowsIn({ path, options = {} }: AttachedFile): AsyncGenerator<RowInFile> {
  for (const shard of shardsAt(path)) yield* rowsOfShard(shard, options);
}

/** A row that merely repeats an earlier one leaves no doubt about the record's values. */
function refuseIfAmbiguous(rows: KeyedRows, { line, value, cells }: KeyedRow, path: string): void {
  const earlier = rows.find(value);
  if (!earlier || sameValue(ownValuesIn(earlier.cells), ownValuesIn(cells))) return;
  const message = `The key ${quote(value ?? '')} is on ${placeOfRow(earlier)} too, with other values. A record can take only one row.`;
  throw new FaultInFile(path, line, message);
}

/** Puts the file's rows into `rows`, and gives the names of its columns other than the key. */
export async function readKeyedRows(
  file: AttachedFile & { on: string },
  rows: KeyedRows,
  job: Job,
): Promise<string[]> {
  const { path, on } = file;
  const name = basename(path);
  const columns = new Set<string>();
  let hasKey = false;
  let done = 0;
  for await (const { shard, line, values } of rowsIn(file)) {
    const key = keyNamed(values, on);
    const others = Object.entries(values).filter(([column]) => column !== key);
    const value = key === undefined ? null : asKeyValue(values[key]);
    const row = {
      shard: shard.name,
      line,
      value,
      cells: JSON.stringify(Object.fromEntries(others)),
    };
    refuseIfAmbiguous(rows, row, shard.path);
    rows.add(row);
    hasKey ||= key !== undefined;
    for (const [column] of others) columns.add(column);
    if (columns.size > MAX_COLUMNS)
      throw new FaultInFile(shard.path, line, `The file has more than ${MAX_COLUMNS} columns.`);
    done += 1;
    if (job.isDue) await job.yieldAndReport({ label: `Reading ${name}`, done });
  }
  if (done === 0) refuse(`${name} has no rows.`);
  if (columns.size === 0) refuse(`${name} has no column besides ${quote(on)} to attach.`);
  const names = [...columns];
  if (!hasKey) refuse(`${name} has no column ${quote(on)}. It has ${listOf(names.map(quote))}.`);
  return names;
}
