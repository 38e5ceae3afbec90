import { join } from 'node:path';
import type { FileFinding } from '#shared/findings.ts';
import { isWithin } from '#shared/json/pointer.ts';
import type { ImportReport } from '#shared/reports.ts';
import { describeFault, RUBRIC_KIND, type RubricFault } from '#shared/rubrics/rubric.ts';
import { KIND_FILES } from '../../families/index.ts';
import { refKey } from '../../files/paths.ts';
import { isFault } from '../../files/record-text.ts';
import { type Kind, type Ref, refsOf } from '../../kind.ts';
import { inTransactions } from '../../pace.ts';
import { refreshKinds } from '../../records/kinds.ts';
import { type LoadedRecord, problemsOf } from '../../records/load.ts';
import type { Stamp } from '../../records/revisions.ts';
import { checkContextOf, loadLatest } from '../../records/stored-links.ts';
import { unexplainedChangesOf } from '../../records/unexplained-changes.ts';
import { followAfterImport } from '../../review/changed-prompts.ts';
import { ancestorsFrom } from '../../sources/find-root.ts';
import { corpusFiles, mayList } from '../../sources/listers.ts';
import { NamedRecords } from '../../sources/named-records.ts';
import { fileFindings } from '../../sources/reporting.ts';
import { type SourceFile, scanFile } from '../../sources/scan.ts';
import type { AskedImport } from '../../store/imports.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { Root } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';
import type { Problem } from '../../validation/problem.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { joinBatches } from '../join-batches.ts';
import { applyWaitingEntries } from '../recheck.ts';
import { FileReader } from './file-reader.ts';
import { restoreIndexes } from './index-suspension.ts';
import { Matcher } from './matcher.ts';
import { markMissing } from './missing-records.ts';

const MATCHED_AT_ONCE = 10;

const isListed = ({ pointer }: Ref, { links }: Kind): boolean =>
  links?.listing !== undefined && isWithin(pointer, links.listing.pointer);

const asProblem = (fault: RubricFault): Problem => ({
  rule: 'rubric',
  severity: 'error',
  pointer: '',
  message: describeFault(fault),
});

/** One import, from reading files to marking what has vanished. Cut short, it can just be run again. */
export class ImportRun {
  readonly report: ImportReport = {
    added: 0,
    updated: 0,
    unchanged: 0,
    conflicts: 0,
    unreadable: 0,
    findings: [],
    lapses: [],
    kindErrors: [],
    moved: 0,
    missing: 0,
    missingWithChanges: 0,
    skipped: 0,
    skippedFiles: [],
    questions: [],
  };
  readonly reader: FileReader;

  readonly #workspace: Workspace;
  readonly #store: Store;
  readonly #caller: Caller;
  readonly #stamp: Stamp;
  readonly #matcher: Matcher;

  constructor(workspace: Workspace, caller: Caller) {
    this.#workspace = workspace;
    this.#store = workspace.store;
    this.#caller = caller;
    this.#stamp = workspace.stamp(caller.author);
    this.#matcher = new Matcher(this.#store, this.#stamp, this.report);
    this.reader = new FileReader(workspace, this.#matcher, this.report, caller);
  }

  /** Call this where nothing else would lead back to the files that a cut leaves unread. */
  noteAsked(request: AskedImport['request']): void {
    this.#store.imports.noteAsked({ at: this.#stamp.at, request });
  }

  /** Looks again at every stored file under these folders, to find those that are gone. */
  async revisitFolders(folders: Set<string>): Promise<void> {
    if (folders.size === 0) return;
    for (const root of this.#store.sources.roots()) {
      for (const file of this.#store.sources.filesIn(root.id)) {
        if (ancestorsFrom(join(root.path, file.path)).some((folder) => folders.has(folder)))
          await this.reader.revisit({ ...file, root });
        await this.#caller.job.yieldAndReport();
      }
    }
  }

  /**
   * Adds the scenes that list a file of this import, since a turn's hidden text and its readiness
   * depend on them. Their other turns were not asked for, and stay out.
   */
  async readListers(): Promise<void> {
    for (const root of this.reader.rootsWithAnswers.values()) {
      for (const path of corpusFiles(root.path)) {
        await this.#caller.job.yieldAndReport({ label: 'Looking for scenes', done: 0 });
        const source: SourceFile = { root: root.path, path, reached: 'linked' };
        if (this.reader.hasRead(root, path) || !mayList(root.path, path)) continue;
        if (await this.#listsAnyRead(root, source))
          await this.reader.read(root, source, { follows: (ref, kind) => !isListed(ref, kind) });
      }
    }
  }

  /** Adds the files with records that were sought by name and not found, such as transcripts. */
  async readSought(): Promise<void> {
    this.reader.flush();
    for (const { root, names } of [...this.reader.sought.values()]) {
      const wasRead = (path: string): boolean => this.reader.hasRead(root, path);
      const onDisk = new NamedRecords(root.path, this.#caller.job, wasRead);
      for (const name of [...names].filter((each) => !each.startsWith('kind:'))) {
        const known = this.#store.records.named(name, 1);
        for (const { fileId } of known) await this.reader.revisit(this.#store.sources.file(fileId));
        for (const path of known.length > 0 ? [] : await onDisk.pathsOf(name))
          await this.reader.read(root, { root: root.path, path, reached: 'linked' });
      }
    }
  }

  async #listsAnyRead(root: Root, source: SourceFile): Promise<boolean> {
    for await (const part of scanFile(source)) {
      if (isFault(part)) return false;
      const { intendedKind: kind, value } = part.loaded;
      const listed = refsOf(kind, value, source.path).filter((ref) => isListed(ref, kind));
      if (listed.some(({ target }) => this.reader.hasRead(root, refKey(target)))) return true;
    }
    return false;
  }

  async finish(): Promise<ImportReport> {
    this.reader.flush();
    // The set grows while it is walked, when a contested file contests another.
    for (const fileId of this.#matcher.contestedFiles) {
      await this.reader.revisit(this.#store.sources.file(fileId));
      this.reader.flush();
    }
    await restoreIndexes(this.#store, this.#caller.job);
    // An export's rows may have brought a kind file, for which its other rows wait.
    refreshKinds(this.#store);
    await this.#matchDeferredTexts();
    this.#logResumedImports();
    const gone = await markMissing(this.#store, this.#matcher, this.#stamp, this.#caller.job);
    Object.assign(this.report, gone);
    this.#closeOutdatedConflicts();
    // Any import joins, since a kind file, or a file that is only on disk, can change what belongs together.
    const wasRead = (key: number): boolean => this.#matcher.hasSeen(key);
    this.report.batches = await joinBatches(this.#store, this.#caller.job, this.#stamp, wasRead);
    this.#store.scans.queueDiskReaders();
    for (const fileId of this.#matcher.fullyReadFiles)
      this.#store.dependents.queueWithPictureFiles(fileId, this.#matcher.lastEarlierKey);
    const { lastEarlierKey } = this.#matcher;
    await followAfterImport(this.#store, { at: this.#stamp.at, lastEarlierKey }, this.#caller.job);
    await applyWaitingEntries(this.#workspace, this.#caller.job);
    this.#noteFinished();
    this.#reportUnexplainedChanges();
    this.#reportKindErrors();
    this.report.skipped = this.report.skippedFiles.length;
    return this.report;
  }

  /** The rows that those stored look unchanged to this import, though no review has followed them yet. */
  #logResumedImports(): void {
    const store = this.#store;
    const imports = store.imports.cutShortBefore(this.#stamp.at, this.#matcher.fullyReadFiles);
    if (imports.length > 0)
      store.transaction(() =>
        store.log.append(null, { ...this.#stamp, action: 'resume', imports }),
      );
  }

  #noteFinished(): void {
    const store = this.#store;
    store.transaction(() => {
      for (const file of this.reader.wholeFiles) store.seenFiles.noteRead(...file);
      store.imports.noteFinished(this.#stamp.at, this.#matcher.fullyReadFiles);
      store.batchRows.markJoined();
      // The rows were committed without waiting for the disk, and this write makes them last.
      store.saveSetting('last import', this.#stamp.at);
    });
  }

  #findingsIn(
    record: StoredRecord,
    problemsIn: (loaded: LoadedRecord) => Problem[],
  ): FileFinding[] {
    const loaded = loadLatest(this.#store, record);
    const { path } = this.#store.sources.file(record.fileId);
    const origin = { line: record.line, column: record.column };
    return fileFindings(path, { text: loaded.text, origin }, problemsIn(loaded));
  }

  #reportUnexplainedChanges(): void {
    const store = this.#store;
    this.report.lapses = [...this.#matcher.withHistory]
      .map((key) => store.records.get(key))
      .flatMap((record) =>
        this.#findingsIn(record, (loaded) => unexplainedChangesOf(store, record, loaded)),
      );
  }

  /** A faulty kind file or rubric changes how other records are judged, so it is reported at once. */
  #reportKindErrors(): void {
    const store = this.#store;
    const { faults } = this.#workspace.rubrics;
    const problemsIn = (record: StoredRecord, loaded: LoadedRecord): Problem[] =>
      record.errors > 0
        ? problemsOf(loaded, checkContextOf(store, record))
        : faults.filter(({ key }) => key === record.key).map(asProblem);
    this.report.kindErrors = [KIND_FILES?.kind.name ?? '', RUBRIC_KIND]
      .flatMap((kind) => store.records.ofKind(kind))
      .filter(({ key }) => this.#matcher.hasSeen(key))
      .flatMap((record) => this.#findingsIn(record, (loaded) => problemsIn(record, loaded)));
  }

  [Symbol.dispose](): void {
    this.#matcher.dispose();
  }

  async #matchDeferredTexts(): Promise<void> {
    let done = 0;
    const step = (): boolean => {
      done += MATCHED_AT_ONCE;
      return this.#matcher.matchSomeDeferred(MATCHED_AT_ONCE);
    };
    const progress = () => ({ label: 'Comparing changed records', done });
    await inTransactions(this.#store, this.#caller.job, step, progress);
  }

  /** A conflict ends by itself when its file no longer holds the conflicting text. */
  #closeOutdatedConflicts(): void {
    const { fullyReadFiles, raisedConflicts } = this.#matcher;
    const outdated = this.#store.conflicts
      .all()
      .filter(({ id, fileId }) => fullyReadFiles.has(fileId) && !raisedConflicts.has(id));
    this.#store.transaction(() => {
      for (const { key, id } of outdated) this.#store.conflicts.close(key, id);
    });
  }
}
