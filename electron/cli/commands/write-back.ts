import type { Command } from 'commander';
import { writeBack } from '#engine/operations/write-back.ts';
import { describeWriteBack } from '#shared/reports.ts';
import { takesQuery, toQuery } from '../arguments.ts';
import { callerNamed, globalOptions, withinRoot, workspaceFor } from '../context.ts';
import { EXIT, findingLine, printJson, printLines } from '../output.ts';

export function addWriteBack(program: Command): void {
  takesQuery(program.command('write-back'))
    .description('write changed records to their source files')
    .action(async (words: string[], _options: unknown, command: Command) => {
      const options = globalOptions(command);
      using workspace = await workspaceFor(options);
      const query = withinRoot(workspace, toQuery(words), options);
      const report = await writeBack(workspace, { query }, callerNamed());
      if (report.conflicts > 0) process.exitCode = EXIT.refused;
      await (options.json
        ? printJson(report)
        : printLines([...report.findings.map(findingLine), describeWriteBack(report)]));
    });
}
