// Times accepting chat rows in bulk, and receiving those verdicts by sync, beside importing the rows.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatNumber } from '../shared/wording.ts';
import { buildCorpus, sentenceMaker } from './corpus.ts';
import { CLI, expectCount, measure, median, printTable, scratchFolder, winnow } from './harness.ts';

const ROWS = Number(process.argv[2] ?? 20_000);
const ROUNDS = 3;
const JOBS = ['Import', 'Accept in bulk', 'Receive by sync'] as const;

function buildChat(root: string, rows: number): string {
  const sentence = sentenceMaker();
  const lines = Array.from({ length: rows }, () => {
    const messages = [
      { role: 'user', content: sentence(40) },
      { role: 'assistant', content: `${sentence(160)}.` },
    ];
    return `${JSON.stringify({ messages })}\n`;
  });
  mkdirSync(root);
  writeFileSync(join(root, 'chat.jsonl'), lines.join(''));
  return join(root, 'chat.jsonl');
}

/** Gives the seconds of each job, as whole processes. */
function timeJobs(source: string, kind: string, rows: number): number[] {
  using scratch = scratchFolder();
  const [one, two, folder] = ['one.winnow', 'two.winnow', 'reviews'].map((name) =>
    join(scratch.path, name),
  ) as [string, string, string];
  const timed = (workspace: string, count: string, ...args: string[]): number => {
    const run = measure(CLI, ...args, '-w', workspace, '--json');
    expectCount(run.stdout, count, rows);
    return run.seconds;
  };
  const importing = timed(one, 'added', 'import', source);
  const accepting = timed(
    one,
    'changed',
    'bulk',
    `kind:${kind}`,
    '--status',
    'accepted',
    '--reviewer',
    'benchmark',
  );
  winnow(one, 'sync', folder);
  winnow(two, 'import', source);
  const receiving = timed(two, 'received', 'sync', folder);
  if (Number(winnow(two, 'list', `kind:${kind} is:bulk`, '--count')) !== rows)
    throw new Error('The verdicts were received, and not applied.');
  return [importing, accepting, receiving];
}

function medianTimes(kind: 'chat' | 'responder-output', rows: number, rounds: number): number[] {
  using scratch = scratchFolder();
  const root = join(scratch.path, 'corpus');
  const source =
    kind === 'chat' ? buildChat(root, rows) : buildCorpus(root, rows, { isFirstTurn: true });
  const times = Array.from({ length: rounds }, () => timeJobs(source, kind, rows));
  return JOBS.map((_, job) => median(times.map((round) => round[job] ?? 0)));
}

const cases = {
  [`${formatNumber(ROWS)} chat rows`]: medianTimes('chat', ROWS, ROUNDS),
  [`${formatNumber(ROWS * 10)} chat rows`]: medianTimes('chat', ROWS * 10, 1),
  [`${formatNumber(ROWS)} captures`]: medianTimes('responder-output', ROWS, 1),
};
printTable(
  ['Seconds, and ratio to the import', ...JOBS],
  Object.entries(cases).map(([name, times]) => [
    name,
    ...times.map((time) => `${time.toFixed(1)} (${(time / (times[0] ?? 0)).toFixed(2)})`),
  ]),
);
