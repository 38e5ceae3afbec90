// MinHash sketches, and an index in which a sketch finds those that resemble it without meeting all.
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

/** It keeps its sketches side by side in a few arrays, since there may be millions. */
export class SketchIndex {
  readonly #sketches: Uint16Array;
  readonly #rows: Int32Array;
  /** Each slot of a band starts a chain of its sketches, latest first. They count from 1, so 0 ends it. */
  readonly #latest: Int32Array;
  readonly #earlier: Int32Array;
  readonly #slots: number;
  #count = 0;

  constructor(capacity: number) {
    this.#slots = 2 ** Math.ceil(Math.log2(capacity + 1));
    this.#sketches = new Uint16Array((capacity + 1) * SKETCH_LENGTH);
    this.#rows = new Int32Array(capacity + 1);
    this.#latest = new Int32Array(BANDS * this.#slots);
    this.#earlier = new Int32Array(BANDS * (capacity + 1));
  }

  add(row: number, sketch: Uint16Array): void {
    const entry = ++this.#count;
    this.#sketches.set(sketch, entry * SKETCH_LENGTH);
    this.#rows[entry] = row;
    for (let band = 0; band < BANDS; band += 1) {
      const slot = this.#slotOf(sketch, band);
      this.#earlier[entry * BANDS + band] = this.#latest[slot] as number;
      this.#latest[slot] = entry;
    }
  }

  /** Gives the rows that have a sketch like one of these, the likest first. */
  rowsLike(sketches: Uint16Array[]): number[] {
    const found: { entry: number; agreement: number }[] = [];
    for (const sketch of sketches) {
      for (const entry of this.#entriesSharingBand(sketch)) {
        const agreement = this.#agreementOf(sketch, entry);
        if (agreement >= LEAST_AGREEMENT) found.push({ entry, agreement });
      }
    }
    found.sort((a, b) => b.agreement - a.agreement || a.entry - b.entry);
    return [...new Set(found.map(({ entry }) => this.#rows[entry] as number))];
  }

  #slotOf(sketch: Uint16Array, band: number): number {
    let hash = 0;
    for (let at = band * BAND_LENGTH; at < (band + 1) * BAND_LENGTH; at += 1)
      hash = mix(hash + (sketch[at] as number));
    return band * this.#slots + (hash & (this.#slots - 1));
  }

  #entriesSharingBand(sketch: Uint16Array): Set<number> {
    const entries = new Set<number>();
    for (let band = 0; band < BANDS; band += 1) {
      const first = band * BAND_LENGTH;
      let entry = this.#latest[this.#slotOf(sketch, band)] as number;
      for (let step = 0; entry !== 0 && step < MOST_PER_BAND; step += 1) {
        // Another band may have fallen into the same slot.
        if (this.#sketches[entry * SKETCH_LENGTH + first] === sketch[first]) entries.add(entry);
        entry = this.#earlier[entry * BANDS + band] as number;
      }
    }
    return entries;
  }

  /** Gives the share of equal values in the half that has fewer. */
  #agreementOf(sketch: Uint16Array, entry: number): number {
    const start = entry * SKETCH_LENGTH;
    const all = this.#sketches;
    let even = 0;
    let odd = 0;
    for (let at = 0; at < SKETCH_LENGTH; at += 2) {
      even += Number(sketch[at] === all[start + at]);
      odd += Number(sketch[at + 1] === all[start + at + 1]);
    }
    return (2 * Math.min(even, odd)) / SKETCH_LENGTH;
  }
}
