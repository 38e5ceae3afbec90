import { randomUUID } from 'node:crypto';
import type { Vector } from '../model/vector.ts';
import { Table } from './connection.ts';

/** Of sentences that are not hidden, only this many are kept, which is about 50 MB. */
const KEPT_OTHERS = 100_000;
const TOKEN = 'vectors';

/** Sentences' vectors, so that the model need not read a sentence twice. */
export class Vectors extends Table {
  get(sentence: string): Vector | undefined {
    const bytes = this.db.value<Buffer>('SELECT vector FROM vectors WHERE sentence = ?', sentence);
    return bytes && new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  add(sentence: string, vector: Vector, isHidden: boolean): void {
    const bytes = Buffer.from(vector.buffer, vector.byteOffset, vector.length);
    const insert = 'INSERT OR REPLACE INTO vectors VALUES (NULL, ?, ?, ?)';
    const id = this.db.run(insert, sentence, Number(isHidden), bytes);
    this.db.run(
      'DELETE FROM vectors INDEXED BY vectors_not_hidden WHERE is_hidden = 0 AND id <= ?',
      id - KEPT_OTHERS,
    );
  }

  /** It changes when the vectors are erased, so that work which began before does not put one back. */
  token(): string | undefined {
    return this.db.value('SELECT value FROM settings WHERE name = ?', TOKEN);
  }

  erase(): void {
    this.db.run('DELETE FROM vectors');
    this.db.run('INSERT OR REPLACE INTO settings VALUES (?, ?)', TOKEN, randomUUID());
  }
}
