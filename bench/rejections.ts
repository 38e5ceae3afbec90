// Times an export whose rows share an answer, before and after as many other rows with that answer
// are rejected: `rejections.ts [SMALLER SIZE]`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../shared/wording.ts';
import { buildCorpus, sentenceMaker, writeRows } from './corpus.ts';
import { CLI, measure, printTable, scratchFolder, winnow } from './harness.ts';

const SMALL = Number(process.argv[2] ?? 2000);
const sentence = sentenceMaker();

interface Case {
  /** Imports and accepts the rows, and gives the function that adds the rejected ones. */
  prepare(workspace: string, root: string, rows: number): () => void;
  /** Says how many records the rejections keep out of the export. */
  contradicted(rows: number): number;
}

const underOtherPrompts: Case = {
  contradicted: () => 0,
  prepare(workspace, root, rows) {
    const source = writeRows(join(root, 'rows.jsonl'), 2 * rows, (index) => ({
      id: `${index}-${index < rows ? 'good' : 'bad'}`,
      prompt: `${sentence(20)}?`,
      completion: 'Yes.',
    }));
    const bulk = (...args: string[]): string =>
      winnow(workspace, 'bulk', ...args, '--reviewer', 'benchmark');
    winnow(workspace, 'import', source);
    bulk('id:good', '--status', 'accepted', '--include-signals');
    return () => bulk('id:bad', '--status', 'rejected');
  },
};

/** These are captures, since chat rows with one prompt and answer would share their verdict too. */
const underTheSamePrompt: Case = {
  contradicted: (rows) => rows,
  prepare(workspace, root, rows) {
    const file = buildCorpus(root, 2, { isShort: true, isFirstTurn: true, isAccepted: true });
    const [repeated, other] = readFileSync(file, 'utf8')
      .split('\n', 2)
      .map((line) => JSON.parse(line));
    const importRows = (name: string, count: number, capture: object): string => {
      const make = (index: number): object => ({ ...capture, capture_id: `${index}-${name}` });
      return winnow(workspace, 'import', writeRows(`${file}.${name}.jsonl`, count, make));
    };
    importRows('good', rows, repeated);
    // An export without any row would be refused.
    importRows('good-too', 1, other);
    const review = { ...repeated.coordinator_review, accepted_for_training: false };
    const rejected = { ...repeated, review_status: 'rejected', coordinator_review: review };
    return () => {
      importRows('bad', rows, rejected);
      winnow(workspace, 'scan');
    };
  },
};

function timeExports({ prepare, contradicted }: Case, rows: number): string[] {
  using scratch = scratchFolder();
  const at = (name: string): string => join(scratch.path, name);
  const workspace = at('bench.winnow');
  const timeExport = (expected: number): number => {
    const run = measure(CLI, 'export', at('out'), 'id:good', '-w', workspace, '--json');
    if ((JSON.parse(run.stdout).reasons.contradicted ?? 0) !== expected)
      throw new Error(`${expected} records should be contradicted: ${run.stdout.slice(0, 500)}`);
    return run.cpuSeconds;
  };
  const reject = prepare(workspace, at('corpus'), rows);
  winnow(workspace, 'scan');
  const before = timeExport(0);
  reject();
  const after = timeExport(contradicted(rows));
  return [formatNumber(rows), before.toFixed(1), after.toFixed(1), (after / before).toFixed(2)];
}

const CASES = {
  'Chat rows, rejected under other prompts': underOtherPrompts,
  'Captures, rejected under the same prompt': underTheSamePrompt,
};
printTable(
  ['CPU seconds', 'Rows', 'None rejected', 'As many rejected', 'Ratio'],
  Object.entries(CASES).flatMap(([name, each]) =>
    [SMALL, SMALL * 10].map((rows) => [name, ...timeExports(each, rows)]),
  ),
);
