// Describes how well people agree with each other, and judges with them.

import { percent } from './queues.ts';
import { countOf, formatNumber } from './wording.ts';

/** Counts the records with one answer from each side. `query` finds exactly those. */
export interface MatrixCell {
  row: string;
  column: string;
  count: number;
  query: string;
}

export interface ConfusionMatrix {
  /** Names every answer that either side gave, in the question's order. */
  labels: string[];
  /** Has only the cells that hold a record. */
  cells: MatrixCell[];
}

/** Compares two sides on the records that both have answered. */
export interface Comparison {
  records: number;
  agreed: number;
  kappa: number | null;
  /** Says why `kappa` is null. */
  whyUndefined?: string;
  /** Only a rubric's question has one. */
  matrix?: ConfusionMatrix;
}

/** The rows of its matrix are the first reviewer's answers. */
export interface PairAgreement extends Comparison {
  reviewers: [string, string];
}

/** The rows of its matrix are the people's resolved answers, and the columns the judge's. */
export interface JudgeAgreement extends Comparison {
  name: string;
  /** Counts the judge's answers that cannot be compared, for lack of a resolved answer. */
  unresolved: number;
}

export interface Agreement {
  id: string;
  label: string;
  about: 'verdict' | 'flag' | 'rubric';
  /** Counts the records that two or more people have answered. */
  records: number;
  alpha: number | null;
  /** Says why `alpha` is null. */
  whyUndefined?: string;
  /** Its alpha counts a near miss as less of a disagreement. */
  isOrdinal: boolean;
  pairs: PairAgreement[];
  judges: JudgeAgreement[];
  /** Counts the answers that were given on another scale or to another type, and are left out. */
  onOtherScale: number;
}

export interface AgreementReport {
  kind: string;
  /** Counts the records on which two or more reviewers have given a verdict. */
  records: number;
  /** These count their verdicts, and those that were given without seeing another. */
  verdicts: number;
  blind: number;
  /** The first is about the verdict. Those about each flag follow, and then the rubrics' questions. */
  questions: Agreement[];
}

export const describeBlindness = ({ verdicts, blind }: AgreementReport): string =>
  `${formatNumber(blind)} of ${countOf(verdicts, 'verdict')} given blind`;

export const coefficient = (value: number | null, digits = 2): string =>
  value?.toFixed(digits) ?? 'n/a';

export const describeShare = ({ agreed, records }: Comparison): string =>
  `${formatNumber(agreed)} of ${formatNumber(records)} (${percent(agreed / records)})`;

/** Says which answers the figures of a question do not cover. */
export function remarksOnAgreement({ judges, onOtherScale }: Agreement): string[] {
  const ofJudges = judges
    .filter(({ records, unresolved }) => records > 0 && unresolved > 0)
    .map(
      ({ name, unresolved }) =>
        `${name} also answered ${countOf(unresolved, 'record')} on which people have no resolved answer.`,
    );
  const ofScale = `Left out: ${countOf(onOtherScale, 'answer')} given while the question had another type or scale.`;
  return onOtherScale > 0 ? [...ofJudges, ofScale] : ofJudges;
}
