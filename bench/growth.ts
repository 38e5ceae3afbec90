// Times every job on a corpus and on one ten times its size: `growth.ts [SHAPE [SMALLER SIZE]]`.
import { mkdirSync } from 'node:fs';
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
import { SHAPES, type Shape } from './shapes.ts';

const MOST_GROWTH = 12;
const REVIEWER = ['--reviewer', 'benchmark'];
const SPLITS = ['--split', 'train=0.9,test=0.1'];

async function timeJobs(shape: Shape, size: number): Promise<Map<string, Measured>> {
  using scratch = scratchFolder();
  const at = (name: string): string => join(scratch.path, name);
  const [ours, theirs] = [at('ours.winnow'), at('theirs.winnow')];
  const times = new Map<string, Measured>();
  const time = (name: string, args: string[], workspace = ours): void => {
    times.set(name, measureEvenIfRefused(CLI, ...args, '-w', workspace));
  };
  const source = shape.build(at('corpus'), size);
  const all = `kind:${shape.kind}`;
  mkdirSync(at('team'));

  time('Validate', ['validate', source]);
  time('Import', ['import', source]);
  winnow(ours, 'backup', theirs);
  await shape.prepare?.(ours, size);
  time('Import again', ['import', source]);
  time('Scan for leaks', ['scan']);
  time('Find signals', ['list', 'signal:*', '--count']);
  time('Find near-duplicates', ['list', 'has:near-duplicate', '--count']);
  time('Query a JSON path', ['list', '$.prompt:x', '--count']);
  time('Draw a sample', ['sample', all, '--draw', 'some', '--size', '100']);
  time('Accept in bulk', ['bulk', all, '--status', 'accepted', '--include-signals', ...REVIEWER]);
  const { id } = JSON.parse(winnow(ours, 'list', all, '--limit', '1', '--json'));
  time('Give one verdict', ['review', id, '--status', 'rejected', ...REVIEWER]);
  time('Undo it', ['undo', ...REVIEWER]);
  time('Statistics', ['stats']);
  time('Export', ['export', at('plain')]);
  time('Export with splits', ['export', at('splits'), ...SPLITS, '--drop-near-duplicates']);
  time('Export with a signature', ['export', at('signed'), ...signingOptions(scratch.path)]);
  time('Verify it', ['verify', at('signed'), '--signers', signersFile(scratch.path)]);
  time('Compare two exports', ['exports', '1', '2']);
  // A search for a digit in the ids would take a larger share of the larger corpus.
  winnow(ours, 'sample', all, '--draw', 'part', '--size', String(size / 10));
  time('Reject a part in bulk', ['bulk', 'sample:part', '--status', 'rejected', ...REVIEWER]);
  time('Export pairs', ['export', at('pairs'), '--format', 'preference']);
  time('Report', ['report', at('report.csv')]);
  time('Send by sync', ['sync', at('team')]);
  time('Receive by sync', ['sync', at('team')], theirs);
  time('Undo a bulk action', ['undo', ...REVIEWER]);
  if (shape.hasRubric) {
    const scores = writeRows(at('scores.jsonl'), size, (id) => ({ id, score: 1 + (id % 5) }));
    time('Attach a column', ['attach', scores, '--on', 'id']);
    time('Take it as answers', ['answers', 'quality', '--from', 'score', ...REVIEWER]);
  }
  time('Agreement', ['agreement']);
  time('Assign', ['assign', all, '--to', 'one', '--to', 'other', ...REVIEWER]);
  time('Write back', ['write-back']);
  time('Back up', ['backup']);
  time('Doctor', ['doctor']);
  time('Remove the source', ['remove', at('corpus'), '--yes']);
  return times;
}

function rowOf(job: string, small: Measured, large: Measured): string[] {
  const ratio = large.cpuSeconds / small.cpuSeconds;
  return [
    small.isRefused || large.isRefused ? `${job} (refused)` : job,
    small.cpuSeconds.toFixed(1),
    large.cpuSeconds.toFixed(1),
    ratio > MOST_GROWTH ? `**${ratio.toFixed(1)}**` : ratio.toFixed(1),
    large.megabytes.toFixed(0),
  ];
}

const [asked, askedSize] = process.argv.slice(2);
const names = Object.keys(SHAPES);
if (asked && !names.includes(asked))
  stop(`There is no shape "${asked}". Name one of: ${names.join(', ')}.`);

for (const [name, shape] of Object.entries(SHAPES)) {
  if (asked && name !== asked) continue;
  const size = Number(askedSize ?? shape.size);
  const small = await timeJobs(shape, size);
  const large = await timeJobs(shape, size * 10);
  printTable(
    [`CPU seconds: ${name}`, formatNumber(size), formatNumber(size * 10), 'Ratio', 'Peak MB'],
    [...small].map(([job, run]) => rowOf(job, run, large.get(job) as Measured)),
  );
}
