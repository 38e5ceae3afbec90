import type { TextPosition } from '#shared/text.ts';
import { MAX_NESTING } from '../../limits.ts';
import { JSONC_FAULTS, withoutLeadingComments } from '../jsonc.ts';
import { type FilePart, RecordBuffer, type RecordText } from '../record-text.ts';
import type { TextFormat } from './format.ts';

/** Follows strings and brackets through one element, to tell where it ends. */
class ElementScanner {
  readonly #open: string[] = [];
  #depth = 0;
  #inString = false;
  #escaped = false;
  #previous = '';
  #sawCutString = false;

  get isOutside(): boolean {
    return this.#depth === 0 && !this.#inString;
  }

  /** Tells whether an opening brace cannot belong to this element, which was therefore cut short. */
  get rejectsObject(): boolean {
    if (this.#inString) return false;
    if (this.#sawCutString) return true;
    const inObject = this.#depth <= MAX_NESTING && this.#open[this.#depth - 1] === '{';
    return inObject && this.#previous !== ':';
  }

  read(character: string): void {
    if (this.#inString) this.#readInString(character);
    else if (character > ' ') this.#readToken(character);
  }

  #readInString(character: string): void {
    if (character === '\n') this.#sawCutString = true;
    if (character === '\n' || (character === '"' && !this.#escaped)) this.#inString = false;
    this.#escaped = this.#inString && !this.#escaped && character === '\\';
  }

  #readToken(character: string): void {
    this.#previous = character;
    if (character === '"') this.#inString = true;
    if (character === '{' || character === '[') {
      this.#open[Math.min(this.#depth, MAX_NESTING)] = character;
      this.#depth += 1;
    }
    if (character === '}' || character === ']') this.#depth = Math.max(0, this.#depth - 1);
  }
}

interface Element extends Omit<RecordText, 'text'> {
  scanner: ElementScanner;
}

/** Says what may come next between elements. */
type Expecting = 'bracket' | 'first' | 'element' | 'comma' | 'nothing' | 'stopped';

/**
 * Splits a top-level array of any size. Elements are only delimited here, never parsed, and
 * after a broken one the next that starts in the same column is picked up again.
 */
class ArraySplitter {
  readonly #buffer = new RecordBuffer();
  #parts: FilePart[] = [];
  #element: Element | undefined;
  #expecting: Expecting = 'bracket';
  #comment: '' | 'opening' | 'line' | 'block' = '';
  #lastComma: TextPosition = { line: 1, column: 1 };
  #count = 0;
  #offset = 0;
  #line = 1;
  #lineOffset = 0;
  #lineIsBlank = true;
  #previous = '';

  push(chunk: string): FilePart[] {
    let from = 0;
    for (let at = 0; at < chunk.length; at += 1) {
      const character = chunk.charAt(at);
      if (this.#element && this.#endsBefore(this.#element, character)) {
        this.#buffer.add(chunk.slice(from, at));
        this.#finish(this.#element);
      }
      if (!this.#element) {
        this.#readBetween(character);
        from = at;
      }
      this.#element?.scanner.read(character);
      this.#advance(character);
    }
    if (this.#element) this.#buffer.add(chunk.slice(from));
    return this.#parts.splice(0);
  }

  end(): FilePart[] {
    // An element that is cut short reports that itself.
    const cutInElement = this.#element?.scanner.isOutside === false;
    if (this.#element) this.#finish(this.#element);
    if (!cutInElement && this.#expecting !== 'nothing' && this.#expecting !== 'stopped') {
      this.#fault('The list of records has no closing "]". The file may be cut short.');
    }
    return this.#parts.splice(0);
  }

  get #here(): TextPosition {
    return { line: this.#line, column: this.#offset - this.#lineOffset + 1 };
  }

  #advance(character: string): void {
    this.#offset += 1;
    this.#previous = character;
    if (character > ' ') this.#lineIsBlank = false;
    if (character !== '\n') return;
    this.#line += 1;
    this.#lineOffset = this.#offset;
    this.#lineIsBlank = true;
  }

  #endsBefore({ scanner, origin }: Element, character: string): boolean {
    if (scanner.isOutside) return this.#previous === '}' || ',]\n'.includes(character);
    if (character !== '{' || !this.#lineIsBlank) return false;
    return this.#here.column === origin.column && scanner.rejectsObject;
  }

  #finish({ scanner, ...place }: Element): void {
    // An element that is cut short has swallowed the comma after it.
    const trim = (text: string): string => text.trimEnd().replace(/,$/, '');
    this.#parts.push(this.#buffer.take(place, trim));
    this.#element = undefined;
    this.#expecting = scanner.isOutside ? 'comma' : 'first';
  }

  #readBetween(character: string): void {
    if (this.#comment) this.#readComment(character);
    else if (character <= ' ' || this.#expecting === 'stopped') return;
    else if (character === '/') this.#openComment();
    else if (this.#expecting === 'bracket') this.#expecting = 'first';
    else if (this.#expecting === 'nothing') this.#stop();
    else if (character === ',') this.#readComma();
    else if (character === ']') this.#readClosingBracket();
    else this.#openElement();
  }

  #openElement(): void {
    if (this.#expecting === 'comma') this.#fault('A comma is missing before this record.');
    this.#count += 1;
    const place = { offset: this.#offset, origin: this.#here, position: this.#count };
    this.#element = { ...place, scanner: new ElementScanner() };
  }

  #readComma(): void {
    if (this.#expecting !== 'comma') this.#fault('There is no record before this comma.');
    this.#lastComma = this.#here;
    this.#expecting = 'element';
  }

  #readClosingBracket(): void {
    if (this.#expecting === 'element') {
      this.#fault(JSONC_FAULTS.trailingComma, this.#lastComma);
    }
    this.#expecting = 'nothing';
  }

  #openComment(): void {
    this.#fault(JSONC_FAULTS.comment);
    this.#comment = 'opening';
  }

  #readComment(character: string): void {
    const closesBlock = this.#previous === '*' && character === '/';
    if (this.#comment === 'opening') this.#comment = character === '*' ? 'block' : 'line';
    else if (this.#comment === 'line' ? character === '\n' : closesBlock) this.#comment = '';
  }

  #stop(): void {
    this.#fault('Text follows the end of the list of records. Nothing from here on was read.');
    this.#expecting = 'stopped';
  }

  #fault(message: string, origin = this.#here): void {
    this.#parts.push({ rule: 'syntax', message, origin });
  }
}

export const jsonArray: TextFormat = {
  extensions: ['json'],
  container: 'array',
  claims: ({ head }) => /^\s*\[/.test(withoutLeadingComments(head)),
  async *read(text) {
    const splitter = new ArraySplitter();
    for await (const chunk of text) yield* splitter.push(chunk);
    yield* splitter.end();
  },
};
