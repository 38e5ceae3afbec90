// Which imports were cut short, and which records each found gone or back. An import is named by its time.
import { memoised } from '#shared/memoised.ts';
import { Table } from './connection.ts';

interface Return {
  /** The import that found the record again. */
  at: string;
  /** The import that had found it gone. */
  goneAt: string;
}

type Logged =
  | { action: 'missing' | 'returned'; at: string; keys: number[] }
  | { action: 'resume'; at: string; imports: string[] };

export class ImportHistory {
  readonly #goneAt = new Map<number, string>();
  readonly #returns = new Map<number, Return[]>();
  readonly #withReturns = new Set<string>();
  readonly #resumed = new Map<string, string[]>();
  readonly #finishers = new Map<string, string[]>();

  add(entry: Logged): void {
    const { at } = entry;
    if (entry.action === 'resume') {
      this.#resumed.set(at, entry.imports);
      for (const each of entry.imports) memoised(this.#finishers, each, () => []).push(at);
    } else if (entry.action === 'missing') {
      for (const key of entry.keys) this.#goneAt.set(key, at);
    } else {
      this.#withReturns.add(at);
      for (const key of entry.keys)
        memoised(this.#returns, key, () => []).push({ at, goneAt: this.goneAt(key) });
    }
  }

  /** Gives the import that last found the record gone. */
  goneAt(key: number): string {
    return this.#goneAt.get(key) ?? '';
  }

  returnsOf(key: number): Return[] {
    return this.#returns.get(key) ?? [];
  }

  /** An import counts as one with those that were cut short, and whose files it has read again. */
  partsOf(at: string): string[] {
    return [at, ...(this.#resumed.get(at) ?? [])];
  }

  /** Gives the import itself, unless it was cut short and others have taken it up. */
  finishersOf(at: string): string[] {
    return this.#finishers.get(at) ?? [at];
  }

  wentWith(key: number, at: string): boolean {
    return this.partsOf(at).includes(this.goneAt(key));
  }

  /** Tells whether records from before the import count as having come with it. */
  bringsEarlierRecords(at: string): boolean {
    return this.#resumed.has(at) || this.#withReturns.has(at);
  }
}

/** The files that an import has taken rows from, and those that it has found empty or gone. */
const ITS_FILES = `(SELECT file_id FROM unfinished_imports WHERE at = @at
  UNION SELECT value FROM json_each(@files))`;

export class Imports extends Table {
  noteBegun(at: string, fileId: number): void {
    this.db.run('INSERT OR IGNORE INTO unfinished_imports VALUES (?, ?)', fileId, at);
  }

  isUnfinishedIn(fileId: number): boolean {
    return this.db.hasRow('SELECT 1 FROM unfinished_imports WHERE file_id = ?', fileId);
  }

  /** Gives the other imports that began on any of this one's files, and never ended. */
  cutShortBefore(at: string, fullyRead: Set<number>): string[] {
    const select = `SELECT DISTINCT at FROM unfinished_imports WHERE at <> @at AND file_id IN ${ITS_FILES}`;
    return this.db.column(select, { at, files: JSON.stringify([...fullyRead]) });
  }

  noteFinished(at: string, fullyRead: Set<number>): void {
    const remove = `DELETE FROM unfinished_imports WHERE file_id IN ${ITS_FILES}`;
    this.db.run(remove, { at, files: JSON.stringify([...fullyRead]) });
  }

  history(): ImportHistory {
    const select = `SELECT payload FROM log INDEXED BY log_of_imports
      WHERE record_key IS NULL AND payload ->> 'action' IN ('missing', 'returned', 'resume') ORDER BY seq`;
    const history = new ImportHistory();
    for (const payload of this.db.column<string>(select)) history.add(JSON.parse(payload));
    return history;
  }
}
