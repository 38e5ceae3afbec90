// Times one job at two sizes, ten times apart, where something other than the number of rows grows,
// or two things grow together: `single-jobs.ts [CASE [SMALLER SIZE]]`.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parquetWriteFile } from 'hyparquet-writer';
import { stop } from '../scripts/setup/run.ts';
import { formatNumber } from '../shared/wording.ts';
import { writeRows } from './corpus.ts';
import { CLI, type Measured, measure, printTable, scratchFolder, winnow } from './harness.ts';
import { prose } from './shapes.ts';

/** Gives a path in the run's own folder. */
type At = (name: string) => string;

interface Case {
  size: number;
  /** Does what is not timed, and gives the arguments of the job. */
  prepare(at: At, size: number, run: (...args: string[]) => string): string[];
}

const INSTRUCTION = prose(30);
const TABLE_ROWS = 30;
const REQUESTS_IN_SMALL_BATCH = 10;

const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
  Array.from({ length }, (_, index) => make(index));
/** A scan would take each word with digits for a code. */
const withoutDigits = (text: string): string =>
  text.replace(/\d/g, (digit) => 'bcdfghjkmp'.charAt(Number(digit)));
const sentence = (): string => `${withoutDigits(prose(12))}.`;
const chatRow = (): object => ({ prompt: sentence(), completion: times(5, sentence).join(' ') });

/** Every batch has the same ids. Gives the paths of its two files. */
function writeBatch(input: string, output: string, requests: number): string[] {
  const request = (index: number): object => ({
    custom_id: `request-${index}`,
    method: 'POST',
    url: '/v1/chat/completions',
    body: { model: 'small', messages: [{ role: 'user', content: sentence() }] },
  });
  const result = (index: number): object => {
    const choices = [{ message: { role: 'assistant', content: sentence() } }];
    return { custom_id: `request-${index}`, response: { status_code: 200, body: { choices } } };
  };
  return [writeRows(input, requests, request), writeRows(output, requests, result)];
}

function oneBatch(command: string): Case {
  const prepare: Case['prepare'] = (at, size) => [
    command,
    ...writeBatch(at('a-input.jsonl'), at('a-output.jsonl'), size),
  ];
  return { size: 10_000, prepare };
}

/** The names of the files do not say which belong together. */
function smallBatches(folderOf: (batch: number) => string): Case {
  const prepare: Case['prepare'] = (at, size) => {
    for (let batch = 0; batch < size; batch += 1) {
      const file = (name: string): string => at(`runs/${folderOf(batch)}/${name}${batch}.jsonl`);
      writeBatch(file('sent'), file('got'), REQUESTS_IN_SMALL_BATCH);
    }
    return ['import', at('runs')];
  };
  return { size: 200, prepare };
}

/** It has ten hidden lines for each row. */
function scanAgainst(
  line: (index: number) => string,
  makeRow: () => object,
  ...options: string[]
): Case {
  const prepare: Case['prepare'] = (at, size, run) => {
    writeFileSync(at('hidden.txt'), times(10 * size, line).join('\n'));
    run('import', writeRows(at('rows.jsonl'), size, makeRow));
    run('hide', at('hidden.txt'), ...options);
    return ['scan'];
  };
  return { size: 500, prepare };
}

const CASES: Record<string, Case> = {
  /** Its rows and its evaluation items all begin with one instruction. */
  evaluation: {
    size: 1000,
    prepare(at, size, run) {
      const row = (): object => ({ prompt: `${INSTRUCTION} ${prose(20)}`, completion: sentence() });
      run('import', writeRows(at('rows.jsonl'), size, row));
      run(
        'bulk',
        'kind:chat',
        '--status',
        'accepted',
        '--include-signals',
        '--reviewer',
        'benchmark',
      );
      return ['export', at('out'), '--evaluation', writeRows(at('items.jsonl'), size, row)];
    },
  },
  'named-folders': {
    size: 400,
    prepare(at, size) {
      const folders = times(size, (index) => at(`run-${index}`));
      for (const folder of folders) writeRows(join(folder, 'rows.jsonl'), 1, chatRow);
      return ['import', ...folders];
    },
  },
  /** Its header is of no known kind, so each of its first rows is tried as one too. */
  'csv-columns': {
    size: 500,
    prepare(at, size) {
      const header = times(size, (index) => `flag ${index}`);
      const rows = [header, ...times(TABLE_ROWS, () => header.map(() => '1'))];
      writeFileSync(at('rows.csv'), rows.map((cells) => `${cells.join()}\n`).join(''));
      return ['import', at('.')];
    },
  },
  'parquet-columns': {
    size: 2000,
    prepare(at, size) {
      const names = ['prompt', 'completion', ...times(size, (index) => `note ${index}`)];
      const columnData = names.map((name) => ({ name, data: times(TABLE_ROWS, () => prose(1)) }));
      parquetWriteFile({ filename: at('rows.parquet'), columnData });
      return ['import', at('rows.parquet')];
    },
  },
  'batch-import': oneBatch('import'),
  'batch-validation': oneBatch('validate'),
  'batches-in-folders': smallBatches(String),
  'batches-in-one-folder': smallBatches(() => 'all'),
  'hidden-terms': scanAgainst(
    (index) => `Project ${prose(2)} ${index}`,
    () => ({ prompt: sentence(), completion: `The project ${prose(40)}.` }),
    '--terms',
  ),
  'hidden-sentences': scanAgainst(sentence, chatRow),
};

function timeJob({ prepare }: Case, size: number): Measured {
  using scratch = scratchFolder();
  const at: At = (name) => join(scratch.path, name);
  const workspace = at('bench.winnow');
  const job = prepare(at, size, (...args) => winnow(workspace, ...args));
  return measure(CLI, ...job, '-w', workspace);
}

function rowOf(name: string, each: Case, size: number): string[] {
  const [small, large] = [timeJob(each, size), timeJob(each, 10 * size)];
  const ratio = large.cpuSeconds / small.cpuSeconds;
  const figures = [small.cpuSeconds, large.cpuSeconds, ratio].map((value) => value.toFixed(1));
  return [name, formatNumber(10 * size), ...figures, large.megabytes.toFixed(0)];
}

const [asked, askedSize] = process.argv.slice(2);
if (asked && !CASES[asked])
  stop(`There is no case "${asked}". Name one of: ${Object.keys(CASES).join(', ')}.`);

printTable(
  ['CPU seconds', 'Larger size', 'At a tenth', 'At that size', 'Ratio', 'Peak MB'],
  Object.entries(CASES)
    .filter(([name]) => !asked || name === asked)
    .map(([name, each]) => rowOf(name, each, Number(askedSize ?? each.size))),
);
