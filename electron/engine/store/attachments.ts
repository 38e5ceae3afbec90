// The files whose columns are joined to records, and the row that each record has from each.
import type { Attachment } from '#shared/attachments.ts';
import { Table } from './connection.ts';

const DELETED_AT_ONCE = 500;
const DISCARDED = '(SELECT id FROM attachments WHERE NOT is_complete)';
const IS_CURRENT = 'judged = (SELECT judged FROM records WHERE key = record_key)';

export class Attachments extends Table {
  /** Gives them in the order in which they were attached. */
  all(): Attachment[] {
    return this.db
      .all<{ id: number; records: number; details: string }>(
        'SELECT id, records, details FROM attachments WHERE is_complete ORDER BY id',
      )
      .map(({ id, records, details }) => ({ id, ...JSON.parse(details), records }));
  }

  /** A score is about one answer, so a record that has changed since has no row. */
  cellsOf(id: number, recordKey: number): string | undefined {
    const select = `SELECT cells FROM attached_rows WHERE record_key = ? AND attachment_id = ? AND ${IS_CURRENT}`;
    return this.db.value(select, recordKey, id);
  }

  /** Counts the records that have changed since the file was attached. */
  countChanged(id: number): number {
    const select = `SELECT count(*) FROM attached_rows WHERE attachment_id = ? AND NOT ${IS_CURRENT}`;
    return this.db.number(select, id);
  }

  /** Gives the row of another record that had this one's subject and content, and this value of the key. */
  cellsOfCopy(id: number, recordKey: number, keyValue: string): string | undefined {
    const select = `SELECT cells FROM attached_rows WHERE attachment_id = ? AND key_value = ?
      AND (subject, judged) = (SELECT subject, judged FROM records WHERE key = ?) LIMIT 1`;
    return this.db.value(select, id, keyValue, recordKey);
  }

  /** Its rows are added in many transactions, and count only once it is completed. */
  begin(): number {
    return this.db.run('INSERT INTO attachments DEFAULT VALUES');
  }

  addRow(id: number, recordKey: number, keyValue: string, cells: string): void {
    const insert =
      'INSERT INTO attached_rows SELECT ?, key, subject, ?, ?, judged FROM records WHERE key = ?';
    this.db.run(insert, id, keyValue, cells, recordKey);
  }

  complete({ id, records, ...details }: Attachment): void {
    const update = 'UPDATE attachments SET is_complete = 1, records = ?, details = ? WHERE id = ?';
    this.db.run(update, records, JSON.stringify(details), id);
  }

  /** Its values are out of use at once. `deleteSomeDiscarded` then takes its rows away. */
  discard(id: number): void {
    this.db.run("UPDATE attachments SET is_complete = 0, details = '{}' WHERE id = ?", id);
  }

  /** Deletes some of what was discarded or never completed, and tells whether more is left. */
  deleteSomeDiscarded(): boolean {
    const some = `SELECT rowid FROM attached_rows WHERE attachment_id IN ${DISCARDED} LIMIT ${DELETED_AT_ONCE}`;
    this.db.run(`DELETE FROM attached_rows WHERE rowid IN (${some})`);
    if (this.db.hasRow(some)) return true;
    this.db.run('DELETE FROM attachments WHERE NOT is_complete');
    return false;
  }

  /** Call it after records were erased. It deletes these files, and any that has no record left. */
  erase(ids: number[]): void {
    for (const id of ids) this.discard(id);
    this.db.exec(`DELETE FROM attached_rows WHERE attachment_id IN ${DISCARDED};
      UPDATE attachments SET records = (SELECT count(*) FROM attached_rows WHERE attachment_id = id);
      DELETE FROM attachments WHERE records = 0`);
  }
}
