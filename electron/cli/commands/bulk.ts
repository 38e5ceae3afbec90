import { type Command, InvalidArgumentError } from 'commander';
import { WinnowError } from '#shared/errors.ts';
import type { Selection } from '#shared/queue.ts';
import {
  type BulkEligibility,
  type BulkReport,
  describeBulk,
  describeNotGold,
} from '#shared/queues.ts';
import { STATUSES, type Status } from '#shared/review.ts';
import { describeSignalCounts } from '#shared/signals.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { choice, collectFilled, filled, takesQuery, toQuery, wholeNumber } from '../arguments.ts';
import { backUpIfDue, printResult, run, withinRoot } from '../context.ts';
import { EXIT, firstRecordLines } from '../output.ts';

/** An empty query would be every record, which is never meant by accident. */
async function selectionFrom(words: string[]): Promise<Selection> {
  const query = toQuery(words);
  if (query.trim() === '')
    throw new WinnowError('usage', 'Give a query, such as kind:responder-output is:unaudited.');
  return { view: '-is:missing', query: await withinRoot(query) };
}

function eligibilityJson({ notGold, ...counts }: BulkEligibility): object {
  const reasons = notGold.map(({ tier, code, text, count, records }) => {
    return { tier, code, text, count, records: records.map(({ id, detail }) => ({ id, detail })) };
  });
  return { ...counts, reasons };
}

async function printReport(report: BulkReport): Promise<void> {
  const { changed, unchanged, refused, signals, eligibility } = report;
  if (refused.length > 0) process.exitCode = EXIT.refused;
  const reasons = refused.map(({ reason, count, records }) => ({
    reason,
    count,
    records: records.map(({ id, detail }) => ({ id, detail })),
  }));
  const lines = reasons.flatMap(({ reason, count, records }) => [
    `${formatNumber(count)} refused: ${reason}`,
    ...firstRecordLines(records, count),
  ]);
  for (const group of eligibility?.notGold ?? [])
    lines.push(
      `${describeNotGold(group)}: ${countOf(group.count, 'record')}`,
      ...firstRecordLines(group.records, group.count),
    );
  if (signals?.length) lines.push(`Signals: ${describeSignalCounts(signals)}.`);
  const counts = signals && Object.fromEntries(signals.map(({ id, count }) => [id, count]));
  const json = {
    changed,
    unchanged,
    refused: reasons,
    signals: counts,
    eligibility: eligibility && eligibilityJson(eligibility),
  };
  await printResult(json, [...lines, describeBulk(report)]);
}

interface BulkFlags {
  status?: Status;
  label?: string[];
  removeLabel?: string;
  note?: string[];
  includeSignals?: boolean;
}

export function addBulk(program: Command): void {
  takesQuery(program.command('bulk'))
    .description('give every match a verdict, a label or a note, each through the gate')
    .requiredOption('--reviewer <name>', 'who gives it', filled)
    .addOption(choice('--status <status>', 'the verdict', STATUSES))
    .option('--label <label>', 'add a failure label; repeatable', collectFilled)
    .option('--remove-label <label>', 'take a failure label away')
    .option('--note <text>', 'add a note; repeatable', collectFilled)
    .option(
      '--include-signals',
      'accept also those that loop, are cut off or have a template in them',
    )
    .action(async (words: string[], flags: BulkFlags) => {
      const { status, label: addLabels, removeLabel, note: addNote } = flags;
      await backUpIfDue();
      const selection = await selectionFrom(words);
      const change = { status, addLabels, removeLabel, addNote };
      await printReport(
        await run('reviewInBulk', { selection, change, includesSignals: flags.includeSignals }),
      );
    });
}

function share(text: string): number {
  const value = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (text.trim() !== '' && value >= 0 && value <= 1) return value;
  throw new InvalidArgumentError('Give a share like 0.2 or 20%.');
}

interface AssignFlags {
  to?: string[];
  nobody?: boolean;
  overlap: number;
  copies: number;
  seed: number;
  blind?: boolean;
}

export function addAssign(program: Command): void {
  takesQuery(program.command('assign'))
    .description('split the matches among reviewers')
    .requiredOption('--reviewer <name>', 'who assigns', filled)
    .option('--to <name>', 'a reviewer; repeatable', collectFilled)
    .option('--nobody', 'take the assignments away')
    .option('--overlap <share>', 'the share that goes to several reviewers', share, 0)
    .option('--copies <n>', 'to how many', wholeNumber, 2)
    .option('--seed <n>', 'decides who gets which', wholeNumber, 0)
    .option('--blind', 'hide earlier verdicts from each until their own is in')
    .action(async (words: string[], flags: AssignFlags) => {
      const { to: reviewers = [], nobody = false, overlap, copies, seed, blind = false } = flags;
      if (nobody === reviewers.length > 0)
        throw new WinnowError('usage', 'Give either --to or --nobody.');
      if (copies < 2) throw new WinnowError('usage', '--copies is at least 2.');
      const selection = await selectionFrom(words);
      const split = { reviewers, overlap, copies, seed, isBlind: blind };
      await printReport(await run('assign', { selection, split }));
    });
}

export function addUndo(program: Command): void {
  program
    .command('undo')
    .description("take back a reviewer's latest change or bulk action")
    .requiredOption('--reviewer <name>', 'whose', filled)
    .option('--redo', 'make it again instead')
    .action(async (flags: { redo?: boolean }) => {
      const { summary, records = 1 } = await run(flags.redo ? 'redo' : 'undo', {});
      await printResult({ summary, records }, [summary]);
    });
}
