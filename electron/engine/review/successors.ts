// A row whose prompt has changed is a new record, since only its prompt and answer identify it.
// This finds the row that a missing one has become, so that what was said of it follows the answer.
import type { InSteps } from '../pace.ts';
import type { StoredRecord } from '../store/records.ts';
import type { Store } from '../store/store.ts';
import { ReviewContext } from './context.ts';
import { rememberFileVerdict } from './filed.ts';
import { passReviewOn } from './inheritance.ts';
import { hasAllOf, isAmong, type PromptRow, resembles } from './prompt-row.ts';
import { type Origin, originOf } from './row-origin.ts';
import type { RowSearch } from './row-search.ts';

/**
 * Rows from one template are all similar, also to one that was deleted. So only this many may
 * inherit on that ground alone, which is enough for three values in any order.
 */
const MAX_UNSURE = 6;

export const hasOwnId = ({ id, position }: StoredRecord): boolean => !id.endsWith(`:${position}`);

type Match = { row: PromptRow; origin: Origin };

/** `readGone` reads the rows that went as the `brought` ones came, which few searches need. */
export function* successorsOf(
  old: PromptRow,
  brought: RowSearch,
  readGone: () => InSteps<RowSearch>,
): InSteps<PromptRow[]> {
  const { onlyRow } = brought;
  if (old.isDistinctive && onlyRow) return [onlyRow];
  const inItsPlace = brought.withId(old.record.id);
  if (hasOwnId(old.record) && inItsPlace.length === 1) return inItsPlace;

  function* notTaken(rows: PromptRow[]): InSteps<Match[]> {
    const matches: Match[] = [];
    for (const row of rows) {
      const origin = isBeyondDoubt(row, old)
        ? 'old'
        : originOf(row, old, { brought, gone: yield* readGone() });
      if (origin !== 'another') matches.push({ row, origin });
    }
    return matches;
  }

  const { sure = [], unsure = [] } = Object.groupBy(brought.mostLike(old), (row) =>
    hasAllOf(row, old) || brought.shareRareWord(row, old) ? 'sure' : 'unsure',
  );
  const found = yield* notTaken(sure);
  const placed = yield* notTaken(inItsPlace.filter((row) => countsBeside(found, row, old)));
  const isSettled = unsure.length > MAX_UNSURE || placed.some(({ row }) => isAmong(row, unsure));
  const guessed = isSettled ? [] : yield* notTaken(unsure);
  const similar = [...found, ...guessed].flatMap(({ row }) => brought.withCopies(row));
  const all = [...similar, ...placed.map(({ row }) => row)];
  return [...new Map(all.map((row) => [row.record.key, row])).values()];
}

const isBeyondDoubt = (row: PromptRow, old: PromptRow): boolean =>
  hasAllOf(row, old) || (hasOwnId(old.record) && row.record.id === old.record.id);

/** An edit may leave a row less like its old self than a neighbour is, so its place still counts. */
function countsBeside(found: Match[], inItsPlace: PromptRow, old: PromptRow): boolean {
  if (found.length === 0) return true;
  const sharedMedia = (row: PromptRow): number => row.mediaNames.intersection(old.mediaNames).size;
  const isCertain = ({ row }: Match): boolean =>
    (hasAllOf(row, old) && hasAllOf(old, row)) || sharedMedia(row) > sharedMedia(inItsPlace);
  if (hasOwnId(old.record) || found.some(isCertain)) return false;
  return resembles(inItsPlace, old) || found.every(({ origin }) => origin === 'unclear');
}

export function moveReview(store: Store, old: StoredRecord, successors: PromptRow[]): void {
  const others = successors.filter(({ record }) => record.subject !== old.subject);
  if (others.length > 0) rememberFileVerdict(new ReviewContext(store, old));
  for (const { record } of others) passReviewOn(store, old.subject, record);
}
