import type { Command } from 'commander';
import type { ValidationReport } from '#shared/reports.ts';
import { countOf } from '#shared/wording.ts';
import { commonOptions, printResult, run } from '../context.ts';
import { EXIT, findingLine } from '../output.ts';
import { type ReadingFlags, readingOptionsFrom, readsFiles } from '../reading-options.ts';

function summaryLine({ records, errors, warnings, syntaxOnly, skipped }: ValidationReport): string {
  let line = `${countOf(records, 'record')}: ${countOf(errors, 'error')}, ${countOf(warnings, 'warning')}.`;
  if (syntaxOnly > 0)
    line += ` Only the syntax was checked in ${countOf(syntaxOnly, 'support document')}.`;
  if (skipped > 0) line += ` Skipped ${countOf(skipped, 'other file')}.`;
  return line;
}

export function addValidate(program: Command): void {
  readsFiles(program.command('validate'))
    .description('check files and folders, without a workspace')
    .argument('<paths...>', 'files, folders, or - for standard input')
    .option(
      '--schema <file>',
      'hold any JSON or YAML file to this JSON Schema, and to nothing else',
    )
    .action(async (paths: string[], flags: ReadingFlags & { schema?: string }) => {
      const { root } = commonOptions();
      const options = readingOptionsFrom(flags);
      const report = await run('validateFiles', { paths, root, options, schema: flags.schema });
      if (report.errors > 0) process.exitCode = EXIT.refused;
      await printResult(report, [...report.findings.map(findingLine), summaryLine(report)]);
    });
}
