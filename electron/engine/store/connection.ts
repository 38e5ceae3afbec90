import { existsSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { WinnowError } from '#shared/errors.ts';
import { memoised } from '#shared/memoised.ts';
import { numberIn, timeIn } from '#shared/query/compare.ts';
import { errorCode, unavailable } from '../files/system-errors.ts';
import { backUpBeforeUpgrade, copyDatabase } from './copies.ts';
import { MIGRATIONS } from './migrations/index.ts';

/** "Winn" in ASCII. */
export const APPLICATION_ID = 0x57696e6e;
export const BUSY_TIMEOUT_MS = 15_000;
const RETRY_MS = 1;
const ROWS_AT_ONCE = 50;
/** The commit that takes the log past this many pages copies it to the file. An import does so sooner, which spares a verdict that wait. */
const CHECKPOINT_PAGES = { synced: 4000, unsynced: 1000 };
/** The log grows while a long job reads a snapshot, and would keep its size until the workspace is closed. */
const KEPT_LOG_BYTES = 128 * 1024 * 1024;
const SYNCED = `PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = ${CHECKPOINT_PAGES.synced}`;
const UNSYNCED = `PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = ${CHECKPOINT_PAGES.unsynced}`;

/**
 * SQLite compiles a statement anew on every run if its planner has looked at a bound value, as it may
 * at these places. That takes ten times as long as a lookup. A plus sign hides the value from it.
 */
export const withValuesHidden = (sql: string): string => sql.replace(/( =|LIMIT) (?=[?@])/g, '$&+');

/** One connection to a workspace file, with its prepared statements. */
export class Connection {
  readonly #database: Sqlite.Database;
  readonly #statements = new LRUCache<string, Sqlite.Statement>({ max: 300 });
  /** Another program had the workspace open when this one opened it, or had been killed. */
  readonly wasInUse: boolean;

  constructor(database: Sqlite.Database, wasInUse = false) {
    this.#database = database;
    this.wasInUse = wasInUse;
    for (const [name, read] of Object.entries({ number_in: numberIn, time_in: timeIn }))
      database.function(name, { deterministic: true }, (text) => read(String(text)) ?? null);
  }

  get path(): string {
    return this.#database.name;
  }

  #prepared(sql: string): Sqlite.Statement {
    return memoised<string, Sqlite.Statement>(this.#statements, sql, () =>
      this.#database.prepare(withValuesHidden(sql)),
    );
  }

  get<Row>(sql: string, ...parameters: unknown[]): Row | undefined {
    return this.#prepared(sql).get(...parameters) as Row | undefined;
  }

  all<Row>(sql: string, ...parameters: unknown[]): Row[] {
    return this.#prepared(sql).all(...parameters) as Row[];
  }

  /** Gives the first column of every row. */
  column<Value>(sql: string, ...parameters: unknown[]): Value[] {
    return this.#prepared(sql)
      .pluck()
      .all(...parameters) as Value[];
  }

  /** Gives the first column of the first row. */
  value<Value>(sql: string, ...parameters: unknown[]): Value | undefined {
    return this.column<Value>(sql, ...parameters)[0];
  }

  /** Gives the one number that a query selects, and 0 for a null or no row. */
  number(sql: string, ...parameters: unknown[]): number {
    return this.value<number | null>(sql, ...parameters) ?? 0;
  }

  hasRow(sql: string, ...parameters: unknown[]): boolean {
    return this.get(sql, ...parameters) !== undefined;
  }

  /** Gives the row id of what was inserted. */
  run(sql: string, ...parameters: unknown[]): number {
    return Number(this.#prepared(sql).run(...parameters).lastInsertRowid);
  }

  /**
   * Runs `insert`, which ends where its values would begin, for all rows. SQLite opens the table and
   * each of its indexes once for a statement, so many rows in one are quicker. It gives the last row id.
   */
  insertRows(insert: string, rows: unknown[][]): number {
    const many = rows.slice(0, rows.length - (rows.length % ROWS_AT_ONCE));
    const forOne = `${insert} VALUES (${rows[0]?.map(() => '?')})`;
    let lastId = many.length > 0 ? this.#insertMany(insert, many) : 0;
    for (const row of rows.slice(many.length)) lastId = this.run(forOne, ...row);
    return lastId;
  }

  /** Binding the values takes nearly half of the time, so one that all rows have is bound only once. */
  #insertMany(insert: string, rows: unknown[][]): number {
    const shared: Record<string, unknown> = {};
    const varying: number[] = [];
    const marks = (rows[0] ?? []).map((value, column) => {
      const isShared = rows.every((row) => row[column] === value);
      if (isShared) shared[`column${column}`] = value;
      else varying.push(column);
      return isShared ? `@column${column}` : '?';
    });
    const sql = `${insert} VALUES ${Array(ROWS_AT_ONCE).fill(`(${marks})`)}`;
    let lastId = 0;
    for (let from = 0; from < rows.length; from += ROWS_AT_ONCE) {
      const values: unknown[] = [];
      for (const row of rows.slice(from, from + ROWS_AT_ONCE))
        for (const column of varying) values.push(row[column]);
      lastId = this.run(sql, values, shared);
    }
    return lastId;
  }

  /** Runs statements that have no parameters, and are too rare to be worth preparing. */
  exec(sql: string): void {
    this.#database.exec(sql);
  }

  copyTo(path: string, onProgress: (done: number, total: number) => void): Promise<void> {
    return copyDatabase(this.#database, path, onProgress);
  }

  /** Takes the write lock first, since a reader cannot become a writer after another's commit. */
  transaction<Result>(work: () => Result): Result {
    if (this.#database.inTransaction) return this.#database.transaction(work)();
    this.#begin();
    return this.#commitAfter(work);
  }

  /**
   * Use this where no statement changes many rows. To be able to undo a statement, SQLite copies each
   * page that it changes, and from the fifth on to a temporary file. Here they stay in memory.
   */
  shortTransaction<Result>(work: () => Result): Result {
    if (this.#database.inTransaction) return this.transaction(work);
    // SQLite reads this setting for that purpose only as a transaction begins. Sorting still uses files.
    this.exec('PRAGMA temp_store = MEMORY');
    try {
      this.#begin();
    } finally {
      this.exec('PRAGMA temp_store = DEFAULT');
    }
    return this.#commitAfter(work);
  }

  #commitAfter<Result>(work: () => Result): Result {
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } catch (error) {
      if (this.#database.inTransaction) this.run('ROLLBACK');
      throw error;
    }
  }

  /**
   * Commits without waiting for the disk, for work that can simply be done again. A power cut may
   * undo it, until any ordinary commit has followed. It cannot damage the file.
   */
  unsynced<Result>(work: () => Result): Result {
    this.exec(UNSYNCED);
    try {
      return work();
    } finally {
      this.exec(SYNCED);
    }
  }

  /** Runs many reads on one state of the workspace, and so takes the lock for reading only once. */
  reading<Result>(work: () => Result): Result {
    return this.#database.transaction(work).deferred();
  }

  /** SQLite's own waits grow to 100 ms, and would miss the pauses that an import leaves for others. */
  #begin(): void {
    const deadline = performance.now() + BUSY_TIMEOUT_MS;
    this.exec(`PRAGMA busy_timeout = ${RETRY_MS}`);
    try {
      while (!this.#tryToBegin(performance.now() > deadline));
    } finally {
      this.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}`);
    }
  }

  #tryToBegin(isLastTry: boolean): boolean {
    try {
      this.run('BEGIN IMMEDIATE');
      return true;
    } catch (error) {
      if (isLastTry || !errorCode(error).startsWith('SQLITE_BUSY')) throw error;
      return false;
    }
  }

  close(): void {
    this.#database.close();
  }
}

/** Each part of the store extends this, and holds the SQL for one table or a few related ones. */
export abstract class Table {
  protected readonly db: Connection;

  constructor(db: Connection) {
    this.db = db;
  }
}

export function versionOf(database: Sqlite.Database, path: string): number {
  const version = Number(database.pragma('user_version', { simple: true }));
  const isOurs = database.pragma('application_id', { simple: true }) === APPLICATION_ID;
  if (!isOurs && database.prepare('SELECT 1 FROM sqlite_schema').get()) {
    throw new WinnowError('unavailable', `"${path}" is a database, but not a Winnow workspace.`);
  }
  if (version > MIGRATIONS.length) {
    throw new WinnowError(
      'unavailable',
      `"${path}" was made by a newer Winnow. Update Winnow to open it.`,
    );
  }
  return version;
}

function migrate(database: Sqlite.Database, path: string): void {
  const upgrade = database.transaction(() => {
    // Read again under the lock, as another process may have just done this.
    for (const migration of MIGRATIONS.slice(versionOf(database, path))) database.exec(migration);
    database.pragma(`application_id = ${APPLICATION_ID}`);
    database.pragma(`user_version = ${MIGRATIONS.length}`);
  });
  upgrade.immediate();
}

/** Opens a workspace, or creates it. A file that is something else is left untouched. */
export function connect(path: string): Connection {
  // SQLite deletes the log when the last program closes the workspace.
  const wasInUse = existsSync(`${path}-wal`);
  let database: Sqlite.Database | undefined;
  try {
    database = new Sqlite(path, { timeout: BUSY_TIMEOUT_MS });
    const version = versionOf(database, path);
    if (version > 0 && version < MIGRATIONS.length) backUpBeforeUpgrade(database, path);
    // A compressed record is a few kilobytes, and would leave half of a default page empty.
    if (version === 0) database.pragma('page_size = 16384');
    database.pragma('journal_mode = WAL');
    database.pragma(`journal_size_limit = ${KEPT_LOG_BYTES}`);
    // WAL would otherwise let a power cut undo a change that was shown as saved.
    database.exec(SYNCED);
    database.pragma('fullfsync = ON');
    database.pragma('foreign_keys = ON');
    if (version < MIGRATIONS.length) migrate(database, path);
    return new Connection(database, wasInUse);
  } catch (error) {
    database?.close();
    throw unavailable(`The workspace "${path}" cannot be opened`, error);
  }
}

export function connectToRead(path: string): Connection {
  return new Connection(new Sqlite(path, { readonly: true, timeout: BUSY_TIMEOUT_MS }));
}

/** A reader that sees the workspace as it is now, whatever is written meanwhile. */
export function connectToSnapshot(path: string): Connection {
  const connection = connectToRead(path);
  connection.exec('BEGIN; SELECT 1 FROM settings;');
  return connection;
}
