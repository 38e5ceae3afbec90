import { isDeepStrictEqual } from 'node:util';
import type { Json } from '#shared/json/value.ts';
import type { AnswerDraft } from '#shared/rubrics/answers.ts';
import { personOf } from '#shared/team.ts';
import { Table } from './connection.ts';
import { pack, unpack } from './packed-text.ts';

type DraftType = 'source' | 'note' | 'correction' | `answers of ${string}`;

/** Each person answers for themselves, so each has drafts of their own. */
const answersOf = (name: string): DraftType => `answers of ${personOf(name)}`;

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

  answers(key: number, name: string): AnswerDraft[] {
    return JSON.parse(this.get(key, answersOf(name))?.text ?? '[]');
  }

  keepAnswers(key: number, name: string, drafts: AnswerDraft[]): void {
    if (drafts.length === 0) this.discard(key, answersOf(name));
    else this.keep(key, answersOf(name), { revision: 0, text: JSON.stringify(drafts) });
  }

  /** Drops the draft that has become this answer. What has been typed since stays. */
  discardAnswer(
    key: number,
    name: string,
    given: Omit<AnswerDraft, 'value'> & { value: Json },
  ): void {
    const others = this.answers(key, name).filter((each) => !isDeepStrictEqual(each, given));
    this.keepAnswers(key, name, others);
  }
}
