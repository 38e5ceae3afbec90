// Takes ten million short chat rows through the first things that a reviewer would do with them.
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../shared/wording.ts';
import { LAST_WORD, writeChatRows } from './chat-rows.ts';
import { CLI, measure, printTable, scratchFolder } from './harness.ts';

const ROWS = Number(process.argv[2] ?? 10_000_000);

using scratch = scratchFolder();
const source = await writeChatRows(join(scratch.path, 'chat.jsonl'), ROWS, { isShort: true });
const workspace = join(scratch.path, 'bench.winnow');

const JOBS: Record<string, string[]> = {
  Import: ['import', source],
  'Find the last row by a word': ['list', LAST_WORD],
  'Give a verdict': ['review', 'row-7', '--status', 'rejected', '--reviewer', 'bench'],
  Statistics: ['stats'],
  'Draw a sample of 100': ['sample', '--draw', 'first', '--size', '100'],
};

printTable([`${formatNumber(ROWS)} chat rows`, 'Seconds', 'CPU seconds', 'Peak memory, MB'], []);
// Each line is printed at once, since a later job may be the one that gives way.
for (const [name, args] of Object.entries(JOBS)) {
  const { seconds, cpuSeconds, megabytes } = measure(CLI, ...args, '-w', workspace);
  console.log(
    `| ${name} | ${seconds.toFixed(1)} | ${cpuSeconds.toFixed(1)} | ${megabytes.toFixed(0)} |`,
  );
}
const [from, to] = [source, workspace].map((path) =>
  formatNumber(Math.round(statSync(path).size / 1e6)),
);
console.log(`\nThe source has ${from} MB, and the workspace ${to} MB.`);
