import type { TextRange } from './text.ts';

/** The ranges of one text that are spoken for. Asking takes no longer however many there are. */
export class TakenRanges {
  /** Each character of the text is 1 once it is taken. */
  readonly #characters: Uint8Array;

  constructor(text: string) {
    this.#characters = new Uint8Array(text.length);
  }

  take({ start, end }: TextRange): void {
    this.#characters.fill(1, start, end);
  }

  /** Takes the range unless it overlaps one that is taken, and tells whether it did. */
  takeIfFree(range: TextRange): boolean {
    const isFree = !this.#characters.subarray(range.start, range.end).includes(1);
    if (isFree) this.take(range);
    return isFree;
  }
}
