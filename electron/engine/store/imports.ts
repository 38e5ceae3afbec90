// Which imports were cut short, and which records each found gone or back. An import is named by its time.

import { join, relative } from 'node:path';
import { memoised } from '#shared/memoised.ts';
import type { ReadingOptions, RowSample } from '#shared/reading-options.ts';
import { isInside } from '../files/paths.ts';
import { Table } from './connection.ts';
import { OBJECTED_TO } from './records.ts';

/** An import has found a record gone, or has found it again. */
interface Sighting {
  at: string;
  isGone: boolean;
}

const NO_SIGHTINGS: Sighting[] = [];

type Logged =
  | { action: 'missing' | 'returned'; at: string; keys: number[] }
  | { action: 'resume'; at: string; imports: string[] };

export class ImportHistory {
  /** Records that went and came together share one list, since there may be a million. */
  readonly #sightings = new Map<number, Sighting[]>();
  readonly #foundGone = new Map<string, number[][]>();
  readonly #withReturns = new Set<string>();
  readonly #resumed = new Map<string, string[]>();
  readonly #finishers = new Map<string, string[]>();

  add(entry: Logged): void {
    const { at } = entry;
    if (entry.action === 'resume') {
      this.#resumed.set(at, entry.imports);
      for (const each of entry.imports) memoised(this.#finishers, each, () => []).push(at);
      return;
    }
    const isGone = entry.action === 'missing';
    if (isGone) memoised(this.#foundGone, at, () => []).push(entry.keys);
    else this.#withReturns.add(at);
    const extended = new Map<Sighting[], Sighting[]>();
    for (const key of entry.keys) {
      const earlier = this.#of(key);
      this.#sightings.set(
        key,
        memoised(extended, earlier, () => [...earlier, { at, isGone }]),
      );
    }
  }

  #of(key: number): Sighting[] {
    return this.#sightings.get(key) ?? NO_SIGHTINGS;
  }

  /** Gives the import that last found the record gone. */
  goneAt(key: number): string {
    return this.#of(key).findLast(({ isGone }) => isGone)?.at ?? '';
  }

  /** Gives each import that has found the record again, with the one that had found it gone. */
  returnsOf(key: number): { at: string; goneAt: string }[] {
    return this.#of(key).flatMap(({ at, isGone }, index, all) =>
      isGone ? [] : { at, goneAt: all[index - 1]?.at ?? '' },
    );
  }

  /** An import counts as one with those that were cut short, and whose files it has read again. */
  partsOf(at: string): string[] {
    return [at, ...(this.#resumed.get(at) ?? [])];
  }

  /** Gives the import itself, unless it was cut short and others have taken it up. */
  finishersOf(at: string): string[] {
    return this.#finishers.get(at) ?? [at];
  }

  /** Gives the records that the import found gone, whatever has become of them since. */
  foundGoneBy(at: string): number[] {
    return this.partsOf(at).flatMap((part) => this.#foundGone.get(part)?.flat() ?? []);
  }

  wentWith(key: number, at: string): boolean {
    return this.partsOf(at).includes(this.goneAt(key));
  }

  /** Tells whether records from before the import count as having come with it. */
  bringsEarlierRecords(at: string): boolean {
    return this.#resumed.has(at) || this.#withReturns.has(at);
  }
}

/** The files that an import has taken rows from, and those that it has found empty or gone. */
const ITS_FILES = `(SELECT file_id FROM unfinished_imports WHERE at = @at
  UNION SELECT value FROM json_each(@files))`;

/** Holds what it takes to run an import again. Its paths are absolute. */
export interface AskedImport {
  at: string;
  request: {
    paths: string[];
    root?: string;
    only?: string;
    options?: ReadingOptions;
    sample?: RowSample;
    keepsSamples?: boolean;
  };
}

/** A setting's name is this, and then the import's time. */
const ASKED = 'import asked for at ';
const IS_ASKED = `name GLOB '${ASKED}*'`;
const ASKED_AT = `substr(name, ${ASKED.length + 1})`;
const IS_UNFINISHED = `${ASKED_AT} IN (SELECT at FROM unfinished_imports)`;

export class Imports extends Table {
  noteAsked({ at, request }: AskedImport): void {
    this.db.run(
      'INSERT OR REPLACE INTO settings VALUES (?, ?)',
      ASKED + at,
      JSON.stringify(request),
    );
  }

  /** One that has stored nothing, or whose files have since been read again or removed, does not count. */
  asked(): AskedImport[] {
    const select = `SELECT ${ASKED_AT} AS at, value FROM settings WHERE ${IS_ASKED} AND ${IS_UNFINISHED} ORDER BY name`;
    return this.db
      .all<{ at: string; value: string }>(select)
      .map(({ at, value }) => ({ at, request: JSON.parse(value) }));
  }

  /** Call this when a root's folder has moved. */
  moveAsked(from: string, to: string): void {
    const moved = (path: string): string =>
      isInside(from, path) ? join(to, relative(from, path)) : path;
    for (const { at, request } of this.asked()) {
      const { paths, root } = request;
      // A folder above the root still stands for what else it holds.
      const holdsRoot = paths.some((path) => path !== from && isInside(path, from));
      const now = {
        paths: [...paths.map(moved), ...(holdsRoot ? [to] : [])],
        root: root && moved(root),
      };
      this.noteAsked({ at, request: { ...request, ...now } });
    }
  }

  forgetAsked(at: string): void {
    this.db.run('DELETE FROM settings WHERE name = ?', ASKED + at);
  }

  forgetEnded(): void {
    this.db.run(`DELETE FROM settings WHERE ${IS_ASKED} AND NOT ${IS_UNFINISHED}`);
  }

  /** Gives a text that changes whenever an import begins on a file, or ends. */
  progressMark(): string {
    return this.db.value<string>("SELECT count(*) || ' ' || max(at) FROM unfinished_imports") ?? '';
  }

  noteBegun(at: string, fileId: number): void {
    this.db.run('INSERT OR IGNORE INTO unfinished_imports VALUES (?, ?)', fileId, at);
  }

  isUnfinishedIn(fileId: number): boolean {
    return this.db.hasRow('SELECT 1 FROM unfinished_imports WHERE file_id = ?', fileId);
  }

  /** Gives each import that has not ended, with the files that it began on. */
  unfinished(): { at: string; fileIds: number[] }[] {
    const select =
      'SELECT at, json_group_array(file_id) AS ids FROM unfinished_imports GROUP BY at';
    return this.db
      .all<{ at: string; ids: string }>(select)
      .map(({ at, ids }) => ({ at, fileIds: JSON.parse(ids) }));
  }

  /** Gives the accepted records in these files with the answer of one there that is older than `at`, and objected to. */
  acceptedLikeObjected(at: string, fileIds: number[]): { key: number; id: string }[] {
    const inFiles = 'file_id IN (SELECT value FROM json_each(@files))';
    const answers = `SELECT answer FROM records o INDEXED BY records_objected_to
      WHERE ${OBJECTED_TO} AND ${inFiles} AND answer <> ''
      AND EXISTS (SELECT 1 FROM revisions WHERE record_key = o.key AND at < @at)`;
    const select = `SELECT key, id FROM records WHERE ${inFiles} AND missing = 0 AND flags = 0
      AND status IN ('accepted', 'accepted_as_draft') AND answer IN (${answers}) ORDER BY id_order`;
    return this.db.all(select, { at, files: JSON.stringify(fileIds) });
  }

  /** Gives the other imports that began on any of this one's files, and never ended. */
  cutShortBefore(at: string, fullyRead: Set<number>): string[] {
    const select = `SELECT DISTINCT at FROM unfinished_imports WHERE at <> @at AND file_id IN ${ITS_FILES}`;
    return this.db.column(select, { at, files: JSON.stringify([...fullyRead]) });
  }

  noteFinished(at: string, fullyRead: Set<number>): void {
    const remove = `DELETE FROM unfinished_imports WHERE file_id IN ${ITS_FILES}`;
    this.db.run(remove, { at, files: JSON.stringify([...fullyRead]) });
    this.forgetEnded();
  }

  history(): ImportHistory {
    const select = `SELECT payload FROM log INDEXED BY log_of_imports
      WHERE record_key IS NULL AND payload ->> 'action' IN ('missing', 'returned', 'resume') ORDER BY seq`;
    const history = new ImportHistory();
    for (const payload of this.db.column<string>(select)) history.add(JSON.parse(payload));
    return history;
  }
}
