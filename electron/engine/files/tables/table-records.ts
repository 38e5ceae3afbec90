// Turns the rows of a table into records, each with the table's headers as its keys.
import { countOf } from '#shared/wording.ts';
import type { Reading } from '../formats/format.ts';
import type { FileFault, FilePart } from '../record-text.ts';
import { peek } from '../text-stream.ts';
import {
  HEAD_ROWS,
  headerIn,
  isBlankCell,
  namesIn,
  numberedHeader,
  type TableRow,
  textOfCell,
} from './header.ts';

export type TablePart = TableRow | FileFault;

const HEAD_LENGTH = 8 * 1024 * 1024;

const isRow = (part: TablePart): part is TableRow => 'cells' in part;

async function* withoutEmptyRows(parts: AsyncIterable<TablePart>): AsyncGenerator<TablePart> {
  for await (const part of parts) if (!isRow(part) || !part.cells.every(isBlankCell)) yield part;
}

function isWholeHead(parts: TablePart[]): boolean {
  const cells = parts.filter(isRow).flatMap((row) => row.cells);
  const length = cells.reduce<number>((sum, cell) => sum + textOfCell(cell).length, 0);
  return parts.length >= HEAD_ROWS || length > HEAD_LENGTH;
}

class Columns {
  readonly #header: TableRow;
  readonly #keys: string[];

  constructor(header: TableRow) {
    this.#header = header;
    this.#keys = namesIn(header).map((name) => JSON.stringify(name));
  }

  /** Files that were joined end to end have their header again and again. */
  isHeader({ cells }: TableRow): boolean {
    const trimmed = (index: number): string => textOfCell(cells[index]).trim();
    return this.#header.cells.every((cell, index) => trimmed(index) === textOfCell(cell).trim());
  }

  toPart({ cells, line }: TableRow, position: number): FilePart {
    const origin = { line, column: 1 };
    const width = cells.findLastIndex((cell) => !isBlankCell(cell)) + 1;
    if (width > this.#keys.length) {
      const message = `This row has ${countOf(width, 'cell')}, and the header has ${this.#keys.length}. A cell that holds the separator needs quotes around it.`;
      return { rule: 'syntax', origin, message };
    }
    const members = this.#keys.flatMap((key, index) =>
      // Spreadsheets pad their rows with columns that have neither a name nor a value.
      isBlankCell(this.#header.cells[index]) && isBlankCell(cells[index])
        ? []
        : `${key}: ${JSON.stringify(cells[index] ?? '')}`,
    );
    return { text: `{${members.join(', ')}}`, origin, position };
  }
}

/** The rows below the header are numbered from 1, without the empty ones. */
export async function* tableRecords(
  parts: AsyncIterable<TablePart>,
  reading: Reading,
): AsyncGenerator<FilePart> {
  const { head, all } = await peek(withoutEmptyRows(parts), isWholeHead);
  const rows = head.filter(isRow);
  const header = numberedHeader(rows, reading) ?? headerIn(rows, reading);
  const columns = header && new Columns(header);
  let position = 0;
  for await (const part of all) {
    if (!isRow(part)) yield part;
    else if (columns && part.line > header.line && !columns.isHeader(part)) {
      position += 1;
      yield columns.toPart(part, position);
    }
  }
}
