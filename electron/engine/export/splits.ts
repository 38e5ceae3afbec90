import { hash } from 'node:crypto';
import { WinnowError } from '#shared/errors.ts';
import type { ExportRecipe } from '#shared/training.ts';
import { quote } from '#shared/wording.ts';

export function checkSplits({ splits, stratify, groupBy }: ExportRecipe): void {
  const refuse = (message: string): never => {
    throw new WinnowError('usage', message);
  };
  const shares = Object.entries(splits);
  for (const [name, share] of shares) {
    // The `datasets` loader refuses any other name.
    if (!/^[a-z]\w*$/i.test(name) || name.toLowerCase() === 'all')
      refuse(
        `A split cannot be named ${quote(name)}. Use letters, digits and underscores, and not "all".`,
      );
    if (!(share > 0)) refuse(`The share of the split "${name}" must be above 0.`);
  }
  if (new Set(shares.map(([name]) => name.toLowerCase())).size < shares.length)
    refuse('Two splits have one name but for its case, and would share a file on some systems.');
  if (shares.length < 2 && (stratify || groupBy.length > 0))
    refuse('Stratifying and grouping need two splits or more, as in --split train=0.9,test=0.1.');
  const total = shares.reduce((sum, [, share]) => sum + share, 0);
  if (Math.abs(total - 1) > 1e-6)
    refuse(`The shares of the splits add up to ${Number(total.toFixed(6))}, not to 1.`);
}

/** Gives a number from 0 to 1 that depends on nothing but the seed and the name. */
export function pointOf(seed: number, name: string): number {
  return hash('sha256', `${seed}\n${name}`, 'buffer').readUIntBE(0, 6) / 2 ** 48;
}

export interface SplitGroup {
  rows: number;
  point: number;
  stratum: string;
}

/** Gives each group's split by its place among the splits, which are in the order of their names. */
type Dealing = Map<SplitGroup, number>;
type PlaceOf = (group: SplitGroup) => number;

/** A split may be this much off, of its own rows or of all the others, whichever are fewer. */
const TOLERANCE = 0.25;
/** Chance alone may put it this many standard deviations off. */
const DEVIATIONS = 3;

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
const rowsIn = (groups: SplitGroup[]): number => sum(groups.map(({ rows }) => rows));
const byPoint = (a: SplitGroup, b: SplitGroup): number => a.point - b.point;
const placeOfMost = (numbers: number[]): number => numbers.indexOf(Math.max(...numbers));

/** Lays the sizes end to end, and gives the place of the one in which `point` of the way lies. */
function placeAt(point: number, sizes: number[]): number {
  let left = point * sum(sizes);
  const place = sizes.findIndex((size) => {
    left -= size;
    return left < 0;
  });
  return place === -1 ? placeOfMost(sizes) : place;
}

/**
 * Large groups go first, where there is room. The rest are cut into the splits in the order of their
 * points, so most get the split that their point alone would give them. `room` says how many rows each
 * split still lacks, and what this stratum leaves of that is made up by the next.
 */
function dealStratum(
  groups: SplitGroup[],
  shares: number[],
  room: number[],
  dealing: Dealing,
): void {
  const total = rowsIn(groups);
  for (const [place, share] of shares.entries()) room[place] = (room[place] ?? 0) + share * total;
  const give = (group: SplitGroup, place: number): void => {
    room[place] = (room[place] ?? 0) - group.rows;
    dealing.set(group, place);
  };
  const mostSmall = Math.max(1, Math.min(...shares) * total * TOLERANCE);
  const { large = [], small = [] } = Object.groupBy(groups, ({ rows }) =>
    rows > mostSmall ? 'large' : 'small',
  );
  for (const group of large.sort((a, b) => b.rows - a.rows || a.point - b.point)) {
    const own = placeAt(group.point, shares);
    give(group, (room[own] ?? 0) >= group.rows * (1 - TOLERANCE) ? own : placeOfMost(room));
  }
  const sizes = room.map((rows) => Math.max(0, rows));
  const smallRows = rowsIn(small);
  let before = 0;
  for (const group of small.sort(byPoint)) {
    give(group, placeAt((before + group.rows / 2) / smallRows, sizes));
    before += group.rows;
  }
}

/** An empty split takes the smallest group of the split that has the most groups. */
function fillEmptySplits(dealing: Dealing, splits: number): void {
  for (let place = 0; place < splits; place += 1) {
    if (dealing.values().some((each) => each === place)) continue;
    const bySplit = Map.groupBy(dealing.keys(), (group) => dealing.get(group));
    const [fullest = []] = [...bySplit.values()].sort((a, b) => b.length - a.length);
    const [smallest, another] = fullest.sort((a, b) => a.rows - b.rows || a.point - b.point);
    if (smallest && another) dealing.set(smallest, place);
  }
}

/** The smallest strata come first, so that the large ones even out their rounding. */
function dealEvenly(groups: SplitGroup[], shares: number[], seed: number): Dealing {
  const strata = [...Map.groupBy(groups, ({ stratum }) => stratum)]
    .map(([name, own]) => ({ own, rows: rowsIn(own), point: pointOf(seed, name) }))
    .sort((a, b) => a.rows - b.rows || a.point - b.point);
  const dealing: Dealing = new Map();
  const room = shares.map(() => 0);
  for (const { own } of strata) dealStratum(own, shares, room, dealing);
  fillEmptySplits(dealing, shares.length);
  return dealing;
}

/**
 * A label that is only tested is never learnt. So a stratum that the training split lacks trades one
 * group for another of the same size, which leaves the shares as they are.
 */
function trainOnEachStratum(dealing: Dealing, train: number): void {
  const strata = [...Map.groupBy(dealing.keys(), ({ stratum }) => stratum).values()];
  const inTrain = (groups: SplitGroup[]): SplitGroup[] =>
    groups.filter((group) => dealing.get(group) === train);
  const untrained = strata.filter((groups) => groups.every((each) => dealing.get(each) !== train));
  if (untrained.length === 0) return;
  const spare = strata.flatMap((groups) => inTrain(groups).slice(1));
  const spareByRows = Map.groupBy(spare.sort(byPoint), ({ rows }) => rows);
  for (const groups of untrained) {
    const taken = groups.sort(byPoint).find(({ rows }) => spareByRows.get(rows)?.length);
    const given = taken && spareByRows.get(taken.rows)?.pop();
    if (!taken || !given) continue;
    dealing.set(given, dealing.get(taken) ?? train);
    dealing.set(taken, train);
  }
}

function sizesOf(groups: SplitGroup[], placeOf: PlaceOf, splits: number): number[] {
  const sizes = Array.from({ length: splits }, () => 0);
  for (const group of groups) {
    const place = placeOf(group);
    sizes[place] = (sizes[place] ?? 0) + group.rows;
  }
  return sizes;
}

function meetsShares(sizes: number[], shares: number[], deviations: number): boolean {
  const total = sum(sizes);
  return shares.every((share, place) => {
    const size = sizes[place] ?? 0;
    const byChance = deviations * Math.sqrt(total * share * (1 - share));
    const allowed = Math.max(
      shares.length,
      byChance,
      TOLERANCE * total * Math.min(share, 1 - share),
    );
    return size > 0 && Math.abs(size - share * total) <= allowed;
  });
}

export interface DealtSplits {
  splitOf(group: SplitGroup): string;
  /** Where the groups make the shares impossible, it counts the rows of the closest splits that were found. */
  closest?: Record<string, number>;
}

/**
 * A group's own point decides its split, so that other rows move it nowhere. Only where that is
 * further off than chance explains, or the recipe stratifies, are the groups dealt out evenly.
 */
export function dealSplits(groups: SplitGroup[], recipe: ExportRecipe): DealtSplits {
  const names = Object.keys(recipe.splits).sort();
  const shares = names.map((name) => recipe.splits[name] ?? 0);
  const dealtBy = (placeOf: PlaceOf): DealtSplits => ({
    splitOf: (group) => names[placeOf(group)] ?? '',
  });
  const byPoints: PlaceOf = ({ point }) => placeAt(point, shares);
  const sizesByPoints = sizesOf(groups, byPoints, names.length);
  const pointsWillDo = (deviations: number): boolean =>
    recipe.stratify === undefined && meetsShares(sizesByPoints, shares, deviations);
  if (pointsWillDo(0)) return dealtBy(byPoints);

  const even = dealEvenly(groups, shares, recipe.seed);
  trainOnEachStratum(even, names.includes('train') ? names.indexOf('train') : placeOfMost(shares));
  const evenly: PlaceOf = (group) => even.get(group) ?? 0;
  const sizes = sizesOf(groups, evenly, names.length);
  if (meetsShares(sizes, shares, 0)) return dealtBy(pointsWillDo(DEVIATIONS) ? byPoints : evenly);
  const closest = Object.fromEntries(sizes.map((size, place) => [names[place], size]));
  return { ...dealtBy(evenly), closest: groups.length > 0 ? closest : undefined };
}
