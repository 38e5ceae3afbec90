// Times an export whose rows share a short answer, before and after as many other rows with that
// answer are rejected: `rejections.ts [SMALLER SIZE]`.
import { join } from 'node:path';
import { formatNumber } from '../shared/wording.ts';
import { sentenceMaker, writeRows } from './corpus.ts';
import { CLI, measure, printTable, scratchFolder, winnow } from './harness.ts';

const SMALL = Number(process.argv[2] ?? 2000);
const sentence = sentenceMaker();

interface Case {
  prompt(): string;
  /** Says how many records the rejections keep out of the export. */
  contradicted(rows: number): number;
}

const CASES: Record<string, Case> = {
  'Under other prompts': { prompt: () => `${sentence(20)}?`, contradicted: () => 0 },
  'Under the same prompt': { prompt: () => 'Is it so?', contradicted: (rows) => rows - 1 },
};

function timeExports({ prompt, contradicted }: Case, rows: number): string[] {
  using scratch = scratchFolder();
  const workspace = join(scratch.path, 'bench.winnow');
  // The first row has another answer, since an export without rows is refused.
  const source = writeRows(join(scratch.path, 'corpus/rows.jsonl'), 2 * rows, (index) => ({
    id: `${index}-${index < rows ? 'good' : 'bad'}`,
    prompt: prompt(),
    completion: index === 0 ? 'No.' : 'Yes.',
  }));
  const bulk = (...args: string[]): string =>
    winnow(workspace, 'bulk', ...args, '--reviewer', 'benchmark');
  const timeExport = (expected: number): number => {
    const run = measure(
      CLI,
      'export',
      join(scratch.path, 'out'),
      'id:good',
      '-w',
      workspace,
      '--json',
    );
    if ((JSON.parse(run.stdout).reasons.contradicted ?? 0) !== expected)
      throw new Error(`${expected} records should be contradicted: ${run.stdout.slice(0, 500)}`);
    return run.cpuSeconds;
  };
  winnow(workspace, 'import', source);
  bulk('id:good', '--status', 'accepted', '--include-signals');
  const before = timeExport(0);
  bulk('id:bad', '--status', 'rejected');
  const after = timeExport(contradicted(rows));
  return [formatNumber(rows), before.toFixed(1), after.toFixed(1), (after / before).toFixed(2)];
}

printTable(
  ['CPU seconds', 'Rows', 'None rejected', 'As many rejected', 'Ratio'],
  Object.entries(CASES).flatMap(([name, each]) =>
    [SMALL, SMALL * 10].map((rows) => [name, ...timeExports(each, rows)]),
  ),
);
