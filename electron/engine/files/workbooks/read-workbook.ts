// Reads the chosen sheets of a workbook as records.
import { Archive } from '../archive.ts';
import type { Reading } from '../formats/format.ts';
import { type FilePart, isFault } from '../record-text.ts';
import { tableRecords } from '../tables/table-records.ts';
import { readBook } from './book.ts';
import { describeOtherFile } from './other-files.ts';
import { SharedTexts } from './shared-texts.ts';
import { chooseSheets } from './sheet-choice.ts';
import { sheetRows } from './sheet-rows.ts';

export async function* readWorkbook(path: string, reading: Reading): AsyncGenerator<FilePart> {
  const other = await describeOtherFile(path);
  if (other) throw new Error(other);
  using archive = await Archive.open(path);
  using sharedTexts = new SharedTexts();
  const book = await readBook(archive, sharedTexts);
  const sheets = await chooseSheets(book, reading);
  if (!Array.isArray(sheets)) return yield sheets;
  const mayBeUnrelated = !sheets.some(({ isKnown }) => isKnown);
  // Each sheet has its own header, and its rows are numbered on from those of the sheet before.
  let position = 0;
  for (const sheet of sheets)
    for await (const part of tableRecords(sheetRows(book, sheet), reading)) {
      if (!isFault(part)) position += 1;
      yield isFault(part) ? { ...part, mayBeUnrelated } : { ...part, position };
    }
}
