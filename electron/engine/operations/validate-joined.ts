// Checks the rows of batch files once all files have been read, joined as an import would join them.
import { join } from 'node:path';
import type { FileFinding } from '#shared/findings.ts';
import { lazily, memoised } from '#shared/memoised.ts';
import type { TextPosition } from '#shared/text.ts';
import { BatchJoin, type Outcome } from '../batches/join.ts';
import type { BatchRow } from '../batches/namesakes.ts';
import { type BatchFacts, withRequest } from '../batches/rows.ts';
import { ScratchMap } from '../files/scratch.ts';
import type { Job } from '../job.ts';
import { loadRecord, problemsOf } from '../records/load.ts';
import { DiskLinks } from '../sources/disk-links.ts';
import { fileFindings } from '../sources/reporting.ts';

export interface RowToJoin {
  facts: BatchFacts;
  root: string;
  path: string;
  text: string;
  origin: TextPosition;
}

/** Keeps the rows on disk. They are numbered across all files, and the join has that as their `position`. */
export class RowsToJoin implements Disposable {
  /** Most runs meet no batch file, and so open nothing. */
  readonly #opened = new DisposableStack();
  readonly #join = lazily(() => this.#opened.use(new BatchJoin<BatchRow>()));
  readonly #rows = lazily(() => this.#opened.use(new ScratchMap<number, RowToJoin>()));
  readonly #linksByRoot = new Map<string, DiskLinks>();
  #count = 0;

  add = (row: RowToJoin): void => {
    this.#count += 1;
    this.#rows().set(this.#count, row);
    this.#join().add({ ...row.facts, file: join(row.root, row.path), position: this.#count });
  };

  /** They come in the order of their rows. */
  async findings(job: Job): Promise<FileFinding[]> {
    if (this.#count === 0) return [];
    const found: [position: number, findings: FileFinding[]][] = [];
    for (const outcome of await this.#join().outcomes(job)) {
      const findings = await this.#check(outcome, job);
      if (findings.length > 0) found.push([outcome.row.position, findings]);
      if (job.isDue) await job.yieldAndReport();
    }
    return found.sort(([one], [other]) => one - other).flatMap(([, findings]) => findings);
  }

  [Symbol.dispose](): void {
    this.#opened.dispose();
  }

  async #check({ row, request, standing }: Outcome<BatchRow>, job: Job): Promise<FileFinding[]> {
    const { root, path, text, origin } = this.#rowAt(row);
    const alone = loadRecord(text, true);
    const loaded = request
      ? loadRecord(withRequest(alone, this.#rowAt(request).text), true)
      : alone;
    const links = memoised(this.#linksByRoot, root, () => new DiskLinks(root, job));
    const context = {
      ...(await links.checkContextOf(loaded, path)),
      batchStanding: () => standing,
    };
    return fileFindings(path, { text: loaded.text, origin }, problemsOf(loaded, context));
  }

  #rowAt({ position }: BatchRow): RowToJoin {
    return this.#rows().get(position) as RowToJoin;
  }
}
