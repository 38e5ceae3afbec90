// Passes a row's review on to the row that it has probably become, now that its prompt has changed.
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { standingCorrections } from './corrections.ts';
import { entriesAbout, storeMove } from './entries.ts';
import { isObjection, ofType, type StoredEntry } from './entry.ts';
import { standingJudgments } from './judgments.ts';

/**
 * A faulty converter can give thousands of rows one prompt, which makes them copies of one row.
 * If each passed its review on, every copy would have to read all of those reviews.
 */
const MAX_FORMER_ROWS = 10;

function hasObjection(entries: StoredEntry[]): boolean {
  const inFiles = ofType(entries, 'filed').map(({ said }) => said);
  const judgments = standingJudgments(ofType(entries, 'verdict'), inFiles, '');
  return judgments.some((each) => isObjection(each)) || standingCorrections(entries).length > 0;
}

/**
 * Past the limit, a review is passed on only to bring the heir its first objection. `objects` is for
 * an objection under the subject `from` that is not stored yet.
 */
export function passReviewOn(
  store: Store,
  from: string,
  heir: StoredRecord,
  { objects = false } = {},
): void {
  const inherited = entriesAbout(store, [heir.subject]);
  const moves = ofType(inherited, 'move').filter(({ subject }) => subject === heir.subject);
  const isPassedOn =
    moves.length < MAX_FORMER_ROWS ||
    (!hasObjection(inherited) && (objects || hasObjection(entriesAbout(store, [from]))));
  if (isPassedOn) storeMove(store, from, heir.subject, heir.key);
}
