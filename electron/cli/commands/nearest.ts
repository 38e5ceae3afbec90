import type { Command } from 'commander';
import { NEAREST_SHOWN } from '#shared/evidence.ts';
import { filled, wholeNumber } from '../arguments.ts';
import { commonOptions, findRecord, run } from '../context.ts';
import { nearJson, nearLines } from '../hits.ts';
import { printLines, tell } from '../output.ts';

export function addNearest(program: Command): void {
  program
    .command('nearest')
    .description('list the hidden passages that are closest to an answer')
    .argument('<id>', "the record's own id, or its path")
    .option('--limit <count>', 'how many to list', wholeNumber, NEAREST_SHOWN)
    .option('--text <text>', 'compare this sentence, in place of the whole answer', filled)
    .action(async (id: string, { limit, text }: { limit: number; text?: string }) => {
      const { key } = await findRecord(id);
      const { passages, isCompared, isByMeaning } = await run('findNearest', {
        key,
        limit,
        selection: text,
      });
      if (!isCompared) tell('No hidden text applies to this record, so nothing was compared.');
      else if (passages.length === 0) tell('No hidden passage shares a word with it.');
      if (isCompared && !isByMeaning) tell('Ranked by shared words. Meaning was not checked.');
      await printLines(
        commonOptions().json
          ? passages.map((each) => JSON.stringify(nearJson(each)))
          : passages.flatMap(nearLines),
      );
    });
}
