// Finds each record's row in the file, and keeps count of what matched and what did not.
import type { AttachedColumn, Attachment, AttachReport } from '#shared/attachments.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import { asKeyValue, foldedKey, freeName, ownValuesIn, valueNamed } from '../../records/values.ts';
import type { KeyedRows } from '../../store/keyed-rows.ts';
import type { LatestText } from '../../store/readings.ts';
import type { Store } from '../../store/store.ts';

const NAMED = 5;

interface KindCounts {
  matched: number;
  withoutRow: number;
  firstWithoutRow: number[];
}

/** An export names a row by its record's id, so the scores of its rows come back under that. */
function keyValueOf(store: Store, key: number, own: JsonObject, name: string): string | null {
  const value = valueNamed(own, name);
  const isId = value === undefined && name.toLowerCase() === 'id';
  return asKeyValue(isId ? store.records.get(key).id : value);
}

export class Join {
  readonly #store: Store;
  readonly #rows: KeyedRows;
  /** The records have the key under this name. */
  readonly #keyName: string;
  readonly #columns: AttachedColumn[];
  readonly #byKind = new Map<string, KindCounts>();
  readonly #firstKeyValues = new Set<string>();
  /** A record has a key of its own with the name of each of these columns. */
  readonly #clashes = new Set<AttachedColumn>();

  constructor(store: Store, rows: KeyedRows, keyName: string, columns: AttachedColumn[]) {
    this.#store = store;
    this.#rows = rows;
    this.#keyName = keyName;
    this.#columns = columns;
  }

  rowOf({ key, kind, text }: LatestText): { keyValue: string; cells: string } | undefined {
    const own = ownValuesIn(text);
    const keyValue = keyValueOf(this.#store, key, own, this.#keyName);
    const cells = keyValue === null ? undefined : this.#rows.match(keyValue);
    if (keyValue !== null && this.#firstKeyValues.size < NAMED) this.#firstKeyValues.add(keyValue);
    const counts = memoised(this.#byKind, kind, () => ({
      matched: 0,
      withoutRow: 0,
      firstWithoutRow: [],
    }));
    if (keyValue === null || cells === undefined) {
      counts.withoutRow += 1;
      if (counts.withoutRow <= NAMED) counts.firstWithoutRow.push(key);
      return undefined;
    }
    counts.matched += 1;
    const ownKeys = new Set(Object.keys(own).map(foldedKey));
    for (const column of this.#columns)
      if (ownKeys.has(foldedKey(column.name))) this.#clashes.add(column);
    return { keyValue, cells };
  }

  get kinds(): string[] {
    return [...this.#byKind].filter(([, { matched }]) => matched > 0).map(([kind]) => kind);
  }

  /** A column that clashes in one record is renamed in all, so that a name has one meaning. */
  get columns(): AttachedColumn[] {
    const taken = new Set(this.#columns.map(({ name }) => name));
    return this.#columns.map((column) => {
      if (!this.#clashes.has(column)) return column;
      const name = freeName(column.name, (each) => taken.has(each));
      taken.add(name);
      return { ...column, name };
    });
  }

  /** `others` are the other files that are attached. */
  report(others: Attachment[]): Omit<AttachReport, 'replacesEarlier'> {
    const counts = [...this.#byKind.values()].filter(({ matched }) => matched > 0);
    const columns = this.columns.map(({ name }) => name);
    return {
      matched: this.#rows.count({ isMatched: true }),
      unmatched: this.#rows.count({ isMatched: false }),
      columns,
      records: counts.reduce((sum, { matched }) => sum + matched, 0),
      recordsWithoutRow: counts.reduce((sum, { withoutRow }) => sum + withoutRow, 0),
      firstUnmatched: this.#rows.firstUnmatched(NAMED),
      firstWithoutRow: counts
        .flatMap(({ firstWithoutRow }) => firstWithoutRow)
        .slice(0, NAMED)
        .map((key) => this.#store.records.get(key).id),
      keysOfRecords: counts.length === 0 ? [...this.#firstKeyValues] : undefined,
      renamed: this.#columns
        .map(({ name }, index) => ({ from: name, to: columns[index] ?? name }))
        .filter(({ from, to }) => from !== to),
      covered: others
        .filter(({ kinds }) => kinds.some((kind) => this.kinds.includes(kind)))
        .map((other) => ({
          path: other.path,
          columns: columns.filter((column) => other.columns.some(({ name }) => name === column)),
        }))
        .filter((other) => other.columns.length > 0),
    };
  }
}
