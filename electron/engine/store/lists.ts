// The rows of a list, and counts of them.
import type { QueueRow } from '#shared/queue.ts';
import type { RecordRow, RecordVersion } from '#shared/records.ts';
import { type Condition, EVERY_KEY, IN_SLICE, type ValueRows } from './conditions.ts';
import { Table } from './connection.ts';
import { type Page, Pages } from './pages.ts';
import { SLOTS } from './summaries.ts';

type BooleanColumn = 'missing' | 'conflicted' | 'unwritten' | 'isBulk';
type RawRow = Omit<RecordRow, BooleanColumn | 'columns'> &
  Record<BooleanColumn, number> & { columns: string; state: string | null };

export interface ListedVersion extends RecordVersion {
  kind: string;
  fileId: number;
}

const COUNT_SLICE = 5000;
const VARIED = { ofEachKind: 20, ofFiles: 200, evenlySpread: 200 };

const ROW = `SELECT r.key, r.revision, r.judged, r.id, r.kind, f.path, r.status, r.audit, r.reviewer,
  r.errors, r.warnings, r.flags, r.excerpt,
  (SELECT CASE WHEN scene_id IS NULL THEN 'waiting' ELSE 'done' END FROM scans WHERE record_key = r.key) AS scan,
  r.evidence, json_array(${SLOTS.join(', ')}) AS columns, r.missing, r.conflicted, r.unwritten,
  s.state, s.is_bulk AS isBulk
  FROM records r JOIN files f ON f.id = r.file_id LEFT JOIN standings s ON s.record_key = r.key WHERE r.key = ?`;

const joined = (where: Condition, rows: ValueRows): string =>
  `FROM (${rows.sql}) x CROSS JOIN records r NOT INDEXED ON r.key = x.record_key
   WHERE x.record_key ${IN_SLICE} AND ${where.sql}`;

/** Gives at most `most` whole numbers, evenly spread, that end with `last`. */
function spreadUpTo(last: number, most: number): number[] {
  const length = Math.min(last, most);
  return Array.from({ length }, (_, index) => Math.ceil(((index + 1) * last) / length));
}

export class Lists extends Table {
  row(key: number): RecordRow {
    const found = this.db.get<RawRow>(ROW, key);
    if (!found) throw new Error(`The workspace has no record numbered ${key}.`);
    const { state, ...row } = found;
    return {
      ...row,
      missing: row.missing === 1,
      conflicted: row.conflicted === 1,
      unwritten: row.unwritten === 1,
      isBulk: row.isBulk === 1,
      isDisputed: state === 'disputed',
      columns: JSON.parse(row.columns),
    };
  }

  page(page: Page): QueueRow[] {
    const cursors = new Pages(this.db).cursors(page);
    if (page.backwards) cursors.reverse();
    return cursors.map((cursor) => ({ ...this.row(cursor.key), cursor }));
  }

  labelsOf(key: number): string[] {
    return this.db.column("SELECT value FROM tags WHERE record_key = ? AND name = 'label'", key);
  }

  /** Gives a few hundred records at most, from every kind, from many files and from all over the workspace. */
  variedKeys(): number[] {
    const { db } = this;
    const ofKind = `SELECT key FROM records WHERE kind = ? ORDER BY id_order LIMIT ${VARIED.ofEachKind}`;
    const firstInFile = 'SELECT key FROM records WHERE file_id = ? LIMIT 1';
    const firstFrom = 'SELECT key FROM records WHERE key >= ? ORDER BY key LIMIT 1';
    const kinds = db.column<string>('SELECT DISTINCT kind FROM tallies WHERE total > 0');
    const files = spreadUpTo(db.number('SELECT max(id) FROM files'), VARIED.ofFiles);
    const places = spreadUpTo(db.number('SELECT max(key) FROM records'), VARIED.evenlySpread);
    const keys = [
      ...kinds.flatMap((kind) => db.column<number>(ofKind, kind)),
      ...files.flatMap((file) => db.column<number>(firstInFile, file)),
      ...places.flatMap((place) => db.column<number>(firstFrom, place)),
    ];
    return [...new Set(keys)];
  }

  countByKind(): Record<string, number> {
    const select =
      'SELECT kind, sum(total) AS total FROM tallies GROUP BY kind HAVING sum(total) > 0';
    const rows = this.db.all<{ kind: string; total: number }>(select);
    return Object.fromEntries(rows.map(({ kind, total }) => [kind, total]));
  }

  /** For a condition that is `tallied`. It reads no record. */
  countTallied({ sql, parameters }: Condition): number {
    return this.db.number(`SELECT sum(total) FROM tallies r WHERE ${sql}`, ...parameters);
  }

  /** Partial counts that add up to the whole. The caller can give way between them. */
  *countInSlices(where: Condition): Generator<number> {
    const { sql, parameters, tallied } = where;
    if (tallied) {
      yield this.countTallied(where);
      return;
    }
    const select = `SELECT count(*) AS count FROM records r NOT INDEXED WHERE r.key ${IN_SLICE} AND ${sql}`;
    for (const [row] of this.#inSlices<{ count: number }>(select, parameters))
      yield row?.count ?? 0;
  }

  matches({ sql, parameters }: Condition, key: number): boolean {
    const select = `SELECT 1 FROM records r NOT INDEXED WHERE r.key ${IN_SLICE} AND ${sql}`;
    return this.db.hasRow(select, ...parameters, { firstKey: BigInt(key), lastKey: BigInt(key) });
  }

  hasAny(where: Condition): boolean {
    return this.countInSlices(where).some((count) => count > 0);
  }

  *#inSlices<Row>(sql: string, parameters: unknown[], from = 0): Generator<Row[]> {
    const lastKey = this.db.number('SELECT max(key) FROM records');
    for (let first = from; first <= lastKey; first += COUNT_SLICE) {
      const slice = { firstKey: BigInt(first), lastKey: BigInt(first + COUNT_SLICE - 1) };
      yield this.db.all(sql, ...parameters, slice);
    }
  }

  /** Gives the answers of the records after a key. No index has those, so it reads the records. */
  answersAfter(key: number): Generator<{ key: number; answer: string }[]> {
    const select = `SELECT key, answer FROM records WHERE key ${IN_SLICE} AND answer <> ''`;
    return this.#inSlices(select, [], key + 1);
  }

  /** For each slice, how many of the matches have each value. */
  countByValue(where: Condition, rows: ValueRows): Generator<{ value: string; count: number }[]> {
    return this.#inSlices(
      `SELECT x.value, count(DISTINCT r.key) AS count ${joined(where, rows)} GROUP BY x.value COLLATE NOCASE`,
      [...rows.parameters, ...where.parameters],
    );
  }

  /** `id` has the text's hash too, where ids may repeat. */
  valuesOf(
    where: Condition,
    rows: ValueRows,
  ): Generator<{ key: number; id: string; judged: string; value: string }[]> {
    return this.#inSlices(
      `SELECT r.key, r.id || iif(r.source_id IS NULL, r.source_hash, '') AS id, r.judged, x.value ${joined(where, rows)}`,
      [...rows.parameters, ...where.parameters],
    );
  }

  /** Gives what `keys` does, with each record's revision, kind and file. */
  versions({ sql, parameters }: Condition): ListedVersion[] {
    const select = `SELECT r.key, r.revision, r.kind, r.file_id AS fileId FROM records r WHERE ${sql} ORDER BY r.id_order, r.hash`;
    return this.db.all(select, ...parameters, EVERY_KEY);
  }

  /** Every match, in an order that does not depend on the order of import. */
  keys({ sql, parameters }: Condition): number[] {
    const select = `SELECT r.key FROM records r WHERE ${sql} ORDER BY r.id_order, r.hash`;
    return this.db.column(select, ...parameters, EVERY_KEY);
  }
}
