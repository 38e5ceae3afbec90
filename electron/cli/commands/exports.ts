// These commands deal with recipes, past exports and the audit report.
import type { Command } from 'commander';
import { WinnowError } from '#shared/errors.ts';
import {
  type ExportComparison,
  type PastExport,
  type SavedRecipe,
  summariseRecipe,
} from '#shared/training.ts';
import { countOf } from '#shared/wording.ts';
import { filled, takesQuery, wholeNumber } from '../arguments.ts';
import { printEach, printResult, queryFrom, run } from '../context.ts';
import { moreLine, tell } from '../output.ts';

const recipeLine = ({ name, recipe }: SavedRecipe): string => `${name}\t${summariseRecipe(recipe)}`;

function exportLine({ id, at, rows, recipe, folder, signer }: PastExport): string {
  const signature = signer === null ? 'unsigned' : `signed by ${signer}`;
  return [id, at, countOf(rows, 'row'), recipe.format, signature, folder].join('\t');
}

export function addRecipes(program: Command): void {
  program
    .command('recipes')
    .description('list the saved export recipes')
    .option('--delete <name>', 'delete this one')
    .action(async (flags: { delete?: string }) => {
      if (flags.delete !== undefined) await run('deleteRecipe', { name: flags.delete });
      await printEach(await run('listRecipes', {}), recipeLine);
    });
}

function comparisonLines({ settings, groups, unchanged }: ExportComparison): string[] {
  return [
    ...settings.map(({ name, before, after }) => `${name}: ${before} → ${after}`),
    ...groups.flatMap(({ count, text, records }) => [
      `${countOf(count, 'record')} ${text}:`,
      ...records.map(({ id, detail }) => `  ${id}${detail ? ` (${detail})` : ''}`),
      ...moreLine(count - records.length),
    ]),
    `${countOf(unchanged, 'record')} unchanged.`,
  ];
}

export function addExports(program: Command): void {
  program
    .command('exports')
    .description('list past exports, or say what changed between two')
    .argument('[earlier]', 'the number of one', wholeNumber)
    .argument('[later]', 'the number of another', wholeNumber)
    .action(async (before: number | undefined, after: number | undefined) => {
      if (before === undefined) return await printEach(await run('listExports', {}), exportLine);
      if (after === undefined)
        throw new WinnowError(
          'usage',
          `Give two exports to compare. "winnow list export:${before}" lists the records of one.`,
        );
      const comparison = await run('compareExports', { before, after });
      await printResult(comparison, comparisonLines(comparison));
    });
}

export function addReport(program: Command): void {
  takesQuery(program.command('report').argument('<file>', 'a name that ends in .csv or .parquet'))
    .description('write verdicts, flags, reviewers and findings as a spreadsheet or as Parquet')
    .option(
      '--key <column>',
      "the column that holds each record's id, if that is not its own id",
      filled,
    )
    .action(async (file: string, words: string[], flags: { key?: string }) => {
      const request = { file, query: await queryFrom(words), idColumn: flags.key };
      const { rows, withoutId } = await run('writeAuditReport', request);
      await printResult({ rows, withoutId: withoutId || undefined }, [
        `Wrote ${countOf(rows, 'row')} to ${file}.`,
      ]);
      if (withoutId === 0) return;
      const advice = flags.key ? '' : ' If the ids are in another column, name it with --key.';
      tell(
        `Warning: the id is empty in ${countOf(withoutId, 'row')}, which no join will find.${advice}`,
      );
    });
}
