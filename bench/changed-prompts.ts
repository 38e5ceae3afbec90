// Times an import that changes the prompt of every row without an id, and counts the rejections that
// it loses or misplaces: `changed-prompts.ts [SHAPE [SMALLER SIZE]]`.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { stop } from '../scripts/setup/run.ts';
import { formatNumber } from '../shared/wording.ts';
import { randomNumbers, writeRows } from './corpus.ts';
import { CLI, measure, printTable, scratchFolder, winnow } from './harness.ts';
import { prose } from './shapes.ts';

interface Row {
  question: string;
  answer: string;
}

interface Shape {
  rejectedShare: number;
  make(index: number, size: number): Row;
  change(row: Row): object;
}

const QUESTION_WORDS = 20;
const random = randomNumbers();

const withSystemPrompt = (row: Row): object => ({ ...row, system: 'Be brief.' });

/** The questions have every combination of three values, so no single word tells them apart. */
function fromTemplate(index: number, size: number): Row {
  const values = Math.ceil(Math.cbrt(size));
  const [a, b, c] = [0, 1, 2].map((place) => Math.floor(index / values ** place) % values);
  return { question: `Is it true that a${a} and b${b} together make c${c}?`, answer: 'Yes' };
}

const SHAPES: Record<string, Shape> = {
  'distinct-answers': {
    rejectedShare: 1,
    make: () => ({ question: prose(QUESTION_WORDS), answer: prose(QUESTION_WORDS) }),
    change: withSystemPrompt,
  },
  'one-answer': {
    rejectedShare: 1,
    make: () => ({ question: prose(QUESTION_WORDS), answer: 'Yes' }),
    change: withSystemPrompt,
  },
  'reworded-template': {
    rejectedShare: 0.1,
    make: fromTemplate,
    change: (row) => ({ ...row, question: row.question.replace('true', 'so') }),
  },
};

function shuffled<Item>(items: Item[]): Item[] {
  const places = items.map((item) => ({ item, place: random() }));
  return places.sort((one, other) => one.place - other.place).map(({ item }) => item);
}

function timeImport({ rejectedShare, make, change }: Shape, size: number): string[] {
  using scratch = scratchFolder();
  const [workspace, file] = [join(scratch.path, 'bench.winnow'), join(scratch.path, 'rows.jsonl')];
  const write = (rows: object[]): string => writeRows(file, size, (index) => rows[index] ?? {});
  const count = (query: string): string =>
    winnow(workspace, 'list', `${query} -is:missing`, '--count').trim();

  const rows = Array.from({ length: size }, (_, index) => ({
    ...make(index, size),
    source: random() < rejectedShare ? 'bad' : 'good',
  }));
  winnow(workspace, 'import', write(rows));
  winnow(workspace, 'bulk', '$.source:bad', '--status', 'rejected', '--reviewer', 'benchmark');
  rmSync(file);
  const run = measure(CLI, 'import', write(shuffled(rows).map(change)), '-w', workspace);
  return [
    formatNumber(size),
    run.cpuSeconds.toFixed(1),
    run.megabytes.toFixed(0),
    count('$.source:bad -status:rejected'),
    count('$.source:good status:rejected'),
  ];
}

const [asked, askedSize = 10_000] = process.argv.slice(2);
if (asked && !SHAPES[asked])
  stop(`There is no shape "${asked}". Name one of: ${Object.keys(SHAPES).join(', ')}.`);

for (const [name, shape] of Object.entries(SHAPES)) {
  if (asked && name !== asked) continue;
  printTable(
    [`Rows: ${name}`, 'CPU seconds', 'Peak MB', 'Rejections lost', 'Wrongly rejected'],
    [1, 10].map((times) => timeImport(shape, times * Number(askedSize))),
  );
}
