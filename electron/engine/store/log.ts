import { hash } from 'node:crypto';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { hidingSecrets, secretsIn } from '../evidence/secrets.ts';
import { Table } from './connection.ts';

export interface LogEntry {
  at: string;
  author: string;
  action: string;
  [detail: string]: Json;
}

/** Every change, in order. Each entry's hash covers the one before, so none can be dropped unseen. */
export class Log extends Table {
  append(recordKey: number | null, entry: LogEntry): number {
    // A query, a label or a quoted match may hold a secret, and the log can never be edited.
    const plain = JSON.stringify(entry);
    const payload = secretsIn(plain).length > 0 ? JSON.stringify(entry, hidingSecrets) : plain;
    const payloadHash = hash('sha256', payload);
    const [previous = ''] = this.db.column<string>(
      'SELECT chain_hash FROM log ORDER BY seq DESC LIMIT 1',
    );
    const insert =
      'INSERT INTO log (record_key, payload, payload_hash, chain_hash) VALUES (?, ?, ?, ?)';
    return this.db.run(
      insert,
      recordKey,
      payload,
      payloadHash,
      hash('sha256', previous + payloadHash),
    );
  }

  length(): number {
    return this.db.number('SELECT max(seq) FROM log');
  }

  hasActionAfter(action: string, seq: number): boolean {
    const select =
      "SELECT 1 FROM log WHERE seq > ? AND record_key IS NULL AND payload ->> 'action' = ? LIMIT 1";
    return this.db.hasRow(select, seq, action);
  }

  read(seq: number): JsonObject | undefined {
    const payload = this.db.value<string | null>('SELECT payload FROM log WHERE seq = ?', seq);
    return payload ? JSON.parse(payload) : undefined;
  }
}
