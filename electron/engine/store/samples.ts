// Samples, and the draws that made them. A sample has the id of its draw, and a draw is never deleted.
import type { SampleDesign } from '#shared/queues.ts';
import type { ValueRows } from './conditions.ts';
import { Table } from './connection.ts';

/** The records that were drawn in a sample, each with the number of its stratum. */
export const strataOf = (name: string): ValueRows => ({
  sql: `SELECT member_key AS record_key, stratum AS value FROM draw_members
    WHERE is_drawn = 1 AND draw_id = (SELECT id FROM samples WHERE name = ?)`,
  parameters: [name],
});

export interface Draw {
  id: number;
  seed: number;
  /** A later removal of records changes neither this nor the size. */
  population: number;
  size: number;
  /** It is null where an earlier version of Winnow made the draw, and kept no versions. */
  lastEntry: number | null;
  lastClock: number;
  /** Counts the other draws, earlier or later, that were from some of the same records. */
  overlapping: number;
}

/** A record of the population that a sample was drawn from. */
export interface Member {
  key: number;
  stratum: number;
  /** This is the record's `judged` at the time of the draw. */
  judged: string;
}

export interface StoredSample {
  design: SampleDesign;
  draw: Draw;
}

const DRAWS = `SELECT id, seed, population, size, last_entry AS lastEntry, last_clock AS lastClock,
  overlapping FROM draws`;
const MEMBERS = 'SELECT member_key AS key, stratum, judged FROM draw_members WHERE draw_id = ?';
const IS_REMOVED = 'member_key NOT IN (SELECT key FROM records)';

/** A draw whose records are no longer all known may have been from any population. */
const OVERLAPPING = `SELECT id FROM draws d WHERE id < @id AND (
  EXISTS (SELECT 1 FROM draw_members WHERE draw_id = d.id AND (
    EXISTS (SELECT 1 FROM draw_members own WHERE own.draw_id = @id AND own.member_key = draw_members.member_key)
    OR judged IN (SELECT judged FROM draw_members WHERE draw_id = @id)))
  OR population > (SELECT count(*) FROM draw_members WHERE draw_id = d.id))`;

export class Samples extends Table {
  /** Gives the newest first. */
  all(): StoredSample[] {
    return this.#selected('ORDER BY id DESC');
  }

  named(name: string): StoredSample | undefined {
    return this.#selected('WHERE name = ?', name)[0];
  }

  #selected(clause: string, ...parameters: unknown[]): StoredSample[] {
    return this.db
      .all<{ id: number; design: string }>(
        `SELECT id, design FROM samples ${clause}`,
        ...parameters,
      )
      .map(({ id, design }) => ({
        design: JSON.parse(design),
        draw: this.db.get<Draw>(`${DRAWS} WHERE id = ?`, id) as Draw,
      }));
  }

  /** Must run inside a transaction. */
  add(design: SampleDesign, members: Iterable<Member & { isDrawn: boolean }>): void {
    const id = this.db.run(
      `INSERT INTO draws (seed, population, size, last_entry, last_clock) VALUES (?, ?, ?,
        (SELECT coalesce(max(seq), 0) FROM entries), (SELECT coalesce(max(clock), 0) FROM entries))`,
      design.seed,
      design.strata.reduce((sum, { population }) => sum + population, 0),
      design.size,
    );
    this.db.run('INSERT INTO samples VALUES (?, ?, ?)', id, design.name, JSON.stringify(design));
    for (const { key, stratum, isDrawn, judged } of members)
      this.db.run(
        'INSERT INTO draw_members VALUES (?, ?, ?, ?, ?)',
        id,
        key,
        stratum,
        Number(isDrawn),
        judged,
      );
    const others = this.db.column<number>(OVERLAPPING, { id });
    this.db.run('UPDATE draws SET overlapping = ? WHERE id = ?', others.length, id);
    for (const other of others)
      this.db.run('UPDATE draws SET overlapping = overlapping + 1 WHERE id = ?', other);
  }

  drawn({ id }: Draw): Member[] {
    return this.db.all(`${MEMBERS} AND is_drawn = 1`, id);
  }

  undrawnVersions({ id }: Draw): string[] {
    return this.db.column('SELECT judged FROM draw_members WHERE draw_id = ? AND is_drawn = 0', id);
  }

  member({ id }: Draw, key: number): Member | undefined {
    return this.db.get(`${MEMBERS} AND member_key = ?`, id, key);
  }

  countMembersAmong({ id }: Draw, keys: number[]): number {
    const count = `SELECT count(*) FROM json_each(?) CROSS JOIN draw_members
      ON draw_id = ? AND member_key = value`;
    return this.db.number(count, JSON.stringify(keys), id);
  }

  earlierWithSameSeed({ id, seed }: Draw): Draw[] {
    return this.db.all(`${DRAWS} WHERE id < ? AND seed = ?`, id, seed);
  }

  /** What is left of a sample is a fair one of what is left of its population. */
  dropRemovedRecords(): void {
    for (const sample of this.all()) this.#recount(sample);
    this.db.run(`DELETE FROM draw_members WHERE ${IS_REMOVED}`);
    this.db.run(
      'DELETE FROM samples WHERE id NOT IN (SELECT draw_id FROM draw_members WHERE is_drawn = 1)',
    );
  }

  #recount({ design, draw }: StoredSample): void {
    const removed = this.db.all<{ stratum: number; members: number; drawn: number }>(
      `SELECT stratum, count(*) AS members, sum(is_drawn) AS drawn FROM draw_members
       WHERE draw_id = ? AND ${IS_REMOVED} GROUP BY stratum`,
      draw.id,
    );
    const byStratum = new Map(removed.map((each) => [each.stratum, each]));
    const strata = design.strata.map((stratum, index) => {
      const { members = 0, drawn = 0 } = byStratum.get(index) ?? {};
      const population = stratum.population - members;
      // The value of an emptied stratum may be text that must not stay.
      return { value: population > 0 ? stratum.value : '', population, size: stratum.size - drawn };
    });
    const size = strata.reduce((sum, stratum) => sum + stratum.size, 0);
    const update = 'UPDATE samples SET design = ? WHERE id = ?';
    this.db.run(update, JSON.stringify({ ...design, size, strata }), draw.id);
  }

  delete(name: string): void {
    this.db.run('DELETE FROM samples WHERE name = ?', name);
  }
}
