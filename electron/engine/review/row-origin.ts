// A deleted row must not leave its review to one that resembles it, or that moves up to its place.
// This tells whether a new row is plainly what another missing row has become. In doubt it is not,
// since it is worse to lose an objection than to extend one.
import { isAmong, PARTS, type PromptRow, resembles } from './prompt-row.ts';
import type { RowSearch } from './row-search.ts';

/** At most this share of a row's words may be neither from its former row, nor in most new rows. */
const MAX_UNEXPLAINED = 1 / 5;

/** The rows with one answer that an import has brought, and those that it has found gone. */
export interface Change {
  brought: RowSearch;
  gone: RowSearch;
}

const countIn = (search: RowSearch, rows: PromptRow[]): number =>
  rows.reduce((sum, row) => sum + search.countWithCopies(row), 0);

/** The former row must have all that links the row to the old one, and may lose only what that loses. */
function fitsAtLeastAsWell(former: PromptRow, old: PromptRow, row: PromptRow): boolean {
  const isRival = resembles(row, old);
  return PARTS.every(
    (part) =>
      row[part].intersection(old[part]).isSubsetOf(former[part]) &&
      (!isRival || former[part].difference(row[part]).isSubsetOf(old[part])),
  );
}

function explainsWords(former: PromptRow, row: PromptRow, { brought }: Change): boolean {
  const added = [...row.words.difference(former.words)];
  const unexplained = added.filter((word) => !brought.isInMostQuestions(word));
  return unexplained.length <= MAX_UNEXPLAINED * row.words.size;
}

/** Tells whether another new row, with the former row's id or at its place, is most like it too. */
function hasStayed(former: PromptRow, row: PromptRow, { brought, gone }: Change): boolean {
  const inItsPlace = brought.withId(former.record.id);
  return inItsPlace.some(
    (other) => !isAmong(other, [row]) && isAmong(former, gone.mostLike(other)),
  );
}

/** A new row is most like the old one alone, or plainly another missing row, or neither. */
export type Origin = 'old' | 'another' | 'unclear';

export function originOf(row: PromptRow, old: PromptRow, change: Change): Origin {
  const { brought, gone } = change;
  const closest = gone.mostLike(row);
  if (isAmong(old, closest)) return closest.length === 1 ? 'old' : 'unclear';
  const formers = closest.filter(
    (former) => fitsAtLeastAsWell(former, old, row) && explainsWords(former, row, change),
  );
  const isTaken = formers.some((former) => {
    const heirs = brought.mostLike(former);
    // If there are more such new rows than former ones, then the old row may be one of them.
    const [heirCount, formerCount] = [countIn(brought, heirs), countIn(gone, formers)];
    const areEnough = Number.isFinite(heirCount) && heirCount <= formerCount;
    return isAmong(row, heirs) && areEnough && !hasStayed(former, row, change);
  });
  return isTaken ? 'another' : 'unclear';
}
