// Puts a Parquet file's columns together into rows of JSON.
import { parquetSchema, type RowGroup, type SchemaElement, type SchemaTree } from 'hyparquet';
import { assembleNested } from 'hyparquet/src/assemble.js';
import { convert, DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { getTreePath, isMapLike } from 'hyparquet/src/schema.js';
import type { Json } from '#shared/json/value.ts';
import { asWritten } from '../../conversation/values.ts';
import { MAX_RECORD_BYTES } from '../../limits.ts';
import { type FilePart, tooLargeAt } from '../record-text.ts';
import { ColumnPages, PageMemory } from './column-pages.ts';
import { damaged, ParquetFile } from './file.ts';
import { exactInteger, type Stored, type ToJson, toJsonFor } from './values.ts';

/** A leaf is a column as it is stored. A nested column of the table has several. */
interface Leaf {
  column: string | undefined;
  path: string;
  pages: ColumnPages;
  toJson: ToJson;
}

const isVariant = ({ element }: SchemaTree): boolean => element.logical_type?.type === 'VARIANT';
const hasVariant = (tree: SchemaTree): boolean => isVariant(tree) || tree.children.some(hasVariant);

/** The keys of a map become those of an object, so a long number or a decimal has to be text. */
function leafToJson(path: SchemaTree[], element: SchemaElement): ToJson {
  const toJson = toJsonFor(element);
  const map = path.at(-3);
  const isKey = map && isMapLike(map) && element.name === 'key';
  return isKey ? (stored) => asWritten(toJson(stored) as Json) : toJson;
}

function leavesOf(file: ParquetFile, schema: SchemaTree, group: RowGroup): Leaf[] {
  const memory = new PageMemory();
  const columns = Map.groupBy(schema.children, ({ element }): unknown => element.name);
  return group.columns.map(({ meta_data: chunk }) => {
    if (!chunk) throw new Error('a column has no description');
    // The library would look through all the columns for each.
    const children = columns.get(chunk.path_in_schema[0]) ?? [];
    const path = getTreePath({ ...schema, children }, chunk.path_in_schema);
    const { element } = path.at(-1) ?? schema;
    // The library puts a variant together from values in its own form.
    const decoder = {
      ...chunk,
      pathInSchema: chunk.path_in_schema,
      element,
      schemaPath: path,
      parsers: DEFAULT_PARSERS,
    };
    const asLibraryDoes: ToJson = (stored) => convert([stored], decoder)[0];
    return {
      column: chunk.path_in_schema[0],
      path: chunk.path_in_schema.join('.'),
      pages: new ColumnPages(file, chunk, path, memory),
      toJson: path.some(isVariant) ? asLibraryDoes : leafToJson(path, element),
    };
  });
}

/** A dictionary can repeat one long value so often that a small file has a huge row. */
function sizeOf(stored: unknown): number {
  if (Array.isArray(stored)) return stored.reduce((sum: number, each) => sum + sizeOf(each), 1);
  return stored instanceof Uint8Array ? stored.length : 1;
}

function converted(stored: unknown, toJson: ToJson): unknown {
  if (Array.isArray(stored)) return stored.map((each) => converted(each, toJson));
  return stored === null || stored === undefined ? null : toJson(stored as Stored);
}

function fromVariant(_key: string, value: unknown): unknown {
  if (value instanceof Uint8Array) return Buffer.from(value).toString('base64');
  return typeof value === 'bigint' ? exactInteger(value) : value;
}

/** Gives the function that writes one member of a row, from the values of all the leaves. */
function memberWriter(
  column: SchemaTree,
  own: [at: number, leaf: Leaf][] = [],
): (stored: unknown[]) => string {
  const { name } = column.element;
  const replacer = hasVariant(column) ? fromVariant : undefined;
  return (stored) => {
    const values = new Map(
      own.map(([at, leaf]) => [leaf.path, [converted(stored[at], leaf.toJson)]]),
    );
    assembleNested(values, column, DEFAULT_PARSERS);
    return `${JSON.stringify(name)}: ${JSON.stringify(values.get(name)?.[0] ?? null, replacer)}`;
  };
}

/** The positions of a row group's rows begin at `first`. Reading stops after `last`. */
interface WantedRows {
  first: number;
  last: number;
  has(position: number): boolean;
}

async function* recordsIn(
  schema: SchemaTree,
  leaves: Leaf[],
  wanted: WantedRows,
): AsyncGenerator<FilePart> {
  const byColumn = Map.groupBy(leaves.entries(), ([, leaf]) => leaf.column);
  const writers = schema.children.map((each) =>
    memberWriter(each, byColumn.get(each.element.name)),
  );
  for (let position = wanted.first; position <= wanted.last; position += 1) {
    for (const { pages } of leaves) if (!pages.hasRow) await pages.readUntilRow();
    const stored = leaves.map(({ pages }) => pages.takeRow());
    if (!wanted.has(position)) continue;
    const origin = { line: position, column: 1 };
    if (sizeOf(stored) > MAX_RECORD_BYTES) yield tooLargeAt(origin);
    else yield { text: `{${writers.map((write) => write(stored)).join(', ')}}`, origin, position };
  }
}

function wantedAmong(first: number, last: number, positions?: number[]): WantedRows | undefined {
  if (!positions) return last >= first ? { first, last, has: () => true } : undefined;
  const within = positions.filter((position) => position >= first && position <= last);
  const all = new Set(within);
  const final = within.at(-1);
  return final === undefined ? undefined : { first, last: final, has: (each) => all.has(each) };
}

/** With `positions`, a row group that has none of them is not read. */
export async function* parquetRecords(
  path: string,
  positions?: number[],
): AsyncGenerator<FilePart> {
  await using file = await ParquetFile.open(path);
  try {
    const schema = parquetSchema(file.metadata);
    let rowsBefore = 0;
    for (const group of file.metadata.row_groups) {
      const wanted = wantedAmong(rowsBefore + 1, rowsBefore + Number(group.num_rows), positions);
      if (wanted) yield* recordsIn(schema, leavesOf(file, schema, group), wanted);
      rowsBefore += Number(group.num_rows);
    }
  } catch (error) {
    throw damaged(error);
  }
}
