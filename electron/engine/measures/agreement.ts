// Agreement beyond chance. Each coefficient is null where chance explains everything.
import { Multiset } from './multiset.ts';

/** How many ordered pairs of these values differ. */
function differingPairs(values: Multiset<string>): number {
  return values.size ** 2 - values.sum((value) => values.countOf(value));
}

/** Sums the squared differences of all ordered pairs of these numbers. */
function squaredDifferences(values: Multiset<number>): number {
  const mean = values.sum((value) => value) / values.size;
  return 2 * values.size * values.sum((value) => (value - mean) ** 2);
}

function alphaBy<Value>(
  units: Multiset<Value[]>,
  disagreementIn: (values: Multiset<Value>) => number,
): number | null {
  const pairable = units.filter(({ length }) => length > 1);
  const values = pairable.flat();
  const observed = pairable.sum((unit) => disagreementIn(Multiset.of(unit)) / (unit.length - 1));
  const expected = disagreementIn(values) / (values.size - 1);
  return expected > 0 ? 1 - observed / expected : null;
}

/** Each unit has the values that any number of observers gave it. Two values are the same or not. */
export const krippendorffAlpha = (units: Multiset<string[]>): number | null =>
  alphaBy(units, differingPairs);

/** Krippendorff's ordinal distance of two values is the squared difference of their mean ranks. */
export function ordinalAlpha(units: Multiset<number[]>): number | null {
  const pairable = units.filter(({ length }) => length > 1);
  const meanRanks = new Map<number, number>();
  let below = 0;
  for (const [value, count] of [...pairable.flat()].sort(([a], [b]) => a - b)) {
    meanRanks.set(value, below + count / 2);
    below += count;
  }
  const ranked = pairable.map((unit) => unit.map((value) => meanRanks.get(value) ?? 0));
  return alphaBy(ranked, squaredDifferences);
}

/** Each pair has what two observers gave one unit. */
export function cohenKappa(pairs: Multiset<[string, string]>): number | null {
  const theirs = pairs.map(([, other]) => other);
  const byChance = pairs.sum(([one]) => theirs.countOf(one));
  const agreed = pairs.filter(([one, other]) => one === other).size;
  const { size } = pairs;
  return byChance < size * size ? (agreed * size - byChance) / (size * size - byChance) : null;
}
