import { vi } from 'vitest';
import { Connection } from '../store/connection.ts';

/** Counts the rows that all queries give, which is a measure of work that needs no clock. */
export async function rowsReadBy(work) {
  const spies = ['all', 'column'].map((name) => vi.spyOn(Connection.prototype, name));
  await work();
  const results = spies.flatMap((spy) => spy.mock.results);
  for (const spy of spies) spy.mockRestore();
  return results.reduce((sum, { value }) => sum + value.length, 0);
}
