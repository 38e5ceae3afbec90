import type { BinaryFormat } from './format.ts';

/** A table's first header may well be PARENT, so a byte that is no text has to follow. */
const SIGNATURE = /^PAR[1E].{0,3}[^\t\n\r -~]/s;

export const parquet: BinaryFormat = {
  extensions: ['parquet', 'pq', 'parquet.gzip'],
  claims: ({ name, signature }) => SIGNATURE.test(signature) || /\.parquet$/i.test(name),
  async *read(path, { positions }) {
    const { parquetRecords } = await import('../parquet/rows.ts');
    yield* parquetRecords(path, positions);
  },
  async outline(path) {
    const { ParquetFile } = await import('../parquet/file.ts');
    await using file = await ParquetFile.open(path);
    const { num_rows: rows, schema } = file.metadata;
    return { rows: Number(rows), columns: schema.slice(1).map(({ name }) => name) };
  },
};
