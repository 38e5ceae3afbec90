// Long jobs report these while they run, and when they end.
import type { FileFinding } from './findings.ts';
import type { FileQuestion } from './reading-options.ts';
import type { SkippedFile } from './skipped-files.ts';
import { countOf, formatNumber } from './wording.ts';

export interface Progress {
  label: string;
  done: number;
  /** It is absent while it is not known. */
  total?: number;
}

export interface ValidationReport {
  records: number;
  errors: number;
  warnings: number;
  findings: FileFinding[];
  /** Counts the records of a kind for which only the syntax is checked. */
  syntaxOnly: number;
  skipped: number;
}

/** Counts the requests and results of all the batch files in a workspace. */
export interface BatchCounts {
  answered: number;
  failed: number;
  unanswered: number;
  /** Counts the answers whose request is absent or in doubt. */
  unjoined: number;
}

export interface ImportReport {
  added: number;
  updated: number;
  unchanged: number;
  conflicts: number;
  unreadable: number;
  findings: FileFinding[];
  /** These changes were stored, and are errors until somebody logs a reason for them. */
  lapses: FileFinding[];
  /** These are errors in kind files, for which records may have been skipped. */
  kindErrors: FileFinding[];
  /** Counts records found in another file than before. They count as updated or unchanged too. */
  moved: number;
  /** Counts records that vanished from their source since the last import. */
  missing: number;
  /** Counts those among them with changes that were not written back, and now cannot be. */
  missingWithChanges: number;
  /** Counts the kind files among the added, updated and unchanged records, where there are any. */
  kindFiles?: number;
  /** Counts the rubrics' files in the same way. */
  rubricFiles?: number;
  /** It is there when a batch file was read. */
  batches?: BatchCounts;
  /** Counts the `skippedFiles`. */
  skipped: number;
  skippedFiles: SkippedFile[];
  /** Says how many rows a sample has, and how many it was drawn from. */
  sample?: { drawn: number; population: number };
  /** Each belongs to one of the findings. Importing its file again with the answer reads it. */
  questions: FileQuestion[];
}

function describeBatches({ answered, failed, unanswered, unjoined }: BatchCounts): string {
  const faults = Object.entries({ failed, unanswered, 'not joined to a request': unjoined })
    .filter(([, count]) => count > 0)
    .map(([words, count]) => `, ${formatNumber(count)} ${words}`);
  return ` In batches: ${formatNumber(answered)} answered${faults.join('')}.`;
}

export function describeImport(report: ImportReport): string {
  const always = (['added', 'updated', 'unchanged'] as const).map(
    (name) => `${formatNumber(report[name])} ${name}`,
  );
  const whenAny: [number, string][] = [
    [report.conflicts, 'in conflict'],
    [report.unreadable, 'unreadable'],
    [report.moved, 'found in another file'],
    [report.missing, 'gone from the source'],
  ];
  const rest = whenAny
    .filter(([count]) => count > 0)
    .map(([count, words]) => `${formatNumber(count)} ${words}`);
  const stranded =
    report.missingWithChanges > 0
      ? ` Of those that are gone, ${formatNumber(report.missingWithChanges)} had changes that were not written back, which only this workspace now holds.`
      : '';
  const batches = report.batches ? describeBatches(report.batches) : '';
  const skipped = report.skipped > 0 ? ` Skipped ${countOf(report.skipped, 'other file')}.` : '';
  const { sample } = report;
  const drew = sample
    ? `Drew ${formatNumber(sample.drawn)} of ${countOf(sample.population, 'row')}. `
    : '';
  return `${drew}${[...always, ...rest].join(', ')}.${stranded}${batches}${skipped}`;
}
