// Each check gives what is wrong, with an empty list now and then so that its caller can give way.
import { hash } from 'node:crypto';
import { countOf } from '#shared/wording.ts';
import { hashText } from '../files/encoding.ts';
import { type Connection, Table } from './connection.ts';
import { entryId } from './entries.ts';
import { NOT_WAITING, WAITS_FROM } from './search-index.ts';
import { BODY_IF_SHORT, type BodyIfShort, type Texts } from './texts.ts';

export type Problems = Generator<string[]>;

const PAGE = 300;
const STATES =
  'kind, status, audit, errors > 0, warnings > 0, flags > 0, evidence > 0, missing, conflicted, unwritten';
const TRUE_TALLIES = `SELECT ${STATES}, count(*) FROM records GROUP BY 1, 2, 3, 4, 5, 6, 7, 8, 9, 10`;
const KEPT_TALLIES = 'SELECT * FROM tallies WHERE total <> 0';

export class IntegrityChecks extends Table {
  readonly #texts: Texts;

  constructor(db: Connection, texts: Texts) {
    super(db);
    this.#texts = texts;
  }

  *database(): Problems {
    yield this.db.column<string>('PRAGMA integrity_check(20)').filter((line) => line !== 'ok');
    const orphans =
      'SELECT "table" AS name, parent, count(*) AS count FROM pragma_foreign_key_check GROUP BY 1, 2';
    yield this.db
      .all<{ name: string; parent: string; count: number }>(orphans)
      .map(
        ({ name, parent, count }) =>
          `${countOf(count, 'row')} of ${name} point to nothing in ${parent}.`,
      );
  }

  *texts(): Problems {
    type Row = BodyIfShort & { key: number; number: number; hash: string };
    const revisions = `SELECT id AS seq, record_key AS key, number, hash, ${BODY_IF_SHORT}
      FROM revisions v WHERE id > ?`;
    const describe = ({ key, number }: Row): string =>
      `Revision ${number} of ${this.#idOf(key)} is not the text that was stored.`;
    for (const rows of this.#pages<Row>(revisions))
      yield rows.filter((row) => !this.#holdsText(row, row.hash)).map(describe);
    yield this.db
      .column<string>(`SELECT id FROM records r WHERE NOT EXISTS (
        SELECT 1 FROM revisions v WHERE v.record_key = r.key AND v.number = r.revision AND v.hash = r.hash) LIMIT 20`)
      .map((id) => `${id} lacks its latest revision.`);
    const entries = 'SELECT seq, id, line FROM entries WHERE seq > ?';
    for (const rows of this.#pages<{ id: string; line: string }>(entries))
      yield rows
        .filter(({ id, line }) => entryId(line) !== id)
        .map(({ seq }) => `Review entry ${seq} was altered.`);
    yield this.db
      .column<string>(`SELECT details ->> 'path' FROM attachments WHERE is_complete AND records <> (
        SELECT count(*) FROM attached_rows WHERE attachment_id = id AND json_valid(cells))`)
      .map((path) => `Some values attached from ${path} are damaged or lost. Attach it again.`);
  }

  *indexes(): Problems {
    const differences = (one: string, other: string): number =>
      [`${one} EXCEPT ${other}`, `${other} EXCEPT ${one}`]
        .flatMap((rows) => this.db.column<number>(`SELECT count(*) FROM (${rows})`))
        .reduce((sum, count) => sum + count, 0);
    yield differences(TRUE_TALLIES, KEPT_TALLIES) > 0
      ? ['The counts of the lists are out of step with the records.']
      : [];
    yield this.db
      .column<string>(`SELECT r.id FROM records r JOIN revisions v ON v.record_key = r.key AND v.number = r.revision
        WHERE r.status <> v.status AND '' NOT IN (r.status, v.status) AND 'draft' NOT IN (r.status, v.status) LIMIT 20`)
      .map((id) => `${id} is listed with another verdict than it has.`);
    const unindexed = differences(
      `SELECT key FROM records r WHERE ${NOT_WAITING}`,
      'SELECT rowid FROM search',
    );
    yield unindexed > 0
      ? [`The search index is out of step on ${countOf(unindexed, 'record')}.`]
      : [];
  }

  *log(): Problems {
    type Row = { payload: string | null; payloadHash: string; chainHash: string };
    const entries =
      'SELECT seq, payload, payload_hash AS payloadHash, chain_hash AS chainHash FROM log WHERE seq > ?';
    yield this.db
      .column<number>(
        'SELECT seq FROM log WHERE payload IS NULL AND record_key IN (SELECT key FROM records) LIMIT 20',
      )
      .map((seq) => `Log entry ${seq} was erased, though its record is still here.`);
    let previous = '';
    for (const rows of this.#pages<Row>(entries)) {
      yield rows.flatMap(({ seq, payload, payloadHash, chainHash }) => {
        const follows = hash('sha256', previous + payloadHash) === chainHash;
        previous = chainHash;
        if (!follows)
          return [`The log's chain is broken at entry ${seq}: one was removed, added or replaced.`];
        return payload === null || hash('sha256', payload) === payloadHash
          ? []
          : [`Log entry ${seq} was altered.`];
      });
    }
  }

  /** Makes the indexes again from the records. The search index fills afterwards. */
  rebuildIndexes(): void {
    this.db.exec(`REINDEX; DELETE FROM tallies; INSERT INTO tallies ${TRUE_TALLIES};
      INSERT INTO search (search) VALUES ('delete-all'); DELETE FROM paths;
      INSERT OR REPLACE INTO settings VALUES ('${WAITS_FROM}', '0');
      INSERT OR IGNORE INTO rechecks SELECT key FROM records`);
  }

  #holdsText(body: BodyIfShort, expected: string): boolean {
    try {
      return hashText(this.#texts.readShortOrLong(body)) === expected;
    } catch {
      return false;
    }
  }

  #idOf(key: number): string {
    return this.db.value<string>('SELECT id FROM records WHERE key = ?', key) ?? `record ${key}`;
  }

  *#pages<Row>(sql: string): Generator<(Row & { seq: number })[]> {
    for (let last = 0; ; ) {
      const rows = this.db.all<Row & { seq: number }>(`${sql} ORDER BY 1 LIMIT ${PAGE}`, last);
      if (rows.length === 0) return;
      last = rows.at(-1)?.seq ?? last;
      yield rows;
    }
  }
}
