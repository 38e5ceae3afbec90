import { Table } from './connection.ts';

export interface KeyRange {
  firstKey: number;
  lastKey: number;
}

/** From the key that this setting holds, records may be missing from the index. Without it, none is. */
export const WAITS_FROM = 'search waits from';
const FIRST_WAITING = `(SELECT CAST(value AS INTEGER) FROM settings WHERE name = '${WAITS_FROM}')`;
const isIndexed = (key: string): string =>
  `EXISTS (SELECT 1 FROM search_docsize d WHERE d.id = ${key})`;

/** It holds for the record `r` if a search can tell about it. */
export const NOT_WAITING = `(coalesce(r.key < ${FIRST_WAITING}, 1) OR ${isIndexed('r.key')})`;

/**
 * Holds a transaction's search texts back until its end. FTS5 writes out a segment whenever another
 * statement with a trigger runs, which would otherwise be once for every record of an import.
 */
export class SearchIndex extends Table {
  #held = new Map<number, string>();
  #depth = 0;

  put(key: number, indexedText: string): void {
    this.#held.set(key, indexedText);
  }

  /** Notes that this new record, and perhaps later ones, are to be indexed afterwards. */
  leaveForLater(key: number): void {
    this.db.run('INSERT OR IGNORE INTO settings VALUES (?, ?)', WAITS_FROM, String(key));
  }

  /** Gives the range in which all records that wait lie, if any may. */
  waiting(): KeyRange | undefined {
    const select = `SELECT first AS firstKey, max(first, coalesce((SELECT max(key) FROM records), 0)) AS lastKey
      FROM (SELECT ${FIRST_WAITING} AS first) WHERE first IS NOT NULL`;
    return this.db.get(select);
  }

  waitingIn({ firstKey, lastKey }: KeyRange): number[] {
    const select = `SELECT key FROM records WHERE key BETWEEN ? AND ? AND NOT ${isIndexed('key')}`;
    return this.db.column(select, firstKey, lastKey);
  }

  /** `texts` has all that waited up to `lastKey`. A record that has changed or gone since is left as it is. */
  addWaiting(texts: [key: number, indexedText: string][], lastKey: number): void {
    const firstKey = texts[0]?.[0] ?? lastKey;
    const stillWaiting = new Set(this.waitingIn({ firstKey, lastKey }));
    for (const [key, text] of texts) if (stillWaiting.has(key)) this.#index(key, text);
    const next = this.db.value<number | null>(
      'SELECT min(key) FROM records WHERE key > ?',
      lastKey,
    );
    // Another program may have got further meanwhile, or have emptied the index to repair it.
    const isCaughtUp = `name = '${WAITS_FROM}' AND CAST(value AS INTEGER) <= @lastKey AND NOT EXISTS (
      SELECT 1 FROM records WHERE key BETWEEN CAST(value AS INTEGER) AND @lastKey AND NOT ${isIndexed('key')})`;
    if (next)
      this.db.run(`UPDATE settings SET value = '' || @next WHERE ${isCaughtUp}`, {
        next: BigInt(next),
        lastKey,
      });
    else this.db.run(`DELETE FROM settings WHERE ${isCaughtUp}`, { lastKey });
  }

  /** Runs the body of a transaction. What it has put is indexed at the end of the outermost one. */
  after<Result>(work: () => Result): Result {
    const outer = this.#held;
    const own = new Map<number, string>();
    this.#held = own;
    this.#depth += 1;
    try {
      const result = work();
      // FTS5 also writes out a segment whenever a key is lower than the one before.
      for (const [key, text] of [...own].sort(([one], [other]) => one - other)) {
        if (this.#depth > 1) outer.set(key, text);
        else this.#index(key, text);
      }
      return result;
    } finally {
      this.#held = outer;
      this.#depth -= 1;
    }
  }

  #index(key: number, text: string): void {
    const insert = 'INSERT OR REPLACE INTO search (rowid, text) VALUES (?, ?)';
    this.db.run(insert, BigInt(key), text);
  }
}
