// The lowest steps of changing records. Each keeps revision, summary, indexes and log together,
// and must run inside a transaction.
import type { JsonObject } from '#shared/json/value.ts';
import { fitToContainer } from '../files/editor-text.ts';
import { hashText } from '../files/encoding.ts';
import { STANDARD_INPUT } from '../files/paths.ts';
import type { Place, StoredRecord } from '../store/records.ts';
import type { StoredFile } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import { type Reading, readRecord } from './reading.ts';
import { latestReading, StoredLinks } from './stored-links.ts';
import { summarise } from './summary.ts';

export interface Stamp {
  at: string;
  author: string;
}

export interface NewRevision extends Stamp {
  reading: Reading;
  action: string;
  reason: string;
  verdict: number | null;
  /** The text comes from the source file, and is the base for the next import. */
  isFromSource?: boolean;
}

export type Spot = Pick<Place, 'position' | 'line' | 'column'>;

export function addressOf(path: string, position: number): string {
  return position === 0 ? path : `${path}:${position}`;
}

function placeIn(file: StoredFile, { position, line, column }: Spot): Place {
  const address = addressOf(file.path, position);
  return {
    fileId: file.id,
    position,
    line,
    column,
    address,
    hasFile: file.path !== STANDARD_INPUT,
  };
}

export function verdictAt(store: Store, seq: number | null): JsonObject | undefined {
  return seq === null ? undefined : store.log.read(seq);
}

export function latestVerdict(store: Store, record: StoredRecord): number | null {
  return store.revisions.header(record.key, record.revision).verdict;
}

export function addRecord(
  store: Store,
  file: StoredFile,
  spot: Spot,
  first: Stamp & { reading: Reading; hash: string },
  links: StoredLinks,
): number {
  const { at, author, reading, hash } = first;
  const summary = summarise(reading, links, { arrival: null });
  const key = store.records.add(placeIn(file, spot), hash, summary);
  const { status } = summary;
  store.revisions.append(key, {
    number: 1,
    at,
    author,
    action: 'import',
    reason: 'Imported',
    status,
    verdict: null,
    hash,
    text: reading.text,
  });
  return key;
}

function fitted(reading: Reading, file: StoredFile, { position }: StoredRecord): Reading {
  const text = fitToContainer(reading.text, file.form.container);
  return text === reading.text ? reading : readRecord(text, position > 0);
}

export function appendRevision(
  store: Store,
  record: StoredRecord,
  revision: NewRevision,
): StoredRecord {
  const { at, author, action, reason, verdict } = revision;
  const { key } = record;
  const file = store.sources.file(record.fileId);
  const reading = fitted(revision.reading, file, record);
  const [number, hash] = [record.revision + 1, hashText(reading.text)];
  const summary = summarise(reading, new StoredLinks(store, file.root), {
    verdict: verdictAt(store, verdict),
    arrival: record.arrival,
    isFromSource: revision.isFromSource,
  });

  store.revisions.append(key, {
    number,
    at,
    author,
    action,
    reason,
    verdict,
    hash,
    status: summary.status,
    text: reading.text,
  });
  store.records.setLatest(key, number, hash);
  store.records.summarise(key, addressOf(file.path, record.position), summary);
  if (revision.isFromSource)
    store.records.setSource(key, reading.ownId ?? (reading.isJson ? null : record.sourceId), hash);
  store.log.append(key, { at, author, action, reason, revision: number, hash });
  store.dependents.queueReferrers(file.root.id, file.path);
  return store.records.get(key);
}

/** Puts a record where its source now has it. Whoever referred to either file is checked again. */
export function moveRecord(
  store: Store,
  record: StoredRecord,
  file: StoredFile,
  spot: Spot,
): StoredRecord {
  const staysInFile = record.fileId === file.id && !record.missing;
  if (
    staysInFile &&
    record.position === spot.position &&
    record.line === spot.line &&
    record.column === spot.column
  ) {
    return record;
  }
  store.records.place(record.key, placeIn(file, spot));
  if (!staysInFile) {
    store.dependents.queueReferrers(file.root.id, file.path);
    store.dependents.queueReferrers(file.root.id, store.sources.file(record.fileId).path);
  }
  return store.records.get(record.key);
}

/** Lays unwritten changes out for the kind of file that their record has moved to. */
export function refitRecord(store: Store, record: StoredRecord, stamp: Stamp): void {
  const reading = latestReading(store, record);
  if (fitted(reading, store.sources.file(record.fileId), record) === reading) return;
  const verdict = latestVerdict(store, record);
  appendRevision(store, record, {
    ...stamp,
    reading,
    verdict,
    action: 'import',
    reason: 'Laid out for its new file',
  });
}

/** Derives a record's summary again, after something that it depends on has changed. */
export function recheckRecord(store: Store, key: number): void {
  const record = store.records.get(key);
  const file = store.sources.file(record.fileId);
  const summary = summarise(latestReading(store, record), new StoredLinks(store, file.root), {
    verdict: verdictAt(store, latestVerdict(store, record)),
    arrival: record.arrival,
  });
  store.records.summarise(key, addressOf(file.path, record.position), summary);
  if (summary.kind !== record.kind) store.dependents.queueReferrers(file.root.id, file.path);
  store.dependents.dequeue(key);
}
