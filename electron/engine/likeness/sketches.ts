// MinHash sketches, and an index in which a sketch finds those that resemble it without meeting all.
import { SpillingList } from '../files/spilling-list.ts';
import { mix } from './shingles.ts';

const BANDS = 16;
const BAND_LENGTH = 4;
export const SKETCH_LENGTH = BANDS * BAND_LENGTH;
/** Sets that share 70% agree in less than this of either half about once in two thousand times. */
const LEAST_AGREEMENT = 0.42;
/** This bounds the work for each sketch, where thousands come from one template. */
const MOST_PER_BAND = 8;

const MULTIPLIERS = Int32Array.from({ length: SKETCH_LENGTH }, (_, index) => mix(index + 1) | 1);

export function minHashesOf(pairs: Int32Array): Uint16Array {
  const sketch = new Uint16Array(SKETCH_LENGTH);
  for (let index = 0; index < SKETCH_LENGTH; index += 1) {
    const multiplier = MULTIPLIERS[index] as number;
    let least = 0x7fffffff;
    for (let at = 0; at < pairs.length; at += 1) {
      const value = Math.imul(pairs[at] as number, multiplier);
      if (value < least) least = value;
    }
    sketch[index] = mix(least);
  }
  return sketch;
}

/** Gives a sketch of two halves, which resembles another only where both of its sets do. */
export function interleaved(one: Uint16Array, other: Uint16Array): Uint16Array {
  return one.map((value, index) => (index % 2 === 0 ? value : (other[index] as number)));
}

/** An entry is these numbers of four bytes: its link in each band's chain, its row, and its sketch. */
const ROW_AT = BANDS;
const SKETCH_AT = ROW_AT + 1;
const ENTRY_BYTES = 4 * SKETCH_AT + 2 * SKETCH_LENGTH;
/** They take 13 MB. A chain starts with its latest entries, so the others are seldom read. */
const ENTRIES_IN_MEMORY = 2 ** 16;

/** This many slots in each band take 64 MB. */
const MANY_SLOTS = 2 ** 20;

/** A large index has up to two entries for a slot, which costs it more reads and saves half its memory. */
function slotsFor(capacity: number): number {
  const oneForEach = 2 ** Math.ceil(Math.log2(capacity + 1));
  return oneForEach > MANY_SLOTS ? oneForEach / 2 : oneForEach;
}

interface Match {
  entry: number;
  row: number;
  agreement: number;
}

/** It keeps its sketches side by side, and the older ones on disk, since there may be millions. */
export class SketchIndex implements Disposable {
  readonly #entries: SpillingList;
  /** These are two views of the entries in memory. */
  readonly #numbers: Int32Array;
  readonly #values: Uint16Array;
  /** Each slot of a band starts a chain of its entries, latest first. They count from 1, so 0 ends it. */
  readonly #latest: Int32Array<ArrayBuffer>;
  readonly #slots: number;

  constructor(capacity: number, entriesInMemory = Math.min(capacity, ENTRIES_IN_MEMORY)) {
    this.#slots = slotsFor(capacity);
    this.#latest = new Int32Array(BANDS * this.#slots);
    this.#entries = new SpillingList(ENTRY_BYTES, entriesInMemory);
    this.#numbers = new Int32Array(this.#entries.memory);
    this.#values = new Uint16Array(this.#entries.memory);
  }

  add(row: number, sketch: Uint16Array): void {
    const start = this.#entries.add() / 4;
    this.#numbers[start + ROW_AT] = row;
    this.#values.set(sketch, 2 * (start + SKETCH_AT));
    for (let band = 0; band < BANDS; band += 1) {
      const slot = this.#slotOf(sketch, band);
      this.#numbers[start + band] = this.#latest[slot] as number;
      this.#latest[slot] = this.#entries.length;
    }
  }

  /** Gives the rows that have a sketch like one of these, the likest first. */
  rowsLike(sketches: Uint16Array[]): number[] {
    const found = sketches.flatMap((sketch) => this.#entriesLike(sketch));
    found.sort((a, b) => b.agreement - a.agreement || a.entry - b.entry);
    return [...new Set(found.map(({ row }) => row))];
  }

  [Symbol.dispose](): void {
    this.#entries[Symbol.dispose]();
    // This frees its memory now, and not at some time after the next index has taken as much again.
    this.#latest.buffer.transfer(0);
  }

  #slotOf(sketch: Uint16Array, band: number): number {
    let hash = 0;
    for (let at = band * BAND_LENGTH; at < (band + 1) * BAND_LENGTH; at += 1)
      hash = mix(hash + (sketch[at] as number));
    return band * this.#slots + (hash & (this.#slots - 1));
  }

  /** Looks only at the entries that have a band in common with the sketch. */
  #entriesLike(sketch: Uint16Array): Match[] {
    const seen = new Set<number>();
    const found: Match[] = [];
    for (let band = 0; band < BANDS; band += 1) {
      const first = band * BAND_LENGTH;
      let entry = this.#latest[this.#slotOf(sketch, band)] as number;
      for (let step = 0; entry !== 0 && step < MOST_PER_BAND; step += 1) {
        const start = this.#entries.offsetOf(entry - 1) / 4;
        const sketchStart = 2 * (start + SKETCH_AT);
        // Another band may have fallen into the same slot.
        if (this.#values[sketchStart + first] === sketch[first] && !seen.has(entry)) {
          seen.add(entry);
          const agreement = this.#agreementOf(sketch, sketchStart);
          const row = this.#numbers[start + ROW_AT] as number;
          if (agreement >= LEAST_AGREEMENT) found.push({ entry, row, agreement });
        }
        entry = this.#numbers[start + band] as number;
      }
    }
    return found;
  }

  /** Gives the share of equal values in the half that has fewer. */
  #agreementOf(sketch: Uint16Array, start: number): number {
    const all = this.#values;
    let even = 0;
    let odd = 0;
    for (let at = 0; at < SKETCH_LENGTH; at += 2) {
      even += Number(sketch[at] === all[start + at]);
      odd += Number(sketch[at + 1] === all[start + at + 1]);
    }
    return (2 * Math.min(even, odd)) / SKETCH_LENGTH;
  }
}
