import type { Command } from 'commander';
import {
  type Agreement,
  type AgreementReport,
  type Comparison,
  type ConfusionMatrix,
  coefficient,
  describeBlindness,
  describeShare,
  remarksOnAgreement,
} from '#shared/agreement.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { takesQuery } from '../arguments.ts';
import { printEach, queryFrom, run } from '../context.ts';
import { tell } from '../output.ts';

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

function matrixLines({ labels, cells }: ConfusionMatrix): string[] {
  const countAt = (row: string, column: string): string =>
    formatNumber(cells.find((cell) => cell.row === row && cell.column === column)?.count ?? 0);
  const rows = labels.map((row) => [row, ...labels.map((column) => countAt(row, column))]);
  const table = [['', ...labels], ...rows];
  const widthOf = (index: number): number =>
    Math.max(...table.map((row) => row[index]?.length ?? 0));
  return table.map((row) => row.map((cell, index) => cell.padStart(widthOf(index))).join('  '));
}

function comparisonLines(title: string, comparison: Comparison, withMatrix: boolean): string[] {
  const { kappa, records, whyUndefined, matrix } = comparison;
  const share = records > 0 ? `, the same on ${describeShare(comparison)}` : '';
  const line = `${title}: kappa ${coefficient(kappa)}${share}${whyUndefined ? `. ${whyUndefined}` : ''}`;
  return [line, ...indented(withMatrix && matrix && records > 0 ? matrixLines(matrix) : [])];
}

function questionLines(question: Agreement, withMatrix: boolean): string[] {
  const { id, label, about, records, alpha, whyUndefined, isOrdinal, pairs, judges } = question;
  const title = about === 'rubric' && id !== label ? `${label} (${id})` : label;
  const figure = `${isOrdinal ? 'ordinal alpha' : 'alpha'} ${coefficient(alpha)}`;
  const rest = whyUndefined ? `. ${whyUndefined}` : `, on ${countOf(records, 'record')}`;
  return [
    `${title}: ${figure}${rest}`,
    ...indented([
      ...(alpha === null ? [] : pairs).flatMap((pair) =>
        comparisonLines(pair.reviewers.join(' and '), pair, withMatrix),
      ),
      ...judges.flatMap((judge) =>
        comparisonLines(`People and the judge ${judge.name}`, judge, withMatrix),
      ),
      ...remarksOnAgreement(question),
    ]),
  ];
}

function reportLines(report: AgreementReport, withMatrix: boolean): string[] {
  const { kind, records, questions } = report;
  const verdicts = `: ${countOf(records, 'record')} with two or more verdicts, ${describeBlindness(report)}`;
  return [
    records > 0 ? kind + verdicts : kind,
    ...indented(questions.flatMap((question) => questionLines(question, withMatrix))),
  ];
}

export function addAgreement(program: Command): void {
  takesQuery(program.command('agreement'))
    .description(
      'measure how well people agree on verdicts, flags and rubric questions, and judges with them',
    )
    .option('--matrix', 'print the confusion matrices too; the side named first has the rows')
    .action(async (words: string[], { matrix = false }: { matrix?: boolean }) => {
      const reports = await run('readAgreement', { query: await queryFrom(words) });
      if (reports.length === 0)
        tell('No selected record has been read by two reviewers, and no rubric applies to any.');
      await printEach(reports, (report) => reportLines(report, matrix));
    });
}
