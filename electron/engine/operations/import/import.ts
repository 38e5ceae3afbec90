import { join } from 'node:path';
import type { ReadingOptions, RowSample } from '#shared/reading-options.ts';
import type { ImportReport } from '#shared/reports.ts';
import { isBinaryName } from '../../files/formats/index.ts';
import { realPathIfPresent, STANDARD_INPUT, statIfPresent } from '../../files/paths.ts';
import { CHUNK_BYTES, fileBytes } from '../../files/text-stream.ts';
import { kindsOf } from '../../records/kinds.ts';
import { setReadingOptions } from '../../records/reading-options.ts';
import { kindFilesFor, rubricFilesFor } from '../../sources/kind-files.ts';
import { planSources, type SourceRequest } from '../../sources/plan.ts';
import { faultFinding } from '../../sources/reporting.ts';
import { drawRows } from '../../sources/row-sample.ts';
import type { SourceFile } from '../../sources/scan.ts';
import type { AskedImport } from '../../store/imports.ts';
import type { StoredFile } from '../../store/sources.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { onSources } from '../handler.ts';
import { recheckAll } from '../recheck.ts';
import { lockSources } from '../source-lock.ts';
import { ImportRun } from './import-run.ts';

interface ImportRequest extends SourceRequest {
  sample?: RowSample;
  /** Of a file that was sampled, only the sample is read again. */
  keepsSamples?: boolean;
}

function sizeOf({ root, path }: SourceFile): number {
  return statIfPresent(join(root, path))?.size ?? 0;
}

/** It is not known for standard input, nor for a file that is not read from its start to its end. */
function totalBytes(sizes: Map<SourceFile, number>): number | undefined {
  if (sizes.keys().some(({ bytes, path }) => bytes || isBinaryName(path))) return undefined;
  return sizes.values().reduce((sum, size) => sum + size, 0);
}

async function* countedBytes(
  { root, path }: SourceFile,
  progress: { done: number },
): AsyncGenerator<Buffer> {
  for await (const chunk of fileBytes(join(root, path))) {
    progress.done += chunk.length;
    yield chunk;
  }
}

/** A small file is left to be read in one piece, which is quicker than as a stream. */
function bytesOf(file: SourceFile, size: number, progress: { done: number }): SourceFile['bytes'] {
  return file.bytes ?? (size > CHUNK_BYTES ? countedBytes(file, progress) : undefined);
}

/** Kind files are stored first, in a run of their own, since they decide what the other files hold. */
async function importKindFiles(
  workspace: Workspace,
  files: SourceFile[],
  caller: Caller,
): Promise<ImportReport | undefined> {
  if (files.length === 0) return undefined;
  using run = new ImportRun(workspace, caller);
  for (const file of files) await run.reader.read(await run.reader.roots.at(file.root), file);
  return await run.finish();
}

function storeTurnOptions({ store }: Workspace, run: ImportRun, options: ReadingOptions): void {
  if (options.numbering === undefined && options.roles === undefined) return;
  for (const { stored } of run.reader.filesWithNames)
    if (stored) store.transaction(() => setReadingOptions(store, stored.id, options));
}

/** A file that was read in full before is looked at by every export, whether or not this import reaches it. */
function hasUnreadFile({ store }: Workspace, files: SourceFile[]): boolean {
  const rootIds = new Map(store.sources.roots().map(({ path, id }) => [path, id]));
  return files.some(({ root, path }) => {
    const rootId = rootIds.get(root) ?? 0;
    return (
      !store.seenFiles.readFingerprintOf(rootId, path) ||
      store.sources.findFile(rootId, path)?.form.isSample
    );
  });
}

/** Gives the request as it can be run again from any folder. Standard input cannot be. */
function toRunAgain({ input: _, paths, root, ...rest }: ImportRequest): AskedImport['request'] {
  const onDisk = paths.filter((path) => path !== STANDARD_INPUT);
  return { ...rest, paths: onDisk.map(realPathIfPresent), root: root && realPathIfPresent(root) };
}

export async function importFiles(
  workspace: Workspace,
  request: ImportRequest,
  caller: Caller,
): Promise<ImportReport> {
  using _lock = await lockSources(workspace, caller.job);
  await recheckAll(workspace, caller.job);
  const knownRoots = workspace.store.sources.roots().map(({ path }) => path);
  const plan = await planSources(request, caller.job, knownRoots);
  const kindFiles = kindFilesFor(plan.files);
  const { added = 0, updated = 0 } = (await importKindFiles(workspace, kindFiles, caller)) ?? {};
  const { sample, options = {} } = request;
  const setting = { kinds: kindsOf(workspace.store), reading: options, job: caller.job };
  const drawn = sample && (await drawRows(plan, sample, setting));
  using run = new ImportRun(workspace, caller);
  if (hasUnreadFile(workspace, plan.files)) run.noteAsked(toRunAgain(request));
  run.report.sample = drawn && { drawn: drawn.drawn, population: drawn.population };
  // This run meets them again, as unchanged.
  Object.assign(run.report, { added, updated, unchanged: 0 - added - updated });
  if (kindFiles.length > 0) run.report.kindFiles = kindFiles.length;
  const rubricFiles = rubricFilesFor(plan.files);
  if (rubricFiles.length > 0) run.report.rubricFiles = rubricFiles.length;
  run.report.skippedFiles = plan.skipped;
  run.report.unreadable = plan.unreadable.length;
  run.report.findings = plan.unreadable.map(({ path, fault }) => faultFinding(path, fault));

  const sizes = new Map(plan.files.map((file) => [file, sizeOf(file)]));
  run.reader.progress.total = sample ? undefined : totalBytes(sizes);
  for (const file of [...plan.files, ...kindFiles, ...rubricFiles]) {
    const root = await run.reader.roots.at(file.root);
    const size = sizes.get(file) ?? 0;
    const doneAfter = run.reader.progress.done + size;
    const bytes = bytesOf(file, size, run.reader.progress);
    const reading = { ...options, positions: drawn?.positions.get(join(file.root, file.path)) };
    const endsSample = !sample && !request.keepsSamples;
    await run.reader.read(root, { ...file, bytes, reading, endsSample });
    run.reader.progress.done = doneAfter;
  }
  await run.readListers();
  await run.readSought();
  run.reader.flush();
  storeTurnOptions(workspace, run, options);
  // A folder that could not be listed in full says nothing about what is gone from it.
  if (plan.unreadable.length === 0) await run.revisitFolders(new Set(plan.folders));
  return await run.finish();
}

export async function importStoredFiles(
  workspace: Workspace,
  files: StoredFile[],
  caller: Caller,
): Promise<ImportReport> {
  using _lock = await lockSources(workspace, caller.job);
  await recheckAll(workspace, caller.job);
  using run = new ImportRun(workspace, caller);
  for (const file of files) await run.reader.revisit(file);
  return await run.finish();
}

export const importHandlers = onSources({
  importLinked(workspace, { key }, caller) {
    const { sources, records } = workspace.store;
    return importStoredFiles(workspace, [sources.file(records.get(key).fileId)], caller);
  },
});
