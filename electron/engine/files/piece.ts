import type { TextPosition } from '#shared/text.ts';
import { MAX_RECORD_BYTES } from '../limits.ts';

/** The text of one record, and its place in the file. */
export interface Piece {
  text: string;
  /** In the file's decoded text. */
  offset: number;
  origin: TextPosition;
  /** The line of a JSON Lines row, or the place in an array, from 1. Zero for a whole file. */
  position: number;
}

/** Something wrong in a file that leaves no record to keep. */
export interface Fault {
  rule: 'syntax' | 'limit' | 'file' | 'unknown-kind';
  message: string;
  origin: TextPosition;
}

export function isFault(part: Piece | Fault): part is Fault {
  return 'rule' in part;
}

/** Cuts a stream of text into records. */
export interface Splitter {
  push(chunk: string): (Piece | Fault)[];
  end(): (Piece | Fault)[];
}

export const TOO_LARGE = `This record is larger than the limit of ${MAX_RECORD_BYTES / 2 ** 20} MiB.`;

export function isTooLarge(text: string): boolean {
  return text.length * 3 > MAX_RECORD_BYTES && Buffer.byteLength(text) > MAX_RECORD_BYTES;
}

/** Gathers one record's text across chunks, and lets go of it once it is past the limit. */
export class PieceBuffer {
  #text = '';
  #overflowed = false;

  add(text: string): void {
    this.#overflowed ||= this.#text.length + text.length > MAX_RECORD_BYTES;
    this.#text = this.#overflowed ? '' : this.#text + text;
  }

  take(place: Omit<Piece, 'text'>, trim: (text: string) => string): Piece | Fault {
    const text = trim(this.#text);
    const tooLarge = this.#overflowed || isTooLarge(text);
    this.#text = '';
    this.#overflowed = false;
    return tooLarge
      ? { rule: 'limit', message: TOO_LARGE, origin: place.origin }
      : { text, ...place };
  }
}
