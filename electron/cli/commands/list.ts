import type { Command } from 'commander';
import { WinnowError } from '#shared/errors.ts';
import { childPath } from '#shared/query/path.ts';
import {
  BY_ID,
  type Cursor,
  cellText,
  type PageRequest,
  type QueueRow,
  type Selection,
} from '#shared/queue.ts';
import { statesOf } from '#shared/records.ts';
import { questionOfColumn } from '#shared/rubrics/rubric.ts';
import { countOf, listOf, quote } from '#shared/wording.ts';
import { filled, takesQuery, wholeNumber } from '../arguments.ts';
import { commonOptions, queryFrom, run } from '../context.ts';
import { print, printLines, tell } from '../output.ts';
import { rowJson } from '../record-json.ts';

const PAGE = 1000;

async function* pagesOf(
  list: Pick<PageRequest, 'selection' | 'sort' | 'paths'>,
  limit: number,
): AsyncGenerator<QueueRow[]> {
  let from: Cursor | undefined;
  for (let left = limit; left > 0; left -= PAGE) {
    const pageSize = Math.min(PAGE, left);
    const rows = await run('listRecords', { ...list, limit: pageSize, from });
    yield rows;
    if (rows.length < PAGE) return;
    from = rows.at(-1)?.cursor;
  }
}

interface ListFlags {
  limit?: number;
  count?: boolean;
  sort?: string;
  descending?: boolean;
}

/** A plain name is that of a key. A slip in it would otherwise give a list that only looks sorted. */
async function pathToSortBy(name: string, selection: Selection): Promise<string> {
  if (name.startsWith('$')) return name;
  if (questionOfColumn(name, (await run('catalogue', {})).questions)) return name;
  const keys = (await run('listKeyColumns', selection)).map((column) => column.name);
  const key = keys.includes(name)
    ? name
    : keys.find((each) => each.toLowerCase() === name.toLowerCase());
  const path = childPath('$', key ?? name);
  if (key !== undefined || keys.length === 0) return path;
  if ((await run('countRecords', { ...selection, view: `${path}:*` })) > 0) return path;
  throw new WinnowError(
    'usage',
    `These records have no key ${quote(name)}. They have ${listOf(keys.map(quote))}.`,
  );
}

const sortValueOf = ({ values = {} }: QueueRow): string[] => Object.values(values).map(cellText);

const jsonLine = (row: QueueRow): string =>
  JSON.stringify({ ...rowJson(row), value: sortValueOf(row)[0] });

function textLine(row: QueueRow): string {
  const remarks = [
    row.errors > 0 && countOf(row.errors, 'error'),
    row.warnings > 0 && countOf(row.warnings, 'warning'),
    row.audit === 'here' && (row.isBulk ? 'judged in bulk' : 'audited here'),
    row.audit === 'stale' && 'stale verdict',
    ...statesOf(row),
  ].filter(Boolean);
  const cells = [row.id, row.kind, row.status || '-', ...sortValueOf(row), remarks.join(', ')];
  const line = cells.map((cell) => cell.replace(/[\t\n]/g, ' ')).join('\t');
  return line.trimEnd();
}

export function addList(program: Command): void {
  takesQuery(program.command('list'))
    .description('list the records that match a query')
    .option('--limit <n>', 'list at most this many', wholeNumber)
    .option('--count', 'print only their number')
    .option(
      '--sort <key>',
      'sort by an own or attached key, a path such as $.meta.score, or q.QUESTION',
      filled,
    )
    .option('--descending', 'list the greatest first')
    .action(async (words: string[], flags: ListFlags) => {
      const selection = { query: await queryFrom(words) };
      const paths = flags.sort === undefined ? [] : [await pathToSortBy(flags.sort, selection)];
      const sort = { column: paths[0] ?? BY_ID.column, descending: flags.descending ?? false };
      tell(
        ...(await run('findUnclearNumbers', { selection, sort })).map((each) => `Warning: ${each}`),
      );
      if (flags.count) return await print(String(await run('countRecords', selection)));
      for await (const rows of pagesOf(
        { selection, sort, paths },
        flags.limit ?? Number.POSITIVE_INFINITY,
      )) {
        await printLines(rows.map(commonOptions().json ? jsonLine : textLine));
      }
    });
}
