// What the audit report says of each record, whatever kind of file it is written to.
import { isNumber } from '#shared/json/exact.ts';
import type { Json, JsonObject } from '#shared/json/value.ts';
import type { Question } from '#shared/rubrics/rubric.ts';
import { Eligibilities } from '../../export/eligibilities.ts';
import { kindOf } from '../../records/kinds.ts';
import { writtenIdIn } from '../../records/load.ts';
import { loadLatest } from '../../records/stored-links.ts';
import { asKeyValue, RecordValues } from '../../records/values.ts';
import type { Store } from '../../store/store.ts';
import { findingsOf } from '../edit-source.ts';

const VERDICT_FROM = {
  here: 'audited here',
  arrived: 'came with the file',
  stale: 'changed since',
  none: '',
};

export type ReportRow = {
  /** This is the user's own id for the record, if it has one. */
  id: string | null;
  /** Winnow's commands know the record by this. */
  record: string;
  kind: string;
  path: string;
  status: string;
  verdict_from: string;
  reviewer: string;
  flags: string[];
  labels: string[];
  interventions: string[];
  notes: string[];
  tier: string;
  tier_reasons: string[];
  errors: number;
  warnings: number;
  findings: string[];
  corrected_by: string;
  correction: string;
};

/** A report has these only if one of its records has a correction. */
export const OF_CORRECTION: (keyof ReportRow)[] = ['corrected_by', 'correction'];

export class ReportRows {
  readonly #store: Store;
  readonly #eligibilities: Eligibilities;
  readonly #values: RecordValues;
  readonly #idColumn: string | undefined;

  /** Without `idColumn`, a record's id is where its kind says. */
  constructor(store: Store, idColumn?: string) {
    this.#store = store;
    this.#eligibilities = new Eligibilities(store);
    this.#values = new RecordValues(store);
    this.#idColumn = idColumn;
  }

  /** A text is given exactly as it is, spaces too, since another program will compare it. */
  idOf(key: number): { id: string; isNumber: boolean } | undefined {
    const written = this.#writtenId(key);
    const keyValue = asKeyValue(written);
    if (keyValue === null) return undefined;
    return { id: typeof written === 'string' ? written : keyValue, isNumber: isNumber(written) };
  }

  #writtenId(key: number): Json | undefined {
    const values = this.#values;
    if (this.#idColumn !== undefined) return values.named(key, this.#idColumn);
    return writtenIdIn(kindOf(this.#store, this.#store.records.get(key)), values.ownOf(key));
  }

  rowOf(key: number): ReportRow {
    const store = this.#store;
    const record = store.records.get(key);
    const row = store.lists.row(key);
    const { audit, reviewer, errors, warnings } = row;
    const loaded = loadLatest(store, record);
    const review = loaded.kind.review?.read(loaded.value, loaded.storedReview);
    const eligibility = this.#eligibilities.of(record);
    const findings = errors + warnings > 0 ? findingsOf(store, record) : [];
    return {
      id: this.idOf(key)?.id ?? null,
      record: row.id,
      kind: row.kind,
      path: row.path,
      status: row.status,
      verdict_from: store.reviewStates.isBulk(key) ? 'given in bulk' : VERDICT_FROM[audit],
      reviewer: audit === 'none' ? '' : reviewer,
      flags: review?.flags ?? [],
      labels: review?.labels ?? [],
      interventions: review?.interventions.map(({ type }) => type) ?? [],
      notes: review?.notes.map(({ text }) => text) ?? [],
      tier: eligibility?.tier ?? '',
      tier_reasons: eligibility?.reasons.map(({ code }) => code) ?? [],
      errors,
      warnings,
      findings: findings.map(({ severity, message, rule }) => `${severity}: ${message} [${rule}]`),
      corrected_by: review?.correction?.reviewer ?? '',
      correction: review?.correction?.text ?? '',
    };
  }
}

/** Holds the columns about rubrics, which follow the others. */
export interface ReportedAnswers {
  /** Has the people's resolved answer under the name of each question's column. */
  resolved: JsonObject;
  /** Has a line for each answer of a person or a judge, also for one that no longer counts. */
  all: string[];
}

export interface ReportLayout {
  /** These say whether every id is a whole number of 64 bits, and whether the user named their column. */
  ids: { areIntegers: boolean; areNamed: boolean };
  hasCorrections: boolean;
  /** It is absent in a workspace that has never had a rubric, and the columns about them are too. */
  questions?: Question[];
}

/** A sort of file that the report is written to. */
export interface ReportFormat {
  /** Tells whether a file that is not empty is a report as Winnow writes it, and nothing more. */
  isReport(file: string): boolean | Promise<boolean>;
  bytesOf(
    rows: AsyncIterable<[ReportRow, ReportedAnswers]>,
    layout: ReportLayout,
  ): AsyncIterable<Uint8Array>;
}
