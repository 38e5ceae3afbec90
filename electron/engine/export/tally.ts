// Counts an export's records and rows, for the preview, the card and the manifest.

import { fitsDouble } from '#shared/json/exact.ts';
import type { Json, JsonObject } from '#shared/json/value.ts';
import { withoutSecrets } from '#shared/secrets.ts';
import type { ExportSummary, Reason, SampleRow } from '#shared/training.ts';
import { countOf, listOf, shorten } from '#shared/wording.ts';
import { emailIn } from '../evidence/secrets.ts';
import { promptCache } from '../prompt-cache.ts';
import {
  SECRET,
  UNCHECKED_MATCH,
  UNDECIDED_MATCH,
  UNDECIDED_PROMPT_MATCH,
} from '../records/eligibility.ts';
import type { NamedLists } from '../store/query-fields.ts';
import { CORRECTED } from '../training-format.ts';
import type { Candidate } from './candidates.ts';
import { histogramOf } from './histogram.ts';
import { type Exclusion, stageOf } from './reasons.ts';
import type { Plan } from './recipe.ts';
import { RecordGroups } from './record-groups.ts';
import type { ExportRow } from './row.ts';
import type { RowValues } from './row-values.ts';
import type { ExportListener } from './selection.ts';
import { SplitMixes } from './split-mix.ts';
import type { SplitFault } from './splitter.ts';

const SAMPLE_ROWS = 3;
const SAMPLE_LENGTH = 4000;
/** TRL's default of 1,024 tokens, at about four characters each. */
const USUAL_LIMIT = 4096;
const EMAIL: Reason = { code: 'email', text: 'has an e-mail address' };
const PROMPT_MATCH: Reason = {
  code: 'evidence',
  text: 'is a draft, since its prompt has a leak match that nobody has decided on',
};
/** Records that are left out for one of these wait for a person's decision. */
const UNDECIDED = [UNDECIDED_MATCH, UNCHECKED_MATCH, UNDECIDED_PROMPT_MATCH, SECRET].map(
  ({ code }) => code,
);

export class Counter extends Map<string, number> {
  add(name: string): void {
    this.set(name, (this.get(name) ?? 0) + 1);
  }

  get total(): number {
    return this.values().reduce((sum, count) => sum + count, 0);
  }

  sorted(): [string, number][] {
    return [...this].sort(([a], [b]) => (a < b ? -1 : 1));
  }

  toJSON(): Record<string, number> {
    return Object.fromEntries(this.sorted());
  }
}

function shortened(values: JsonObject): JsonObject {
  const shortenText = (_key: string, value: Json, { source }: { source?: string }): Json => {
    // A number that the window would round is shown as a text.
    if (typeof value === 'number' && source) return fitsDouble(source) ? value : source;
    return typeof value === 'string' ? shorten(value, SAMPLE_LENGTH) : value;
  };
  return JSON.parse(JSON.stringify(values), shortenText);
}

/** A pair counts as audited here only when both of its answers were. */
function sourceOfVerdict({ members }: ExportRow): keyof Tally['reviewers'] {
  const [{ isGood, tier }] = members;
  const audits = members.map(({ record, isOnlyWorse }) => (isOnlyWorse ? 'here' : record.audit));
  if (audits.includes('stale')) return 'stale';
  if (members.some((each) => each.isBulk && !each.isOnlyWorse)) return 'bulk';
  if (audits.every((audit) => audit === 'here')) return 'here';
  if (tier === 'none') return 'other';
  return isGood ? 'arrived' : 'rejected';
}

export class Tally implements ExportListener {
  readonly splits = new Counter();
  readonly tiers = new Counter();
  readonly lanes = new Counter();
  readonly labels = new Counter();
  /** Rows by reviewer, for each source of a verdict. */
  readonly reviewers = {
    here: new Counter(),
    bulk: new Counter(),
    arrived: new Counter(),
    stale: new Counter(),
    rejected: new Counter(),
    other: new Counter(),
  };
  /** Each row's lengths are counted in UTF-16 units. */
  readonly lengths = { prompt: [] as number[], completion: [] as number[], row: [] as number[] };
  readonly #leftBehind = new Counter();
  readonly #plan: Plan;
  readonly #mixes: SplitMixes;
  readonly #reasons = new RecordGroups();
  readonly #warnings = new RecordGroups();
  readonly #caveats = new Counter();
  readonly #samples: SampleRow[] = [];
  readonly #withEmail = new Set<number>();
  readonly #promptEmails = promptCache((prompt) => emailIn(prompt) ?? '');
  #exported = 0;
  #draftsLeftOut = 0;
  #corrected = 0;

  constructor(plan: Plan, values: RowValues) {
    this.#plan = plan;
    this.#mixes = new SplitMixes(plan, values);
  }

  exclude({ record, excluded, detail, isDraft }: Exclusion): void {
    const shown = { key: record.key, id: withoutSecrets(record.id) };
    this.#reasons.add(excluded, shown, detail && withoutSecrets(detail));
    if (isDraft) this.#draftsLeftOut += 1;
  }

  include({ record, example, tier }: Candidate): void {
    this.#exported += 1;
    if (tier !== 'none' && example.promptHasEvidence) this.#warnings.add(PROMPT_MATCH, record);
  }

  addRow(row: ExportRow): void {
    const { id, split, values, metadata, members, texts } = row;
    const [{ record, example }] = members;
    const [prompt = '', completion = '', rejected = ''] = texts;
    this.splits.add(split);
    this.tiers.add(metadata.tier ?? '');
    if (metadata.completion_form === CORRECTED) this.#corrected += 1;
    if (example.lane !== '') this.lanes.add(example.lane);
    for (const caveat of example.caveats) this.#caveats.add(caveat);
    for (const member of members) for (const label of member.example.labels) this.labels.add(label);
    for (const caveat of row.caveats) this.#caveats.add(caveat);
    for (const key of row.leftBehind) this.#leftBehind.add(withoutSecrets(key));
    this.reviewers[sourceOfVerdict(row)].add(record.reviewer);
    this.lengths.prompt.push(prompt.length);
    this.lengths.completion.push(completion.length);
    const length = prompt.length + Math.max(completion.length, rejected.length);
    this.lengths.row.push(length);
    this.#mixes.add(row, length);
    this.#noteEmail(record, this.#promptEmails.memo(prompt) || emailIn(completion) || emailIn(id));
    this.#noteEmail(members[1]?.record ?? record, emailIn(rejected));
    if (this.#samples.length < SAMPLE_ROWS)
      this.#samples.push({ id, split, row: shortened(values) });
  }

  /** `caveats` are about the export as a whole. */
  summary(lists: NamedLists, caveats: string[], splitFault?: SplitFault): ExportSummary {
    const reasons = this.#reasons.publish(lists);
    reasons.sort(
      (a, b) =>
        stageOf(a.code) - stageOf(b.code) || b.count - a.count || (a.code < b.code ? -1 : 1),
    );
    const rows = this.splits.total;
    const excluded = reasons.reduce((sum, { count }) => sum + count, 0);
    const lengths = histogramOf(this.lengths.row);
    const summary: ExportSummary = {
      selected: this.#exported + excluded,
      exported: this.#exported,
      excluded,
      rows,
      reasons,
      warnings: this.#warnings.publish(lists),
      undecided: reasons.filter(({ code }) => UNDECIDED.includes(code)),
      draftsLeftOut: this.#draftsLeftOut,
      splits: this.splits.toJSON(),
      tiers: this.tiers.toJSON(),
      lanes: this.lanes.toJSON(),
      auditedHere: this.reviewers.here.total,
      inBulk: this.reviewers.bulk.total,
      corrected: this.#corrected,
      lengths,
      mix: this.#mixes.summary(lengths),
      largestGroups: groupsOf(splitFault).publish(lists),
      longRows: this.lengths.row.filter((length) => length > USUAL_LIMIT).length,
      caveats: [
        ...this.#caveats.sorted().map(([text, count]) => `For ${countOf(count, 'row')}, ${text}.`),
        ...(this.#plan.format.caveatsForSplits?.(this.splits.toJSON()) ?? []),
        ...caveats,
      ],
      samples: this.#samples,
      leftBehind: this.#leftBehind.toJSON(),
    };
    const ofSplits = splitFault && ({ cause: 'splits', message: splitFault.message } as const);
    return { ...summary, refusal: refusalOf(summary, this.#plan) ?? ofSplits };
  }

  #noteEmail(record: Candidate['record'], beginning: string | undefined): void {
    if (!beginning || this.#withEmail.has(record.key)) return;
    this.#withEmail.add(record.key);
    this.#warnings.add(EMAIL, record, beginning);
  }
}

function groupsOf(fault: SplitFault | undefined): RecordGroups {
  const groups = new RecordGroups();
  for (const [index, { text, records }] of (fault?.groups ?? []).entries())
    for (const { key, id } of records)
      groups.add({ code: `group-${index + 1}`, text }, { key, id: withoutSecrets(id) });
  return groups;
}

function whyNoRows({ selected, draftsLeftOut, reasons }: ExportSummary, { recipe }: Plan): string {
  if (selected === 0)
    return `No record that could be exported is selected.${recipe.format === 'records' && !recipe.allRecords ? ' For kinds that take no verdict, export every selected record (--all-records).' : ''}`;
  const drafts =
    draftsLeftOut > 0 ? ` ${countOf(draftsLeftOut, 'record')} would qualify as draft.` : '';
  if (reasons.some(({ code }) => stageOf(code) !== -1))
    return `The recipe leaves out every selected record.${drafts}`;
  const subject =
    selected === 1
      ? 'The selected record is not'
      : `None of the ${countOf(selected, 'selected record')} is`;
  return `${subject} ${recipe.includeDraft ? 'gold or draft' : 'gold'}.${drafts}`;
}

function refusalOf(summary: ExportSummary, plan: Plan): ExportSummary['refusal'] {
  if (summary.rows === 0) return { cause: 'no-rows', message: whyNoRows(summary, plan) };
  const counts = Object.entries(summary.lanes).map(([lane, count]) => `${lane} (${count})`);
  if (counts.length < 2 || plan.recipe.mixLanes || plan.recipe.allRecords) return undefined;
  return {
    cause: 'mixed-lanes',
    message: `The rows are in the lanes ${listOf(counts)}, which teach different things and are not mixed unless you ask.`,
  };
}
