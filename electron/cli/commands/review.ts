import { type Command, Option } from 'commander';
import { WinnowError } from '#shared/errors.ts';
import { type ReviewChange, STATUSES, type Status } from '#shared/review.ts';
import { describeEligibility } from '#shared/training.ts';
import { choice, collect, collectFilled, collectPair, filled, wholeNumber } from '../arguments.ts';
import { findRecord, run } from '../context.ts';
import { tell } from '../output.ts';
import { printChange } from '../record-json.ts';

interface ReviewFlags {
  status?: Status;
  flag?: string[];
  clear?: string[];
  note?: string[];
  label?: string[];
  answer?: [string, string][];
  ruling?: boolean;
  mask?: number;
  unmask?: number;
}

function maskFrom({ mask, unmask }: ReviewFlags): ReviewChange['mask'] {
  const turn = mask ?? unmask;
  if (turn === 0) throw new WinnowError('usage', 'Turns count from 1.');
  return turn === undefined ? undefined : { turn: turn - 1, isMasked: mask !== undefined };
}

export function addReview(program: Command): void {
  program
    .command('review')
    .description('record a verdict, through the acceptance gate')
    .argument('<id>', "the record's own id, or its path")
    .requiredOption('--reviewer <name>', 'who gives it', filled)
    .addOption(choice('--status <status>', 'the verdict', STATUSES))
    .option('--flag <flag>', 'set a leakage flag; may be repeated', collect)
    .option('--clear <flag>', 'clear a leakage flag; may be repeated', collect)
    .option('--note <text>', 'add a note; may be repeated', collectFilled)
    .option('--label <label>', 'add a failure label; may be repeated', collectFilled)
    .option(
      '--answer <question=value>',
      "answer a rubric's question, or with no value take the answer back; may be repeated",
      collectPair,
    )
    .option(
      '--mask <turn>',
      'train on this assistant turn no more; the first turn is 1',
      wholeNumber,
    )
    .addOption(
      new Option('--unmask <turn>', 'train on this assistant turn')
        .argParser(wholeNumber)
        .conflicts('mask'),
    )
    .option(
      '--ruling',
      'settle a disagreement: this verdict or answer overrules those given so far',
    )
    .action(async (id: string, flags: ReviewFlags) => {
      const { status, flag, clear, note: addNote, label: addLabels } = flags;
      const answers = flags.answer?.map(([question, value]) => ({ question, value }));
      const change = { status, flag, clear, addNote, addLabels, answers, mask: maskFrom(flags) };
      const target = await findRecord(id);
      const result = await run('review', { ...target, change, isRuling: flags.ruling });
      const { isDisputed, audit } = await run('getRecord', { key: result.key });
      if (isDisputed)
        tell(
          'Reviewers disagree on it, so it has no verdict until somebody gives one with --ruling.',
        );
      if (change.mask && audit === 'stale')
        tell('Its verdict was given under other masks, so it has to be judged again.');
      await printChange(id, result);
      if (result.eligibility) tell(describeEligibility(result.eligibility));
    });
}
