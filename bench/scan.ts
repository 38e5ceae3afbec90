// Times `winnow scan` as a whole process, beside a bare loop over the same files, in one run.
// Name the folder of another built checkout to time its scan too.
import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../shared/wording.ts';
import { buildCorpus } from './corpus.ts';
import { CLI, measure, medianSeconds, printTimes, scratchFolder, seconds } from './harness.ts';
import { buildScenes, TURNS } from './scenes.ts';

const CAPTURES = 10_000;
const ROUNDS = 5;

/** The least that any scanner must do: read every file once, and parse it. */
function readAndParse(root: string): void {
  for (const entry of readdirSync(root, { recursive: true, withFileTypes: true })) {
    if (!/\.jsonl?$/.test(entry.name)) continue;
    const text = readFileSync(join(entry.parentPath, entry.name), 'utf8');
    for (const record of entry.name.endsWith('l') ? text.trimEnd().split('\n') : [text])
      JSON.parse(record);
  }
}

/** Gives a function that times the first scan of a fresh import. */
function firstScanBy(program: string, root: string, workspace: string): () => number {
  const imported = `${workspace}.imported`;
  measure(program, 'import', root, '--root', root, '-w', imported);
  return () => {
    copyFileSync(imported, workspace);
    return measure(program, 'scan', 'kind:responder-output', '-w', workspace).seconds;
  };
}

function compare(name: string, build: (root: string) => void): void {
  using scratch = scratchFolder();
  const root = join(scratch.path, 'corpus');
  build(root);
  const [other] = process.argv.slice(2);
  const ofOther =
    other && firstScanBy(join(other, 'bin/winnow.js'), root, join(scratch.path, 'other.winnow'));
  const times = medianSeconds(ROUNDS, {
    ...(ofOther && { [`The scan of ${other}`]: ofOther }),
    'Read and parse': () => seconds(() => readAndParse(root)),
    'The scan': firstScanBy(CLI, root, join(scratch.path, 'bench.winnow')),
  });
  printTimes(`${formatNumber(CAPTURES)} captures: ${name}`, times);
}

compare('answers to three shared packets', (root) => buildCorpus(root, CAPTURES));
compare(`scenes of ${TURNS} turns`, (root) => buildScenes(root, CAPTURES / TURNS));
