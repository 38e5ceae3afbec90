// The memory of the exports that must know something of every row: `export-memory.ts [ROWS]`.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../shared/wording.ts';
import { sentenceMaker, writeRows } from './corpus.ts';
import {
  CLI,
  expectCount,
  measure,
  printTable,
  scratchFolder,
  signingOptions,
  winnow,
} from './harness.ts';
import { prepareHome } from './window.ts';
import { printWindowExports } from './window-exports.ts';

const ROWS = Number(process.argv[2] ?? 1_000_000);

using scratch = scratchFolder();
const source = join(scratch.path, 'corpus/rows.jsonl');
const out = join(scratch.path, 'out');
const home = join(scratch.path, 'home');
const workspace = prepareHome(home);

// Each prompt has a good and a bad answer, both long enough to be compared by themselves.
const sentence = sentenceMaker();
let prompt = '';
writeRows(source, ROWS, (index) => {
  const isGood = index % 2 === 0;
  if (isGood) prompt = `${sentence(20)}?`;
  return { id: `${index}-${isGood ? 'good' : 'bad'}`, prompt, completion: `${sentence(40)}.` };
});
winnow(workspace, 'import', source);
const bulk = (...args: string[]): string =>
  winnow(workspace, 'bulk', ...args, '--reviewer', 'benchmark');
bulk('id:good', '--status', 'accepted', '--include-signals');
bulk('id:bad', '--status', 'rejected', '--label', 'dull');

/** The format `unpaired` gives a row for every record. */
const CASES = {
  Signed: ['--format', 'unpaired', ...signingOptions(scratch.path)],
  Pairs: ['--format', 'preference'],
  'Two splits': ['--format', 'unpaired', '--split', 'train=0.9,test=0.1'],
};
printTable(
  [`${formatNumber(ROWS)} chat rows`, 'Seconds', 'Peak memory, MB'],
  Object.entries(CASES).map(([name, flags]) => {
    rmSync(out, { recursive: true, force: true });
    const run = measure(CLI, 'export', out, ...flags, '-w', workspace, '--json');
    expectCount(run.stdout, 'exported', ROWS * 0.99);
    return [name, run.seconds.toFixed(0), run.megabytes.toFixed(0)];
  }),
);
await printWindowExports(home);
