// One record with its entries: what a change to its review starts from.
import { isStatus, type Review } from '#shared/review.ts';
import type { Kind } from '../kind.ts';
import { kindOf } from '../records/kinds.ts';
import type { LoadedRecord } from '../records/load.ts';
import type { Stamp } from '../records/revisions.ts';
import { loadFromSource, loadLatest, surroundingsOf } from '../records/stored-links.ts';
import type { Binding, StoredRecord } from '../store/records.ts';
import type { ReviewState } from '../store/review-states.ts';
import type { RevisionHeader } from '../store/revisions.ts';
import type { Store } from '../store/store.ts';
import { bindingOf, contentDigest } from './binding.ts';
import { takesCorrection, underPresentCorrection } from './corrections.ts';
import { authorship, entriesAbout, markSubjectDue, storeEntry } from './entries.ts';
import {
  type Entry,
  type FileVerdict,
  isAgainstAnswer,
  isForOneRow,
  type NewEntry,
  type StoredEntry,
} from './entry.ts';
import { NO_VERDICT } from './file-verdicts.ts';
import { underPresentMasks } from './masks.ts';
import { type Resolution, resolve } from './resolve.ts';
import { parseStoredReview } from './stored-review.ts';

export const reviewIn = ({ kind, value, storedReview }: LoadedRecord): Review =>
  kind.review?.read(value, storedReview) ?? parseStoredReview();

export function fileVerdictOf({ status, reviewer, flags, isBulk }: Review): FileVerdict {
  return { status, reviewer, flags, isBulk };
}

/** These change what other entries count for, which only a fresh reading of them all applies. */
const BEAR_ON_OTHERS: Entry['type'][] = ['retraction', 'mask', 'correction'];

/** Texts that are not stored yet, for a change that is on its way. */
export interface PendingTexts {
  /** The text that the record is to have. */
  loaded?: LoadedRecord;
  /** The text that its file is to have. */
  source?: LoadedRecord;
}

export class ReviewContext {
  readonly store: Store;
  readonly record: StoredRecord;
  readonly pending: PendingTexts;
  readonly kind: Kind;
  readonly binding: Binding;
  readonly reviewState: ReviewState | undefined;
  /** The id of a repair that was entered here, and whose text is pending. */
  ownRepair?: string;
  #entries?: StoredEntry[];
  #header?: RevisionHeader;
  #loaded?: LoadedRecord;
  #source?: LoadedRecord;
  #resolution?: Resolution;

  /** Nothing reads the record's text until it is asked for, which a chat row's verdict never does. */
  constructor(store: Store, record: StoredRecord, pending: PendingTexts = {}) {
    this.store = store;
    this.record = record;
    this.pending = pending;
    this.kind = pending.loaded?.kind ?? kindOf(store, record);
    this.reviewState = store.reviewStates.get(record.key);
    const { subject, judged, answer, pair } = pending.loaded
      ? bindingOf(pending.loaded, surroundingsOf(store, record))
      : record;
    this.binding = { subject, judged, answer, pair };
  }

  /** Gives the same record as it would be with other texts. */
  with(pending: PendingTexts): ReviewContext {
    const context = new ReviewContext(this.store, this.record, { ...this.pending, ...pending });
    context.ownRepair = this.ownRepair;
    return context;
  }

  get header(): RevisionHeader {
    this.#header ??= this.store.revisions.header(this.record.key, this.record.revision);
    return this.#header;
  }

  get loaded(): LoadedRecord {
    this.#loaded ??= this.pending.loaded
      ? { ...this.pending.loaded, storedReview: this.header.storedReview }
      : loadLatest(this.store, this.record);
    return this.#loaded;
  }

  get storedText(): string {
    return loadLatest(this.store, this.record).text;
  }

  /** The record as its source file has it. No file brings a review that the workspace holds. */
  get source(): LoadedRecord {
    this.#source ??= {
      ...(this.pending.source ?? loadFromSource(this.store, this.record)),
      storedReview: '',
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
    return this.hasReviewFields
      ? reviewIn(this.loaded)
      : parseStoredReview(this.header.storedReview);
  }

  get entries(): StoredEntry[] {
    if (this.#entries) return this.#entries;
    const { store, record, binding } = this;
    const own = entriesAbout(store, [record.subject, binding.subject], record.key).filter((entry) =>
      this.#isAbout(entry),
    );
    this.#entries = underPresentCorrection(underPresentMasks(own), binding.answer);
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
      if (record.missing && isAgainstAnswer(entry)) store.lateObjections.queue([record.key]);
      return id;
    });
    if (newEntries.some(({ type }) => BEAR_ON_OTHERS.includes(type))) this.#entries = undefined;
    if (!newEntries.every(isForOneRow)) markSubjectDue(store, subject, record.key);
    this.#resolution = undefined;
    return ids;
  }

  /** An id is unique only within its root, so a namesake elsewhere keeps its review while it is there. */
  #isAbout(entry: StoredEntry): boolean {
    const { store, record, binding } = this;
    // A changed kind file may have taken away the conversation that was corrected.
    if (entry.type === 'correction' && !takesCorrection(this.loaded)) return false;
    if (entry.key === record.key) return true;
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
    const { source, loaded } = this;
    const inSource = reviewIn(source);
    // Mending a misspelt status, or broken text, brings out what the file meant to say.
    const isLegible = source.kind === loaded.kind && isStatus(inSource.status);
    if (isLegible) {
      const isRepaired =
        source.text !== loaded.text && contentDigest(source) !== contentDigest(loaded);
      return { inFile: fileVerdictOf(inSource), isRepaired };
    }
    const hasVerdicts = this.entries.some(({ type }) => type === 'verdict');
    const inFile = hasVerdicts ? { ...NO_VERDICT, status: '' } : fileVerdictOf(reviewIn(loaded));
    return { inFile, isRepaired: false };
  }
}
