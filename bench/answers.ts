// Times taking a column as a judge's answers, beside importing the rows that have it.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../shared/wording.ts';
import { sentenceMaker } from './corpus.ts';
import { CLI, expectCount, type Measured, measure, printTable, scratchFolder } from './harness.ts';
import { RUBRIC } from './shapes.ts';

const ROWS = Number(process.argv[2] ?? 100_000);
/** An import costs less for short rows and an answer hardly does, so those are the harder case. */
const WORDS_IN_A_ROW = [20, 200];

function writeRows(folder: string, words: number): void {
  const sentence = sentenceMaker();
  const lines = Array.from({ length: ROWS }, (_, index) => {
    const texts = { prompt: sentence(words / 5), completion: sentence(words - words / 5) };
    return `${JSON.stringify({ id: `row-${index}`, ...texts, score: 1 + (index % 5) })}\n`;
  });
  writeFileSync(join(folder, 'rows.jsonl'), lines.join(''));
  writeFileSync(join(folder, 'benchmark.rubric.json'), JSON.stringify(RUBRIC));
}

function timeJobs(words: number): [importing: Measured, answering: Measured] {
  using data = scratchFolder();
  using scratch = scratchFolder();
  writeRows(data.path, words);
  const timed = (count: string, ...args: string[]): Measured => {
    const run = measure(CLI, ...args, '-w', join(scratch.path, 'bench.winnow'), '--json');
    expectCount(run.stdout, count, ROWS);
    return run;
  };
  return [
    timed('added', 'import', data.path),
    timed('changed', 'answers', 'quality', '--from', 'score', '--judge', 'benchmark'),
  ];
}

printTable(
  [`${formatNumber(ROWS)} chat rows`, 'Measure', 'Import', 'Take the answers', 'Ratio'],
  WORDS_IN_A_ROW.flatMap((words) => {
    const [importing, answering] = timeJobs(words);
    return (['seconds', 'cpuSeconds'] as const).map((unit) => [
      `Of ${words} words`,
      unit === 'seconds' ? 'Seconds' : 'CPU seconds',
      importing[unit].toFixed(1),
      answering[unit].toFixed(1),
      (answering[unit] / importing[unit]).toFixed(2),
    ]);
  }),
);
