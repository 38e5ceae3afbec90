// Puts an export's records into groups, and the groups into the recipe's splits.
import type { ExportRecipe } from '#shared/training.ts';
import { countOf, describeCounts, listOf, quote } from '#shared/wording.ts';
import type { Job } from '../job.ts';
import type { RowTexts } from '../likeness/compared-rows.ts';
import type { ReadRow } from '../likeness/near-duplicates.ts';
import { digestOf } from '../review/binding.ts';
import type { ArrangedRecord } from './arrangement.ts';
import type { Candidate } from './candidates.ts';
import type { RowValues } from './row-values.ts';
import { SplitGroups } from './split-groups.ts';
import { dealSplits, pointOf, type SplitGroup } from './splits.ts';

const LARGEST_GROUPS = 3;

export interface SplitFacts {
  /** It stays with every record that has one of these names, each with what it is the name of. */
  names: [name: string, cause: string][];
  /** The member whose anchor sorts first gives its point to its whole group. */
  anchor: string;
  point: number;
  stratum: string;
}

export interface SplitFault {
  message: string;
  /** These are the largest groups. The text says what joins each. */
  groups: { text: string; records: Pick<ArrangedRecord, 'key' | 'id'>[] }[];
}

interface ArrangedRows {
  entries: ArrangedRecord[];
  read: ReadRow;
  textsAt(index: number): RowTexts;
  countRows(entry: ArrangedRecord): number;
}

type Members = SplitGroup & { name: number; members: ArrangedRecord[] };

/**
 * Neither another answer nor a later packet is to move a group. Nor is a longer conversation, or a
 * copy of a prompt with more spacing or all in one letter case.
 */
function anchorOf({ example: { promptId, prompt }, promptDigest }: Candidate): string {
  const isInOneCase = prompt === prompt.toLowerCase() || prompt === prompt.toUpperCase();
  const length = String(prompt.length).padStart(9, '0');
  return `prompt ${promptId} ${length} ${Number(isInOneCase)} ${promptDigest}`;
}

/** A group whose rows differ is in the stratum that most of them are in. */
function stratumOf(facts: SplitFacts[]): string {
  const strata = [...Map.groupBy(facts, ({ stratum }) => stratum)];
  strata.sort(([a, inA], [b, inB]) => inB.length - inA.length || (a < b ? -1 : 1));
  return strata[0]?.[0] ?? '';
}

function groupOf(name: number, entries: ArrangedRecord[], { countRows }: ArrangedRows): Members {
  const facts = entries.flatMap(({ forSplits }) => forSplits ?? []);
  const { point } = facts.reduce((least, each) => (each.anchor < least.anchor ? each : least));
  const members = entries.filter(({ exclusion }) => !exclusion);
  const rows = members.reduce((sum, entry) => sum + countRows(entry), 0);
  return { name, members, point, rows, stratum: stratumOf(facts) };
}

export class Splitter {
  readonly #recipe: ExportRecipe;
  readonly #values: RowValues;
  /** No record so far has a value under these names of the recipe. */
  readonly #unseen: Set<string>;

  constructor(recipe: ExportRecipe, values: RowValues) {
    this.#recipe = recipe;
    this.#values = values;
    this.#unseen = new Set([...recipe.groupBy, ...(recipe.stratify ? [recipe.stratify] : [])]);
  }

  factsOf(candidate: Candidate): SplitFacts {
    const { groupBy, groupByScene, stratify, seed } = this.#recipe;
    const scene = groupByScene ? candidate.example.scene() : undefined;
    const names: SplitFacts['names'] = groupBy.flatMap((key) =>
      this.#valuesOf(candidate, key).map((value): [string, string] => [
        `by ${digestOf(`${key} ${value}`)}`,
        `the same ${quote(key)}`,
      ]),
    );
    if (scene !== undefined) names.push([`in ${scene}`, 'the same scene']);
    const [name] = names.map(([each]) => each).sort();
    return {
      names,
      anchor: name ?? anchorOf(candidate),
      point: pointOf(seed, name ?? candidate.example.prompt),
      stratum: stratify ? digestOf(this.#valuesOf(candidate, stratify).join('\n')) : '',
    };
  }

  /** Gives each entry its split, or else the reason why that cannot be done. */
  async split(rows: ArrangedRows, job: Job): Promise<SplitFault | undefined> {
    // A dropped copy still counts for its group, or whether it was dropped would move the others.
    const included = rows.entries.filter(
      ({ exclusion }) => !exclusion || exclusion.excluded.code === 'near-duplicate',
    );
    const joined = new SplitGroups(rows.entries.length, rows.read);
    for (const [done, { index, forSplits }] of included.entries()) {
      for (const [name, cause] of forSplits?.names ?? []) joined.joinByName(index, name, cause);
      joined.add(index, rows.textsAt(index));
      if (job.isDue)
        await job.yieldAndReport({
          label: 'Grouping rows for the splits',
          done,
          total: included.length,
        });
    }
    const sets = joined.finish();
    const groups = [...Map.groupBy(included, ({ index }) => sets.of(index))]
      .map(([name, entries]) => groupOf(name, entries, rows))
      .filter(({ members }) => members.length > 0);
    const { splitOf, closest } = dealSplits(groups, this.#recipe);
    for (const group of groups) for (const entry of group.members) entry.split = splitOf(group);
    if (included.length > 0 && this.#unseen.size > 0) return this.#unknownNames();
    return closest && this.#impossibleShares(groups, closest, joined);
  }

  #valuesOf(candidate: Candidate, name: string): string[] {
    const values = this.#values.of(candidate, name);
    if (values.length > 0) this.#unseen.delete(name);
    return values;
  }

  #unknownNames(): SplitFault {
    const names = listOf(
      [...this.#unseen].map((name) => quote(name)),
      'or',
    );
    const message = `No record has a value under ${names}, so the splits cannot go by that. Name a key of the records, a path such as $.meta.source, a column of the queue, or "answer".`;
    return { message, groups: [] };
  }

  #impossibleShares(
    groups: Members[],
    closest: Record<string, number>,
    joined: SplitGroups,
  ): SplitFault {
    const total = groups.reduce((sum, { rows }) => sum + rows, 0);
    const largest = groups
      .filter(({ members }) => members.length > 1)
      .sort((a, b) => b.rows - a.rows || a.name - b.name)
      .slice(0, LARGEST_GROUPS);
    const advice =
      largest.length > 0
        ? 'Choose other shares, or leave out some of the largest groups.'
        : 'Choose fewer splits, or accept more records.';
    return {
      message: `The shares of the splits cannot be met. Rows that would give each other away stay in one split, which makes ${countOf(groups.length, 'group')} of the ${countOf(total, 'row')}. The closest that they come is ${describeCounts(closest)}. ${advice}`,
      groups: largest.map(({ name, rows, members }) => ({
        text: `${countOf(rows, 'row')}, joined by ${listOf(joined.causesOf(name))}`,
        records: members,
      })),
    };
  }
}
