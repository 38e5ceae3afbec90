// Cuts JSON of any size into pieces that are small enough to parse. Pieces are only delimited here,
// and `JSON.parse` reads them. A library that streams JSON, such as @streamparser/json, refuses the NaN
// that Inspect writes, and holds a value of any length in memory.
import { withNonFiniteAsNull } from '#shared/json/non-finite.ts';
import { asText, type Json, parseIfValid } from '#shared/json/value.ts';
import { MAX_RECORD_BYTES } from '../../limits.ts';

/** It has the key of each object on the way to a value, and `*` for each list. */
export type Path = string[];

export type Piece = { path: Path; line: number } & (
  | { type: 'start' | 'end' | 'too-large' }
  | { type: 'value'; text: string }
);

const MARK = /["{}[\],:\n]/g;
const MARK_IN_STRING = /["\\]/g;
const CLOSERS: Record<string, string> = { '{': '}', '[': ']' };

class Cutter {
  readonly #isOpened: (path: Path) => boolean;
  readonly #pieces: Piece[] = [];
  readonly #path: Path = [];
  /** These brackets will close the objects and lists that are being cut up. */
  readonly #closers: string[] = [];
  #text = '';
  #line = 1;
  /** Counts the brackets that are open inside the current piece. */
  #depth = 0;
  #isInString = false;
  /** An escape at the end of a chunk covers the first character of the next. */
  #skipped = 0;

  constructor(isOpened: (path: Path) => boolean) {
    this.#isOpened = isOpened;
  }

  get isInside(): boolean {
    return this.#closers.length > 0;
  }

  cut(chunk: string): Piece[] {
    let from = 0;
    let at = this.#skipped;
    while (at < chunk.length) {
      const pattern = this.#isInString ? MARK_IN_STRING : MARK;
      pattern.lastIndex = at;
      if (!pattern.test(chunk)) break;
      at = pattern.lastIndex;
      const mark = chunk.charAt(at - 1);
      if (mark === '\\') at += 1;
      else if (this.#endsPiece(mark)) {
        this.#add(chunk.slice(from, at - 1));
        from = at;
        this.#finishAt(mark);
      }
    }
    this.#skipped = Math.max(0, at - chunk.length);
    this.#add(chunk.slice(from));
    return this.#pieces.splice(0);
  }

  #add(text: string): void {
    if (this.#text.length <= MAX_RECORD_BYTES) this.#text += text;
  }

  /** Follows a mark, and tells whether it stands between pieces. */
  #endsPiece(mark: string): boolean {
    if (mark === '"') this.#isInString = !this.#isInString;
    else if (mark === '\n') this.#line += 1;
    else if (mark === '{' || mark === '[') {
      if (this.#depth === 0 && this.#isOpened(this.#path)) return true;
      this.#depth += 1;
    } else if (this.#depth === 0) return true;
    else if (mark === '}' || mark === ']') this.#depth -= 1;
    return false;
  }

  #finishAt(mark: string): void {
    const text = this.#text;
    this.#text = '';
    if (mark === ':') {
      this.#path.splice(-1, 1, asText(parseIfValid(text)));
      return;
    }
    if (text.length > MAX_RECORD_BYTES) this.#pieces.push({ ...this.#place, type: 'too-large' });
    else if (/\S/.test(text)) this.#pieces.push({ ...this.#place, type: 'value', text });
    const closer = CLOSERS[mark];
    if (closer) {
      this.#pieces.push({ ...this.#place, type: 'start' });
      this.#closers.push(closer);
      this.#path.push('*');
    } else if (mark !== ',') {
      if (this.#closers.pop() !== mark)
        throw new Error(`its JSON is damaged at line ${this.#line}`);
      this.#path.pop();
      this.#pieces.push({ ...this.#place, type: 'end' });
    }
  }

  get #place(): Pick<Piece, 'path' | 'line'> {
    return { path: [...this.#path], line: this.#line };
  }
}

/** An object or a list that `isOpened` gives its start, its members and its end. Any other is one value. */
export async function* jsonPieces(
  text: AsyncIterable<string>,
  isOpened: (path: Path) => boolean,
): AsyncGenerator<Piece> {
  const cutter = new Cutter(isOpened);
  for await (const chunk of text) yield* cutter.cut(chunk);
  if (cutter.isInside) throw new Error('it ends in the middle of its JSON. It may be cut short');
}

/** This may round long numbers. It gives nothing if the piece is not JSON as Python writes it. */
export const skimPiece = (text: string): Json | undefined =>
  parseIfValid(text) ?? parseIfValid(withNonFiniteAsNull(text));
