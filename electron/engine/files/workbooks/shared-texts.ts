// Holds the texts that a workbook's cells refer to by number. Excel keeps every text this way, so
// they are nearly all of a workbook, and wait in a temporary database.
import { temporaryDatabase } from '../scratch.ts';
import { causeOf } from '../system-errors.ts';

/** A `ScratchMap` keeps its values inside its index, which suits short ones, and a text may be huge. */
export class SharedTexts implements Disposable {
  /** They are stored as JSON, which keeps a lone surrogate as it is. */
  readonly #database = temporaryDatabase('texts (number INTEGER PRIMARY KEY, json)');
  readonly #insert = this.#database.prepare('INSERT INTO texts VALUES (?, ?)');
  readonly #select = this.#database.prepare('SELECT json FROM texts WHERE number = ?').pluck();
  readonly #lengths: number[] = [];

  get count(): number {
    return this.#lengths.length;
  }

  add(text: string): void {
    try {
      this.#insert.run(this.count, JSON.stringify(text));
    } catch (error) {
      // Otherwise it would seem that the workbook's own disk had failed.
      throw new Error(`its texts cannot be written to the temporary folder, as ${causeOf(error)}`);
    }
    this.#lengths.push(text.length);
  }

  /** Gives nothing for a number that no text has. */
  lengthOf(number: number): number | undefined {
    return this.#lengths[number];
  }

  textOf(number: number): string {
    return JSON.parse(this.#select.get(number) as string);
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}
