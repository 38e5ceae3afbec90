// Writes changed records into one source file, and keeps what it takes to undo that.

import { join } from 'node:path';
import { WinnowError } from '#shared/errors.ts';
import { statIfPresent } from '../../files/paths.ts';
import { rewrittenBytes } from '../../files/rewrite.ts';
import { fileBytes, isCompressed } from '../../files/text-stream.ts';
import type { Job } from '../../job.ts';
import { eachInTransactions } from '../../pace.ts';
import { loadInPlaceOf } from '../../records/stored-links.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { StoredFile } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';
import type { ReplacedRecord, WriteBackRun } from '../../store/written-files.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { importStoredFiles } from '../import/import.ts';
import { noteWritten } from '../import/own-writes.ts';
import { CHANGED, cannotReplace, folderIsGone, GONE, obstacleToWriting } from './guards.ts';
import { type LocatedRecord, locate } from './locate.ts';
import { SourceFile } from './source-file.ts';

const textOf = (store: Store, { key, revision }: StoredRecord): string =>
  store.revisions.text(key, revision);

/** Says where each record will stand once it is written, and which revision it replaces. */
async function replacementsOf(
  store: Store,
  found: LocatedRecord[],
  job: Job,
): Promise<ReplacedRecord[]> {
  const replaced: ReplacedRecord[] = [];
  let shift = 0;
  await job.each(found, ({ record, hash, start, end }) => {
    const { key, revision: after, sourceId: sourceIdBefore } = record;
    const { length } = textOf(store, record);
    const before = store.revisions.numberWithHash(key, hash) ?? 1;
    const range = { start: start + shift, end: start + shift + length };
    replaced.push({ key, before, after, sourceIdBefore, ...range });
    shift += length - (end - start);
  });
  return replaced;
}

/** The revisions give back the bytes of any file but a compressed one, so only that is copied. */
async function keepCopyIfCompressed(
  store: Store,
  id: number,
  path: string,
  job: Job,
): Promise<void> {
  if (!(await isCompressed(path))) return;
  for await (const chunk of fileBytes(path)) {
    store.unsynced(() => store.writtenFiles.addToCopy(id, chunk));
    await job.yieldAndReport();
  }
}

/** What an undo needs is on disk before the file is replaced. Without `run`, nothing is kept. */
async function replaceRecords(
  store: Store,
  source: SourceFile,
  found: LocatedRecord[],
  { run, job }: { run?: WriteBackRun; job: Job },
): Promise<void> {
  const replaceWith = async (whenReady: (hash: string) => void): Promise<void> => {
    const splices = found.map(({ record, start, end }) => {
      return { start, end, text: () => textOf(store, record) };
    });
    const texts = found.map(({ record }) => record);
    await source.replace({ content: await rewrittenBytes(source.path, splices), texts, whenReady });
  };
  if (!run) return await replaceWith(() => {});

  const { writtenFiles } = store;
  const hashBefore = await source.hash();
  const replaced = await replacementsOf(store, found, job);
  const id = store.unsynced(() => writtenFiles.begin(run, source.file.id, hashBefore));
  try {
    await keepCopyIfCompressed(store, id, source.path, job);
    await replaceWith((hashAfter) => writtenFiles.complete(id, hashAfter, replaced));
  } catch (error) {
    store.transaction(() => writtenFiles.forget(id));
    throw error;
  }
}

async function rewriteFile(
  workspace: Workspace,
  file: StoredFile,
  records: StoredRecord[],
  { author, job, run }: Caller & { run?: WriteBackRun },
): Promise<StoredRecord[]> {
  const { store } = workspace;
  const source = new SourceFile(store, file, job);
  const found = await locate(store, file, records, job);
  if (found.length === 0) return [];
  // A write-back that was killed may have written them all, and is then still the one to undo.
  const isNeeded = found.some(({ record, hash }) => hash !== record.hash);
  const written = found.map(({ record }) => record);
  source.removeAbandoned(written);
  if (isNeeded) await replaceRecords(store, source, found, { run, job });

  await eachInTransactions(store, job.withoutCancelling(), written, (record) => {
    const { matchKey } = loadInPlaceOf(store, record, textOf(store, record));
    // A verdict may have been given since the text was chosen.
    noteWritten(store, store.records.get(record.key), matchKey, record.hash);
    if (record !== written.at(-1)) return;
    source.noteAsRead();
    if (run && isNeeded) store.writtenFiles.forgetRunsBefore(run.run);
    workspace.log(author, { action: 'write-back', keys: written.map(({ key }) => key) });
  });
  return written;
}

/** Gives the reason for each record that was not written. It can be undone as part of a `run`. */
export async function writeIntoFile(
  workspace: Workspace,
  file: StoredFile,
  records: StoredRecord[],
  caller: Caller & { run?: WriteBackRun },
): Promise<Map<StoredRecord, string>> {
  const { store } = workspace;
  const every = (reason: string) => new Map(records.map((record) => [record, reason]));
  if (!statIfPresent(file.root.path)) return every(folderIsGone(file));
  const obstacles = new Map<StoredRecord, string>();
  await caller.job.each(records, (record) => {
    const obstacle = record.conflicted ? undefined : obstacleToWriting(store, record);
    if (obstacle) obstacles.set(record, obstacle);
  });
  const writable = records.filter((record) => !record.conflicted && !obstacles.has(record));
  let written: Set<StoredRecord>;
  try {
    const exists = statIfPresent(join(file.root.path, file.path));
    written = new Set(
      exists && writable.length > 0 ? await rewriteFile(workspace, file, writable, caller) : [],
    );
  } catch (error) {
    if (error instanceof WinnowError) throw error;
    return every(cannotReplace(error));
  }

  const left = records.filter((record) => !written.has(record));
  // Reading the file again records each conflict, and the lines to which an array's elements moved.
  if (left.length > 0 || file.form.container === 'array')
    await importStoredFiles(workspace, [file], caller);
  const reasonFor = (record: StoredRecord): string =>
    obstacles.get(record) ?? (store.records.get(record.key).missing ? GONE : CHANGED);
  return new Map(left.map((record) => [record, reasonFor(record)]));
}
