import { create } from 'zustand';
import type { RequestOf } from '#shared/contract.ts';
import type { FileFinding } from '#shared/findings.ts';
import type { ImportReport } from '#shared/reports.ts';

/** The result of a job that has findings. It stays on screen until it has been read. */
export interface JobReport extends Partial<Pick<ImportReport, 'skippedFiles' | 'questions'>> {
  title: string;
  summary: string;
  /** These stand above the findings, and are about no place in a file. */
  lines?: string[];
  findings: FileFinding[];
  /** This is the import that it reports on. */
  request?: RequestOf<'importFiles'>;
}

export const useJobReport = create<{ report?: JobReport }>(() => ({}));

export const closeJobReport = (): void => useJobReport.setState({ report: undefined });

/** Takes a file's findings off the report, which closes with the last of them. */
export function settleInReport(path: string): void {
  const { report } = useJobReport.getState();
  const findings = report?.findings.filter((finding) => finding.path !== path) ?? [];
  useJobReport.setState({
    report: report && findings.length > 0 ? { ...report, findings } : undefined,
  });
}
