// The exact one-sided bound on how many of a population are faulty, from a simple random sample.

/** A true count lies above the bound in at most this share of draws. */
const RISK = 0.05;
/** A chance of exactly 5%, as when 19 of 20 are read, must not come out above it by rounding. */
const ROUNDING = 1e-12;
const NEGLIGIBLE = 1e-20;

export interface SampleCounts {
  population: number;
  read: number;
  faulty: number;
}

/**
 * Gives the hypergeometric chance of finding no more than the sample did, if `all` of the population
 * were faulty. Each term is a ratio to the likeliest one, so no factorial can overflow or lose digits.
 */
function chanceOfSoFew({ population, read, faulty }: SampleCounts, all: number): number {
  const sound = population - all;
  const ratioToNext = (found: number): number =>
    ((all - found) * (read - found)) / ((found + 1) * (sound - read + found + 1));
  const likeliest = Math.floor(((read + 1) * (all + 1)) / (population + 2));
  let total = 1;
  let soFew = likeliest <= faulty ? 1 : 0;
  for (const step of [1, -1]) {
    let term = 1;
    // A term is zero at the first count that is impossible, which ends the walk as well.
    for (let found = likeliest + step; term > NEGLIGIBLE; found += step) {
      term = step > 0 ? term * ratioToNext(found - 1) : term / ratioToNext(found);
      total += term;
      if (found <= faulty) soFew += term;
    }
  }
  return soFew / total;
}

function isPlausible(counts: SampleCounts, undrawnFaulty: number): boolean {
  if (undrawnFaulty > counts.population - counts.read) return false;
  return chanceOfSoFew(counts, counts.faulty + undrawnFaulty) > RISK + ROUNDING;
}

/** With 95% confidence, at most this many of the records that were not drawn are faulty. */
export function mostFaultyUndrawn(counts: SampleCounts): number {
  let plausible = 0;
  let ruledOut = counts.population - counts.read + 1;
  while (ruledOut - plausible > 1) {
    const middle = Math.floor((plausible + ruledOut) / 2);
    if (isPlausible(counts, middle)) plausible = middle;
    else ruledOut = middle;
  }
  return plausible;
}

/** Gives the smallest sample that bounds the rest to this share, if it has no more than `faulty` faults. */
export function sizeForBound(population: number, share: number, faulty: number): number {
  for (let read = faulty + 1; read < population; read += 1) {
    const allowed = Math.floor(share * (population - read));
    if (!isPlausible({ population, read, faulty }, allowed + 1)) return read;
  }
  return population;
}
