// Goes through the selected records, while a second thread unpacks the texts of the next ones.

import { availableParallelism } from 'node:os';
import type { Job } from '../job.ts';
import type { StoredRecord } from '../store/records.ts';
import type { RevisionPlace } from '../store/revisions.ts';
import type { Store } from '../store/store.ts';
import { SecondThread } from '../threads/share-work.ts';
import { type Spans, unpackingTexts, type WantedTexts } from './unpacking.ts';

/** A record may come without its text, and the store then unpacks that as usual. */
type WithText = [record: StoredRecord, utf8?: Buffer];

/** With fewer records or shorter texts, asking another thread costs as much as unpacking them here. */
export const SECOND_THREAD_FROM = { records: 10_000, textLength: 2000 };
/** The thread takes about 100 MB, which an export of many more records needs for itself. */
export const SECOND_THREAD_UP_TO = { records: 100_000 };
export const BATCH = { records: 100, bytes: 2 * 1024 * 1024 };
const BATCHES_AHEAD = 4;
const SAMPLED_RECORDS = 20;

/** Nearly every recipe leaves out a record that has no verdict, without reading it. */
const placeOf = ({ key, revision, hash, status }: StoredRecord): RevisionPlace | undefined =>
  status === 'draft' ? undefined : [key, revision, hash];

/** It goes by records from all over the selection. */
export function gainsBySecondThread({ records, revisions }: Store, keys: number[]): boolean {
  if (keys.length < SECOND_THREAD_FROM.records) return false;
  if (keys.length > SECOND_THREAD_UP_TO.records || availableParallelism() < 2) return false;
  const step = Math.floor(keys.length / SAMPLED_RECORDS);
  const lengths = Array.from({ length: SAMPLED_RECORDS }, (_, at) => {
    const record = records.get(keys[at * step] as number);
    return placeOf(record) ? revisions.text(record.key, record.revision).length : 0;
  });
  const total = lengths.reduce((sum, length) => sum + length);
  return total / SAMPLED_RECORDS >= SECOND_THREAD_FROM.textLength;
}

async function withTexts(
  second: SecondThread<WantedTexts, Spans>,
  records: StoredRecord[],
  room: SharedArrayBuffer,
): Promise<WithText[]> {
  second.throwIfFailed();
  const spans = await second.send({ places: records.map(placeOf), room });
  return records.map((record, at) => [record, spans[at] && Buffer.from(room, ...spans[at])]);
}

/** The memory of a batch's texts is filled anew once the next batch is asked for. */
async function* batchesOf({ records, path }: Store, keys: number[]): AsyncGenerator<WithText[]> {
  await using second = new SecondThread(unpackingTexts, path);
  // Getting new memory from the system for each batch would cost about as much as the thread saves.
  const rooms = Array.from({ length: BATCHES_AHEAD + 1 }, () => new SharedArrayBuffer(BATCH.bytes));
  const queue: Promise<WithText[]>[] = [];
  for (let number = 0; number * BATCH.records < keys.length; number += 1) {
    const batch = keys
      .slice(number * BATCH.records, (number + 1) * BATCH.records)
      .map((key) => records.get(key));
    const room = rooms[number % rooms.length] as SharedArrayBuffer;
    // The first batches are read here, while the thread starts.
    const coming =
      number < BATCHES_AHEAD
        ? Promise.resolve(batch.map((record): WithText => [record]))
        : withTexts(second, batch, room);
    // A failure is thrown when the batch's turn comes, which it never does in an export that stops early.
    coming.catch(() => undefined);
    if (queue.push(coming) > BATCHES_AHEAD) yield* queue.splice(0, 1);
  }
  yield* queue;
}

export async function eachWithTextAtHand(
  store: Store,
  keys: number[],
  { job, label }: { job: Job; label: string },
  work: (record: StoredRecord) => void,
): Promise<void> {
  let done = 0;
  for await (const batch of batchesOf(store, keys)) {
    for (const [record, utf8] of batch) {
      if (done === 0 || job.isDue) await job.yieldAndReport({ label, done, total: keys.length });
      store.revisions.withTextAtHand(record.key, record.revision, utf8, () => work(record));
      done += 1;
    }
  }
}
