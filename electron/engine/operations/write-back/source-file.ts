// Replaces a source file, for a write-back or its undoing. A kill at any point leaves the old file
// or the new one, and a journal by which the next import knows the new one as Winnow's own.

import { createHash } from 'node:crypto';
import { accessSync, constants, realpathSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile, temporarySibling } from '../../files/atomic.ts';
import { fingerprint } from '../../files/digests.ts';
import { type Bytes, fileBytes } from '../../files/text-stream.ts';
import type { Job } from '../../job.ts';
import { eachInTransactions } from '../../pace.ts';
import type { StoredFile } from '../../store/sources.ts';
import type { Store } from '../../store/store.ts';

/** Gives the file's full path, or throws the reason why it must not be replaced. */
export function replaceablePath({ root, path: name }: StoredFile): string {
  const path = join(root.path, name);
  if (realpathSync.native(path) !== path) throw new Error('it has been replaced by a link');
  // Renaming over a file needs no permission on the file itself, but read-only means hands off.
  accessSync(path, constants.W_OK);
  return path;
}

interface Replacement {
  content: Bytes;
  /** These are the records that change, each with the hash of its text in the new content. */
  texts: { key: number; hash: string }[];
  /** Runs once the new file is ready and before it takes the old one's place. It throws to call that off. */
  whenReady(hash: string): void;
}

export class SourceFile {
  readonly file: StoredFile;
  readonly path: string;
  readonly #store: Store;
  readonly #job: Job;
  readonly #fingerprint: string;
  #replacedFingerprint: string | undefined;

  constructor(store: Store, file: StoredFile, job: Job) {
    this.path = replaceablePath(file);
    this.#store = store;
    this.file = file;
    this.#job = job;
    this.#fingerprint = fingerprint(this.path);
  }

  async hash(path = this.path): Promise<string> {
    const hash = createHash('sha256');
    for await (const chunk of fileBytes(path)) {
      hash.update(chunk);
      this.#job.report();
    }
    return hash.digest('hex');
  }

  /** Deletes what a killed run had begun to write for these records. */
  removeAbandoned(records: { key: number }[]): void {
    const begun = records.flatMap(({ key }) => this.#store.journal.unfinished(key));
    for (const path of new Set(begun.map(({ temporaryPath }) => temporaryPath)))
      rmSync(path, { force: true });
  }

  /** It is called off if another program has changed the file since this object was made. */
  async replace({ content, texts, whenReady }: Replacement): Promise<void> {
    const { path } = this;
    const { journal } = this.#store;
    const temporary = temporarySibling(path);
    await eachInTransactions(this.#store, this.#job, texts, ({ key, hash }) =>
      journal.begin(key, hash, temporary),
    );
    const confirm = async (): Promise<void> => {
      whenReady(await this.hash(temporary));
      if (fingerprint(path) !== this.#fingerprint)
        throw new Error('another program changed it just now');
    };
    await replaceFile({ path, temporary, content, confirm });
    this.#replacedFingerprint = fingerprint(path);
  }

  /**
   * Call this once the workspace knows of the new texts. What another program had changed in the
   * file is still to be offered.
   */
  noteAsRead(): void {
    const { seenFiles } = this.#store;
    const { root, path } = this.file;
    const wasRead = seenFiles.readFingerprintOf(root.id, path) === this.#fingerprint;
    if (wasRead && this.#replacedFingerprint)
      seenFiles.noteRead(root.id, path, this.#replacedFingerprint);
  }
}
