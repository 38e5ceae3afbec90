import { Table } from './connection.ts';

export interface UndoStep {
  id: number;
  summary: string;
  key: number;
  /** This and `after` are revision numbers. */
  before: number;
  after: number;
  /** The ids of the entries that it made, separated by spaces. */
  entries: string;
  /** The log entry of the bulk action that it is part of. */
  batch: number | null;
}

const STEPS =
  'SELECT id, summary, record_key AS key, before, after, entries, batch FROM undo_steps';

/** Each person's own trail of changes, so that nobody undoes someone else's work. */
export class UndoSteps extends Table {
  push(author: string, step: Omit<UndoStep, 'id'>): void {
    const { summary, key, before, after, entries, batch } = step;
    this.db.run('DELETE FROM undo_steps WHERE author = ? AND undone = 1', author);
    const insert =
      'INSERT INTO undo_steps (author, summary, record_key, before, after, entries, batch) VALUES (?, ?, ?, ?, ?, ?, ?)';
    this.db.run(insert, author, summary, key, before, after, entries, batch);
  }

  nextToUndo(author: string): UndoStep | undefined {
    const select = `${STEPS} WHERE author = ? AND undone = 0 ORDER BY id DESC LIMIT 1`;
    return this.db.get(select, author);
  }

  /** Gives the latest step of an action that began while this bulk action was under way. */
  latestDuring(author: string, batch: number): UndoStep | undefined {
    const first = 'SELECT min(id) FROM undo_steps WHERE batch = @batch AND undone = 0';
    const select = `${STEPS} WHERE author = @author AND undone = 0 AND id > (${first})
      AND (batch IS NULL OR batch > @batch) ORDER BY id DESC LIMIT 1`;
    return this.db.get(select, { author, batch });
  }

  countInBatch(batch: number, undone: boolean): number {
    const count = 'SELECT count(*) FROM undo_steps WHERE batch = ? AND undone = ?';
    return this.db.number(count, batch, Number(undone));
  }

  nextToRedo(author: string): UndoStep | undefined {
    return this.db.get(`${STEPS} WHERE author = ? AND undone = 1 ORDER BY id LIMIT 1`, author);
  }

  inBatch(batch: number, undone: boolean, limit: number): UndoStep[] {
    const select = `${STEPS} WHERE batch = ? AND undone = ? LIMIT ?`;
    return this.db.all(select, batch, Number(undone), limit);
  }

  addEntry(id: number, entry: string): void {
    this.db.run("UPDATE undo_steps SET entries = entries || ' ' || ? WHERE id = ?", entry, id);
  }

  setUndone(id: number, undone: boolean): void {
    this.db.run('UPDATE undo_steps SET undone = ? WHERE id = ?', Number(undone), id);
  }

  /** Tells, once, that the step which came before this one in turn was removed with its record. */
  passRemovedBefore(id: number): boolean {
    const update =
      'UPDATE undo_steps SET is_behind_removed = 0 WHERE id = ? AND is_behind_removed RETURNING id';
    return this.db.hasRow(update, id);
  }

  drop(id: number): void {
    this.db.run('DELETE FROM undo_steps WHERE id = ?', id);
  }
}
