import { type Command, Option } from 'commander';
import { structuredPatch } from 'diff';
import { WinnowError } from '#shared/errors.ts';
import { countOf } from '#shared/wording.ts';
import {
  describeUndoneWriteBack,
  describeWriteBack,
  type WaitingChange,
  type WaitingRecord,
} from '#shared/write-back.ts';
import { takesQuery, toQuery } from '../arguments.ts';
import { commonOptions, printResult, queryFrom, run } from '../context.ts';
import { EXIT, findingLine, tell } from '../output.ts';

const RECORDS_AT_ONCE = 200;

/** The line numbers count within the record, whose own place is in the heading. */
function diffLines({ id, path }: WaitingRecord, { before, after, line }: WaitingChange): string[] {
  const { hunks } = structuredPatch('', '', before, after, '', '', { context: 2 });
  return [
    `--- ${path}:${line}\t${id}`,
    `+++ ${path}:${line}\t${id}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ]),
  ];
}

async function printChange(record: WaitingRecord): Promise<void> {
  const { key, id, path, obstacle = null } = record;
  const change = await run('readWaitingChange', { key });
  const lines = diffLines(record, change);
  const json = { id, path, line: change.line, diff: lines.join('\n'), obstacle };
  await printResult(json, obstacle ? [`"${id}" will not be written, because ${obstacle}.`] : lines);
}

async function printDiff(query: string): Promise<void> {
  const { keys, files } = await run('previewWriteBack', { query });
  for (let start = 0; start < keys.length; start += RECORDS_AT_ONCE) {
    const some = keys.slice(start, start + RECORDS_AT_ONCE);
    for (const record of await run('listWaitingRecords', { keys: some })) await printChange(record);
  }
  tell(
    keys.length === 0
      ? 'There is nothing to write back.'
      : `${countOf(keys.length, 'changed record')} in ${countOf(files, 'file')}. Nothing was written.`,
  );
}

async function undo(words: string[]): Promise<void> {
  if (toQuery(words) !== '' || commonOptions().root !== undefined)
    throw new WinnowError(
      'usage',
      '--undo takes back the whole write-back. Give no query or --root.',
    );
  const report = await run('undoWriteBack', {});
  if (report.refused > 0) process.exitCode = EXIT.refused;
  await printResult(report, [...report.findings.map(findingLine), describeUndoneWriteBack(report)]);
}

async function write(query: string): Promise<void> {
  const report = await run('writeBack', { query });
  if (report.conflicts > 0) process.exitCode = EXIT.refused;
  await printResult(report, [...report.findings.map(findingLine), describeWriteBack(report)]);
}

export function addWriteBack(program: Command): void {
  takesQuery(program.command('write-back'))
    .description('write changed records to their source files')
    .option('--diff', 'show what would change, and write nothing')
    .addOption(new Option('--undo', 'restore the files of the latest write-back').conflicts('diff'))
    .action(async (words: string[], flags: { diff?: boolean; undo?: boolean }) => {
      if (flags.undo) return await undo(words);
      const query = await queryFrom(words);
      await (flags.diff ? printDiff(query) : write(query));
    });
}
