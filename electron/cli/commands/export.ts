import { type Command, InvalidArgumentError, Option } from 'commander';
import { describeQuality } from '#shared/quality.ts';
import { describeImport } from '#shared/reports.ts';
import {
  type Behind,
  canCatchUp,
  DEFAULT_RECIPE,
  describeDoubt,
  type ExportRecipe,
  type ExportSummary,
  exportRecipe,
  type RecordGroup,
  summariseRecipe,
} from '#shared/training.ts';
import { countOf, describeCounts, formatNumber, humanise, listOf, quote } from '#shared/wording.ts';
import { collect, collectFilled, filled, takesQuery, toQuery, wholeNumber } from '../arguments.ts';
import { printResult, run, withinRoot } from '../context.ts';
import { EXIT, findingLine, firstRecordLines, moreLine, tell } from '../output.ts';
import { signingFrom } from '../passphrase.ts';

interface ExportFlags
  extends Partial<
    Omit<
      ExportRecipe,
      | 'query'
      | 'splits'
      | 'container'
      | 'evaluationFiles'
      | 'keep'
      | 'groupBy'
      | 'stratify'
      | 'qualitySample'
    >
  > {
  groupBy?: string[] | false;
  stratify?: string | false;
  qualitySample?: string | false;
  keep?: string[] | false;
  split?: ExportRecipe['splits'];
  parquet?: boolean;
  evaluation?: string[] | false;
  recipe?: string;
  saveRecipe?: string;
  preview?: boolean;
  update?: boolean;
  key?: string;
  signer?: string;
}

const NEGATABLE = [
  'parquet',
  'include-draft',
  'audited-only',
  'mix-lanes',
  'repairs',
  'corrections',
  'all-records',
  'drop-near-duplicates',
  'evaluation',
  'keep',
  'group-by-scene',
  'group-by',
  'stratify',
  'quality-sample',
];

const NAMED_OF_GROUP = 3;

function parseSplits(text: string): ExportRecipe['splits'] {
  const pairs = text.split(',').map((pair): [string, number] => {
    const [, name, share] = /^\s*([^=\s]+)\s*=\s*(\d*\.?\d+)\s*$/.exec(pair) ?? [];
    if (!name) throw new InvalidArgumentError('Write it like train=0.9,test=0.1.');
    return [name, Number(share)];
  });
  if (new Map(pairs).size < pairs.length) throw new InvalidArgumentError('A split is named twice.');
  return Object.fromEntries(pairs);
}

function reasonLines({ reasons }: ExportSummary): string[] {
  return reasons.map(
    ({ count, text, code }) => `  ${formatNumber(count)} left out, each because ${text} [${code}]`,
  );
}

function explainBehind(behind: Behind, { update }: ExportFlags): void {
  const { files, paths, cutShort, inDoubt, unreadable } = behind;
  const named = [...paths, ...cutShort.paths];
  tell(...named.map((path) => `  ${path}`), ...moreLine(files + cutShort.count - named.length));
  for (const { path, message } of unreadable) tell(`  ${path}: ${message}`);
  if (inDoubt.count > 0)
    tell(describeDoubt(behind), ...firstRecordLines(inDoubt.records, inDoubt.count));
  if (!canCatchUp(behind)) return;
  tell(
    update
      ? '--update could not take all of it in. Mend any file that could not be read, and export again.'
      : 'Add --update to take the changes in first.',
  );
}

function explainUndecided({ undecided }: ExportSummary): void {
  for (const { count, text, records } of undecided) {
    tell(`Waiting for a decision: ${countOf(count, 'record')}, each because ${text}:`);
    tell(...firstRecordLines(records, count));
  }
  if (undecided.length > 0)
    tell(
      '"winnow scan" prints each match, and "winnow evidence ID --dismiss MATCH" dismisses a false alarm.',
    );
}

function explainRefusal(summary: ExportSummary, flags: ExportFlags): void {
  tell(`Nothing was exported. ${summary.refusal?.message}`);
  if (summary.behind) explainBehind(summary.behind, flags);
  else if (summary.refusal?.cause === 'splits')
    for (const { text, records, count } of summary.largestGroups)
      tell(`${text}:`, ...firstRecordLines(records.slice(0, NAMED_OF_GROUP), count));
  else if (summary.refusal?.cause === 'quality')
    for (const { text, records, count } of summary.uncovered ?? [])
      tell(`${humanise(text)}:`, ...firstRecordLines(records, count));
  else if (summary.refusal?.cause === 'mixed-lanes')
    tell('Choose one with --lane, or add --mix-lanes.');
  else {
    tell(...reasonLines(summary));
    if (summary.draftsLeftOut > 0) tell('Add --include-draft to export drafts.');
  }
}

const countsOf = (groups: RecordGroup[]): object =>
  Object.fromEntries(groups.map(({ code, count }) => [code, count]));

function toJson(summary: ExportSummary): object {
  const { rows, excluded, splits, selected, exported, tiers, lanes, refusal, caveats } = summary;
  const written = refusal ? { rows: 0, excluded, splits: {} } : { rows, excluded, splits };
  return {
    ...written,
    selected,
    exported,
    tiers,
    lanes,
    corrected: summary.corrected,
    quality: summary.quality?.counts,
    reasons: countsOf(summary.reasons),
    warnings: countsOf(summary.warnings),
    undecided: summary.undecided.reduce((sum, { count }) => sum + count, 0),
    mix: summary.mix,
    largestGroups: summary.largestGroups.map(({ text, count, records }) => ({
      text,
      count,
      ids: records.map(({ id }) => id),
    })),
    leftBehind: summary.leftBehind,
    suggestedFormat: summary.suggestedFormat,
    behind: summary.behind,
    caveats,
    refusal: refusal?.message,
  };
}

function mixLines({ mix: { labels, splits } }: ExportSummary): string[] {
  if (labels.length < 2 || splits.length < 2) return [];
  return splits.map(({ name, labels: counts }) => {
    const mix = labels.map((label, at) => `${formatNumber(counts[at] ?? 0)} ${quote(label)}`);
    return `  In ${name}: ${mix.join(', ')}`;
  });
}

function resultLines(summary: ExportSummary, folder: string, isPreview: boolean): string[] {
  const parts = [summary.tiers, summary.splits].map(describeCounts).join('; ');
  return [
    `${isPreview ? 'Would export' : 'Exported'} ${countOf(summary.rows, 'row')} to ${folder} (${parts}).`,
    ...(summary.corrected > 0
      ? [`  ${formatNumber(summary.corrected)} with an answer that a reviewer corrected`]
      : []),
    ...mixLines(summary),
    ...reasonLines(summary),
    ...(summary.quality ? describeQuality(summary.quality) : []),
  ];
}

function explainLosses({ leftBehind, suggestedFormat }: ExportSummary): void {
  const keys = Object.entries(leftBehind).map(
    ([key, rows]) => `${quote(key)} (${countOf(rows, 'row')})`,
  );
  if (keys.length > 0) tell(`Left behind: ${listOf(keys)}. --keep KEY carries one as a column.`);
  if (suggestedFormat) tell(`--format ${suggestedFormat} would hold every row.`);
}

function warn({ warnings, caveats }: ExportSummary): void {
  for (const { count, text, records } of warnings) {
    tell(`Warning: look at ${countOf(count, 'record')} before this leaves. Each ${text}:`);
    tell(...firstRecordLines(records));
  }
  tell(...caveats);
}

async function baseRecipe(query: string, flags: ExportFlags): Promise<ExportRecipe> {
  if (flags.recipe !== undefined) return (await run('findRecipe', { name: flags.recipe })).recipe;
  if (flags.allRecords) return DEFAULT_RECIPE;
  return { ...DEFAULT_RECIPE, ...(await run('suggestOrgan', { query, organ: flags.organ })) };
}

/** A flag that is negated empties the recipe's list. */
const listFrom = (flag: string[] | false | undefined, saved: string[]): string[] =>
  (flag ?? saved) || [];

/** Gives a saved recipe, or the default one, with whatever the flags say otherwise. */
async function recipeFrom(query: string, flags: ExportFlags): Promise<ExportRecipe> {
  const base = await baseRecipe(query, flags);
  const named = Object.entries(flags).filter(([name]) => name in exportRecipe.shape);
  return {
    ...base,
    ...((flags.lane || flags.mixLanes) && { lane: undefined, mixLanes: false }),
    ...Object.fromEntries(named),
    query: query || base.query,
    agreeing: (flags.agreeing ?? base.agreeing) || undefined,
    keep: listFrom(flags.keep, base.keep),
    groupBy: listFrom(flags.groupBy, base.groupBy),
    stratify: (flags.stratify ?? base.stratify) || undefined,
    qualitySample: (flags.qualitySample ?? base.qualitySample) || undefined,
    splits: flags.split ?? base.splits,
    container: (flags.parquet ?? base.container === 'parquet') ? 'parquet' : 'jsonl',
    evaluationFiles:
      flags.evaluation !== undefined
        ? await run('chooseEvaluationFiles', { paths: flags.evaluation || [] })
        : base.evaluationFiles,
  };
}

async function save(name: string, recipe: ExportRecipe): Promise<void> {
  const saved = await run('listRecipes', {});
  const earlier = saved.find((each) => each.name.toLowerCase() === name.toLowerCase());
  await run('saveRecipe', { name, recipe });
  const ending = earlier ? `, in place of: ${summariseRecipe(earlier.recipe)}` : '.';
  tell(`Saved the recipe "${name}"${ending}`);
}

async function catchUp(): Promise<void> {
  const report = await run('catchUp', {});
  for (const finding of report.findings) tell(findingLine(finding));
  tell(describeImport(report));
}

async function runExport(folder: string, words: string[], flags: ExportFlags): Promise<void> {
  // An unknown option in the folder's place must not become a folder.
  toQuery([folder]);
  const signing = await signingFrom(flags);
  if (flags.update) await catchUp();
  const chosen = await recipeFrom(toQuery(words), flags);
  const recipe = { ...chosen, query: await withinRoot(chosen.query) };
  if (flags.saveRecipe !== undefined) await save(flags.saveRecipe, recipe);
  const summary = await (flags.preview
    ? run('previewExport', { recipe })
    : run('exportTrainingSet', { recipe, folder, signing }));
  if (summary.refusal) {
    process.exitCode = EXIT.refused;
    explainRefusal(summary, flags);
  } else warn(summary);
  if (!summary.behind) {
    explainLosses(summary);
    explainUndecided(summary);
  }
  const lines = summary.refusal ? [] : resultLines(summary, folder, flags.preview ?? false);
  await printResult(toJson(summary), lines);
}

export async function addExport(program: Command): Promise<void> {
  const { formats, organs } = await run('builtInExportChoices', {});
  const idsOf = (choices: { id: string }[]): string => choices.map(({ id }) => id).join(', ');
  const command = program.command('export');
  command.argument('<dir>', 'a new or empty folder, or an earlier export');
  takesQuery(command)
    .description('write a training set')
    .option('--format <format>', `the shape of a row: ${idsOf(formats)}`)
    .option('--parquet', 'write Parquet shards instead of JSON Lines')
    .option(
      '--organ <organ>',
      `what the rows come from: ${idsOf(organs)}, or a kind of your own; without it, the first kind that has accepted records`,
    )
    .option(
      '--keep <key>',
      'carry this key of the records, or the answer to q.QUESTION, as a column; repeatable',
      collectFilled,
    )
    .option('--include-draft', 'export drafts as well as gold')
    .option('--audited-only', 'export only what somebody here has read and judged')
    .option(
      '--agreeing <n>',
      'export only what this many reviewers have read and judged alike',
      wholeNumber,
    )
    .option('--lane <lane>', 'export only this lane')
    .option('--mix-lanes', 'allow rows of several lanes')
    .option('--repairs', 'in a preference format, pair each declared repair with its raw text')
    .option(
      '--corrections',
      'in a preference format, pair each correction with what the model wrote',
    )
    .option('--all-records', 'in the format records, export every selected record')
    .option(
      '--drop-near-duplicates',
      'leave out each row whose prompt and answer are nearly those of a row that stays',
    )
    .option(
      '--evaluation <file>',
      'leave out what mostly repeats or quotes an item of this file; repeatable',
      collect,
    )
    .option('--split <shares>', 'such as train=0.9,test=0.1', parseSplits)
    .option('--seed <n>', 'decides which groups go to which split', wholeNumber)
    .option(
      '--stratify <column>',
      'give each value of this key, $.path or column, or each "answer", the same shares',
      filled,
    )
    .option(
      '--group-by <key>',
      'keep the records with one value of this key or $.path in one split; repeatable',
      collectFilled,
    )
    .option('--group-by-scene', 'keep each scene in one split')
    .option(
      '--quality-sample <name>',
      'state in the card and the manifest what this sample shows of the unread rows',
      filled,
    )
    .option('--key <file>', 'sign the manifest with this OpenSSH key')
    .option('--signer <name>', 'who signs', filled)
    .option(
      '--recipe <name>',
      'start from this saved recipe; --no-OPTION turns a setting of it off',
    )
    .option('--save-recipe <name>', 'save the recipe under this name', filled)
    .option(
      '--update',
      "first import the source files that have changed, and take in the team's reviews",
    )
    .option('--preview', 'say what would be exported, and write no export')
    .action(runExport);
  for (const name of NEGATABLE) command.addOption(new Option(`--no-${name}`).hideHelp());
}
