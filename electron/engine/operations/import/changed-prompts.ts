// Passes the reviews of rows that have gone from their files on to the rows that an import has brought.
import { lazily, memoised } from '#shared/memoised.ts';
import type { Job } from '../../job.ts';
import { hasOwnId, moveReview, NewRows, type PromptRow, rowOf } from '../../review/successors.ts';
import type { StoredRecord } from '../../store/records.ts';
import type { Store } from '../../store/store.ts';

/** A converted copy may have been imported while the row that it came from was still there. */
function followToEarlierCopies(store: Store, old: StoredRecord): void {
  const copies = store.records
    .withId(old.id)
    .filter(({ answer, missing }) => answer === old.answer && !missing)
    .map((record) => rowOf(store, record))
    .filter(({ isDistinctive }) => isDistinctive);
  moveReview(store, old, copies);
}

interface Changes {
  /** The last key from before this import. */
  addedAfter: number;
  /** The records that it has found gone. */
  vanished: Set<number>;
  /** The records that it has found again, as when a prompt is changed back. */
  returned: number[];
}

/** Gives the keys of the records that have come with this import, by their answers. */
function arrivals(store: Store, { addedAfter, returned }: Changes): Map<string, number[]> {
  const byAnswer = new Map<string, number[]>();
  const add = ({ key, answer }: { key: number; answer: string }) =>
    memoised(byAnswer, answer, () => []).push(key);
  for (const key of returned) add(store.records.get(key));
  for (const record of store.records.answersAfter(addedAfter)) add(record);
  return byAnswer;
}

/** Finds what the missing rows with one answer have become, among the rows that have arrived with it. */
function successorFinder(
  store: Store,
  { keys, oldKeys }: { keys: number[]; oldKeys: number[] },
  { addedAfter, vanished }: Changes,
  goneAt: (row: PromptRow) => string,
): (old: PromptRow) => PromptRow[] {
  const isAdded = ({ record }: PromptRow): boolean => record.key > addedAfter;
  const all = new NewRows(store, keys, oldKeys);
  const addedKeys = keys.filter((key) => key > addedAfter);
  const added = addedKeys.length === keys.length ? all : new NewRows(store, addedKeys, oldKeys);
  return (old) => {
    if (vanished.has(old.record.key)) return all.successorsOf(old);
    if (!old.isDistinctive) return [];
    // A row that was in the file for as long as the old one was is another row, however alike.
    const wasAway = (row: PromptRow): boolean => !isAdded(row) && goneAt(row) < goneAt(old);
    return [
      ...added.successorsOf(old),
      ...(added === all ? [] : all.successorsOf(old).filter(wasAway)),
    ];
  };
}

/** A row that went before this import is followed only by a distinctive answer. */
export async function followChangedPrompts(
  store: Store,
  changes: Changes,
  job: Job,
): Promise<void> {
  const reviewed = store.records.reviewedAndMissing();
  store.transaction(() => {
    for (const old of reviewed.filter((each) => changes.vanished.has(each.key) && hasOwnId(each)))
      followToEarlierCopies(store, old);
  });
  if (reviewed.length === 0) return;
  const arrived = arrivals(store, changes);
  const times = lazily(() => store.log.timesOfGoingMissing());
  const goneAt = ({ record }: PromptRow): string => times().get(record.key) ?? '';
  for (const [answer, records] of Map.groupBy(reviewed, (record) => record.answer)) {
    const keys = arrived.get(answer);
    if (!keys) continue;
    const oldKeys = records.map(({ key }) => key);
    const successorsOf = successorFinder(store, { keys, oldKeys }, changes, goneAt);
    store.transaction(() => {
      for (const old of records) moveReview(store, old, successorsOf(rowOf(store, old)));
    });
    await job.yieldAndReport();
  }
}
