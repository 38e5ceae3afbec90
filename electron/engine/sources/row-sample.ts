// Draws a sample from the rows of many files, in which every row is as likely as any other.
import { join } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import type { RowSample } from '#shared/reading-options.ts';
import type { Kinds } from '../families/index.ts';
import type { Outline, Reading } from '../files/formats/format.ts';
import { BINARY_FORMATS } from '../files/formats/index.ts';
import { STANDARD_INPUT } from '../files/paths.ts';
import { readHead } from '../files/plain-text.ts';
import { openRecordFile } from '../files/record-file.ts';
import { isFault } from '../files/record-text.ts';
import { fileBytes } from '../files/text-stream.ts';
import type { Job } from '../job.ts';
import { drawNumbers } from '../measures/draw.ts';
import type { SourcePlan } from './plan.ts';
import { readFault, type SourceFile, scanFile } from './scan.ts';

interface Counted {
  file: SourceFile;
  rows: number;
  /** Positions count on by one, except at these rows, which follow a blank line or a fault. */
  jumps: { row: number; position: number }[];
}

interface Setting {
  kinds: Kinds;
  reading: Reading;
  job: Job;
}

const pathOf = ({ root, path }: SourceFile): string => join(root, path);

/** A damaged file has none, and says why when the import reads it. */
async function outlineOf(file: SourceFile): Promise<Outline | undefined> {
  const start = { name: file.path, signature: readHead(pathOf(file)).slice(0, 8) };
  const format = BINARY_FORMATS.find((each) => each.claims(start));
  return await format?.outline?.(pathOf(file)).catch(() => undefined);
}

/**
 * Only records that take a verdict are drawn from. The first of a file speaks for all, and there is
 * no answer if the file is damaged before it.
 */
async function holdsAnswers(
  file: SourceFile,
  { kinds, reading }: Setting,
): Promise<boolean | undefined> {
  for await (const part of scanFile({ ...file, kinds, reading })) {
    if (isFault(part) && part.rule === 'file') return undefined;
    if (!isFault(part) && part.loaded.isRecognised)
      return part.loaded.intendedKind.review !== undefined;
  }
  return false;
}

async function countByReading(
  file: SourceFile,
  plan: SourcePlan,
  setting: Setting,
): Promise<Counted> {
  const counted: Counted = { file, rows: 0, jumps: [] };
  const reading = {
    ...setting.reading,
    path: pathOf(file),
    isOwnRecord: setting.kinds.isOwnRecord,
  };
  let expected = 1;
  try {
    const { parts } = await openRecordFile(fileBytes(pathOf(file)), file.path, reading);
    for await (const part of parts) {
      if (isFault(part)) {
        // The import stops at the last row that is drawn, and would never come to this.
        if (part.rule === 'file') plan.unreadable.push({ path: file.path, fault: part });
        continue;
      }
      if (part.position !== expected)
        counted.jumps.push({ row: counted.rows, position: part.position });
      expected = part.position + 1;
      counted.rows += 1;
      if (setting.job.isDue)
        await setting.job.yieldAndReport({
          label: `Counting the rows of ${file.path}`,
          done: counted.rows,
        });
    }
  } catch (error) {
    if (error instanceof WinnowError) throw error;
    plan.unreadable.push({ path: file.path, fault: readFault(error) });
  }
  return counted;
}

async function countAll(plan: SourcePlan, setting: Setting): Promise<Counted[]> {
  const distinct = new Map(plan.files.map((file) => [pathOf(file), file]));
  const files = [...distinct].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, file]) => file);
  const outlines = new Map<SourceFile, Outline | undefined>();
  for (const file of files) {
    outlines.set(file, await outlineOf(file));
    await setting.job.yieldAndReport({
      label: 'Counting rows',
      done: outlines.size,
      total: files.length,
    });
  }
  const counted = new Map<SourceFile, Counted>();
  for (const [file, outline] of outlines)
    if (!outline && (await holdsAnswers(file, setting)))
      counted.set(file, await countByReading(file, plan, setting));
  // Shards with the same columns are one table. If there is nothing else, no row is read to tell what it is.
  const tables = new Set([...outlines.values()].flatMap((each) => each?.columns.join() ?? []));
  const isOnlyTable = tables.size === 1 && counted.size === 0;
  const isWanted = new Map<string, boolean | undefined>();
  for (const [file, outline] of outlines) {
    if (!outline?.rows) continue;
    const table = outline.columns.join();
    isWanted.set(
      table,
      isOnlyTable || (isWanted.get(table) ?? (await holdsAnswers(file, setting))),
    );
    if (isWanted.get(table)) counted.set(file, { file, rows: outline.rows, jumps: [] });
  }
  return files.flatMap((file) => counted.get(file) ?? []);
}

/** `rows` count from 0, and ascend. */
function positionsOf(rows: number[], { jumps }: Counted): number[] {
  let next = 0;
  return rows.map((row) => {
    while ((jumps[next]?.row ?? Number.POSITIVE_INFINITY) <= row) next += 1;
    const from = jumps[next - 1] ?? { row: 0, position: 1 };
    return from.position + row - from.row;
  });
}

/** Gives the positions that were drawn in each file, by its full path. A file that is absent was not drawn from. */
export async function drawRows(
  plan: SourcePlan,
  { size, seed }: RowSample,
  setting: Setting,
): Promise<{ positions: Map<string, number[]>; drawn: number; population: number }> {
  if (plan.files.some(({ path }) => path === STANDARD_INPUT))
    throw new WinnowError('usage', 'A sample cannot be drawn from standard input. Name the files.');
  const counted = await countAll(plan, setting);
  const population = counted.reduce((sum, { rows }) => sum + rows, 0);
  const numbers = drawNumbers(population, size, seed);
  const positions = new Map<string, number[]>();
  let rowsBefore = 0;
  let next = 0;
  for (const each of counted) {
    const first = next;
    while ((numbers[next] ?? population) < rowsBefore + each.rows) next += 1;
    const rows = numbers.slice(first, next).map((number) => number - rowsBefore);
    positions.set(pathOf(each.file), positionsOf(rows, each));
    rowsBefore += each.rows;
  }
  return { positions, drawn: numbers.length, population };
}
