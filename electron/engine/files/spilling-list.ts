// A list of items of one size, of which only the latest are in memory. The others are in a temporary file.
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, unlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unavailable } from './system-errors.ts';

/** The file has no name once it is open, so a process that is killed leaves nothing behind. */
function openTemporaryFile(): number {
  const path = join(tmpdir(), `winnow-${randomUUID()}`);
  const descriptor = openSync(path, 'wx+', 0o600);
  unlinkSync(path);
  return descriptor;
}

export class SpillingList implements Disposable {
  /** It has a place for each of the latest items, and one more for an item that is read back. */
  readonly memory: ArrayBuffer;
  readonly #bytes: Uint8Array;
  readonly #itemBytes: number;
  readonly #places: number;
  #length = 0;
  #file: number | undefined;

  constructor(itemBytes: number, itemsInMemory: number) {
    this.memory = new ArrayBuffer(itemBytes * (itemsInMemory + 1));
    this.#bytes = new Uint8Array(this.memory);
    this.#itemBytes = itemBytes;
    this.#places = itemsInMemory;
  }

  get length(): number {
    return this.#length;
  }

  /** Gives the offset in `memory` at which the caller is to write the new item. */
  add(): number {
    const place = this.#length % this.#places;
    if (place === 0 && this.#length > 0) this.#spill();
    this.#length += 1;
    return place * this.#itemBytes;
  }

  /** Gives the offset in `memory` at which the item stands until the next call. */
  offsetOf(index: number): number {
    const size = this.#itemBytes;
    if (this.#file === undefined || this.#length - index <= this.#places)
      return (index % this.#places) * size;
    readSync(this.#file, this.#bytes, this.#places * size, size, index * size);
    return this.#places * size;
  }

  [Symbol.dispose](): void {
    if (this.#file !== undefined) closeSync(this.#file);
    this.#file = undefined;
  }

  #spill(): void {
    try {
      this.#file ??= openTemporaryFile();
      writeFileSync(this.#file, this.#bytes.subarray(0, this.#places * this.#itemBytes));
    } catch (error) {
      throw unavailable(`A temporary file cannot be written in "${tmpdir()}"`, error);
    }
  }
}
