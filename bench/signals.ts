// Times finding every signal beside importing the same rows, and on one answer at two sizes.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../shared/wording.ts';
import { sentenceMaker } from './corpus.ts';
import { CLI, expectCount, measure, printTable, scratchFolder } from './harness.ts';

const ROWS = Number(process.argv[2] ?? 50_000);
const WORDS_IN_A_SENTENCE = 16;
/** A sentence of the sample's words has about this many characters. */
const SENTENCE_BYTES = 80;
const sentence = sentenceMaker();

function lineWith(sentences: number): string {
  const completion = Array.from({ length: sentences }, () => `${sentence(WORDS_IN_A_SENTENCE)}.`);
  return `${JSON.stringify({ prompt: `${sentence(30)}?`, completion: completion.join(' ') })}\n`;
}

function timeJobs(name: string, rows: number, sentences: number): string[] {
  using scratch = scratchFolder();
  const source = join(scratch.path, 'rows.jsonl');
  writeFileSync(source, Array.from({ length: rows }, () => lineWith(sentences)).join(''));
  const workspace = ['-w', join(scratch.path, 'bench.winnow')];
  const importing = measure(CLI, 'import', source, '--json', ...workspace);
  expectCount(importing.stdout, 'added', rows);
  const finding = measure(CLI, 'list', 'signal:*', '--count', ...workspace);
  const times = [importing.seconds, finding.seconds];
  const ratio = finding.seconds / importing.seconds;
  return [name, ...times.map((each) => each.toFixed(1)), ratio.toFixed(2)];
}

printTable(
  ['Seconds', 'Import', 'All signals', 'Ratio'],
  [
    timeJobs(`${formatNumber(ROWS)} answers of 1 KB`, ROWS, 12),
    timeJobs('One answer of 1 MB', 1, 1_000_000 / SENTENCE_BYTES),
    timeJobs('One answer of 10 MB', 1, 10_000_000 / SENTENCE_BYTES),
  ],
);
