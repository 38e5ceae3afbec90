// Writes the verdicts, flags, reviewers and findings of many records to a file.
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { RequestOf, ResponseOf } from '#shared/contract.ts';
import { refuse, WinnowError } from '#shared/errors.ts';
import { quote } from '#shared/wording.ts';
import { renameDurably, soleTemporarySibling } from '../../files/atomic.ts';
import { realPathIfPresent, statIfPresent } from '../../files/paths.ts';
import { errorCode, unavailable } from '../../files/system-errors.ts';
import type { Job } from '../../job.ts';
import { correctionOf } from '../../records/correction.ts';
import { selectionCondition } from '../../store/query-sql.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { settledSnapshot } from '../scan.ts';
import { answersToReport, questionsToReport } from './answers.ts';
import { csvReport } from './csv.ts';
import { parquetReport } from './parquet.ts';
import { type ReportedAnswers, type ReportFormat, type ReportRow, ReportRows } from './rows.ts';

const FORMATS: Record<string, ReportFormat> = { '.csv': csvReport, '.parquet': parquetReport };
const NO_ANSWERS: ReportedAnswers = { resolved: {}, all: [] };

/** Only an empty file, or an earlier report with no columns but its own, may be replaced. */
async function checkReplaceable(file: string, format: ReportFormat): Promise<void> {
  const stats = statIfPresent(file);
  if (!stats || (stats.isFile() && (stats.size === 0 || (await format.isReport(file))))) return;
  refuse(
    `"${file}" exists already, and is not an audit report as Winnow writes it. Choose another name.`,
  );
}

const fits64Bits = (id: string): boolean =>
  /^-?\d+$/.test(id) && BigInt.asIntN(64, BigInt(id)) === BigInt(id);

/** The type of a column has to be known before its first row is written. */
async function surveyIds(
  rows: ReportRows,
  keys: number[],
  job: Job,
): Promise<{ withoutId: number; areIntegers: boolean }> {
  let withoutId = 0;
  let areIntegers = true;
  for (const [done, key] of keys.entries()) {
    const found = rows.idOf(key);
    if (found) areIntegers &&= found.isNumber && fits64Bits(found.id);
    else withoutId += 1;
    if (job.isDue) await job.yieldAndReport({ label: 'Reading the ids', done, total: keys.length });
  }
  return { withoutId, areIntegers: areIntegers && withoutId < keys.length };
}

async function writeWhole(
  file: string,
  format: ReportFormat,
  bytes: AsyncIterable<Uint8Array>,
): Promise<void> {
  const destination = realPathIfPresent(file);
  const temporary = soleTemporarySibling(destination);
  try {
    await mkdir(dirname(temporary), { recursive: true });
    await pipeline(bytes, createWriteStream(temporary, { flush: true }));
    await checkReplaceable(file, format);
    await renameDurably(temporary, destination);
  } catch (error) {
    throw errorCode(error) ? unavailable(`"${file}" cannot be written`, error) : error;
  } finally {
    await rm(temporary, { force: true }).catch(() => {});
  }
}

/** Has a row for each selected record of a kind that takes verdicts, and gives their number. */
export async function writeAuditReport(
  workspace: Workspace,
  { query, file, idColumn }: RequestOf<'writeAuditReport'>,
  { job }: Pick<Caller, 'job'>,
): Promise<ResponseOf<'writeAuditReport'>> {
  const format = FORMATS[extname(file).toLowerCase()];
  if (!format)
    throw new WinnowError(
      'usage',
      `The report's name must end in .csv or .parquet, and "${file}" does not.`,
    );
  await checkReplaceable(file, format);
  const condition = selectionCondition({ view: 'is:reviewable', query }, workspace.fields);
  using store = await settledSnapshot(workspace, query, job);
  const keys = store.lists.keys(condition);
  const rows = new ReportRows(store, idColumn);
  const areNamed = idColumn !== undefined;
  const { withoutId, areIntegers } =
    areNamed || format === parquetReport
      ? await surveyIds(rows, keys, job)
      : { withoutId: 0, areIntegers: false };
  if (areNamed && withoutId > 0 && withoutId === keys.length)
    refuse(`None of these records has a text or a number under ${quote(idColumn)}.`);
  const { rubrics } = workspace;
  const questions = questionsToReport(store, rubrics);
  const hasCorrections = keys.some(
    (key) => correctionOf(store, store.records.get(key)) !== undefined,
  );
  async function* each(): AsyncGenerator<[ReportRow, ReportedAnswers]> {
    for (const [done, key] of keys.entries()) {
      await job.yieldAndReport({ label: 'Writing the report', done, total: keys.length });
      yield [rows.rowOf(key), questions ? answersToReport(store, key, rubrics) : NO_ANSWERS];
    }
  }
  await writeWhole(
    file,
    format,
    format.bytesOf(each(), { ids: { areIntegers, areNamed }, hasCorrections, questions }),
  );
  return { rows: keys.length, withoutId, file };
}
