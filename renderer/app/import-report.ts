// Starts an import, and leads on from its result: to a question, to the columns of a file, or to a report.
import { create } from 'zustand';
import type { RequestOf } from '#shared/contract.ts';
import { describeImport, type ImportReport } from '#shared/reports.ts';
import { families } from './family.ts';
import { useJobReport } from './job-report.ts';
import { runJob } from './jobs.ts';
import { toast, toastError } from './toasts.ts';

export type ImportRequest = RequestOf<'importFiles'>;

export interface AskedQuestion {
  question: ImportReport['questions'][number];
  request: ImportRequest;
}

export const useImportQuestion = create<{ asked?: AskedQuestion }>(() => ({}));

/** Narrows a request to one of its files, for the family that can make a kind of it. */
export function mapColumnsOf(request: ImportRequest, only: string): void {
  families.find((family) => family.mapColumns)?.mapColumns?.({ ...request, only });
}

function unknownFilesIn({ findings, skippedFiles }: ImportReport): string[] {
  return [
    ...findings.filter(({ rule }) => rule === 'unknown-kind'),
    ...skippedFiles.filter(({ reason }) => reason === 'unknown-kind'),
  ].map(({ path }) => path);
}

/** Where nothing came in and only one thing can be done about it, that opens at once. */
function takeOnlyStep(result: ImportReport, request: ImportRequest): boolean {
  const { questions, findings } = result;
  const [question] = questions;
  const [unknown] = unknownFilesIn(result);
  if (question && findings.length === 1)
    useImportQuestion.setState({ asked: { question, request } });
  else if (unknown && findings.every(({ rule }) => rule === 'unknown-kind'))
    mapColumnsOf(request, unknown);
  else return false;
  return true;
}

/** Without the `request`, a file cannot be imported again from the report. */
export function reportImport(result: ImportReport, request?: ImportRequest): void {
  const { added, updated, unchanged, missing, lapses, kindErrors, skippedFiles, questions } =
    result;
  const isEmpty = added + updated + unchanged + missing === 0;
  if (isEmpty && request && takeOnlyStep(result, request)) return;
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
  if (findings.length > 0 || (isEmpty && skippedFiles.length > 0)) show();
  else if (isEmpty) toastError('There are no files there.');
  else toast(summary, skippedFiles.length > 0 ? { label: 'Show skipped', run: show } : undefined);
}

export async function importFiles(request: ImportRequest): Promise<void> {
  reportImport(await runJob('Importing', 'importFiles', request), request);
}
