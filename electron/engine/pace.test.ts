import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import Sqlite from 'better-sqlite3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { BUILT_IN } from './families/index.ts';
import { Job } from './job.ts';
import { Pace } from './pace.ts';
import { Corpus, scratchFolder } from './testing/corpus.ts';
import { capture } from './testing/fixtures.ts';
import { openWorkspace } from './workspace.ts';

test('a job begins with small transactions only if another program has the workspace open', () => {
  const path = join(scratchFolder(), 'a.winnow');
  const limitOf = ({ store }) => new Pace(store, new Job()).limit.records;
  openWorkspace(path).store[Symbol.dispose]();
  const [first, second] = [openWorkspace(path), openWorkspace(path)];
  expect([limitOf(first), limitOf(second)]).toEqual([1000, 150]);
  for (const { store } of [first, second]) store[Symbol.dispose]();
});

test('beside another program, the first transactions are smaller still', async () => {
  const path = join(scratchFolder(), 'a.winnow');
  const [other, own] = [openWorkspace(path), openWorkspace(path)];
  const pace = new Pace(own.store, new Job());
  const sizes = [];
  while (sizes.length < 8) {
    sizes.push(Array.from({ length: 1001 }).findIndex((_, records) => pace.isFull(records, 0)));
    await pace.letOthersWrite();
  }
  expect(sizes).toEqual([4, 8, 16, 32, 64, 128, 150, 150]);
  for (const { store } of [other, own]) store[Symbol.dispose]();
});

test('a job pauses for longer after a verdict, but not after each write of another job', () => {
  const path = join(scratchFolder(), 'a.winnow');
  const [other, own] = [openWorkspace(path), openWorkspace(path)];
  const pace = new Pace(own.store, new Job());
  const pauses = [0, 20, 40, 1000].map((now) => {
    other.store.saveSetting('written at', String(now));
    return pace.choosePause(now);
  });
  expect(pauses).toEqual([60, 8, 8, 60]);
  for (const { store } of [other, own]) store[Symbol.dispose]();
});

test('another program can write while an import compiles a schema', async () => {
  const { checks } = BUILT_IN.named('responder-output');
  // A copy has not been compiled yet, whichever tests have run before.
  checks.schemas = { ...checks.schemas };
  const corpus = new Corpus({ 'experiments/a.json': capture('a') });
  const other = new Sqlite(corpus.workspace.path, { timeout: 0 });
  const { compile } = Ajv2020.prototype;
  const spy = vi.spyOn(Ajv2020.prototype, 'compile').mockImplementation(function (schema) {
    other.exec('BEGIN IMMEDIATE; COMMIT');
    return compile.call(this, schema);
  });
  onTestFinished(() => {
    spy.mockRestore();
    other.close();
  });

  await corpus.import();
  expect(spy).toHaveBeenCalledWith(checks.schemas.main);
  expect(corpus.ids('kind:responder-output')).toEqual(['a']);
});
