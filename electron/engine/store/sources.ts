import type { ReadingOptions } from '#shared/reading-options.ts';
import type { FileForm } from '../files/record-file.ts';
import { Table } from './connection.ts';

export interface Root {
  id: number;
  path: string;
}

export interface StoredFile {
  id: number;
  root: Root;
  path: string;
  form: FileForm;
}

interface FileRow {
  id: number;
  rootId: number;
  rootPath: string;
  path: string;
  form: string;
}

// A subquery, because this lookup is made for every ref, and as a join it takes eight times as long.
const FILES = `SELECT f.id, f.root_id AS rootId, (SELECT path FROM roots WHERE id = f.root_id) AS rootPath,
  f.path, f.form FROM files f`;

function toFile({ id, rootId, rootPath, path, form }: FileRow): StoredFile {
  return { id, root: { id: rootId, path: rootPath }, path, form: JSON.parse(form) };
}

/** The folders and files that records came from. */
export class Sources extends Table {
  roots(): Root[] {
    return this.db.all('SELECT id, path FROM roots ORDER BY path');
  }

  /** A root that the user has chosen need not hold its files. On Windows they may be on another drive. */
  rootsWithFilesOutside(): Root[] {
    return this.db.all(`SELECT id, path FROM roots WHERE id IN (SELECT root_id FROM files
      WHERE path GLOB '../*' OR path GLOB '?:/*' OR path GLOB '/*') ORDER BY path`);
  }

  /** A file that appears in it from now on is new, even if nothing looks for it until much later. */
  addRoot(path: string): Root {
    const insert = 'INSERT OR IGNORE INTO roots (path, watched_since) VALUES (?, ?)';
    this.db.run(insert, path, Date.now());
    return { id: this.db.number('SELECT id FROM roots WHERE path = ?', path), path };
  }

  moveRoot(id: number, path: string): void {
    const remove = 'DELETE FROM roots WHERE path = ? AND id NOT IN (SELECT root_id FROM files)';
    this.db.run(remove, path);
    this.db.run('UPDATE roots SET path = ? WHERE id = ?', path, id);
  }

  file(id: number): StoredFile {
    const row = this.db.get<FileRow>(`${FILES} WHERE f.id = ?`, id);
    if (!row) throw new Error(`The workspace has no file numbered ${id}.`);
    return toFile(row);
  }

  findFile(rootId: number, path: string): StoredFile | undefined {
    const row = this.db.get<FileRow>(`${FILES} WHERE f.root_id = ? AND f.path = ?`, rootId, path);
    return row && toFile(row);
  }

  filesIn(rootId: number): { id: number; path: string }[] {
    return this.db.all('SELECT id, path FROM files WHERE root_id = ? ORDER BY id', rootId);
  }

  /** The files in the same folder as `path` whose names end in `suffix`. */
  pathsBeside(rootId: number, path: string, suffix: string): string[] {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    const select = `SELECT path FROM files WHERE root_id = @rootId AND path >= @folder AND path < @folder || char(0x10ffff)
       AND substr(path, -length(@suffix)) = @suffix AND instr(substr(path, length(@folder) + 1), '/') = 0`;
    return this.db.column(select, { rootId, folder, suffix });
  }

  countFiles(rootId: number): number {
    return this.db.number('SELECT count(*) FROM files WHERE root_id = ?', rootId);
  }

  saveFile(root: Root, path: string, form: FileForm): StoredFile {
    const insert = `INSERT INTO files (root_id, path, form) VALUES (?, ?, ?)
       ON CONFLICT DO UPDATE SET form = excluded.form RETURNING id`;
    const id = this.db.number(insert, root.id, path, JSON.stringify(form));
    return { id, root, path, form };
  }

  optionsOf(id: number): ReadingOptions {
    return JSON.parse(this.db.value('SELECT options FROM files WHERE id = ?', id) ?? '{}');
  }

  setOptions(id: number, options: ReadingOptions): void {
    this.db.run('UPDATE files SET options = ? WHERE id = ?', JSON.stringify(options), id);
  }

  moveFile(id: number, rootId: number, path: string): void {
    this.db.run('UPDATE files SET root_id = ?, path = ? WHERE id = ?', rootId, path, id);
  }
}
