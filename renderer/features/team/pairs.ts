// The pairs of reviewers grow with the square of a team's size, so only some are shown at first.

export const PAIRS_AT_FIRST = 10;

/** A kappa says most where two reviewers have many records in common. */
export function mostSharedFirst<Pair extends { records: number }>(pairs: Pair[]): Pair[] {
  return pairs.toSorted((a, b) => b.records - a.records);
}
