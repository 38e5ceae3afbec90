// One record with its entries: what a change to its review starts from.
import { isStatus, type Review } from '#shared/review.ts';
import type { Kind } from '../kind.ts';
import { kindOf } from '../records/kinds.ts';
import type { Stamp } from '../records/ledger.ts';
import type { Reading } from '../records/reading.ts';
import { latestReading, linksOf, sourceReading } from '../records/stored-links.ts';
import type { Binding, StoredRecord } from '../store/records.ts';
import type { RevisionHeader } from '../store/revisions.ts';
import type { Standing } from '../store/standings.ts';
import type { Store } from '../store/store.ts';
import { bindingOf, contentDigest } from './binding.ts';
import { authorship, entriesAbout, markSubjectDue, storeEntry } from './entries.ts';
import type { Entry, FileVerdict, NewEntry, StoredEntry } from './entry.ts';
import { NO_VERDICT } from './file-verdicts.ts';
import { readHeld } from './held-review.ts';
import { type Resolution, resolve } from './resolve.ts';

export const reviewIn = ({ kind, value, held }: Reading): Review =>
  kind.review?.read(value, held) ?? readHeld();

export function fileVerdictOf({ status, reviewer, flags, isBulk }: Review): FileVerdict {
  return { status, reviewer, flags, isBulk };
}

/** These entries are about one row, even where several rows have the same prompt and answer. */
const FOR_ONE_ROW: Entry['type'][] = ['assignment', 'pick'];

/** Texts that are not stored yet, for a change that is on its way. */
export interface Pending {
  /** The text that the record is to have. */
  reading?: Reading;
  /** The text that its file is to have. */
  source?: Reading;
}

export class ReviewContext {
  readonly store: Store;
  readonly record: StoredRecord;
  readonly pending: Pending;
  readonly kind: Kind;
  readonly binding: Binding;
  readonly standing: Standing | undefined;
  /** The id of a repair that was entered here, and whose text is pending. */
  ownRepair?: string;
  #entries?: StoredEntry[];
  #header?: RevisionHeader;
  #reading?: Reading;
  #source?: Reading;
  #resolution?: Resolution;

  /** Nothing reads the record's text until it is asked for, which a chat row's verdict never does. */
  constructor(store: Store, record: StoredRecord, pending: Pending = {}) {
    this.store = store;
    this.record = record;
    this.pending = pending;
    this.kind = pending.reading?.kind ?? kindOf(store, record);
    this.standing = store.standings.get(record.key);
    const { subject, judged, answer, pair } = pending.reading
      ? bindingOf(pending.reading, linksOf(store, record).follow)
      : record;
    this.binding = { subject, judged, answer, pair };
  }

  /** Gives the same record as it would be with other texts. */
  with(pending: Pending): ReviewContext {
    const context = new ReviewContext(this.store, this.record, { ...this.pending, ...pending });
    context.ownRepair = this.ownRepair;
    return context;
  }

  get header(): RevisionHeader {
    this.#header ??= this.store.revisions.header(this.record.key, this.record.revision);
    return this.#header;
  }

  get reading(): Reading {
    this.#reading ??= this.pending.reading
      ? { ...this.pending.reading, held: this.header.held }
      : latestReading(this.store, this.record);
    return this.#reading;
  }

  get storedText(): string {
    return latestReading(this.store, this.record).text;
  }

  /** The record as its source file has it. No file brings a review that the workspace holds. */
  get source(): Reading {
    this.#source ??= {
      ...(this.pending.source ?? sourceReading(this.store, this.record)),
      held: '',
    };
    return this.#source;
  }

  /** Tells whether any part of its review stands in its own text. */
  get hasReviewFields(): boolean {
    return (this.kind.review?.reviewKeys.length ?? 0) > 0;
  }

  get flagsAreFacts(): boolean {
    return this.kind.review?.vocabulary.flagsAreFacts === true;
  }

  /** The review as the record shows it now. */
  get review(): Review {
    return this.hasReviewFields ? reviewIn(this.reading) : readHeld(this.header.held);
  }

  get entries(): StoredEntry[] {
    this.#entries ??= entriesAbout(this.store, this.record.subject, this.binding.subject).filter(
      (entry) => this.#isAbout(entry),
    );
    return this.#entries;
  }

  get resolution(): Resolution {
    const { entries, binding, flagsAreFacts } = this;
    this.#resolution ??= resolve({ entries, binding, flagsAreFacts, ...this.#fileFacts() });
    return this.#resolution;
  }

  /** Stores what somebody in this workspace says, and gives the ids of the new entries. */
  enter(newEntries: NewEntry[], stamp: Stamp): string[] {
    const { store, record } = this;
    const { subject } = this.binding;
    const ids = newEntries.map(({ otherKey = null, ...said }) => {
      const entry = { ...authorship(store, stamp), record: { id: record.id }, subject, ...said };
      const id = storeEntry(store, entry, { isOurs: 1, key: record.key, otherKey });
      this.#entries?.push({ ...entry, id, isOurs: true, key: record.key, otherKey });
      if (entry.type === 'repair') this.ownRepair = id;
      return id;
    });
    // Only a fresh reading of the entries applies a retraction.
    if (newEntries.some(({ type }) => type === 'retraction')) this.#entries = undefined;
    if (ids.length > 0) markSubjectDue(store, subject, record.key);
    this.#resolution = undefined;
    return ids;
  }

  /** An id is unique only within its root, so a namesake elsewhere keeps its review while it is there. */
  #isAbout(entry: StoredEntry): boolean {
    const { store, record, binding } = this;
    if (entry.key === record.key) return true;
    if (FOR_ONE_ROW.includes(entry.type)) return false;
    if (record.sourceId === null || entry.key === null) return true;
    const other = store.records.get(entry.key);
    if (other.subject !== record.subject) return true;
    return (
      other.missing === 1 &&
      other.pair === binding.pair &&
      (binding.pair !== '' || other.judged === binding.judged)
    );
  }

  #fileFacts(): { inFile: FileVerdict; isRepaired: boolean } {
    if (!this.hasReviewFields) return { inFile: NO_VERDICT, isRepaired: false };
    const { source, reading } = this;
    const inSource = reviewIn(source);
    // Mending a misspelt status, or broken text, brings out what the file meant to say.
    const isLegible = source.kind === reading.kind && isStatus(inSource.status);
    if (isLegible) {
      const isRepaired =
        source.text !== reading.text && contentDigest(source) !== contentDigest(reading);
      return { inFile: fileVerdictOf(inSource), isRepaired };
    }
    const hasVerdicts = this.entries.some(({ type }) => type === 'verdict');
    const inFile = hasVerdicts ? { ...NO_VERDICT, status: '' } : fileVerdictOf(reviewIn(reading));
    return { inFile, isRepaired: false };
  }
}
