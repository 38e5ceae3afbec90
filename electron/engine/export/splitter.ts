// Puts an export's records into groups, and the groups into the recipe's splits.
import { memoised } from '#shared/memoised.ts';
import type { ExportRecipe } from '#shared/training.ts';
import { countOf, describeCounts, listOf, quote } from '#shared/wording.ts';
import { ScratchLists } from '../files/scratch.ts';
import type { Job } from '../job.ts';
import type { RowTexts } from '../likeness/compared-rows.ts';
import type { ReadRow } from '../likeness/near-duplicates.ts';
import { digestOf } from '../review/binding.ts';
import type { ArrangedRecord, ArrangedRecords, SplitFacts } from './arranged-records.ts';
import type { Candidate } from './candidates.ts';
import type { RowValues } from './row-values.ts';
import { type JoinedRows, SplitGroups } from './split-groups.ts';
import { dealSplits, pointOf, type SplitGroup } from './splits.ts';

const LARGEST_GROUPS = 3;

type RecordName = Pick<ArrangedRecord, 'key' | 'id'>;

export interface SplitFault {
  message: string;
  /** These are the largest groups. The text says what joins each. */
  groups: { text: string; records: RecordName[] }[];
}

interface ArrangedRows {
  entries: ArrangedRecords;
  read: ReadRow;
  textsAt(index: number): RowTexts;
  countRows(entry: ArrangedRecord): number;
}

/** It is named by the index of its first record, and counts the members that are not left out. */
type NamedGroup = SplitGroup & { name: number; members: number };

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
function stratumOf(counts: Map<string, number>): string {
  const strata = [...counts].sort(([a, inA], [b, inB]) => inB - inA || (a < b ? -1 : 1));
  return strata[0]?.[0] ?? '';
}

function groupOf(
  name: number,
  indexes: number[],
  { entries, countRows }: ArrangedRows,
): NamedGroup {
  const strata = new Map<string, number>();
  let first: SplitFacts | undefined;
  let rows = 0;
  let members = 0;
  for (const index of indexes) {
    const entry = entries.at(index);
    const facts = entry.forSplits as SplitFacts;
    if (!first || facts.anchor < first.anchor) first = facts;
    strata.set(facts.stratum, (strata.get(facts.stratum) ?? 0) + 1);
    if (entry.exclusion) continue;
    rows += countRows(entry);
    members += 1;
  }
  return { name, members, point: first?.point ?? 0, rows, stratum: stratumOf(strata) };
}

async function joinRows(rows: ArrangedRows, job: Job): Promise<JoinedRows> {
  const total = rows.entries.keys.length;
  using joining = new SplitGroups(total, rows.read);
  const add = ({ index, forSplits, exclusion }: ArrangedRecord): void => {
    // A dropped copy still counts for its group, or whether it was dropped would move the others.
    if (exclusion && exclusion.excluded.code !== 'near-duplicate') return;
    for (const [name, cause] of forSplits?.names ?? []) joining.joinByName(index, name, cause);
    joining.add(index, rows.textsAt(index));
  };
  await job.each(rows.entries.all(), add, { label: 'Grouping rows for the splits', total });
  return await joining.finish(job);
}

export class Splitter {
  readonly #recipe: ExportRecipe;
  readonly #values: RowValues;
  /** No record so far has a value under these names of the recipe. */
  readonly #unseen: Set<string>;
  /** Holds each record's split at its index. */
  #splits: string[] = [];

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
    const joined = await joinRows(rows, job);
    using byGroup = new ScratchLists<number, number>();
    await job.each(joined.rows, (index) => byGroup.add(joined.groups.of(index), index));
    const groups: NamedGroup[] = [];
    // A million groups share one copy of each stratum's name.
    const strata = new Map<string, string>();
    await job.each(byGroup.all(), ([name, indexes]) => {
      const group = groupOf(name, indexes, rows);
      group.stratum = memoised(strata, group.stratum, () => group.stratum);
      if (group.members > 0) groups.push(group);
    });
    const { splitOf, closest } = dealSplits(groups, this.#recipe);
    const byName = rows.entries.keys.map(() => '');
    for (const group of groups) byName[group.name] = splitOf(group);
    this.#splits = byName.map((_, index) => byName[joined.groups.of(index)] ?? '');

    if (joined.rows.length > 0 && this.#unseen.size > 0) return this.#unknownNames();
    const membersOf = (name: number): RecordName[] =>
      byGroup.get(name).flatMap((index) => {
        const { key, id, exclusion } = rows.entries.at(index);
        return exclusion ? [] : { key, id };
      });
    return closest && this.#impossibleShares(groups, closest, joined, membersOf);
  }

  splitAt(index: number): string | undefined {
    return this.#splits[index];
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
    groups: NamedGroup[],
    closest: Record<string, number>,
    joined: JoinedRows,
    membersOf: (name: number) => RecordName[],
  ): SplitFault {
    const total = groups.reduce((sum, { rows }) => sum + rows, 0);
    const largest = groups
      .filter(({ members }) => members > 1)
      .sort((a, b) => b.rows - a.rows || a.name - b.name)
      .slice(0, LARGEST_GROUPS);
    const advice =
      largest.length > 0
        ? 'Choose other shares, or leave out some of the largest groups.'
        : 'Choose fewer splits, or accept more records.';
    return {
      message: `The shares of the splits cannot be met. Rows that would give each other away stay in one split, which makes ${countOf(groups.length, 'group')} of the ${countOf(total, 'row')}. The closest that they come is ${describeCounts(closest)}. ${advice}`,
      groups: largest.map(({ name, rows }) => ({
        text: `${countOf(rows, 'row')}, joined by ${listOf(joined.joins.causesOf(name, joined.groups))}`,
        records: membersOf(name),
      })),
    };
  }
}
