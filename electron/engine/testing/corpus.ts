// A real folder and a real workspace for one test, with the operations that a user has.
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { onTestFinished } from 'vitest';
import { BY_ID } from '#shared/queue.ts';
import { DEFAULT_RECIPE } from '#shared/training.ts';
import { Engine } from '../engine.ts';
import { findRecord } from '../operations/find-record.ts';
import { connect } from '../store/connection.ts';
import { jsonLines, linkedFiles } from './fixtures.ts';
import { newFolder, writeFiles } from './folders.ts';

export function scratchFolder() {
  const folder = newFolder();
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

let emptyWorkspace: Buffer | undefined;

/** Running the migrations takes most of a short test's time, so they run once and the file is copied. */
function createWorkspace(path) {
  if (emptyWorkspace) return writeFileSync(path, emptyWorkspace);
  connect(path).close();
  emptyWorkspace = readFileSync(path);
}

export class Corpus {
  scratch = scratchFolder();
  root = join(this.scratch, 'corpus');
  workspacePath = join(this.scratch, 'test.winnow');
  #engine;

  constructor(files = {}, linked = linkedFiles()) {
    this.write({ ...linked, ...files });
    onTestFinished(() => this.restart());
  }

  /** Has these records in one file, beside `files`. */
  static holding = (records, files = {}) =>
    Corpus.imported({ ...files, 'experiments/r.jsonl': jsonLines(records) });

  static async imported(files, linked = undefined) {
    const corpus = new Corpus(files, linked);
    await corpus.import();
    return corpus;
  }

  /** It is opened at once, as in the window, so that what needs no waiting is answered without it. */
  get engine() {
    if (!this.#engine && !existsSync(this.workspacePath)) createWorkspace(this.workspacePath);
    this.#engine ??= new Engine(this.workspacePath);
    this.#engine.workspaceFile.open({ creates: true });
    return this.#engine;
  }

  get workspace() {
    return this.engine.workspaceFile.open();
  }

  restart() {
    this.#engine?.[Symbol.dispose]();
    this.#engine = undefined;
  }

  path = (path) => join(this.root, path);
  write = (files) => writeFiles(this.root, files);
  read = (path) => readFileSync(this.path(path), 'utf8');
  bytes = (path) => readFileSync(this.path(path));

  run = (name, request = {}, options = {}) =>
    this.engine.run(name, request, { author: 'reviewer-a', isInWindow: true, ...options });
  import = (path = '.', options = {}) =>
    this.run('importFiles', { paths: [this.path(path)], ...options });
  validate = (path = '.') => runOnce('validateFiles', { paths: [this.path(path)] });
  writeBack = (query = '') => this.run('writeBack', { query });

  target(id) {
    const { key, revision } = findRecord(this.workspace, id);
    return { key, revision };
  }

  keyOf = (id) => ({ key: this.target(id).key });
  record = (id) => this.run('getRecord', this.keyOf(id));
  value = (id) => JSON.parse(this.record(id).text);
  review = (id, change, caller) => this.run('review', { ...this.target(id), change }, caller);
  reasons = (id) => this.run('listHistory', this.keyOf(id)).map(({ reason }) => reason);
  ids = (query) =>
    this.run('listRecords', { selection: { query }, sort: BY_ID, limit: 1000 }).map(({ id }) => id);

  /** Saves the editor's text after `edit` has changed it. */
  edit(id, edit) {
    const target = this.target(id);
    return this.run('saveSource', {
      ...target,
      text: edit(this.run('readSource', this.keyOf(id)).text),
    });
  }

  resolve(id, keep) {
    const target = this.target(id);
    return this.run('resolveConflict', {
      ...target,
      conflict: this.run('readConflict', this.keyOf(id)).id,
      keep,
    });
  }

  async export(recipe = {}, name = 'out', signing = undefined) {
    const folder = join(this.scratch, name);
    const summary = await this.run('exportTrainingSet', {
      recipe: { ...DEFAULT_RECIPE, ...recipe },
      folder,
      signing,
    });
    const read = (path) => readFileSync(join(folder, path), 'utf8');
    const lines = (path) =>
      read(path)
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line));
    const rows = () => Object.keys(summary.splits).flatMap((split) => lines(`data/${split}.jsonl`));
    const leftOut = () =>
      lines('excluded.jsonl').map(({ id, reason, detail }) => `${id} ${reason} ${detail}`.trim());
    return { summary, folder, read, lines, rows, leftOut };
  }
}

/** The failure that an operation ends with. It is an error for it to succeed. */
export async function failureOf(operation) {
  try {
    await operation();
  } catch (error) {
    if (error.failure) return error.failure;
    throw error;
  }
  throw new Error('The operation was not refused.');
}

/** Runs an operation as the command line does, on a workspace that is opened for it alone. */
export async function runOnce(name, request, workspacePath = join(scratchFolder(), 'none.winnow')) {
  using engine = new Engine(workspacePath);
  return await engine.run(name, request);
}

/** Runs a statement behind the engine's back. A query gives its first value. */
export function inDatabase(corpus, sql) {
  const database = new Sqlite(corpus.workspacePath);
  try {
    const statement = database.prepare(sql);
    return statement.reader ? statement.pluck().get() : statement.run();
  } finally {
    database.close();
  }
}

/** Gives all that the doctor finds wrong with the workspace. */
export async function faultsOf(corpus) {
  const { checks } = await corpus.run('checkWorkspace', { repairs: false });
  return checks.flatMap(({ problems }) => problems);
}
