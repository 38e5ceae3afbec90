// The audit report as a spreadsheet.
import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify';
import { describeAnswer } from '#shared/rubrics/answers.ts';
import { fieldOfQuestion, type Question } from '#shared/rubrics/rubric.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import { readHead } from '../../files/plain-text.ts';
import { ALL_ANSWERS, areReportColumns } from './answers.ts';
import type { ReportedAnswers, ReportFormat, ReportRow } from './rows.ts';

const COLUMNS: (keyof ReportRow)[] = [
  'id',
  'kind',
  'path',
  'status',
  'verdict_from',
  'reviewer',
  'flags',
  'labels',
  'interventions',
  'notes',
  'tier',
  'tier_reasons',
  'errors',
  'warnings',
  'findings',
];

/**
 * A spreadsheet runs a cell that begins like a formula. One that splits on semicolons or tabs does not
 * see our quotes, so for it a cell also begins after each of those, and after each line break.
 */
const FORMULA_START = /(^|[;\t\r\n])(?=[ "]*[=+\-@＝＋－＠])/g;

const asPlainText = (text: string): string => withoutSecrets(text).replace(FORMULA_START, "$1'");

function cellOf(row: ReportRow, column: keyof ReportRow): string | number {
  const value = row[column] ?? '';
  if (!Array.isArray(value)) return value;
  return value.join(column === 'notes' || column === 'findings' ? '\n' : '; ');
}

/** A rating stays a number, since a text that begins with a minus would be marked as no formula. */
function answerCells(
  { resolved, all }: ReportedAnswers,
  questions: Question[],
): (string | number)[] {
  const cells = questions.map(({ id, type }) => {
    const value = resolved[fieldOfQuestion(id)] ?? null;
    if (value === null) return '';
    return typeof value === 'number' ? value : describeAnswer({ type, value });
  });
  return [...cells, all.join('\n')];
}

export const csvReport: ReportFormat = {
  isReport: (file) => areReportColumns(readHead(file).split(/\r?\n/)[0]?.split(',') ?? [], COLUMNS),

  bytesOf(rows, { ids, questions }) {
    const ofRubrics = questions
      ? [...questions.map(({ id }) => fieldOfQuestion(id)), ALL_ANSWERS]
      : [];
    async function* cells(): AsyncGenerator<(string | number)[]> {
      // People read a spreadsheet, so there a record without an id goes by its place.
      for await (const [row, answers] of rows) {
        const named = ids.areNamed ? row : { ...row, id: row.record };
        const usual = COLUMNS.map((column) => cellOf(named, column));
        yield questions ? [...usual, ...answerCells(answers, questions)] : usual;
      }
    }
    // Excel needs the mark to read UTF-8.
    const csv = stringify({
      columns: [...COLUMNS, ...ofRubrics],
      header: true,
      bom: true,
      cast: { string: asPlainText },
      record_delimiter: 'windows',
      quoted_match: /[;\t\r\n]/,
    });
    return Readable.from(cells()).compose(csv);
  },
};
