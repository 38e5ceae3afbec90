import type { Command } from 'commander';
import { WinnowError } from '#shared/errors.ts';
import { countOf, describeCounts } from '#shared/wording.ts';
import { filled, takesQuery } from '../arguments.ts';
import { commonOptions, findRecord, queryFrom, run } from '../context.ts';
import { signalJson, signalLine } from '../hits.ts';
import { printLines, showProgress, tell } from '../output.ts';
import { printChange } from '../record-json.ts';

const BATCH = 2000;

/** Results are printed as they come, since a workspace may hold more than memory does. */
function* batchesOf(keys: number[]): Generator<number[]> {
  for (let done = 0; done < keys.length; done += BATCH) {
    showProgress({ label: 'Looking for signals', done, total: keys.length });
    yield keys.slice(done, done + BATCH);
  }
}

async function printSignals(words: string[], withDismissed: boolean): Promise<void> {
  const keys = await run('listKeysToScan', { query: await queryFrom(words) });
  const counts: Record<string, number> = {};
  for (const batch of batchesOf(keys)) {
    const lines: string[] = [];
    for (const { id, hits } of await run('findSignals', { keys: batch })) {
      const shown = hits.filter(({ isDismissed }) => withDismissed || !isDismissed);
      for (const signal of new Set(shown.map((hit) => hit.signal)))
        counts[signal] = (counts[signal] ?? 0) + 1;
      for (const hit of shown)
        lines.push(
          commonOptions().json
            ? JSON.stringify({ id, ...signalJson(hit) })
            : `${id}: ${signalLine(hit)}`,
        );
    }
    await printLines(lines);
  }
  tell(`Looked at ${countOf(keys.length, 'record')}: ${describeCounts(counts) || 'no signal'}.`);
}

export function addSignals(program: Command): void {
  takesQuery(program.command('signals'))
    .description('look for signs of a spoilt answer')
    .option('--all', 'print dismissed signals too')
    .action((words: string[], { all = false }: { all?: boolean }) => printSignals(words, all));

  program
    .command('signal')
    .description("dismiss one of a record's signals, or take that back")
    .argument('<id>', "the record's own id, or its path")
    .requiredOption('--reviewer <name>', 'who decides', filled)
    .option('--dismiss <signal>', "a signal's name, or the id of one hit")
    .option('--reopen <signal>', 'take a dismissal back')
    .action(async (id: string, { dismiss, reopen }: { dismiss?: string; reopen?: string }) => {
      const signal = dismiss ?? reopen;
      if (signal === undefined || (dismiss && reopen))
        throw new WinnowError('usage', 'Give either --dismiss or --reopen.');
      const request = { ...(await findRecord(id)), signal, isDismissed: dismiss !== undefined };
      await printChange(id, await run('dismissSignal', request));
    });
}
