import { temporaryDatabase } from '../files/scratch.ts';
import { pack, unpack } from './packed-text.ts';
import type { PlaceInSource } from './summaries.ts';

export interface DeferredText extends PlaceInSource {
  fileId: number;
  text: string;
}

const TABLE = `texts (id INTEGER PRIMARY KEY, turn, fileId, position, line, "column", body);
  CREATE INDEX texts_in_turn ON texts (turn)`;
const TAKE = `DELETE FROM texts WHERE id = (SELECT id FROM texts ORDER BY turn, id LIMIT 1)
  RETURNING fileId, position, line, "column", body`;

/** Texts that one import sets aside until it has seen every file. They wait on disk, not in memory. */
export class DeferredTexts implements Disposable {
  readonly #database = temporaryDatabase(TABLE);
  readonly #hold = this.#database.prepare('INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, ?, ?)');
  readonly #take = this.#database.prepare<[], Omit<DeferredText, 'text'> & { body: Buffer }>(TAKE);

  /** Texts come back by `turn`, and within a turn in the order they were set aside. */
  hold(turn: number, { fileId, position, line, column, text }: DeferredText): void {
    this.#hold.run(turn, fileId, position, line, column, pack(text));
  }

  take(): DeferredText | undefined {
    const row = this.#take.get();
    return row && { ...row, text: unpack(row.body) };
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}
