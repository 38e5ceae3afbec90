// Finds rows that are nearly the same without comparing all pairs. Sketches pick the candidates, and
// the texts themselves decide. The same rows in the same order always give the same result.
import { LRUCache } from 'lru-cache';
import type { ComparedRow } from './compared-rows.ts';
import type { Groups } from './groups.ts';
import { areNearDuplicates, isLong, mayMatchShort, wouldLeak } from './nearness.ts';
import { interleaved, SketchIndex } from './sketches.ts';

export const LOOKING_FOR_NEAR_DUPLICATES = 'Looking for near-duplicates';

/** After this many candidates that prove not to be near, the less likely ones are passed over. */
const MOST_MISSES = 8;
const REMEMBERED_PAIRS = 4_000_000;

export type ReadRow = (index: number) => ComparedRow;

/** A candidate is mostly a row that was read a moment ago. */
export function remembering(read: ReadRow): ReadRow {
  const rows = new LRUCache<number, ComparedRow>({
    maxSize: REMEMBERED_PAIRS,
    sizeCalculation: ({ prompt, answer }) =>
      4 * prompt.pairs.length + 2 * answer.pairs.length + 400,
    memoMethod: (index) => read(index),
  });
  return (index) => rows.memo(index);
}

/** A long answer also finds its like by itself, since it may outweigh a prompt that is reworded. */
export function sketchesOf(row: ComparedRow): Uint16Array[] {
  const { prompt, answer } = row;
  if (answer.length === 0) return [];
  const ofBoth = interleaved(prompt.minHashes(), answer.minHashes());
  return isLong(row) ? [ofBoth, answer.minHashes()] : [ofBoth];
}

/** Keeps each row that is near none that it has kept. So no chain of small steps merges its ends. */
export class NearDuplicates implements Disposable {
  readonly #kept: SketchIndex;
  readonly #read: ReadRow;

  constructor(rows: number, read: ReadRow) {
    this.#kept = new SketchIndex(2 * rows);
    this.#read = read;
  }

  /** Gives the kept row that this one is near, or else keeps this one. */
  keptNear(index: number, sketches = sketchesOf(this.#read(index))): number | undefined {
    const near = this.#kept
      .rowsLike(sketches)
      .slice(0, MOST_MISSES)
      .find((other) => areNearDuplicates(this.#read(index), this.#read(other)));
    if (near === undefined) for (const sketch of sketches) this.#kept.add(index, sketch);
    return near;
  }

  [Symbol.dispose](): void {
    this.#kept[Symbol.dispose]();
  }
}

/** A prompt with a short answer gives away all that it does with a long one, and more. */
const INDEXED = { withLongAnswer: 1, withShortAnswer: 2 };

/** Joins the rows that would give each other away. Here a chain does join its ends. */
export class LeakingRows implements Disposable {
  readonly #seen: SketchIndex;
  /** Says, at the first row of each prompt, how that prompt is in the index so far. */
  readonly #prompts: Uint8Array;
  readonly #groups: Groups;
  readonly #read: ReadRow;

  constructor(rows: number, groups: Groups, read: ReadRow) {
    this.#seen = new SketchIndex(2 * rows);
    this.#prompts = new Uint8Array(rows);
    this.#groups = groups;
    this.#read = read;
  }

  /**
   * Joins the row to those before it, and tells whether that made any group larger. It must already be
   * in the group of `firstWithPrompt`, which is the first row that has its prompt.
   */
  join(index: number, firstWithPrompt = index): boolean {
    const row = this.#read(index);
    const hasPrompt = row.prompt.pairs.length > 0;
    const ofAnswer = isLong(row) || !hasPrompt ? [row.answer.minHashes()] : [];
    const sketches = hasPrompt ? [...ofAnswer, row.prompt.minHashes()] : ofAnswer;
    let misses = 0;
    let hasJoined = false;
    for (const other of this.#seen.rowsLike(sketches)) {
      if (misses === MOST_MISSES) break;
      if (this.#groups.of(index) === this.#groups.of(other)) continue;
      if (wouldLeak(row, this.#read(other))) {
        this.#groups.join(index, other);
        hasJoined = true;
      } else misses += 1;
    }
    const added = this.#notePrompt(firstWithPrompt, row) ? sketches : ofAnswer;
    for (const sketch of added) this.#seen.add(index, sketch);
    return hasJoined;
  }

  /** Tells whether the index needs it. Many copies of one prompt would crowd out the prompts like it. */
  #notePrompt(firstWithPrompt: number, row: ComparedRow): boolean {
    const indexed = mayMatchShort(row) ? INDEXED.withShortAnswer : INDEXED.withLongAnswer;
    if (indexed <= (this.#prompts[firstWithPrompt] ?? 0)) return false;
    this.#prompts[firstWithPrompt] = indexed;
    return true;
  }

  [Symbol.dispose](): void {
    this.#seen[Symbol.dispose]();
  }
}
