// Starts an import, and leads on from its result: to a question, to the columns of a file, or to a report.
import { create } from 'zustand';
import type { RequestOf } from '#shared/contract.ts';
import type { FileQuestion } from '#shared/reading-options.ts';
import { describeImport, type ImportReport } from '#shared/reports.ts';
import { families } from './family.ts';
import { useJobReport } from './job-report.ts';
import { runJob } from './jobs.ts';
import { toast, toastError } from './toasts.ts';

export type ImportRequest = RequestOf<'importFiles'>;

export interface AskedQuestion {
  question: FileQuestion;
  request: ImportRequest;
}

export const useImportQuestion = create<{ asked?: AskedQuestion }>(() => ({}));

/** Hands the request to the family that can make a kind. Without `only`, that takes the largest unknown file. */
export function mapColumnsOf(request: ImportRequest): void {
  families.find((family) => family.mapColumns)?.mapColumns?.(request);
}

/** Where nothing came in and only one thing can be done about it, that opens at once. */
function takeOnlyStep(result: ImportReport, request: ImportRequest): boolean {
  const { questions, findings, skippedFiles } = result;
  const [question] = questions;
  const isUnknown =
    findings.every(({ rule }) => rule === 'unknown-kind') &&
    (findings.length > 0 || skippedFiles.some(({ reason }) => reason === 'unknown-kind'));
  if (question && findings.length === 1)
    useImportQuestion.setState({ asked: { question, request } });
  else if (isUnknown) mapColumnsOf(request);
  else return false;
  return true;
}

/** Without the `request`, a file cannot be imported again from the report. */
export function reportImport(result: ImportReport, request?: ImportRequest): void {
  const { added, updated, unchanged, missing, lapses, kindErrors, skippedFiles, questions } =
    result;
  const records = added + updated + unchanged + missing;
  const isEmpty = records === 0;
  // The kind files and rubrics beside a file come in with it, even where the file itself does not.
  const { kindFiles = 0, rubricFiles = 0 } = result;
  const hasNoData = records === kindFiles + rubricFiles && kindErrors.length === 0;
  if (hasNoData && request && takeOnlyStep(result, request)) return;
  const findings = [...result.findings, ...lapses, ...kindErrors];
  const summary = describeImport(result);
  const title = isEmpty
    ? 'Nothing was imported'
    : findings.length > 0
      ? 'Imported, with findings'
      : 'Imported';
  const show = (): void =>
    useJobReport.setState({
      report: { title, summary, findings, skippedFiles, questions, request },
    });
  const needsReading = findings.length > 0 || result.missingWithChanges > 0;
  if (needsReading || (isEmpty && skippedFiles.length > 0)) show();
  else if (isEmpty) toastError('There are no files there.');
  else toast(summary, skippedFiles.length > 0 ? { label: 'Show skipped', run: show } : undefined);
}

export async function importFiles(request: ImportRequest): Promise<void> {
  reportImport(await runJob('Importing', 'importFiles', request), request);
}
