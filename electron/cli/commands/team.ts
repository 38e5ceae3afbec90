import type { Command } from 'commander';
import { isError } from '#shared/findings.ts';
import { describeSync, syncRemarks, type TeamStatus } from '#shared/team.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { filled } from '../arguments.ts';
import { backUpIfDue, findRecord, printResult, run } from '../context.ts';
import { EXIT } from '../output.ts';
import { type SigningFlags, signingFrom } from '../passphrase.ts';

interface SyncFlags extends SigningFlags {
  requireSignatures?: boolean;
}

export function addSync(program: Command): void {
  program
    .command('sync')
    .description(
      "write this workspace's verdicts, notes and repairs to a shared folder, and read the others'",
    )
    .argument('[dir]', 'the shared folder; without it, the one that was last used')
    .option('--key <file>', "sign the signer's files with this OpenSSH key")
    .option('--signer <name>', 'who signs; it is their name as a reviewer', filled)
    .option('--require-signatures', 'from now on, read only files with a trusted signature')
    .option('--no-require-signatures', 'read unsigned files again')
    .action(async (path: string | undefined, flags: SyncFlags) => {
      const signing = await signingFrom(flags);
      if (path !== undefined) await run('setSharedFolder', { path });
      await backUpIfDue();
      await run('setTeamOptions', { requiresSignatures: flags.requireSignatures });
      const report = await run('sync', { signing });
      if (report.problems.some(isError)) process.exitCode = EXIT.refused;
      await printResult(report, [
        ...report.problems.map((each) => `${each.path}: ${each.severity}: ${each.message}`),
        describeSync(report),
        ...syncRemarks(report).map(({ text, query }) =>
          query ? `${text} See "winnow list ${query}".` : text,
        ),
      ]);
    });
}

function teamLines(team: TeamStatus): string[] {
  const { folder, unsent, isBlind, requiresSignatures, reviewers } = team;
  return [
    `Shared folder: ${folder ?? 'none'}${requiresSignatures ? ', trusted signatures only' : ''}`,
    `${countOf(unsent, 'change')} to send. Blind mode is ${isBlind ? 'on' : 'off'}.`,
    ...reviewers.map(({ name, verdicts, assigned, left }) => {
      const toDo = `${formatNumber(left)} of ${formatNumber(assigned)} assigned to do`;
      return [name, countOf(verdicts, 'verdict'), toDo].join('\t');
    }),
  ];
}

export function addTeam(program: Command): void {
  program
    .command('team')
    .description('show the reviewers, and how far each is')
    .option('--blind', "in the window, hide earlier verdicts until one's own is in")
    .option('--no-blind', 'show them again')
    .action(async ({ blind: isBlind }: { blind?: boolean }) => {
      await run('setTeamOptions', { isBlind });
      const team = await run('readTeam', {});
      await printResult(team, teamLines(team));
    });
}

export function addPick(program: Command): void {
  program
    .command('pick')
    .description('say which of two answers to one prompt is the better')
    .argument('<better>', "a record's id")
    .argument('<worse>')
    .requiredOption('--reviewer <name>', 'who picks', filled)
    .option('--tie', 'neither is')
    .action(async (better: string, worse: string, flags: { tie?: boolean }) => {
      const one = await findRecord(better);
      const other = await findRecord(worse);
      const outcome = flags.tie ? 'tie' : 'better';
      const { summary } = await run('pick', { ...one, other, outcome });
      await printResult({ summary }, [summary]);
    });
}
