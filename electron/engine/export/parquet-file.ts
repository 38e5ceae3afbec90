// Makes the bytes of one Parquet file, a row group at a time.
import { ByteWriter, ParquetWriter } from 'hyparquet-writer';
import type { JsonObject } from '#shared/json/value.ts';
import type { Columns } from './columns.ts';
import { asStored, elementsOf } from './parquet-columns.ts';

export class ParquetFile {
  readonly #columns: [string, Columns[string]][];
  readonly #bytes = new ByteWriter();
  readonly #writer: ParquetWriter;

  constructor(columns: Columns, kvMetadata?: { key: string; value: string }[]) {
    this.#columns = Object.entries(columns);
    const schema = [
      { name: 'root', num_children: this.#columns.length },
      ...this.#columns.flatMap(([name, type]) => elementsOf(name, type)),
    ];
    // Statistics would copy whole prompts into the footer.
    this.#writer = new ParquetWriter({
      writer: this.#bytes,
      schema,
      statistics: false,
      kvMetadata,
    });
  }

  rowGroup(rows: JsonObject[]): Uint8Array {
    const columnData = this.#columns.map(([name, type]) => ({
      name,
      data: rows.map((row) => asStored(row[name], type)),
    }));
    if (rows.length > 0) void this.#writer.write({ columnData, rowGroupSize: rows.length });
    return this.#takeBytes();
  }

  footer(): Uint8Array {
    void this.#writer.finish();
    return this.#takeBytes();
  }

  #takeBytes(): Uint8Array {
    const bytes = new Uint8Array(this.#bytes.buffer.slice(0, this.#bytes.index));
    this.#bytes.index = 0;
    return bytes;
  }
}
