// Deals records out to reviewers, evenly and with a chosen overlap.
import { memoised } from '#shared/memoised.ts';
import type { Split } from '#shared/queues.ts';

/** Who gets each of `count` records, in the order in which they were shuffled. */
export function deal(count: number, { reviewers, overlap, copies }: Split): string[][] {
  const loads = reviewers.map(() => 0);
  const meetings = reviewers.map(() => reviewers.map(() => 0));
  const shared = reviewers.length < 2 ? 0 : Math.round(count * overlap);

  // The least loaded, and of those the one who has met the others least, so that every pair can be compared.
  const next = (taken: number[]): number => {
    const met = (index: number): number =>
      taken.reduce((sum, other) => sum + (meetings[index]?.[other] ?? 0), 0);
    const free = [...reviewers.keys()].filter((index) => !taken.includes(index));
    const least = Math.min(...loads);
    // One record of slack, or an even number of reviewers would always fall into the same pairs.
    const cost = (index: number): number =>
      taken.length > 0 && (loads[index] ?? 0) <= least + 1
        ? met(index) - count
        : (loads[index] ?? 0);
    const order = (a: number, b: number): number =>
      cost(a) - cost(b) || (loads[a] ?? 0) - (loads[b] ?? 0);
    return free.sort(order)[0] ?? 0;
  };
  // Records that go to the same reviewers share one list, since they may be a million.
  const lists = new Map<string, string[]>();
  return Array.from({ length: count }, (_, place) => {
    const taken: number[] = [];
    const wanted = Math.min(reviewers.length, place < shared ? copies : 1);
    while (taken.length < wanted) taken.push(next(taken));
    for (const index of taken) {
      loads[index] = (loads[index] ?? 0) + 1;
      const row = meetings[index] ?? [];
      for (const other of taken) row[other] = (row[other] ?? 0) + 1;
    }
    taken.sort((a, b) => a - b);
    return memoised(lists, taken.join(), () => taken.map((index) => reviewers[index] ?? ''));
  });
}
