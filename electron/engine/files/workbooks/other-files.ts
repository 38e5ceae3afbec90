// Says what a file is, when it is not the workbook that it was taken for.
import { open } from 'node:fs/promises';

const SAVE = 'Save it as .xlsx or CSV';
const OLD_OFFICE = 'd0cf11e0';
const HEADER_BYTES = 512;

/** An entry of such a name tells what an archive is. */
const ARCHIVES: [entry: RegExp, cause: string][] = [
  [/^content\.xml$/, `it is an OpenDocument file, such as .ods. ${SAVE}`],
  [/\.iwa$|^Index\.zip$/, 'it is a file of Apple Numbers or iWork. Export it to Excel or CSV'],
  [/^xl\/workbook\.bin$/, `it is a binary workbook (.xlsb). ${SAVE}`],
  [/^(word|ppt)\//, 'it is a Word or PowerPoint file, and no workbook'],
  [/^_journal\/start\.json$/, 'it is a log of Inspect. Give it a name that ends in .eval'],
  [/^xl\//, 'it is damaged: its list of sheets is missing'],
];

export function describeArchive(names: string[]): string {
  const [, cause] = ARCHIVES.find(([entry]) => names.some((name) => entry.test(name))) ?? [];
  return cause ?? 'it is a zip archive. Unpack it, and import the files in it';
}

/** Gives nothing for a zip archive. */
export async function describeOtherFile(path: string): Promise<string | undefined> {
  await using file = await open(path);
  const bytesAt = async (position: number): Promise<Buffer> =>
    (await file.read({ buffer: Buffer.alloc(HEADER_BYTES), position })).buffer;
  if ((await file.stat()).size === 0) return 'it is empty';
  const header = await bytesAt(0);
  if (header.toString('latin1', 0, 2) === 'PK') return undefined;
  if (header.toString('hex', 0, 4) !== OLD_OFFICE)
    return 'it is no workbook, whatever its name says. If it is CSV, give it a name that ends in .csv';
  // Office wraps an encrypted workbook in its old container, whose header points at its contents.
  const sectorBytes = header.readUInt16LE(30) === 12 ? 4096 : HEADER_BYTES;
  const contents = await bytesAt((header.readUInt32LE(48) + 1) * sectorBytes);
  return /Encrypt|DataSpaces/.test(contents.toString('utf16le'))
    ? 'it is protected by a password. Save a copy without one'
    : `it is in the old format of Office, such as .xls. ${SAVE}`;
}
