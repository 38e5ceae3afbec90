import { type Command, Option } from 'commander';
import { getRecord } from '#engine/operations/record-detail.ts';
import { review } from '#engine/operations/review.ts';
import { isAccepted, STATUSES, type Status } from '#shared/review.ts';
import { describeEligibility } from '#shared/training.ts';
import { collect, filled } from '../arguments.ts';
import { globalOptions, targetOf, workspaceFor } from '../context.ts';
import { print, printJson, tell } from '../output.ts';
import { recordJson } from '../record-json.ts';

interface ReviewFlags {
  reviewer: string;
  status?: Status;
  flag?: string[];
  clear?: string[];
  note?: string;
  label?: string[];
  ruling?: boolean;
}

export function addReview(program: Command): void {
  program
    .command('review')
    .description('record a verdict, through the acceptance gate')
    .argument('<id>', "the record's own id, or its path")
    .requiredOption('--reviewer <name>', 'who gives it', filled)
    .addOption(new Option('--status <status>', 'the verdict').choices(STATUSES))
    .option('--flag <flag>', 'set a leakage flag; may be repeated', collect)
    .option('--clear <flag>', 'clear a leakage flag; may be repeated', collect)
    .option('--note <text>', 'add a note', (text) => filled(text) && text)
    .option(
      '--label <label>',
      'add a failure label; may be repeated',
      (label, earlier?: string[]) => collect(filled(label), earlier),
    )
    .option('--ruling', 'settle a disagreement: this verdict overrules those given so far')
    .action(async (id: string, flags: ReviewFlags, command: Command) => {
      const options = globalOptions(command);
      const { reviewer, status, flag, clear, note: addNote, label: addLabels } = flags;
      using workspace = await workspaceFor(options);
      const request = {
        ...targetOf(workspace, id, options),
        change: { status, flag, clear, addNote, addLabels },
        isRuling: flags.ruling,
      };
      const { key, summary } = review(workspace, request, { author: reviewer });
      if (workspace.store.standings.isDisputed(key))
        tell(
          'Reviewers disagree on it, so it has no verdict until somebody gives one with --ruling.',
        );
      const held = isAccepted(status) ? getRecord(workspace, { key }).eligibility : undefined;
      if (held && held.tier !== 'gold') tell(describeEligibility(held));
      await (options.json ? printJson(recordJson(workspace, key)) : print(`${id}: ${summary}`));
    });
}
