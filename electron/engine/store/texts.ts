// Stores the texts of revisions. A revision's body is either its own packed text, or a place in a block.
//
// Neighbouring records repeat their keys and much else, so a block takes half the room and a third of
// the time that they would take one by one.
import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { memoised } from '#shared/memoised.ts';
import { Table } from './connection.ts';
import { compress, decompress, pack, unpack, unpackAsUtf8 } from './packed-text.ts';

/** A place is this byte, the block's digest, and where the text starts and ends in the block. */
const IN_BLOCK = 2;
const DIGEST_BYTES = 12;
const START_AT = 1 + DIGEST_BYTES;
const END_AT = START_AT + 4;
/**
 * Reading one record unpacks its whole block, which takes about 40 microseconds at the usual length.
 * A block of only a few texts may grow longer, since setting the compressor up costs as much again.
 */
const BLOCK = { usualLength: 32 * 1024, mostLength: 64 * 1024, fewTexts: 10 };
const CACHED_BLOCKS = 64;
/** Each block is put together here. UTF-8 takes at most three bytes for a unit of a text's length. */
const blockBytes = Buffer.allocUnsafeSlow(3 * BLOCK.mostLength);

const IS_IN_BLOCK = `substr(body, 1, 1) = x'0${IN_BLOCK}'`;
const DIGEST = `substr(body, 2, ${DIGEST_BYTES})`;

const SHORT_BODY_BYTES = 64 * 1024;

/** These are the columns for a query that fetches many revisions, which it must call `v`. A long body is fetched only when it is read. */
export const BODY_IF_SHORT = `v.id AS revisionId, iif(length(v.body) <= ${SHORT_BODY_BYTES}, v.body) AS body`;

export interface BodyIfShort {
  revisionId: number;
  body: Buffer | null;
}

function placeIn(digest: Buffer, start: number, end: number): Buffer {
  const place = Buffer.allocUnsafe(END_AT + 4);
  place[0] = IN_BLOCK;
  digest.copy(place, 1);
  place.writeUInt32BE(start, START_AT);
  place.writeUInt32BE(end, END_AT);
  return place;
}

/** A text with invalid bytes stays alone, since only its own packing can hold those. */
function* inGroups(texts: string[]): Generator<string[]> {
  let group: string[] = [];
  let filled = 0;
  for (const text of texts) {
    const length = text.isWellFormed() ? text.length : Number.POSITIVE_INFINITY;
    const limit = group.length < BLOCK.fewTexts ? BLOCK.mostLength : BLOCK.usualLength;
    if (group.length > 0 && filled + length > limit) {
      yield group;
      group = [];
      filled = 0;
    }
    group.push(text);
    filled += length;
  }
  if (group.length > 0) yield group;
}

export class Texts extends Table {
  /** A block is named by its hash and never changes, so what is cached cannot be out of date. */
  readonly #blocks = new LRUCache<string, Buffer>({ max: CACHED_BLOCKS });

  /** Gives a body for each text. Each must become a revision, or its text could not be erased. */
  store(texts: string[]): Buffer[] {
    return [...inGroups(texts)].flatMap((group) =>
      group.length > 1 ? this.#storeBlock(group) : group.map(pack),
    );
  }

  read(body: Buffer): string {
    return body[0] === IN_BLOCK ? this.#bytesInBlock(body).toString() : unpack(body);
  }

  readShortOrLong({ revisionId, body }: BodyIfShort): string {
    return this.read(body ?? this.#bodyOf(revisionId));
  }

  /** Gives nothing for a text that UTF-8 cannot hold. */
  readAsUtf8(body: Buffer): Buffer | undefined {
    return body[0] === IN_BLOCK ? this.#bytesInBlock(body) : unpackAsUtf8(body);
  }

  /**
   * Deletes each block that holds a text of the records that `keys` selects. The other revisions
   * in such a block get their own texts first, so the caller must have lifted the guard on revisions.
   */
  eraseBlocksOf(keys: string): void {
    const db = this.db;
    db.exec(`CREATE TEMP TABLE erased_blocks AS
      SELECT DISTINCT ${DIGEST} AS digest FROM revisions WHERE record_key IN ${keys} AND ${IS_IN_BLOCK}`);
    const staying = db.column<number>(`SELECT id FROM revisions
      WHERE record_key NOT IN ${keys} AND ${IS_IN_BLOCK} AND ${DIGEST} IN temp.erased_blocks`);
    for (const id of staying) {
      db.run('UPDATE revisions SET body = ? WHERE id = ?', pack(this.read(this.#bodyOf(id))), id);
    }
    db.exec(
      'DELETE FROM text_blocks WHERE digest IN temp.erased_blocks; DROP TABLE temp.erased_blocks',
    );
  }

  #bodyOf(revisionId: number): Buffer {
    return this.db.value<Buffer>('SELECT body FROM revisions WHERE id = ?', revisionId) as Buffer;
  }

  #storeBlock(texts: string[]): Buffer[] {
    const ends: number[] = [];
    for (const text of texts) {
      const start = ends.at(-1) ?? 0;
      ends.push(start + blockBytes.write(text, start));
    }
    const body = compress(blockBytes.subarray(0, ends.at(-1)));
    const digest = hash('sha256', body, 'buffer').subarray(0, DIGEST_BYTES);
    this.db.run('INSERT OR REPLACE INTO text_blocks VALUES (?, ?)', digest, body);
    return ends.map((end, at) => placeIn(digest, ends[at - 1] ?? 0, end));
  }

  #bytesInBlock(place: Buffer): Buffer {
    const block = memoised<string, Buffer>(this.#blocks, place.toString('hex', 1, START_AT), () =>
      this.#readBlock(place.subarray(1, START_AT)),
    );
    return block.subarray(place.readUInt32BE(START_AT), place.readUInt32BE(END_AT));
  }

  #readBlock(digest: Buffer): Buffer {
    const body = this.db.value<Buffer>('SELECT body FROM text_blocks WHERE digest = ?', digest);
    if (!body) throw new Error('A stored text is missing. Run "winnow doctor".');
    return decompress(body, BLOCK.mostLength);
  }
}
