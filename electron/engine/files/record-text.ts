import type { ReadingQuestion } from '#shared/reading-options.ts';
import type { TextPosition } from '#shared/text.ts';
import { MAX_RECORD_BYTES } from '../limits.ts';

export interface RecordText {
  text: string;
  /** The record starts here in the file's decoded text. A row converted to JSON has no offset. */
  offset?: number;
  origin: TextPosition;
  /** A JSON Lines row has its line, any other row its number from 1, and a whole file zero. */
  position: number;
}

/** A fault is something wrong in a file that leaves no record to keep. With `file`, reading ends there. */
export interface FileFault {
  rule: 'syntax' | 'limit' | 'file' | 'unknown-kind';
  message: string;
  origin: TextPosition;
  question?: ReadingQuestion;
  /** Nothing in the file looks like a record, so a search of a folder passes over it. */
  mayBeUnrelated?: boolean;
}

export type FilePart = RecordText | FileFault;

export function isFault(part: FilePart): part is FileFault {
  return 'rule' in part;
}

export const TOO_LARGE = `This record is larger than the limit of ${MAX_RECORD_BYTES / 2 ** 20} MiB.`;

export function tooLargeAt(origin: TextPosition): FileFault {
  return { rule: 'limit', message: TOO_LARGE, origin };
}

export function isTooLarge(text: string): boolean {
  return text.length * 3 > MAX_RECORD_BYTES && Buffer.byteLength(text) > MAX_RECORD_BYTES;
}

/** Gathers one record's text across chunks, and lets go of it once it is past the limit. */
export class RecordBuffer {
  #text = '';
  #overflowed = false;

  add(text: string): void {
    this.#overflowed ||= this.#text.length + text.length > MAX_RECORD_BYTES;
    this.#text = this.#overflowed ? '' : this.#text + text;
  }

  take(place: Omit<RecordText, 'text'>, trim = (text: string) => text): FilePart {
    const part = this.#overflowed ? tooLargeAt(place.origin) : { text: trim(this.#text), ...place };
    this.#text = '';
    this.#overflowed = false;
    return part;
  }
}
