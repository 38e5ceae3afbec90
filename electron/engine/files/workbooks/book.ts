// Reads what the sheets of a workbook have in common: their list, shared texts and number formats.
import { posix } from 'node:path';
import { formatNumber } from '#shared/wording.ts';
import { MAX_RECORD_BYTES, MAX_SHARED_TEXT_BYTES, MAX_WORKBOOK_ITEMS } from '../../limits.ts';
import type { Archive } from '../archive.ts';
import { builtInPattern } from './numbers.ts';
import { describeArchive } from './other-files.ts';
import type { SharedTexts } from './shared-texts.ts';
import { CellText, isOn, localName, readXml, unescaped, type XmlReader } from './xml.ts';

export interface Sheet {
  name: string;
  /** This is the name of its entry in the archive. */
  part: string;
  isHidden: boolean;
}

export interface Book {
  archive: Archive;
  sheets: Sheet[];
  sharedTexts: SharedTexts;
  /** Gives the number format of each style of cell. */
  patterns: string[];
  /** Its dates count from 1904, and not from 1900. */
  isFrom1904: boolean;
  /** The program that wrote it has left its formulas for a spreadsheet to work out. */
  awaitsCalculation: boolean;
}

interface Relation {
  id: string;
  type: string;
  part: string;
}

export function checkCount(count: number, what: string): void {
  if (count > MAX_WORKBOOK_ITEMS)
    throw new Error(`it has more than the limit of ${formatNumber(MAX_WORKBOOK_ITEMS)} ${what}`);
}

/** What these parts say is kept while the sheets are read, so their size is limited. */
async function readWhole(
  archive: Archive,
  part: string,
  reader: XmlReader,
  limit = MAX_RECORD_BYTES,
): Promise<void> {
  if (archive.sizeOf(part) > limit)
    throw new Error(
      `its part "${part}" unpacks past the limit of ${limit / 2 ** 20} MiB. Save the sheet as CSV`,
    );
  await readXml(archive, part, reader);
}

/** Gives the parts that a part refers to. The archive as a whole has the empty name. */
async function relationsOf(archive: Archive, from: string): Promise<Relation[]> {
  // The names of parts are the same in any letter case.
  const names = new Map(archive.names.map((name) => [name.toLowerCase(), name]));
  const folder = posix.dirname(from);
  const list = names.get(posix.join(folder, '_rels', `${posix.basename(from)}.rels`).toLowerCase());
  const relations: Relation[] = [];
  if (list === undefined) return relations;
  await readWhole(archive, list, {
    open(tag, { Id = '', Type = '', Target = '' }) {
      if (tag !== 'Relationship') return;
      const path = posix.resolve('/', folder, Target.replaceAll('\\', '/')).slice(1);
      const part = names.get(path.toLowerCase()) ?? path;
      relations.push({ id: Id, type: posix.basename(Type), part });
    },
  });
  return relations;
}

async function readSheetList(
  archive: Archive,
  part: string,
  relations: Relation[],
): Promise<Pick<Book, 'sheets' | 'isFrom1904' | 'awaitsCalculation'>> {
  const list = { sheets: [] as Sheet[], isFrom1904: false, awaitsCalculation: false };
  const byId = new Map(relations.map((relation) => [relation.id, relation]));
  await readWhole(archive, part, {
    open(tag, attributes) {
      if (tag === 'workbookPr') list.isFrom1904 ||= isOn(attributes.date1904);
      if (tag === 'calcPr') list.awaitsCalculation = isOn(attributes.fullCalcOnLoad);
      if (tag !== 'sheet') return;
      const [, id = ''] = Object.entries(attributes).find(([key]) => localName(key) === 'id') ?? [];
      const relation = byId.get(id);
      // A sheet may also be a chart or a macro.
      if (relation?.type !== 'worksheet') return;
      const { name = '', state = 'visible' } = attributes;
      list.sheets.push({
        name: unescaped(name),
        part: relation.part,
        isHidden: state !== 'visible',
      });
    },
  });
  return list;
}

async function readSharedTexts(archive: Archive, part: string, texts: SharedTexts): Promise<void> {
  const current = new CellText();
  const reader: XmlReader = {
    open: (tag) => current.open(tag),
    text: (text) => current.text(text),
    close(tag) {
      current.close(tag);
      if (tag !== 'si') return;
      texts.add(current.take());
      checkCount(texts.count, 'different texts');
    },
  };
  await readWhole(archive, part, reader, MAX_SHARED_TEXT_BYTES);
}

async function readPatterns(archive: Archive, part: string): Promise<string[]> {
  const custom = new Map<number, string>();
  const ids: number[] = [];
  // Named styles and conditional formats use the same tags, in lists of their own.
  let list = '';
  await readWhole(archive, part, {
    open(tag, { numFmtId = '0', formatCode = '' }) {
      if (tag === 'numFmts' || tag === 'cellXfs') list = tag;
      if (tag === 'numFmt' && list === 'numFmts') custom.set(Number(numFmtId), formatCode);
      if (tag === 'xf' && list === 'cellXfs') checkCount(ids.push(Number(numFmtId)), 'styles');
    },
    close(tag) {
      if (tag === list) list = '';
    },
  });
  return ids.map((id) => custom.get(id) ?? builtInPattern(id));
}

const partOfType = (relations: Relation[], type: string): string | undefined =>
  relations.find((relation) => relation.type === type)?.part;

/** It fills `sharedTexts`, which the caller closes once the sheets are read. */
export async function readBook(archive: Archive, sharedTexts: SharedTexts): Promise<Book> {
  const main = partOfType(await relationsOf(archive, ''), 'officeDocument');
  const relations = main?.endsWith('.xml') ? await relationsOf(archive, main) : [];
  if (!main || !partOfType(relations, 'worksheet')) throw new Error(describeArchive(archive.names));
  const texts = partOfType(relations, 'sharedStrings');
  const styles = partOfType(relations, 'styles');
  const sheetList = await readSheetList(archive, main, relations);
  if (texts) await readSharedTexts(archive, texts, sharedTexts);
  return {
    archive,
    ...sheetList,
    sharedTexts,
    patterns: styles ? await readPatterns(archive, styles) : [],
  };
}
