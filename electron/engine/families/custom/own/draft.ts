// Guesses a kind's definition from a sample of its records, for a person to correct.
import { basename } from 'node:path';
import type { KindDefinition, KindDraft, Marks } from '#shared/families/custom/kind-file.ts';
import { markOn } from '#shared/families/custom/marks.ts';
import { isNumber, isPlainObject } from '#shared/json/exact.ts';
import { childPointer, describePointer, keysOf, valueAt } from '#shared/json/pointer.ts';
import { childrenOf, type Json, type JsonObject } from '#shared/json/value.ts';
import { humanise, shorten, slugOf } from '#shared/wording.ts';
import { isTurnList } from '../../../conversation/turns.ts';
import { asWritten } from '../../../conversation/values.ts';
import { type ColumnValues, guessMarks, isUnnamed } from './guess-marks.ts';
import { inferSchema } from './sample-schema.ts';

export const SHOWN_ROWS = 20;
const CELL_LENGTH = 200;
const MAX_DEPTH = 4;
const MAX_NESTED = 200;
/** A list of up to this many values, such as several answers, gives a column for each. */
const MAX_ITEMS = 4;
const QUEUE_COLUMNS = 3;
const RECOGNISING_KEYS = 3;
const LONGEST_LABEL = 40;

export interface Sample {
  /** This is the root-relative path of its file. */
  path: string;
  values: JsonObject[];
  /** Its rows were made from a table or another format that is not JSON. */
  isConverted: boolean;
  isTable: boolean;
}

function* placesIn(value: Json, pointer = '', depth = 0): Generator<string> {
  const isShortList =
    depth === 1 && Array.isArray(value) && value.length <= MAX_ITEMS && !isTurnList(value);
  if (depth === MAX_DEPTH || !(isPlainObject(value) || isShortList)) return;
  for (const [key, child] of childrenOf(value)) {
    yield childPointer(pointer, key);
    yield* placesIn(child, childPointer(pointer, key), depth + 1);
  }
}

const isNested = (pointer: string): boolean => keysOf(pointer).length > 1;

export function columnsIn(records: JsonObject[]): ColumnValues {
  const all = [...new Set(records.flatMap((record) => [...placesIn(record)]))];
  const tooMany = new Set(all.filter(isNested).slice(MAX_NESTED));
  const valuesAt = (pointer: string): Json[] =>
    records.map((record) => valueAt(record, pointer)).filter((value) => value !== undefined);
  return new Map(all.filter((at) => !tooMany.has(at)).map((at) => [at, valuesAt(at)]));
}

/** Headers are short, are no numbers, and do not come up again among their own values. */
function looksLikeData(columns: ColumnValues): boolean {
  const signs = [...columns].filter(([pointer, values]) => {
    const [name = ''] = keysOf(pointer);
    return name.length > LONGEST_LABEL || /^[-\d.,]+$/.test(name) || values.includes(name);
  });
  return signs.length >= columns.size / 4;
}

/** Gives the keys that most records have, so that one which lacks a key is still known, and told so. */
function commonKeys(columns: ColumnValues): string[] {
  const filled = (pointer: string): number =>
    columns.get(pointer)?.filter((value) => asWritten(value) !== '').length ?? 0;
  // A table's column without a name, such as the index that pandas writes, is in no other format.
  const unnamedLast = (pointer: string): number => Number(isUnnamed(pointer.slice(1)));
  return [...columns.keys()]
    .filter((pointer) => !isNested(pointer))
    .sort((a, b) => unnamedLast(a) - unnamedLast(b) || filled(b) - filled(a))
    .slice(0, RECOGNISING_KEYS);
}

function queueColumns(columns: ColumnValues, marks: Marks): KindDefinition['columns'] {
  const isLabel = (value: Json): boolean =>
    (value === null || isNumber(value) || typeof value !== 'object') &&
    String(value).length <= LONGEST_LABEL;
  return [...columns]
    .filter(([pointer, values]) => !markOn(marks, pointer) && values.every(isLabel))
    .map(([pointer]) => ({ label: humanise(describePointer(pointer)).trim(), pointer }))
    .filter(({ label }) => label !== '')
    .slice(0, QUEUE_COLUMNS);
}

function freeName(stem: string, isTaken: (name: string) => boolean): string {
  const ascii = slugOf(stem).replace(/[^a-z0-9-]/g, '');
  const slug = ascii.replace(/^[^a-z]+/, '').slice(0, 40) || 'records';
  let name = isTaken(slug) ? `own-${slug}` : slug;
  for (let count = 2; isTaken(name); count += 1) name = `${slug}-${count}`;
  return name;
}

export function draftKind(sample: Sample, isTaken: (name: string) => boolean): KindDraft {
  const { path, values, isConverted, isTable } = sample;
  const columns = columnsIn(values);
  const marks = guessMarks(columns, values.length);
  // The number of a shard is no part of the data's name.
  const stem = basename(path).replace(/([-_]\d+-of-\d+.*|[-_]0\d+)?\..*/, '');
  const cellsAt = (pointer: string): string[] =>
    values
      .slice(0, SHOWN_ROWS)
      .map((record) => shorten(asWritten(valueAt(record, pointer)), CELL_LENGTH));
  return {
    definition: {
      winnow_kind: 2,
      name: freeName(stem, isTaken),
      label: humanise(stem) || 'Records',
      recognise: { has: commonKeys(columns) },
      columns: queueColumns(columns, marks),
      checklist: [
        { id: 'incorrect', label: 'Incorrect' },
        { id: 'incomplete', label: 'Incomplete' },
      ],
      // A table's own header or schema already gives all its rows one shape.
      // The round trip through text turns exact numbers into plain ones.
      ...(!isConverted && { schema: inferSchema(JSON.parse(JSON.stringify(values))) }),
    },
    marks,
    path,
    sampled: values.length,
    columns: [...columns].map(([pointer, { length }]) => ({
      pointer,
      isInAll: length === values.length,
      cells: cellsAt(pointer),
    })),
    isTable,
    mayLackHeader: isTable && looksLikeData(columns),
  };
}
