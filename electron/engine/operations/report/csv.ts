// The audit report as a spreadsheet.
import { Readable } from 'node:stream';
import { stringify } from 'csv-stringify';
import { withoutSecrets } from '#shared/secrets.ts';
import { readHead } from '../../files/plain-text.ts';
import type { ReportFormat, ReportRow } from './rows.ts';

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

export const csvReport: ReportFormat = {
  isReport: (file) => readHead(file).split(/\r?\n/)[0] === COLUMNS.join(','),

  bytesOf(rows, ids) {
    async function* cells(): AsyncGenerator<(string | number)[]> {
      // People read a spreadsheet, so there a record without an id goes by its place.
      for await (const row of rows) {
        const named = ids.areNamed ? row : { ...row, id: row.record };
        yield COLUMNS.map((column) => cellOf(named, column));
      }
    }
    // Excel needs the mark to read UTF-8.
    const csv = stringify({
      columns: COLUMNS,
      header: true,
      bom: true,
      cast: { string: asPlainText },
      record_delimiter: 'windows',
      quoted_match: /[;\t\r\n]/,
    });
    return Readable.from(cells()).compose(csv);
  },
};
