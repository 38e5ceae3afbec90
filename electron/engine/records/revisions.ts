// Adds, revises, moves and rechecks records. Each function keeps revision, summary, indexes and log
// together, and must run inside a transaction.

import type { AuditState } from '#shared/review.ts';
import { fitToContainer } from '../files/editor-text.ts';
import { hashText } from '../files/encoding.ts';
import { STANDARD_INPUT } from '../files/paths.ts';
import { storeMove } from '../review/entries.ts';
import type { Binding, RecordStatus, StoredRecord } from '../store/records.ts';
import type { Revision } from '../store/revisions.ts';
import type { StoredFile } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import type { Place, PlaceInSource, Summary } from '../store/summaries.ts';
import type { Problem } from '../validation/problem.ts';
import { kindOf } from './kinds.ts';
import type { LoadedRecord } from './load.ts';
import {
  queueAfterAdding,
  queueAfterKindChange,
  queueAfterMoving,
  queueAfterRechecking,
  queueAfterRevising,
  queueReview,
  queueSeekersAround,
} from './pending-work.ts';
import { loadInPlaceOf, loadLatest, StoredLinks } from './stored-links.ts';
import { indexedTextOf, type SummaryContext, summarise } from './summary.ts';

export interface Stamp {
  at: string;
  author: string;
}

/** Who makes a revision, when and why. */
export interface RevisionCause extends Stamp {
  action: string;
  reason: string;
}

export interface NewRevision extends RevisionCause {
  loaded: LoadedRecord;
  /** If it is absent, the record's entries decide it afterwards. */
  audit?: AuditState;
  /** If it is absent, what was dismissed stays dismissed. */
  dismissed?: string;
  /** The text's findings, where the caller has them already. */
  problems?: Problem[];
  /** The text comes from the source file, and is the base for the next import. */
  isFromSource?: boolean;
}

export interface NewRecord {
  file: StoredFile;
  place: PlaceInSource;
  loaded: LoadedRecord;
  hash: string;
  summary: Summary;
  /** Without it, the record's words wait for the first search, or for a quiet moment in the window. */
  indexedText?: string;
}

export function addressOf(path: string, position: number): string {
  return position === 0 ? path : `${path}:${position}`;
}

function placeIn(file: StoredFile, { position, line, column }: PlaceInSource): Place {
  const address = addressOf(file.path, position);
  const hasFile = file.path !== STANDARD_INPUT && !file.form.isUnwrapped && !file.form.isReadOnly;
  return { fileId: file.id, position, line, column, address, hasFile };
}

function placeOf(store: Store, { root, path }: StoredFile, record: StoredRecord): SummaryContext {
  return { links: new StoredLinks(store, root), path, record };
}

/** What was said of a record follows it to its new subject, and what is said there reaches it. */
function followSubject(
  store: Store,
  record: StoredRecord,
  summary: Summary,
  isSameText: boolean,
): void {
  const { key, subject: from } = record;
  const { subject: to, answer } = summary.binding;
  const isReread = isSameText && answer !== record.answer;
  const answers = isReread ? { before: record.answer, after: answer } : undefined;
  if (from !== '' && from !== to) store.records.noteFormerSubject(key, from);
  if (from !== '' && (from !== to || isReread) && store.entries.hasAbout(from))
    storeMove(store, from, to, key, answers);
  queueReview(store, key, summary);
}

/** Replaces a record's summary, which is what the grid and other records go by. */
function storeSummary(
  store: Store,
  record: StoredRecord,
  file: StoredFile,
  summary: Summary,
  { isSameText = false } = {},
): void {
  const { key } = record;
  const address = addressOf(file.path, record.position);
  if (kindOf(store, summary).isBatchRow) store.batchRows.add(key);
  queueSeekersAround(store, key, summary, () => store.summaries.replace(key, address, summary));
  followSubject(store, record, summary, isSameText);
}

function firstRevision({ loaded, hash, summary }: NewRecord, { at, author }: Stamp): Revision {
  return {
    number: 1,
    at,
    author,
    action: 'import',
    reason: 'Imported',
    status: summary.status,
    dismissed: '',
    storedReview: '',
    hash,
    text: loaded.text,
  };
}

/**
 * Adding many at once is quicker, and their texts take less room. The caller queues the records
 * that refer to their files.
 */
export function addRecords(store: Store, records: NewRecord[], stamp: Stamp): void {
  const firstKey = store.summaries.add(
    records.map(({ file, place, hash, summary }) => ({
      place: placeIn(file, place),
      hash,
      summary,
    })),
  );
  store.revisions.append(records.map((each, at) => [firstKey + at, firstRevision(each, stamp)]));
  const added = records.map(({ file, loaded: { kind }, summary, indexedText }, at) => {
    const key = firstKey + at;
    if (indexedText !== undefined) store.search.put(key, indexedText);
    if (kind.isBatchRow) store.batchRows.add(key);
    return { key, file, kind, summary };
  });
  const firstUnindexed = records.findIndex(({ indexedText }) => indexedText === undefined);
  if (firstUnindexed !== -1) store.search.leaveForLater(firstKey + firstUnindexed);
  queueAfterAdding(store, added);
}

function laidOutFor(
  store: Store,
  loaded: LoadedRecord,
  file: StoredFile,
  record: StoredRecord,
): LoadedRecord {
  const text = fitToContainer(loaded.text, file.form.container);
  return text === loaded.text ? loaded : loadInPlaceOf(store, record, text);
}

export function appendRevision(
  store: Store,
  record: StoredRecord,
  revision: NewRevision,
): StoredRecord {
  const { at, author, action, reason } = revision;
  const { key } = record;
  const file = store.sources.file(record.fileId);
  const previous = store.revisions.header(key, record.revision);
  // A text from a file knows nothing of the review that the workspace holds.
  const { storedReview = previous.storedReview } = revision.loaded;
  const { dismissed = previous.dismissed } = revision;
  const loaded = { ...laidOutFor(store, revision.loaded, file, record), storedReview };
  const number = record.revision + 1;
  const hash = hashText(loaded.text);
  const summary = summarise(loaded, placeOf(store, file, record), revision);
  const { status } = summary;

  const header = { number, at, author, action, reason, hash, dismissed, storedReview, status };
  store.revisions.append([[key, { ...header, text: loaded.text }]]);
  store.records.setLatest(key, number, hash);
  storeSummary(store, record, file, summary);
  // A verdict changes no word that a search looks for, and replacing words is slow.
  const indexedText = indexedTextOf(loaded);
  if (indexedText !== indexedTextOf(loadLatest(store, record))) store.search.put(key, indexedText);
  if (revision.isFromSource)
    store.records.setSource(key, loaded.matchKey ?? (loaded.isJson ? null : record.sourceId), hash);
  store.log.append(key, { at, author, action, reason, revision: number, hash, status });
  queueAfterRevising(store, record, file, loaded, dismissed !== previous.dismissed);
  return store.records.get(key);
}

type NewStatus = RecordStatus & { storedReview: string; dismissed: string };

/** Appends a revision that changes the verdict alone, so that nothing is read or indexed again. */
export function appendStatusRevision(
  store: Store,
  { key, revision: previous, hash }: StoredRecord,
  change: RevisionCause & NewStatus,
): void {
  const { at, author, action, reason, status } = change;
  const revision = previous + 1;
  store.revisions.repeat(key, { ...change, number: revision });
  store.summaries.setStatus(key, revision, change);
  store.log.append(key, { at, author, action, reason, revision, hash, status });
}

/** Puts a record where its source now has it. Whoever referred to either file is checked again. */
export function moveRecord(
  store: Store,
  record: StoredRecord,
  file: StoredFile,
  place: PlaceInSource,
): StoredRecord {
  const staysInFile = record.fileId === file.id && !record.missing;
  const staysInPlace =
    record.position === place.position &&
    record.line === place.line &&
    record.column === place.column;
  if (staysInFile && staysInPlace) return record;
  const placed = placeIn(file, place);
  const hasFile = placed.hasFile && !store.batchRows.has(record.key);
  store.summaries.place(record.key, { ...placed, hasFile });
  if (!staysInFile) queueAfterMoving(store, record, file);
  return store.records.get(record.key);
}

/** Lays unwritten changes out for the kind of file that their record has moved to. */
export function refitRecord(store: Store, record: StoredRecord, stamp: Stamp): void {
  const loaded = loadLatest(store, record);
  if (laidOutFor(store, loaded, store.sources.file(record.fileId), record) === loaded) return;
  const cause = { ...stamp, action: 'import', reason: 'Laid out for its new file' };
  appendRevision(store, record, { ...cause, loaded, audit: record.audit });
}

/** A new release or a kind file may know a format that was kept as something else, without its id. */
function adoptKind(
  store: Store,
  record: StoredRecord,
  file: StoredFile,
  { kind }: LoadedRecord,
): void {
  queueAfterKindChange(store, record.key, file, kind);
  const inSource = store.revisions.numberWithHash(record.key, record.sourceHash);
  if (inSource === undefined) return;
  const text = store.revisions.text(record.key, inSource);
  const { matchKey, isJson } = loadInPlaceOf(store, record, text);
  if (isJson && (matchKey === null || !store.records.withSourceId(file.root.id, matchKey)))
    store.records.setSource(record.key, matchKey, record.sourceHash);
}

/** Derives a record's summary again, after something that it depends on has changed. */
export function recheckRecord(store: Store, record: StoredRecord): Binding {
  const file = store.sources.file(record.fileId);
  const loaded = loadLatest(store, record);
  const summary = summarise(loaded, placeOf(store, file, record));
  // A kind file that names another output makes it another answer, which nobody has objected to.
  storeSummary(store, record, file, summary, { isSameText: !loaded.kind.identity?.isOwn });
  store.search.put(record.key, indexedTextOf(loaded));
  if (summary.kind !== record.kind || loaded.kind.identity?.isOwn)
    adoptKind(store, record, file, loaded);
  queueAfterRechecking(store, record.key, loaded.kind);
  return summary.binding;
}
