import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Job } from './job.ts';
import { Pace } from './pace.ts';
import { scratchFolder } from './testing/corpus.ts';
import { openWorkspace } from './workspace.ts';

test('a job begins with small transactions only if another program has the workspace open', () => {
  const path = join(scratchFolder(), 'a.winnow');
  const limitOf = ({ store }) => new Pace(store, new Job()).limit.records;
  openWorkspace(path).store[Symbol.dispose]();
  const [first, second] = [openWorkspace(path), openWorkspace(path)];
  expect([limitOf(first), limitOf(second)]).toEqual([1000, 150]);
  for (const { store } of [first, second]) store[Symbol.dispose]();
});
