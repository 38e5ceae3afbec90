import Sqlite from 'better-sqlite3';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BY_ID } from '#shared/queue.ts';
import { Job } from '../../job.ts';
import { SMALL_WORKSPACE } from '../../store/suspended-indexes.ts';
import { Corpus, faultsOf, inDatabase } from '../../testing/corpus.ts';
import { jsonLines } from '../../testing/fixtures.ts';
import { SUSPENSION } from './index-suspension.ts';

const INDEXES = "SELECT group_concat(sql ORDER BY name) FROM sqlite_schema WHERE type = 'index'";
const SUSPENDED = 'SELECT group_concat(name, char(32) ORDER BY name) FROM suspended_indexes';

const rows = (count) =>
  jsonLines(
    Array.from({ length: count }, (_, n) => ({
      id: `c${n}`,
      prompt: `Q${n}`,
      completion: `A${n}`,
      model: `m${n % 7}`,
    })),
  );
const suspendedIn = (corpus) => inDatabase(corpus, SUSPENDED)?.split(' ') ?? [];

/** `whole` holds the indexes of a new workspace. */
function corpusOf(count, { smallUpTo }) {
  const usual = [{ ...SUSPENSION }, { ...SMALL_WORKSPACE }];
  onTestFinished(() => {
    Object.assign(SUSPENSION, usual[0]);
    Object.assign(SMALL_WORKSPACE, usual[1]);
  });
  SUSPENSION.fromRecords = 100;
  SMALL_WORKSPACE.records = smallUpTo;
  const corpus = new Corpus({ 'c.jsonl': rows(count) });
  // Any operation makes the workspace's file.
  corpus.run('countByKind');
  return { corpus, whole: inDatabase(corpus, INDEXES) };
}

describe('indexes that a large import does without', () => {
  /** Imports until the indexes are gone, and stops there. */
  async function cutShort() {
    const { corpus, whole } = corpusOf(1400, { smallUpTo: 50 });
    const signal = {
      get aborted() {
        return corpus.workspace.store.suspendedIndexes.due().length > 0;
      },
    };
    const paths = [corpus.path('c.jsonl')];
    await expect(
      corpus.run('importFiles', { paths }, { job: new Job({ signal }) }),
    ).rejects.toThrow('Cancelled');
    expect(suspendedIn(corpus)).toHaveLength(4);
    corpus.restart();
    return { corpus, whole };
  }

  test('are not missed by a verdict or a sort, and come back with the next import', async () => {
    const { corpus, whole } = await cutShort();
    corpus.review('c7', { status: 'rejected' });
    const sort = { column: 'asked', descending: true };
    expect(
      corpus.run('listRecords', { selection: { kind: 'chat', query: '' }, sort, limit: 1 }),
    ).toMatchObject([{ id: 'c999' }]);
    const { added, unchanged } = await corpus.import('c.jsonl');
    expect([added + unchanged, unchanged > 1000, corpus.ids('status:rejected')]).toEqual([
      1400,
      true,
      ['c7'],
    ]);
    expect([inDatabase(corpus, INDEXES), await faultsOf(corpus)]).toEqual([whole, []]);
  });

  test('have stand-ins, so that no look-up reads every record', async () => {
    const { corpus } = await cutShort();
    const { records } = corpus.workspace.store;
    const prepare = vi.spyOn(Sqlite.prototype, 'prepare');
    onTestFinished(() => prepare.mockRestore());
    records.keysWithSubject('');
    records.alternativesTo(1, 1);
    records.corrected('');
    records.withSourceHash(1, '', 0);
    records.hasSource(1, null, '', 0);
    records.anonymousWithSubject(1, '', 0);
    const [database] = prepare.mock.contexts;
    const plans = prepare.mock.calls.splice(0).map(([sql]) => {
      const values = [...Array.from(sql.matchAll(/\?/g), () => 1), { subject: '' }];
      return JSON.stringify(database.prepare(`EXPLAIN QUERY PLAN ${sql}`).all(...values));
    });
    expect(plans.map((plan) => plan.includes('_stand_in_'))).toEqual(Array(6).fill(true));
    // The other way round, opening a record would read the prompt of every other.
    expect(plans[1]).toMatch(/SEARCH t .*SEARCH u /);
  });

  test('are all there when it ends', async () => {
    const { corpus, whole } = corpusOf(1400, { smallUpTo: 50 });
    await corpus.import('c.jsonl');
    expect(inDatabase(corpus, INDEXES)).toBe(whole);
  });
});

describe('the sort indexes of a small workspace', () => {
  const firstIds = async (corpus, query, sort = BY_ID) =>
    (await corpus.run('listRecords', { selection: { kind: 'chat', query }, sort, limit: 3 })).map(
      ({ id }) => id,
    );

  test('wait until a list is sorted by them, and no filter misses them', async () => {
    const { corpus } = corpusOf(1400, { smallUpTo: 5000 });
    await corpus.import('c.jsonl');
    corpus.review('c7', { status: 'rejected' });
    await corpus.import('c.jsonl');
    expect(await firstIds(corpus, 'model:m3')).toEqual(['c10', 'c1004', 'c101']);
    expect(await firstIds(corpus, 'asked:Q1399')).toEqual(['c1399']);
    expect(await firstIds(corpus, 'status:rejected')).toEqual(['c7']);
    expect([suspendedIn(corpus).length, await faultsOf(corpus)]).toEqual([11, []]);

    expect(await firstIds(corpus, '', { column: 'status', descending: true })).toEqual([
      'c7',
      'c1399',
      'c1398',
    ]);
    expect(suspendedIn(corpus)).toHaveLength(10);
    expect(suspendedIn(corpus)).not.toContain('records_by_status');
  });

  test('are built when later imports have made it large', async () => {
    const { corpus, whole } = corpusOf(1400, { smallUpTo: 1402 });
    await corpus.import('c.jsonl');
    corpus.write({ 'c.jsonl': rows(1403) });
    await corpus.import('c.jsonl');
    expect(inDatabase(corpus, INDEXES)).toBe(whole);
  });

  test('are built as soon as an import makes it large, unless their values are scattered', async () => {
    const { corpus, whole } = corpusOf(3500, { smallUpTo: 2000 });
    const { store } = corpus.workspace;
    const restore = store.suspendedIndexes.restore.bind(store.suspendedIndexes);
    const builtEarly = [];
    vi.spyOn(store.suspendedIndexes, 'restore').mockImplementation((name) => {
      if (store.records.lastKey() < 3500) builtEarly.push(name);
      restore(name);
    });
    await corpus.import('c.jsonl');
    expect(builtEarly).toHaveLength(10);
    expect(builtEarly).not.toContain('records_by_slot0');
    expect(inDatabase(corpus, INDEXES)).toBe(whole);
  });
});
