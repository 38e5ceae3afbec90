import type { Connection } from './connection.ts';
import { toIndexedText } from './search-text.ts';

/**
 * Holds a transaction's search texts back until its end. FTS5 writes out a segment whenever another
 * statement with a trigger runs, which would otherwise be once for every record of an import.
 */
export class SearchIndex {
  readonly #db: Connection;
  readonly #waiting = new Map<number, string>();

  constructor(db: Connection) {
    this.#db = db;
  }

  put(key: number, text: string): void {
    this.#waiting.set(key, text);
  }

  /** Runs the body of a transaction, then indexes what it has put. */
  after<Result>(work: () => Result): Result {
    try {
      const result = work();
      for (const [key, text] of this.#waiting) {
        this.#db.run(
          'INSERT OR REPLACE INTO search (rowid, text) VALUES (?, ?)',
          BigInt(key),
          toIndexedText(text),
        );
      }
      return result;
    } finally {
      this.#waiting.clear();
    }
  }
}
