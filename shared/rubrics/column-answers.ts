// Describes how a column of the records is taken as one person's or one judge's answers.
import { z } from 'zod';
import { type BulkReport, bulkTarget } from '../queues.ts';
import { countOf, formatNumber } from '../wording.ts';

const name = z.string().trim().min(1).max(100);

/** `column` is one of the records' own or attached keys. */
export const answerColumn = bulkTarget.extend({ question: z.string(), column: z.string().min(1) });
export type AnswerColumn = z.infer<typeof answerColumn>;

export const columnAnswers = answerColumn.extend({
  answerer: z.strictObject({ role: z.enum(['person', 'ruling', 'judge']), name }),
  /** A cell that holds the first text is read as the second. An empty second one is no answer. */
  map: z.array(z.tuple([z.string(), z.string()])).optional(),
});
export type ColumnAnswers = z.infer<typeof columnAnswers>;

/** One of the values that a column holds, in any letter case. */
export interface ColumnValue {
  text: string;
  count: number;
  /** Gives in words the answer that it is read as. It is absent for a value that does not fit. */
  answer?: string;
}

/** Each selected record that takes a verdict is in one of these counts. */
export interface ColumnCounts {
  recorded: number;
  unreadable: number;
  empty: number;
  notAsked: number;
}

export interface ColumnPreview extends ColumnCounts {
  /** Holds the commonest of those that do not fit, and then of those that do. */
  values: ColumnValue[];
  /** Counts the different values that are left out of `values`. */
  omitted: number;
}

/** `refused` lists the records whose value does not fit. */
export interface ColumnReport extends ColumnCounts, BulkReport {
  unreadableValues: ColumnValue[];
}

/** Says what becomes of the records that get no answer. */
export function remarksOnColumn({ unreadable, empty, notAsked }: ColumnCounts): string[] {
  return [
    unreadable > 0 && `${countOf(unreadable, 'value does', 'values do')} not fit`,
    empty > 0 && `${countOf(empty, 'cell is', 'cells are')} empty`,
    notAsked > 0 && `The question is not asked of ${formatNumber(notAsked)} of the records`,
  ].filter((remark) => remark !== false);
}

export const describeColumnReport = (report: ColumnReport): string =>
  [`${report.summary}: ${countOf(report.recorded, 'answer')}`, ...remarksOnColumn(report)].join(
    '. ',
  );
