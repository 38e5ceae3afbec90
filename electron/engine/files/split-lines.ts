import { type Fault, isFault, type Piece, PieceBuffer, type Splitter } from './piece.ts';

/** JSON Lines: one record a line, with blank lines passed over. */
export class LineSplitter implements Splitter {
  readonly #buffer = new PieceBuffer();
  #line = 1;
  #lineOffset = 0;
  #chunkOffset = 0;

  push(chunk: string): (Piece | Fault)[] {
    const parts: (Piece | Fault)[] = [];
    let from = 0;
    for (let at = chunk.indexOf('\n'); at !== -1; at = chunk.indexOf('\n', from)) {
      this.#buffer.add(chunk.slice(from, at));
      parts.push(...this.end());
      from = at + 1;
      this.#line += 1;
      this.#lineOffset = this.#chunkOffset + from;
    }
    this.#buffer.add(chunk.slice(from));
    this.#chunkOffset += chunk.length;
    return parts;
  }

  end(): (Piece | Fault)[] {
    const origin = { line: this.#line, column: 1 };
    const part = this.#buffer.take(
      { offset: this.#lineOffset, origin, position: this.#line },
      (text) => (text.endsWith('\r') ? text.slice(0, -1) : text),
    );
    return isFault(part) || /\S/.test(part.text) ? [part] : [];
  }
}
