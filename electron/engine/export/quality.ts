// Turns a sample's bound into a statement about an export's unread rows, or says why it cannot.

import { mostFaultyUndrawn } from '#shared/fault-bound.ts';
import { coveredQuery, type SampleProgress } from '#shared/quality.ts';
import { sampleQuery } from '#shared/queues.ts';
import { isTurnedDown } from '#shared/review.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import type { ExportSummary, Reason } from '#shared/training.ts';
import { countOf, formatNumber, listOf, quote } from '#shared/wording.ts';
import type { Job } from '../job.ts';
import { progressOf, sampleNamed } from '../quality/progress.ts';
import { kindOf } from '../records/kinds.ts';
import type { NamedLists } from '../store/query-fields.ts';
import type { StoredRecord } from '../store/records.ts';
import type { StoredSample } from '../store/samples.ts';
import type { Store } from '../store/store.ts';
import type { Candidate } from './candidates.ts';
import type { Plan } from './recipe.ts';
import { RecordGroups } from './record-groups.ts';
import type { ExportRow } from './row.ts';
import type { ExportListener } from './selection.ts';
import { Counter } from './tally.ts';

const OUTSIDE: Reason = {
  code: 'outside-population',
  text: 'outside the population that the sample was drawn from',
};
const CHANGED: Reason = { code: 'changed-since-draw', text: 'changed since the draw' };
const NEGATIVE: Reason = {
  code: 'unread-negative',
  text: 'turned down without being read, which the sample says nothing about',
};

/** A pick is a reading of the answer that lost it. */
const isUnread = ({ record, isBulk, isOnlyWorse }: Candidate): boolean =>
  !isOnlyWorse && (isBulk || record.audit !== 'here');

const refused = (reason: string): Pick<ExportSummary, 'refusal'> => ({
  refusal: { cause: 'quality', message: `No statement of quality can be made. ${reason}` },
});

export class QualityCheck implements ExportListener {
  readonly #store: Store;
  readonly #plan: Plan;
  readonly #sample: StoredSample;
  readonly #progress: SampleProgress;
  /** For each version, how many undrawn records had it that no unread record has been matched to. */
  readonly #unmatched = new Counter();
  readonly #maskedSince: Set<string>;
  readonly #uncovered = new RecordGroups();
  /** Says how many rows each unread record is in. In a format of pairs that can be several. */
  readonly #rowsByRecord = new Map<number, number>();
  #unreadRows = 0;

  static async of(store: Store, plan: Plan, job: Job): Promise<QualityCheck | undefined> {
    const name = plan.recipe.qualitySample;
    if (name === undefined) return undefined;
    const sample = sampleNamed(store, name);
    return new QualityCheck(store, plan, sample, await progressOf(store, sample, job));
  }

  constructor(store: Store, plan: Plan, sample: StoredSample, progress: SampleProgress) {
    this.#store = store;
    this.#plan = plan;
    this.#sample = sample;
    this.#progress = progress;
    this.#maskedSince = new Set(store.entries.subjectsMaskedAfter(sample.draw.lastEntry ?? 0));
    for (const judged of store.samples.undrawnVersions(sample.draw)) this.#unmatched.add(judged);
  }

  include(candidate: Candidate): void {
    const { key, id } = candidate.record;
    const reason = isUnread(candidate) ? this.#match(candidate.record) : undefined;
    if (reason) this.#uncovered.add(reason, { key, id: withoutSecrets(id) });
  }

  /**
   * Matches an unread record to an undrawn one of its own, or says why there is none. It goes by
   * version, since the copy of a row that an export keeps need not be the one in the population.
   */
  #match({ key, judged, subject, status }: StoredRecord): Reason | undefined {
    if (isTurnedDown(status)) return NEGATIVE;
    if (this.#maskedSince.has(subject)) return CHANGED;
    const left = this.#unmatched.get(judged) ?? 0;
    if (left === 0) return this.#store.samples.member(this.#sample.draw, key) ? CHANGED : OUTSIDE;
    this.#unmatched.set(judged, left - 1);
    return undefined;
  }

  addRow({ members }: ExportRow): void {
    const keys = new Set(members.filter(isUnread).map(({ record }) => record.key));
    if (keys.size > 0) this.#unreadRows += 1;
    for (const key of keys) this.#rowsByRecord.set(key, (this.#rowsByRecord.get(key) ?? 0) + 1);
  }

  #obstacle(): string | undefined {
    const { name, kind } = this.#sample.design;
    const { obstacle, size, read } = this.#progress;
    if (obstacle) return obstacle;
    if (read < size)
      return `The sample ${quote(name)} is not fully read: ${formatNumber(size - read)} of its ${countOf(size, 'record')} to go. A verdict that was given in bulk or came with a file is no reading. To find them: ${sampleQuery(name)} -is:read`;
    if (
      !this.#plan.recipe.allRecords &&
      this.#plan.organ !== kindOf(this.#store, { kind }).training
    )
      return `The sample ${quote(name)} is of ${kind} records, and these rows are made from others.`;
    return undefined;
  }

  /** At worst, the faulty records are those that are in the most rows. */
  #mostFaultyRows(): number {
    const rows = [...this.#rowsByRecord.values()].sort((a, b) => b - a);
    const worst = rows.slice(0, mostFaultyUndrawn(this.#progress));
    return Math.min(
      this.#unreadRows,
      worst.reduce((sum, count) => sum + count, 0),
    );
  }

  /** Gives the statement or the refusal, once every row has gone by. */
  outcome(lists: NamedLists): Pick<ExportSummary, 'quality' | 'uncovered' | 'refusal'> {
    const obstacle = this.#obstacle();
    if (obstacle) return refused(obstacle);
    const { name, seed } = this.#sample.design;
    const uncovered = this.#uncovered.publish(lists);
    if (uncovered.length > 0) {
      const causes = uncovered.map(
        ({ count, text }) => `${countOf(count, 'unread row is', 'unread rows are')} ${text}`,
      );
      const remedy = `Read them, or export only: ${coveredQuery(name)}`;
      return { uncovered, ...refused(`${listOf(causes)}. ${remedy}`) };
    }
    const { population, read, faulty } = this.#progress;
    const samplesDrawn = this.#sample.draw.overlapping + 1;
    const ofRows = { unread: this.#unreadRows, atMostFaulty: this.#mostFaultyRows() };
    const counts = { population, read, faulty, ...ofRows };
    return { quality: { counts, sample: name, seed, samplesDrawn } };
  }
}
