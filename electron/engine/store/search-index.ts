import { Table } from './connection.ts';

/**
 * Holds a transaction's search texts back until its end. FTS5 writes out a segment whenever another
 * statement with a trigger runs, which would otherwise be once for every record of an import.
 */
export class SearchIndex extends Table {
  #waiting = new Map<number, string>();
  #depth = 0;

  put(key: number, indexedText: string): void {
    this.#waiting.set(key, indexedText);
  }

  /** After an upgrade or a repair the index starts empty, and fills as the records are checked again. */
  get isRefilling(): boolean {
    return this.db.hasRow("SELECT 1 FROM settings WHERE name = 'search refills'");
  }

  noteRefilled(): void {
    this.db.run("DELETE FROM settings WHERE name = 'search refills'");
  }

  /** Runs the body of a transaction. What it has put is indexed at the end of the outermost one. */
  after<Result>(work: () => Result): Result {
    const outer = this.#waiting;
    const own = new Map<number, string>();
    this.#waiting = own;
    this.#depth += 1;
    try {
      const result = work();
      for (const [key, text] of own) {
        if (this.#depth > 1) outer.set(key, text);
        else this.#index(key, text);
      }
      return result;
    } finally {
      this.#waiting = outer;
      this.#depth -= 1;
    }
  }

  #index(key: number, text: string): void {
    const insert = 'INSERT OR REPLACE INTO search (rowid, text) VALUES (?, ?)';
    this.db.run(insert, BigInt(key), text);
  }
}
