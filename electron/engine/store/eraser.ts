// Takes files out of a workspace, with every trace of their records.
import { type Connection, Table } from './connection.ts';
import { Imports } from './imports.ts';
import { EVER_IN_FILES } from './removal-scope.ts';
import type { Texts } from './texts.ts';
import { Vectors } from './vectors.ts';
import { WrittenFiles } from './written-files.ts';

const DOOMED = '(SELECT key FROM temp.doomed)';
const EXPORTS = `(SELECT export_id FROM exported_records WHERE record_key IN ${DOOMED})`;
const FILES = '(SELECT value FROM json_each(?))';

/** Found from the schema, so that a later table cannot be forgotten. The log keeps its hashes. */
const RECORD_COLUMNS = `SELECT t.name AS "table", c.name AS "column" FROM sqlite_schema t, pragma_table_info(t.name) c
  WHERE t.type = 'table' AND t.name <> 'log' AND c.name IN ('record_key', 'other_key')`;

export class Eraser extends Table {
  readonly #texts: Texts;

  constructor(db: Connection, texts: Texts) {
    super(db);
    this.#texts = texts;
  }

  /** Runs `work`, which erases. Checking each foreign key would read whole tables for every record. */
  withoutForeignKeys<Result>(work: () => Result): Result {
    this.db.exec('PRAGMA foreign_keys = OFF');
    try {
      return work();
    } finally {
      this.db.exec('PRAGMA foreign_keys = ON');
    }
  }

  /** Must run inside a transaction. Gives the number of records, and the exports that held any. */
  erase(fileIds: number[]): { records: number; exports: string[] } {
    const db = this.db;
    const files = JSON.stringify(fileIds);
    db.exec(
      'CREATE TEMP TABLE IF NOT EXISTS doomed (key INTEGER PRIMARY KEY); DELETE FROM temp.doomed',
    );
    db.run(`INSERT INTO temp.doomed ${EVER_IN_FILES}`, { files });
    const records = db.number('SELECT count(*) FROM temp.doomed');
    const exports = db.column<string>(`SELECT DISTINCT folder FROM exports WHERE id IN ${EXPORTS}`);
    this.#queueWhatIsLeft(files);
    this.#eraseQueries();
    this.#keepEntriesOfTwins();
    this.#markStepsBehind();
    this.#eraseWriteBacks(files);
    this.#eraseRecords();
    // A vector gives away much of its sentence, and does not say which record that is from.
    new Vectors(db).erase();
    for (const table of ['conflicts', 'unfinished_imports'])
      db.run(`DELETE FROM ${table} WHERE file_id IN ${FILES}`, files);
    new Imports(db).forgetEnded();
    for (const table of ['seen_files', 'consulted_files'])
      db.run(
        `DELETE FROM ${table} WHERE (root_id, path) IN (SELECT root_id, path FROM files WHERE id IN ${FILES})`,
        files,
      );
    db.run(`DELETE FROM files WHERE id IN ${FILES}`, files);
    db.exec(`UPDATE records SET conflicted = 0 WHERE conflicted = 1 AND key NOT IN (SELECT record_key FROM conflicts);
      DELETE FROM roots WHERE id NOT IN (SELECT root_id FROM files);
      DELETE FROM seen_files WHERE root_id NOT IN (SELECT id FROM roots);
      DELETE FROM consulted_files WHERE root_id NOT IN (SELECT id FROM roots);
      DELETE FROM ref_targets WHERE id NOT IN (SELECT target_id FROM record_refs);
      DELETE FROM tallies WHERE total = 0; DELETE FROM digests;
      DELETE FROM scenes; DELETE FROM scene_inputs; UPDATE scans SET scene_id = NULL;
      DELETE FROM paths; DELETE FROM path_values; DELETE FROM path_rereads`);
    return { records, exports };
  }

  /** Writes the file anew, so that no free page or log frame holds what was deleted. Tells whether it could. */
  compact(): boolean {
    this.db.exec("INSERT INTO search (search) VALUES ('optimize'); VACUUM");
    return this.db.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy === 0;
  }

  #queueWhatIsLeft(files: string): void {
    this.db.run(
      `INSERT OR IGNORE INTO rechecks SELECT record_key FROM refs WHERE path IN (
         SELECT path FROM files WHERE id IN ${FILES} UNION SELECT name FROM names WHERE record_key IN ${DOOMED})`,
      files,
    );
  }

  /** What was searched for, or given as a label, may be the very text that must not stay. */
  #eraseQueries(): void {
    this.db.exec(`UPDATE exports SET recipe = json_set(recipe, '$.query', '') WHERE id IN ${EXPORTS};
      UPDATE log SET payload = NULL WHERE record_key IS NULL AND CASE payload ->> 'action'
        WHEN 'export' THEN payload ->> 'id' IN ${EXPORTS}
        WHEN 'sample' THEN 1
        WHEN 'bulk' THEN seq IN (SELECT batch FROM undo_steps WHERE record_key IN ${DOOMED})
          OR seq NOT IN (SELECT batch FROM undo_steps WHERE batch IS NOT NULL) END`);
  }

  /** A verdict is on every record with its subject, and stays while one of them does. */
  #keepEntriesOfTwins(): void {
    const twin = `SELECT t.key FROM records d JOIN records t ON t.subject = d.subject AND t.pair = d.pair
      WHERE d.key = entries.record_key AND t.key NOT IN ${DOOMED}`;
    this.db.exec(`UPDATE entries SET record_key = (${twin}) WHERE record_key IN ${DOOMED}
      AND only_for = 0 AND line ->> 'type' != 'repair' AND EXISTS (${twin})`);
  }

  /** Undo must not take an older step for one that goes. A bulk action goes only with its last record. */
  #markStepsBehind(): void {
    this.db.exec(`WITH trail AS (
        SELECT id, lead(record_key IN ${DOOMED}) OVER (
          PARTITION BY author, undone ORDER BY iif(undone, -id, id)) AS is_behind
        FROM undo_steps WHERE record_key NOT IN ${DOOMED} OR is_behind_removed OR batch IS NULL
          OR batch NOT IN (SELECT batch FROM undo_steps WHERE batch IS NOT NULL AND record_key NOT IN ${DOOMED}))
      UPDATE undo_steps SET is_behind_removed = 1 WHERE id IN (SELECT id FROM trail WHERE is_behind)`);
  }

  /** What is kept to undo a write-back may hold any record that the file has had. */
  #eraseWriteBacks(files: string): void {
    const everHolding = `SELECT value FROM json_each(?)
      UNION SELECT file_id FROM records WHERE key IN ${DOOMED}
      UNION SELECT file_id FROM former_files WHERE record_key IN ${DOOMED}`;
    new WrittenFiles(this.db).eraseOfFiles(everHolding, files);
  }

  #eraseRecords(): void {
    const db = this.db;
    this.#without('revisions_are_immutable', () => this.#texts.eraseBlocksOf(DOOMED));
    db.exec(`UPDATE log SET payload = NULL WHERE record_key IN ${DOOMED}`);
    this.#without('decisions_are_kept', () => {
      for (const { table, column } of db.all<{ table: string; column: string }>(RECORD_COLUMNS))
        db.exec(`DELETE FROM ${table} WHERE ${column} IN ${DOOMED}`);
    });
    db.exec(
      `DELETE FROM search WHERE rowid IN ${DOOMED}; DELETE FROM records WHERE key IN ${DOOMED}`,
    );
  }

  /** Lifts a trigger that guards against the very change that erasing makes. */
  #without(trigger: string, work: () => void): void {
    const guard = this.db.value<string>('SELECT sql FROM sqlite_schema WHERE name = ?', trigger);
    this.db.exec(`DROP TRIGGER ${trigger}`);
    work();
    this.db.exec(guard ?? '');
  }
}
