import type { Command } from 'commander';
import { createTwoFilesPatch } from 'diff';
import type { RequestOf } from '#shared/contract.ts';
import { WinnowError } from '#shared/errors.ts';
import { choice } from '../arguments.ts';
import { commonOptions, findRecord, run } from '../context.ts';
import { print, printJson, tell } from '../output.ts';
import { printChange } from '../record-json.ts';

export function addResolve(program: Command): void {
  const versions =
    "Winnow's (ours), the file's (theirs), or the file's with Winnow's review (merge)";
  program
    .command('resolve')
    .description("show a record's conflict as a diff, or settle it")
    .argument('<id>', "the record's own id, or its path")
    .addOption(choice('--keep <version>', versions, ['ours', 'theirs', 'merge']))
    .action(async (id: string, { keep }: Partial<RequestOf<'resolveConflict'>>) => {
      const target = await findRecord(id);
      const conflict = await run('readConflict', { key: target.key });
      if (!conflict) throw new WinnowError('refused', `"${id}" has no conflict.`);
      if (keep) {
        const result = await run('resolveConflict', { ...target, conflict: conflict.id, keep });
        return await printChange(id, result);
      }
      if (commonOptions().json) return await printJson(conflict);
      const { path, ours, theirs } = conflict;
      await print(createTwoFilesPatch('ours (Winnow)', `theirs (${path})`, ours, theirs).trimEnd());
      tell('Settle it with --keep ours, --keep theirs or --keep merge.');
    });
}
