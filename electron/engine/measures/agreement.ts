// Agreement beyond chance. Each coefficient is null where chance explains everything.

function countsOf<Value>(values: Value[]): Map<Value, number> {
  const counts = new Map<Value, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

/** How many ordered pairs of these values differ. */
function differingPairs(values: string[]): number {
  return countsOf(values)
    .values()
    .reduce((pairs, count) => pairs - count * count, values.length ** 2);
}

/** Sums the squared differences of all ordered pairs of these numbers. */
function squaredDifferences(values: number[]): number {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return 2 * values.length * values.reduce((sum, value) => sum + (value - mean) ** 2, 0);
}

function alphaBy<Value>(
  units: Value[][],
  disagreementIn: (values: Value[]) => number,
): number | null {
  const pairable = units.filter(({ length }) => length > 1);
  const values = pairable.flat();
  const observed = pairable.reduce(
    (sum, unit) => sum + disagreementIn(unit) / (unit.length - 1),
    0,
  );
  const expected = disagreementIn(values) / (values.length - 1);
  return expected > 0 ? 1 - observed / expected : null;
}

/** Each unit has the values that any number of observers gave it. Two values are the same or not. */
export const krippendorffAlpha = (units: string[][]): number | null =>
  alphaBy(units, differingPairs);

/** Krippendorff's ordinal distance of two values is the squared difference of their mean ranks. */
export function ordinalAlpha(units: number[][]): number | null {
  const pairable = units.filter(({ length }) => length > 1);
  const meanRanks = new Map<number, number>();
  let below = 0;
  for (const [value, count] of [...countsOf(pairable.flat())].sort(([a], [b]) => a - b)) {
    meanRanks.set(value, below + count / 2);
    below += count;
  }
  const ranked = pairable.map((unit) => unit.map((value) => meanRanks.get(value) ?? 0));
  return alphaBy(ranked, squaredDifferences);
}

/** Each pair has what two observers gave one unit. */
export function cohenKappa(pairs: [string, string][]): number | null {
  const theirs = countsOf(pairs.map(([, other]) => other));
  const byChance = pairs.reduce((sum, [one]) => sum + (theirs.get(one) ?? 0), 0);
  const agreed = pairs.filter(([one, other]) => one === other).length;
  const { length } = pairs;
  return byChance < length * length
    ? (agreed * length - byChance) / (length * length - byChance)
    : null;
}
