import { type Command, InvalidArgumentError } from 'commander';
import { exportTrainingSet } from '#engine/operations/export.ts';
import { DEFAULT_RECIPE, type ExportRecipe, type ExportSummary } from '#shared/training.ts';
import { countOf, describeCounts, formatNumber } from '#shared/wording.ts';
import { takesQuery, toQuery, wholeNumber } from '../arguments.ts';
import { callerNamed, globalOptions, withinRoot, workspaceFor } from '../context.ts';
import { EXIT, printJson, printLines, tell } from '../output.ts';

type ExportFlags = Partial<Omit<ExportRecipe, 'query' | 'splits'>> & {
  split?: ExportRecipe['splits'];
};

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

function explainRefusal(summary: ExportSummary): void {
  const mixed = summary.refusal?.cause === 'mixed-lanes';
  tell(`Nothing was exported. ${summary.refusal?.message}`);
  for (const line of mixed ? [] : reasonLines(summary)) tell(line);
  if (mixed) tell('Choose one with --lane, or add --mix-lanes.');
  else if (summary.heldAsDraft > 0) tell('Add --include-draft to export drafts.');
}

function toJson(summary: ExportSummary): object {
  const { rows, excluded, splits, selected, tiers, lanes, refusal } = summary;
  const reasons = Object.fromEntries(summary.reasons.map(({ code, count }) => [code, count]));
  const written = refusal ? { rows: 0, excluded, splits: {} } : { rows, excluded, splits };
  return { ...written, selected, tiers, lanes, reasons, refusal: refusal?.message };
}

function resultLines(summary: ExportSummary, folder: string): string[] {
  const parts = [summary.tiers, summary.splits].map(describeCounts).join('; ');
  return [
    `Exported ${countOf(summary.rows, 'row')} to ${folder} (${parts}).`,
    ...reasonLines(summary),
  ];
}

export function addExport(program: Command): void {
  takesQuery(
    program.command('export').argument('<dir>', 'a new or empty folder, or an earlier export'),
  )
    .description('write a training set')
    .option('--format <format>', 'the shape of a row', DEFAULT_RECIPE.format)
    .option('--include-draft', 'export drafts as well as gold')
    .option('--lane <lane>', 'export only this lane')
    .option('--mix-lanes', 'allow rows of several lanes')
    .option('--split <shares>', 'such as train=0.9,test=0.1', parseSplits)
    .option('--seed <n>', 'decides which prompts go to which split', wholeNumber)
    .action(async (folder: string, words: string[], flags: ExportFlags, command: Command) => {
      const options = globalOptions(command);
      const { split: splits = DEFAULT_RECIPE.splits, ...chosen } = flags;
      // An unknown option in the folder's place must not become a folder.
      toQuery([folder]);
      using workspace = await workspaceFor(options);
      const query = withinRoot(workspace, toQuery(words), options);
      const recipe = { ...DEFAULT_RECIPE, ...chosen, splits, query };
      const summary = await exportTrainingSet(workspace, { recipe, folder }, callerNamed());
      if (summary.refusal) {
        process.exitCode = EXIT.refused;
        explainRefusal(summary);
      } else for (const caveat of summary.caveats) tell(caveat);
      if (options.json) await printJson(toJson(summary));
      else if (!summary.refusal) await printLines(resultLines(summary, folder));
    });
}
