// Times `winnow import` beside sqlite-utils, which checks nothing, and on rows that are all the same.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../shared/wording.ts';
import { LAST_WORD, writeChatRows } from './chat-rows.ts';
import { buildCorpus } from './corpus.ts';
import {
  CLI,
  expectCount,
  measure,
  medianSeconds,
  printTable,
  printTimes,
  scratchFolder,
  seconds,
} from './harness.ts';
import { peer } from './peers.ts';

const ROWS = Number(process.argv[2] ?? 50_000);
const ROUNDS = 3;

using scratch = scratchFolder();
const database = join(scratch.path, 'bench.winnow');
const inserter = peer('sqlite-utils');

function sqliteUtils(command: string, ...args: string[]): string {
  return execFileSync(inserter, [command, database, 'records', ...args], { encoding: 'utf8' });
}

function importRows(source: string, count = ROWS): void {
  expectCount(measure(CLI, 'import', source, '-w', database, '--json').stdout, 'added', count);
}

const search = (): string => measure(CLI, 'list', LAST_WORD, '-w', database).stdout;

function expectLastRow(found: string): void {
  if (!found.includes(`row-${ROWS - 1}`)) throw new Error(`The last row was not found: ${found}`);
}

const afresh = (work: () => unknown) => (): number => {
  rmSync(database, { force: true });
  return seconds(work);
};

/** The workspace is measured with all its words indexed. */
function sizesOf(name: string, source: string): string[] {
  search();
  const [from = 0, to = 0] = [source, database].map((path) => statSync(path).size);
  return [name, ...[from, to].map((bytes) => (bytes / 1e6).toFixed(0)), (to / from).toFixed(2)];
}

const captures = buildCorpus(join(scratch.path, 'corpus'), ROWS);
printTimes(
  `Import ${formatNumber(ROWS)} captures`,
  medianSeconds(ROUNDS, {
    'sqlite-utils insert --nl': afresh(() => sqliteUtils('insert', captures, '--nl')),
    Winnow: afresh(() => importRows(captures)),
  }),
);
console.log(`\nThe first search then indexes their words, in ${seconds(search).toFixed(2)} s.`);
const sizes = [sizesOf('Captures of 7 KB', captures)];

const short = buildCorpus(join(scratch.path, 'short'), ROWS, { isShort: true });
afresh(() => importRows(short))();
sizes.push(sizesOf('Captures of 2 KB', short));

const chat = await writeChatRows(join(scratch.path, 'chat.jsonl'), ROWS);
printTimes(
  `Import ${formatNumber(ROWS)} chat rows, and find the last`,
  medianSeconds(ROUNDS, {
    'sqlite-utils insert, enable-fts and search': afresh(() => {
      sqliteUtils('insert', chat, '--nl');
      sqliteUtils('enable-fts', 'messages');
      expectLastRow(sqliteUtils('search', LAST_WORD));
    }),
    Winnow: afresh(() => {
      importRows(chat);
      expectLastRow(search());
    }),
  }),
);
sizes.push(sizesOf('Chat rows of 600 bytes', chat));
printTable(['Size, MB', 'Source', 'Workspace', 'Ratio'], sizes);

const lines = readFileSync(chat, 'utf8').split('\n');
for (const count of [3000, 30_000].filter((each) => each <= ROWS)) {
  const timed = (name: string, rows: string[]): [string, () => number] => {
    const source = join(scratch.path, `${name}.jsonl`);
    writeFileSync(source, rows.join('\n'));
    return [name, afresh(() => importRows(source, count))];
  };
  const cases = [
    timed('Distinct', lines.slice(0, count)),
    timed('Identical', Array(count).fill(lines[0])),
  ];
  printTimes(
    `Import ${formatNumber(count)} chat rows`,
    medianSeconds(ROUNDS, Object.fromEntries(cases)),
  );
}
