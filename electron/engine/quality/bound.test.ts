import { expect, test } from 'vitest';
import { mostFaultyUndrawn, sizeForBound } from '#shared/fault-bound.ts';
import { Population } from '../store/population.ts';

// Each is the largest K with scipy.stats.hypergeom.cdf(faulty, population, K, read) > 0.05, less `faulty`.
test.each([
  [10, 3, 1, 7],
  [200, 40, 2, 25],
  [756, 59, 0, 35],
  [1000, 100, 0, 28],
  [100_000, 400, 12, 4799],
  [5_000_000, 3000, 0, 4988],
  [5_000_000, 100_000, 2500, 126_595],
  [50_000_000, 1000, 990, 49_727_251],
  [30, 30, 4, 0],
  [50, 5, 5, 45],
])(
  'of %i, with %i read and %i faulty, SciPy bounds the rest to %i',
  (population, read, faulty, most) => {
    expect(mostFaultyUndrawn({ population, read, faulty })).toBe(most);
  },
);

test('a count that leaves a chance of exactly 5% is ruled out', () => {
  expect(mostFaultyUndrawn({ population: 20, read: 19, faulty: 0 })).toBe(0);
  expect(mostFaultyUndrawn({ population: 7_895_980, read: 1, faulty: 0 })).toBe(7_501_180);
});

test.each([
  [100_000, 0.05, 0],
  [100_000, 0.01, 5],
  [400, 0.02, 1],
])('for %i rows, %f and %i faults, no smaller sample would do', (population, share, faulty) => {
  const size = sizeForBound(population, share, faulty);
  const meets = (read) =>
    mostFaultyUndrawn({ population, read, faulty }) <= share * (population - read);
  const sizes = Array.from({ length: size - faulty }, (_, index) => faulty + 1 + index);
  expect(sizes.filter(meets)).toEqual([size]);
});

test('the real draw and the bound fail together in 5% of draws at most, with namesakes too', () => {
  // Five roots have the same ids, and a fault is in every record of an id.
  using population = new Population();
  for (let key = 0; key < 100; key += 1)
    population.add({ key, id: `r${key % 20}`, judged: `${key}` });
  const samples = Array.from({ length: 1000 }, (_, seed) =>
    [...population.draw([{ value: '', size: 25 }], seed)].filter(({ isDrawn }) => isDrawn),
  );
  const missRates = [1, 2, 3, 5, 8, 12].map((faultyIds) => {
    const misses = samples.filter((sample) => {
      const faulty = sample.filter(({ key }) => key % 20 < faultyIds).length;
      return 5 * faultyIds - faulty > mostFaultyUndrawn({ population: 100, read: 25, faulty });
    });
    return misses.length / samples.length;
  });
  // The margin above 5% is two standard errors. A bound that is needlessly wide would never miss.
  expect(Math.max(...missRates)).toBeLessThan(0.064);
  expect(Math.max(...missRates)).toBeGreaterThan(0.03);
});
