import { closeSync, createReadStream, fstatSync, openSync, readFileSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import {
  byteOrderMark,
  completeLength,
  decode,
  detectEncoding,
  type Encoding,
} from './encoding.ts';
import { decodeAs } from './named-encodings.ts';

export type Bytes = AsyncIterable<Buffer> | Iterable<Buffer>;

export interface TextForm extends Encoding {
  gzip: boolean;
}

export interface TextStream {
  form: TextForm;
  /** The chunks leave out the byte-order mark. */
  chunks: AsyncGenerator<string>;
}

export const CHUNK_BYTES = 1024 * 1024;
const SIGNATURE_BYTES = 8;

export function fileBytes(path: string): Bytes {
  const file = openSync(path, 'r');
  try {
    // Most sources are small files, for which setting up a stream costs more than reading.
    if (fstatSync(file).size <= CHUNK_BYTES) return [readFileSync(file)];
  } finally {
    closeSync(file);
  }
  return createReadStream(path, { highWaterMark: CHUNK_BYTES });
}

/** Reads the first items of a stream until `enough`, and gives a stream that still has them all. */
export async function peek<Item>(
  source: AsyncIterable<Item> | Iterable<Item>,
  enough: (seen: Item[]) => boolean,
): Promise<{ head: Item[]; all: AsyncGenerator<Item> }> {
  const rest = (async function* () {
    yield* source;
  })();
  const head: Item[] = [];
  while (!enough(head)) {
    const next = await rest.next();
    if (next.done) break;
    head.push(next.value);
  }
  async function* all(): AsyncGenerator<Item> {
    try {
      yield* head;
      yield* rest;
    } finally {
      await rest.return();
    }
  }
  return { head, all: all() };
}

export async function peekSignature(bytes: Bytes): Promise<{ signature: Buffer; all: Bytes }> {
  const lengthOf = (chunks: Buffer[]): number =>
    chunks.reduce((sum, { length }) => sum + length, 0);
  const { head, all } = await peek(bytes, (seen) => lengthOf(seen) >= SIGNATURE_BYTES);
  return { signature: Buffer.concat(head, Math.min(SIGNATURE_BYTES, lengthOf(head))), all };
}

const isGzip = (signature: Buffer): boolean => signature[0] === 0x1f && signature[1] === 0x8b;

export async function isCompressed(path: string): Promise<boolean> {
  await using file = await open(path);
  return isGzip((await file.read(Buffer.alloc(SIGNATURE_BYTES))).buffer);
}

function gunzip(bytes: Bytes): Bytes {
  // A failure destroys the returned stream, so it reaches whoever is reading.
  return pipeline(Readable.from(bytes), createGunzip({ chunkSize: CHUNK_BYTES / 4 }), () => {});
}

async function* decodeChunks(bytes: Bytes, encoding: Encoding): AsyncGenerator<string> {
  let toSkip = byteOrderMark(encoding).length;
  let incomplete: Buffer = Buffer.alloc(0);
  for await (const chunk of bytes) {
    const fresh = chunk.subarray(toSkip);
    toSkip = Math.max(0, toSkip - chunk.length);
    const pending = incomplete.length > 0 ? Buffer.concat([incomplete, fresh]) : fresh;
    const length = completeLength(pending, encoding.charset);
    incomplete = pending.subarray(length);
    yield decode(pending.subarray(0, length), encoding.charset);
  }
  if (incomplete.length === 0) return;
  if (encoding.charset !== 'utf-8') throw new Error('it ends in the middle of a UTF-16 character');
  yield decode(incomplete, encoding.charset);
}

/** Turns bytes into text. They are Unicode, unless they have no byte-order mark and `named` says otherwise. */
export async function openText(bytes: Bytes, named?: string): Promise<TextStream> {
  const outer = await peekSignature(bytes);
  const gzip = isGzip(outer.signature);
  const { signature, all } = gzip ? await peekSignature(gunzip(outer.all)) : outer;
  const encoding = detectEncoding(signature);
  const form = { ...encoding, gzip };
  if (named === undefined || encoding.bom) return { form, chunks: decodeChunks(all, encoding) };
  return { form, chunks: decodeAs(named, all) };
}

/** Gives the first lines of a text that are not blank. */
export function firstLines(text: string, count: number): string[] {
  const lines: string[] = [];
  // A pattern for a whole line can overflow the stack on a very long one.
  for (let start = 0; start < text.length && lines.length < count; ) {
    const found = text.indexOf('\n', start);
    const end = found === -1 ? text.length : found;
    const line = text.slice(start, end);
    if (line.trim() !== '') lines.push(line);
    start = end + 1;
  }
  return lines;
}
