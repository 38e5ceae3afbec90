// Stores entries, and reads those that are about a record.
import { type EntryRow, entryId } from '../store/entries.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { type Entry, latestBy, ofType, type StoredEntry } from './entry.ts';
import { type Opinion, verdictsFrom } from './released-entries.ts';

/** Gives the author and time of an entry that is made now. */
export function authorship(
  store: Store,
  { author, at }: { author: string; at: string },
): { reviewer: string; at: string; clock: number } {
  return { reviewer: author, at, clock: Math.max(Date.parse(at), store.entries.lastClock() + 1) };
}

/** Stores an entry, and gives its id. `line` is its text as it came from elsewhere. */
export function storeEntry(
  store: Store,
  entry: Entry,
  place: Pick<EntryRow, 'isOurs' | 'key' | 'otherKey'> & { line?: string; id?: string },
): string {
  return store.entries.add({
    ...place,
    line: place.line ?? JSON.stringify(entry),
    clock: 'clock' in entry ? entry.clock : 0,
    subject: entry.subject,
    pair: ('pair' in entry && entry.pair) || null,
    movedFrom: entry.type === 'move' ? entry.from : null,
  });
}

function parsed({ id, isOurs, key, otherKey, line, binding }: EntryRow): StoredEntry | Opinion {
  const entry = Object.assign(JSON.parse(line), binding && JSON.parse(binding));
  return Object.assign(entry, { id, isOurs: isOurs === 1, key, otherKey });
}

/** Gives the rows under these subjects, and under every subject that has moved to one of them. */
function rowsAbout(store: Store, subjects: string[], key?: number): EntryRow[] {
  const names = new Set(subjects);
  const rows: EntryRow[] = [];
  for (const subject of names) {
    for (const row of store.entries.about(subject, key)) {
      rows.push(row);
      if (row.movedFrom !== null) names.add(row.movedFrom);
    }
  }
  return rows.sort((a, b) => a.clock - b.clock || (a.id < b.id ? -1 : 1));
}

/**
 * Gives the entries in an order that does not depend on their arrival, with retractions applied.
 * Of those that are for one row, it gives only the ones of the record with `key`.
 */
export function entriesAbout(store: Store, subjects: string[], key?: number): StoredEntry[] {
  const all = rowsAbout(store, subjects, key).map(parsed);
  const current = all.filter((each) => each.type !== 'opinion');
  const retractions = latestBy(ofType(current, 'retraction'), ({ verdict }) => verdict);
  const retracted = new Set(
    retractions.filter(({ isRetracted }) => isRetracted).map(({ verdict }) => verdict),
  );
  const opinions = all.filter((each) => each.type === 'opinion');
  const converted = verdictsFrom(opinions, retracted).values();
  return all.flatMap((each) => {
    if (each.type === 'opinion') return converted.next().value ?? [];
    return retracted.has(each.id) ? { ...each, isRetracted: true } : each;
  });
}

/** Gives the subject, and every one that it has moved to. */
export function withLaterSubjects(store: Store, subject: string): string[] {
  const names = new Set([subject]);
  for (const name of names) for (const later of store.entries.movesFrom(name)) names.add(later);
  return [...names];
}

/** Gives the keys of the records that entries under this subject are about, up to `limit` for each subject. */
export function recordsAbout(store: Store, subject: string, limit?: number): number[] {
  const subjects = withLaterSubjects(store, subject);
  return subjects.flatMap((name) => store.records.keysWithSubject(name, limit));
}

/** Gives those of them that are in a file, in the order in which they came. */
export function copiesOf(store: Store, subject: string): StoredRecord[] {
  const keys = recordsAbout(store, subject).sort((a, b) => a - b);
  return keys.map((key) => store.records.get(key)).filter(({ missing }) => !missing);
}

/** Has the review of every record with this subject worked out again. */
export function markSubjectDue(store: Store, subject: string, exceptKey?: number): void {
  for (const key of recordsAbout(store, subject))
    if (key !== exceptKey) store.reviewStates.markDue(key);
}

/** Lets what was said under one subject follow a record to another. */
export function storeMove(
  store: Store,
  from: string,
  subject: string,
  key: number,
  answers?: StoredEntry<'move'>['answers'],
): void {
  const move: Entry = { type: 'move', subject, from, answers };
  const line = JSON.stringify(move);
  const id = entryId(line);
  // Every copy of a row makes the same move, and the first has marked them all.
  if (store.entries.has(id)) return;
  storeEntry(store, move, { id, line, isOurs: 1, key, otherKey: null });
  markSubjectDue(store, subject);
}
