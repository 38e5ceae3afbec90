// Reads a long file ahead of the import, and has its rows prepared on both cores.
import { join } from 'node:path';
import { statIfPresent } from '../../files/paths.ts';
import { type FilePart, isFault } from '../../files/record-text.ts';
import { kindsOf } from '../../records/kinds.ts';
import type { LoadedRecord } from '../../records/load.ts';
import type { Store } from '../../store/store.ts';
import { secondThreadFor, shareWork } from '../../threads/share-work.ts';
import {
  PreparedRecord,
  type PreparedRow,
  type PreparedRows,
  prepareRows,
  preparingRows,
  type RowsOrigin,
} from './prepared-rows.ts';

type PreparedPart = FilePart & { loaded?: LoadedRecord; prepared?: PreparedInBatch };

export interface PreparedInBatch {
  row: PreparedRow;
  among: PreparedRows;
}

/** A shorter file is read before a thread has started. */
const FROM_ROW = 300;
/** For a file that seems to have this many rows, the thread starts while those first ones are read. */
const HEAD_START_FROM_ROWS = 2000;
/** Rows of this length mostly hold pictures. A second thread would need 170 MB for what they leave behind. */
export const ONE_THREAD_FROM_LENGTH = 400_000;
const BATCH = { rows: 100, textLength: 1024 * 1024 };
/** In the window, a key may have to wait while a batch is prepared. */
const BATCH_IN_WINDOW = { rows: 40, textLength: 128 * 1024 };

const textOf = (part: FilePart): string => (isFault(part) ? '' : part.text);

/** Where reading breaks off, the rows before it still come, and `failure` then says why. */
class Batches {
  readonly inProgress: FilePart[][] = [];
  failure: { error: unknown } | undefined;

  async *textsOf(parts: AsyncIterable<FilePart>, limit: typeof BATCH): AsyncGenerator<string[]> {
    let batch: FilePart[] = [];
    let length = 0;
    try {
      for await (const part of parts) {
        length += textOf(part).length;
        if (batch.push(part) < limit.rows && length < limit.textLength) continue;
        yield this.#start(batch);
        batch = [];
        length = 0;
      }
    } catch (error) {
      this.failure = { error };
    }
    yield this.#start(batch);
  }

  #start(batch: FilePart[]): string[] {
    this.inProgress.push(batch);
    return batch.map(textOf);
  }
}

function withLoadedRecords(store: Store, parts: FilePart[], among: PreparedRows): PreparedPart[] {
  const kinds = kindsOf(store);
  return parts.map((part, index) => {
    const row = among.kinds === kinds.token ? among.rows[index] : undefined;
    if (!row || isFault(part)) return part;
    const loaded = new PreparedRecord(part.text, row, kinds);
    return { ...part, loaded, prepared: { row, among } };
  });
}

function likelyRows({ root, path }: RowsOrigin, first: FilePart): number {
  if (isFault(first) || first.position === 0) return 0;
  if (first.text.length >= ONE_THREAD_FROM_LENGTH) return 0;
  return (statIfPresent(join(root.path, path))?.size ?? 0) / first.text.length;
}

export async function* readAhead(
  store: Store,
  origin: RowsOrigin,
  parts: AsyncGenerator<FilePart>,
  { flush, sharesThread }: { flush(): void; sharesThread: boolean },
): AsyncGenerator<PreparedPart> {
  try {
    let next = await parts.next();
    const isLong = !next.done && likelyRows(origin, next.value) >= HEAD_START_FROM_ROWS;
    await using started = isLong ? secondThreadFor(preparingRows, origin) : undefined;
    let length = 0;
    for (let count = 1; !next.done; count += 1) {
      length += textOf(next.value).length;
      yield next.value;
      if (count === FROM_ROW) break;
      next = await parts.next();
    }
    if (next.done) return;
    if (length / FROM_ROW >= ONE_THREAD_FROM_LENGTH) return yield* parts;
    // The second thread sees only what is committed, such as the packets of the first rows.
    flush();
    const batches = new Batches();
    const texts = batches.textsOf(parts, sharesThread ? BATCH_IN_WINDOW : BATCH);
    const here = (batch: string[]): PreparedRows =>
      store.reading(() => prepareRows(store, origin, batch));
    for await (const among of shareWork(preparingRows, origin, texts, here, started))
      yield* withLoadedRecords(store, batches.inProgress.shift() ?? [], among);
    if (batches.failure) throw batches.failure.error;
  } finally {
    await parts.return(undefined);
  }
}
