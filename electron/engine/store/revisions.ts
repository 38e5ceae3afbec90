import { WinnowError } from '#shared/errors.ts';
import { type Connection, Table } from './connection.ts';
import type { Texts } from './texts.ts';

export interface RevisionHeader {
  number: number;
  at: string;
  author: string;
  action: string;
  reason: string;
  status: string;
  hash: string;
  /** The ids of the hits that are dismissed as of this revision, separated by spaces. */
  dismissed: string;
  /** The review, for a format that has no fields for one. */
  storedReview: string;
}

export interface Revision extends RevisionHeader {
  text: string;
}

/** A restored backup may have another text under the same key and number, which the hash tells apart. */
export type RevisionPlace = [key: number, number: number, hash: string];

type RevisionRow = RevisionHeader & { body: Buffer };

const COLUMNS = 'number, at, author, action, reason, status, hash, dismissed, held';
const HEADER = `${COLUMNS} AS storedReview`;
const APPEND = `INSERT INTO revisions (record_key, ${COLUMNS}, body)`;
const REPEAT = `INSERT INTO revisions (record_key, ${COLUMNS}, body)
  SELECT record_key, number + 1, ?, ?, ?, ?, ?, hash, ?, ?, body FROM revisions WHERE record_key = ? AND number = ?`;

export class Revisions extends Table {
  readonly #texts: Texts;
  #atHand: { key: number; number: number; utf8: Buffer } | undefined;

  constructor(db: Connection, texts: Texts) {
    super(db);
    this.#texts = texts;
  }

  /** Revisions that are appended together are compressed together. */
  append(revisions: [key: number, revision: Revision][]): void {
    const bodies = this.#texts.store(revisions.map(([, { text }]) => text));
    const rows = revisions.map(([key, revision], index) => {
      const { number, at, author, action, reason, status, hash, dismissed, storedReview } =
        revision;
      const header = [number, at, author, action, reason, status, hash, dismissed, storedReview];
      return [key, ...header, bodies[index]];
    });
    this.db.insertRows(APPEND, rows);
  }

  /** Appends a revision with the text of the one before it, without unpacking that. */
  repeat(key: number, header: Omit<RevisionHeader, 'hash'>): void {
    const { number, at, author, action, reason, status, dismissed, storedReview } = header;
    const values = [at, author, action, reason, status, dismissed, storedReview];
    this.db.run(REPEAT, ...values, key, number - 1);
  }

  get(key: number, number: number): Revision {
    const { body, ...header } = this.#row<RevisionRow>(`${HEADER}, body`, key, number);
    return { ...header, text: this.#texts.read(body) };
  }

  text(key: number, number: number): string {
    const atHand = this.#atHand;
    if (atHand?.key === key && atHand.number === number) return atHand.utf8.toString();
    return this.#texts.read(this.#row<{ body: Buffer }>('body', key, number).body);
  }

  /** Gives nothing where there is no such revision, or UTF-8 cannot hold its text. */
  utf8At(place: RevisionPlace): Buffer | undefined {
    const select = 'SELECT body FROM revisions WHERE record_key = ? AND number = ? AND hash = ?';
    const body = this.db.value<Buffer>(select, ...place);
    return body && this.#texts.readAsUtf8(body);
  }

  /** While `work` runs, `text` takes this revision from these bytes, which another thread has unpacked. */
  withTextAtHand(key: number, number: number, utf8: Buffer | undefined, work: () => void): void {
    this.#atHand = utf8 && { key, number, utf8 };
    try {
      work();
    } finally {
      this.#atHand = undefined;
    }
  }

  /** Reads a revision without unpacking its text. */
  header(key: number, number: number): RevisionHeader {
    return this.#row(HEADER, key, number);
  }

  addedAt(key: number): string {
    const select = 'SELECT at FROM revisions WHERE record_key = ? ORDER BY number LIMIT 1';
    return this.db.value<string>(select, key) ?? '';
  }

  history(key: number): RevisionHeader[] {
    const select = `SELECT ${HEADER} FROM revisions WHERE record_key = ? ORDER BY number`;
    return this.db.all(select, key);
  }

  /** The latest revision with this text. */
  numberWithHash(key: number, hash: string): number | undefined {
    const select =
      'SELECT number FROM revisions WHERE record_key = ? AND hash = ? ORDER BY number DESC LIMIT 1';
    return this.db.value(select, key, hash);
  }

  #row<Row>(columns: string, key: number, number: number): Row {
    const select = `SELECT ${columns} FROM revisions WHERE record_key = ? AND number = ?`;
    const row = this.db.get<Row>(select, key, number);
    if (!row) throw new WinnowError('not-found', `This record has no revision ${number}.`);
    return row;
  }
}
