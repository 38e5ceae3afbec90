import { randomUUID } from 'node:crypto';
import { posix } from 'node:path';
import { Table } from './connection.ts';
import type { KeyRange } from './search-index.ts';

export interface StoredScene {
  id: number;
  token: string;
}

export interface ScanResult {
  sceneId: number;
  readDisk: boolean;
  isIncomplete: boolean;
  evidence: number;
  risk: number;
}

/** The input of a scene whose records nothing lists. No file has this path. */
export const ANY_LISTER = '/lister';

/** The input that stands for every file in a folder with the same last two extensions. */
export function siblingsInput(path: string, suffix = /(\.[^./]*){0,2}$/.exec(path)?.[0]): string {
  return `${posix.dirname(path)}/*${suffix}`;
}

/** Which records wait to be scanned for evidence, and what each scan depended on. */
export class Scans extends Table {
  queue(key: number): void {
    this.db.run(
      'INSERT INTO scans (record_key) VALUES (?) ON CONFLICT DO UPDATE SET scene_id = NULL, read_disk = 0',
      key,
    );
  }

  queueNew(keys: number[]): void {
    this.db.run(
      'INSERT INTO scans (record_key) SELECT value FROM json_each(?)',
      JSON.stringify(keys),
    );
  }

  /** Drops the scan of a record that is not, or no longer, of a kind that is scanned. */
  forget(key: number): void {
    this.db.run('DELETE FROM scans WHERE record_key = ?', key);
    this.#setCounts(key, 0, 0);
  }

  isWaiting(key: number): boolean {
    return this.db.hasRow('SELECT 1 FROM scans WHERE record_key = ? AND scene_id IS NULL', key);
  }

  /** Tells whether some of the record's hidden text was missing or broken at its last scan. */
  isIncomplete(key: number): boolean {
    return this.db.hasRow('SELECT 1 FROM scans WHERE record_key = ? AND is_incomplete', key);
  }

  /** Marks the waiting records of a kind in a range as scanned and without a match, in one step. */
  saveAsClean(kind: string, rootId: number, sceneId: number, range: KeyRange): void {
    const ofKind = `SELECT 1 FROM records r WHERE r.key = record_key AND r.kind = ? AND r.evidence = 0
      AND (SELECT root_id FROM files WHERE id = r.file_id) = ?
      AND NOT EXISTS (SELECT 1 FROM meanings m WHERE m.record_key = r.key AND m.is_waiting = 1)`;
    const update = `UPDATE scans SET scene_id = ? WHERE scene_id IS NULL
      AND record_key BETWEEN @firstKey AND @lastKey AND EXISTS (${ofKind})`;
    this.db.run(update, sceneId, kind, rootId, range);
  }

  waiting(limit: number): number[] {
    return this.db.column('SELECT record_key FROM scans WHERE scene_id IS NULL LIMIT ?', limit);
  }

  countWaiting(): number {
    return this.db.number('SELECT count(*) FROM scans WHERE scene_id IS NULL');
  }

  save(key: number, { sceneId, readDisk, isIncomplete, evidence, risk }: ScanResult): void {
    const insert = 'INSERT OR REPLACE INTO scans VALUES (?, ?, ?, ?)';
    this.db.run(insert, key, sceneId, Number(readDisk), Number(isIncomplete));
    this.#setCounts(key, evidence, risk);
  }

  findScene(rootId: number, name: string): StoredScene | undefined {
    const select = 'SELECT id, token FROM scenes WHERE root_id = ? AND name = ?';
    return this.db.get(select, rootId, name);
  }

  addScene(rootId: number, name: string, inputs: Iterable<string>): StoredScene {
    const token = randomUUID();
    const id = this.db.run('INSERT INTO scenes VALUES (NULL, ?, ?, ?)', rootId, name, token);
    for (const path of inputs)
      this.db.run('INSERT OR IGNORE INTO scene_inputs VALUES (?, ?)', id, path.normalize());
    return { id, token };
  }

  /** Every record of a scene that read this file waits for a new scan. */
  dropScenesReading(rootId: number, path: string): void {
    const input = path.normalize();
    const remove =
      'DELETE FROM scenes WHERE id IN (SELECT scene_id FROM scene_inputs WHERE path IN (?, ?)) AND +root_id = ?';
    this.db.run(remove, input, siblingsInput(input), rootId);
  }

  queueAll(): void {
    this.db.run('DELETE FROM scenes');
  }

  /** Files that are not records can change unseen, so what read one is scanned after each import. */
  queueDiskReaders(): void {
    this.db.run('UPDATE scans SET scene_id = NULL WHERE read_disk = 1');
  }

  #setCounts(key: number, evidence: number, risk: number): void {
    // Read first, since an update with triggers is dear even when it changes nothing.
    const select = 'SELECT evidence, risk FROM records WHERE key = ?';
    const stored = this.db.get<{ evidence: number; risk: number }>(select, key);
    if (stored?.evidence === evidence && stored.risk === risk) return;
    this.db.run('UPDATE records SET evidence = ?, risk = ? WHERE key = ?', evidence, risk, key);
  }
}
