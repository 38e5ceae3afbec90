// Fills the search index with the rows that an import has left for later.
import type { Job } from '../job.ts';
import { Pace } from '../pace.ts';
import { loadInPlaceOf } from '../records/stored-links.ts';
import { indexedTextOf } from '../records/summary.ts';
import { connectToRead } from '../store/connection.ts';
import type { KeyRange } from '../store/search-index.ts';
import { createStore, type Store } from '../store/store.ts';
import { shareWork } from '../threads/share-work.ts';
import type { Task } from '../threads/task.ts';
import type { Workspace } from '../workspace.ts';

interface IndexedTexts {
  texts: [key: number, text: string][];
  /** Every record up to this key has been read. */
  lastKey: number;
}

const RANGE_LENGTH = 100;
/** Fewer records are read before a thread has started. */
const SHARED_FROM = 3000;

function readRange(store: Store, range: KeyRange): IndexedTexts {
  const texts = Array.from(
    store.readings.latest(store.search.waitingIn(range)),
    (record): [number, string] => {
      const { key, text, storedReview } = record;
      return [key, indexedTextOf({ ...loadInPlaceOf(store, record, text), storedReview })];
    },
  );
  return { texts, lastKey: range.lastKey };
}

function* rangesOf({ firstKey, lastKey }: KeyRange): Generator<KeyRange> {
  for (let first = firstKey; first <= lastKey; first += RANGE_LENGTH)
    yield { firstKey: first, lastKey: Math.min(lastKey, first + RANGE_LENGTH - 1) };
}

export const readingSearchTexts: Task<string, KeyRange, IndexedTexts> = {
  name: 'read search texts',
  start(path) {
    const store = createStore(connectToRead(path));
    return (range) => store.reading(() => readRange(store, range));
  },
};

function textsIn(
  { store, path }: Workspace,
  waiting: KeyRange,
): AsyncIterable<IndexedTexts> | Iterable<IndexedTexts> {
  const here = (range: KeyRange): IndexedTexts => readRange(store, range);
  return waiting.lastKey - waiting.firstKey < SHARED_FROM
    ? rangesOf(waiting).map(here)
    : shareWork(readingSearchTexts, path, rangesOf(waiting), here);
}

async function indexWaiting(workspace: Workspace, waiting: KeyRange, job: Job): Promise<void> {
  const { store } = workspace;
  const pace = new Pace(store, job);
  const total = waiting.lastKey - waiting.firstKey;
  let unsaved: IndexedTexts['texts'] = [];
  let length = 0;
  for await (const { texts, lastKey } of textsIn(workspace, waiting)) {
    unsaved.push(...texts);
    length += texts.reduce((sum, [, text]) => sum + text.length, 0);
    if (lastKey === waiting.lastKey || length >= pace.limit.textLength) {
      store.unsynced(() => store.transaction(() => store.search.addWaiting(unsaved, lastKey)));
      unsaved = [];
      length = 0;
      await pace.letOthersWrite();
    }
    await job.yieldAndReport({ label: 'Indexing words', done: lastKey - waiting.firstKey, total });
  }
}

/** Indexes the records that wait now. An import that is going on may leave more. */
export async function fillSearchIndex(workspace: Workspace, job: Job): Promise<void> {
  const waiting = workspace.store.search.waiting();
  if (waiting) await indexWaiting(workspace, waiting, job);
}
