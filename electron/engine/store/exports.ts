import {
  type ExportRecipe,
  exportRecipe,
  type Inclusion,
  type PastExport,
  type SavedRecipe,
} from '#shared/training.ts';
import { Table } from './connection.ts';
import { pageByPage } from './paging.ts';

export interface ExportedRecord {
  key: number;
  revision: number;
  split: string;
  digest: string;
}

export interface ComparedRecord {
  key: number;
  before?: ExportedRecord;
  after?: ExportedRecord;
}

const RECORDS_AT_ONCE = 1000;

const parseRecipe = (text: string): ExportRecipe => exportRecipe.parse(JSON.parse(text));

/** Saved recipes, and what each past export held. */
export class Exports extends Table {
  recipes(): SavedRecipe[] {
    return this.db
      .all<{ name: string; recipe: string }>('SELECT name, recipe FROM recipes ORDER BY name')
      .map(({ name, recipe }) => ({ name, recipe: parseRecipe(recipe) }));
  }

  saveRecipe({ name, recipe }: SavedRecipe): void {
    this.db.run('INSERT OR REPLACE INTO recipes VALUES (?, ?)', name, JSON.stringify(recipe));
  }

  deleteRecipe(name: string): void {
    this.db.run('DELETE FROM recipes WHERE name = ?', name);
  }

  allowEvaluationFile(path: string): void {
    this.db.run('INSERT OR IGNORE INTO evaluation_files VALUES (?)', path);
  }

  isEvaluationFile(path: string): boolean {
    return this.db.hasRow('SELECT 1 FROM evaluation_files WHERE path = ?', path);
  }

  add(past: Omit<PastExport, 'id'>, records: Iterable<ExportedRecord>): number {
    const { at, author, folder, recipe, rows, splits, signer } = past;
    const row = [at, author, folder, JSON.stringify(recipe), rows, JSON.stringify(splits), signer];
    const id = this.db.run('INSERT INTO exports VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)', ...row);
    const insert = 'INSERT INTO exported_records VALUES (?, ?, ?, ?, ?)';
    for (const { key, revision, split, digest } of records)
      this.db.run(insert, id, key, revision, split, digest);
    return id;
  }

  /** Gives the newest first. */
  all(): PastExport[] {
    return this.db
      .all<Omit<PastExport, 'recipe' | 'splits'> & { recipe: string; splits: string }>(
        'SELECT * FROM exports ORDER BY id DESC',
      )
      .map((row) => ({ ...row, recipe: parseRecipe(row.recipe), splits: JSON.parse(row.splits) }));
  }

  /** Gives each record of either export, with what each of the two held of it. */
  *sideBySide(before: number, after: number): Generator<ComparedRecord> {
    const [earlier, later] = [this.#recordsOf(before), this.#recordsOf(after)];
    let [one, other] = [earlier.next().value, later.next().value];
    while (one || other) {
      const key = Math.min(one?.key ?? Infinity, other?.key ?? Infinity);
      const compared = {
        key,
        before: one?.key === key ? one : undefined,
        after: other?.key === key ? other : undefined,
      };
      yield compared;
      if (compared.before) one = earlier.next().value;
      if (compared.after) other = later.next().value;
    }
  }

  holding(key: number): Inclusion[] {
    const select = `SELECT e.id, e.at, e.folder, e.recipe ->> 'format' AS format, x.split, x.revision
       FROM exports e CROSS JOIN exported_records x ON x.export_id = e.id AND x.record_key = ? ORDER BY e.id DESC`;
    return this.db.all(select, key);
  }

  /** Gives them in the order of their keys. */
  #recordsOf(id: number): Generator<ExportedRecord, undefined> {
    const select = `SELECT record_key AS key, revision, split, digest FROM exported_records
      WHERE export_id = ? AND record_key > ? ORDER BY record_key LIMIT ${RECORDS_AT_ONCE}`;
    return pageByPage((lastKey) => this.db.all<ExportedRecord>(select, id, lastKey));
  }
}
