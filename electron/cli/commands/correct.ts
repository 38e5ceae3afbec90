import { type Command, Option } from 'commander';
import { WinnowError } from '#shared/errors.ts';
import { filled } from '../arguments.ts';
import { findRecord, run } from '../context.ts';
import { tell } from '../output.ts';
import { printChange } from '../record-json.ts';

interface CorrectFlags {
  text?: string;
  withdraw?: boolean;
}

export function addCorrect(program: Command): void {
  program
    .command('correct')
    .description("give the last answer's text as it should have been")
    .argument('<id>', "the record's own id, or its path")
    .requiredOption('--reviewer <name>', 'who gives it', filled)
    .option('--text <text>', "the whole text, which takes the place of the model's in an export")
    .addOption(new Option('--withdraw', "return to the model's own words").conflicts('text'))
    .action(async (id: string, { text, withdraw }: CorrectFlags) => {
      if (text === undefined && !withdraw)
        throw new WinnowError('usage', 'Give the corrected text with --text, or --withdraw.');
      const target = await findRecord(id);
      const result = await run('review', { ...target, change: { correction: text ?? null } });
      const { audit } = await run('getRecord', { key: result.key });
      if (audit === 'stale')
        tell('Its verdict was given on another text, so it has to be judged again.');
      await printChange(id, result);
    });
}
