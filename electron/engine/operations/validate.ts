import { availableParallelism } from 'node:os';
import { isError } from '#shared/findings.ts';
import type { ValidationReport } from '#shared/reports.ts';
import { pathIn } from '../files/paths.ts';
import type { Job } from '../job.ts';
import { kindsFor } from '../sources/kind-files.ts';
import { planSources, type SourceRequest } from '../sources/plan.ts';
import { faultFinding } from '../sources/reporting.ts';
import type { SourceFile } from '../sources/scan.ts';
import { shareWork } from '../threads/share-work.ts';
import { type BatchReport, BatchValidator, validatingFiles } from './validate-batch.ts';
import { RowsToJoin } from './validate-joined.ts';

const BATCH_FILES = 20;
/**
 * Fewer are checked before a second thread is of any use. That takes longer on two cores, where
 * V8's compiler needs the other one.
 */
const SHARED_FROM_FILES = availableParallelism() > 2 ? 3000 : 20_000;

/** Each file once, and those of one root together. */
function inOrder(files: SourceFile[]): SourceFile[] {
  const distinct = new Map(files.map((file) => [pathIn(file.root, file.path), file]));
  return [...Map.groupBy(distinct.values(), ({ root }) => root).values()].flat();
}

async function* checkAll(
  files: SourceFile[],
  { options }: SourceRequest,
  toJoin: RowsToJoin,
  job: Job,
): AsyncGenerator<BatchReport> {
  const setting = { kindFiles: (await kindsFor(files)).definitions, options };
  // Standard input cannot be handed to another thread.
  if (files.length < SHARED_FROM_FILES || files.some(({ bytes }) => bytes))
    return yield await new BatchValidator(setting, job, toJoin.add).check(files);
  const batches = Array.from({ length: Math.ceil(files.length / BATCH_FILES) }, (_, index) =>
    files.slice(index * BATCH_FILES, (index + 1) * BATCH_FILES),
  );
  yield* shareWork(validatingFiles, setting, batches, new BatchValidator(setting, job).check);
}

/** Checks files where they lie. Linked records are read, but only the named paths are reported on. */
export async function validateFiles(request: SourceRequest, job: Job): Promise<ValidationReport> {
  const { files, unreadable, skipped } = await planSources(request, job);
  const findings = unreadable.map(({ path, fault }) => faultFinding(path, fault));
  const report = {
    records: 0,
    errors: 0,
    warnings: 0,
    findings,
    syntaxOnly: 0,
    skipped: skipped.length,
  };
  using toJoin = new RowsToJoin();
  for await (const batch of checkAll(inOrder(files), request, toJoin, job)) {
    for (const finding of batch.findings) findings.push(finding);
    for (const row of batch.toJoin) toJoin.add(row);
    report.records += batch.records;
    report.syntaxOnly += batch.syntaxOnly;
    report.skipped += batch.skipped;
  }
  for (const finding of await toJoin.findings(job)) findings.push(finding);
  report.errors = findings.filter(isError).length;
  report.warnings = findings.length - report.errors;
  return report;
}
