// Times `winnow export` as a whole process, beside a bare loop over the same workspace, in one run.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../shared/wording.ts';
import { buildCorpus } from './corpus.ts';
import {
  CLI,
  expectCount,
  type Measured,
  measure,
  median,
  scratchFolder,
  winnow,
} from './harness.ts';

const ROWS = Number(process.argv[2] ?? 30_000);
const ROUNDS = 5;

using scratch = scratchFolder();
const [root, workspace, out] = ['corpus', 'bench.winnow', 'out'].map((name) =>
  join(scratch.path, name),
) as [string, string, string];
winnow(workspace, 'import', buildCorpus(root, ROWS, { isAccepted: true }), '--root', root);

function measureExport(args: string[]): Measured {
  rmSync(out, { recursive: true, force: true });
  const run = measure(...args);
  // Now and then a random answer happens to reword a hidden sentence, and is held back.
  expectCount(run.stdout, 'rows', 0.999 * ROWS);
  return run;
}

const exporting = (...flags: string[]): string[] => [
  CLI,
  'export',
  out,
  '-w',
  workspace,
  '--json',
  ...flags,
];
const CASES: Record<string, string[]> = {
  'A bare loop': [join(import.meta.dirname, 'bare-export.ts'), workspace, out],
  'A plain export': exporting(),
  Parquet: exporting('--parquet'),
  // The rows have three prompts, and each stays in one split.
  'Two splits, and near-duplicates dropped': exporting(
    '--split',
    'train=0.67,test=0.33',
    '--drop-near-duplicates',
  ),
};
// A first export has to finish the scan for leaks, which has a benchmark of its own.
measureExport(exporting());
const rounds = Array.from({ length: ROUNDS }, () => Object.values(CASES).map(measureExport));
const secondsOf = (index: number): number =>
  median(rounds.map((round) => round[index]?.seconds ?? 0));

console.log(
  `| ${formatNumber(ROWS)} rows | Seconds | Ratio | Peak memory, MB |\n|---|---|---|---|`,
);
for (const [index, name] of Object.keys(CASES).entries()) {
  const peak = Math.max(...rounds.map((round) => round[index]?.megabytes ?? 0));
  console.log(
    `| ${name} | ${secondsOf(index).toFixed(1)} | ${(secondsOf(index) / secondsOf(0)).toFixed(2)} | ${Math.round(peak)} |`,
  );
}
