// Reads the items of an evaluation file: JSON, a table, or a line each.

import { basename } from 'node:path';
import { pipeline } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { WinnowError } from '#shared/errors.ts';
import { parseRecord } from '#shared/json/non-finite.ts';
import { asList, childrenOf, isObject, type Json, stringsIn } from '#shared/json/value.ts';
import { isJsonName } from '../files/formats/index.ts';
import { openLines, openRows } from '../files/record-file.ts';
import { isFault } from '../files/record-text.ts';
import { fileBytes, openText } from '../files/text-stream.ts';
import { syntaxProblems } from '../validation/syntax.ts';

type EvaluationItems = AsyncGenerator<[place: string, texts: string[]]>;

export function refuse(place: string, cause: string): never {
  throw new WinnowError('refused', `The evaluation file ${place} cannot be used. ${cause}`);
}

/** In a document such as `{"data": [...]}`, each entry of a list is an item, and the rest is one more. */
function itemsOfDocument(value: Json): Json[] {
  if (!isObject(value)) return [value];
  const isList = (child: Json): boolean =>
    Array.isArray(child) && !child.some((each) => isObject(each) && 'role' in each);
  const children = childrenOf(value).map(([, child]) => child);
  const rest = children.filter((child) => !isList(child));
  return [
    ...children.filter(isList).flatMap(asList),
    ...(stringsIn(rest).length > 0 ? [rest] : []),
  ];
}

function parseItem(text: string, place: string): Json {
  try {
    return parseRecord(text);
  } catch {
    return refuse(place, syntaxProblems(text)[0]?.message ?? 'This is not JSON.');
  }
}

function checkIsText(text: string, place: string): void {
  if (!text.isWellFormed() || text.includes('\0'))
    refuse(place, 'It is not UTF-8 or UTF-16 text. Save it as JSON Lines, CSV or plain text.');
}

/** All of a row's cells are one item, so any of the usual separators may end a cell. */
async function* tableRows(path: string): EvaluationItems {
  const name = basename(path);
  const { chunks } = await openText(fileBytes(path));
  async function* checked(): AsyncGenerator<string> {
    for await (const chunk of chunks) {
      checkIsText(chunk, name);
      yield chunk;
    }
  }
  const parser = parse({
    delimiter: [',', ';', '\t'],
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
  });
  let row = 0;
  try {
    for await (const cells of pipeline(checked(), parser, () => {}))
      yield [`${name}:${++row}`, cells];
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    refuse(name, `${error.message}.`);
  }
}

export async function* itemsIn(path: string): EvaluationItems {
  if (/\.[ct]sv(\.gz)?$/i.test(path)) return yield* tableRows(path);
  const name = basename(path);
  const isJson = isJsonName(path);
  const parts = isJson
    ? (await openRows(fileBytes(path), path)).parts
    : await openLines(fileBytes(path));
  for await (const part of parts) {
    const place = `${name}:${part.origin.line}`;
    if (isFault(part)) refuse(place, part.message);
    checkIsText(part.text, place);
    if (!isJson) yield [place, [part.text]];
    else if (part.position > 0)
      yield [`${name}:${part.position}`, stringsIn(parseItem(part.text, place))];
    else
      for (const [index, item] of itemsOfDocument(parseItem(part.text, place)).entries())
        yield [`${name}:${index + 1}`, stringsIn(item)];
  }
}
