// Turns the paths that a user names into source files, each with its root.

import { statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isMarkdownName } from '#shared/markdown.ts';
import { memoised } from '#shared/memoised.ts';
import type { ReadingOptions } from '#shared/reading-options.ts';
import type { SkippedFile } from '#shared/skipped-files.ts';
import { isSelfContained, MARKDOWN_RECORDS } from '../families/index.ts';
import { isImportedName } from '../files/formats/index.ts';
import { checkEncodingName } from '../files/named-encodings.ts';
import { isInside, realFolder, realPath, rootRelative, STANDARD_INPUT } from '../files/paths.ts';
import type { FileFault } from '../files/record-text.ts';
import type { Bytes } from '../files/text-stream.ts';
import { walk } from '../files/walk.ts';
import type { Job } from '../job.ts';
import {
  ancestorsFrom,
  findRoot,
  hubCacheAbove,
  isCorpusRoot,
  sampleRecords,
} from './find-root.ts';
import { findInnerRoots } from './inner-roots.ts';
import { exportWithRowsIn, isExportOrItsData, isSecondCopy } from './own-exports.ts';
import { readFault, type SourceFile } from './scan.ts';

export interface SourceRequest {
  paths: string[];
  root?: string;
  /** The path `-` reads these bytes. */
  input?: Bytes;
  /** Of all that the paths lead to, only the file with this root-relative path is wanted. */
  only?: string;
  /** Tells whether the file with this absolute path is not wanted. */
  isLeftOut?(path: string): boolean;
  options?: ReadingOptions;
}

export interface SourcePlan {
  files: SourceFile[];
  /** These folders were read in full, so what is not among `files` is gone from them. */
  folders: string[];
  unreadable: { path: string; fault: FileFault }[];
  skipped: SkippedFile[];
}

class Planner {
  readonly plan: SourcePlan = { files: [], folders: [], unreadable: [], skipped: [] };
  readonly #chosenRoot: string | undefined;
  readonly #knownRoots: Set<string>;
  readonly #roots = new Map<string, string>();
  readonly #rootsByRefs = new Set<string>();
  readonly #projects = new Map<string, string | undefined>();
  readonly #filters = new Map<string, (path: string) => boolean>();

  constructor(chosenRoot: string | undefined, knownRoots: string[]) {
    this.#chosenRoot = chosenRoot;
    this.#knownRoots = new Set(knownRoots);
  }

  addInput(bytes: Bytes): void {
    const folder = realPath('.');
    const root = this.#chosenRoot ?? findRoot(folder, []) ?? folder;
    this.plan.files.push({ root, path: STANDARD_INPUT, reached: 'named', bytes });
  }

  async addFile(path: string): Promise<void> {
    const root = this.#projectOf(path) ?? (await this.#rootFor(dirname(path), path));
    this.plan.files.push({ root, path: rootRelative(root, path), reached: 'named' });
  }

  async addFolder(folder: string, job: Job): Promise<void> {
    const base = await this.#rootFor(folder, folder);
    this.plan.folders.push(folder);
    const files: string[] = [];
    for (const entry of walk(folder, isInside(base, folder) ? base : folder, isImportedName)) {
      const path = (): string => rootRelative(base, entry.path) || '.';
      if (entry.type === 'file') files.push(entry.path);
      else if (entry.type === 'skipped')
        this.plan.skipped.push({ path: path(), reason: entry.reason });
      else this.plan.unreadable.push({ path: path(), fault: readFault(entry.error) });
      if (job.isDue) await job.yieldAndReport({ label: 'Looking for files', done: files.length });
    }
    if (this.#chosenRoot === undefined) await this.#findRootsByRefs(files, folder, base, job);
    const isExport = isExportOrItsData(folder);
    for (const file of files) {
      if (isExport) this.#addExported(file, base);
      else this.#addFound(file, folder, base);
      if (job.isDue) await job.yieldAndReport();
    }
  }

  /** This comes first, since a root also takes in its folders whose records have no refs. */
  async #findRootsByRefs(found: string[], top: string, base: string, job: Job): Promise<void> {
    const below = found.filter((file) => dirname(file) !== top && isInside(top, file));
    const around = { outer: base, knownRoots: this.#knownRoots };
    for (const root of await findInnerRoots(below, around, job)) this.#rootsByRefs.add(root);
  }

  #addExported(file: string, root: string): void {
    const path = rootRelative(root, file);
    if (!exportWithRowsIn(file)) this.plan.skipped.push({ path, reason: 'about-export' });
    else if (isSecondCopy(file)) this.plan.skipped.push({ path, reason: 'second-copy' });
    else this.plan.files.push({ root, path, reached: 'named' });
  }

  #addFound(file: string, top: string, base: string): void {
    const root =
      this.#projectOf(file) ?? this.#chosenRoot ?? this.#innerRoot(dirname(file), top, base);
    const path = rootRelative(root, file);
    const isSkipped =
      isMarkdownName(file) &&
      memoised(this.#filters, root, () => MARKDOWN_RECORDS?.scanFilter(root) ?? (() => true))(path);
    if (isSkipped) this.plan.skipped.push({ path, reason: 'plain-markdown' });
    else this.plan.files.push({ root, path, reached: 'found' });
  }

  /** Finds the root of the knowledge base that a Markdown file is in. */
  #projectOf(file: string): string | undefined {
    if (this.#chosenRoot !== undefined || !isMarkdownName(file)) return undefined;
    const folder = dirname(file);
    return memoised(this.#projects, folder, () => MARKDOWN_RECORDS?.rootAbove(folder));
  }

  async #rootFor(folder: string, path: string): Promise<string> {
    const root =
      this.#chosenRoot ??
      this.#roots.get(folder) ??
      hubCacheAbove(folder) ??
      findRoot(folder, await sampleRecords(path)) ??
      ancestorsFrom(folder).find((each) => this.#knownRoots.has(each)) ??
      folder;
    this.#roots.set(folder, root);
    return root;
  }

  /** A folder may hold several corpora, each of which is a root of its own. */
  #innerRoot(folder: string, top: string, base: string): string {
    if (folder === top || !isInside(top, folder)) return base;
    const isRoot = (): boolean =>
      this.#rootsByRefs.has(folder) || isCorpusRoot(folder) || isSelfContained(folder);
    return memoised(this.#roots, folder, () =>
      isRoot() ? folder : this.#innerRoot(dirname(folder), top, base),
    );
  }
}

export async function planSources(
  { paths, root, only, isLeftOut, options, input = [] }: SourceRequest,
  job: Job,
  knownRoots: string[] = [],
): Promise<SourcePlan> {
  if (options?.encoding !== undefined) checkEncodingName(options.encoding);
  const planner = new Planner(root === undefined ? undefined : realFolder(root), knownRoots);
  for (const given of new Set(paths)) {
    const path = given === STANDARD_INPUT ? undefined : realPath(given);
    if (path === undefined) planner.addInput(input);
    else if (statSync(path).isDirectory()) await planner.addFolder(path, job);
    else await planner.addFile(path);
  }
  const { plan } = planner;
  if (isLeftOut) plan.files = plan.files.filter((file) => !isLeftOut(join(file.root, file.path)));
  if (only === undefined) return plan;
  const files = plan.files
    .filter(({ path }) => path === only)
    .map((file): SourceFile => ({ ...file, reached: 'named' }));
  return { files, folders: [], unreadable: [], skipped: [] };
}
