import { setFlagsFromString } from 'node:v8';

/**
 * A long job calls this. V8 sizes its heaps by the machine's memory, and would let garbage take more
 * than the job itself needs. `garbagePercent` is how much it may take, beside what is in use.
 */
export function keepHeapsSmall(garbagePercent: number): void {
  setFlagsFromString(`--semi-space-growth-factor=1 --heap-growing-percent=${garbagePercent}`);
}
