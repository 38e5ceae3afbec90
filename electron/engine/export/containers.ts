// The files that hold one split's rows.

import { asTexts, type Json, type JsonObject } from '#shared/json/value.ts';
import { unicodeEscape } from '#shared/text.ts';
import { promptCache } from '../prompt-cache.ts';
import type { Columns } from './columns.ts';
import { ParquetFile } from './parquet-file.ts';
import type { ExportRow } from './row.ts';
import type { StagedFolder } from './staged-folder.ts';

/** These count characters. A row group is held in memory, and a shard is one unit of work for Spark. */
export const PARQUET_SIZES = { rowGroup: 8 * 1024 * 1024, shard: 256 * 1024 * 1024 };

type WrittenRow = Pick<ExportRow, 'values' | 'texts' | 'line'> & {
  /** Rows with the same first text have the same `prompt`. */
  sharesPrompt?: boolean;
};

export interface RowWriter {
  /** The card names this: the one file, or a pattern for the shards. */
  readonly pattern: string;
  add(row: WrittenRow): void;
  finish(): void;
}

/** These three are legal in JSON strings, but some readers of JSON Lines take them for line ends. */
const LINE_ENDS = ['\u0085', '\u2028', '\u2029'];
const asLine = (json: string): string =>
  `${LINE_ENDS.reduce((text, end) => text.replaceAll(end, unicodeEscape), json)}\n`;

export const jsonLine = (value: unknown): string => asLine(JSON.stringify(value));

export function jsonLines(folder: StagedFolder, split: string): RowWriter {
  const pattern = `data/${split}.jsonl`;
  // Answers to one prompt are many, and it is most of each row, so it is encoded once.
  const prompts = promptCache((_text, value: Json) => Buffer.from(jsonLine(value).slice(0, -1)));
  const add: RowWriter['add'] = ({ values, texts: [prompt = ''], line: own, sharesPrompt }) => {
    if (own !== undefined) return folder.append(pattern, asLine(own));
    if (!sharesPrompt || values.prompt === undefined)
      return folder.append(pattern, jsonLine(values));
    const line = jsonLine({ ...values, prompt: 0 });
    const at = line.indexOf('"prompt":0') + '"prompt":'.length;
    folder.append(pattern, line.slice(0, at));
    folder.append(pattern, prompts.memo(prompt, { context: values.prompt }));
    folder.append(pattern, line.slice(at + 1));
  };
  return { pattern, add, finish() {} };
}

export class ParquetShards implements RowWriter {
  readonly pattern: string;
  readonly #folder: StagedFolder;
  readonly #columns: Columns;
  #shard: { path: string; file: ParquetFile } | undefined;
  #rows: JsonObject[] = [];
  #shards = 0;
  readonly #lengths = { rowGroup: 0, shard: 0 };

  constructor(folder: StagedFolder, split: string, columns: Columns) {
    this.pattern = `data/${split}-*.parquet`;
    this.#folder = folder;
    this.#columns = columns;
  }

  add({ values, texts }: WrittenRow): void {
    const length = [...texts, ...asTexts(values.images)].reduce(
      (sum, each) => sum + each.length,
      0,
    );
    this.#rows.push(values);
    this.#lengths.rowGroup += length;
    this.#lengths.shard += length;
    if (this.#lengths.shard >= PARQUET_SIZES.shard) this.finish();
    else if (this.#lengths.rowGroup >= PARQUET_SIZES.rowGroup) this.#writeRowGroup();
  }

  finish(): void {
    this.#writeRowGroup();
    if (this.#shard) this.#folder.append(this.#shard.path, this.#shard.file.footer());
    this.#shard = undefined;
    this.#lengths.shard = 0;
  }

  #writeRowGroup(): void {
    const rows = this.#rows;
    if (rows.length === 0) return;
    this.#rows = [];
    this.#lengths.rowGroup = 0;
    this.#shard ??= {
      path: this.pattern.replace('*', String(this.#shards++).padStart(5, '0')),
      file: new ParquetFile(this.#columns),
    };
    this.#folder.append(this.#shard.path, this.#shard.file.rowGroup(rows));
  }
}
