// What a change to a record leaves to be done again. The work waits in four queues: checking a
// record (`dependents`), working out its review (`reviewStates`), scanning it for leaks (`scans`) and
// sketching it to find near-duplicates (`likeness`).

import { isDeepStrictEqual } from 'node:util';
import type { Kind } from '../kind.ts';
import { parseStoredReview } from '../review/stored-review.ts';
import type { StoredRecord } from '../store/records.ts';
import { ANY_LISTER } from '../store/scans.ts';
import type { StoredFile } from '../store/sources.ts';
import type { Store } from '../store/store.ts';
import type { Summary } from '../store/summaries.ts';
import { kindOf } from './kinds.ts';
import type { LoadedRecord } from './load.ts';
import { loadLatest } from './stored-links.ts';

/** The record waits for a scan. If it lists others, so do those that nothing listed before. */
function queueScans(store: Store, key: number, file: StoredFile, kind: Kind): void {
  if (kind.evidence) store.scans.queue(key);
  if (kind.links?.listing) store.scans.dropScenesReading(file.root.id, ANY_LISTER);
}

export function queueReview(store: Store, key: number, { binding, isBulk }: Summary): void {
  if (isBulk || store.entries.hasAbout(binding.subject)) store.reviewStates.markDue(key);
}

/** Where `storeSummary` changes a record's names, queues those that seek the old or the new. */
export function queueSeekersAround(
  store: Store,
  key: number,
  summary: Summary,
  storeSummary: () => void,
): void {
  const names = new Set(summary.names.map((name) => name.normalize()));
  const isRenamed = !isDeepStrictEqual(store.records.namesOf(key), names);
  if (isRenamed) store.dependents.queueSeekers(key);
  storeSummary();
  if (isRenamed) store.dependents.queueSeekers(key);
}

export function queueAfterAdding(
  store: Store,
  added: { key: number; file: StoredFile; kind: Kind; summary: Summary }[],
): void {
  const range = { firstKey: added[0]?.key ?? 0, lastKey: added.at(-1)?.key ?? 0 };
  store.reviewStates.markNewWithEntriesDue(range);
  for (const { key, summary } of added) if (summary.isBulk) store.reviewStates.markDue(key);
  store.dependents.queueSeekers(range.firstKey, range.lastKey);
  for (const [kind, ofKind] of Map.groupBy(added, (each) => each.kind)) {
    const keys = ofKind.map(({ key }) => key);
    if (kind.evidence) store.scans.queueNew(keys);
    if (kind.training) store.likeness.queueNew(keys);
    if (!kind.links?.listing) continue;
    for (const { file } of ofKind) store.scans.dropScenesReading(file.root.id, ANY_LISTER);
  }
}

const correctionIn = ({ storedReview }: LoadedRecord): string | undefined =>
  parseStoredReview(storedReview).correction?.text;

/** A correction counts as content, since it is what would be trained on. */
function differsOnlyInReview(before: LoadedRecord, after: LoadedRecord): boolean {
  if (before.kind !== after.kind || correctionIn(before) !== correctionIn(after)) return false;
  const reviewKeys = after.kind.review?.reviewKeys ?? [];
  const keys = [...Object.keys(before.value), ...Object.keys(after.value)];
  return keys.every(
    (key) => reviewKeys.includes(key) || isDeepStrictEqual(before.value[key], after.value[key]),
  );
}

/** These are the parts of a review that a scan's matches depend on. */
function haveSameFlagsAndNotes(before: LoadedRecord, after: LoadedRecord): boolean {
  const flagsAndNotes = ({ kind, value, storedReview }: LoadedRecord): unknown[] => {
    const review = kind.review?.read(value, storedReview);
    return [review?.flags, review?.notes];
  };
  return isDeepStrictEqual(flagsAndNotes(before), flagsAndNotes(after));
}

/** `record` is as it was before the revision. */
export function queueAfterRevising(
  store: Store,
  record: StoredRecord,
  file: StoredFile,
  loaded: LoadedRecord,
  changesDismissals: boolean,
): void {
  const { key } = record;
  const before = loadLatest(store, record);
  const isReviewOnly = differsOnlyInReview(before, loaded);
  store.dependents.queueSeekers(key);
  store.dependents.queueReferrers(file.root.id, file.path, { isReviewOnly });
  if (!loaded.kind.evidence) store.scans.forget(key);
  if (!isReviewOnly && (loaded.kind.training || kindOf(store, record).training))
    store.likeness.queue(key);
  if (!isReviewOnly || changesDismissals || !haveSameFlagsAndNotes(before, loaded))
    queueScans(store, key, file, loaded.kind);
}

/** `record` is as it was before it came to `file`. */
export function queueAfterMoving(store: Store, record: StoredRecord, file: StoredFile): void {
  // Its refs may count from its folder, and its absence may have been a finding.
  store.dependents.queue(record.key);
  store.dependents.queueSeekers(record.key);
  store.likeness.queueIfSketched(record.key);
  queueScans(store, record.key, file, kindOf(store, record));
  store.dependents.queueReferrers(file.root.id, file.path);
  store.dependents.queueReferrers(file.root.id, store.sources.file(record.fileId).path);
}

export function queueAfterKindChange(
  store: Store,
  key: number,
  file: StoredFile,
  kind: Kind,
): void {
  store.dependents.queueReferrers(file.root.id, file.path);
  queueScans(store, key, file, kind);
  if (kind.training) store.likeness.queue(key);
}

export function queueAfterRechecking(store: Store, key: number, kind: Kind): void {
  if (kind.evidence) store.scans.queue(key);
  else store.scans.forget(key);
  store.dependents.dequeue(key);
}
