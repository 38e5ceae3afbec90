// Reads the cells of a sheet as they are stored. Empty cells and rows cost nothing, however many.
import { formatNumber, quote } from '#shared/wording.ts';
import { MAX_RECORD_BYTES, MAX_SHEET_COLUMNS } from '../../limits.ts';
import { type Book, checkCount, type Sheet } from './book.ts';
import { type Attributes, CellText, streamXml, type XmlReader } from './xml.ts';

export interface StoredCell {
  /** Columns count from 0. */
  column: number;
  type: string;
  style: number;
  /** For a shared text, this is its number. `contentOf` gives the text. */
  value: string;
  /** Counts the characters of its content. */
  length: number;
  hasFormula: boolean;
}

export interface StoredRow {
  line: number;
  cells: StoredCell[];
  /** Counts the characters in its cells. Past the limit for a record, no more cells are kept. */
  length: number;
}

/** Cells that are merged from one row down to a later one. Their value is in the first. */
export interface Merge {
  column: number;
  firstLine: number;
  lastLine: number;
}

const LETTERS = 26;
const BEFORE_A = 64;

function columnOf(address: string): number {
  let number = 0;
  for (let at = 0; address.charCodeAt(at) > BEFORE_A; at += 1)
    number = number * LETTERS + (address.charCodeAt(at) % 32);
  return number - 1;
}

export function lettersOf(column: number): string {
  const last = String.fromCharCode(BEFORE_A + 1 + (column % LETTERS));
  return column < LETTERS ? last : lettersOf(Math.floor(column / LETTERS) - 1) + last;
}

const isShared = ({ type, value }: StoredCell): boolean => type === 's' && value !== '';

/** A shared text is fetched only now, since one long text can stand in any number of cells. */
export function contentOf(cell: StoredCell, { sharedTexts }: Book): string {
  return isShared(cell) ? sharedTexts.textOf(Number(cell.value)) : cell.value;
}

export class SheetReader implements XmlReader {
  /** They are listed after the rows. */
  readonly merges: Merge[] = [];
  readonly #book: Book;
  readonly #sheet: Sheet;
  readonly #text = new CellText();
  readonly #finished: StoredRow[] = [];
  #row: StoredRow = { line: 0, cells: [], length: 0 };
  #cell: StoredCell | undefined;
  #column = -1;

  constructor(book: Book, sheet: Sheet) {
    this.#book = book;
    this.#sheet = sheet;
  }

  async *rows(): AsyncGenerator<StoredRow> {
    for await (const _pause of streamXml(this.#book.archive, this.#sheet.part, this))
      yield* this.#finished.splice(0);
  }

  open(tag: string, attributes: Attributes): void {
    if (this.#cell) {
      this.#cell.hasFormula ||= tag === 'f';
      this.#text.open(tag);
    } else if (tag === 'c') this.#openCell(attributes);
    else if (tag === 'row') this.#openRow(attributes);
    else if (tag === 'mergeCell') this.#addMerge(attributes);
  }

  text(text: string): void {
    this.#text.text(text);
  }

  close(tag: string): void {
    this.#text.close(tag);
    if (tag === 'c' && this.#cell) this.#closeCell(this.#cell);
    else if (tag === 'row' && this.#row.cells.length > 0) this.#finished.push(this.#row);
  }

  #damage(what: string): Error {
    return new Error(`it is damaged: the sheet ${quote(this.#sheet.name)} has ${what}`);
  }

  /** A row or a cell without an address follows the one before it. */
  #openRow({ r }: Attributes): void {
    const line = r === undefined ? this.#row.line + 1 : Number(r);
    if (!Number.isSafeInteger(line) || line <= this.#row.line)
      throw this.#damage('rows that are out of order');
    this.#row = { line, cells: [], length: 0 };
    this.#column = -1;
  }

  #openCell({ r, t = 'n', s = '0' }: Attributes): void {
    const column = r === undefined ? this.#column + 1 : columnOf(r);
    if (column <= this.#column) throw this.#damage('cells that are out of order');
    this.#column = column;
    this.#cell = { column, type: t, style: Number(s), value: '', length: 0, hasFormula: false };
  }

  #closeCell(cell: StoredCell): void {
    this.#cell = undefined;
    cell.value = this.#text.take();
    const { sharedTexts } = this.#book;
    const length = isShared(cell) ? sharedTexts.lengthOf(Number(cell.value)) : cell.value.length;
    if (length === undefined) throw this.#damage('a cell whose text is missing');
    if (length === 0 && !cell.hasFormula) return;
    if (cell.column >= MAX_SHEET_COLUMNS)
      throw new Error(
        `the sheet ${quote(this.#sheet.name)} has a value in row ${this.#row.line} past the limit of ${formatNumber(MAX_SHEET_COLUMNS)} columns`,
      );
    cell.length = length;
    if (this.#row.length <= MAX_RECORD_BYTES) this.#row.cells.push(cell);
    this.#row.length += length;
  }

  #addMerge({ ref = '' }: Attributes): void {
    const [, first, last] = /^[A-Z]+(\d+):[A-Z]+(\d+)$/i.exec(ref) ?? [];
    const merge = { column: columnOf(ref), firstLine: Number(first), lastLine: Number(last) };
    if (merge.lastLine > merge.firstLine) checkCount(this.merges.push(merge), 'merged cells');
  }
}
