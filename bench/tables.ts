// Imports the same chat rows as JSON Lines, CSV and Parquet, and then a million of them as each table.
import { createWriteStream, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { stringify } from 'csv-stringify';
import { parquetWriteFile } from 'hyparquet-writer';
import { formatNumber } from '../shared/wording.ts';
import { sentenceMaker } from './corpus.ts';
import {
  CLI,
  expectCount,
  type Measured,
  measure,
  medianSeconds,
  printTable,
  printTimes,
  scratchFolder,
} from './harness.ts';

const TIMED = Number(process.argv[2] ?? 50_000);
const LARGE = Number(process.argv[3] ?? 1_000_000);
const COLUMNS = ['id', 'prompt', 'response', 'source'] as const;

using scratch = scratchFolder();

/** Gives each file's path by its format. The Parquet file is one row group, as PyArrow writes it. */
async function writeRows(count: number): Promise<Record<'JSON Lines' | 'CSV' | 'Parquet', string>> {
  const sentence = sentenceMaker();
  const rows = Array.from({ length: count }, (_, index) => ({
    id: `row-${index}`,
    prompt: `${sentence(20)}?`,
    response: `${sentence(30)}, "${sentence(5)}".\n${sentence(45)}.`,
    source: `set-${index % 7}`,
  }));
  const path = (extension: string): string => join(scratch.path, `${count}.${extension}`);
  const lines = rows.values().map((row) => `${JSON.stringify(row)}\n`);
  await pipeline(lines, createWriteStream(path('jsonl')));
  await pipeline(rows, stringify({ header: true }), createWriteStream(path('csv')));
  const columnData = COLUMNS.map((name) => ({ name, data: rows.map((row) => row[name]) }));
  parquetWriteFile({ filename: path('parquet'), columnData, rowGroupSize: count });
  return { 'JSON Lines': path('jsonl'), CSV: path('csv'), Parquet: path('parquet') };
}

function importAfresh(source: string, count: number): Measured {
  const workspace = join(scratch.path, 'bench.winnow');
  rmSync(workspace, { force: true });
  const run = measure(CLI, 'import', source, '-w', workspace, '--json');
  expectCount(run.stdout, 'added', count);
  return run;
}

const timed = Object.entries(await writeRows(TIMED)).map(([format, source]) => [
  format,
  () => importAfresh(source, TIMED).seconds,
]);
printTimes(`Import ${formatNumber(TIMED)} chat rows`, medianSeconds(3, Object.fromEntries(timed)));

const large = await writeRows(LARGE);
printTable(
  [`Import ${formatNumber(LARGE)} chat rows`, 'Seconds', 'Peak memory, MB'],
  (['CSV', 'Parquet'] as const).map((format) => {
    const { seconds, megabytes } = importAfresh(large[format], LARGE);
    return [format, seconds.toFixed(0), megabytes.toFixed(0)];
  }),
);
