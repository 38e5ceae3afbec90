// How text is stored: one byte that names its encoding, then a Zstandard frame.
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';

const UTF_8 = 0;
/** For text that carries invalid bytes as unpaired surrogates, which UTF-8 cannot hold. */
const UTF_16 = 1;
/** On a record, the default level takes half as long again and saves one percent. */
const QUICKLY = { [constants.ZSTD_c_compressionLevel]: 1 };

const USUAL_RATIO = 4;

export function compress(bytes: Buffer): Buffer {
  // Each call would otherwise leave 16 KB for the collector, however short the text.
  const chunkSize = constants.Z_MIN_CHUNK + (bytes.length >> 1);
  return zstdCompressSync(bytes, { pledgedSrcSize: bytes.length, params: QUICKLY, chunkSize });
}

/** With room for all of it at once, the text need not be pieced together. */
export function decompress(frame: Buffer, likelyLength = frame.length * USUAL_RATIO): Buffer {
  return zstdDecompressSync(frame, { chunkSize: constants.Z_MIN_CHUNK + likelyLength });
}

export function pack(text: string): Buffer {
  const encoding = text.isWellFormed() ? UTF_8 : UTF_16;
  const bytes = Buffer.from(text, encoding === UTF_8 ? 'utf8' : 'utf16le');
  return Buffer.concat([Buffer.of(encoding), compress(bytes)]);
}

/** Gives nothing for a text that UTF-8 cannot hold. */
export function unpackAsUtf8(packed: Buffer): Buffer | undefined {
  return packed[0] === UTF_8 ? decompress(packed.subarray(1)) : undefined;
}

export function unpack(packed: Buffer): string {
  return decompress(packed.subarray(1)).toString(packed[0] === UTF_8 ? 'utf8' : 'utf16le');
}
