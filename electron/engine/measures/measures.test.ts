import { expect, test } from 'vitest';
import { cohenKappa, krippendorffAlpha, ordinalAlpha } from './agreement.ts';
import { allocate, drawNumbers, rankOf } from './draw.ts';
import { estimate, wilson } from './interval.ts';
import { Multiset } from './multiset.ts';

const unitsOf = (...observers) =>
  [...observers[0]].map((_, unit) =>
    observers.map((values) => values[unit]).filter((value) => value !== '.'),
  );

const pairsOf = (table) =>
  table.flatMap((row, one) =>
    row.flatMap((count, other) => Array(count).fill([`${one}`, `${other}`])),
  );

test('alpha is 0.743 for four observers with missing data, as in Krippendorff (2011)', () => {
  const units = Multiset.of(
    unitsOf('123321412...', '1233224125.3', '.3332342251.', '12332441251.'),
  );
  expect(krippendorffAlpha(units)).toBeCloseTo(0.743, 3);
  // The paper gives 0.815 for ordinal data, and the Python package krippendorff these digits.
  expect(ordinalAlpha(units.map((unit) => unit.map(Number)))).toBeCloseTo(0.8153875, 7);
});

test.each([
  [
    'Table 2 of Cohen (1960)',
    [
      [88, 14, 18],
      [10, 40, 10],
      [2, 6, 12],
    ],
    0.492,
  ],
  [
    "the grant proposals in Wikipedia's article",
    [
      [20, 5],
      [10, 15],
    ],
    0.4,
  ],
])('kappa for %s', (_source, table, kappa) => {
  expect(cohenKappa(Multiset.of(pairsOf(table)))).toBeCloseTo(kappa, 3);
});

test('without any variation, or any data, neither is defined', () => {
  for (const data of [
    [],
    [
      ['x', 'x'],
      ['x', 'x'],
    ],
  ].map(Multiset.of))
    expect([krippendorffAlpha(data), cohenKappa(data)]).toEqual([null, null]);
});

test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
])("Wilson's interval for %i of %i is that of Newcombe (1998)", (found, size, low, high) => {
  expect(wilson(found / size, size)).toEqual([expect.closeTo(low, 4), expect.closeTo(high, 4)]);
});

test('a census is certain, and an unread stratum may hold anything', () => {
  const read = { population: 50, read: 50, found: 5 };
  expect(estimate([read])).toEqual({ rate: 0.1, low: 0.1, high: 0.1 });
  expect(estimate([read, { population: 50, read: 0, found: 0 }])).toEqual({
    rate: 0.1,
    low: 0.05,
    high: 0.55,
  });
});

const shuffled = (members, seed) =>
  members
    .map((member) => ({ ...member, rank: rankOf(member.id, seed) }))
    .sort((a, b) => a.rank - b.rank);

test('over many seeds, the interval of a stratified sample holds the true rate about 95% of the time', () => {
  const strata = [
    [900, 27],
    [280, 56],
    [20, 10],
  ].map(([size, faulty], index) =>
    Array.from({ length: size }, (_, place) => ({
      id: `${index}-${place}`,
      isFaulty: place < faulty,
    })),
  );
  const sizes = allocate(
    strata.map(({ length }) => length),
    200,
  );
  const holds = (seed) => {
    const { low, high } = estimate(
      strata.map((members, index) => ({
        population: members.length,
        read: sizes[index],
        found: shuffled(members, seed)
          .slice(0, sizes[index])
          .filter(({ isFaulty }) => isFaulty).length,
      })),
    );
    return low <= 93 / 1200 && 93 / 1200 <= high;
  };
  const coverage = [...Array(400).keys()].filter(holds).length / 400;
  expect(coverage).toBeGreaterThan(0.93);
  expect(coverage).toBeLessThan(0.99);
});

test.each([
  [[900, 99, 1], 10, [8, 1, 1]],
  [[5, 5, 5], 100, [5, 5, 5]],
  [[60, 40], 5, [3, 2]],
])('strata of %j share a sample of %i as %j', (populations, size, sizes) => {
  expect(allocate(populations, size)).toEqual(sizes);
});

test('each set of numbers is drawn as often as any other', () => {
  const draws = Array.from({ length: 5000 }, (_, seed) => drawNumbers(5, 2, seed).join());
  const counts = [...Map.groupBy(draws, String).values()].map(({ length }) => length);
  const chiSquared = counts.reduce((sum, count) => sum + (count - 500) ** 2 / 500, 0);
  expect(counts).toHaveLength(10);
  // One fair run in a hundred goes past this, with nine degrees of freedom.
  expect(chiSquared).toBeLessThan(21.67);
  expect(drawNumbers(10 ** 12, 3, 0).every((number) => number > 2 ** 32)).toBe(true);
});
