// Times every job on a corpus and on one ten times its size: `growth.ts [SHAPE [SMALLER SIZE]]`.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { stop } from '../scripts/setup/run.ts';
import { formatNumber } from '../shared/wording.ts';
import { writeRows } from './corpus.ts';
import {
  CLI,
  type Measured,
  measureEvenIfRefused,
  printTable,
  scratchFolder,
  signersFile,
  signingOptions,
  winnow,
} from './harness.ts';
import { changeEveryPrompt, SHAPES, type Shape } from './shapes.ts';

const MOST_GROWTH = 12;
const REVIEWER = ['--reviewer', 'benchmark'];
const SPLITS = ['--split', 'train=0.9,test=0.1'];

type TimedJob = Measured & { name: string };

/** Each job runs only when it is asked for. */
async function* timeJobs(shape: Shape, size: number): AsyncGenerator<TimedJob, undefined> {
  using scratch = scratchFolder();
  const at = (name: string): string => join(scratch.path, name);
  const [ours, theirs] = [at('ours.winnow'), at('theirs.winnow')];
  const time = (name: string, args: string[], workspace = ours): TimedJob => ({
    name,
    ...measureEvenIfRefused(CLI, ...args, '-w', workspace),
  });
  const source = shape.build(at('corpus'), size);
  const all = `kind:${shape.kind}`;
  mkdirSync(at('team'));

  yield time('Validate', ['validate', source]);
  yield time('Import', ['import', source]);
  winnow(ours, 'backup', theirs);
  await shape.prepare?.(ours, size);
  yield time('Import again', ['import', source]);
  yield time('Scan for leaks', ['scan']);
  yield time('Find signals', ['list', 'signal:*', '--count']);
  yield time('Find near-duplicates', ['list', 'has:near-duplicate', '--count']);
  yield time('Query a JSON path', ['list', '$.prompt:x', '--count']);
  yield time('Draw a sample', ['sample', all, '--draw', 'some', '--size', '100']);
  yield time('Accept in bulk', [
    'bulk',
    all,
    '--status',
    'accepted',
    '--include-signals',
    ...REVIEWER,
  ]);
  const { id } = JSON.parse(winnow(ours, 'list', all, '--limit', '1', '--json'));
  yield time('Give one verdict', ['review', id, '--status', 'rejected', ...REVIEWER]);
  yield time('Undo it', ['undo', ...REVIEWER]);
  yield time('Statistics', ['stats']);
  yield time('Export', ['export', at('plain')]);
  yield time('Export with splits', ['export', at('splits'), ...SPLITS, '--drop-near-duplicates']);
  yield time('Export with a signature', ['export', at('signed'), ...signingOptions(scratch.path)]);
  yield time('Verify it', ['verify', at('signed'), '--signers', signersFile(scratch.path)]);
  yield time('Compare two exports', ['exports', '1', '2']);
  // A search for a digit in the ids would take a larger share of the larger corpus.
  winnow(ours, 'sample', all, '--draw', 'part', '--size', String(size / 10));
  yield time('Reject a part in bulk', ['bulk', 'sample:part', '--status', 'rejected', ...REVIEWER]);
  yield time('Export pairs', ['export', at('pairs'), '--format', 'preference']);
  yield time('Report', ['report', at('report.csv')]);
  yield time('Send by sync', ['sync', at('team')]);
  yield time('Receive by sync', ['sync', at('team')], theirs);
  yield time('Undo a bulk action', ['undo', ...REVIEWER]);
  if (shape.hasRubric) {
    const scores = writeRows(at('scores.jsonl'), size, (id) => ({ id, score: 1 + (id % 5) }));
    yield time('Attach a column', ['attach', scores, '--on', 'id']);
    yield time('Take it as answers', ['answers', 'quality', '--from', 'score', ...REVIEWER]);
  }
  yield time('Agreement', ['agreement']);
  yield time('Assign', ['assign', all, '--to', 'one', '--to', 'other', ...REVIEWER]);
  yield time('Write back', ['write-back']);
  yield time('Back up', ['backup']);
  yield time('Doctor', ['doctor']);
  yield time('Remove the source', ['remove', at('corpus'), '--yes']);

  // The second workspace still has the rows, with the verdicts that it has received.
  if (shape.kind === 'chat') {
    await changeEveryPrompt(at('corpus'));
    yield time('Import changed prompts', ['import', source], theirs);
  }
  rmSync(at('corpus'), { recursive: true });
  mkdirSync(at('corpus'));
  yield time('Import the emptied folder', ['import', at('corpus')], theirs);
}

function rowOf(before: TimedJob, large: TimedJob, after: TimedJob): string[] {
  const ratio = large.cpuSeconds / ((before.cpuSeconds + after.cpuSeconds) / 2);
  return [
    before.isRefused || large.isRefused ? `${large.name} (refused)` : large.name,
    `${before.cpuSeconds.toFixed(1)}; ${after.cpuSeconds.toFixed(1)}`,
    large.cpuSeconds.toFixed(1),
    ratio > MOST_GROWTH ? `**${ratio.toFixed(1)}**` : ratio.toFixed(1),
    large.megabytes.toFixed(0),
  ];
}

/** The machine's speed drifts, so each job runs at the smaller size just before and after the larger. */
async function* compareSizes(shape: Shape, size: number): AsyncGenerator<string[]> {
  await using first = timeJobs(shape, size);
  await using second = timeJobs(shape, size * 10);
  await using third = timeJobs(shape, size);
  for await (const before of first) {
    const { value: large } = await second.next();
    const { value: after } = await third.next();
    if (large && after) yield rowOf(before, large, after);
  }
}

const [asked, askedSize] = process.argv.slice(2);
const names = Object.keys(SHAPES);
if (asked && !names.includes(asked))
  stop(`There is no shape "${asked}". Name one of: ${names.join(', ')}.`);

for (const [name, shape] of Object.entries(SHAPES)) {
  if (asked && name !== asked) continue;
  const size = Number(askedSize ?? shape.size);
  printTable(
    [`CPU seconds: ${name}`, formatNumber(size), formatNumber(size * 10), 'Ratio', 'Peak MB'],
    await Array.fromAsync(compareSizes(shape, size)),
  );
}
