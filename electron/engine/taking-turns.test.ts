// Each long stretch of writing must pause on its way, or a verdict from another program waits for all of it.
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SUSPENSION } from './operations/import/index-suspension.ts';
import { Pace } from './pace.ts';
import { Corpus, inDatabase } from './testing/corpus.ts';
import { jsonLines } from './testing/fixtures.ts';
import { capturesNamed, reviewer } from './testing/team.ts';

const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const chat = (index, more = {}) => ({
  messages: [
    { role: 'user', content: `Question ${index}?` },
    { role: 'assistant', content: `Answer ${index}.` },
  ],
  ...more,
});
const chatFile = (count, more = {}) => ({
  'chat.jsonl': jsonLines(numbered(count, (index) => chat(index, more))),
});

/** Gives the counts that another connection finds in the job's pauses. Every step of the job seems slow. */
async function countsInPauses(corpus, sql, job) {
  const counts = new Set<number>();
  let now = performance.now();
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  const pause = vi.spyOn(Pace.prototype, 'letOthersWrite').mockImplementation(async () => {
    counts.add(inDatabase(corpus, sql));
  });
  try {
    await job();
  } finally {
    clock.mockRestore();
    pause.mockRestore();
  }
  return [...counts];
}

const partsOf = (total, counts) => counts.filter((count) => count > 0 && count < total);

test('an import pauses while it compares changed rows', async () => {
  const corpus = await Corpus.imported(chatFile(30));
  corpus.write(chatFile(30, { topic: 'general' }));
  const changed = 'SELECT count(*) FROM records WHERE revision > 1';
  const counts = await countsInPauses(corpus, changed, () => corpus.import());
  expect(partsOf(30, counts)).toEqual([10, 20]);
});

test('an import pauses while it marks rows as missing, and counts them all', async () => {
  const corpus = await Corpus.imported(chatFile(251));
  corpus.write(chatFile(1));
  const missing = 'SELECT count(*) FROM records WHERE missing';
  const counts = await countsInPauses(corpus, missing, async () => {
    expect((await corpus.import()).missing).toBe(250);
  });
  expect(partsOf(250, counts)).toEqual([100, 200]);
});

test('an import pauses between the indexes that it builds', async () => {
  const usual = { ...SUSPENSION };
  onTestFinished(() => void Object.assign(SUSPENSION, usual));
  SUSPENSION.fromRecords = 100;
  const corpus = new Corpus(chatFile(2500));
  const suspended = `SELECT count(*) FROM suspended_indexes
    WHERE name IN ('records_by_source_hash', 'records_by_subject', 'tags_by_value')`;
  const counts = await countsInPauses(corpus, suspended, () => corpus.import());
  expect(partsOf(3, counts)).toEqual([2, 1]);
});

test('an import pauses while it gives its rows the verdicts that waited for them', async () => {
  const [first, second] = [await reviewer('a', chatFile(60)), await reviewer('b', {})];
  const folder = join(first.scratch, 'team');
  for (const id of first.ids('kind:chat')) await first.review(id, { status: 'accepted' });
  for (const desk of [first, second]) await desk.sync(folder);
  second.write(chatFile(60));
  const placed = 'SELECT count(*) FROM entries WHERE record_key IS NOT NULL';
  const counts = await countsInPauses(second, placed, () => second.import());
  expect(partsOf(60, counts)).toEqual([25, 50]);
  expect(second.ids('kind:chat status:accepted')).toHaveLength(60);
});

test.each([
  ['a query', (corpus) => corpus.run('listKeysToScan', { query: 'has:evidence' })],
  [
    'a scan',
    async (corpus) =>
      corpus.run('scanRecords', { keys: await corpus.run('listKeysToScan', { query: '' }) }),
  ],
])('%s pauses while it looks for leaks', async (_name, scan) => {
  const corpus = await Corpus.holding(capturesNamed('a', 'b', 'c'));
  const waiting = `SELECT count(*) FROM scans JOIN records ON key = record_key
    WHERE scene_id IS NULL AND kind = 'responder-output'`;
  const counts = await countsInPauses(corpus, waiting, () => scan(corpus));
  expect(partsOf(3, counts)).toEqual([2, 1]);
});
