// Checks some files where they lie, on either thread.

import type { JsonObject } from '#shared/json/value.ts';
import { memoised } from '#shared/memoised.ts';
import type { ReadingOptions } from '#shared/reading-options.ts';
import type { ValidationReport } from '#shared/reports.ts';
import { factsOf } from '../batches/rows.ts';
import { Kinds } from '../families/index.ts';
import { isFault } from '../files/record-text.ts';
import { Job } from '../job.ts';
import { problemsOf } from '../records/load.ts';
import { supportDocument } from '../records/plain-kinds.ts';
import { DiskLinks } from '../sources/disk-links.ts';
import { faultFinding, fileFindings } from '../sources/reporting.ts';
import { type SourceFile, scanFile } from '../sources/scan.ts';
import type { Task } from '../threads/task.ts';
import type { RowToJoin } from './validate-joined.ts';

export type BatchReport = Omit<ValidationReport, 'errors' | 'warnings'> & {
  /** The rows of batch files are checked later, since they depend on each other. */
  toJoin: RowToJoin[];
};

interface ValidationSetup {
  kindFiles: JsonObject[];
  options?: ReadingOptions;
}

export class BatchValidator {
  readonly #kinds: Kinds;
  readonly #options: ReadingOptions | undefined;
  readonly #job: Job;
  /** It holds only the root whose files are being checked. */
  readonly #links = new Map<string, DiskLinks>();
  readonly #keep: ((row: RowToJoin) => void) | undefined;
  #done = 0;

  /** With `keep`, the rows of batch files go there at once, and do not pile up in a report. */
  constructor(
    { kindFiles, options }: ValidationSetup,
    job = new Job(),
    keep?: (row: RowToJoin) => void,
  ) {
    this.#keep = keep;
    this.#kinds = new Kinds(kindFiles);
    this.#options = options;
    this.#job = job;
  }

  check = async (files: SourceFile[]): Promise<BatchReport> => {
    const report: BatchReport = { records: 0, findings: [], syntaxOnly: 0, skipped: 0, toJoin: [] };
    for (const file of files) await this.#checkFile(file, report);
    return report;
  };

  async #checkFile(file: SourceFile, report: BatchReport): Promise<void> {
    const { root, path } = file;
    if (!this.#links.has(root)) this.#links.clear();
    const links = memoised(this.#links, root, () => new DiskLinks(root, this.#job, this.#options));
    const keep = this.#keep ?? ((row: RowToJoin) => report.toJoin.push(row));
    let isSkipped = true;
    for await (const part of scanFile({ ...file, kinds: this.#kinds, reading: this.#options })) {
      isSkipped = false;
      if (isFault(part)) {
        report.findings.push(faultFinding(path, part));
        continue;
      }
      const { loaded, text, origin } = part;
      if (loaded.kind.isBatchRow) {
        keep({ facts: factsOf(loaded.value), root, path, origin, text });
      } else {
        const problems = problemsOf(loaded, await links.checkContextOf(loaded, path));
        for (const finding of fileFindings(path, part, problems)) report.findings.push(finding);
      }
      report.records += 1;
      this.#done += 1;
      if (part.loaded.kind.name === supportDocument.name) report.syntaxOnly += 1;
      if (this.#job.isDue)
        await this.#job.yieldAndReport({ label: 'Checking records', done: this.#done });
    }
    if (isSkipped) report.skipped += 1;
  }
}

export const validatingFiles: Task<ValidationSetup, SourceFile[], BatchReport> = {
  name: 'validate files',
  isWaitedFor: true,
  // The second thread's first batches are slow, since it has yet to compile the schemas.
  maxWaiting: 400,
  start: (setting) => new BatchValidator(setting).check,
};
