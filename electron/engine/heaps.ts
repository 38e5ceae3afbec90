import { setFlagsFromString } from 'node:v8';

/** A job that keeps a little of every row in memory has room for only this percentage of garbage. */
export const LITTLE_GARBAGE = 30;

let allowedPercent = Number.POSITIVE_INFINITY;

/**
 * A long job calls this. V8 sizes its heaps by the machine's memory, and would let garbage take more
 * than the job itself needs. `garbagePercent` is how much it may take, beside what is in use. Most jobs
 * keep so little that less than the default would mean a full collection every few batches.
 */
export function keepHeapsSmall(garbagePercent = 100): void {
  allowedPercent = Math.min(allowedPercent, garbagePercent);
  setFlagsFromString(`--semi-space-growth-factor=1 --heap-growing-percent=${allowedPercent}`);
}
