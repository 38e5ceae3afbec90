// Collections for a job that keeps something of each of millions of rows. Each is a temporary SQLite
// database, which stays in memory while it is small, and whose file goes when it is closed.
import Sqlite from 'better-sqlite3';

const CACHE_KILOBYTES = 2000;
const VALUES_IN_PAGE = 1000;

type Name = string | number;

export function temporaryDatabase(table: string): Sqlite.Database {
  const database = new Sqlite('');
  database.pragma('journal_mode = OFF');
  database.pragma(`cache_size = -${CACHE_KILOBYTES}`);
  // Nothing is ever committed, so pages reach the disk only when the cache is full.
  return database.exec(`CREATE TABLE ${table}; BEGIN`);
}

/** Values are kept as JSON, so `get` gives a copy, and a change to it has to be `set` again. */
export class ScratchMap<Key extends Name, Value> implements Disposable {
  readonly #database = temporaryDatabase('items (key PRIMARY KEY, value) WITHOUT ROWID');
  readonly #select = this.#database.prepare('SELECT value FROM items WHERE key = ?').pluck();
  readonly #insert = this.#database.prepare('INSERT OR REPLACE INTO items VALUES (?, ?)');

  get(key: Key): Value | undefined {
    const json = this.#select.get(key) as string | undefined;
    return json === undefined ? undefined : JSON.parse(json);
  }

  set(key: Key, value: Value): void {
    this.#insert.run(key, JSON.stringify(value));
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}

/** Values that are only ever read in the order in which they were added. */
export class ScratchSequence<Value> implements Iterable<Value>, Disposable {
  readonly #pages = new ScratchMap<number, Value[]>();
  #fullPages = 0;
  #lastPage: Value[] = [];

  add(value: Value): void {
    if (this.#lastPage.push(value) < VALUES_IN_PAGE) return;
    this.#pages.set(this.#fullPages, this.#lastPage);
    this.#fullPages += 1;
    this.#lastPage = [];
  }

  *[Symbol.iterator](): Generator<Value> {
    for (let page = 0; page < this.#fullPages; page += 1) yield* this.#pages.get(page) ?? [];
    yield* this.#lastPage;
  }

  [Symbol.dispose](): void {
    this.#pages[Symbol.dispose]();
  }
}

/** Lists of values, each under a name. It is quickest where all are added before any is read. */
export class ScratchLists<Key extends Name, Value> implements Disposable {
  readonly #database = temporaryDatabase('items (name, value)');
  readonly #insert = this.#database.prepare('INSERT INTO items VALUES (?, ?)');
  #select: Sqlite.Statement | undefined;

  add(name: Key, value: Value): void {
    this.#insert.run(name, JSON.stringify(value));
  }

  /** Gives the values in the order in which they were added. */
  get(name: Key): Value[] {
    return (this.#byName.all(name) as string[]).map((json) => JSON.parse(json));
  }

  first(name: Key): Value | undefined {
    const json = this.#byName.get(name) as string | undefined;
    return json === undefined ? undefined : JSON.parse(json);
  }

  get #byName(): Sqlite.Statement {
    this.#select ??= this.#database
      .exec('CREATE INDEX items_by_name ON items (name)')
      .prepare('SELECT value FROM items WHERE name = ? ORDER BY rowid')
      .pluck();
    return this.#select;
  }

  /** Gives the lists in the order in which they were begun, and leaves out those that are too short. */
  *all({ leastLength = 1 } = {}): Generator<[Key, Value[]]> {
    const select = `SELECT name, group_concat(value ORDER BY rowid) FROM items
      GROUP BY name HAVING count(*) >= ? ORDER BY min(rowid)`;
    const lists = this.#database.prepare<[number], [Key, string]>(select).raw();
    for (const [name, values] of lists.iterate(leastLength))
      yield [name, JSON.parse(`[${values}]`)];
  }

  /** Gives the names that sort first. */
  firstNames(count: number): Key[] {
    const select = 'SELECT name FROM items GROUP BY name ORDER BY name LIMIT ?';
    return this.#database.prepare<[number], Key>(select).pluck().all(count);
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}
