// CSV and TSV. Every cell stays the text that it is, so that 007 and a long id lose no digit.
import { parseIfValid } from '#shared/json/value.ts';
import { withoutLeadingComments } from '../jsonc.ts';
import { type Dialect, delimitedRows, firstRows } from '../tables/delimited-rows.ts';
import { headerAt, knownHeaderAt, textOfCell, usualCount } from '../tables/header.ts';
import { tableRecords } from '../tables/table-records.ts';
import { firstLines } from '../text-stream.ts';
import type { FileStart, TextFormat } from './format.ts';

const SEPARATORS = ['\t', ';', ',', '|'];
const TABLE_NAME = /\.[ct]sv(\.gz)?$/i;

const knownSeparator = (start: FileStart): string | undefined =>
  SEPARATORS.find((each) => knownHeaderAt(firstRows(start.head, each), start) !== -1);

/** Counts the first rows that the separator cuts into the same number of cells, more than one. */
function regularity(head: string, separator: string): number {
  const widths = firstRows(head, separator).map(({ cells }) => cells.length);
  const usual = usualCount(widths.filter((width) => width > 1));
  return widths.filter((width) => width === usual).length;
}

/** In a tie, the separator that prose has least often is the likelier. */
function separatorOf(start: FileStart): string {
  const known = knownSeparator(start);
  if (known) return known;
  const scores = SEPARATORS.map((each) => regularity(start.head, each));
  const best = Math.max(...scores);
  return (best > 0 && SEPARATORS[scores.indexOf(best)]) || (/\.csv/i.test(start.name) ? ',' : '\t');
}

function dialectOf(start: FileStart): Dialect {
  const separator = separatorOf(start);
  const rows = firstRows(start.head, separator);
  const later = rows[headerAt(rows, start)]?.cells.slice(1) ?? [];
  const isSpaced = later.length > 0 && later.every((cell) => textOfCell(cell).startsWith(' '));
  return { separator, isSpaced };
}

/** JSON is read as JSON under any name, and so is a table whose columns are known. */
function claims(start: FileStart): boolean {
  const { name, head } = start;
  const opensJson = /^\s*[[{]/.test(withoutLeadingComments(head));
  if (!TABLE_NAME.test(name))
    return !opensJson && (knownSeparator(start) !== undefined || isTabbedText(start));
  const [first = ''] = firstLines(head, 1);
  return !opensJson || (!/^\s*[[{]\s*(["{]|$)/.test(first) && parseIfValid(first) === undefined);
}

/** A spreadsheet saves tabs under the name of plain text. */
const isTabbedText = ({ name, head }: FileStart): boolean =>
  /\.(txt|tab)$/i.test(name) && regularity(head, '\t') > 1;

export const delimited: TextFormat = {
  extensions: ['csv', 'tsv'],
  claims,
  read: (text, start) => tableRecords(delimitedRows(text, dialectOf(start)), start),
};
