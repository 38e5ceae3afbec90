import { hash } from 'node:crypto';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { hidingSecrets, secretsIn } from '../evidence/secrets.ts';
import type { Connection } from './connection.ts';

export interface LogEntry {
  at: string;
  author: string;
  action: string;
  [detail: string]: Json;
}

/** Every change, in order. Each entry's hash covers the one before, so none can be dropped unseen. */
export class Log {
  readonly #db: Connection;

  constructor(db: Connection) {
    this.#db = db;
  }

  append(recordKey: number | null, entry: LogEntry): number {
    // A query, a label or a quoted match may hold a secret, and the log can never be edited.
    const plain = JSON.stringify(entry);
    const payload = secretsIn(plain).length > 0 ? JSON.stringify(entry, hidingSecrets) : plain;
    const payloadHash = hash('sha256', payload);
    const [previous = ''] = this.#db.column<string>(
      'SELECT chain_hash FROM log ORDER BY seq DESC LIMIT 1',
    );
    return this.#db.run(
      'INSERT INTO log (record_key, payload, payload_hash, chain_hash) VALUES (?, ?, ?, ?)',
      ...[recordKey, payload, payloadHash, hash('sha256', previous + payloadHash)],
    );
  }

  length(): number {
    return this.#db.column<number>('SELECT coalesce(max(seq), 0) FROM log')[0] ?? 0;
  }

  read(seq: number): JsonObject | undefined {
    const [payload] = this.#db.column<string | null>('SELECT payload FROM log WHERE seq = ?', seq);
    return payload ? JSON.parse(payload) : undefined;
  }
}
