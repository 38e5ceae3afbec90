// Opens a Parquet file by its footer, and says why where that fails.
import { type FileHandle, open } from 'node:fs/promises';
import { type FileMetaData, parquetMetadata } from 'hyparquet';
import { MAX_PARQUET_FOOTER_BYTES } from '../../limits.ts';

const ENCRYPTED = 'it is encrypted. Write it again without encryption';
const TAIL_BYTES = 8;

/** Its message is a whole cause, unlike that of an error from the library. */
export class ParquetFault extends Error {}

export function damaged(error: unknown): Error {
  if (error instanceof ParquetFault || (error instanceof Error && 'syscall' in error)) return error;
  const detail = error instanceof Error ? error.message.replace(/^parquet /, '') : String(error);
  return new ParquetFault(`it is damaged (${detail})`);
}

async function bytesAt(handle: FileHandle, start: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafeSlow(length), 0, length, start);
  return buffer.subarray(0, bytesRead);
}

function checkMarks(head: string, tail: string): void {
  if (head.startsWith('version https://git-lfs'))
    throw new ParquetFault('it is only a Git LFS pointer. Fetch the data with "git lfs pull"');
  if (head.startsWith('PARE')) throw new ParquetFault(ENCRYPTED);
  if (head === '') throw new ParquetFault('it is empty');
  if (!head.startsWith('PAR1')) throw new ParquetFault('it is no Parquet file, despite its name');
  if (!tail.endsWith('PAR1') || head.length < 4 + TAIL_BYTES)
    throw new ParquetFault('it is cut short, and lacks the footer that ends a Parquet file');
}

async function readFooter(handle: FileHandle): Promise<FileMetaData> {
  const { size } = await handle.stat();
  const head = await bytesAt(handle, 0, 32);
  const tail = await bytesAt(handle, Math.max(0, size - TAIL_BYTES), TAIL_BYTES);
  checkMarks(head.toString('latin1'), tail.toString('latin1'));
  const length = tail.readUInt32LE() + TAIL_BYTES;
  if (length > size) throw new Error('its footer is longer than the file');
  if (length > MAX_PARQUET_FOOTER_BYTES)
    throw new ParquetFault(
      `its footer is past the limit of ${MAX_PARQUET_FOOTER_BYTES / 2 ** 20} MiB`,
    );
  const metadata = parquetMetadata(await bytesAt(handle, size - length, length));
  if (metadata.row_groups[0]?.columns.some((column) => column.crypto_metadata))
    throw new ParquetFault(ENCRYPTED);
  const rows = metadata.row_groups.reduce((sum, group) => sum + group.num_rows, 0n);
  if (rows !== metadata.num_rows) throw new Error('its row groups do not add up');
  return metadata;
}

export class ParquetFile {
  readonly metadata: FileMetaData;
  readonly #handle: FileHandle;

  static async open(path: string): Promise<ParquetFile> {
    const handle = await open(path);
    try {
      return new ParquetFile(handle, await readFooter(handle));
    } catch (error) {
      await handle.close();
      throw damaged(error);
    }
  }

  constructor(handle: FileHandle, metadata: FileMetaData) {
    this.#handle = handle;
    this.metadata = metadata;
  }

  read(start: number, length: number): Promise<Buffer> {
    return bytesAt(this.#handle, start, length);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.#handle.close();
  }
}
