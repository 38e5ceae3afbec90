import { join } from 'node:path';
import type { Command } from 'commander';
import { refuse, WinnowError } from '#shared/errors.ts';
import {
  BACKUP_REASONS,
  describeMoved,
  describeRemoved,
  describeUnprotected,
  type Excerpt,
  FINISHED_EARLIER,
  type RemovalPreview,
} from '#shared/upkeep.ts';
import { countOf } from '#shared/wording.ts';
import { printEach, printResult, run } from '../context.ts';
import { EXIT, tell } from '../output.ts';

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description("check the workspace's database, texts, indexes and log")
    .option('--repair', 'make the indexes again first')
    .action(async ({ repair = false }: { repair?: boolean }) => {
      const checkup = await run('checkWorkspace', { repairs: repair });
      if (!checkup.ok) process.exitCode = EXIT.refused;
      const lines = checkup.checks.flatMap(({ label, problems }) => [
        `${problems.length > 0 ? 'FAILED' : 'ok    '}  ${label}`,
        ...problems.map((problem) => `        ${problem}`),
      ]);
      await printResult(checkup, lines);
      if (checkup.advice)
        tell(`${checkup.advice} See "winnow doctor --repair" and "winnow restore".`);
    });
}

export function addBackup(program: Command): void {
  program
    .command('backup')
    .description('copy the workspace safely, even while it is in use')
    .argument('[file]', 'a new file; without it, one of the rotating backups')
    .option('--delete <file>', 'delete this backup instead; "winnow restore" lists them')
    .action(async (path: string | undefined, flags: { delete?: string }) => {
      if (flags.delete !== undefined) {
        if (path !== undefined) throw new WinnowError('usage', 'Give either a file or --delete.');
        await run('deleteBackupFile', { path: flags.delete });
        return await printResult({ deleted: flags.delete }, [`Deleted ${flags.delete}.`]);
      }
      const file = await run('backUp', { path });
      await printResult({ file }, [`Wrote ${file}.`]);
    });
}

async function printBackups(): Promise<void> {
  const { folder, backups } = await run('listBackupFiles', {});
  if (backups.length === 0) tell(`There is no backup in ${folder}.`);
  await printEach(
    backups.map(({ name, ...rest }) => ({ file: join(folder, name), ...rest })),
    ({ at, reason, file }) => [at, BACKUP_REASONS[reason], file].join('\t'),
  );
}

export function addRestore(program: Command): void {
  program
    .command('restore')
    .description("put a backup in the workspace's place, or list the backups")
    .argument('[file]', 'the backup')
    .action(async (backup: string | undefined) => {
      if (backup === undefined) return await printBackups();
      const { restored, kept } = await run('restoreWorkspace', { backup });
      const remark = kept ? ` What it held is kept as ${kept}, until you delete it.` : '';
      await printResult({ restored, kept }, [`Restored ${restored}.${remark}`]);
    });
}

interface RemoveFlags {
  yes?: boolean;
  includeMoved?: boolean;
  deleteSetAside?: boolean;
}

const linesOf = ({ heading, lines }: Excerpt): string[] => [
  heading,
  ...lines.map((line) => `  ${line}`),
];

function explainRemoval(preview: RemovalPreview, flags: RemoveFlags): void {
  tell(...describeRemoved(preview));
  if (preview.moved.length > 0) tell(...linesOf(describeMoved(preview)));
  if (preview.unprotected.length > 0) tell(...linesOf(describeUnprotected(preview)));
  if (preview.setAside.length === 0) return;
  const heading = flags.deleteSetAside
    ? 'What a restore set aside would go too, with any work that is nowhere else:'
    : 'What a restore set aside may hold the text, and stays unless you add --delete-set-aside:';
  tell(...linesOf({ heading, lines: preview.setAside }));
}

async function remove(source: string, flags: RemoveFlags): Promise<void> {
  const preview = await run('previewRemoval', { source });
  const missing = [
    ...(preview.moved.length > 0 && !flags.includeMoved ? ['--include-moved'] : []),
    ...(flags.yes ? [] : ['--yes']),
  ];
  if (missing.length > 0) {
    explainRemoval(preview, flags);
    refuse(`Nothing was removed. It cannot be undone. Add ${missing.join(' and ')} to do it.`);
  }
  if (preview.unprotected.length > 0) tell(...linesOf(describeUnprotected(preview)));
  const removal = await run('removeSource', {
    source,
    includesMoved: flags.includeMoved,
    deletesSetAside: flags.deleteSetAside,
  });
  await printResult(removal, [
    `Removed ${countOf(removal.records, 'record')} of ${countOf(removal.files, 'file')}, and replaced ${countOf(removal.backups, 'backup')} with a new one.`,
    ...(removal.finishedEarlier ? [FINISHED_EARLIER] : []),
    ...linesOf({ heading: 'Their text may still be in:', lines: removal.elsewhere }),
  ]);
  if (removal.setAside.length > 0)
    tell('Warning: what a restore set aside has stayed. "winnow backup --delete FILE" deletes it.');
}

export function addRemove(program: Command): void {
  program
    .command('remove')
    .description(
      'take a source out of the workspace for good: its text, verdicts, history and backups',
    )
    .argument('<path>', 'a root, or a folder or file in one')
    .option('--yes', 'do it; without this, only say what would go')
    .option('--include-moved', 'also remove the records that have moved out of it, to other files')
    .option(
      '--delete-set-aside',
      'also delete the copies of the workspace that a restore set aside',
    )
    .action(remove);
}
