// Finds the header of a table, above which people often put a title or a few notes.
import type { Json, JsonObject } from '#shared/json/value.ts';
import { shapeOf } from '../../conversation/shapes/index.ts';
import type { Reading } from '../formats/format.ts';

export interface TableRow {
  /** An empty cell is an empty text. */
  cells: Json[];
  /** The row begins on this line of the file, or has this number in its sheet. */
  line: number;
  /** A cell of a workbook's row above reaches down into this row. */
  isMergedWithAbove?: boolean;
}

/** The header is looked for in this many rows that are not empty. */
export const HEAD_ROWS = 30;
const ROWS_TRIED = 3;

export const isBlankCell = (cell: Json | undefined): boolean =>
  cell === undefined || (typeof cell === 'string' && cell.trim() === '');
const filledIn = ({ cells }: TableRow): number => cells.filter((cell) => !isBlankCell(cell)).length;
export const textOfCell = (cell: Json | undefined): string =>
  typeof cell === 'string' ? cell : (JSON.stringify(cell) ?? '');

/** Gives each column a name of its own, since a key that is given twice would hide a value. */
export function namesIn({ cells }: TableRow): string[] {
  // Each name has the last number that was put after it, so that none is tried twice.
  const taken = new Map<string, number>();
  return cells.map((cell, index) => {
    const written = textOfCell(cell).trim() || `column ${index + 1}`;
    let name = written;
    let count = taken.get(written) ?? 1;
    while (taken.has(name)) {
      count += 1;
      name = `${written} (${count})`;
    }
    taken.set(name, 1).set(written, count);
    return name;
  });
}

/** Gives the place of the first row under which the rows are records of a known kind, or -1. */
export function knownHeaderAt(rows: TableRow[], { isOwnRecord }: Reading): number {
  return rows.findIndex((header, at) => {
    const names = namesIn(header);
    const below = rows.slice(at + 1, at + 1 + ROWS_TRIED);
    return (below.length > 0 ? below : [header]).some(({ cells }) => {
      const row: JsonObject = Object.fromEntries(
        names.map((name, index) => [name, cells[index] ?? '']),
      );
      return shapeOf(row) !== undefined || isOwnRecord?.(row);
    });
  });
}

/** Gives the count that most rows have, and the larger one of a tie. */
export function usualCount(counts: number[]): number {
  const groups = [...Map.groupBy(counts, (count) => count)];
  return groups.sort(([a, ofA], [b, ofB]) => ofB.length - ofA.length || b - a)[0]?.[0] ?? 0;
}

/** A title fills at most half of the table's width, or is narrower than the table and stands apart. */
function isTitle(row: TableRow, next: TableRow | undefined, width: number): boolean {
  const standsApart = next !== undefined && next.line > row.line + 1;
  return filledIn(row) <= width / 2 || (standsApart && filledIn(row) < filledIn(next));
}

/** `rows` are the table's first that are not empty. */
export function headerAt(rows: TableRow[], reading: Reading): number {
  const known = knownHeaderAt(rows, reading);
  if (known !== -1) return known;
  const width = usualCount(rows.map(filledIn).filter((count) => count > 1));
  return Math.max(
    0,
    rows.findIndex((row, at) => !isTitle(row, rows[at + 1], width)),
  );
}

/** Names the columns of a table that is said to have no header, unless it has one that is known. */
export function numberedHeader(rows: TableRow[], reading: Reading): TableRow | undefined {
  if (!reading.hasNoHeader || knownHeaderAt(rows, reading) !== -1) return undefined;
  const length = Math.max(0, ...rows.map(({ cells }) => cells.length));
  return { cells: Array.from({ length }, (_, index) => `column ${index + 1}`), line: 0 };
}

/** It names the columns under a heading that spans them, as "Tone" and "Facts" do under "Scores". */
function isSubheader({ cells, isMergedWithAbove }: TableRow, { cells: above }: TableRow): boolean {
  if (!isMergedWithAbove) return false;
  const named = [...cells.keys()].filter(
    (at) => !isBlankCell(cells[at]) && cells[at] !== above[at],
  );
  const isUnnamed = (at: number): boolean => above[at] === '';
  return named.some(isUnnamed) && named.every((at) => isUnnamed(at) || isUnnamed(at + 1));
}

/** Where a header has two rows, the lower name counts. */
export function headerIn(rows: TableRow[], reading: Reading): TableRow | undefined {
  const [header, next] = rows.slice(headerAt(rows, reading));
  if (!header || !next || !isSubheader(next, header)) return header;
  return { ...next, cells: next.cells.map((cell, at) => cell || (header.cells[at] ?? '')) };
}
