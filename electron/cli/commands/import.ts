import { resolve } from 'node:path';
import type { Command } from 'commander';
import { WinnowError } from '#shared/errors.ts';
import type { RowSample } from '#shared/reading-options.ts';
import { describeImport, type ImportReport } from '#shared/reports.ts';
import { SKIP_REASONS } from '#shared/skipped-files.ts';
import { wholeNumber } from '../arguments.ts';
import { backUpIfDue, commonOptions, printResult, run } from '../context.ts';
import { EXIT, findingLine, tell } from '../output.ts';
import { type ReadingFlags, readingOptionsFrom, readsFiles } from '../reading-options.ts';

interface ImportFlags extends ReadingFlags {
  sample?: number;
  seed?: number;
}

function sampleFrom({ sample, seed }: ImportFlags): RowSample | undefined {
  if (sample === 0) throw new WinnowError('usage', '--sample needs at least one row.');
  if (sample !== undefined) return { size: sample, seed: seed ?? 0 };
  if (seed !== undefined) throw new WinnowError('usage', '--seed only goes with --sample.');
  return undefined;
}

async function printReport(report: ImportReport): Promise<void> {
  if (report.unreadable + report.conflicts > 0) process.exitCode = EXIT.refused;
  await printResult(report, [
    ...[...report.findings, ...report.lapses, ...report.kindErrors].map(findingLine),
    ...report.skippedFiles.map(({ path, reason }) => `${path}: skipped: ${SKIP_REASONS[reason]}`),
    describeImport(report),
  ]);
  if (report.skippedFiles.some(({ reason }) => reason === 'unknown-kind'))
    tell('To read a file with other columns, mark its prompt and answer with "winnow kind FILE".');
  if (report.conflicts > 0)
    tell('Resolve each conflict in the window, or with "winnow resolve ID".');
}

export function addImport(program: Command): void {
  readsFiles(program.command('import'))
    .description('store records, and the records that they refer to')
    .argument('<paths...>', 'files, folders, or - for standard input')
    .option('--sample <n>', 'import only this many rows, drawn at random', wholeNumber)
    .option('--seed <n>', 'draw another sample; the default is 0', wholeNumber)
    .action(async (paths: string[], flags: ImportFlags) => {
      const sample = sampleFrom(flags);
      await backUpIfDue();
      const request = { paths, root: commonOptions().root, options: readingOptionsFrom(flags) };
      await printReport(await run('importFiles', { ...request, sample }));
    });
}

export function addRelocate(program: Command): void {
  program
    .command('relocate')
    .description('tell the workspace that a source folder has moved')
    .argument('<from>', 'where the folder was')
    .argument('<to>', 'where it is now')
    .action(async (from: string, to: string) => {
      const roots = await run('listRoots', {});
      const root = roots.find(({ path }) => path === resolve(from));
      if (!root) {
        const message = `"${from}" is not a source of this workspace. Its sources are:`;
        throw new WinnowError('not-found', message, { details: roots.map(({ path }) => path) });
      }
      await printReport(await run('relocateRoot', { root: root.id, path: to }));
    });
}
