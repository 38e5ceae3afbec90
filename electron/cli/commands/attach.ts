import { basename, resolve } from 'node:path';
import type { Command } from 'commander';
import { type Attachment, describeJoin, remarksOnJoin } from '#shared/attachments.ts';
import { WinnowError } from '#shared/errors.ts';
import { childPath } from '#shared/query/path.ts';
import { countOf, formatNumber } from '#shared/wording.ts';
import { filled, takesQuery } from '../arguments.ts';
import { backUpIfDue, printEach, printResult, queryFrom, run } from '../context.ts';
import { EXIT, tell } from '../output.ts';
import { type ReadingFlags, readingOptionsFrom, readsTables } from '../reading-options.ts';

interface AttachFlags extends ReadingFlags {
  on?: string;
  to?: string;
  prefix?: string;
  preview?: boolean;
}

const asPaths = (names: string[]): string => names.map((name) => childPath('$', name)).join(' ');

function summaryOf({ path, sheets, on, to, columns, records, at, sha256 }: Attachment) {
  return {
    file: path,
    sheets,
    on,
    to,
    columns: columns.map(({ name }) => name),
    records,
    at,
    sha256,
  };
}

async function listAttachments(): Promise<void> {
  const attachments = await run('listAttachments', {});
  const summaries = attachments.map((each) => ({ ...summaryOf(each), changed: each.changed }));
  await printEach(summaries, ({ file, on, records, changed, columns }) => {
    const since = changed > 0 ? `, of which ${formatNumber(changed)} changed since` : '';
    return [file, `on ${on}`, countOf(records, 'record') + since, asPaths(columns)].join('\t');
  });
}

async function attach(
  path: string | undefined,
  words: string[],
  flags: AttachFlags,
): Promise<void> {
  const { on, to, prefix, preview } = flags;
  if (path === undefined && on === undefined) return await listAttachments();
  if (path === undefined || on === undefined)
    throw new WinnowError(
      'usage',
      'Name a file, and with --on the key that it shares with the records.',
    );
  if (!preview) await backUpIfDue();
  const request = {
    path,
    on,
    to,
    prefix,
    query: await queryFrom(words),
    options: readingOptionsFrom(flags),
  };
  const report = await run(preview ? 'previewAttachment' : 'attachFile', request);
  const columns = report.matched > 0 ? [`Columns: ${asPaths(report.columns)}`] : [];
  await printResult(report, [describeJoin(report), ...columns, ...remarksOnJoin(report)]);
  if (report.matched === 0) process.exitCode = EXIT.refused;
  if (report.matched === 0 || preview) tell('Nothing was attached.');
}

export function addAttach(program: Command): void {
  readsTables(
    takesQuery(
      program.command('attach').argument('[file]', 'a table, rows of JSON, or a folder of shards'),
    ),
  )
    .description("join a file's columns to the records by a key, or list the attached files")
    .option('--on <key>', 'the column that the file and the records share', filled)
    .option('--to <key>', "the records' name for that column, if it is another", filled)
    .option('--prefix <text>', "put this before each column's name", filled)
    .option('--preview', 'say what would match, and attach nothing')
    .action(attach);
}

/** The file itself may be gone, so its name is enough where no other has it. */
async function attachmentsNamed(file: string): Promise<Attachment[]> {
  const all = await run('listAttachments', {});
  const real = await run('resolvePath', { path: file, isFolder: false }).catch(() => resolve(file));
  const byPath = all.filter(({ path }) => path === real);
  const found = byPath.length > 0 ? byPath : all.filter(({ path }) => basename(path) === file);
  if (new Set(found.map(({ path }) => path)).size === 1) return found;
  const message =
    all.length > 0 ? 'Give the path of one of these attached files:' : 'No file is attached.';
  throw new WinnowError('not-found', message, { details: all.map(({ path }) => path) });
}

export function addDetach(program: Command): void {
  program
    .command('detach')
    .description("take an attached file's columns away from the records")
    .argument('<file>', 'the file, as "winnow attach" lists it')
    .action(async (file: string) => {
      const attachments = await attachmentsNamed(file);
      for (const { id } of attachments) await run('detachFile', { id });
      await printEach(
        attachments.map(summaryOf),
        ({ columns, records }) => `Took ${asPaths(columns)} from ${countOf(records, 'record')}.`,
      );
    });
}
