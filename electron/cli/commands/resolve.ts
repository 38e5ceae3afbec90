import { type Command, Option } from 'commander';
import { createTwoFilesPatch } from 'diff';
import { listConflicts, type Resolution, resolveConflict } from '#engine/operations/conflicts.ts';
import { WinnowError } from '#shared/errors.ts';
import { callerNamed, globalOptions, targetOf, workspaceFor } from '../context.ts';
import { print, printJson, tell } from '../output.ts';
import { recordJson } from '../record-json.ts';

export function addResolve(program: Command): void {
  program
    .command('resolve')
    .description("show a record's conflict as a diff, or settle it")
    .argument('<id>', "the record's own id, or its path")
    .addOption(
      new Option(
        '--keep <version>',
        "Winnow's (ours), the file's (theirs), or the file's with Winnow's review (merge)",
      ).choices(['ours', 'theirs', 'merge']),
    )
    .action(async (id: string, { keep }: { keep?: Resolution }, command: Command) => {
      const options = globalOptions(command);
      using workspace = await workspaceFor(options);
      const target = targetOf(workspace, id, options);
      const [conflict] = listConflicts(workspace, target);
      if (!conflict) throw new WinnowError('refused', `"${id}" has no conflict.`);
      if (keep) {
        const { key, summary } = resolveConflict(
          workspace,
          { ...target, conflict: conflict.id, keep },
          callerNamed(),
        );
        return await (options.json
          ? printJson(recordJson(workspace, key))
          : print(`${id}: ${summary}`));
      }
      if (options.json) return await printJson(conflict);
      await print(
        createTwoFilesPatch(
          'ours (Winnow)',
          `theirs (${conflict.path})`,
          conflict.ours,
          conflict.theirs,
        ).trimEnd(),
      );
      tell('Settle it with --keep ours, --keep theirs or --keep merge.');
    });
}
