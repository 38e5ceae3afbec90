// Reads one column of a row group page by page. The library would hold all of it at once, and
// PyArrow puts a million rows into one group.
import { brotliDecompressSync, crc32, gunzipSync, zstdDecompressSync } from 'node:zlib';
import type { ColumnMetaData, Compressors, SchemaTree } from 'hyparquet';
import { parquetHeader, readPage } from 'hyparquet/src/column.js';
import { DEFAULT_PARSERS } from 'hyparquet/src/convert.js';
import { MAX_PARQUET_PAGE_BYTES } from '../../limits.ts';
import { ParquetFault, type ParquetFile } from './file.ts';

type PageHeader = ReturnType<typeof parquetHeader>;
type Decoder = Parameters<typeof readPage>[2];
type Values = Parameters<typeof readPage>[3];

/** A header is short, unless it holds a column's least and greatest values. */
const HEADER_BYTES = [16 * 1024, 16 * 1024 * 1024];
/** Each value takes about this much memory besides its bytes. */
const BYTES_PER_VALUE = 32;

const upTo = (length: number): { maxOutputLength: number; chunkSize: number } => ({
  maxOutputLength: Math.max(1, length),
  chunkSize: Math.max(64, length + 1),
});
const COMPRESSORS: Compressors = {
  GZIP: (bytes, length) => gunzipSync(bytes, upTo(length)),
  ZSTD: (bytes, length) => zstdDecompressSync(bytes, upTo(length)),
  BROTLI: (bytes, length) => brotliDecompressSync(bytes, upTo(length)),
};
const CODECS = ['UNCOMPRESSED', 'SNAPPY', ...Object.keys(COMPRESSORS)];

const viewOf = ({ buffer, byteOffset, length }: Buffer): DataView =>
  new DataView(buffer, byteOffset, length);

function memoryOf(header: PageHeader): number {
  const { num_values: values = 0 } =
    header.data_page_header ?? header.data_page_header_v2 ?? header.dictionary_page_header ?? {};
  const bytes = Math.max(header.uncompressed_page_size, header.compressed_page_size);
  return bytes + values * BYTES_PER_VALUE;
}

/** The columns of a row group share this, since a page of each is in memory at the same time. */
export class PageMemory {
  #used = 0;

  add(bytes: number): void {
    this.#used += bytes;
    if (this.#used <= MAX_PARQUET_PAGE_BYTES) return;
    throw new ParquetFault(
      `its pages unpack past the limit of ${MAX_PARQUET_PAGE_BYTES / 2 ** 20} MiB. Write it with smaller row groups`,
    );
  }
}

export class ColumnPages {
  readonly #file: ParquetFile;
  readonly #decoder: Decoder;
  readonly #memory: PageMemory;
  readonly #isInList: boolean;
  readonly #end: number;
  #offset: number;
  #dictionary: Values;
  #rows: ArrayLike<unknown> = [];
  #next = 0;
  #held = 0;

  /** `path` leads from the schema's root to the column. */
  constructor(file: ParquetFile, chunk: ColumnMetaData, path: SchemaTree[], memory: PageMemory) {
    const { type, codec, path_in_schema: pathInSchema } = chunk;
    if (!CODECS.includes(codec))
      throw new ParquetFault(
        `it is compressed with ${codec}. Write it with Snappy, Zstandard or gzip`,
      );
    // Without its logical type, the library leaves each value as it is stored, and rounds none.
    const element = {
      name: '',
      type,
      type_length: path.at(-1)?.element.type_length,
      converted_type: 'ENUM' as const,
    };
    const parsing = { parsers: DEFAULT_PARSERS, compressors: COMPRESSORS, utf8: false };
    this.#decoder = { ...parsing, pathInSchema, type, codec, element, schemaPath: path };
    this.#file = file;
    this.#memory = memory;
    this.#isInList = path.slice(1).some((step) => step.element.repetition_type === 'REPEATED');
    this.#offset = Number(chunk.dictionary_page_offset || chunk.data_page_offset);
    this.#end = this.#offset + Number(chunk.total_compressed_size);
  }

  /** The last list of a page may go on in the next page. */
  get hasRow(): boolean {
    const mayGoOn = this.#isInList && this.#offset < this.#end;
    return this.#rows.length - this.#next > (mayGoOn ? 1 : 0);
  }

  /** Gives the next row's value, inside one list for each level of nesting. */
  takeRow(): unknown {
    this.#next += 1;
    return this.#rows[this.#next - 1];
  }

  async readUntilRow(): Promise<void> {
    this.#rows = this.#next < this.#rows.length ? [this.#rows[this.#next]] : [];
    this.#next = 0;
    this.#memory.add(-this.#held);
    this.#held = 0;
    while (!this.hasRow) {
      if (this.#offset >= this.#end) throw new Error('a column has fewer rows than its row group');
      await this.#readPage();
    }
  }

  async #readHeader(): Promise<PageHeader> {
    let failure: unknown;
    for (const length of HEADER_BYTES) {
      const bytes = await this.#file.read(this.#offset, Math.min(length, this.#end - this.#offset));
      const reader = { view: viewOf(bytes), offset: 0 };
      try {
        const header = parquetHeader(reader);
        if (reader.offset >= length || !(header.compressed_page_size >= 0)) continue;
        this.#offset += reader.offset;
        return header;
      } catch (error) {
        failure = error;
      }
    }
    throw new Error('a page has no sound header', { cause: failure });
  }

  async #readPage(): Promise<void> {
    const header = await this.#readHeader();
    const isDictionary = header.type === 'DICTIONARY_PAGE';
    this.#memory.add(memoryOf(header));
    if (!isDictionary) this.#held += memoryOf(header);
    const bytes = await this.#file.read(this.#offset, header.compressed_page_size);
    this.#offset += header.compressed_page_size;
    if (bytes.length < header.compressed_page_size) throw new Error('a page is cut short');
    if (header.crc !== undefined && (crc32(bytes) | 0) !== header.crc)
      throw new Error('a page fails its checksum');
    const reader = { view: viewOf(bytes), offset: 0 };
    const begun = Array.from(this.#rows);
    const { data = [] } = readPage(reader, header, this.#decoder, this.#dictionary, begun, 0);
    if (isDictionary) this.#dictionary = data;
    else this.#rows = data;
  }
}
