// Text is searched as its folded letters and digits alone. So no choice of spaces, punctuation or
// invisible characters can hide a copy. The marks that tell words apart are kept beside the letters,
// and what a search finds is checked against them.
import type { TextRange } from '#shared/text.ts';
import {
  ASCII_LETTERS,
  type FoldedCharacter,
  foldCharacter,
  type LetterSort,
  WORD,
  withMark,
} from './fold.ts';

/** A span covers the units from `first` up to, but not including, `last`. */
export interface Span {
  first: number;
  last: number;
}

const BASE = 0x01000193;
const MAX_HASHED = 16;
const POWERS = Int32Array.from({ length: MAX_HASHED + 1 }, (_, power) =>
  Number(BigInt.asIntN(32, BigInt(BASE) ** BigInt(power))),
);

/** Each unit has four numbers: its first letter, its start and end in the text, and its weight. */
const AT = 0;
const START = 1;
const END = 2;
const WEIGHT = 3;
const STRIDE = 4;

/** Holds a text's letters, in units: words, or single characters of a script that has no spaces. */
export class FoldedText {
  readonly written: string;
  readonly units: number;
  readonly length: number;
  /** Holds the units, a closing row, and a running hash before each letter and after the last. */
  readonly #data: Int32Array;
  readonly #hashesAt: number;
  /** Holds the marks of each letter that has any, at the letter's index. */
  readonly #marks: string[];
  #letters: string | undefined;
  #spelling: string | undefined;

  constructor(written: string, data: Int32Array, units: number, marks: string[]) {
    this.written = written;
    this.#marks = marks;
    this.#data = data;
    this.units = units;
    this.#hashesAt = (units + 1) * STRIDE;
    this.length = data.length - this.#hashesAt - 1;
  }

  /** They are spelled out only on demand, since a search needs only hashes until it finds something. */
  get letters(): string {
    this.#letters ??= Buffer.from(
      Uint16Array.from({ length: this.length }, (_, at) => this.hash(at, 1)).buffer,
    ).toString('utf16le');
    return this.#letters;
  }

  /** Gives the letters, each followed by its marks. */
  get spelling(): string {
    this.#spelling ??= this.spell(0, this.length);
    return this.#spelling;
  }

  get hasMarks(): boolean {
    return this.#marks.length > 0;
  }

  get words(): number {
    let sum = 0;
    for (let unit = 0; unit < this.units; unit += 1) sum += this.weight(unit);
    return sum / WORD;
  }

  /** Gives the index of a unit's first letter. Past the last unit, it gives the number of letters. */
  at(unit: number): number {
    return this.#data[unit * STRIDE + AT] as number;
  }

  /** Tells how much of a word the unit is, where `WORD` is a whole one. */
  weight(unit: number): number {
    return this.#data[unit * STRIDE + WEIGHT] as number;
  }

  /** Tells whether the unit goes on with a word in another sort of letters, as the end of `Java로` does. */
  isJoined(unit: number): boolean {
    if (unit === 0 || unit >= this.units || this.weight(unit) > 0) return false;
    return this.#data[unit * STRIDE + START] === this.#data[(unit - 1) * STRIDE + END];
  }

  /** Tells whether at most a space stands between the unit and the one before it. */
  followsSpace(unit: number): boolean {
    const from = this.#data[(unit - 1) * STRIDE + END] as number;
    const length = (this.#data[unit * STRIDE + START] as number) - from;
    return length === 0 || (length === 1 && this.written.charCodeAt(from) === 0x20);
  }

  marksAt(letter: number): string {
    return this.#marks[letter] ?? '';
  }

  /** Gives the letters from one index up to another, each followed by its marks. */
  spell(from: number, to: number): string {
    const { letters } = this;
    if (!this.hasMarks) return letters.slice(from, to);
    let spelling = '';
    for (let at = from; at < to; at += 1) spelling += letters.charAt(at) + this.marksAt(at);
    return spelling;
  }

  /** Hashes up to sixteen letters in constant time. The hash of one letter is that letter's code. */
  hash(from: number, length: number): number {
    const at = this.#hashesAt + from;
    const before = Math.imul(this.#data[at] as number, POWERS[length] as number);
    return ((this.#data[at + length] as number) - before) | 0;
  }

  /** Hashes any number of letters, with their marks. */
  hashWithMarks(from: number, length: number): number {
    if (this.hasMarks) return hashOfLetters(this.spell(from, from + length));
    return this.hashWithoutMarks(from, length);
  }

  /** Hashes any number of letters, as `hashOfLetters` would. */
  hashWithoutMarks(from: number, length: number): number {
    let hash = 0;
    for (let done = 0; done < length; done += MAX_HASHED) {
      const part = Math.min(MAX_HASHED, length - done);
      hash = (Math.imul(hash, POWERS[part] as number) + this.hash(from + done, part)) | 0;
    }
    return hash;
  }

  rangeOf({ first, last }: Span): TextRange {
    return {
      start: this.#data[first * STRIDE + START] as number,
      end: this.#data[(last - 1) * STRIDE + END] as number,
    };
  }

  spellingOf({ first, last }: Span): string {
    return this.spell(this.at(first), this.at(last));
  }
}

/** No character grows to more letters than one Arabic ligature, which is a whole phrase. */
const MAX_EXPANSION = 18;

function withRoom(array: Int32Array, size: number): Int32Array {
  if (size <= array.length) return array;
  const larger = new Int32Array(size * 2);
  larger.set(array);
  return larger;
}

/** Folding never pauses, so every text of usual size can be built in the same two buffers. */
const SHARED = { table: new Int32Array(64 * 1024), hashes: new Int32Array(64 * 1024) };

class FoldedTextBuilder {
  #table: Int32Array = SHARED.table;
  #hashes: Int32Array = SHARED.hashes;
  #units = 0;
  #length = 0;
  readonly #marks: string[] = [];
  #sort: LetterSort | undefined;
  /** Tells what stands between the last letter and the next. */
  #gap: 'none' | 'joiner' | 'separator' = 'separator';

  /** Takes words and spaces for as long as they are plain ASCII, as most text is. Gives where it stopped. */
  takePlain(text: string, from: number): number {
    const hashes = withRoom(this.#hashes, this.#length + text.length - from + 1);
    this.#hashes = hashes;
    let at = from;
    while (at < text.length) {
      const code = text.charCodeAt(at);
      if (code !== 0x20 && !ASCII_LETTERS[code < 128 ? code : 0]) break;
      if (code === 0x20) this.#gap = 'separator';
      at = code === 0x20 ? at + 1 : this.#takeWord(text, at, hashes);
    }
    return at;
  }

  take(character: FoldedCharacter, from: number, to: number): void {
    const { role } = character;
    if (role === 'separator') {
      this.#gap = role;
      return;
    }
    if (role === 'joiner') this.#gap = this.#gap === 'none' ? role : this.#gap;
    else if (role === 'mark') this.#attachMark(from, to);
    else this.#takeLetter(character, from, to);
    for (const { code, isMark } of character.parts) {
      if (isMark) this.#addMark(code);
      else this.#addLetter(code);
    }
  }

  finish(written: string): FoldedText {
    const tableSize = (this.#units + 1) * STRIDE;
    const data = new Int32Array(tableSize + this.#length + 1);
    data.set(this.#table.subarray(0, tableSize - STRIDE));
    data[tableSize - STRIDE + AT] = this.#length;
    data.set(this.#hashes.subarray(0, this.#length + 1), tableSize);
    return new FoldedText(written, data, this.#units, this.#marks);
  }

  #takeWord(text: string, from: number, hashes: Int32Array): number {
    this.#beginUnit(from, 'cased', undefined);
    let length = this.#length;
    let hash = hashes[length] as number;
    let at = from;
    for (; at < text.length; at += 1) {
      const code = text.charCodeAt(at);
      const letter = code < 128 ? (ASCII_LETTERS[code] as number) : 0;
      if (letter === 0) break;
      hash = (Math.imul(hash, BASE) + letter) | 0;
      hashes[++length] = hash;
    }
    this.#length = length;
    this.#endUnit(at);
    return at;
  }

  #takeLetter({ sort, weight }: FoldedCharacter, from: number, to: number): void {
    this.#beginUnit(from, sort, weight);
    this.#hashes = withRoom(this.#hashes, this.#length + MAX_EXPANSION + 1);
    this.#endUnit(to);
    if (weight) this.#gap = 'separator';
  }

  #addLetter(code: number): void {
    this.#hashes[this.#length + 1] = Math.imul(this.#hashes[this.#length] as number, BASE) + code;
    this.#length += 1;
  }

  #addMark(code: number): void {
    const last = this.#length - 1;
    if (last < 0) return;
    const before = Math.imul(this.#hashes[last] as number, BASE);
    const letter = ((this.#hashes[last + 1] as number) - before) | 0;
    const marks = withMark(letter, this.#marks[last] ?? '', code);
    if (marks !== '') this.#marks[last] = marks;
  }

  #beginUnit(from: number, sort: LetterSort | undefined, ownWeight: number | undefined): void {
    if (this.#gap === 'none' && !ownWeight && sort === this.#sort) return;
    this.#sort = sort;
    const row = this.#units++ * STRIDE;
    this.#table = withRoom(this.#table, row + STRIDE);
    this.#table[row + AT] = this.#length;
    this.#table[row + START] = from;
    this.#table[row + WEIGHT] = ownWeight ?? (this.#gap === 'separator' ? WORD : 0);
    this.#gap = 'none';
  }

  #endUnit(to: number): void {
    this.#table[(this.#units - 1) * STRIDE + END] = to;
  }

  #attachMark(from: number, to: number): void {
    if (this.#units > 0 && this.#table[(this.#units - 1) * STRIDE + END] === from)
      this.#endUnit(to);
  }
}

export function foldForMatching(text: string): FoldedText {
  const builder = new FoldedTextBuilder();
  for (let at = builder.takePlain(text, 0); at < text.length; ) {
    const codePoint = text.codePointAt(at) as number;
    const next = at + (codePoint > 0xffff ? 2 : 1);
    builder.take(foldCharacter(codePoint), at, next);
    at = builder.takePlain(text, next);
  }
  return builder.finish(text);
}

/** Spreads a hash over the slots of a table whose size is a power of two. */
export function slotOf(hash: number, slots: number): number {
  return (Math.imul(hash ^ (hash >>> 16), 0x9e3779b1) >>> 7) & (slots - 1);
}

export function hashOfLetters(letters: string, from = 0, to = letters.length): number {
  let hash = 0;
  for (let at = from; at < to; at += 1) hash = (Math.imul(hash, BASE) + letters.charCodeAt(at)) | 0;
  return hash;
}
