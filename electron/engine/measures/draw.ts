// Seeded draws, which come out the same in any workspace.
import { hash } from 'node:crypto';

export const rankOf = (id: string, seed: number): number =>
  Number.parseInt(hash('sha1', `${seed} ${id}`).slice(0, 13), 16);

/** Draws different numbers below `population` by Floyd's method, and gives them in order. */
export function drawNumbers(population: number, size: number, seed: number): number[] {
  const drawn = new Set<number>();
  for (let top = Math.max(0, population - size); top < population; top += 1) {
    const random = BigInt(`0x${hash('sha1', `${seed} ${top}`)}`);
    const number = Number(random % BigInt(top + 1));
    drawn.add(drawn.has(number) ? top : number);
  }
  return [...drawn].sort((a, b) => a - b);
}

/** Shares `size` out in proportion, but that every stratum gets at least one. */
export function allocate(populations: number[], size: number): number[] {
  const total = populations.reduce((sum, population) => sum + population, 0);
  const wanted = Math.min(size, total);
  const strata = populations.map((population) => {
    const due = (wanted * population) / total;
    return { population, due, size: Math.max(1, Math.floor(due)) };
  });
  let given = strata.reduce((sum, stratum) => sum + stratum.size, 0);
  while (given !== wanted) {
    const step = Math.sign(wanted - given);
    const movable = strata.filter((each) =>
      step > 0 ? each.size < each.population : each.size > 1,
    );
    const furthest = movable.reduce((best, each) =>
      step * (each.due - each.size) > step * (best.due - best.size) ? each : best,
    );
    furthest.size += step;
    given += step;
  }
  return strata.map((stratum) => stratum.size);
}
