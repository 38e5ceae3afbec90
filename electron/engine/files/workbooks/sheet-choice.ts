// Decides which sheets of a workbook are read, or asks the user.
import { TEXT_START } from '#shared/text.ts';
import { listOf, quote, shorten } from '#shared/wording.ts';
import type { Reading } from '../formats/format.ts';
import type { FileFault } from '../record-text.ts';
import { headerAt, isBlankCell, knownHeaderAt, textOfCell } from '../tables/header.ts';
import type { Book, Sheet } from './book.ts';
import { firstRowsOf } from './sheet-rows.ts';

const EXAMPLE_LENGTH = 80;

export interface SeenSheet extends Sheet {
  /** Its columns are those of a known kind. */
  isKnown: boolean;
  /** It is absent from a sheet without data. */
  header?: string;
}

async function lookAt(book: Book, sheets: Sheet[], reading: Reading): Promise<SeenSheet[]> {
  const seen: SeenSheet[] = [];
  for (const sheet of sheets) {
    const rows = await firstRowsOf(book, sheet);
    const names = rows[headerAt(rows, reading)]?.cells.filter((cell) => !isBlankCell(cell));
    const header = names && shorten(names.map(textOfCell).join(', '), EXAMPLE_LENGTH);
    seen.push({ ...sheet, header, isKnown: knownHeaderAt(rows, reading) !== -1 });
  }
  return seen;
}

function askAmong(sheets: SeenSheet[], problem: string): FileFault {
  const listed = sheets.map(({ name, isHidden }) => `${quote(name)}${isHidden ? ' (hidden)' : ''}`);
  const choices = sheets.flatMap(({ name, isHidden, header }) =>
    header ? { value: name, label: isHidden ? `${name} (hidden)` : name, example: header } : [],
  );
  return {
    rule: 'file',
    origin: TEXT_START,
    message: `${problem} Choose among ${listOf(listed)} with --sheet, which can be repeated.`,
    question: choices.length > 0 ? { option: 'sheets', choices } : undefined,
    mayBeUnrelated: !sheets.some(({ isKnown }) => isKnown),
  };
}

const folded = (name: string): string => name.trim().normalize().toLowerCase();

/** Two names in one workbook can differ by no more than a space, so the exact one comes first. */
const sheetNamed = (name: string, { sheets }: Book): Sheet | undefined =>
  sheets.find((sheet) => sheet.name === name) ??
  sheets.find((sheet) => folded(sheet.name) === folded(name));

/** The sheets come in the workbook's order. */
export async function chooseSheets(book: Book, reading: Reading): Promise<SeenSheet[] | FileFault> {
  const unknown = reading.sheets?.find((name) => !sheetNamed(name, book));
  if (reading.sheets && unknown === undefined) {
    const named = new Set(reading.sheets.map((name) => sheetNamed(name, book)));
    return lookAt(
      book,
      book.sheets.filter((sheet) => named.has(sheet)),
      reading,
    );
  }
  const all = await lookAt(book, book.sheets, reading);
  if (unknown !== undefined) return askAmong(all, `This workbook has no sheet ${quote(unknown)}.`);
  const filled = all.filter(({ header }) => header !== undefined);
  const visible = filled.filter(({ isHidden }) => !isHidden);
  const known = visible.filter(({ isKnown }) => isKnown);
  if (known.length === 1) return known;
  if (visible.length === 1 || filled.length === 0) return visible;
  const problem = visible.length > 0 ? 'several sheets with data' : 'data only in hidden sheets';
  return askAmong(filled, `This workbook has ${problem}.`);
}
