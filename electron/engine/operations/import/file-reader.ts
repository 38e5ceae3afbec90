// Streams source files, and the files that they refer to, into the matcher in bounded batches.

import { join } from 'node:path';
import { LRUCache } from 'lru-cache';
import { isMarkdownName } from '#shared/markdown.ts';
import { memoised } from '#shared/memoised.ts';
import type { ImportReport, Progress } from '#shared/reports.ts';
import { TEXT_START } from '#shared/text.ts';
import { countOf } from '#shared/wording.ts';
import { learnDigests } from '../../files/digests.ts';
import type { Reading } from '../../files/formats/format.ts';
import { isJsonName } from '../../files/formats/index.ts';
import {
  type Address,
  locateRef,
  normaliseRef,
  STANDARD_INPUT,
  statIfPresent,
} from '../../files/paths.ts';
import { type FileForm, READ_ONLY_FORM } from '../../files/record-file.ts';
import { type FileFault, isFault } from '../../files/record-text.ts';
import { fingerprintIfPresent } from '../../files/root-files.ts';
import type { Job } from '../../job.ts';
import { type Kind, type Ref, refsOf } from '../../kind.ts';
import { Pace } from '../../pace.ts';
import { kindsOf } from '../../records/kinds.ts';
import type { LoadedRecord } from '../../records/load.ts';
import { readingOf, rememberReading } from '../../records/reading-options.ts';
import { pathsBeside } from '../../sources/listers.ts';
import { faultFinding } from '../../sources/reporting.ts';
import { type ScannedRecord, type SourceFile, scanFile } from '../../sources/scan.ts';
import type { Root, StoredFile } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';
import { validatorOf } from '../../validation/schemas.ts';
import type { Caller, Workspace } from '../../workspace.ts';
import { IndexSuspension } from './index-suspension.ts';
import { type PreparedInBatch, readAhead } from './look-ahead.ts';
import type { Matcher } from './matcher.ts';
import { ImportRoots } from './roots.ts';

interface OpenFile {
  root: Root;
  path: string;
  /** Saved with the first batch that has one of its records. */
  stored?: StoredFile;
  follows?: FollowsRef;
  reading?: Reading;
}

type ImportedRecord = ScannedRecord & { prepared?: PreparedInBatch };

/** Whether the file that a ref leads to is imported too. */
type FollowsRef = (ref: Ref, kind: Kind) => boolean;

export class FileReader {
  readonly #store: Store;
  readonly #workspacePath: string;
  readonly #matcher: Matcher;
  readonly #report: ImportReport;
  readonly #job: Job;
  readonly #pace: Pace;
  readonly #suspension: IndexSuspension;
  readonly #visited = new Set<string>();
  readonly #followed = new LRUCache<string, true>({ max: 10_000 });
  #batch: [OpenFile, ImportedRecord][] = [];
  #batchLength = 0;
  /** The files that were read to their end. They count as read once the import has taken in every text. */
  readonly wholeFiles: [root: number, path: string, fingerprint: string][] = [];
  #recordsRead = 0;
  #lastLinked: PreparedInBatch['among'] | undefined;
  readonly roots: ImportRoots;
  /** How far the caller is through the files that it means to read, in bytes. */
  readonly progress: Omit<Progress, 'label'> = { done: 0 };
  /** The roots in which a record was read that a scene may list. */
  readonly rootsWithAnswers = new Map<number, Root>();

  /** The names that the records which were read seek, by their root. */
  readonly sought = new Map<number, { root: Root; names: Set<string> }>();
  /** The files in which a record was read that others may seek. */
  readonly filesWithNames = new Set<OpenFile>();

  constructor(workspace: Workspace, matcher: Matcher, report: ImportReport, caller: Caller) {
    const { store, path } = workspace;
    const { job, author } = caller;
    this.roots = new ImportRoots(workspace, author);
    this.#store = store;
    this.#workspacePath = path;
    this.#matcher = matcher;
    this.#report = report;
    this.#job = job;
    this.#pace = new Pace(store, job);
    this.#suspension = new IndexSuspension(store, job, matcher.lastEarlierKey);
  }

  async read(
    root: Root,
    source: SourceFile,
    { follows }: Pick<OpenFile, 'follows'> = {},
  ): Promise<void> {
    if (!this.#visit(root, source.path)) return;
    const known = this.roots.claimFile(root, source.path);
    const reading = readingOf(this.#store, known, source);
    const file: OpenFile = { root, path: source.path, follows, reading };
    const reached = known && source.reached === 'found' ? 'linked' : source.reached;
    // Taken first, so that a change during the reading is noticed afterwards.
    const fingerprint = fingerprintIfPresent(join(root.path, source.path));
    let isWhole = source.path !== STANDARD_INPUT;

    const origin = {
      workspace: this.#workspacePath,
      root,
      path: source.path,
      lastEarlierKey: this.#matcher.lastEarlierKey,
    };
    const scanning: SourceFile = {
      ...source,
      reached,
      reading,
      onSkip: (reason) => {
        if (source.reached === 'found')
          this.#report.skippedFiles.push({ path: source.path, reason });
      },
      kinds: kindsOf(this.#store),
      readAhead: (parts) =>
        readAhead(this.#store, origin, parts, {
          flush: () => this.flush(),
          sharesThread: this.#job.sharesThread,
        }),
    };
    for await (const part of scanFile(scanning)) {
      if (isFault(part)) {
        isWhole &&= part.rule !== 'file';
        this.#reportFault(source.path, part);
      } else {
        await this.#accept(...this.#placed(file, part));
      }
      if (this.#job.isDue) await this.#yieldAndReport();
    }
    // Otherwise, importing its folder again would take all of a file from which no row was drawn.
    if (!known && reading.positions?.length === 0) this.#save(file, READ_ONLY_FORM);
    if (isWhole) this.wholeFiles.push([root.id, source.path, fingerprint]);
    if (isWhole && known) this.#matcher.fullyReadFiles.add(known.id);
  }

  #reportFault(path: string, fault: FileFault): void {
    this.#report.unreadable += 1;
    this.#report.findings.push(faultFinding(path, fault));
    if (fault.question) this.#report.questions.push({ ...fault.question, path });
  }

  #yieldAndReport(): Promise<void> {
    const label = `Read ${countOf(this.#recordsRead, 'record')}`;
    return this.#job.yieldAndReport({ label, ...this.progress });
  }

  /** Reads a stored file again, or notes that it is gone. */
  async revisit({ id, root, path }: Pick<StoredFile, 'id' | 'root' | 'path'>): Promise<void> {
    if (path === STANDARD_INPUT) return;
    if (statIfPresent(join(root.path, path))?.isFile())
      await this.read(root, { root: root.path, path, reached: 'linked' });
    else if (!this.#store.sources.file(id).form.isUnwrapped) this.#matcher.fullyReadFiles.add(id);
  }

  flush(): void {
    const batch = this.#batch;
    this.#batch = [];
    this.#batchLength = 0;
    if (batch.length === 0) return;
    const store = this.#store;
    store.repeatable(() => this.#takeBatch(batch));
  }

  #takeBatch(batch: [OpenFile, ImportedRecord][]): void {
    this.#matcher.takeBatch(
      batch.map(([file, { form, position, origin, loaded, prepared }]) => {
        file.stored ??= this.#save(file, form);
        const place = { position, line: origin.line, column: origin.column };
        return { file: file.stored, place, loaded, prepared };
      }),
    );
  }

  #save({ root, path, reading = {} }: OpenFile, form: FileForm): StoredFile {
    const stored = this.#store.sources.saveFile(
      root,
      path,
      reading.positions ? { ...form, isSample: true } : form,
    );
    if (form.isReadOnly || form.isUnwrapped) rememberReading(this.#store, stored.id, reading);
    return stored;
  }

  hasRead(root: Root, path: string): boolean {
    return this.#visited.has(`${root.id} ${path}`);
  }

  #visit(root: Root, path: string): boolean {
    const before = this.#visited.size;
    return this.#visited.add(`${root.id} ${path}`).size > before;
  }

  /** An unwrapped record is filed under its old path, so that refs lead to it, unless a real file is there. */
  #placed(wrapper: OpenFile, record: ScannedRecord): [OpenFile, ScannedRecord] {
    const { root } = wrapper;
    const path = record.home;
    if (path === undefined || path === STANDARD_INPUT || statIfPresent(join(root.path, path)))
      return [wrapper, record];
    const known = this.#store.sources.findFile(root.id, path);
    if ((known && !known.form.isUnwrapped) || !this.#visit(root, path)) return [wrapper, record];
    const form = { ...record.form, wrapper: wrapper.path };
    const whole = { ...record, form, position: 0, origin: TEXT_START };
    return [{ root, path }, whole];
  }

  async #accept(file: OpenFile, record: ImportedRecord): Promise<void> {
    // What a record refers to is stored first, so that the record is checked only once.
    if (!record.prepared) {
      await this.readLinked(file, record.loaded);
      await this.#hashVouchedFiles(file, record.loaded);
      // Inside the transaction, compiling would keep the verdicts of other programs waiting.
      const { schemas } = record.loaded.kind.checks;
      if (schemas) validatorOf(schemas);
    } else if (record.prepared.among !== this.#lastLinked) {
      for (const address of record.prepared.among.refs) await this.#readAddress(file.root, address);
      this.#lastLinked = record.prepared.among;
    }
    const { evidence, review, links = {} } = record.loaded.kind;
    const { listing, seeks, names } = links;
    const { root } = file;
    for (const name of seeks?.(record.loaded.value) ?? [])
      memoised(this.sought, root.id, () => ({ root, names: new Set<string>() })).names.add(name);
    if (names) this.filesWithNames.add(file);
    if (evidence && !review?.isStoredInWorkspace) this.rootsWithAnswers.set(root.id, root);
    for (const path of listing ? pathsBeside(root.path, file.path, listing.companions) : [])
      await this.#readRef(root, path);
    this.#batch.push([file, record]);
    this.#batchLength += record.text.length;
    this.#recordsRead += 1;
    if (!this.#pace.isFull(this.#batch.length, this.#batchLength)) return;
    this.flush();
    await this.#pace.letOthersWrite();
    await this.#suspension.keepUp();
  }

  async #hashVouchedFiles({ root, path }: OpenFile, { kind, value }: LoadedRecord): Promise<void> {
    if (!kind.links?.hashedFiles && kind.syntax !== 'markdown') return;
    const addresses = kind.links?.hashedFiles?.(value, path) ?? [];
    await learnDigests(root.path, addresses, this.#store.digests, this.#job);
    // The record may be unchanged while the files that it holds, or links to, are not.
    const known = this.#store.sources.findFile(root.id, path);
    if (known) this.#store.dependents.queueFile(known.id);
  }

  async readLinked(
    { root, path, follows }: OpenFile,
    { kind, value }: LoadedRecord,
  ): Promise<void> {
    for (const ref of refsOf(kind, value, path))
      if (!follows || follows(ref, kind)) await this.#readAddress(root, ref, kind);
  }

  async #readAddress(root: Root, { target, alternative }: Address, from?: Kind): Promise<void> {
    await this.#readRef(root, target, from);
    if (alternative !== undefined && locateRef(root.path, target).state !== 'file')
      await this.#readRef(root, alternative);
  }

  async #readRef(root: Root, ref: string, from?: Kind): Promise<void> {
    const memo = `${root.id} ${from?.syntax} ${ref}`;
    if (this.#followed.get(memo)) return;
    this.#followed.set(memo, true);
    const located = locateRef(root.path, ref);
    if (located.state !== 'file') this.#noteGone(root, ref);
    else if ((from?.syntax === 'markdown' ? isMarkdownName : isJsonName)(located.path))
      await this.read(root, { root: root.path, path: located.path, reached: 'linked' });
  }

  #noteGone(root: Root, ref: string): void {
    const file = this.#store.sources.findFile(root.id, normaliseRef(ref) ?? '');
    if (file && !file.form.isUnwrapped) this.#matcher.fullyReadFiles.add(file.id);
  }
}
