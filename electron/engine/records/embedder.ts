// Gives sentences' vectors: from the workspace where it has them, and else from the model.
import { hash } from 'node:crypto';
import type { Progress } from '#shared/reports.ts';
import { createTurns } from '#shared/turns.ts';
import type { Job } from '../job.ts';
import type { Model } from '../model/model.ts';
import { embed } from '../model/thread.ts';
import type { Vector, Wordings } from '../model/vector.ts';
import type { Store } from '../store/store.ts';

/** The model cannot stop within a batch. In the window it gets one sentence, so that it soon leaves its core to a key. */
const BATCH = { alone: 6, sharingThread: 1 };
const HASH_LENGTH = 22;

/** Two jobs that need the same sentence take turns, so that the second finds it stored. */
const inTurn = createTurns();

export class Embedder {
  readonly #store: Store;
  readonly #model: Model;
  readonly #job: Job;
  readonly #progress: Progress | undefined;
  readonly #token: string | undefined;

  /** It reports `progress` while it works, so that a long text does not look like a halt. */
  constructor(store: Store, model: Model, job: Job, progress?: Progress) {
    this.#store = store;
    this.#model = model;
    this.#job = job;
    this.#progress = progress;
    this.#token = store.vectors.token();
  }

  /** Hidden sentences are kept for good, and the others while there is room. */
  async vectorsOf(sentences: Wordings[], { areHidden = false } = {}): Promise<Vector[]> {
    const vectors: Vector[] = [];
    const size = this.#job.sharesThread ? BATCH.sharingThread : BATCH.alone;
    for (let done = 0; done < sentences.length; done += size) {
      const batch = sentences.slice(done, done + size);
      const stored = batch.flatMap((each) => this.#store.vectors.get(this.#nameOf(each)) ?? []);
      if (stored.length === batch.length) vectors.push(...stored);
      else vectors.push(...(await inTurn(() => this.#embedMissing(batch, areHidden))));
      await this.giveWay();
    }
    return vectors;
  }

  giveWay(): Promise<void> {
    return this.#job.yieldAndReport(this.#progress);
  }

  #nameOf(wordings: Wordings): string {
    const named = JSON.stringify([this.#model.id, wordings]);
    return hash('sha256', named, 'base64url').slice(0, HASH_LENGTH);
  }

  async #embedMissing(batch: Wordings[], areHidden: boolean): Promise<Vector[]> {
    // A key may have been pressed while this waited for its turn.
    await this.giveWay();
    const { vectors, repeatable } = this.#store;
    const byName = new Map(batch.map((wordings) => [this.#nameOf(wordings), wordings]));
    const known = new Map(byName.keys().map((name) => [name, vectors.get(name)]));
    const missing = [...byName].filter(([name]) => !known.get(name));
    const made = await embed(
      this.#model,
      missing.map(([, wordings]) => wordings),
    );
    repeatable(() => {
      for (const [at, [name]] of missing.entries()) {
        const vector = made[at] as Vector;
        known.set(name, vector);
        if (vectors.token() === this.#token) vectors.add(name, vector, areHidden);
      }
    });
    return batch.map((wordings) => known.get(this.#nameOf(wordings)) as Vector);
  }
}
