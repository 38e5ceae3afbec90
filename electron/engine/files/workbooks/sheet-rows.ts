// Gives the rows of a sheet with each cell as the text that the sheet shows, as CSV would hold it.
import { quote } from '#shared/wording.ts';
import { MAX_RECORD_BYTES } from '../../limits.ts';
import { PAST_UNPACKING_LIMIT } from '../archive.ts';
import { type FileFault, tooLargeAt } from '../record-text.ts';
import { HEAD_ROWS, isBlankCell, type TableRow } from '../tables/header.ts';
import type { TablePart } from '../tables/table-records.ts';
import type { Book, Sheet } from './book.ts';
import { shownDate, shownNumber } from './numbers.ts';
import { contentOf, lettersOf, type Merge, SheetReader, type StoredCell } from './stored-rows.ts';
import { isOn } from './xml.ts';

function shown(cell: StoredCell, book: Book): string {
  const { type, style } = cell;
  const { patterns, isFrom1904 } = book;
  const value = contentOf(cell, book);
  const pattern = patterns[style] ?? '';
  if (type === 'n') return shownNumber(value.trim(), pattern, isFrom1904);
  if (type === 'd') return shownDate(value, pattern);
  if (type === 'b') return isOn(value) ? 'TRUE' : 'FALSE';
  return value;
}

function shownCells(stored: StoredCell[], book: Book, width = 0): string[] {
  const cells = new Array<string>(Math.max(width, (stored.at(-1)?.column ?? 0) + 1)).fill('');
  for (const cell of stored) cells[cell.column] = shown(cell, book);
  return cells;
}

/** Programs that cannot calculate leave the value out, as openpyxl does, or put 0, as XlsxWriter does. */
function lacksValue(cell: StoredCell, book: Book): boolean {
  if (!cell.hasFormula) return false;
  const value = contentOf(cell, book);
  if (cell.type === 'str') return value === '' && book.awaitsCalculation;
  return value === '' || (value === '0' && book.awaitsCalculation);
}

function formulaFault({ name }: Sheet, line: number, column: number): FileFault {
  return {
    rule: 'syntax',
    origin: { line, column: column + 1 },
    message: `The formula in ${lettersOf(column)}${line} of the sheet ${quote(name)} has no stored value, so this row was not read. Recalculate the workbook in a spreadsheet and save it. If the cell is a text that begins with "=", write the rows as CSV instead, since recalculating would spoil it.`,
  };
}

/** Gives the first rows that are not empty, which is enough to tell what a sheet holds. */
export async function firstRowsOf(book: Book, sheet: Sheet): Promise<TableRow[]> {
  const rows: TableRow[] = [];
  let length = 0;
  for await (const row of new SheetReader(book, sheet).rows()) {
    const cells = shownCells(row.cells, book);
    if (!cells.every(isBlankCell)) rows.push({ cells, line: row.line });
    length += row.length;
    if (rows.length === HEAD_ROWS || length > MAX_RECORD_BYTES) break;
  }
  return rows;
}

/** Reads a whole sheet for what is known only at its end. Damage thus shows before any row is taken. */
async function survey(book: Book, sheet: Sheet): Promise<{ width: number; merges: Merge[] }> {
  const reader = new SheetReader(book, sheet);
  let width = 0;
  let length = 0;
  for await (const row of reader.rows()) {
    width = Math.max(width, (row.cells.at(-1)?.column ?? 0) + 1);
    // One shared text can stand in any number of cells.
    length += row.length;
    if (length > book.archive.unpackingLimit) throw new Error(PAST_UNPACKING_LIMIT);
  }
  return { width, merges: reader.merges };
}

/** A prompt that is merged beside several answers belongs to each of their rows. */
class MergedCells {
  /** The next to begin is the last. */
  readonly #waiting: Merge[];
  readonly #open = new Map<number, { cell: StoredCell; lastLine: number }>();

  constructor(merges: Merge[]) {
    this.#waiting = merges.sort((a, b) => b.firstLine - a.firstLine);
  }

  /** Adds the cells that reach into a row from above. Rows must come in their order. */
  fill(own: StoredCell[], line: number): StoredCell[] {
    if (this.#open.size === 0 && (this.#waiting.at(-1)?.firstLine ?? Infinity) > line) return own;
    const cells = new Map(own.map((cell) => [cell.column, cell]));
    for (const [column, { cell, lastLine }] of this.#open)
      if (lastLine < line) this.#open.delete(column);
      else cells.set(column, cell);
    for (
      let next = this.#waiting.at(-1);
      next && next.firstLine <= line;
      next = this.#waiting.at(-1)
    ) {
      this.#waiting.pop();
      const cell = next.firstLine === line && cells.get(next.column);
      if (cell) this.#open.set(next.column, { cell, lastLine: next.lastLine });
    }
    return [...cells.values()].sort((a, b) => a.column - b.column);
  }
}

export async function* sheetRows(book: Book, sheet: Sheet): AsyncGenerator<TablePart> {
  const { width, merges } = await survey(book, sheet);
  const merged = new MergedCells(merges);
  for await (const { line, cells: own } of new SheetReader(book, sheet).rows()) {
    const cells = merged.fill(own, line);
    const isMergedWithAbove = cells.length > own.length;
    const length = cells.reduce((sum, cell) => sum + cell.length, 0);
    const lacking = cells.find((cell) => lacksValue(cell, book));
    if (length > MAX_RECORD_BYTES) yield tooLargeAt({ line, column: 1 });
    else if (lacking) yield formulaFault(sheet, line, lacking.column);
    // Every row has the sheet's width, so that a note beside the table is one more column.
    else yield { cells: shownCells(cells, book, width), line, isMergedWithAbove };
  }
}
