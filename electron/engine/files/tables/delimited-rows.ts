// Cuts CSV or TSV into rows of cells, and notices where quotes have gone wrong.
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseWhole } from 'csv-parse/sync';
import { MAX_RECORD_BYTES } from '../../limits.ts';
import { notUtf8Fault } from '../named-encodings.ts';
import { type FileFault, TOO_LARGE } from '../record-text.ts';
import { HEAD_ROWS, isBlankCell, type TableRow } from './header.ts';
import type { TablePart } from './table-records.ts';

export interface Dialect {
  separator: string;
  /** Somebody has typed a space after each separator, which is no part of a cell. */
  isSpaced?: boolean;
}

interface RawRow {
  record: string[];
  raw: string;
}

const HEAD_LENGTH = 1024 * 1024;
const LINE_BREAK = /\r\n|\n|\r/g;
/** A table that was copied from a chat ends in this. */
const CODE_FENCE = '```';
const OPEN_QUOTE = 'A quote opens a cell in this row and never closes it';
/** Writers differ on what a backslash means before any other character, so such a row is not read. */
const BACKSLASH_QUOTE = `A quote in this row has a backslash before it, where CSV doubles the quote. Write the file again as Parquet, or in Spark with escape='"'.`;

const optionsFor = ({ separator, isSpaced }: Dialect): Options => ({
  delimiter: separator,
  ltrim: isSpaced,
  record_delimiter: ['\r\n', '\n', '\r'],
  relax_column_count: true,
  // People type quotes inside cells, as in 5" nail, and scripts write TSV with no quoting at all.
  relax_quotes: true,
  max_record_size: MAX_RECORD_BYTES,
});

/** Gives the first rows that are not empty, as far as they can be made out. */
export function firstRows(head: string, separator: string): TableRow[] {
  const options = {
    ...optionsFor({ separator }),
    skip_records_with_error: true,
    to: 10 * HEAD_ROWS,
  };
  const records: string[][] = parseWhole(head.slice(0, HEAD_LENGTH), options);
  return records
    .map((cells, index) => ({ cells, line: index + 1 }))
    .filter(({ cells }) => !cells.every(isBlankCell))
    .slice(0, HEAD_ROWS);
}

const breaksIn = (text: string): number => text.match(LINE_BREAK)?.length ?? 0;

/** A cell whose quotes break the rules comes with its quotes. Most are harmless, as in "Hi," she said. */
function faultInQuotes({ record, raw }: RawRow, lastLine: number): string | undefined {
  const loose = record.filter(
    (cell) => cell.startsWith('"') && !raw.includes(cell.replaceAll('"', '""')),
  );
  if (loose.some((cell) => cell.includes('\\"'))) return BACKSLASH_QUOTE;
  // A quote that is left open swallows the lines up to the next one, which then closes no cell.
  if (loose.some((cell) => breaksIn(cell) > 0))
    return `${OPEN_QUOTE} rightly, so the rows up to line ${lastLine} run together.`;
  return undefined;
}

const faultAt = (line: number, rule: FileFault['rule'], message: string): FileFault => ({
  rule,
  origin: { line, column: 1 },
  message,
});

/** Follows the line that each row begins on. */
class RowCutter {
  readonly #parser: ReturnType<typeof parse>;
  readonly #parts: TablePart[] = [];
  #line = 1;
  /** These are the numbers of cells in the last row, and in the two before it. */
  #widths: number[] = [];

  constructor(dialect: Dialect) {
    const take = (row: unknown): undefined => this.#take(row as RawRow);
    this.#parser = parse({ ...optionsFor(dialect), raw: true, on_record: take });
    // Each error also reaches the write that caused it.
    this.#parser.on('error', () => {});
  }

  #take(row: RawRow): undefined {
    const line = this.#line;
    this.#line += row.record.reduce((sum, cell) => sum + breaksIn(cell), 1);
    this.#widths = [row.record.length, ...this.#widths.slice(0, 2)];
    if (row.record.length === 1 && row.record[0] === CODE_FENCE) return;
    const fault = faultInQuotes(row, this.#line - 1);
    this.#parts.push(fault ? faultAt(line, 'syntax', fault) : { cells: row.record, line });
  }

  /** Without a chunk, the text has ended. Nothing can follow a fault of the rule `file`. */
  async cut(chunk?: string): Promise<TablePart[]> {
    const error = await new Promise<unknown>((done) => {
      if (chunk === undefined) this.#parser.end(done);
      else this.#parser.write(chunk, done);
    });
    if (error instanceof CsvError) this.#parts.push(this.#faultOf(error));
    else if (error) throw error;
    return this.#parts.splice(0);
  }

  #faultOf({ code, message }: CsvError): FileFault {
    const causes: Record<string, string> = {
      CSV_QUOTE_NOT_CLOSED: `${OPEN_QUOTE}. The file may be cut short.`,
      CSV_MAX_RECORD_SIZE: `${TOO_LARGE} A quote may have been left open.`,
    };
    return faultAt(this.#line, 'file', `${causes[code] ?? message} Nothing from here on was read.`);
  }

  get endsInShortRow(): boolean {
    const [last = 0, before = 0, earlier = before] = this.#widths;
    return last < before && before === earlier;
  }
}

const endsReading = (parts: TablePart[]): boolean =>
  parts.some((part) => 'rule' in part && part.rule === 'file');

export async function* delimitedRows(
  text: AsyncIterable<string>,
  dialect: Dialect,
): AsyncGenerator<TablePart> {
  const cutter = new RowCutter(dialect);
  let line = 1;
  let endsLine = true;
  for await (const chunk of text) {
    if (!chunk.isWellFormed()) return yield notUtf8Fault(chunk, line);
    if (chunk.includes('\0\0\0\0')) throw new Error('it holds binary data, and no table');
    line += breaksIn(chunk);
    if (chunk !== '') endsLine = /[\r\n]/.test(chunk.slice(-1));
    const parts = await cutter.cut(chunk);
    yield* parts;
    if (endsReading(parts)) return;
  }
  const parts = await cutter.cut();
  const last = parts.at(-1);
  if (endsLine || !cutter.endsInShortRow || !last || !('cells' in last)) return yield* parts;
  yield* parts.slice(0, -1);
  yield faultAt(
    last.line,
    'syntax',
    'The file ends in the middle of this row. It may be cut short.',
  );
}
