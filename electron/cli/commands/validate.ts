import type { Command } from 'commander';
import { validateFiles } from '#engine/operations/validate.ts';
import type { ValidationReport } from '#shared/reports.ts';
import { countOf } from '#shared/wording.ts';
import { globalOptions, newJob, sourceRequest } from '../context.ts';
import { EXIT, findingLine, printJson, printLines } from '../output.ts';

function summaryLine({ records, errors, warnings, syntaxOnly, skipped }: ValidationReport): string {
  return [
    `${countOf(records, 'record')}: ${countOf(errors, 'error')}, ${countOf(warnings, 'warning')}.`,
    ...(syntaxOnly > 0
      ? [`Only the syntax was checked in ${countOf(syntaxOnly, 'support document')}.`]
      : []),
    ...(skipped > 0 ? [`Skipped ${countOf(skipped, 'other file')}.`] : []),
  ].join(' ');
}

export function addValidate(program: Command): void {
  program
    .command('validate')
    .description('check files and folders, without a workspace')
    .argument('<paths...>', 'files, folders, or - for standard input')
    .action(async (paths: string[], _options: unknown, command: Command) => {
      const options = globalOptions(command);
      const report = await validateFiles(sourceRequest(paths, options), newJob());
      if (report.errors > 0) process.exitCode = EXIT.refused;
      await (options.json
        ? printJson(report)
        : printLines([...report.findings.map(findingLine), summaryLine(report)]));
    });
}
