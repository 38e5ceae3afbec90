// The `datasets` loader reads JSON Lines in pieces of 10 MiB. Where a column holds nothing but dates
// throughout a piece, it rewrites them, whatever type the card declares.
import { hasString, isObject, type Json } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import type { ExportRow } from './row.ts';

const DATE = /^\d{4}-\d\d-\d\d([T ]\d\d(:\d\d){0,2}(Z|[+-][\d:]{2,5})?)?$/;
/** No piece but a file's last is as short as this, in characters of its rows' JSON. */
const SHORTEST_PIECE = 1024 * 1024;

const isDate = (text: string): boolean => DATE.test(text);

/** Gives the columns of a value that hold only dates. Each key of a list of turns is one column. */
function dateColumnsOf(value: Json | undefined, column = ''): string[] {
  if (typeof value === 'string') return isDate(value) ? [column] : [];
  if (isObject(value))
    return Object.keys(value).flatMap((key) => dateColumnsOf(value[key], `${column}/${key}`));
  if (!Array.isArray(value)) return [];
  const [first = [], ...others] = value.map((item) => dateColumnsOf(item, column));
  return first.filter((name) => others.every((names) => names.includes(name)));
}

export class DateColumns {
  /** For each split, it holds the length of the latest rows in which a column has had only dates. */
  readonly #stretches = new Map<string, Map<string, number>>();
  #hasLongStretch = false;

  add({ split, values }: ExportRow): void {
    const stretches = memoised(this.#stretches, split, () => new Map<string, number>());
    // Few rows have a date, and naming the columns costs more than looking for one.
    const columns = hasString(values, isDate) ? dateColumnsOf(values) : [];
    // A missing value does not keep the loader from taking a column for dates.
    const isMissing = (column: string): boolean =>
      (values[column.split('/')[1] ?? ''] ?? null) === null;
    for (const column of stretches.keys())
      if (!columns.includes(column) && !isMissing(column)) stretches.delete(column);
    for (const column of columns) {
      const length = (stretches.get(column) ?? 0) + JSON.stringify(values).length;
      stretches.set(column, length);
      this.#hasLongStretch ||= length > SHORTEST_PIECE;
    }
  }

  /** A file's last piece may be a single row, so any stretch that reaches the end counts. */
  get mayBeRewritten(): boolean {
    return this.#hasLongStretch || this.#stretches.values().some(({ size }) => size > 0);
  }
}
