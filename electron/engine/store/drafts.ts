import { Table } from './connection.ts';
import { pack, unpack } from './packed-text.ts';

type DraftType = 'source' | 'note' | 'correction';

export interface StoredDraft {
  text: string;
  /** The revision that the text was typed over. */
  revision: number;
}

/** Text that was typed and not yet saved. */
export class Drafts extends Table {
  get(key: number, slot: DraftType): StoredDraft | undefined {
    const select = 'SELECT revision, body FROM drafts WHERE record_key = ? AND slot = ?';
    const row = this.db.get<{ revision: number; body: Buffer }>(select, key, slot);
    return row && { revision: row.revision, text: unpack(row.body) };
  }

  keep(key: number, slot: DraftType, { revision, text }: StoredDraft): void {
    const insert = 'INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)';
    this.db.run(insert, key, slot, revision, pack(text));
  }

  discard(key: number, slot: DraftType): void {
    this.db.run('DELETE FROM drafts WHERE record_key = ? AND slot = ?', key, slot);
  }
}
