import type { SampleDesign } from '#shared/queues.ts';
import type { ValueRows } from './conditions.ts';
import { Table } from './connection.ts';

/** The members of a sample, each with the number of its stratum. */
export const strataOf = (name: string): ValueRows => ({
  sql: 'SELECT record_key, stratum AS value FROM sampled WHERE sample_id = (SELECT id FROM samples WHERE name = ?)',
  parameters: [name],
});

/** `design` and `undrawn` are JSON. */
interface SampleRow {
  id: number;
  design: string;
  undrawn: string;
}

export class Samples extends Table {
  all(): SampleDesign[] {
    const designs = this.db.column<string>('SELECT design FROM samples ORDER BY id DESC');
    return designs.map((design) => JSON.parse(design));
  }

  has(name: string): boolean {
    return this.db.hasRow('SELECT 1 FROM samples WHERE name = ?', name);
  }

  /** `members` and `undrawn` have the keys for each stratum. */
  add(design: SampleDesign, members: number[][], undrawn: number[][]): void {
    const insert = 'INSERT INTO samples (name, design, undrawn) VALUES (?, ?, ?)';
    const id = this.db.run(insert, design.name, JSON.stringify(design), JSON.stringify(undrawn));
    for (const [stratum, keys] of members.entries())
      for (const key of keys) this.db.run('INSERT INTO sampled VALUES (?, ?, ?)', id, key, stratum);
  }

  /** What is left of a sample is a fair one of what is left of its population. */
  dropRemovedRecords(): void {
    this.db.run('DELETE FROM samples WHERE id NOT IN (SELECT sample_id FROM sampled)');
    for (const row of this.db.all<SampleRow>('SELECT id, design, undrawn FROM samples'))
      this.#recount(row);
  }

  #recount(row: SampleRow): void {
    const design: SampleDesign = JSON.parse(row.design);
    const before: number[][] = JSON.parse(row.undrawn);
    const stillStored = 'SELECT value FROM json_each(?) WHERE value IN (SELECT key FROM records)';
    const after = before.map((keys) => this.db.column<number>(stillStored, JSON.stringify(keys)));
    const count = 'SELECT count(*) FROM sampled WHERE sample_id = ? AND stratum = ?';
    const strata = design.strata.map((stratum, index) => {
      const size = this.db.number(count, row.id, index);
      const undrawnGone = (before[index]?.length ?? 0) - (after[index]?.length ?? 0);
      const population = stratum.population - (stratum.size - size) - undrawnGone;
      // The value of an emptied stratum may be text that must not stay.
      return { value: population > 0 ? stratum.value : '', population, size };
    });
    const size = strata.reduce((sum, stratum) => sum + stratum.size, 0);
    this.db.run(
      'UPDATE samples SET design = ?, undrawn = ? WHERE id = ?',
      JSON.stringify({ ...design, size, strata }),
      JSON.stringify(after),
      row.id,
    );
  }

  delete(name: string): void {
    this.db.run('DELETE FROM samples WHERE name = ?', name);
  }
}
