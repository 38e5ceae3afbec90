// Writes changed records into their source files.

import { accessSync, constants, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import type { WriteBackReport } from '#shared/reports.ts';
import { replaceFile, temporarySibling } from '../files/atomic.ts';
import { fingerprint } from '../files/digests.ts';
import { hashText } from '../files/encoding.ts';
import { statIfPresent } from '../files/paths.ts';
import { openRecordFile } from '../files/record-file.ts';
import { isFault, type RecordText } from '../files/record-text.ts';
import { rewrittenBytes, type Splice } from '../files/rewrite.ts';
import { causeOf } from '../files/system-errors.ts';
import { fileBytes } from '../files/text-stream.ts';
import type { Job } from '../job.ts';
import { kindOf, kindsOf } from '../records/kinds.ts';
import { loadInPlaceOf } from '../records/stored-links.ts';
import { conflictFinding } from '../sources/reporting.ts';
import { selectionCondition } from '../store/query-sql.ts';
import type { StoredRecord } from '../store/records.ts';
import type { StoredFile } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import type { Caller, Workspace } from '../workspace.ts';
import { importStoredFiles } from './import/import.ts';
import { noteWritten } from './import/own-writes.ts';
import { recheckAll } from './recheck.ts';
import { scanIfAskedFor } from './scan.ts';
import { lockSources } from './source-lock.ts';
import { importChangedPrompts, obstacleToWriting } from './write-back-guards.ts';

interface LocatedRecord {
  record: StoredRecord;
  start: number;
  end: number;
}

const CHANGED = 'it has changed in its file too. Resolve the conflict first';
const GONE = 'it is no longer in its file, and write-back never recreates a record';

/** Finds each record by the text that its file should still hold, wherever that stands by now. */
async function locate(
  store: Store,
  { root, path: name }: StoredFile,
  records: StoredRecord[],
  job: Job,
): Promise<LocatedRecord[]> {
  const expecting = records.flatMap((record) => {
    const begun = store.journal.unfinished(record.key).map(({ hash }) => hash);
    const hashes = new Set([record.sourceHash, record.hash, ...begun]);
    return [...hashes].map((hash) => ({ hash, record }));
  });
  // The first record comes last, where it is quick to take off.
  expecting.reverse();
  const byHash = Map.groupBy(expecting, ({ hash }) => hash);
  const byPlace = new Map(
    expecting.map(({ hash, record }) => [`${hash} ${record.position}`, record]),
  );
  const found = new Map<number, LocatedRecord>();
  const firstNotFound = (hash: string): StoredRecord | undefined => {
    const waiting = byHash.get(hash) ?? [];
    while (found.has(waiting.at(-1)?.record.key ?? 0)) waiting.pop();
    return waiting.at(-1)?.record;
  };
  const claim = ({ text, offset, position }: RecordText): void => {
    const hash = hashText(text);
    // Of identical rows, a record takes the one at its own position.
    const record = byPlace.get(`${hash} ${position}`) ?? firstNotFound(hash);
    if (record && offset !== undefined)
      found.set(record.key, { record, start: offset, end: offset + text.length });
  };

  const path = join(root.path, name);
  const { parts } = await openRecordFile(fileBytes(path), name, {
    path,
    isOwnRecord: kindsOf(store).isOwnRecord,
  });
  for await (const part of parts) {
    if (!isFault(part)) claim(part);
    await job.yieldAndReport();
  }
  return [...found.values()];
}

async function rewriteFile(
  workspace: Workspace,
  file: StoredFile,
  records: StoredRecord[],
  caller: Caller,
): Promise<StoredRecord[]> {
  const { store } = workspace;
  const path = join(file.root.path, file.path);
  if (realpathSync.native(path) !== path) throw new Error('it has been replaced by a link');
  // Renaming over a file needs no permission on the file itself, but read-only means hands off.
  accessSync(path, constants.W_OK);
  const unchanged = fingerprint(path);
  const found = await locate(store, file, records, caller.job);
  if (found.length === 0) return [];

  const temporary = temporarySibling(path);
  const textOf = ({ key, revision }: StoredRecord): string =>
    store.revisions.get(key, revision).text;
  const splices = found.map(
    ({ record, ...range }): Splice => ({ ...range, text: () => textOf(record) }),
  );
  store.transaction(() => {
    for (const { record } of found) {
      for (const { temporaryPath } of store.journal.unfinished(record.key))
        rmSync(temporaryPath, { force: true });
      store.journal.begin(record.key, record.hash, temporary);
    }
  });
  const confirm = (): void => {
    if (fingerprint(path) !== unchanged) throw new Error('another program changed it just now');
  };
  await replaceFile({ path, temporary, content: await rewrittenBytes(path, splices), confirm });

  store.transaction(() => {
    for (const { record } of found) {
      const { matchKey } = loadInPlaceOf(store, record, textOf(record));
      noteWritten(store, record, matchKey, record.hash);
    }
    // What another program had changed in it is still to be offered.
    if (store.seenFiles.readFingerprintOf(file.root.id, file.path) === unchanged)
      store.seenFiles.noteRead(file.root.id, file.path, fingerprint(path));
    const keys = found.map(({ record }) => record.key);
    workspace.log(caller.author, { action: 'write-back', keys });
  });
  return found.map(({ record }) => record);
}

/** Gives the reason for each record that was not written. */
export async function writeIntoFile(
  workspace: Workspace,
  file: StoredFile,
  records: StoredRecord[],
  caller: Caller,
): Promise<Map<StoredRecord, string>> {
  const { store } = workspace;
  const every = (reason: string) => new Map(records.map((record) => [record, reason]));
  if (!statIfPresent(file.root.path))
    return every(`the folder ${file.root.path} is gone. Relocate it first`);
  const obstacles = new Map<StoredRecord, string>();
  for (const record of records) {
    const obstacle = record.conflicted ? undefined : obstacleToWriting(store, record);
    if (obstacle) obstacles.set(record, obstacle);
  }
  const writable = records.filter((record) => !record.conflicted && !obstacles.has(record));
  let written: Set<StoredRecord>;
  try {
    const exists = statIfPresent(join(file.root.path, file.path));
    written = new Set(
      exists && writable.length > 0 ? await rewriteFile(workspace, file, writable, caller) : [],
    );
  } catch (error) {
    if (error instanceof WinnowError) throw error;
    return every(`its file cannot be replaced: ${causeOf(error)}`);
  }

  const left = records.filter((record) => !written.has(record));
  // Reading the file again records each conflict, and the lines to which an array's elements moved.
  if (left.length > 0 || file.form.container === 'array')
    await importStoredFiles(workspace, [file], caller);
  const reasonFor = (record: StoredRecord): string =>
    obstacles.get(record) ?? (store.records.get(record.key).missing ? GONE : CHANGED);
  return new Map(left.map((record) => [record, reasonFor(record)]));
}

export async function writeBack(
  workspace: Workspace,
  { query }: { query: string },
  caller: Caller,
): Promise<WriteBackReport> {
  const { store, fields } = workspace;
  using _lock = await lockSources(workspace, caller.job);
  await scanIfAskedFor(workspace, query, caller.job);
  const unwritten = selectionCondition({ view: 'is:unwritten', query }, fields);
  await recheckAll(workspace, caller.job);
  await importChangedPrompts(workspace, store.lists.keys(unwritten), caller);
  // Prompts go first, since an acceptance is written only beside the prompt that it was given on.
  const isPrompt = (key: number): boolean =>
    kindOf(store, store.records.get(key)).links?.holdsPrompt === true;
  const { prompts = [], others = [] } = Object.groupBy(store.lists.keys(unwritten), (key) =>
    isPrompt(key) ? 'prompts' : 'others',
  );
  const keys = [...prompts, ...others];
  const report: WriteBackReport = { written: 0, conflicts: 0, files: 0, missing: 0, findings: [] };

  for (const [fileId, keysInFile] of Map.groupBy(keys, (key) => store.records.get(key).fileId)) {
    const done = report.written + report.conflicts;
    await caller.job.yieldAndReport({ label: 'Writing files', done, total: keys.length });
    const file = store.sources.file(fileId);
    const records = keysInFile
      .map((key) => store.records.get(key))
      .filter(({ missing }) => !missing);
    report.missing += keysInFile.length - records.length;
    if (records.length === 0) continue;

    const refused = await writeIntoFile(workspace, file, records, caller);
    for (const [record, reason] of refused) {
      const message = `"${record.id}" was not written, because ${reason}.`;
      report.findings.push(conflictFinding(file.path, record, message));
    }
    report.conflicts += refused.size;
    report.written += records.length - refused.size;
    if (refused.size < records.length) report.files += 1;
  }
  await recheckAll(workspace, caller.job);
  return report;
}
