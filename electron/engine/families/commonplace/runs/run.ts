// A run on disk. It lives in the project, where a script, a person and Git can all reach it.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { refuse, WinnowError } from '#shared/errors.ts';
import type { JsonObject } from '#shared/json/value.ts';
import { withLineFeeds } from '#shared/markdown.ts';
import { saveFile } from '../../../files/atomic.ts';
import { sha256Of } from '../../../files/digests.ts';
import { lockFile } from '../../../files/lock.ts';
import { isWritablePlace, locateRef, statIfPresent } from '../../../files/paths.ts';
import { decodeText } from '../../../files/plain-text.ts';
import { RootFiles } from '../../../files/root-files.ts';
import { readMarkdown } from '../../../markdown/document.ts';
import { hasKnowledgeBase, IGNORE_MARKER, KB, RUNS } from '../layout.ts';
import { LATEST_FORMAT, type Retained, type RunFile, runFile } from './run-file.ts';

const RUN_ID = /^\d{8}-\d{6}-[a-z-]+-[\da-f]{4}$/;

export function outsideProblem({ root }: RootFiles, path: string): string | undefined {
  const isOutside = !isWritablePlace(root, path) || locateRef(root, path).state === 'outside';
  return isOutside ? `"${path}" would be written outside ${root}.` : undefined;
}

/** Writes a file of the project whole or not at all, and never through a link that leaves it. */
export async function storeFile(
  files: RootFiles,
  path: string,
  content: string | Buffer,
): Promise<void> {
  const problem = outsideProblem(files, path);
  if (problem) refuse(problem);
  await saveFile(join(files.root, path), content);
}

/** Changes to a project's runs, and what they publish, are made one at a time by all programs. */
export async function inProjectLock<Result>(
  root: string,
  work: (files: RootFiles) => Promise<Result>,
): Promise<Result> {
  if (!hasKnowledgeBase(root))
    throw new WinnowError('unavailable', `There is no kb folder in ${root}.`);
  const setUp = { [IGNORE_MARKER]: '', '.gitignore': '.lock\n' };
  for (const [name, text] of Object.entries(setUp)) {
    const isThere = (): boolean => statIfPresent(join(root, RUNS, name)) !== undefined;
    if (isThere()) continue;
    await storeFile(new RootFiles(root), RUNS + name, text).catch((error) => {
      // Another program may have been quicker.
      if (!isThere()) throw error;
    });
  }
  using _lock = await lockFile(join(root, RUNS, '.lock'));
  return await work(new RootFiles(root));
}

/** Lists the latest run first. A folder without its `run.json` was never handed to anyone. */
export function runIds({ root }: RootFiles): string[] {
  if (!statIfPresent(join(root, RUNS))?.isDirectory()) return [];
  return readdirSync(join(root, RUNS))
    .filter((id) => RUN_ID.test(id) && statIfPresent(join(root, RUNS, id, 'run.json')))
    .sort()
    .reverse();
}

export function hashIfPresent(files: RootFiles, path: string): string | null {
  const bytes = files.bytes(path);
  return bytes ? sha256Of(bytes) : null;
}

export class Run {
  readonly files: RootFiles;
  readonly id: string;
  readonly record: RunFile;

  constructor(files: RootFiles, id: string, record: RunFile) {
    this.files = files;
    this.id = id;
    this.record = record;
  }

  static open(files: RootFiles, id: string): Run {
    const text = RUN_ID.test(id) ? files.text(`${RUNS}${id}/run.json`) : undefined;
    if (text === undefined)
      throw new WinnowError('not-found', `There is no run "${id}" in ${files.root}.`);
    try {
      const value = JSON.parse(text);
      if (value?.format > LATEST_FORMAT) throw new Error('it comes from a newer release of Winnow');
      return new Run(files, id, runFile.parse(value));
    } catch (error) {
      const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
      const cause = issue ? `${issue.path.join('.')} is not valid` : (error as Error).message;
      throw new WinnowError('unavailable', `${RUNS}${id}/run.json cannot be read: ${cause}.`);
    }
  }

  get folder(): string {
    return RUNS + this.id;
  }

  /** Gives the note as it was captured, with its lines ending in line feeds. */
  get startText(): string {
    return this.textOf(this.record.capture);
  }

  /** Gives the note as it is now, in line feeds. One that a link has replaced counts as gone. */
  get liveText(): string | undefined {
    const { note } = this.record;
    const located = locateRef(this.files.root, note);
    if (located.state !== 'file' || located.path !== note || !note.startsWith(KB)) return undefined;
    return withLineFeeds(this.files.text(note) ?? '');
  }

  pathOf(name: string): string {
    return `${this.folder}/${name}`;
  }

  textOf({ file, sha256: expected }: Retained): string {
    const bytes = this.files.bytes(file);
    if (bytes && sha256Of(bytes) === expected) return withLineFeeds(decodeText(bytes));
    refuse(
      `The retained file ${file} ${bytes ? 'has been altered' : 'is missing'}. Restore it, or start again.`,
    );
  }

  acceptedText(step: string): string | undefined {
    const accepted = this.record.answers[step]?.accepted;
    return accepted && this.textOf(accepted);
  }

  acceptedFields(step: string): JsonObject | undefined {
    return readMarkdown(this.acceptedText(step) ?? '').frontmatter;
  }

  async retain(name: string, content: string | Buffer): Promise<Retained> {
    await storeFile(this.files, this.pathOf(name), content);
    return { file: this.pathOf(name), sha256: sha256Of(content) };
  }

  /** Says why this run may not put `text` at `path`, if that file has changed since the run began. */
  conflictAt(path: string, text: string): string | undefined {
    const now = hashIfPresent(this.files, path);
    if (now === null || now === this.record.replaces[path] || now === sha256Of(text))
      return undefined;
    return `${path} has been written or resolved since this run began, and is not replaced. Start again.`;
  }

  /** Stores a file in the knowledge base. One that it replaces is kept in this run. */
  async deliver(path: string, text: string | Buffer): Promise<void> {
    const earlier = this.files.bytes(path);
    if (earlier?.equals(Buffer.from(text))) return;
    if (earlier) await this.retain(`replaced/${sha256Of(earlier).slice(0, 12)}.md`, earlier);
    await storeFile(this.files, path, text);
  }

  async save(): Promise<void> {
    await this.retain('run.json', `${JSON.stringify(this.record, null, 2)}\n`);
  }
}
