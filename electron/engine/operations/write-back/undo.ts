// Gives the files of the latest write-back their earlier bytes again. It takes back no verdict: the
// records only wait to be written again.

import { WinnowError } from '#shared/errors.ts';
import { isAccepted } from '#shared/review.ts';
import type { UndoWriteBackReport } from '#shared/write-back.ts';
import { statIfPresent } from '../../files/paths.ts';
import { rewrittenBytes } from '../../files/rewrite.ts';
import { causeOf } from '../../files/system-errors.ts';
import type { Bytes } from '../../files/text-stream.ts';
import type { Job } from '../../job.ts';
import { eachInTransactions } from '../../pace.ts';
import { promptHolderOf } from '../../records/evidence.ts';
import { conflictFinding } from '../../sources/reporting.ts';
import type { StoredFile } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';
import type { ReplacedRecord, WrittenFile } from '../../store/written-files.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { importStoredFiles } from '../import/import.ts';
import { recheckAll } from '../recheck.ts';
import { lockSources } from '../source-lock.ts';
import { folderIsGone } from './guards.ts';
import { SourceFile } from './source-file.ts';

const CHANGED_SINCE = 'it has changed since the write-back, and that change would be lost';
const HOLDS_PROMPT =
  'it holds the prompt of an acceptance in another file, which could not be restored';
const FILE_START = { line: 1, column: 1 };

/** `hash` is that of the text which the file is to hold again. */
type RestoredRecord = ReplacedRecord & { hash: string };

async function bytesBefore(
  store: Store,
  id: number,
  path: string,
  replaced: ReplacedRecord[],
): Promise<Bytes> {
  if (store.writtenFiles.hasCopy(id)) return store.writtenFiles.copyOf(id);
  const splices = replaced.map(({ key, before, start, end }) => {
    return { start, end, text: () => store.revisions.text(key, before) };
  });
  return await rewrittenBytes(path, splices);
}

/** Leaves out a record that has been imported from another text or file since the write-back. */
async function restorable(
  store: Store,
  fileId: number,
  replaced: ReplacedRecord[],
  job: Job,
): Promise<RestoredRecord[]> {
  const records: RestoredRecord[] = [];
  await job.each(replaced, (each) => {
    const record = store.records.get(each.key);
    const { hash } = store.revisions.header(each.key, each.before);
    const known = [hash, store.revisions.header(each.key, each.after).hash];
    if (record.fileId === fileId && known.includes(record.sourceHash))
      records.push({ ...each, hash });
  });
  return records;
}

function noteRestored(store: Store, { key, hash, after, sourceIdBefore }: RestoredRecord): void {
  const { revision, audit, errors } = store.records.get(key);
  store.records.setSource(key, sourceIdBefore, hash);
  store.journal.finish(key);
  const state = store.reviewStates.get(key);
  // A plain verdict stood on the same file before it was written, so there is nothing to work out.
  const isPlain = audit === 'here' && revision === after && errors === 0;
  if (state && (!isPlain || state.repair || state.refusal)) store.reviewStates.markDue(key);
}

/** Tells whether the file has to be read again, for the workspace to know all that it holds. */
async function restoreFile(
  workspace: Workspace,
  file: StoredFile,
  { id, hashBefore, hashAfter }: WrittenFile,
  { author, job }: Caller,
): Promise<boolean> {
  const { store } = workspace;
  if (!statIfPresent(file.root.path)) throw new Error(folderIsGone(file));
  const source = new SourceFile(store, file, job);
  const hashNow = await source.hash();
  // A killed undo, or Git, may have brought the old bytes back already.
  const isAsBefore = hashNow === hashBefore;
  if (!isAsBefore && hashNow !== hashAfter) throw new Error(CHANGED_SINCE);

  const replaced = store.writtenFiles.replacedIn(id);
  const records = await restorable(store, file.id, replaced, job);
  source.removeAbandoned(records);
  const whenReady = (hash: string): void => {
    if (hash !== hashBefore) throw new Error('the workspace does not hold its earlier bytes');
  };
  if (!isAsBefore) {
    const content = await bytesBefore(store, id, source.path, replaced);
    await source.replace({ content, texts: records, whenReady });
  }

  // The elements of an array move to other lines, as they did when it was written.
  const needsReading =
    isAsBefore || records.length < replaced.length || file.form.container === 'array';
  await eachInTransactions(store, job.withoutCancelling(), records, (record) =>
    noteRestored(store, record),
  );
  store.transaction(() => {
    if (!needsReading) source.noteAsRead();
    store.writtenFiles.forget(id);
    workspace.log(author, { action: 'undo-write-back', keys: replaced.map(({ key }) => key) });
  });
  return needsReading;
}

/** An acceptance that stays in its file must keep the prompt that it was given on. */
async function addPromptFiles(
  store: Store,
  id: number,
  fileIds: Set<number>,
  job: Job,
): Promise<void> {
  await job.each(store.writtenFiles.replacedIn(id), ({ key, after }) => {
    if (!isAccepted(store.revisions.header(key, after).status)) return;
    const holder = promptHolderOf(store, store.records.get(key));
    if (holder) fileIds.add(holder.fileId);
  });
}

/** A file that is refused stays to be undone later. */
export async function undoWriteBack(
  workspace: Workspace,
  _request: object,
  caller: Caller,
): Promise<UndoWriteBackReport> {
  const { store } = workspace;
  const { job } = caller;
  using _lock = await lockSources(workspace, job);
  await recheckAll(workspace, job);
  const report: UndoWriteBackReport = { files: 0, records: 0, refused: 0, findings: [] };
  const toRead: StoredFile[] = [];
  const promptFiles = new Set<number>();

  // Prompts were written first, and so come last here.
  const files = store.writtenFiles.ofLatestRun();
  for (const [done, written] of files.entries()) {
    await job.yieldAndReport({ label: 'Restoring files', done, total: files.length });
    const file = store.sources.file(written.fileId);
    try {
      if (promptFiles.has(file.id)) throw new Error(HOLDS_PROMPT);
      if (await restoreFile(workspace, file, written, caller)) toRead.push(file);
      report.files += 1;
      report.records += written.records;
    } catch (error) {
      if (error instanceof WinnowError) throw error;
      const message = `This file was not restored, because ${causeOf(error)}.`;
      report.findings.push(conflictFinding(file.path, FILE_START, message));
      report.refused += 1;
      await addPromptFiles(store, written.id, promptFiles, job);
    }
  }
  if (toRead.length > 0) await importStoredFiles(workspace, toRead, caller);
  await recheckAll(workspace, job);
  return report;
}
