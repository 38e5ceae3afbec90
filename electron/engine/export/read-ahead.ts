// Unpacking a record's text is a third of an export's work, so a second thread does it ahead of time.
import { availableParallelism } from 'node:os';
import { connectToRead } from '../store/connection.ts';
import { createStore } from '../store/store.ts';
import { SecondThread, type Task } from '../threads/share-work.ts';

const BATCH = { records: 100, characters: 2 * 1024 * 1024 };
const BATCHES_AHEAD = 6;
/** Fewer are read before a second thread is of any use. */
const SHARED_FROM_RECORDS = 5000;

/** Texts go by their hashes, since the second thread sees changes that the export's snapshot does not. */
export type TextsByHash = Map<string, string>;

export const readingTexts: Task<string, number[], TextsByHash> = {
  name: 'read texts',
  start(workspacePath) {
    const { readings } = createStore(connectToRead(workspacePath));
    return (keys) => {
      const texts: TextsByHash = new Map();
      let characters = 0;
      for (const { hash, text } of readings.latest(keys)) {
        texts.set(hash, text);
        characters += text.length;
        if (characters > BATCH.characters) break;
      }
      return texts;
    };
  },
};

/**
 * Gives the keys in batches, each with those of its texts that have come by then. It never waits for
 * them, so a busy machine, on which the second thread hardly runs, costs only the help.
 */
export async function* withTextsReadAhead(
  workspacePath: string,
  keys: number[],
): AsyncGenerator<{ keys: number[]; texts: TextsByHash }> {
  const isShared = keys.length >= SHARED_FROM_RECORDS && availableParallelism() > 1;
  await using second = isShared
    ? new SecondThread<number[], TextsByHash>(readingTexts.name, workspacePath)
    : undefined;
  const batchAt = (number: number) => ({
    keys: keys.slice(number * BATCH.records, (number + 1) * BATCH.records),
    texts: new Map() as TextsByHash,
  });
  const coming = Array.from({ length: BATCHES_AHEAD }, (_, number) => batchAt(number));
  for (let number = BATCHES_AHEAD; coming[0]?.keys.length; number += 1) {
    const later = batchAt(number);
    const keep = (texts: TextsByHash): void => {
      later.texts = texts;
    };
    second?.throwIfFailed();
    // A failure is thrown by the line above, at the next batch.
    if (second?.hasRoom) second.send(later.keys).then(keep, () => {});
    coming.push(later);
    yield* coming.splice(0, 1);
  }
}
