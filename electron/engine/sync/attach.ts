// Finds the records that entries from elsewhere are about.
import type { Job } from '../job.ts';
import { inTransactions } from '../pace.ts';
import { recordsAbout, storeMove, withLaterSubjects } from '../review/entries.ts';
import { type Entry, isAgainstAnswer, isForOneRow } from '../review/entry.ts';
import { passReviewOn } from '../review/inheritance.ts';
import type { ReleasedAddress, ReleasedEntry } from '../review/released-entries.ts';
import { bindReleasedEntries } from '../review/upgrade.ts';
import type { EntryRow } from '../store/entries.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { repairedRecord } from './repaired-row.ts';

const TRIED_AT_ONCE = 25;
/** More records than this with one subject are the same row many times, and any of them serves. */
const MAX_CANDIDATES = 50;
/** Many prompts have an answer that is shorter than this in common. */
const DISTINCTIVE_EXCERPT = 40;

type Place = Pick<EntryRow, 'key' | 'otherKey'>;
type Test = (record: StoredRecord) => boolean;

/** Narrows the candidates by each test that some of them pass. */
function likeliest(candidates: StoredRecord[], tests: Test[]): StoredRecord | undefined {
  const narrowed = tests.reduce((left, test) => {
    const passing = left.length > 1 ? left.filter(test) : left;
    return passing.length > 0 ? passing : left;
  }, candidates);
  return narrowed[0];
}

const isPresent: Test = ({ missing }) => !missing;

function recordsNamed(store: Store, subject: string, id: string): StoredRecord[] {
  return store.records.withIdAndSubject(id, withLaterSubjects(store, subject));
}

/** Finds the record that is meant. `keys` are at least the first of those that the subject is about. */
function recordAmong(
  store: Store,
  keys: number[],
  { subject, id }: { subject: string; id: string },
  more: Test[],
): number | undefined {
  if (keys.length < 2) return keys[0];
  const candidates = [
    ...recordsNamed(store, subject, id),
    ...keys.slice(0, MAX_CANDIDATES).map((key) => store.records.get(key)),
  ];
  return likeliest(candidates, [isPresent, ...more, (each) => each.id === id])?.key;
}

/**
 * An objection whose own row is in no file here goes to the rows with its id and its answer, since
 * the prompt may have changed before this workspace first saw it.
 */
function passObjectionOn(store: Store, entry: Entry): void {
  if (!('answer' in entry && isAgainstAnswer(entry))) return;
  if (store.records.hasPresentWithSubject(entry.subject)) return;
  const isMeant = ({ subject, key, id }: StoredRecord): boolean =>
    subject !== entry.subject &&
    (!/:\d+$/.test(id) || store.lists.row(key).excerpt.length >= DISTINCTIVE_EXCERPT);
  for (const record of store.records.withIdAndAnswer(entry.record.id, entry.answer).filter(isMeant))
    passReviewOn(store, entry.subject, record, { objects: true });
}

/** Each of many copies may get an entry of its own, so such an entry does not look at them all. */
function formerRecordsOf({ records }: Store, entry: Entry): StoredRecord[] {
  const { subject } = entry;
  if (!('record' in entry && isForOneRow(entry))) return records.formerlyWith(subject);
  const first = records.formerlyWith(subject, MAX_CANDIDATES);
  if (first.length < MAX_CANDIDATES) return first;
  return [...first, ...records.withIdAndFormerSubject(entry.record.id, subject)];
}

/** A record that had the entry's subject once is meant. */
function moveToChangedRecords(store: Store, entry: Entry): void {
  const records = formerRecordsOf(store, entry);
  if (records.length === 0) passObjectionOn(store, entry);
  for (const { subject, key } of records)
    if (subject !== entry.subject) storeMove(store, entry.subject, subject, key);
}

/** A copy's own answer must not go to another copy, so it waits for the row with its id. */
function rowOfOwnAnswer(
  store: Store,
  entry: Extract<Entry, { type: 'rubric-answer' | 'retraction' }>,
): number | null | undefined {
  if (entry.type === 'retraction') return store.entries.recordOf(entry.verdict);
  return likeliest(recordsNamed(store, entry.subject, entry.record.id), [isPresent])?.key;
}

function placeAmong(store: Store, keys: number[], entry: Entry): Place {
  if (!('record' in entry)) return { key: keys[0] ?? null, otherKey: null };
  if (entry.type === 'repair') return { key: repairedRecord(store, entry) ?? null, otherKey: null };
  if ((entry.type === 'rubric-answer' || entry.type === 'retraction') && entry.isForOneRow)
    return { key: rowOfOwnAnswer(store, entry) ?? null, otherKey: null };

  const key = recordAmong(store, keys, { subject: entry.subject, id: entry.record.id }, [
    ({ judged }) => 'judged' in entry && judged === entry.judged,
    ({ answer }) => 'answer' in entry && answer === entry.answer,
  ]);
  if (entry.type !== 'pick') return { key: key ?? null, otherKey: null };
  const otherKeys = recordsAbout(store, entry.other.subject, MAX_CANDIDATES);
  const otherKey = recordAmong(store, otherKeys, entry.other, [
    ({ judged }) => judged === entry.otherJudged,
  ]);
  return key === undefined || otherKey === undefined
    ? { key: null, otherKey: null }
    : { key, otherKey };
}

/** Gives the entry's place, and has the reviews that it bears on worked out again. */
export function placeOf(store: Store, entry: Entry): Place {
  moveToChangedRecords(store, entry);
  const isShared = !isForOneRow(entry);
  const keys = recordsAbout(store, entry.subject, isShared ? undefined : MAX_CANDIDATES);
  const place = placeAmong(store, keys, entry);
  if (isAgainstAnswer(entry)) store.lateObjections.queue(keys);
  if (isShared) for (const key of keys) store.reviewStates.markDue(key);
  else if (place.key !== null) store.reviewStates.markDue(place.key);
  return place;
}

function placeOfReleased(store: Store, entry: ReleasedEntry): Place {
  const keyOf = (address: ReleasedAddress) => store.records.knownAs(address)[0]?.key ?? null;
  const key = keyOf(entry.record);
  const otherKey = entry.type === 'pick' ? keyOf(entry.other) : null;
  const isFound = key && (entry.type !== 'pick' || otherKey !== null);
  return isFound ? { key, otherKey } : { key: null, otherKey: null };
}

function attach(store: Store, { seq, line, subject }: EntryRow): boolean {
  const { key, otherKey } = (subject === null ? placeOfReleased : placeOf)(store, JSON.parse(line));
  if (key === null) return false;
  store.entries.attach(seq, key, otherKey);
  if (subject === null) bindReleasedEntries(store, key);
  return true;
}

/** Tries every entry that has no record yet, and gives the number that have found one. */
export async function attachWaitingEntries(store: Store, job: Job): Promise<number> {
  let attached = 0;
  let lastSeq = 0;
  const step = (): boolean => {
    const rows = store.entries.waitingAfter(lastSeq, TRIED_AT_ONCE);
    attached += rows.filter((row) => attach(store, row)).length;
    lastSeq = rows.at(-1)?.seq ?? lastSeq;
    return rows.length > 0;
  };
  if (store.entries.waitingAfter(0, 1).length > 0) await inTransactions(store, job, step);
  return attached;
}
