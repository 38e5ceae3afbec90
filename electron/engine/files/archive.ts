// Reads the entries of a zip archive as streams. No size that the archive states is taken on trust.
import { pipeline, type Readable } from 'node:stream';
import { crc32, createInflateRaw, createZstdDecompress } from 'node:zlib';
import { Entry, openPromise, type ZipFile } from 'yauzl';
import { formatNumber, quote } from '#shared/wording.ts';
import { FREE_UNPACKED_BYTES, MAX_ARCHIVE_ENTRIES, MAX_UNPACKING_RATIO } from '../limits.ts';

const STORED = 0;
const CHUNKS = { chunkSize: 64 * 1024 };
/** These go by the numbers that the zip format gives to methods of compression. */
const DECODERS = new Map([
  [8, () => createInflateRaw(CHUNKS)],
  [93, () => createZstdDecompress(CHUNKS)],
]);

export const PAST_UNPACKING_LIMIT = `it unpacks past the limit of ${FREE_UNPACKED_BYTES / 2 ** 30} GiB, or ${MAX_UNPACKING_RATIO} times its own size if that is more`;

/** An error of the system, such as a lack of permission, says nothing of the archive. */
function asDamage(error: unknown, cause: string): unknown {
  return error instanceof Error && 'syscall' in error ? error : new Error(cause, { cause: error });
}

/** Keeps what opening and checking an entry needs. Its buffers would add up in a log with many samples. */
function withOnlyNumbers(entry: Entry): Entry {
  return Object.assign(new Entry(), {
    generalPurposeBitFlag: entry.generalPurposeBitFlag,
    compressionMethod: entry.compressionMethod,
    crc32: entry.crc32,
    compressedSize: entry.compressedSize,
    uncompressedSize: entry.uncompressedSize,
    relativeOffsetOfLocalHeader: entry.relativeOffsetOfLocalHeader,
  });
}

async function entriesOf(zip: ZipFile): Promise<Map<string, Entry>> {
  const entries = new Map<string, Entry>();
  // A later entry replaces an earlier one of its name, which is how a program amends an archive.
  for await (const entry of zip.eachEntry())
    entries.set(entry.fileNameRaw.toString().replaceAll('\\', '/'), withOnlyNumbers(entry));
  return entries;
}

const refuseAsDamaged = (error: unknown): never => {
  throw asDamage(error, 'it is cut short or damaged, since its list of contents cannot be found');
};

export class Archive implements Disposable {
  readonly #zip: ZipFile;
  #entries = new Map<string, Entry>();

  private constructor(zip: ZipFile) {
    this.#zip = zip;
  }

  static async open(path: string): Promise<Archive> {
    // The names are never used as paths, so the library need not vet them.
    const options = { autoClose: false, lazyEntries: true, decodeStrings: false };
    const archive = new Archive(await openPromise(path, options).catch(refuseAsDamaged));
    try {
      await archive.#list();
      return archive;
    } catch (error) {
      archive[Symbol.dispose]();
      throw error;
    }
  }

  async #list(): Promise<void> {
    if (this.#zip.entryCount > MAX_ARCHIVE_ENTRIES)
      throw new Error(`it has more than the limit of ${formatNumber(MAX_ARCHIVE_ENTRIES)} entries`);
    this.#entries = await entriesOf(this.#zip).catch(refuseAsDamaged);
    const entries = [...this.#entries.values()];
    if (entries.some((entry) => entry.isEncrypted()))
      throw new Error('it is protected by a password. Save a copy without one');
    const size = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    if (size > this.unpackingLimit) throw new Error(PAST_UNPACKING_LIMIT);
  }

  get unpackingLimit(): number {
    return Math.max(FREE_UNPACKED_BYTES, MAX_UNPACKING_RATIO * this.#zip.fileSize);
  }

  get names(): string[] {
    return [...this.#entries.keys()];
  }

  /** Reading gives no more bytes than this. */
  sizeOf(name: string): number {
    return this.#entries.get(name)?.uncompressedSize ?? 0;
  }

  /** Damage may come to light only after the last chunk. */
  async *read(name: string): AsyncGenerator<Buffer> {
    const entry = this.#entries.get(name);
    if (!entry) throw new Error(`it is damaged: its part ${quote(name)} is missing`);
    if (entry.compressionMethod !== STORED && !DECODERS.has(entry.compressionMethod))
      throw new Error('it is compressed by a method other than Deflate or Zstandard');
    const damage = `it is damaged: its part ${quote(name)} does not unpack to what it should`;
    let size = 0;
    let checksum = 0;
    try {
      for await (const chunk of this.#unpack(entry)) {
        size += chunk.length;
        if (size > entry.uncompressedSize) break;
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
    } catch (error) {
      throw asDamage(error, damage);
    }
    if (size !== entry.uncompressedSize || checksum !== entry.crc32) throw new Error(damage);
  }

  /** A large entry may be several frames of Zstandard, and a decoder stops after one. */
  async *#unpack(entry: Entry): AsyncGenerator<Buffer> {
    for (let start = 0; start < entry.compressedSize; ) {
      const options = { decodeFileData: false, start };
      const packed: Readable = await this.#zip.openReadStreamPromise(entry, options);
      const decoder = DECODERS.get(entry.compressionMethod)?.();
      // A failure destroys the decoder, so it reaches whoever is reading.
      yield* decoder ? pipeline(packed, decoder, () => {}) : packed;
      if (!decoder?.bytesWritten) return;
      start += decoder.bytesWritten;
    }
  }

  [Symbol.dispose](): void {
    this.#zip.close();
  }
}
