// The records that a sample is being drawn from. They wait in a temporary database, since they may be millions.

import { temporaryDatabase } from '../files/scratch.ts';
import { rankOf } from '../measures/draw.ts';
import type { Member } from './samples.ts';

/** Namesakes from several roots would have one rank, and so be drawn together or not at all. */
const WITH_DISTINCT_IDS = `SELECT key, value, iif(place = 0, id, id || char(0) || place) AS id FROM (
  SELECT key, value, id, row_number() OVER (PARTITION BY value, id ORDER BY judged, key) - 1 AS place FROM members)`;
const IN_ORDER_OF_DRAW = `SELECT key, value, row_number() OVER (PARTITION BY value ORDER BY rank_of(id, @seed)) AS place
  FROM (${WITH_DISTINCT_IDS})`;

export class Population implements Disposable {
  readonly #database = temporaryDatabase('members (key INTEGER PRIMARY KEY, id, judged, value)');
  readonly #insert = this.#database.prepare(`INSERT INTO members VALUES (?, ?, ?, ?)
    ON CONFLICT DO UPDATE SET value = excluded.value WHERE value = ''`);

  /** A record with several values is in the stratum of the first, and one with none in the empty one. */
  add({ key, id, judged }: { key: number; id: string; judged: string }, value = ''): void {
    this.#insert.run(key, id, judged, value);
  }

  /** Gives each value with the number of its records, in the order of the values. */
  strata(): { value: string; population: number }[] {
    const select = 'SELECT value, count(*) AS population FROM members GROUP BY value';
    const strata = this.#database.prepare<[], { value: string; population: number }>(select).all();
    return strata.sort((a, b) => (a.value < b.value ? -1 : 1));
  }

  /** Draws that many records from each stratum, and gives all the records in the order of their keys. */
  *draw(
    strata: { value: string; size: number }[],
    seed: number,
  ): Generator<Member & { isDrawn: boolean }> {
    const drawn = this.#drawnKeys(new Map(strata.map(({ value, size }) => [value, size])), seed);
    const places = new Map(strata.map(({ value }, place) => [value, place]));
    const members = this.#database.prepare<[], { key: number; judged: string; value: string }>(
      'SELECT key, judged, value FROM members ORDER BY key',
    );
    for (const { key, judged, value } of members.iterate())
      yield { key, judged, stratum: places.get(value) ?? 0, isDrawn: drawn.has(key) };
  }

  #drawnKeys(sizes: Map<string, number>, seed: number): Set<number> {
    this.#database.function('rank_of', { deterministic: true }, (id, by) =>
      rankOf(String(id), Number(by)),
    );
    this.#database.function('size_of', (value) => sizes.get(String(value)) ?? 0);
    const select = `SELECT key FROM (${IN_ORDER_OF_DRAW}) WHERE place <= size_of(value)`;
    return new Set(this.#database.prepare<[object], number>(select).pluck().all({ seed }));
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }
}
